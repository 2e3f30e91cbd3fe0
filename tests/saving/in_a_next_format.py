"""What must hold once a dummy knob and a dummy option are added in a next format.

`test_the_table.py` runs these on a copy of the library to which it has added them.
"""

import json
import os
import subprocess
import sys
from itertools import islice

import hypothesis
import pytest
from jsonschema import Draft202012Validator

import pens
from pens import PENS, Record, State, Variant, from_json, to_data, to_json
from pens._conform.games import games
from pens._saving.schema import schema
from pens._saving.typescript import typescript
from pens._values.formats import FORMATS, NEWEST
from pens.testing import actions, variants
from tests.helpers import ROOT, bad_value
from tests.saving.helpers import edited
from tests.saving.test_the_table import conform_digests

OLDER = [format for format in FORMATS if format < NEWEST]
KNOB, OPTION = PENS.replace(dummy="on"), PENS.replace(claim="dummy")
SEARCH = hypothesis.settings(max_examples=200, phases=[hypothesis.Phase.generate])
fits_the_schema = Draft202012Validator(schema()).is_valid
each_dummy = pytest.mark.parametrize("variant", [KNOB, OPTION], ids=["knob", "option"])


def holding(variant):
    return variant, pens.new_game(2, variant, seed=1), Record(2, variant, 1, [])


def test_older_files_open_and_keep_their_bytes():
    kinds = {"variant": Variant, "state": State, "record": Record, "view": pens.View}
    samples = sorted((ROOT / "tests/saving").glob("format_*/*.json"))
    assert samples
    for text in (path.read_text(encoding="utf-8").strip() for path in samples):
        if kind := kinds.get(json.loads(text)["type"]):
            assert json.loads(to_json(from_json(kind, text))) == json.loads(text)
            assert fits_the_schema(json.loads(text))
    assert "dummy" not in to_json(PENS) + repr(PENS)


@each_dummy
def test_what_uses_a_dummy_says_the_next_format(variant):
    for value in holding(variant):
        assert to_data(value)["format"] == NEWEST
        assert from_json(type(value), to_json(value)) == value
        assert fits_the_schema(to_data(value))


@each_dummy
@pytest.mark.parametrize("format", OLDER)
def test_the_reader_and_the_schema_refuse_a_dummy_in_an_older_format(variant, format):
    for value in holding(variant):
        data = edited(value, {"format": format})
        assert not fits_the_schema(data)
        with bad_value(f"needs format {NEWEST}, but the file says format {format}"):
            from_json(type(value), json.dumps(data))


def test_house_rules_and_the_types_know_the_dummies():
    assert pens.read_variant('dummy = "on"') == KNOB
    assert pens.read_variant('claim = "dummy"') == OPTION
    assert 'dummy?: "off" | "on";' in typescript()


@pytest.mark.parametrize("format", FORMATS)
def test_only_the_next_format_draws_the_dummies(format):
    drawn = set()

    @hypothesis.given(variants(format=format))
    def draw(variant):
        drawn.update([variant.dummy, variant.claim])

    draw()
    assert drawn & {"on", "dummy"} == ({"on", "dummy"} if format == NEWEST else set())


@pytest.mark.parametrize("legal", [True, False])
def test_the_next_format_still_draws_penalties(legal):
    drawn = actions(pens.new_game(3, seed=1), legal=legal, format=NEWEST)
    assert hypothesis.find(drawn, lambda action: type(action) is pens.Penalize, settings=SEARCH)


def test_conform_sends_the_same_games_in_the_older_formats():
    assert conform_digests(OLDER) == os.environ["DIGESTS_BEFORE"]


def test_conform_plays_the_option_in_the_next_format():
    assert any(game.variant.claim == "dummy" for game in islice(games("1", NEWEST), 30))


def test_conform_takes_the_next_format():
    port = [sys.executable, str(ROOT / "tests/conform/engine_port.py")]
    command = [sys.executable, "-m", "pens", "conform", "--games", "12", "--format", str(NEWEST)]
    ran = subprocess.run([*command, "--", *port], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
