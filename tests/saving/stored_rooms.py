"""What was going on in each room whose snapshot release 1.2 wrote into `format_3/snapshots`.

Unless it says otherwise, Ann, Bo and Cy are players of Pig with seed 7, the timing has a recovery
of 0.8, and nobody holds a set. Times are seconds after `DEALT_AT`. `format_3/news` has what one
seat was told at some of these moments.
"""

from pathlib import Path

FOLDER = Path(__file__).parent / "format_3" / "snapshots"
DEALT_AT = 1_800_000_000

ROOMS = {
    "grab_in_flight": "At 1.125. Ann has aces, and grabbed at 1 with a lag of 0.1: lands at 1.3.",
    "sneak": "At 1.25. Ann has aces, and grabbed by stealth at 1: lands at 1.8.",
    "waiting_grab": "At 1.5. Bo bluffed at 1 and grabbed at 1.25: sets out at 1.8, lands at 2.2.",
    "bluff": "At 1.5. Bo bluffed at 1, and his hand is back at 1.8.",
    "bait_and_follower": "At 1.375. Cy bluffed at 1, Bo grabbed at 1.125, and Ann at 1.25.",
    "followed_false_grab": "At 1.5. Bo grabbed at 1, Cy at 1.25, and Bo's loss is charged at 4.9.",
    "false_sneak": "At 1.375. Cy bluffed at 1, Bo sneaked at 1.125, and Ann bluffed at 1.25.",
    "bot_in_flight": "At 1.286. Ann is a Collector with aces, whose grab lands at 1.4505.",
    "covered_for_idleness": "At 5.125, with an idle of 5. Cy was covered at 5, and all passed.",
    "covered_by_host": "At 1.125. The host covered Bo at 1.",
    "bot_covered": "At 0.25. Cy is a Collector, whom the host covered with a Watcher at 0.125.",
    "paused": "At 60. Ann has aces and grabbed at 1. The host paused at 1.25, with 0.15 to go.",
    "away": "At 60, with an idle of 5. Bo and Cy are Collectors, and Ann was covered at 5.",
    "deadline": "At 12. Ann chose at 2. The deadlines of Bo and Cy are at 20.",
    "overdue": "At 6, with an idle of 5 and a recovery of 3. Only Cy, who bluffed at 4, is late.",
    "scramble": "At 1.625. Ann has aces, and her token since 1.4. Bo's grab lands at 1.9.",
    "round_over": "At 3. That scramble ended at 1.9, and Cy's loss is charged at 5.4.",
    "between_rounds": "At 5.5. Cy has been charged, and the deal is due at 6.2.",
    "veterans": "At 42, in round 4 of 9. A Bluffer, two Veterans with notes, and a slow Sneak.",
    "failed_bot": "At 3. Cy is a bot that has raised an error, and plays no more.",
    "spoons_turn": "At 3, in Spoons. Bo drew at 2, and his deadline to discard is at 22.",
    "game_over": "At 500. Two Collectors have finished a game of Pens, with the usual timing.",
}
