"""Part 10 of the rules: when each action is played, given the messages that arrive.

Begin with `clock.py`. Every time in here is game time, in whole milliseconds, unless it is called
`now`, which is the host's. Nothing here reads a real clock, or knows who decides on a seat's moves.
"""
