"""A record as rows of data."""

import pytest

import pens
from pens import (
    AddPlayer,
    Choose,
    Deal,
    Discard,
    Draw,
    Eliminate,
    Feint,
    Forfeit,
    Grab,
    PassTick,
    Penalize,
    Race,
    Redeal,
    move_rows,
    round_rows,
)
from tests.helpers import NAMES, bad_value

PIG = pens.PRESETS["pig"]
NO_SETS = Deal(hands={0: "Ac Ad Ah Ks", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh As"})
PASSES = [PassTick({0: "Ks", 1: "Kc", 2: "Qc"}), PassTick({0: "Qc", 1: "Qs", 2: "Kc"})]
BO_GETS_KINGS = [
    Deal(hands={0: "Ac Ad Ah 9h", 1: "Kc Kd Kh 9s", 2: "Qc Qd 8h 8s"}, stock="Ks 2c"),
    Draw(1),
    Discard(1, "9s"),
]


def record(variant, *actions):
    return pens.Record(NAMES[:3], variant, 7, actions)


def columns(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def test_a_round_has_a_row_once_it_has_ended():
    moves = [NO_SETS, PassTick({0: "Ks", 1: "Qs", 2: "As"}), Grab(2)]
    assert round_rows(record(PIG, *moves)) == []
    assert round_rows(record(PIG, *moves, Grab(0))) == [
        {
            "round": 1,
            "dealer": 0,
            "players": 3,
            "passes": 1,
            "opener": 2,
            "loser": 1,
            "reason": "too_slow",
            "sets": (0, 1, 2),
            "baited_by": (),
            "seconds": None,
            "margin": None,
        }
    ]


def test_a_false_grab_names_those_who_baited_it():
    rows = round_rows(record(PIG, NO_SETS, Feint(2), Feint(0), Grab(1), Eliminate()))
    assert columns(rows, "opener", "loser", "reason", "sets", "baited_by") == [
        (1, 1, "false_grab", (), (0, 2))
    ]
    assert type(rows[0]["reason"]) is str


def test_a_void_round_has_no_loser_even_after_one_that_had():
    moves = [
        NO_SETS,
        Grab(1),
        Eliminate(),
        NO_SETS,
        *PASSES,
        Redeal(),
        Forfeit(2),
        Deal(),
        Redeal(),
    ]
    rows = round_rows(record(PIG, *moves))
    assert columns(rows, "round", "dealer", "players", "passes", "loser") == [
        (1, 0, 3, 0, 1),
        (2, 1, 3, 2, None),
        (3, 1, 3, 0, None),
        (4, 1, 2, 0, None),
    ]
    assert set(columns(rows[1:], "opener", "reason", "sets", "baited_by")) == {(None, None, (), ())}


def test_passes_are_the_discards_before_the_first_touch():
    later = [Grab(1), Draw(2, "pile"), Discard(2, "9s"), Race({0: 2, 2: 1})]
    rows = round_rows(record(pens.SPOONS, *BO_GETS_KINGS, *later))
    assert columns(rows, "passes", "opener", "loser", "sets") == [(1, 1, 0, (1,))]


def test_moves_between_rounds_make_no_row():
    moves = [Penalize(0), NO_SETS, Grab(1), Forfeit(2), AddPlayer("Di"), Penalize(3), Forfeit(0)]
    assert columns(round_rows(record(PIG, *moves)), "round", "loser") == [(1, 1)]


def test_a_move_has_a_row_with_the_table_as_it_is_afterwards():
    moves = [*BO_GETS_KINGS, Draw(2, "pile"), Feint(0), Grab(1), Race({0: 1})]
    rows = move_rows(record(pens.SPOONS, *moves))
    assert " ".join(rows[0]) == (
        "move round action seat name card source hand phase stock_size tokens_left bluff time"
    )
    assert [tuple(row.values())[:-2] for row in rows] == [
        (0, 1, "Deal", None, None, None, None, None, "playing", 40, 2),
        (1, 1, "Draw", 1, "Bo", "Ks", "stock", "Kc Kd Kh 9s Ks", "playing", 39, 2),
        (2, 1, "Discard", 1, "Bo", "9s", None, "Kc Kd Kh Ks", "playing", 39, 2),
        (3, 1, "Draw", 2, "Cy", "9s", "pile", "Qc Qd 8h 8s 9s", "playing", 39, 2),
        (4, 1, "Feint", 0, "Ann", None, None, "Ac Ad Ah 9h", "playing", 39, 2),
        (5, 1, "Grab", 1, "Bo", None, None, "Kc Kd Kh Ks", "scramble", 39, 1),
        (6, 1, "Race", None, None, None, None, None, "round_over", 39, 0),
    ]
    assert {type(value) for row in rows for value in row.values()} == {int, str, type(None)}


def test_a_hosts_move_names_the_seat_that_it_is_about():
    moves = [NO_SETS, Choose(0, "Ks"), Forfeit(1), AddPlayer("Di"), Penalize(2)]
    assert columns(
        move_rows(record(PIG, *moves))[1:], "action", "seat", "name", "card", "hand"
    ) == [
        ("Choose", 0, "Ann", "Ks", "Ac Ad Ah Ks"),
        ("Forfeit", 1, "Bo", None, ""),
        ("AddPlayer", 3, "Di", None, ""),
        ("Penalize", 2, "Cy", None, ""),
    ]


def test_a_draw_that_reshuffles_has_its_card_and_source():
    variant = pens.SPOONS.replace(matched=True, jokers=1, when_empty="reshuffle")
    rows = move_rows(record(variant, Deal(piles={2: "Xx"}), Draw(1)))
    assert columns(rows[1:], "card", "source") == [("Xx", "stock")]


@pytest.mark.parametrize("rows", [round_rows, move_rows])
def test_rows_need_a_record_that_can_be_played(rows):
    assert rows(record(PIG)) == []
    with bad_value("The record must be of type Record"):
        rows([Deal()])
    with pytest.raises(pens.IllegalAction, match=r"record\.actions\[1\]"):
        rows(record(PIG, Deal(), Deal()))


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "count"), [(round_rows, 1), (move_rows, 3)])
def test_pandas_takes_the_rows(rows, count):
    import pandas

    frame = pandas.DataFrame(rows(record(PIG, NO_SETS, Grab(1), Eliminate())))
    assert frame["round"].tolist() == [1] * count


def test_a_race_in_which_nobody_grabs_still_has_a_row():
    assert move_rows(record(PIG, NO_SETS, Race({})))[1]["action"] == "Race"


ANN_HAS_A_SET = Deal(hands={0: "Ac Ad Ah As", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh Ks"})


def test_a_record_with_no_times_cannot_tell_a_bluff():
    moves = [Feint(2), Choose(2, "Ks"), Feint(0), Grab(0)]
    untimed = record(PIG, ANN_HAS_A_SET, *moves)
    assert {(row["bluff"], row["time"]) for row in move_rows(untimed)} == {(None, None)}
    assert pens.reach_rows(untimed) == []
