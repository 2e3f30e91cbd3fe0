"""The frozen samples of formats 1 to 3 open whole, and play on the same."""

import contextlib
import json
from functools import partial

import pytest

import pens
from pens import GOALS, PENS, SPOONS, Goal, Record, State, Variant, View, from_json, to_json
from pens.live import Snapshot
from tests.helpers import bad_value
from tests.saving import helpers
from tests.saving.helpers import FORMAT_1, FORMAT_2, FORMAT_3

ALL_RED = Goal("one suit", lambda hand: sum(card.suit in "cs" for card in hand))
ANE = "A\u0302NE"
SAMPLES = sorted(path for old in (FORMAT_1, FORMAT_2, FORMAT_3) for path in old.rglob("*.json"))
each_sample = pytest.mark.parametrize("path", SAMPLES, ids=lambda p: f"{p.parent.name}/{p.stem}")


def sample(kind, name, folder=FORMAT_2, **code):
    return from_json(kind, (folder / name).read_bytes(), **code)


opened = partial(helpers.opened, goals=[ALL_RED])


@each_sample
def test_each_sample_opens_untouched_and_is_stored_again_in_todays_format(path):
    data = json.loads(path.read_bytes())
    value = opened(data)
    assert data == json.loads(path.read_bytes())
    today = pens.to_data(value)
    assert opened(today) == value


def places_in(data, depth=3):
    """Each container, with each of its keys."""
    keys = data if isinstance(data, dict) else range(len(data))[:2]
    for key in list(keys):
        yield data, key
        if depth and isinstance(data[key], dict | list):
            yield from places_in(data[key], depth - 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["state", "snapshots/waiting_grab", "snapshots/followed_false_grab", "news/paused"]
)
def test_only_our_own_errors_escape_from_a_damaged_file_of_an_older_format(name):
    data = json.loads((FORMAT_3 / f"{name}.json").read_bytes())
    for container, key in places_in(data):
        was = container[key]
        for junk in (
            (None, "x", -1, 9, 1e308, [[]], {"a": 1})
            if container is not data or key != "type"
            else ()
        ):
            container[key] = junk
            with contextlib.suppress(pens.PensError):
                assert to_json(opened(data))
        container[key] = was


def test_an_older_file_that_lacks_a_key_is_told_its_name_of_then():
    data = json.loads((FORMAT_3 / "state.json").read_bytes())
    del data["feinting"]
    with bad_value("state lacks the key 'feinting'."):
        from_json(State, data)


def test_a_state_of_format_1_opens_and_plays_on():
    game = pens.from_json(pens.State, (FORMAT_1 / "state.json").read_bytes())
    assert (game.phase, game.round, game.turn, game.holders, game.feinting) == (
        "scramble",
        2,
        2,
        (1,),
        (0,),
    )
    assert [(p.name, p.letters, p.place) for p in game.players] == [
        ("Ann", "", None), ("Bo", "", None), ("Zoë", "S", None), ("Di", "", 4),
    ]  # fmt: skip
    assert game.hands[2] == pens.cards("Qc Qd 8h 8s 2c")
    kings = ((1, pens.cards("Kc Kd Kh Ks")),)
    assert pens.grab(game, 2).outcome == pens.Outcome(0, "too_slow", 1, kings, ())


def test_a_record_of_format_1_replays():
    record = pens.from_json(pens.Record, (FORMAT_1 / "record.json").read_bytes())
    *_, last = pens.replay(record)
    assert [player.place for player in last.state.players] == [1, 3, 2]


@pytest.mark.parametrize("name", ["variant.json", "variant.toml"])
def test_a_variant_of_format_1_opens(name):
    saved = (FORMAT_1 / name).read_bytes()
    variant = pens.read_variant(saved) if "toml" in name else pens.from_json(pens.Variant, saved)
    stock = pens.Stock(packs=2, starts="left", draws="first", pace="free", when_empty="reshuffle")
    assert variant == pens.Variant(
        name="Café Spoons",
        passing=stock,
        claim="anyone",
        word="CUP",
        ending="last_two",
        token="spoon",
    )


def test_the_sample_variants_open():
    stock = pens.Stock(jokers=2, matched=True)
    variant = SPOONS.replace(
        name="Café Jokers", passing=stock, goal=GOALS["jokers wild"], direction="alternate"
    )
    assert sample(Variant, "variant.json") == variant
    assert pens.read_variant((FORMAT_2 / "variant.toml").read_bytes()) == variant


def test_the_sample_record_replays():
    *_, raced, _, last = pens.replay(sample(Record, "record.json"))
    assert (raced.state.holders, raced.state.outcome.loser) == ((1, 0), 2)
    letters = [(player.name, player.letters) for player in last.state.players]
    assert letters == [("Ann", "S"), ("Bo", ""), ("Zoë", "S")]
    assert sample(pens.View, "view.json") == pens.view(last.state, 0)


