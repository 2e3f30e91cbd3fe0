"""What must hold whatever the players send. The state machine has storing and advancing."""

import contextlib
from itertools import pairwise

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import pens
from pens import Feint, Grab
from pens.bots import Bluffer, Collector, RandomBot, Sneak, Veteran, Watcher, play
from pens.live import Room, Timing
from tests.live.rooms import ANN_HAS_ACES, NO_SETS, PIG, Post, dealt

QUICK = [Collector(move_time=0.05), Bluffer(bluff_rate=0.5, move_time=0.2), Sneak(), Veteran()]
BOTS = st.sampled_from(QUICK)
TABLES = st.fixed_dictionaries(
    {
        "hands": st.sampled_from([NO_SETS, ANN_HAS_ACES]),
        "variant": st.sampled_from([PIG, pens.SPOONS, pens.PRESETS["quick-spoons"]]),
        "bots": st.dictionaries(st.sampled_from([1, 2]), BOTS),
        "stand_in": BOTS,
        "seed": st.integers(0, 20),
        "recovery": st.sampled_from([0, 0.2, 0.8]),
        "idle": st.sampled_from([2, 0.3]),
    }
)
CALLS = st.sampled_from(["feint", "cover", "cover", "resume"])
BEFORE = st.lists(st.tuples(st.sampled_from([0.05, 0.1, 0.5, 1.7, 1.9]), CALLS), max_size=3)
AFTER = st.lists(
    st.tuples(st.sampled_from([0, 0.02]), st.sampled_from(["cover", "resume"])), max_size=2
)


def make_calls(post, now, calls):
    for gap, call in calls:
        post.wait(now := round(now + gap, 3))
        with contextlib.suppress(pens.IllegalAction):
            post.submit(Feint(0), now) if call == "feint" else getattr(post.room, call)(0, now)
        post.wait(now)
    return now


def sent_to_the_others(table, before, message, after, way):
    """Until just before a hand would land, if Ann's message set it on a way of this length."""
    post = Post(dealt(**table))
    post.wait(now := make_calls(post, 0, before) + 0.05)
    assume(Grab(0) in post.room.news(0).view.legal)
    snapshot = post.room.snapshot()
    away_for = max(0, dict(snapshot.back_at).get(0, 0) - snapshot.game_time) / 1000
    message(post.room, now)
    post.wait(now)
    make_calls(post, now, after)
    post.wait(now + away_for + way - 0.001)
    return post.sent_to_all_but(0)


@given(TABLES, BEFORE, AFTER, st.sampled_from([0, 0.25]))
def test_until_it_lands_nobody_else_can_tell_a_grab_from_a_bluff(table, before, after, lag):
    def sent(move):
        return sent_to_the_others(
            table, before, lambda room, now: room.submit(0, move, now, lag=lag), after, 0.4 - lag
        )

    assert sent(Feint(0)) == sent(Grab(0))


@given(TABLES, BEFORE, AFTER)
def test_until_it_lands_nobody_else_can_tell_a_sneak_from_a_resume(table, before, after):
    def sneak(room, now):
        assume(not room.snapshot().waiting)  # to give up a waiting bluff is another matter
        room.submit(0, Grab(0), now, stealth=True)

    sneaking, resuming = (
        sent_to_the_others(table, before, message, after, 0.8)
        for message in (sneak, lambda room, now: room.resume(0, now))
    )
    assert sneaking == resuming


@pytest.mark.parametrize("hands", [NO_SETS, ANN_HAS_ACES], ids=["no set", "a set"])
def test_a_sneak_just_before_the_deadline_does_not_show(hands):
    def sent(sneaks):
        post = Post(dealt(hands, stand_in=Collector(move_time=0.01)))
        post.submit(pens.Choose(1, "Kc"), 19)
        if sneaks:
            post.submit(Grab(0), 19.9, stealth=True)
        post.wait(20.699)
        return post.sent_to_all_but(0)

    assert sent(sneaks=True) == sent(sneaks=False)


def test_nor_does_the_second_of_two_quick_reaches_with_no_recovery():
    def sent(second):
        post = Post(dealt(recovery=0, stand_in=Collector(move_time=0.01)))
        post.submit(Feint(0), 19.8)
        post.submit(second, 20.1)
        post.wait(20.499)
        return post.sent_to_all_but(0)

    assert sent(Feint(0)) == sent(Grab(0))


@given(TABLES, st.lists(st.tuples(st.floats(0.05, 1.5), st.integers(0, 3)), min_size=1, max_size=5))
def test_no_player_can_hold_up_a_round(table, habit):
    """Ann never grabs or moves a card of her own accord, but does anything else over and over."""
    bots = dict.fromkeys((1, 2), Collector(jumpiness=0))
    room, now = dealt(**table | {"bots": bots, "idle": 2, "stand_in": Collector(move_time=99)}), 0
    while now < 12:
        for gap, choice in habit:
            with contextlib.suppress(pens.IllegalAction):
                now += gap
                if choice == 1:
                    room.submit(0, Feint(0), now)
                elif choice == 2 and room.state.chosen[0]:
                    room.submit(0, room.news(0).view.legal[0], now)
                else:
                    room.resume(0, now)
    waits = {"card": None, "scramble": None}
    for step in room.advance(now):
        for name, is_on in is_awaited(step).items():
            if waits[name] is not None:  # game time also stands until Ann's next message
                assert step.time - waits[name] <= 2 + 1.5 + 0.002, name
            has_moved = getattr(step.action, "seat", None) == 0 and type(step.action) is not Feint
            if not is_on:
                waits[name] = None
            elif waits[name] is None or (name == "card" and has_moved):
                waits[name] = step.time


def is_awaited(step):
    seen = pens.view(step.state, 0)
    owes = 0 not in seen.holders and not seen.choice and len(seen.legal) > 2
    return {"card": owes, "scramble": seen.phase == "scramble"}


@given(
    st.lists(st.sampled_from([*QUICK, RandomBot(), Watcher()]), min_size=1, max_size=3),
    st.sampled_from([PIG, pens.PENS, pens.PRESETS["quick-spoons"].replace(lives=1, hand_size=3)]),
    st.builds(Timing, recovery=st.sampled_from([0.8, 0]), idle=st.sampled_from([20, 1])),
    st.integers(0, 99),
)
def test_play_gives_the_record_of_a_room_of_the_same_bots(others, variant, timing, seed):
    bots = [Collector(), *others]
    record = play(bots, variant, seed=seed, timing=timing)
    room = Room(
        pens.Record(record.players, variant, seed, []), dict(enumerate(bots)), timing=timing
    )
    steps = room.advance(1e6)
    assume(pens.Redeal() not in record.actions + room.record.actions)
    assert room.record == record
    assert all(first.time <= second.time for first, second in pairwise(steps))
