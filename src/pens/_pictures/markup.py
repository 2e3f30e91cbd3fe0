"""Text that displays itself in a notebook, and is a plain `str` to everything else."""

from base64 import b64encode
from html import escape
from importlib import import_module
from typing import Any

from .._values.checks import plain

# On a phone, upright or sideways, the buttons stay in sight.
_PAGE_STYLE = (
    "body{margin:4px}[data-film]{margin:auto;font-family:sans-serif}"
    "[data-controls]{position:sticky;bottom:0;background:Canvas}"
    "@media(min-height:451px){output{display:block;min-height:3.6em}}"
    "@media(max-height:450px){[data-film] svg{width:100%;max-height:calc(100vh - 90px)}}"
)


class Svg(str):
    """The text of an SVG file."""

    _title: str
    _alternative: str

    def _repr_svg_(self) -> str:
        return plain(self)

    def _repr_html_(self) -> str:
        return image(self)

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(f"<SVG: {self._title}>")  # or a notebook would store the whole text again


class Html(str):
    """A whole web page. A notebook, or any other page, needs only the `_body`."""

    _body: str
    _height: int

    def _repr_html_(self) -> str:
        return self._body

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text("<HTML: a replay>")

    def _display_(self) -> object:
        """Only marimo calls this. It strips event handlers from any HTML outside a frame."""
        return import_module("marimo").iframe(plain(self), height=f"{self._height}px")


def page(title: str, body: str, height: int) -> Html:
    """In ASCII, which reads the same in whatever encoding it is saved."""
    head = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_PAGE_STYLE}</style>"
    )
    head, body = (text.encode("ascii", "xmlcharrefreplace").decode() for text in (head, body))
    html = Html(head + body)
    html._body, html._height = body, height
    return html


def picture(size: tuple[int, int], title: str, description: str, body: str) -> Svg:
    """A whole SVG. Its title and description are what a screen reader says in its place."""
    wide, high = size
    described = f"<desc>{escape(description)}</desc>" if description else ""
    svg = Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" width="{wide}" '
        f'height="{high}" style="max-width:100%;height:auto" role="img" '
        f'font-family="Arial,Helvetica,sans-serif"><title>{escape(title)}</title>'
        f"{described}{body}</svg>"
    )
    svg._title, svg._alternative = title, f"{title} {description}".strip()
    return svg


def image(svg: Svg, on_load: str = "") -> str:
    """An `<img>`, which is the one form of a picture that JupyterLab always shows well.

    It gives an SVG output no `alt`, and in an untrusted notebook it strips an inline SVG's tags.
    """
    handler = f' onload="{on_load}"' if on_load else ""
    return (
        f'<img src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}" '
        f'alt="{escape(svg._alternative)}" style="max-width:100%"{handler}>'
    )
