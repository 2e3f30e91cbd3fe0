"""Every later commit is held to each release. The folders beside this file never change."""

import builtins
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pens
from pens.testing import actions, states
from tests.released import snapshot
from tests.released.snapshot import GOALS, HERE

RELEASES = sorted(folder.name for folder in HERE.glob("[0-9]*"))
each_release = pytest.mark.parametrize("release", RELEASES)


def frozen(release, name):
    text = (HERE / release / name).read_text(encoding="utf-8")
    return json.loads(text) if name.endswith(".json") else text.splitlines()


def samples(release):
    lines = (line.split(" ", 1) for line in frozen(release, "samples.txt"))
    return [(getattr(pens, kind, None) or getattr(pens.live, kind), text) for kind, text in lines]


def opened(kind, text):
    return pens.from_json(kind, text, goals=GOALS if '"format":2' not in text else ())


def by_position(parameters):
    return [each[:2] for each in parameters if each[1].startswith("POSITIONAL")]


NEED_EXTRAS = [pytest.param(module, marks=pytest.mark.slow) for module in ("rl", "notebook")]


def module_of(name):
    """`pens.bots.Bot.act` is of `bots`, and `pens.deal` and `pens.Card.parse` of none."""
    _, first, *rest = name.split(".")
    return first if rest and first.islower() else ""


@each_release
@pytest.mark.parametrize("module", ["", "bots", "live", "testing", *NEED_EXTRAS])
def test_every_call_that_worked_still_does(release, module):
    then = {k: old for k, old in frozen(release, "names.json").items() if module_of(k) == module}
    now = snapshot.surface([f"pens.{module}".rstrip(".")])
    assert then.keys() <= now.keys()
    for name, old in then.items():
        if old is not None:
            new = now[name]
            assert by_position(new)[: len(by_position(old))] == by_position(old), name
            assert [each for each in old if each not in new] == [], name
            assert [each for each in new if each not in old and each[2] == "required"] == [], name


def test_a_star_import_hides_nothing_of_pythons():
    assert not set(pens.__all__) & {*dir(builtins), *sys.stdlib_module_names, "__version__"}


def test_the_presets_gain_no_entry():
    assert list(pens.PRESETS) == ["pens", "spoons", "pig", "donkey", "tongue", "quick-spoons"]


@each_release
def test_every_sample_opens_and_is_written_with_the_same_bytes(release):
    for kind, text in samples(release):
        assert pens.to_json(opened(kind, text)) == text


@each_release
def test_the_samples_are_of_every_kind(release):
    defined = frozen(release, "schema.json")["$defs"]
    tagged = {name for name, form in defined.items() if "type" in form.get("properties", ())}
    public = {name for name in tagged if f"pens.{name}" in frozen(release, "names.json")}
    missing = public - {kind.__name__ for kind, _ in samples(release)}
    assert missing <= {"Ring", "Stock", "PensError"}  # these are not read by themselves


@each_release
def test_a_stored_game_gives_the_same_states_views_and_events(release):
    records = [opened(kind, text) for kind, text in samples(release) if kind is pens.Record]
    told = [snapshot.digest(map(pens.to_json, snapshot.everything_in(r))) for r in records]
    assert told == frozen(release, "replays.txt")


@pytest.mark.parametrize("release", [r for r in RELEASES if (HERE / r / "rooms.json").exists()])
def test_a_stored_room_plays_on_as_it_would_have(release):
    stored = [opened(kind, text) for kind, text in samples(release) if kind is pens.live.Snapshot]
    assert list(map(snapshot.continued, stored)) == list(frozen(release, "rooms.json").values())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "table"), [(r, table) for r in RELEASES for table in frozen(r, "play.json")]
)
def test_bots_play_the_same_games_at_the_same_times(release, table):
    games = [snapshot.played(table, seed) for seed in snapshot.SEEDS]
    assert games == frozen(release, "play.json")[table]
    assert snapshot.driven(table) == frozen(release, "driver.json")[table]


@each_release
@pytest.mark.slow
def test_simulations_count_the_same(release):
    for table, then in frozen(release, "simulate.json").items():
        now = snapshot.simulated(table)
        assert now["round_lengths"] == then["round_lengths"]
        for new, old in zip(now["rows"], then["rows"], strict=True):
            assert {key: new[key] for key in old} == pytest.approx(old)


@pytest.fixture(scope="module")
def first_schema():
    from jsonschema import Draft202012Validator

    return Draft202012Validator(frozen("1.0.0", "schema.json"))


@pytest.mark.slow
@given(states(), st.data())
def test_the_strategies_keep_to_format_1_unless_asked(first_schema, state, data):
    first_schema.validate(pens.to_data(state))
    first_schema.validate(pens.to_data(data.draw(actions(state, legal=False))))
    if not state.winners:
        first_schema.validate(pens.to_data(data.draw(actions(state))))
