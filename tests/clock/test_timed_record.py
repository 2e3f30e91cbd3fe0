"""What a record keeps of the clock, and the rows and lines that are made from it."""

import math

import attrs
import pytest

import pens
from pens import Choose, Deal, Feint, Grab, Record, TimedReach
from pens.bots import Collector, Veteran, play, simulate
from pens.live import Room, Session, Snapshot, playback
from tests.helpers import bad_value
from tests.live.rooms import ANN_HAS_ACES, PIG, dealt
from tests.saving.helpers import edited


def scramble(cy_sets_out=2.081, **how):
    """Bo bluffs, Ann grabs with her aces, and the other two follow."""
    room = Room(Record(["Ann", "Bo", "Cy"], PIG, 7, [Deal(hands=ANN_HAS_ACES)], [0]))
    room.submit(1, Feint(1), 0.5)
    room.submit(0, Grab(0), 1, **how)
    room.submit(1, Grab(1), 2)
    room.submit(2, Grab(2), cy_sets_out)
    return room, room.advance(3)


def column(rows, key):
    return [row[key] for row in rows]


def test_a_record_has_each_time_and_each_reach_even_one_that_never_landed():
    record = scramble()[0].record
    assert record.times == (0, 0.5, 1, 1.4, 2, 2.081, 2.4)
    assert record.reaches == (
        TimedReach(1, "bluff", 1, 0.5, None),
        TimedReach(0, "grab", 2, 1, 1.4),
        TimedReach(1, "grab", 4, 2, 2.4),
        TimedReach(2, "grab", 5, 2.081, 2.481),
    )
    assert tuple(step.time for step in pens.replay(record)) == record.times
    assert pens.to_data(record)["reaches"][0] == [1, "bluff", 1, 0.5, None]


def test_rows_give_the_margin_and_the_reactions():
    record = scramble()[0].record
    (round,), reaches = pens.round_rows(record), pens.reach_rows(record)
    assert (round["seconds"], round["margin"]) == (2.4, 0.081)
    assert column(pens.move_rows(record), "bluff") == [None, True, False, None, False, False, None]
    assert column(reaches, "reaction") == [None, None, 1, 1.081]
    assert reaches[1] == {
        "round": 1,
        "seat": 0,
        "name": "Ann",
        "kind": "grab",
        "time": 1,
        "lands_at": 1.4,
        "has_set": True,
        "reaction": None,
    }


def test_a_reaction_to_a_sneak_counts_from_its_touch():
    rows = pens.reach_rows(scramble(stealth=True)[0].record)
    assert column(rows, "reaction") == [None, None, 0.2, 0.281]


def test_a_reaction_can_come_before_the_touch():
    room = dealt(ANN_HAS_ACES)
    room.submit(0, Grab(0), 1)
    room.submit(2, Grab(2), 1.25)
    room.advance(2)
    assert column(pens.reach_rows(room.record), "reaction") == [None, 0.25]


@pytest.mark.parametrize(
    ("sets_out", "seconds"), [(2.081, "0.09"), (2.07, "0.07"), (2.001, "0.01")]
)
def test_the_loser_alone_is_told_the_margin_rounded_up(sets_out, seconds):
    room, steps = scramble(sets_out)
    assert room.news(2, steps).lines[-1] == f"You were {seconds} seconds too slow."
    assert all("slow" not in room.news(seat, steps).lines[-1] for seat in (0, 1, None))


def test_a_tie_is_lost_by_a_hundredth_and_a_covered_loser_is_not_told():
    room, steps = scramble(2)
    assert pens.round_rows(room.record)[0]["margin"] == 0
    assert room.news(1, steps).lines[-1] == "You were 0.01 seconds too slow."  # seed 7 favours Cy
    room = dealt(ANN_HAS_ACES)
    for seat in range(3):
        room.submit(seat, Grab(seat), 1 + seat / 10)
    room.cover(2, 1.3)
    assert room.news(2, room.advance(2)).lines[-1] == "Ann had a set at the first touch."


def test_a_bluff_before_a_sneak_is_a_bluff_and_a_grab_across_a_deadline_is_not():
    room = dealt(ANN_HAS_ACES)
    room.submit(0, Feint(0), 1)
    room.submit(0, Grab(0), 2, stealth=True)
    room.submit(1, Grab(1), 19.8)
    room.submit(2, Choose(2, "Ks"), 19.9)
    room.advance(21)
    feints = [row for row in pens.move_rows(room.record) if row["action"] == "Feint"]
    assert column(feints, "bluff") == [True, False]
    assert pens.narrate(room.record)[3] == "  Ann bluffs along the way."
    assert "Ann has Ac Ad Ah As and sneaks" in pens.narrate(room.record)[4]


def test_a_deadlines_grab_is_no_reach_and_leaves_the_hand_its_landing():
    room = dealt(ANN_HAS_ACES)
    room.submit(0, Grab(0), 19.8)
    room.advance(20)
    assert room.state.holders == (0,)
    assert room.record.reaches == (TimedReach(0, "grab", 1, 19.8, 20.2),)


