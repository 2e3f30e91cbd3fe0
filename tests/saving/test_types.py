"""The schema, the TypeScript types, and the examples of `docs/types.md`."""

import json
import os
import re
import shutil
import subprocess
from importlib.resources import files

import pytest

import pens
from pens.bots import Bluffer, Collector, play
from tests.helpers import ROOT, no_sets
from tests.saving.helpers import FORMAT_2, FORMAT_3, SCHEMA, edited, validator
from tools.schema.json_schema import schema
from tools.schema.typescript import typescript

TSC = os.environ.get("TSC") or shutil.which("tsc")
TYPES = files("pens").joinpath("types.d.ts").read_text(encoding="utf-8")
REFUSAL = pens.IllegalAction(pens.Refusal.NOT_IN_HAND, "Bo does not hold Xx.", 1, pens.JOKER)


def example(language, word):
    page = (ROOT / "docs" / "types.md").read_text(encoding="utf-8")
    return next(
        code for code in re.findall(rf"```{language}\n(.*?)```", page, re.S) if word in code
    )


def test_the_shipped_schema_is_up_to_date():
    assert schema() == SCHEMA, "run: python -m tools.schema"


def test_the_shipped_types_are_up_to_date():
    assert typescript() + "\n" == TYPES, "run: python -m tools.schema"


@pytest.mark.slow
def test_the_schema_is_valid_and_describes_each_definition():
    validator().check_schema(SCHEMA)
    assert all(body["description"].endswith(".") for body in SCHEMA["$defs"].values())
    assert all(
        "description" in key for key in list(SCHEMA["$defs"]["Stock"]["properties"].values())[1:]
    )


def test_the_schema_has_every_public_action_and_event():
    public = [getattr(pens, name) for name in pens.__all__]
    for base in pens.Action, pens.Event:
        kinds = {k.__name__ for k in public if isinstance(k, type) and base in k.__bases__}
        listed = {
            option["$ref"].split("/")[-1] for option in SCHEMA["$defs"][base.__name__]["oneOf"]
        }
        assert listed == kinds


@pytest.mark.slow
@pytest.mark.parametrize("change", [{"card": "1x"}, {"seat": -1}, {"type": "grab"}, {"extra": 1}])
def test_the_schema_refuses_what_we_would_never_write(change):
    assert not validator("Action").is_valid({"type": "discard", "seat": 0, "card": "Kd"} | change)


@pytest.mark.slow
def test_the_schema_takes_lists_players_outcomes_and_errors():
    over = pens.grab(no_sets(), 0)
    errors = [REFUSAL, pens.BadValue("No."), pens.PensError("No.")]
    validator().validate(pens.to_data([over.players, over.outcome, errors]))
    assert not validator().is_valid([pens.to_data(REFUSAL) | {"code": "no_such_code"}])


def of_rooms():
    for folder, kind in ("snapshots", pens.live.Snapshot), ("news", pens.live.News):
        for path in sorted((FORMAT_3 / folder).iterdir()):
            yield pens.from_json(kind, path.read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("message", "is_good"),
    [
        ({"round": 1, "action": {"type": "grab"}, "stealth": True}, True),
        ({"round": 1, "action": {"type": "feint", "seat": 0}}, True),
        ({"resume": True}, True),
        ({"resume": False}, False),
        ({"action": {"type": "grab"}}, False),
        ({"round": 1, "action": {"type": "redeal"}}, False),
        ({"round": 1, "action": {"type": "grab"}, "resume": True}, False),
        ({"chat": "Hello"}, False),
    ],
)
def test_the_schema_says_what_a_room_receives(message, is_good):
    assert validator("Message").is_valid(message) == is_good


def is_read(read, *arguments):
    try:
        read(*arguments)
    except pens.BadValue:
        return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("message", "is_good"),
    [
        ({"type": "discard", "card": "Kd"}, True),
        ({"type": "choose", "seat": 0, "card": "Xx"}, True),
        ({"type": "draw"}, True),
        ({"type": "draw", "source": "pile"}, True),
        ({"type": "feint"}, True),
        ({"type": "grab"}, True),
        ({"type": "discard"}, False),
        ({"type": "grab", "round": 1}, False),
        ({"type": "forfeit", "seat": 0}, False),
    ],
)
def test_the_schema_and_the_reader_agree_on_what_a_client_may_send(message, is_good):
    assert validator("ClientAction").is_valid(message) == is_good
    assert is_read(pens.read_action, message, 0) == is_good
    assert validator().is_valid(message) or not is_good


def letters(count):
    return "x" * count


def names(count):
    return [f"Player {seat}" for seat in range(count)]


