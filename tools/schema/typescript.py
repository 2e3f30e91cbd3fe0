"""The TypeScript types, made from the schema."""

import json
import textwrap
from collections.abc import Iterator

from .json_schema import schema
from .ranges import Schema

_WIDTH = 100
_HEADER = "// The JSON of pens-game. Do not edit: `python -m tools.schema` writes this."


def typescript() -> str:
    declarations = [_declaration(name, body) for name, body in schema()["$defs"].items()]
    return "\n\n".join([_HEADER, *declarations])


def _declaration(name: str, body: Schema) -> str:
    lines = [*_comment(body, "")]
    if "properties" in body:
        lines.append(f"export interface {name} {{")
        for key, item in body["properties"].items():
            lines += [*_comment(item, "  "), f"  {_member(body, key)};"]
        return "\n".join([*lines, "}"])
    line = f"export type {name} = {_type(body)};"
    if len(line) > _WIDTH:
        line = "\n  | ".join([f"export type {name} =", *_rows(_options(body))]) + ";"
    return "\n".join([*lines, line])


def _rows(options: list[str]) -> list[str]:
    """Objects take a line each, and names share them."""
    rows = [options[0]]
    for option in options[1:]:
        if option.startswith("{") or len(f"  | {rows[-1]} | {option};") > _WIDTH:
            rows.append(option)
        else:
            rows[-1] += f" | {option}"
    return rows


def _comment(body: Schema, indent: str) -> Iterator[str]:
    lines = textwrap.wrap(body.get("description", ""), _WIDTH - len(f"{indent}/**  */"))
    if len(lines) == 1:
        yield f"{indent}/** {lines[0]} */"
    elif lines:
        yield from (f"{indent}/**", *(f"{indent} * {line}" for line in lines), f"{indent} */")


def _member(body: Schema, key: str) -> str:
    return f"{key}{'' if key in body['required'] else '?'}: {_type(body['properties'][key])}"


def _type(body: Schema) -> str:
    return " | ".join(_options(body))


def _options(body: Schema) -> list[str]:
    match body:
        case {"$ref": path}:
            return [path.split("/")[-1]]
        case {"const": value}:
            return [json.dumps(value)]
        case {"enum": values}:
            return [json.dumps(value) for value in values]
        case {"oneOf": parts} | {"anyOf": parts}:
            return [option for part in parts for option in _options(part)]
        case {"prefixItems": parts}:
            return [f"[{', '.join(map(_type, parts))}]"]
        case {"items": item}:
            return [f"({_type(item)})[]" if len(_options(item)) > 1 else f"{_type(item)}[]"]
        case {"properties": keys}:
            return [f"{{ {'; '.join(_member(body, key) for key in keys)} }}"]
    return ["number" if body["type"] == "integer" else body["type"]]
