import re
import typing
from importlib import import_module
from inspect import isfunction
from pkgutil import iter_modules

import pens
from tests.helpers import ROOT


def test_the_index_has_every_public_name_once():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(pens[.\w]*)` \|.*\| (`.*`) \|$", page, re.M)
    listed = [f"{module}.{name.strip('`')}" for module, names in rows for name in names.split(", ")]
    inner = [f"pens.{each.name}" for each in iter_modules(pens.__path__) if each.name[0] != "_"]
    public = [
        f"{module}.{name}" for module in ["pens", *inner] for name in import_module(module).__all__
    ]
    assert sorted(listed) == sorted(public)


def test_every_name_in_a_signature_can_be_imported_or_is_explained():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    public = [getattr(pens, name) for name in pens.__all__] + [pens.live.Room, pens.live.Session]
    methods = [each for kind in public if isinstance(kind, type) for each in vars(kind).items()]
    functions = public + [method for name, method in methods if name[0] != "_"]
    hints = [hint for f in filter(isfunction, functions) for hint in f.__annotations__.values()]
    names = set(re.findall(r"\b[A-Z]\w+", " ".join(hint for hint in hints if type(hint) is str)))
    assert {"Readable", "Source"} <= names
    unknown = names - {"None", "EllipsisType", *dir(typing)} - {"T", "Value"}  # type variables
    assert sorted(name for name in unknown if f"`{name}`" not in page) == []