JOKERS = pens.SPOONS.replace(jokers=1)
SHORT = pens.SPOONS.replace(rounds=1)
RECORD = pens.Record(2, pens.SPOONS, 1, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("value", "path", "make", "low", "high"),
    [
        (JOKERS, "hand_size", int, 2, 8),
        (JOKERS, "lives", int, 1, 1000),
        (JOKERS, "passing.packs", int, 1, 100),
        (JOKERS, "passing.jokers", int, 0, 8),
        (SHORT, "rounds", int, 1, 999),
        (SHORT, "passing.ranks", lambda count: "AKQJT98765432A"[:count], None, 13),
        (JOKERS, "name", letters, 1, 200),
        (JOKERS, "token", letters, 1, 200),
        (JOKERS, "word", letters, None, 200),
        (RECORD, "seed", letters, None, 1000),
        (RECORD, "players", names, 2, 256),
        (RECORD, "players.0", letters, 1, 200),
        (pens.AddPlayer("Di"), "name", letters, 1, 200),
        (pens.Grab(0), "seat", int, 0, 255),
        (pens.Race({0: 1}), "times.0.0", int, 0, 255),
        (pens.Race({0: 1}), "times.0", lambda count: [0] * count, 2, 2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_schema_states_the_ranges_that_the_reader_enforces(value, path, make, low, high):
    edges = {high: True, high + 1: False} | (
        {0: True} if low is None else {low: True, low - 1: False}
    )
    for size, is_good in edges.items():
        data = edited(value, {path: make(size)})
        assert validator(type(value).__name__).is_valid(data) == is_good, size
        assert is_read(pens.from_json, type(value), data) == is_good, size


def test_pairs_are_not_closed_in_the_way_that_generators_read_as_never():
    assert '"items": false' not in json.dumps(SCHEMA)


def real_messages():
    """One value of each kind and shape that three games give."""
    samples = [folder / "record.json" for folder in (FORMAT_2, FORMAT_3)]
    records = [pens.from_json(pens.Record, path.read_bytes()) for path in samples]
    records.append(play([Bluffer(), Collector(), Collector()], pens.PENS, seed=1))
    values = [REFUSAL, pens.BadValue("No."), *records]
    values += of_rooms()
    for record in records:
        for step in pens.replay(record):
            values += [step.action, step.state, pens.view(step.state, 0), *step.events(0)]
            values += [pens.view(step.state, None), *step.events(None), step.state.players[0]]
    return {(type(value), pens.to_json(value).count("null")): value for value in values}.values()


def checked_by_tsc(folder, program, module="nodenext", package="module"):
    (folder / "package.json").write_text(json.dumps({"type": package}), encoding="utf-8")
    if not TSC:
        pytest.skip("needs tsc, on the PATH or named by $TSC")
    (folder / "pens.d.ts").write_text(TYPES, encoding="utf-8")
    (folder / "client.ts").write_text(program, encoding="utf-8")
    command = [TSC, "--strict", "--noEmit", "--target", "es2022", "--module", module, "client.ts"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.slow
@pytest.mark.parametrize(("module", "package"), [("es2022", "module"), ("nodenext", "commonjs")])
def test_tsc_accepts_the_client_in_the_docs_in_other_kinds_of_project(tmp_path, module, package):
    ran = checked_by_tsc(tmp_path, example("typescript", "import type"), module, package)
    assert (ran.returncode, ran.stdout) == (0, "")


@pytest.mark.slow
def test_tsc_accepts_the_client_in_the_docs_and_real_messages(tmp_path):
    lines = [example("typescript", "import type")]
    for number, value in enumerate(real_messages()):
        kind = "PensError" if isinstance(value, pens.PensError) else type(value).__name__
        lines.append(f"const value{number}: pens.{kind} = {pens.to_json(value)};")
    ran = checked_by_tsc(tmp_path, "\n".join(lines))
    assert (ran.returncode, ran.stdout) == (0, "")


@pytest.mark.slow
def test_tsc_rejects_each_wrong_message(tmp_path):
    wrong = [
        'const a: pens.ClientAction = { type: "discard" };',
        'const b: pens.ClientAction = { type: "discard", card: "1x" };',
        'const c: pens.ClientAction = { type: "deal" };',
        'const d: pens.SeatAction = { type: "grab" };',
        'const e: pens.PassTick = { type: "pass_tick", cards: [["Kd", 0]] };',
        "const f = (event: pens.Drew): pens.Card => event.card;",
        'const g: pens.Variant["next_dealer"] = "winner";',
        "const h = (variant: pens.Variant): number => variant.rounds;",
        'const i: pens.Message = { action: { type: "grab" } };',
    ]
    ran = checked_by_tsc(tmp_path, "\n".join(['import type * as pens from "./pens.js";', *wrong]))
    lines = {int(line) for line in re.findall(r"^client\.ts\((\d+),", ran.stdout, re.M)}
    assert lines == set(range(2, len(wrong) + 2))


@pytest.mark.slow
def test_the_fastapi_recipe_serves_what_its_openapi_document_says():
    from fastapi.openapi.models import OpenAPI
    from fastapi.testclient import TestClient
    from fastapi_app import app
    from jsonschema import Draft202012Validator

    client = TestClient(app)
    document = client.get("/openapi.json").json()
    OpenAPI.model_validate(document)
    named = set(re.findall(r'"\$ref": "([^"]*)"', json.dumps(document)))
    assert named <= {f"#/components/schemas/{name}" for name in document["components"]["schemas"]}

    def fits(data, described):
        body = described["content"]["application/json"]["schema"]
        return Draft202012Validator(body | {"components": document["components"]}).is_valid(data)

    post = document["paths"]["/seats/{seat}"]["post"]
    assert fits({"type": "draw"}, post["requestBody"])
    for move, status in ("draw", 200), ("draw", 400), ("deal", 400):
        reply = client.post("/seats/1", json={"type": move})
        assert reply.status_code == status
        assert fits(reply.json(), post["responses"][str(status)])
        assert not fits({}, post["responses"][str(status)])
