"""Marking a class: each hand-in plays alone, in a process of its own, on the same deals."""