def test_a_pause_is_in_the_rooms_times_and_not_in_the_records():
    room = dealt(now=100)
    room.submit(0, Grab(0), 101)
    room.pause(101.1)
    room.unpause(161.1)
    room.advance(162)
    assert (room.times[1:], room.record.times[1:]) == ((101, 161.4), (1, 1.4))


def test_a_room_carries_on_from_a_records_last_reach():
    room = dealt()
    room.submit(0, Feint(0), 1)
    room.submit(1, Grab(1), 5, stealth=True)
    again = Room(pens.from_json(Record, pens.to_json(room.record)), now=1000)
    again.submit(2, Feint(2), 1002)
    assert column(pens.reach_rows(again.record), "time") == [1, 5, 7]


def test_everything_on_the_clock_gives_a_timed_record():
    bots, kept = [Veteran(), Collector()], []
    simulate(bots, games=1, seed=1, on_game=kept.append)
    for record in *kept, play(bots, seed=1), Session(bots, seed=1).grab().record:
        assert (record.times[0], None in record.times) == (0.8, False)
        assert record.reaches


@pytest.mark.parametrize(("cut", "reaches"), [(6, 4), (5, 3), (3, 2), (2, 1), (0, 0)])
def test_cutting_the_actions_cuts_the_rest(cut, reaches):
    record = scramble()[0].record
    undone = attrs.evolve(record, actions=record.actions[:cut])
    assert (undone.times, undone.reaches) == (record.times[:cut], record.reaches[:reaches])
    assert pens.from_json(Record, edited(record, {"actions": lambda all: all[:cut]})) == undone


def test_another_move_in_place_of_a_reach_drops_it():
    record = scramble()[0].record
    other = attrs.evolve(record, actions=[*record.actions[:2], Choose(0, "Ac")])
    assert pens.from_json(Record, pens.to_json(other)).reaches == record.reaches[:1]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"times.2": 0.25}, "times cannot fall, as they do from 0.5 to 0.25"),
        ({"times.0": -1}, "must be a number from 0"),
        ({"times.0": "0"}, "record.times[0] must be a finite number"),
        ({"reaches.0.0": 2}, "reaches[0] does not fit the actions"),
        ({"reaches.3.2": 99}, "reaches[3] does not fit the actions"),
        ({"reaches.0.3": 0.4}, "reaches[0] is out of order"),
        ({"reaches": lambda all: all[::-1]}, "reaches[1] is out of order"),
        ({"reaches": lambda all: all[:1] * 2}, "reaches[1] is out of order"),
        ({"reaches.0.4": 3}, "record.reaches[0]: A bluff never lands"),
        ({"reaches.1.4": None}, "A grab's lands_at must be a number"),
        ({"reaches.1.4": 0.9}, "A grab's lands_at must be a number from 1"),
        ({"reaches.0": [1, "bluff"]}, "must be a list of 5"),
        ({"reaches": [[0, "sneak", 4, 1.5, 2]]}, "seat 0 cannot sneak at move 4"),
        ({"reaches": [[7, "sneak", 1, 0, 2]]}, "seat 7 cannot sneak at move 1"),
    ],
)
def test_a_file_whose_times_or_reaches_do_not_fit_is_refused(changes, words):
    with bad_value(words):
        pens.from_json(Record, edited(scramble()[0].record, changes))


@pytest.mark.parametrize("time", [math.nan, math.inf, True])
def test_a_time_must_be_a_number_of_seconds(time):
    with bad_value("Each of a record's times must be a number"):
        Record(2, PIG, 7, [Deal()], [time])


def test_a_snapshot_holds_the_record_only_if_it_is_asked_to():
    room = scramble()[0]
    stored = room.snapshot(record=True)
    again = Room.restore(pens.from_json(Snapshot, pens.to_json(stored)))
    again.advance(6)
    assert again.record.times == (*room.record.times, 5.9)
    assert again.times == (*[None] * 7, 5.9)
    with pytest.raises(pens.PensError, match="no record"):
        Room.restore(room.snapshot()).snapshot(record=True)
    with bad_value("record does not lead to the state"):
        pens.from_json(Snapshot, edited(stored, {"record.actions": lambda all: all[:-1]}))
    with bad_value("later than the game time"):
        pens.from_json(Snapshot, edited(stored, {"record.times.6": 3.5}))


def test_playback_offers_no_move_and_a_newcomer_watches_until_joining():
    moves = [pens.Penalize(0), pens.AddPlayer("Cy"), Deal()]
    record = Record(["Ann", "Bo"], PIG.replace(direction="right"), 7, moves, [None, 2])
    told = list(playback(record, 2, phrases={"event.joined.you": "Hola."}))
    assert [(news.view.seat, news.now) for news in told] == [(None, 0), (2, 2), (2, 2)]
    assert (told[1].lines, told[1].givers) == (("Hola.",), (None, None, None))
    assert (told[2].view.legal, len(told[2].view.hand), told[2].givers) == ((), 4, (1, 2, 0))
    with bad_value("from 0 to 2"):
        playback(record, 3)
