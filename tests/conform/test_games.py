"""What the default games reach, as read from the lines that pass between the two sides."""

import json
from functools import cache
from importlib.resources import files
from itertools import islice, product
from typing import Literal, get_args, get_origin

import pytest

import pens
from pens._conform.command import GAMES, SEED
from pens._conform.drills import drills
from pens._conform.games import games
from pens._conform.names import name_drills
from pens._conform.pairs import repeat_drills, time_drills
from pens._conform.protocol import playing
from pens._saving.forms import FAMILIES, TAGS
from pens._values.variant import KNOBS

pytestmark = pytest.mark.slow

IN_PLAY = ("playing", "scramble")


class Turn:
    """One move of a game: what it met, and what came of it. Views are dropped, to save memory."""

    def __init__(self, game, before, move, item):
        self.action, self.round, self.error = move["action"], move["round"], item.get("error")
        self.type, self.before, self.after = self.action["type"], before, item.get("state")
        self.events = [event["type"] for event in item["events"][-1]] if self.after else []
        self.knobs = game["variant"] | game["variant"]["passing"]
        self.has_a_seat_out = any(player["place"] for player in before["players"])


@cache
def lines():
    return [(game.question(), game.answer()) for game in islice(games(SEED), GAMES)]


@cache
def turns():
    found = []
    for game, items in (map(json.loads, pair) for pair in lines()):
        variant = pens.from_json(pens.Variant, game["variant"])
        state = pens.to_data(pens.new_game(game["players"], variant, seed=game["seed"]))
        for move, item in zip(game["moves"], items, strict=True):
            found.append(Turn(game, state, move, item))
            state = item.get("state", state)
    return found


def accepted():
    return [turn for turn in turns() if turn.after]


def test_every_action_event_refusal_and_phase_is_reached():
    actions, events = (
        [TAGS[kind] for kind in FAMILIES[base]] for base in (pens.Action, pens.Event)
    )
    refusals = {*pens.Refusal, "bad_value"} - {"hand_on_its_way", "paused"}  # those need a clock
    assert {turn.type for turn in accepted()} == set(actions)
    assert {name for turn in turns() for name in turn.events} == set(events)
    assert {turn.error for turn in turns() if turn.error} == refusals
    assert {turn.after["phase"] for turn in accepted()} == set(pens.Phase)
    stale = {turn.type for turn in turns() if turn.error == "stale_round"}
    assert stale == set(actions)


def test_every_value_of_every_knob_is_played():
    def played(knob):
        return {turn.knobs.get(knob) for turn in accepted() if "dealt" in turn.events}

    for knob, kind in KNOBS.items():
        if get_origin(kind) is Literal:
            assert played(knob) - {None} == set(get_args(kind)), knob
    assert played("hand_size") == set(range(2, 9))
    assert played("packs") >= {None, 1, 2, 3, 100}
    assert played("lives") >= {None, 1, 2, 1000}
    assert played("ranks") >= {"", "3KJ8"}
    assert played("goal") == set(pens.GOALS)
    assert played("jokers") == {None, *range(9)}
    assert played("matched") == {None, False, True}
    assert played("rounds") == {None, 1, 2, 3, 4, 5, 999}


def test_every_way_to_play_a_stock_goes_on_after_it_runs_out():
    knobs = ("starts", "draws", "pace", "when_empty")
    draws = [t for t in accepted() if t.type == "draw" and not t.before["stock"]]
    played = {tuple(turn.knobs[knob] for knob in knobs) for turn in draws}
    assert played == set(product(*(get_args(KNOBS[knob]) for knob in knobs)))


def has_twins(cards):
    return len(set(cards)) < len(cards)


def is_a_tie(turn):
    times = dict(turn.action.get("times", ()))
    takers = turn.after["holders"][len(turn.before["holders"]) :]
    return turn.type == "race" and has_twins([times[seat] for seat in takers])


def is_astral(text):
    return any(ord(letter) > 0xFFFF for letter in text)


def places(turn):
    return [player["place"] for player in turn.after["players"]]


def is_played_out(turn):
    return turn.events[-2:] == ["life_lost", "game_ended"]


