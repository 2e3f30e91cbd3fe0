"""Later formats: what needs each, what may not hide in an older one, and frozen samples."""

import json
import subprocess
import warnings

import pytest

import pens
from pens import GOALS, PENS, SPOONS, Goal, Record, State, Variant, from_json, to_data, to_json
from pens._saving import decoding, formats
from tests.helpers import ann_has_aces, bad_value
from tests.saving.helpers import FORMAT_2, edited, validator

FORMAT_3 = FORMAT_2.with_name("format_3")
READY = pens.new_game(3, SPOONS, seed=1)
FULL = pens.new_game(12, SPOONS.replace(packs=1), seed=1)
LATER_GOALS = ["jokers wild", "twos wild", "one suit", "in sequence"]
ACES = pens.Deal(hands=dict(enumerate(ann_has_aces().hands)))


def record(*actions, variant=SPOONS):
    return Record(3, variant, 1, actions)


def sample(kind, name, folder=FORMAT_2):
    return from_json(kind, (folder / name).read_bytes())


def mine(name):
    return Goal(name, lambda hand: 0)


NEWER = {
    "direction": PENS.replace(direction="right"),
    "jokers": SPOONS.replace(jokers=1),
    "matched": SPOONS.replace(jokers=1, matched=True),
    "goal": SPOONS.replace(goal=GOALS["one suit"]),
    "a state's variant": pens.new_game(2, SPOONS.replace(jokers=1), seed=1),
    "a loss before any round": pens.penalize(READY, 0),
    "more seats than the packs serve": pens.add_player(pens.forfeit(FULL, 0), "Di"),
    "a record's variant": record(variant=PENS.replace(direction="alternate")),
    "a newcomer": record(pens.AddPlayer("Di")),
    "a penalty": record(pens.Penalize(0)),
    "piles": record(pens.Deal(piles={0: "2c"})),
    "a late time": record(pens.Deal(), pens.Race({0: 2**53 + 1})),
    "an early time": record(pens.Deal(), pens.Race({0: -(2**53) - 1})),
}
BEYOND_A_SCHEMA = ["goal", "a loss before any round", "more seats than the packs serve"]
each_newer_value = pytest.mark.parametrize("value", NEWER.values(), ids=NEWER)


@each_newer_value
def test_what_format_1_cannot_hold_says_format_2(value):
    assert to_data(value)["format"] == 2
    assert from_json(type(value), to_json(value)) == value


@each_newer_value
@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_file_that_says_format_1_may_hold_nothing_newer(value, sort_keys):
    data = edited(value, {"format": 1})
    for source in data, json.dumps(data, sort_keys=sort_keys):
        with bad_value("format 1"):
            from_json(type(value), source)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in NEWER if name not in BEYOND_A_SCHEMA])
def test_the_schema_tells_the_formats_apart_by_their_keys(name):
    assert validator().is_valid(to_data(NEWER[name]))
    assert not validator().is_valid(edited(NEWER[name], {"format": 1}))


OF_FORMAT_3 = {
    "rounds": PENS.replace(rounds=5),
    "opener": PENS.replace(next_dealer="opener"),
    "ranks": SPOONS.replace(ranks="AKQ"),
    "matched ranks": SPOONS.replace(ranks="7", jokers=1, matched=True),
}
each_of_format_3 = pytest.mark.parametrize("variant", OF_FORMAT_3.values(), ids=OF_FORMAT_3)


def holding(variant):
    return variant, pens.new_game(2, variant, seed=1), record(variant=variant)


def in_disguise(value, format):
    """Its data as if it were of an older format, with and without its variant."""
    yield edited(value, {"format": format})
    if type(value) is not Variant:
        yield edited(value, {"format": format, "variant.format": format})
        yield edited(value, {"variant.format": format})


@each_of_format_3
def test_what_format_2_cannot_hold_says_format_3_and_is_read_only_so(variant):
    for value in holding(variant):
        assert to_data(value)["format"] == 3
        assert from_json(type(value), to_json(value)) == value
        for format in 1, 2:
            for data in in_disguise(value, format):
                with bad_value("needs format", f"but the file says format {format}"):
                    from_json(type(value), json.dumps(data))


