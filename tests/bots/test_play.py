import math
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pens
from pens.bots import Bluffer, Bot, BotError, Collector, Driver, RandomBot, Sneak, Watcher, play
from pens.live import Timing
from pens.testing import variants
from tests.helpers import ann_has_aces, bad_value, bo_will_draw_a_king, no_sets

SHORT_SPOONS = pens.SPOONS.replace(word="OX")


def steps_of(bots, variant=pens.PENS, seeds=range(10)):
    return [step for seed in seeds for step in pens.replay(play(bots, variant, seed=seed))]


def pairs(steps):
    return zip([step.state for step in steps], steps[1:], strict=False)


@pytest.mark.slow
@settings(max_examples=25)
@given(variants(), st.integers(2, 4), st.integers())
def test_every_game_ends(variant, players, seed):
    variant = variant.replace(hand_size=min(variant.hand_size, 5))
    bots = [Collector(), Bluffer(), Sneak(), RandomBot()][:players]
    *_, last = pens.replay(play(bots, variant, seed=seed))
    assert last.state.winners


def test_bots_that_share_a_name_are_numbered():
    bots = [Collector(), Collector("Collector 1"), Collector(), Sneak()]
    assert play(bots, seed=1).players == ("Collector 2", "Collector 1", "Collector 3", "Sneak")


def discards(bot):
    """The hand and the card, for each of a bot's discards."""
    moves = pairs(steps_of([bot, Collector()], SHORT_SPOONS, range(3)))
    return [
        (s.hands[0], m.action.card)
        for s, m in moves
        if m.action in {pens.Discard(0, c) for c in s.hands[0]}
    ]


def is_of_the_rarest_rank(hand, card):
    ranks = Counter(held.rank for held in hand)
    return ranks[card.rank] == min(ranks.values())


def test_a_collector_keeps_its_best_rank_and_a_random_bot_does_not():
    assert {is_of_the_rarest_rank(*move) for move in discards(Collector())} == {True}
    assert {is_of_the_rarest_rank(*move) for move in discards(RandomBot())} == {True, False}


def test_a_collector_follows_another_goal_in_a_ring():
    reds = pens.Goal("reds", lambda hand: sum(card.suit in "cs" for card in hand))
    seen = pens.view(no_sets(pens.PENS.replace(goal=reds)), 0)
    picks = {Collector().pick(seen, random.Random(seed)) for seed in range(20)}
    assert picks == set(pens.cards("Ac Ks"))


def test_a_watcher_passes_cards_on_unseen():
    assert {card == hand[-1] for hand, card in discards(Watcher())} == {True}


def test_a_watcher_never_opens_and_its_quick_eyes_save_it():
    def rounds_lost(watcher):
        table, one_round = [watcher, *[Collector()] * 3], pens.PENS.replace(ending="first_out")
        steps = steps_of(table, one_round, seeds=range(60))
        outcomes = [step.state.outcome for step in steps if step.state.winners]
        assert all(outcome.opener != 0 for outcome in outcomes)
        return sum(outcome.loser == 0 for outcome in outcomes)

    as_slow_as_the_rest = Watcher(jumpiness=0, notice_time=Collector.notice_time)
    assert 2 * rounds_lost(Watcher(jumpiness=0)) < rounds_lost(as_slow_as_the_rest)


@pytest.mark.parametrize(("jumpiness", "is_baited"), [(0, False), (1, True)])
def test_a_bluffer_fools_only_the_jumpy(jumpiness, is_baited):
    steps = steps_of([Bluffer(bluff_rate=0.5, jumpiness=0), *[Collector(jumpiness=jumpiness)] * 2])
    outcomes = [step.state.outcome for step in steps if step.state.phase == "round_over"]
    assert any(0 in outcome.baited_by for outcome in outcomes) == is_baited


@pytest.mark.parametrize(("bot", "is_sneaky"), [(Sneak(), True), (Collector(), False)])
def test_only_a_sneak_opens_with_no_reach_and_keeps_passing(bot, is_sneaky):
    moves = list(pairs(steps_of([bot] * 3, pens.PRESETS["quick-spoons"], range(1))))
    openings = [(s, m.action) for s, m in moves if type(m.action) is pens.Grab and not s.holders]
    assert {grab.seat not in state.feinting for state, grab in openings} == {is_sneaky}
    assert (
        any(type(m.action) is pens.Discard and m.action.seat in s.holders for s, m in moves)
        == is_sneaky
    )


def test_a_stalled_round_is_dealt_again():
    record = play([Collector()] * 4, pens.SPOONS.replace(when_empty="top", word=""), seed=1)
    assert pens.Redeal() in record.actions


