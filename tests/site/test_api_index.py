import re
from importlib import import_module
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
