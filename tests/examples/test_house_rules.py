"""The house rules in `examples/`, each played to its end."""

import pytest

import pens
from pens.bots import Collector, play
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
