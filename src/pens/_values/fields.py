"""Kinds of attribute that several values share, so that a knob is declared in one line."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, get_args, get_origin

import attrs

from .checks import one_of
from .formats import OLDEST, format_of_field


@cache
def later_defaults(kind: Any) -> dict[str, Any]:
    """A class's fields that a later format added, each with the value that leaves it unused."""
    return {
        field.name: field.converter(field.default) if field.converter else field.default
        for field in attrs.fields(kind)
        if format_of_field(kind, field.name) > OLDEST
    }


def fields_in_use(value: Any) -> dict[str, Any]:
    """A value's attributes, less the later ones that it does not use."""
    kind: Any = type(value)
    unused = later_defaults(kind)
    every = attrs.asdict(value, recurse=False)
    return {key: item for key, item in every.items() if key not in unused or item != unused[key]}


def repr_of_fields_in_use(value: Any) -> str:
    listed = ", ".join(f"{key}={item!r}" for key, item in fields_in_use(value).items())
    return f"{type(value).__name__}({listed})"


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