def test_the_sample_states_open_and_play_on():
    game = sample(State, "state.json")
    assert game.hands[0] == pens.cards("Ac Ad Ah Xx")
    assert pens.grab(game, 0).holders == (0,)
    assert [player.letters for player in sample(State, "penalized.json").players] == ["", "S"]


def test_the_sample_variants_of_format_3_open():
    knobs = {"rounds": 2, "next_dealer": "opener", "ranks": "A234567JQK"}
    variant = SPOONS.replace(name="Café Chancho", **knobs)
    assert sample(Variant, "variant.json", FORMAT_3) == variant
    assert pens.read_variant((FORMAT_3 / "variant.toml").read_bytes()) == variant
    matched = SPOONS.replace(jokers=1, matched=True, ranks="7")
    assert sample(Variant, "matched.json", FORMAT_3) == matched
    assert sample(Variant, "opener.json", FORMAT_3) == PENS.replace(next_dealer="opener")


def test_the_sample_game_of_format_3_replays_to_a_shared_place():
    """Zoë opens round 1, which Bo loses, and so deals round 2. That she loses by a false grab."""
    states = [step.state for step in pens.replay(sample(Record, "record.json", FORMAT_3))]
    standings = [(player.losses, player.lives_left, player.place) for player in states[-1].players]
    assert standings == [(0, 3, 1), (1, 2, 2), (1, 2, 2)]
    assert sample(State, "finished.json", FORMAT_3) == states[-1]
    assert sample(pens.View, "spectator.json", FORMAT_3) == pens.view(states[-1], None)

    game = sample(State, "state.json", FORMAT_3)
    assert (game.round, game.dealer, len(game.stock)) == (2, 2, 40 - 12)
    assert pens.eliminate(pens.grab(game, 2)) == states[-1]
    assert sample(pens.View, "view.json", FORMAT_3) == pens.view(game, 0)


def test_in_an_older_state_every_reach_is_still_bait():
    game = sample(State, "reaching/state.json", FORMAT_3)
    assert game.reaches == (1, 2, 1, 2)
    assert sample(View, "reaching/view.json", FORMAT_3) == pens.view(game, 0)
    ended = sample(pens.Event, "reaching/round_ended.json", FORMAT_3)
    assert pens.step(game, pens.Grab(2)).events(0) == (ended,)
    assert [pens.grab(game, seat).outcome.baited_by for seat in range(3)] == [(1, 2), (2,), (1,)]


@pytest.mark.parametrize(
    ("name", "loser", "bait"),
    [("bait_and_follower", 1, (2,)), ("bait_and_follower", 0, (1, 2)), ("bluff", 0, (1,))],
)
def test_an_older_snapshot_keeps_the_order_of_its_reaches(name, loser, bait):
    game = sample(Snapshot, f"snapshots/{name}.json", FORMAT_3).state
    assert pens.grab(game, loser).outcome.baited_by == bait


def test_an_older_snapshot_does_not_name_one_who_followed():
    game = sample(Snapshot, "snapshots/followed_false_grab.json", FORMAT_3).state
    assert (game.outcome.loser, game.outcome.baited_by) == (1, ())


def test_an_older_word_with_a_mark_keeps_its_lives_and_has_its_letters_cut_anew():
    folder = FORMAT_3 / "decomposed"
    game = sample(State, "state.json", folder)
    assert game.variant == PENS.replace(word=ANE, lives=4)
    assert (game.players[1].letters, game.players[1].lives_left) == (ANE, 1)
    states = [step.state for step in pens.replay(sample(Record, "record.json", folder))]
    assert (states[-4], states[-1].live) == (game, (0, 2))
    assert sample(View, "view.json", folder).players[1].letters == ANE[:3]  # as it was told then
    assert sample(Variant, "with_lives.json", folder) == PENS.replace(word=ANE, lives=2)
    assert sample(Variant, "with_rounds.json", folder) == PENS.replace(word=ANE, rounds=5)


@pytest.mark.parametrize("format", [1, 2, 3])
def test_an_older_goal_is_the_users_if_they_give_it_or_it_was_not_yet_built_in(format):
    name = f"own_goal/format_{format}.json"
    assert sample(Variant, name, FORMAT_3, goals=[ALL_RED]).goal is ALL_RED
    for goals in (), GOALS.values():
        if format == 1:
            with bad_value("variant.goal", "a goal of your own", "goals="):
                sample(Variant, name, FORMAT_3, goals=goals)
        else:
            assert sample(Variant, name, FORMAT_3, goals=goals).goal is GOALS["one suit"]


def test_an_older_game_plays_on_under_the_users_goal():
    game = sample(State, "own_goal/state.json", FORMAT_3, goals=[ALL_RED])
    assert sample(View, "own_goal/view.json", FORMAT_3, goals=[ALL_RED]) == pens.view(game, 0)
    assert pens.grab(game, 0).holders == (0,)  # with hearts and diamonds


def test_the_traditional_goal_is_not_taken_for_a_users_of_a_like_name():
    like = Goal("Of A Kind", len)
    assert sample(Variant, "variant.json", FORMAT_1, goals=[like]).goal is pens.OF_A_KIND
