"""What must hold of a timed record, whatever the players and the host send."""

from collections import defaultdict

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pens
from pens import Feint, Grab, Record
from pens.live import Room, Snapshot, playback
from tests.live.rooms import ANN_HAS_ACES, NO_SETS, PIG, Absent, dealt

pytestmark = pytest.mark.slow

VIEWERS = (0, 1, 2, None)
TABLES = st.fixed_dictionaries(
    {
        "hands": st.sampled_from([NO_SETS, ANN_HAS_ACES, ANN_HAS_ACES]),
        "variant": st.sampled_from([PIG, pens.PRESETS["quick-spoons"]]),
        "idle": st.sampled_from([None, 1.2, 4]),
        "after_round": st.just(0.4),
        "stand_in": st.just(Absent()),
    }
)
CALLS = ["bluff", "bluff", "grab", "grab", "sneak", "card", "card", "pause", "unpause", "unpause"]
WAITS, LAGS = st.sampled_from([0, 0, 0.1, 0.4, 0.8, 2]), st.sampled_from([0, 0, 0.1, 9])
SCRIPTS = st.lists(st.tuples(WAITS, st.integers(0, 2), st.sampled_from(CALLS), LAGS), min_size=6)


def make_call(room, now, seat, call, lag):
    """Whether it was a move that was accepted."""
    if "pause" in call:
        return getattr(room, call)(now)
    legal = pens.legal_actions(room.state, seat) or [Feint(seat)]
    move = {"bluff": Feint(seat), "card": legal[0]}.get(call, Grab(seat))
    if call == "card" and type(move) is Feint:
        return False
    try:
        room.submit(seat, move, now, stealth=call == "sneak", lag=lag)
    except pens.IllegalAction:
        return False
    return True


def timed(script):
    now = 0
    for wait, *call in script:
        yield (now := now + wait), *call


def run(table, script):
    """The room, its steps, and the time."""
    room, steps, now = dealt(**table), [], 0
    for now, *call in timed(script):
        steps += room.advance(now)
        make_call(room, now, *call)
    return room, [*steps, *room.advance(now)], now


@given(TABLES, SCRIPTS)
def test_the_reaches_are_those_that_were_sent(table, script):
    room, sent = dealt(**table), defaultdict(list)
    for now, seat, call, lag in timed(script):
        room.advance(now)
        before, back_at = len(room.record.reaches), dict(room.snapshot().back_at).get(seat, 0)
        is_away = back_at > room.snapshot().game_time
        if make_call(room, now, seat, call, lag) and call != "card":
            sent[seat].append(call)
            new = room.record.reaches[before:]
            assert [(r.seat, r.kind) for r in new] == ([] if is_away else [(seat, call)])
            if new and call != "bluff":
                way = (0.8 if call == "sneak" else 0.4) - min(lag, 0.3)
                assert new[0].lands_at - new[0].time == pytest.approx(way)
    record, unmatched = room.record, {seat: iter(calls) for seat, calls in sent.items()}
    assert all(reach.kind in unmatched[reach.seat] for reach in record.reaches)
    feints = [move for move, action in enumerate(record.actions) if type(action) is Feint]
    assert [reach.move for reach in record.reaches if reach.kind != "sneak"] == feints


@given(TABLES, SCRIPTS)
def test_storing_with_the_record_after_any_call_changes_nothing(table, script):
    stored = dealt(**table)
    for now, *call in timed(script):
        stored.advance(now)
        make_call(stored, now, *call)
        stored.advance(now)
        snapshot = pens.from_json(Snapshot, pens.to_json(stored.snapshot(record=True)))
        stored = Room.restore(snapshot, stand_in=Absent())
    assert stored.snapshot(record=True) == run(table, script)[0].snapshot(record=True)


@given(TABLES, SCRIPTS)
def test_playback_gives_the_lines_that_were_told_live(table, script):
    room, steps, _ = run(table, script)
    for seat in VIEWERS:
        for step, again in zip(steps, list(playback(room.record, seat))[1:], strict=True):
            live = room.news(seat, [step])
            assert live.events == again.events
            if table["idle"] is None or seat is None:  # it does not know who was covered
                assert live.lines == again.lines


@given(TABLES, SCRIPTS)
def test_nothing_shows_a_sneak_or_tells_a_grab_from_a_bluff_before_it_lands(table, script):
    def seen_after(call):
        room, _, now = run(table, script)
        if call and not make_call(room, now, 0, call, lag=0):
            return None
        record = room.record
        return [
            (pens.to_html(record, seat=seat), pens.to_json(list(playback(record, seat))))
            for seat in VIEWERS[1:]
        ]

    if sneak := seen_after("sneak"):
        assert sneak == seen_after(None)
        assert seen_after("grab") == seen_after("bluff")


@given(TABLES, SCRIPTS, st.integers(0, 20))
def test_an_undo_leaves_a_record_that_reads_back_and_can_be_played_on(table, script, cut):
    record = run(table, script)[0].record
    undone = attrs.evolve(record, actions=record.actions[:cut])
    assert pens.from_json(Record, pens.to_json(undone)) == undone
    room = Room(undone, stand_in=Absent())
    for now, *call in timed(script):
        make_call(room, now, *call)
    assert pens.from_json(Record, pens.to_json(room.record)) == room.record
    assert len(pens.reach_rows(room.record)) == len(room.record.reaches)