def test_a_table_of_watchers_gets_a_clear_error():
    with pytest.raises(pens.PensError, match="can never finish: all are watchers") as caught:
        play([Watcher()] * 3, seed=1)
    assert not isinstance(caught.value, BotError)


def test_watchers_left_alone_by_the_others_pick_up_their_cards():
    *_, last = pens.replay(play([Watcher(), Watcher(), Reckless()], seed=1))
    assert last.state.players[2].place == 3
    assert last.state.winners


class Reckless(Bot):
    def act(self, view, events, rng):
        return pens.Grab(view.seat)


class Plays(Bot):
    def __init__(self, move):
        self.move = move

    def act(self, view, events, rng):
        return self.move(view)


def test_any_table_that_only_stalls_gets_a_clear_error():
    with pytest.raises(pens.PensError, match="100 deals in a row have stalled"):
        play([Plays(lambda view: view.legal[0])] * 2, seed=1, timing=Timing(most_passes=3))


@pytest.mark.parametrize(
    ("move", "fault"),
    [
        (lambda view: view.hand[9], "raised IndexError"),
        (lambda view: pens.Choose(1, "2c"), "played an illegal move.*does not hold 2c"),
        (lambda view: pens.Grab(0), r"gave what is not a move of its seat \(Grab"),
        (lambda view: pens.Forfeit(1), r"gave what is not a move of its seat \(Forfeit"),
        (lambda view: "grab", r"gave what is not a move of its seat \('grab'\)"),
    ],
)
def test_a_faulty_bot_is_named_with_the_seed(move, fault):
    with pytest.raises(BotError, match=f"'Plays' in seat 1 {fault}.*seed='9'") as caught:
        play([Collector(), Plays(move)], seed=9)
    assert caught.value.seat == 1


def test_a_class_is_not_a_bot():
    with bad_value("write Collector(), not Collector"):
        play([Collector, Collector], seed=1)


def less_hands(events):
    return [event for event in events if not isinstance(event, pens.Reached | pens.TokenTaken)]


class Follower(Collector):
    def act(self, view, events, rng):
        if any(isinstance(event, pens.Reached) for event in events) and pens.Grab(0) in view.legal:
            return pens.Grab(0)
        return super().act(view, events, rng)


def test_a_bot_that_grabs_at_any_reach_is_told_of_none_from_the_last_round():
    steps = steps_of([Follower(), *[Collector(jumpiness=0)] * 3], pens.PRESETS["pig"])
    first_reaches = [s for s in steps if s.action == pens.Feint(0) and not s.before.feinting]
    assert len(first_reaches) > 5
    assert all(pens.view(s.before, 0).has_set or s.before.holders for s in first_reaches)


def test_only_a_seats_first_reach_in_a_round_can_fool_a_jumpy_bot():
    class Unlucky(random.Random):
        def random(self):
            return 0.0

    def is_fooled(state, seat):
        seen = pens.view(pens.feint(state, seat), 0)
        return bot.act(seen, [pens.Reached(seat)], Unlucky()) == pens.Grab(0)

    bot, game = Collector(), no_sets()
    assert [is_fooled(game, seat) for seat in (1, 1, 2, 2, 1)] == [True, False, True, False, False]
    assert is_fooled(pens.redeal(game), 1)


def test_a_bot_is_asked_as_soon_as_anothers_discard_lets_it_reshuffle():
    variant = pens.SPOONS.replace(matched=True, jokers=1, pace="free", when_empty="reshuffle")
    game = pens.draw(pens.deal(pens.new_game(3, variant, seed=1)), 0)
    driver = Driver(game, {2: Collector()}, seed=1)
    assert (driver.act(), driver.wakes_at) == (None, math.inf)
    driver.observe(pens.step(game, pens.Discard(0, game.hands[0][0])), 5)
    assert driver.act() == pens.Draw(2, "stock")


def test_a_bot_gets_its_own_events_in_order_and_a_stream_of_its_own():
    heard, first_numbers = {0: [], 1: [], 2: []}, {}

    class Spy(Bluffer):
        def act(self, view, events, rng):
            heard[view.seat] += events
            first_numbers.setdefault(view.seat, rng.random())
            return super().act(view, events, rng)

    steps = steps_of([Spy()] * 3, SHORT_SPOONS, seeds=[1])
    for seat, events in heard.items():
        assert len(events) > 100
        happened = [e for step in steps for e in step.events(seat)]
        assert less_hands(events) == less_hands(happened)[: len(less_hands(events))]
        rest = iter(happened)
        assert all(event in rest for event in events)
    assert (
        len({*first_numbers.values(), random.Random(1).random(), random.Random("1").random()}) == 5
    )


