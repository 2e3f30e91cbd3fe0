"""The check of a knob that is a choice of words, so that one is declared in a single line."""

from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin

from .checks import one_of


def checking_options(_: type, fields: list[Any]) -> list[Any]:
    """Have each field whose type is a `Literal` take those words alone, and keep them plain."""
    return [
        field.evolve(converter=_option_check(field)) if get_origin(field.type) is Literal else field
        for field in fields
    ]


def _option_check(field: Any) -> Callable[[object], str]:
    def convert(value: Any) -> Any:
        return one_of(value, field.name, get_args(field.type))

    convert.__annotations__["value"] = field.type  # attrs shows this in the class's signature
    return convert