@pytest.mark.slow
@each_of_format_3
def test_the_schema_knows_what_needs_format_3(variant):
    for value in holding(variant):
        assert validator().is_valid(to_data(value))
        for data in *in_disguise(value, 1), *in_disguise(value, 2):
            assert not validator().is_valid(data)


def test_a_rings_ranks_and_unused_knobs_need_no_later_format():
    assert to_data(PENS.replace(ranks="AKQ"))["format"] == 1
    unused = edited(SPOONS, {"format": 3, "rounds": None, "passing.ranks": ""})
    assert to_json(from_json(Variant, unused)) == to_json(SPOONS)


def test_the_refusal_names_the_new_thing():
    with bad_value(
        "record.actions[0] has the type 'penalize', which needs format 2, "
        "but the file says format 1."
    ):
        from_json(Record, edited(NEWER["a penalty"], {"format": 1}))
    with bad_value("variant has the key 'direction', which needs format 2"):
        from_json(Variant, edited(PENS, {"direction": "left"}))
    with bad_value("variant.next_dealer is 'opener', which needs format 3"):
        from_json(Variant, edited(PENS, {"next_dealer": "Opener"}))


def test_the_format_follows_from_the_value_and_not_from_its_past():
    undone = SPOONS.replace(jokers=2, direction="right").replace(jokers=0, direction="left")
    assert to_json(undone) == to_json(SPOONS)
    assert to_json(from_json(Variant, edited(SPOONS, {"format": 2}))) == to_json(SPOONS)
    assert to_data(pens.add_player(READY, "Di"))["format"] == 1
    assert to_data(pens.deal(READY, piles={0: "2c"}))["format"] == 1


def test_a_record_that_names_a_joker_is_format_2_even_if_it_cannot_be_played():
    assert to_data(record(pens.Discard(0, pens.JOKER)))["format"] == 2


def test_a_nested_variant_keeps_its_own_number():
    assert to_data(NEWER["a penalty"])["variant"]["format"] == 1
    assert to_data(NEWER["a loss before any round"])["variant"]["format"] == 1


def test_a_new_key_is_written_only_when_it_is_used():
    assert to_data(NEWER["jokers"])["passing"] == to_data(SPOONS)["passing"] | {"jokers": 1}
    assert "direction" not in to_data(NEWER["jokers"])
    assert to_json(pens.Deal()) == '{"type":"deal","hands":[],"stock":[]}'


def test_a_migration_runs_wherever_its_class_is_read_in_its_format(monkeypatch):
    def renamed(data):
        return {"seat" if key == "player" else key: item for key, item in data.items()}

    def forget_the_readers():
        decoding._reader.cache_clear()
        decoding._object_reader.cache_clear()

    game = record(pens.Deal(), pens.Feint(2))
    old = to_json(game).replace('"seat"', '"player"')
    monkeypatch.setitem(formats.MIGRATIONS, (pens.Feint, 1), renamed)
    forget_the_readers()
    try:
        assert from_json(Record, old) == game
        with bad_value("unknown key, 'player'"):
            from_json(Record, old.replace('"format":1', '"format":2'))
    finally:
        forget_the_readers()


@pytest.mark.parametrize("name", LATER_GOALS)
def test_a_new_goals_name_in_format_1_is_a_users_own(name):
    own = mine(name)
    text = to_json(SPOONS.replace(goal=own))
    assert '"format":1' in text
    assert from_json(Variant, text, goals=[own]).goal is own
    for goals in (), GOALS.values():
        with bad_value("variant.goal", "a goal of your own", "goals="):
            from_json(Variant, text, goals=goals)


def test_a_users_goal_stays_theirs_inside_a_state_of_format_2():
    game = pens.penalize(pens.new_game(2, SPOONS.replace(goal=mine("one suit")), seed=1), 0)
    with bad_value("state.variant.goal", "goals="):
        from_json(State, to_json(game))


@pytest.mark.parametrize("name", LATER_GOALS)
def test_house_rules_know_the_new_goals_but_search_the_users_first(name):
    rules, own = (
        f'base = "spoons"\njokers = 1\ngoal = "{name}"',
        mine(name.title().replace(" ", "_")),
    )
    assert pens.read_variant(rules).goal is GOALS[name]
    assert pens.read_variant(rules, goals=[own]).goal is own
    assert from_json(Variant, to_json(pens.read_variant(rules)), goals=[own]).goal is own


