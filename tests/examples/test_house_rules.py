"""The house rules in `examples/`, each played to its end."""

import runpy
from collections import Counter
from itertools import chain

import pytest

import pens
from pens.bots import Bluffer, Collector, play
from tests.helpers import NAMES, ROOT

FILES = {path.stem: path for path in sorted((ROOT / "examples").glob("*.toml"))}


def house_rules(name):
    return pens.read_variant(FILES[name].read_bytes())


def played(name):
    record = play([Collector(player) for player in NAMES], house_rules(name), seed=1)
    return list(pens.replay(record))


def sets_held(steps):
    ended = [step.state for step in steps if step.state.phase == "round_over"]
    return [hand for state in ended for _, hand in state.outcome.sets]


@pytest.mark.parametrize("name", FILES)
def test_each_file_opens_by_telling_a_player_how_it_differs(name):
    lines = FILES[name].read_text(encoding="utf-8").splitlines()
    assert lines[0].startswith("# ")
    assert not lines[2].startswith("#")


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_each_file_passes_the_check_of_a_variant(name):
    from pens.testing import check_variant

    assert check_variant(house_rules(name), examples=10) is None


def test_in_joker_spoons_a_joker_completes_a_set():
    steps = played("joker-spoons")
    sets = sets_held(steps)
    assert all(len({card.rank for card in hand} - {"X"}) == 1 for hand in sets)
    assert any(pens.JOKER in hand for hand in sets)
    assert len(steps[-1].state.winners) == 1


def test_in_magarac_one_card_travels_to_the_right_until_the_word_is_spelled():
    steps = played("magarac")
    dealt = [step.state for step in steps if step.state.phase == "playing"]
    assert {sum(map(len, (state.stock, *state.piles))) for state in dealt} == {0, 1}
    assert [step.action.seat for step in steps if type(step.action) is pens.Draw][:3] == [3, 2, 1]
    assert {len({card.rank for card in hand}) for hand in sets_held(steps)} == {1}
    assert [player.letters for player in steps[-1].state.players if player.out] == ["MAGARAC"]


def test_in_switchback_the_cards_change_direction_every_round():
    steps = played("switchback")
    deals = [step.state for step in steps if type(step.action) is pens.Deal]
    assert [pens.view(state, 0).passes_to for state in deals[:3]] == [1, 3, 1]
    assert len(steps[-1].state.winners) == 1


def test_in_the_party_game_everyone_plays_five_rounds_and_the_opener_deals():
    steps = played("party")
    ended = [step.state for step in steps if step.state.phase == "round_over"]
    assert [len(state.live) for state in ended] == [4] * 5
    assert [state.dealer for state in ended[1:]] == [state.outcome.opener for state in ended[:-1]]
    assert steps[-1].state.winners


def test_in_chancho_twelve_players_pass_the_spanish_pack_to_the_right():
    game = pens.deal(pens.new_game(12, house_rules("chancho"), seed=1))
    held = [str(card) for hand in game.hands for card in hand]
    assert sorted(held) == sorted(rank + suit for rank in "A23456789JQK" for suit in "cdhs")
    assert pens.view(game, 0).passes_to == 11
    losers = [player for player in played("chancho")[-1].state.players if player.out]
    assert [player.letters for player in losers] == ["CHANCHO"] * 3


AS_CODE = runpy.run_path(str(ROOT / "examples/house_rules.py"))["VARIANTS"]


def game_of(name, bots=None, seed=1):
    record = play(bots or [Collector(player) for player in NAMES], AS_CODE[name], seed=seed)
    return list(pens.replay(record))


def charges_in(steps):
    """Each round as it ended, and how many lives it cost each seat."""
    for step in steps:
        if type(step.action) is pens.Eliminate:
            pairs = zip(step.before.players, step.state.players, strict=True)
            yield step.before, [after.losses - before.losses for before, after in pairs]


def packs_in(steps):
    for step in steps:
        if type(step.action) in (pens.Deal, pens.Redeal):
            state = step.state
            yield state, Counter(map(str, chain(*state.hands, state.stock)))


@pytest.mark.slow
@pytest.mark.parametrize("name", AS_CODE)
def test_each_rule_in_code_passes_the_check_of_a_variant(name):
    from pens.testing import check_variant

    assert check_variant(AS_CODE[name], examples=5) is None


def test_the_joker_costs_a_letter_in_the_last_round_too():
    class Hoarder(Collector):
        def act(self, view, events, rng):
            move = super().act(view, events, rng)
            if type(move) is pens.Discard and move.card is pens.JOKER:
                return pens.Discard(view.seat, min(set(view.hand) - {pens.JOKER}))
            return move

    caught_in = set()
    for seed in range(3):
        bots = [Hoarder("Ann"), Hoarder("Bo"), Collector("Cy"), Collector("Di")]
        for ended, charges in charges_in(game_of("hot joker", bots, seed)):
            holds = [pens.JOKER in hand for hand in ended.hands]
            assert charges == [(s == ended.outcome.loser) + holds[s] for s in range(4)]
            caught_in |= {ended.round} if any(holds) else set()
    assert 5 in caught_in


def test_a_false_grab_costs_two_letters_and_a_slow_hand_one():
    bots = [Bluffer(name, bluff_rate=0.3, jumpiness=0.3) for name in NAMES]
    costs = set()
    for seed in range(3):
        for ended, charges in charges_in(game_of("costly grab", bots, seed)):
            loser = ended.outcome.loser
            assert sum(charges) == charges[loser]
            if ended.players[loser].lives_left > 1:
                costs.add((ended.outcome.reason, charges[loser]))
    assert costs == {("false_grab", 2), ("too_slow", 1)}


def test_every_deal_has_twelve_ranks_with_five_of_each():
    steps = game_of("five of each")
    for _, pack in packs_in(steps):
        assert Counter(card[0] for card in pack.elements()) == dict.fromkeys("AKQJT9876543", 5)
    assert steps[-1].state.winners


def test_one_card_leaves_the_pack_each_round_while_a_stock_remains():
    sizes = [pack.total() for _, pack in packs_in(game_of("shrinking pack"))]
    assert len(sizes) > 10
    assert sizes == list(range(52, 52 - len(sizes), -1))
    crowded = pens.deal(pens.new_game(12, AS_CODE["shrinking pack"], seed=1))
    stocks = [len((crowded := pens.redeal(crowded)).stock) for _ in range(5)]
    assert stocks == [3, 2, 1, 1, 1]


def test_in_a_ring_each_player_collects_a_suit():
    steps = game_of("a suit each")
    for state, pack in packs_in(steps):
        suits = Counter(card[1] for card in pack.elements())
        assert suits == dict.fromkeys("cdhs"[: len(state.live)], 4)
    assert {len({card.suit for card in hand}) for hand in sets_held(steps)} == {1}
    assert steps[-1].state.winners
