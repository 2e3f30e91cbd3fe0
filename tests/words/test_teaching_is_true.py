"""Each sentence of `how_to_play`, held against what the engine does."""

import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

import pens
import pens.testing
from pens import PENS, SPOONS, Draw
from tests.helpers import pass_on

pytestmark = pytest.mark.slow

RANKS = "AKQJT98765432"
# In this language, a sentence is its key and its fields, and each field is plain data.
MARKUP = {
    **{
        key: "<" + "|".join([key[6:], *re.findall("{.*?}", text)]) + ">"
        for key, text in pens.PHRASES.items()
        if key.startswith("rules.")
    },
    **dict.fromkeys(["cards", "packs", "jokers", "losses", "rounds"], "{count}"),
    **dict.fromkeys(["list.middle", "list.end"], "{before}{next}"),
    **{f"rank.{rank}": rank for rank in RANKS},
    **{f"suit.{suit}": suit for suit in "cdhs"},
}


class Told(dict):
    def __init__(self, variant):
        text = " ".join(pens.how_to_play(variant, phrases=MARKUP))
        sentences = (found.split("|") for found in re.findall("<(.*?)>", text))
        super().__init__({key: fields for key, *fields in sentences})

    def which(self, start):
        return next((key.removeprefix(start) for key in self if key.startswith(start)), None)


def beside(game, seat, side):
    return game.live[(game.live.index(seat) + (1 if side == "left" else -1)) % len(game.live)]


def other(side):
    return "right" if side == "left" else "left"


def pack_as_told(told, seats):
    size = int(told["deal"][0])
    if "pack.matched" in told or "pack.matched.unordered" in told:
        first = told.get("pack.matched.ranks", [""])[0]
        goes_on = "pack.matched" in told or "pack.matched.rest" in told
        ranks = [*dict.fromkeys(first + RANKS * goes_on)][:seats]
        suits = told.get("pack.matched.fewer_suits", ["cdhs"])[0]
        suits += told.get("pack.matched.more_suits", [""])[0]
        pack = [rank + suit for rank in ranks for suit in suits]
    else:
        one = [rank + suit for rank in told.get("pack.ranks", [RANKS])[0] for suit in "cdhs"]
        key = next(key for key in told if key.startswith(("pack.fixed", "pack.fewest")))
        spare = int(told.get("pack.jokers", [0])[0]) if key == "pack.fewest" else 0
        pack = one * int(told[key][0])
        while key != "pack.fixed" and len(pack) + spare <= seats * size:
            pack += one
    return Counter(pack + ["Xx"] * int(told.get("pack.jokers", [0])[0]))


def check_the_deal(told, game):
    dealt = [str(card) for hand in (*game.hands, game.stock) for card in hand]
    assert Counter(dealt) == pack_as_told(told, len(game.live))
    assert {len(game.hands[seat]) for seat in game.live} == {int(told["deal"][0])}
    assert game.tokens_left == len(game.live) - 1


def check_the_pass(told, game):
    (side,) = told["pass"]
    side = other(side) if "pass.alternate" in told and game.round % 2 == 0 else side
    passed = pens.pass_tick(game, {seat: game.hands[seat][0] for seat in game.live})
    assert all(passed.hands[beside(game, s, side)][-1] == game.hands[s][0] for s in game.live)


def drawers(game, source):
    return [seat for seat in game.live if Draw(seat, source) in pens.legal_actions(game, seat)]


def check_the_drawing(told, game):
    is_even, starters = game.round % 2 == 0, drawers(game, "stock")
    if "starts.anyone" in told:
        assert starters == list(game.live)
    elif "starts.dealer" in told:
        assert starters == [game.dealer]
    else:
        side = "right" if is_even and "starts.alternate" in told else told["starts.left"][0]
        assert starters == [beside(game, game.dealer, side)]
    side = told["discard"][0]
    side = other(side) if is_even and "draws.alternate" in told else side
    first, second = starters[0], beside(game, starters[0], side)
    after = pass_on(game, first, "stock")
    assert drawers(after, "pile") == [second]
    assert (after.turn == second) if "pace.turns" in told else (after.turn is None)
    if after.stock:
        assert (second in drawers(after, "stock")) == ("draws.anyone" in told)


def check_the_score(told, game):
    losses = [player.losses for player in game.players]
    if "loss.out" in told and not game.winners:
        assert [p.out for p in game.players] == [n >= int(told["loss.out"][0]) for n in losses]
    if spelt := told.get("loss.letters") or told.get("loss.letters.few"):
        letters = spelt[0].replace("_", " " * ("loss.letters.space" in told)).split("-")
        assert [p.letters for p in game.players] == ["".join(letters[:n]) for n in losses]
        assert max(losses) <= len(letters) or "loss.letters.few" in told


def check_the_next_dealer(told, ended, ready):
    how, seats = told.which("next_dealer."), len(ended.players)
    named = {"same": ended.dealer, "left": ended.dealer + 1, "right": ended.dealer - 1}
    seat = named.get(how, ended.outcome.loser)
    while seat % seats not in ready.live:
        assert how in ("left", "right") or "next_dealer.out" in told
        seat += -1 if how == "right" else 1
    assert ready.dealer == seat % seats


def check_the_end(told, game, seats):
    most = int(told.get("loss.out", [10**9])[0])
    left = [seat for seat, player in enumerate(game.players) if player.losses < most]
    two = 1 if seats == 2 and "ending.last_two.of_two" in told else 2
    enough = {"last_one": 1, "last_two": two, "first_out": seats - 1}.get(told.which("ending."))
    if len(left) == enough:
        assert list(game.winners) == left
    elif [str(game.round)] == told.get("ending.rounds"):
        fewest = min(game.players[seat].losses for seat in left)
        assert list(game.winners) == [s for s in left if game.players[s].losses == fewest]
    else:
        assert not game.winners


def touch_first(told, game, seat):
    """Have a seat touch first, and any scramble end. The touch must be judged as told."""
    sets = [each for each in game.live if pens.view(game, each).has_set]
    game = pens.grab(game, seat)
    assert bool(game.holders) == (seat in sets if "claim.toucher" in told else bool(sets))
    return None if game.holders else game


@given(pens.testing.variants(), st.integers(2, 13), st.randoms(use_true_random=False))
@example(SPOONS.replace(direction="alternate"), 3, None)
@example(SPOONS.replace(pace="free"), 3, None)
@example(SPOONS.replace(jokers=2), 13, None)
@example(PENS.replace(word="OX", lives=3), 2, None)
@example(PENS.replace(word="A B", ranks="A23"), 5, None)
@example(pens.PRESETS["tongue"], 2, None)
def test_a_game_goes_as_it_is_taught(variant, seats, rng):
    assume(not variant.house_rules and "-" not in variant.word)
    game = None
    with suppress(pens.BadValue):
        game = pens.new_game(seats, variant, seed=1)
    assume(game)
    told = Told(variant)
    while not game.winners and game.round < 8:
        dealt = pens.deal(game)
        check_the_deal(told, dealt)
        (check_the_pass if "pass" in told else check_the_drawing)(told, dealt)
        ended = touch_first(told, dealt, rng.choice(dealt.live) if rng else dealt.live[-1])
        if ended is None:
            return
        game = pens.eliminate(ended)
        check_the_score(told, game)
        check_the_end(told, game, seats)
        if not game.winners:
            check_the_next_dealer(told, ended, game)
