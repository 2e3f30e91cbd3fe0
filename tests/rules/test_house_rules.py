"""A user's own rules: the pack (rule 2.14), and who is charged (rule 6.11)."""

import itertools
import pickle

import pytest

import pens
from pens import PENS, SPOONS, DroppedOut, GameEnded, HouseRule, LifeLost
from tests.helpers import bad_value, host_saw, no_sets, shuffled_by_the_book, stacked


def charging(*seats):
    return HouseRule("fine", charges=lambda state, charged: seats)


def packing(hook, name="own pack"):
    return HouseRule(name, pack=hook)


def lost_by_bo(variant, *rules):
    hands = "Ac Ad Ah Ks", "Kc Kd Kh Qs", "Qc Qd Qh Js", "Jc Jd Jh As"
    return pens.grab(stacked(variant.replace(house_rules=rules), *hands), 1)


def losses(state):
    return [player.losses for player in state.players]


def test_rules_apply_in_order_each_to_the_result_of_the_last():
    double = HouseRule("double", charges=lambda state, seats: seats * 2)
    dealer = HouseRule("dealer too", charges=lambda state, seats: [*seats, state.dealer])
    assert losses(pens.eliminate(lost_by_bo(SPOONS, double, dealer))) == [1, 2, 0, 0]
    assert losses(pens.eliminate(lost_by_bo(SPOONS, dealer, double))) == [2, 2, 0, 0]


def test_a_round_may_cost_nobody_anything_and_the_deal_still_moves():
    over = lost_by_bo(PENS, charging())
    game = pens.eliminate(over)
    assert (game.phase, game.dealer, losses(game)) == ("ready", 1, [0] * 4)
    assert host_saw(over, pens.Eliminate()) == ()


def test_each_life_is_an_event_and_a_seat_that_is_out_is_passed_over():
    over = lost_by_bo(SPOONS.replace(word="OX"), charging(3, 3, 3, 0, 1, 1))
    assert host_saw(over, pens.Eliminate()) == (
        *(LifeLost(1, "O", 1), LifeLost(1, "OX", 0), LifeLost(0, "O", 1)),
        *(LifeLost(3, "O", 1), LifeLost(3, "OX", 0), DroppedOut(3, False), DroppedOut(1, False)),
    )
    game = pens.eliminate(over)
    assert ([player.place for player in game.players], game.dealer) == ([None, 3, None, 4], 2)


@pytest.mark.parametrize(
    ("ending", "places"),
    [("last_one", [3, 1, 4, 2]), ("last_two", [3, 1, 4, 1]), ("first_out", [1, 1, 4, 1])],
)
def test_charging_stops_when_the_game_ends(ending, places):
    game = pens.eliminate(lost_by_bo(PENS.replace(ending=ending), charging(2, 0, 3, 1)))
    assert [player.place for player in game.players] == places
    assert losses(game) == [place > 1 for place in places]


def test_the_last_round_is_charged_before_the_places_are_given():
    over = lost_by_bo(PENS.replace(rounds=1, lives=5), charging(0, 0, 3))
    assert [player.place for player in pens.eliminate(over).players] == [4, 1, 1, 3]
    assert host_saw(over, pens.Eliminate())[-1] == GameEnded((1, 2))


def test_leaving_after_a_round_does_not_escape_its_charges():
    game = pens.forfeit(lost_by_bo(SPOONS, charging(2, 3)), 2)
    assert (losses(game), game.live) == ([0, 0, 1, 1], (0, 1, 3))


def test_a_penalty_and_a_void_round_ask_no_rule():
    game = no_sets(SPOONS.replace(house_rules=[HouseRule("x", charges=lambda *_: 1 / 0)]))
    assert losses(pens.penalize(pens.forfeit(pens.redeal(game), 0), 1)) == [0, 1, 0]


def secret_error(*_):
    raise KeyError("Ann holds Ac")


@pytest.mark.parametrize(
    ("hook", "words"),
    [
        (secret_error, "raised KeyError."),
        (lambda *_: (secret_error() for _ in "x"), "raised KeyError."),
        (lambda *_: None, "must be a list, not None"),
        (lambda *_: 1, "must be a list, not 1"),
        (lambda *_: {0, 1}, "must be a list"),
        (lambda *_: itertools.repeat(0), "at most"),
        *((lambda *_, s=seat: [s], f"charges {seat!r}, which") for seat in (2, 3, -1, True, "0")),
    ],
)
def test_bad_charges_name_the_rule_and_show_no_secret(hook, words):
    game = pens.new_game(3, SPOONS.replace(house_rules=[HouseRule("odd", charges=hook)]), seed=1)
    over = pens.grab(pens.deal(pens.forfeit(game, 2)), 0)
    with bad_value("house rule 'odd'", words):
        pens.eliminate(over)


def test_the_pack_is_changed_before_the_shuffle_for_the_live_seats_and_the_round():
    asked = []

    def shorter(cards, players, round):
        asked.append((len(cards), players, round))
        return cards[: 20 - round]

    game = pens.new_game(4, SPOONS.replace(house_rules=[packing(shorter)]), seed=7)
    game = pens.redeal(pens.deal(pens.forfeit(game, 3)))
    assert asked == [(52, 2, 1), (52, 4, 1), (52, 3, 1), (52, 3, 2)]
    pack = [rank + suit for rank in "AKQJT" for suit in "cdhs"][:18]
    assert list(game.stock) == list(pens.cards(shuffled_by_the_book(pack, "deal/2", "7")[12:]))


def test_only_the_last_pack_must_fit():
    one, copies = packing(lambda *_: "Ac", "one"), packing(lambda c, n, _: c * 4 * n, "copies")
    game = pens.deal(pens.new_game(3, PENS.replace(house_rules=[one, copies]), seed=1))
    assert game.hands == (pens.cards("Ac Ac Ac Ac"),) * 3


