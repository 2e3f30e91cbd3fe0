"""Three rooms get the same messages at the same times.

One is advanced often, one seldom, and one is stored as JSON and restored at random moments.
"""

import math

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import pens
from pens.bots import Bluffer, Collector, RandomBot, Sneak, Veteran, Watcher
from pens.live import Room, Timing
from pens.testing import actions, variants
from tests.live.rooms import restored

pytestmark = pytest.mark.slow

GAPS = st.sampled_from([0, 0, 0.1, 0.4, 0.4, 0.8, 1, 3, 6, 50, -1]) | st.floats(0, 2)
SEATS = st.integers(0, 6)
JUMPY = Bluffer(bluff_rate=0.3, jumpiness=0.3)
BOTS = st.sampled_from([Collector(), JUMPY, Sneak(), Veteran(), Watcher(), RandomBot()])
TIMINGS = st.builds(
    Timing,
    before_deal=st.sampled_from([0.8, 0]),
    after_round=st.sampled_from([1, 0]),
    idle=st.sampled_from([3, 0.5]),
    longest_round=st.sampled_from([None, 30]),
    recovery=st.sampled_from([0.8, 0, 0.2]),
    most_passes=st.sampled_from([200, 2]),
)


class Rooms(RuleBasedStateMachine):
    @initialize(variant=variants(), players=st.integers(2, 4), timing=TIMINGS, data=st.data())
    def start(self, variant, players, timing, data):
        self.bots = data.draw(st.dictionaries(st.integers(1, players - 1), BOTS))
        self.timing, self.now, self.data = timing, 0, data
        self.open(pens.Record(players, variant.replace(lives=3), data.draw(st.integers(0, 9)), []))

    def open(self, record):
        self.often, self.seldom, self.stored = (
            Room(record, self.bots, timing=self.timing, now=self.now) for _ in range(3)
        )
        self.first, self.steps, self.covers = len(record.actions), [], {}

    def wait(self, gap):
        """One room does not hear of the time in between."""
        start, self.now = self.now, self.now + max(gap, 0)
        for part in range(1, 4):
            while self.often.wakes_at < start + gap * part / 4:
                self.advance(self.often.wakes_at)
            self.advance(start + gap * part / 4)
        while self.often.wakes_at < self.now:
            self.advance(self.often.wakes_at)
        self.advance(self.now)

    def advance(self, now):
        assert self.stored.wakes_at == self.often.wakes_at
        steps = self.often.advance(now)
        twins = self.stored.advance(now)
        assert (twins, [step.time for step in twins]) == (steps, [step.time for step in steps])
        sent, also_sent = self.often.outbox(steps), self.stored.outbox(twins)
        assert list(sent) == list(also_sent)
        assert pens.to_json([*sent.values()]) == pens.to_json([*also_sent.values()])
        self.steps += steps
        self.note_covers()

    def note_covers(self):
        live = self.often.state.live
        kept = {*self.often.covered, *self.bots}.intersection(live)
        self.covers = {seat: bot for seat, bot in self.covers.items() if seat in kept}

    def send(self, call):
        answers = []
        for room in self.often, self.seldom, self.stored:
            try:
                answers.append(call(room))
            except pens.PensError as error:
                answers.append(str(error))
        assert answers[0] == answers[1] == answers[2]
        self.note_covers()
        if self.data.draw(st.booleans(), "whether to store"):
            self.store(0)
        return answers[0]

    @rule(gap=GAPS)
    def store(self, gap):
        self.wait(gap)
        self.stored = restored(self.stored, self.bots | self.covers)
        assert self.stored.snapshot() == self.often.snapshot()

    @rule(gap=GAPS, call=st.sampled_from([Room.unpause, Room.pause, Room.unpause]))
    def pause_or_unpause(self, gap, call):
        self.wait(gap)
        self.send(lambda room: call(room, self.now))
        assert (self.often.paused == "host") == (call is Room.pause)

    @rule(gap=GAPS, data=st.data(), stealth=st.booleans(), lag=st.sampled_from([0, 0.2, 5]))
    def move(self, gap, data, stealth, lag):
        self.wait(gap)
        state = self.often.state
        players = [seat for seat in state.live if seat not in self.bots]
        if legal := [a for seat in players for a in pens.legal_actions(state, seat)]:
            action = data.draw(st.sampled_from(legal))
            is_offered = action in self.often.news(action.seat).view.legal
            how = {"stealth": stealth, "lag": lag, "round": state.round}
            answer = self.send(lambda room: room.submit(action.seat, action, self.now, **how))
            assert (answer is None) == is_offered

    @rule(gap=GAPS, seat=SEATS, data=st.data())
    def any_move(self, gap, seat, data):
        self.wait(gap)
        action, before = data.draw(actions(self.often.state, legal=False)), self.often.record
        if self.send(lambda room: room.submit(getattr(action, "seat", seat), action, self.now)):
            assert self.often.record == before

    @rule(gap=GAPS, action=st.builds(pens.Penalize, SEATS) | st.just(pens.AddPlayer("Late")))
    def request(self, gap, action):
        self.wait(gap)
        self.send(lambda room: room.host(action, self.now, wait=True))

    @rule(gap=GAPS, data=st.data())
    def host(self, gap, data):
        self.wait(gap)
        if not self.often.state.winners:
            action = data.draw(actions(self.often.state))
            self.send(lambda room: room.host(action, self.now))

    @rule(gap=GAPS, seat=SEATS, bot=st.none() | BOTS)
    def cover(self, gap, seat, bot):
        self.wait(gap)
        self.covers.pop(seat, None)
        self.covers |= {seat: bot} if bot else {}
        self.send(lambda room: room.cover(seat, self.now, bot))

    @rule(gap=GAPS, seat=SEATS)
    def resume(self, gap, seat):
        self.wait(gap)

        def is_still_covered(room):
            room.resume(seat, self.now)
            return seat in room.covered

        assert self.send(is_still_covered) is not True

    @rule()
    def restart(self):
        self.compare()
        self.open(self.often.record)

    @rule()
    def while_one_player_keeps_moving_the_game_goes_on(self):
        self.pause_or_unpause(0, Room.unpause)
        self.wait(0)
        seat = next((s for s in self.often.state.live if s not in self.bots), None)
        count = self.progress()
        for _ in range(40):
            seen = pens.view(self.often.state, seat)
            if seat is None or seen.winners or self.progress() > count:
                return
            self.send(lambda room: room.resume(seat, self.now))
            if seen.awaited:
                self.send(lambda room, move=seen.legal[0]: room.submit(seat, move, self.now))
            self.wait(0.4)
        raise AssertionError("nothing has moved for 16 seconds")

    def progress(self):
        idle = pens.Choose | pens.Feint | pens.Redeal
        return sum(not isinstance(action, idle) for action in self.often.record.actions)

    @invariant()
    def the_record_replays_to_the_state_at_times_that_never_go_back(self):
        room = self.often
        states = [step.state for step in pens.replay(room.record)]
        assert not states or states[-1] == room.state
        assert room.times[: self.first] == (None,) * self.first
        assert list(room.times[self.first :]) == sorted(room.times[self.first :])
        assert len(room.times) == len(states)
        assert room.wakes_at >= self.now - 0.001
        assert set(room.covered) <= set(room.state.live) - set(self.bots)
        assert room.wakes_at < math.inf or room.state.winners or room.paused

    def compare(self):
        self.wait(0)
        assert tuple(self.steps) == self.seldom.advance(self.now)
        assert self.steps == list(pens.replay(self.often.record))[self.first :]
        for fact in "record", "times", "covered", "wakes_at":
            assert getattr(self.often, fact) == getattr(self.seldom, fact)

    def teardown(self):
        if hasattr(self, "often"):
            self.compare()


TestRooms = Rooms.TestCase
TestRooms.settings = settings(stateful_step_count=25)
