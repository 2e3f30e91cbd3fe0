"""How a value shows itself in a notebook. The drawing code is imported only when it is asked to."""

from typing import Any

from .immutable import Immutable


class Drawn(Immutable):
    """A card, a view, a state or a step, each of which is one picture."""

    __slots__ = ()

    def _repr_svg_(self: Any) -> str:
        from .._pictures.svg import svg_of

        return svg_of(self)._repr_svg_()

    def _repr_html_(self: Any) -> str:
        from .._pictures.svg import svg_of

        return svg_of(self)._repr_html_()


class Tabled(Drawn):
    """A view or a state, which also prints as a table of text."""

    __slots__ = ()

    def __str__(self: Any) -> str:
        from .._pictures.scene import scene_of
        from .._pictures.text import as_text

        return as_text(scene_of(self))


class Replayed(Immutable):
    """A record, which is a picture for each move."""

    __slots__ = ()

    def _repr_html_(self: Any) -> str:
        from .._pictures.replay import html_of

        return html_of(self)._repr_html_()

    def _display_(self: Any) -> object:
        from .._pictures.replay import to_html

        return to_html(self)  # for marimo