def test_the_traditional_goal_is_not_taken_for_a_users_of_a_like_name():
    assert from_json(Variant, to_json(SPOONS), goals=[mine("Of A Kind")]).goal is pens.OF_A_KIND


def test_equal_goals_are_not_confused_from_one_call_to_the_next():
    one, other = mine("mine"), mine("mine")
    text = to_json(pens.new_game(2, SPOONS.replace(goal=one), seed=1))
    for goal in one, other, one:
        assert from_json(State, text, goals=[goal]).variant.goal is goal
    with bad_value("goals="):
        from_json(State, text)


def test_two_goals_of_one_name_get_a_warning_and_the_last_is_used():
    one, other = mine("mine"), mine("mine")
    rules = 'base = "spoons"\ngoal = "mine"'
    with pytest.warns(UserWarning, match="Two different goals .* have the name 'mine'") as got:
        assert pens.read_variant(rules, goals=[one, other]).goal is other
    assert got[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        pens.read_variant(rules, goals=[one, one, Goal("mine", one.missing), *GOALS.values()])


@pytest.mark.parametrize(
    ("time", "written"),
    [
        (2**53, 9007199254740992),
        (-(2**53), -9007199254740992),
        (2**53 + 1, "9007199254740993"),
        (-(2**53) - 1, "-9007199254740993"),
        (1e22, "1" + "0" * 22),
        (-1.7e308, str(int(-1.7e308))),
        (0.1, 0.1),
    ],
)
def test_a_time_that_javascript_would_round_is_written_as_text(time, written):
    data = to_data(pens.Race({0: time}))
    assert data["times"] == [[0, written]]
    assert from_json(pens.Race, data) == pens.Race({0: time})


@pytest.mark.slow
@pytest.mark.parametrize("time", [2**53, 2**53 + 1, -1.7e308, 0.1])
def test_the_schema_takes_a_time_as_a_number_or_as_text(time):
    validator("Race").validate(to_data(pens.Race({0: time})))


@pytest.mark.parametrize("time", ["", "1.5", "1e30", " 1", "1_0", "\u0661", "9" * 309, "9" * 5000])
def test_other_text_is_no_time(time):
    with bad_value("finite number"):
        from_json(pens.Race, {"type": "race", "times": [[0, time]]})


def close_race(start):
    """Ann has aces, and Cy is a nanosecond behind Bo. As floats, their times would be the same."""
    times = {0: start, 1: start + 1, 2: start + 2}
    return record(ACES, pens.Race(times), variant=PENS)


def test_a_late_time_stored_as_a_number_by_format_1_is_still_read():
    game = close_race(1_800_000_000_000_000_000)
    times = [[seat, time] for seat, time in game.actions[1].times]
    old = edited(game, {"format": 1, "actions.1.times": times})
    assert from_json(Record, json.dumps(old)) == game


@pytest.mark.slow
@pytest.mark.parametrize("start", [1_800_000_000_000_000_000, -(2**62), 2**53 - 1, 0.1])
def test_a_record_comes_back_from_javascript_with_the_same_loser(start):
    script = "console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8'))))"
    game = close_race(start)
    back = subprocess.check_output(["node", "-e", script], input=to_json(game).encode())
    assert from_json(Record, back) == game
    *_, last = pens.replay(from_json(Record, back))
    assert last.state.outcome.loser == 2


SAMPLES = sorted([*FORMAT_2.glob("*.json"), *FORMAT_3.glob("*.json")])
each_sample = pytest.mark.parametrize("path", SAMPLES, ids=lambda p: f"{p.parent.name}/{p.name}")


@each_sample
def test_each_sample_is_written_with_the_same_bytes(path):
    text = path.read_text(encoding="utf-8").strip()
    assert to_json(from_json(getattr(pens, json.loads(text)["type"].title()), text)) == text


@pytest.mark.slow
@each_sample
def test_each_sample_fits_the_schema(path):
    validator().validate(json.loads(path.read_bytes()))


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
