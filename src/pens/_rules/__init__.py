"""The rules, one module for each part of the game.

A transition checks its arguments, makes its refusals in the order of rule 1.6, and then builds the
new state. Nothing here reads a clock, a file or a global generator, or knows of events and views.
"""