def run(driver, state):
    """Each action of a driver's bots, with its time, until the round ends."""
    while not state.outcome and (now := driver.wakes_at) < 100:
        if action := driver.act():
            step = pens.step(state, action)
            driver.observe(step, now)
            state = step.state
            yield now, action


@pytest.mark.parametrize(("reach", "notice"), [([pens.Feint(0)], 2), ([], 20)])
def test_a_bot_takes_time_to_notice_and_then_to_reach(reach, notice):
    state = ann_has_aces()
    driver = Driver(
        state, {1: Collector(move_time=0.1, notice_time=2, glance_time=20, jumpiness=0)}, seed=1
    )
    for action in *reach, pens.Grab(0):
        step = pens.step(state, action)
        driver.observe(step, 0)
        state = step.state
    times = {type(action): now for now, action in run(driver, state)}
    assert list(times) == [pens.Choose, pens.Feint, pens.Grab]
    assert notice / 2 <= times[pens.Feint] <= notice * 1.5
    assert times[pens.Grab] - times[pens.Feint] == pytest.approx(0.4)


def test_a_driver_with_nothing_to_do_sleeps():
    driver = Driver(pens.new_game(2, seed=1), {0: Collector()}, seed=1)
    assert (driver.wakes_at, driver.act()) == (math.inf, None)
    with bad_value("every step"):
        driver.observe(pens.step(no_sets(), pens.Feint(0)), 0)


def test_a_bot_shows_every_setting_that_it_was_given():
    assert repr(Bluffer("Bo", bluff_rate=0.5)) == "Bluffer(name='Bo', bluff_rate=0.5)"


QUICK = pens.PRESETS["quick-spoons"]
NEW_RULES = [
    *({"goal": goal, "jokers": 2} for goal in pens.GOALS.values()),
    {"direction": "right"},
    {"direction": "alternate"},
    {"matched": True, "jokers": 1},
    {"matched": True, "jokers": 3, "goal": pens.GOALS["jokers wild"]},
]


@pytest.mark.parametrize("rules", NEW_RULES, ids=str)
@pytest.mark.parametrize("base", [pens.SPOONS, QUICK], ids=["in turns", "free"])
def test_collectors_finish_every_house_rule_without_a_stall(base, rules):
    record = play([Collector()] * 4, base.replace(lives=1, **rules), seed=1)
    assert pens.Redeal() not in record.actions
    assert sum(bool(row["sets"]) for row in pens.round_rows(record)) >= 2


@pytest.mark.parametrize(
    ("goal", "parted"), [("of a kind", "Xx"), ("jokers wild", "2c"), ("twos wild", "Kc Kd Xx 2c")]
)
def test_a_collector_keeps_jokers_only_where_they_are_wild(goal, parted):
    variant = pens.SPOONS.replace(jokers=2, goal=pens.GOALS[goal])
    game = pens.deal(pens.new_game(2, variant, seed=1), hands={1: "Kc Xx Xx 2c"}, stock="Kd")
    seen = pens.view(pens.draw(game, 1), 1)
    picks = {Collector().pick(seen, random.Random(seed)) for seed in range(40)}
    assert picks == set(pens.cards(parted + " 2c"))


def test_the_error_says_why_collectors_cannot_meet_a_goal_that_all_compete_for(monkeypatch):
    monkeypatch.setattr("pens.bots._loop.MAX_STALLS_IN_A_ROW", 2)
    aces = pens.Goal("four aces", lambda hand: sum(card.rank != "A" for card in hand))
    with pytest.raises(pens.PensError, match=r"keeps the cards .* 'four aces', so if all need"):
        play([Collector()] * 4, pens.SPOONS.replace(goal=aces), seed=1)


@pytest.mark.parametrize(
    ("setting", "value"),
    [("move_time", -5), ("notice_time", math.nan), ("glance_time", "1"), ("jumpiness", 2)],
)
def test_a_bot_that_gives_itself_a_bad_setting_is_named(setting, value):
    class Slippery(Collector):
        def pick(self, view, rng):
            setattr(self, setting, value)
            return super().pick(view, rng)

    with pytest.raises(pens.PensError, match=f"'Slippery' in seat 0 changed .*{setting} must be"):
        play([Slippery(), Collector(), Collector()], seed=1)


def test_a_bot_may_change_its_settings_within_the_limits():
    class Tiring(Collector):
        def act(self, view, events, rng):
            self.move_time = 50
            return super().act(view, events, rng)

    game = bo_will_draw_a_king()
    draw, discard, *_ = [now for now, _ in run(Driver(game, {1: Tiring()}, seed=1), game)]
    assert (draw <= 1.5, 25 <= discard - draw <= 75) == (True, True)
