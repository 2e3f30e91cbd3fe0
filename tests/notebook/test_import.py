import sys
from importlib import import_module

import pytest


def test_without_anywidget_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    monkeypatch.delitem(sys.modules, "pens.notebook", raising=False)
    with pytest.raises(ImportError, match="pens-game's `notebooks` extra"):
        import_module("pens.notebook")