@pytest.mark.parametrize(
    ("base", "hook", "words"),
    [
        (PENS, lambda cards, *_: cards[1:], "has 7 cards in round 1, but 2 players need just 8"),
        (PENS, lambda cards, *_: [*cards, "Xx"], "has 9 cards"),
        (SPOONS, lambda cards, *_: cards[:8], "need at least 9"),
        (SPOONS, lambda cards, *_: [c for c in cards if c.suit != "s"], "has no set of"),
        (SPOONS, lambda *_: ["Zz"], "'Zz' is not a card"),
        (SPOONS, lambda *_: None, "must be a list"),
        (SPOONS, lambda cards, *_: itertools.cycle(cards), "at most"),
        (SPOONS, secret_error, "raised KeyError."),
    ],
)
def test_a_bad_pack_is_refused_when_the_variant_is_built(base, hook, words):
    with bad_value("house rule 'own pack'", words):
        base.replace(house_rules=[packing(hook)])


@pytest.mark.parametrize(
    ("goal", "a_set"),
    [
        ("of a kind", "9h 9h 9s 9s"),
        ("jokers wild", "9h 9s Xx Xx"),
        ("twos wild", "9h 9s 2d Xx"),
        ("one suit", "9s 4s Js Js"),
        ("in sequence", "2d 3h 4s Ad"),
    ],
)
def test_a_built_in_goal_needs_a_set_in_the_rules_pack_whatever_the_knobs_say(goal, a_set):
    rest, goal = "Kc Qd 7h 6c Td 8c", pens.GOALS[goal]
    variant = SPOONS.replace(goal=goal, house_rules=[packing(lambda *_: f"{rest} {a_set}")])
    assert pens.view(stacked(variant, a_set, "Kc Qd 7h 6c"), 0).has_set
    with bad_value("has no set of"):
        variant.replace(house_rules=[packing(lambda *_: f"{rest} {a_set[3:]}")])


def test_a_users_goal_needs_a_set_in_a_small_pack():
    reds = pens.Goal("reds", lambda hand: sum(card.suit in "cs" for card in hand))
    with bad_value("has no set of 'reds' for two players"):
        PENS.replace(goal=reds, house_rules=[packing(lambda *_: "2h 3h 4h 2c 3c 4c 5c 6c")])


def test_a_table_is_not_set_for_a_deal_that_would_fail():
    variant = SPOONS.replace(house_rules=[packing(lambda cards, _, round: cards[: 14 - round])])
    with bad_value("'own pack' has 13 cards in round 1, but 4 players need at least 17"):
        pens.new_game(4, variant, seed=1)
    ready = pens.new_game(2, variant, seed=1)
    assert len(pens.add_player(ready, "Cy").live) == 3
    with bad_value("12 cards in round 2"):
        pens.add_player(pens.eliminate(pens.race(pens.deal(ready), {0: 0, 1: 1})), "Cy")


def test_a_rule_may_make_up_for_too_few_packs():
    variant = SPOONS.replace(packs=1, house_rules=[packing(lambda cards, *_: cards * 2)])
    game = pens.deal(pens.new_game(13, variant, seed=1))
    assert len(game.stock) == 52
    assert pens.from_json(pens.State, pens.to_json(game), house_rules=variant.house_rules) == game


def a_rank_a_round(cards, players, round):
    return [f"{round + 1}c"] * (4 * players)


def test_states_are_checked_and_sampled_by_the_pack_of_their_own_round():
    rules = [packing(a_rank_a_round)]
    game = pens.redeal(pens.deal(pens.new_game(3, PENS.replace(house_rules=rules), seed=1)))
    scramble = pens.grab(game, 0)
    ready = pens.eliminate(pens.grab(scramble, 1))
    for state in game, scramble, ready:
        assert pens.from_json(pens.State, pens.to_json(state), house_rules=rules) == state
        assert next(pens.sample_states(pens.view(state, 0), seed=1)).hands == state.hands
        assert pickle.loads(pickle.dumps(state)) == state
    with bad_value("where this round has 0"):
        pens.from_json(pens.State, pens.to_data(game) | {"round": 1}, house_rules=rules)
    with bad_value("too many of Ac", "A house rule makes the pack"):
        pens.deal(ready, hands={0: "Ac 4c 4c 4c"})


def test_rules_are_stored_by_name_and_a_missing_one_is_named():
    one, two = HouseRule("one", "Be kind."), HouseRule("two")
    variant = PENS.replace(house_rules=[two, one])
    game = pens.new_game(2, variant, seed=1)
    assert pens.to_data(variant)["house_rules"] == ["two", "one"]
    for value in variant, game, pens.view(game, 0), pens.Record(2, variant, 1, []):
        text = pens.to_json(value)
        back = pens.from_json(type(value), text, house_rules=[one, two, HouseRule("three")])
        assert getattr(back, "variant", back).house_rules[1] is one
        with bad_value("house_rules names 'two' and 'one'", "house_rules=["):
            pens.from_json(type(value), text)
    assert pens.read_variant('house_rules = ["Two", "one"]', house_rules=[one, two]) == variant
    with bad_value("house_rules names 'two',"):
        pens.read_variant('house_rules = ["two", "one"]', house_rules=[one])


def test_two_rules_of_one_name_are_refused_in_a_variant_and_warned_of_in_a_reader():
    twins = [charging(0), charging(1)]
    with bad_value("Two house rules have the name 'fine'"):
        PENS.replace(house_rules=twins)
    with pytest.warns(UserWarning, match="Two different house rules") as got:
        pens.read_variant("lives = 2", house_rules=twins)
    assert got[0].filename == __file__