CORNERS = {
    "a big table of Pens": lambda t: len(t.after["hands"]) > 13 and t.type == "pass_tick",
    "a big table of Spoons": lambda t: len(t.after["hands"]) > 13 and t.type == "discard",
    "a twin discarded": lambda t: (
        t.type == "discard" and t.before["hands"][t.action["seat"]].count(t.action["card"]) > 1
    ),
    "twins stacked": lambda t: any(has_twins(hand) for _, hand in t.action.get("hands", ())),
    "a third reshuffle in a later round": lambda t: (
        t.after["reshuffles"] > 2 and t.after["round"] > 1
    ),
    "a reshuffle with a seat out": lambda t: "reshuffled" in t.events and t.has_a_seat_out,
    "a reshuffle in the scramble": lambda t: "reshuffled" in t.events and t.after["holders"],
    "a tie in a later round": lambda t: is_a_tie(t) and t.after["round"] > 1,
    "a tie with a seat out": lambda t: is_a_tie(t) and t.has_a_seat_out,
    "another dealer": lambda t: "dealt" in t.events and t.after["dealer"] > 1,
    "a feint in the scramble": lambda t: t.type == "feint" and t.after["phase"] == "scramble",
    "a pass in the scramble": lambda t: t.type == "pass_tick" and t.after["holders"],
    "a baited grab": lambda t: "round_ended" in t.events and t.after["outcome"]["baited_by"],
    "two out at once": lambda t: t.events.count("dropped_out") == 2,
    "a claim of round 0": lambda t: t.round == 0,
    "a key left out": lambda t: t.type == "draw" and "source" not in t.action,
    "an astral name": lambda t: any(is_astral(player["name"]) for player in t.after["players"]),
    "an astral letter": lambda t: "life_lost" in t.events and is_astral(t.knobs["word"]),
    "an astral seed": lambda t: "dealt" in t.events and is_astral(t.after["seed"]),
    "a shared place below the first": lambda t: (
        is_played_out(t) and has_twins([place for place in places(t) if place > 1])
    ),
    "a tie of everyone": lambda t: is_played_out(t) and set(places(t)) == {1},
    "an end after a void last round": lambda t: (
        is_played_out(t) and t.after["round"] > t.knobs["rounds"]
    ),
    "a leaver who wins": lambda t: (
        is_played_out(t) and t.type == "forfeit" and places(t)[t.action["seat"]] == 1
    ),
    "lives that run out first": lambda t: (
        "game_ended" in t.events and t.after["round"] < (t.knobs["rounds"] or 0)
    ),
    "a false opener who deals": lambda t: (
        (t.type, t.knobs["next_dealer"]) == ("eliminate", "opener")
        and t.after["dealer"] == t.after["outcome"]["loser"]
    ),
    "a short pack reshuffled": lambda t: "reshuffled" in t.events and t.knobs.get("ranks"),
    **{
        f"a forfeit in {phase}": lambda t, phase=phase: (
            t.type == "forfeit" and t.before["phase"] == phase
        )
        for phase in ("ready", *IN_PLAY, "round_over")
    },
}


@pytest.mark.parametrize("corner", CORNERS)
def test_each_corner_is_reached_more_than_once(corner):
    assert len(list(islice(filter(CORNERS[corner], accepted()), 2))) == 2


def test_no_drill_is_spoilt_by_a_refusal_that_it_does_not_seek():
    may_be_refused = pens.AddPlayer | pens.Penalize
    for game in *drills(), *time_drills():
        for _, move, result in playing(game):
            if not (isinstance(result, pens.Step) or isinstance(move.action, may_be_refused)):
                assert result == "has_token" or move.action.piles, game


def test_each_odd_name_meets_the_fate_that_it_was_chosen_for():
    *_, joining = name_drills()
    fates = {
        (bool(move.text), result == "bad_value")
        for _, move, result in playing(joining)
        if move.round is None
    }
    assert fates == {(False, False), (True, True)}


def test_the_extra_pair_is_all_that_is_wrong_with_its_move():
    for game in repeat_drills():
        for state, move, result in playing(game):
            assert (result == "bad_value") == bool(move.text)
            assert pens.apply(state, move.action) != state


@pytest.mark.parametrize("key", ["hands", "piles", "cards", "times"])
def test_each_list_of_pairs_comes_unsorted_and_with_a_repeat(key):
    def seats(turn):
        return [seat for seat, _ in turn.action.get(key, ())]

    assert any(seats(turn) != sorted(seats(turn)) for turn in accepted())
    assert {turn.error for turn in turns() if has_twins(seats(turn))} == {"bad_value"}


def test_a_line_is_ascii_and_its_lengths_are_within_what_the_docs_say():
    assert all(sent.isascii() and len(sent) < 2**16 for sent, _ in lines())
    assert all(len(reply) < 20_000_000 for _, reply in lines())


def test_every_action_sent_fits_the_schema_but_for_a_bad_name():
    import jsonschema

    definitions = json.loads(files("pens").joinpath("schema.json").read_text())["$defs"]
    validator = jsonschema.Draft202012Validator({"$defs": definitions, "$ref": "#/$defs/Action"})
    sent = [turn for turn in turns() if turn.type != "add_player" or turn.after]
    for action in {(turn.type, turn.error, *turn.action): turn.action for turn in sent}.values():
        validator.validate(action)


@pytest.mark.parametrize("name", ["pens", "quick-spoons"])
def test_only_the_variant_asked_for_is_sent_and_with_every_action_that_it_has(name):
    variant = pens.PRESETS[name]
    sent = list(islice(games(SEED, (variant,)), 40))
    played = {type(m.action) for g in sent for _, m, r in playing(g) if isinstance(r, pens.Step)}
    others = {pens.Draw, pens.Discard} if name == "pens" else {pens.Choose, pens.PassTick}
    assert {game.variant for game in sent} == {variant}
    assert played == set(FAMILIES[pens.Action]) - others


def test_a_table_is_no_larger_than_the_pack_asked_for_can_serve():
    variant = pens.SPOONS.replace(ranks="AKQ", packs=1)  # three hands would leave no stock
    assert {len(game.players) for game in islice(games(SEED, (variant,)), 20)} == {2}
