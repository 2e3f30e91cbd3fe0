import json
from functools import cache
from importlib.resources import files
from pathlib import Path

import pens

SCHEMA = json.loads(files("pens").joinpath("schema.json").read_text(encoding="utf-8"))
# The samples in these were written once, and never will be again.
FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4 = (Path(__file__).parent / f"format_{n}" for n in "1234")


@cache
def validator(name=None):
    """For one definition of the shipped schema, or for the whole of it."""
    from jsonschema import Draft202012Validator

    part = {"$ref": f"#/$defs/{name}", "$defs": SCHEMA["$defs"]}
    return Draft202012Validator(part if name else SCHEMA)


def opened(data, **code):
    """The value that parsed data stands for, whatever its kind."""
    name = data["type"].title().replace("_", "")
    return pens.from_json(getattr(pens, name, None) or getattr(pens.live, name), data, **code)


def edited(value, changes):
    """A value's data, with the items at some dotted paths replaced."""
    data = pens.to_data(value)
    for path, new in changes.items():
        *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
        place = data
        for step in steps:
            place = place[step]
        place[last] = new(place[last]) if callable(new) else new
    return data


def holds(new, old):
    """Whether today's data says all that older data did."""
    if isinstance(old, dict):
        if old.get("type") == "snapshot":
            new, old = (data | {"bots": json.loads(data["bots"])} for data in (new, old))
        if old.get("type") == "state":
            new = new | {"feinting": sorted(set(new["reaches"]))}
        return all(holds(new[key], item) for key, item in old.items() if key != "format")
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old
