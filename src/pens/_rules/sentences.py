"""The refusals that an error and `describe` word alike, under their keys in `PHRASES`.

The others are worded where they are raised, since an error may tell more than a player should hear.
"""

from .._values.state import IN_PLAY, Phase

REFUSALS = {
    "refusal.wrong_phase.ready": "The cards have not been dealt yet.",
    "refusal.wrong_phase.in_play": "The round is still being played.",
    "refusal.wrong_phase.round_over": "The round is over.",
    "refusal.wrong_phase.game_over": "The game is over.",
    "refusal.seat_out": "{name} is out of the game.",
    "refusal.not_your_turn": "It is not {name}'s turn.",
    "refusal.draw_first": "{name} must draw before discarding.",
    "refusal.discard_first": "{name} must discard before drawing again.",
    "refusal.source_needed": "{name} must pick the stock or the pile.",
}


def wrong_phase_key(phase: Phase) -> str:
    """The scramble is worded as the rest of the round is, or it would betray a stealthy grab."""
    return f"refusal.wrong_phase.{'in_play' if phase in IN_PLAY else phase}"
