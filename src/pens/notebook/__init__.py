"""A game in real time in one cell of a notebook. Needs the `notebooks` extra."""

try:
    import anywidget as _anywidget  # noqa: F401
except ImportError as error:
    raise ImportError(
        "pens.notebook needs anywidget, from pens-game's `notebooks` extra."
    ) from error

from ._game import Game

__all__ = ["Game"]
