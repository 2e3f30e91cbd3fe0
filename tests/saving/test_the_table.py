"""The table of formats: that it agrees with the releases, and that it can grow by its recipe."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

import pens
from pens._conform.games import games
from pens._conform.protocol import question
from pens._saving.forms import TAGS, title
from pens._values.formats import FORMATS, NEWEST, OLDEST, SINCE
from tests.helpers import ROOT
from tests.saving.helpers import SCHEMA

RELEASES = sorted((ROOT / "tests/released").glob("*/schema.json"))


def words_in(part, definitions):
    """The words that a key may hold."""
    if "$ref" in part:
        name = part["$ref"].split("/")[-1]
        return set() if name == "Card" else set(definitions[name].get("enum", ()))
    inner = [words_in(each, definitions) for each in part.get("oneOf", ())]
    return {word for word in part.get("enum", ()) if isinstance(word, str)}.union(*inner)


def entries_in(schema):
    """Each kind, field and option of a schema, spelt as in the table, with what it belongs to."""
    names = {title(kind): kind.__name__ for kind in TAGS}
    for name, body in schema["$defs"].items():
        kind = names.get(name, name)
        if "type" in body.get("properties", ()):
            yield (kind,)
        for key, part in body.get("properties", {}).items():
            yield kind, f"{kind}.{key}"
            for word in words_in(part, schema["$defs"]):
                yield kind, f"{kind}.{key}", f"{key}={word}"


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.parent.name)
def test_the_table_says_what_each_release_had(path):
    then = json.loads(path.read_text(encoding="utf-8"))
    numbers = then["$defs"]["Variant"]["properties"]["format"]
    format, had = max(numbers.get("enum") or [numbers["const"]]), set(entries_in(then))
    kinds = {entry[0] for entry in had}
    tagged = {kind.__name__ for kind in TAGS} - {"SavedError"}  # 1.0 wrote no errors
    for entry in entries_in(SCHEMA):
        if entry[0] in kinds | tagged:
            since = max(SINCE.get(step, OLDEST) for step in entry)
            assert (since <= format) == (entry in had), f"{entry[-1]} is not of format {since}"


def test_each_entry_names_something_and_stands_once():
    known = {entry[-1] for entry in entries_in(SCHEMA)} | {f"goal={name}" for name in pens.GOALS}
    phrases = {entry for entry in SINCE if " " in entry.split("=")[0]}
    assert SINCE.keys() - phrases <= known
    assert len(SINCE) == sum(map(len, FORMATS.values()))


def test_every_built_in_goal_but_the_first_has_an_entry():
    assert [name for name in pens.GOALS if f"goal={name}" not in SINCE] == ["of a kind"]


def conform_digests(formats):
    sent = [question(game) for format in formats for game in islice(games("1", format), 20)]
    return hashlib.sha256("".join(sent).encode()).hexdigest()


def insert(path, before, text):
    source, count = re.subn(f"(?m)(?={before})", text, path.read_text(encoding="utf-8"), count=1)
    assert count, f"{path.name} no longer has {before}"
    path.write_text(source, encoding="utf-8")


@pytest.mark.slow
def test_a_knob_and_an_option_can_be_added_by_the_recipe(tmp_path):
    values = shutil.copytree(Path(pens.__file__).parent, tmp_path / "pens") / "_values"
    insert(values / "variant.py", r"\n    __repr__ =", '    dummy: Literal["off", "on"] = "off"\n')
    insert(values / "variant.py", r'(?<="toucher", "anyone")\]', ', "dummy"')
    insert(values / "formats.py", r"^\}", f'    {NEWEST + 1}: ("Variant.dummy", "claim=dummy"),\n')

    checks = Path(__file__).with_name("in_a_next_format.py")
    given = {"PYTHONPATH": str(tmp_path), "DIGESTS_BEFORE": conform_digests(FORMATS)}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", str(checks)]
    ran = subprocess.run(
        command, env=os.environ | given, cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0, ran.stdout
