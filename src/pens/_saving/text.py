"""From text or bytes, however they were saved, to parsed data. The limits on size live here."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeAlias

from .._values.checks import quoted, shown
from .._values.errors import BadValue

Readable: TypeAlias = str | bytes | bytearray | Mapping[str, Any]

MAX_RECORD = 2**30
MAX_VALUE = 2**22
MAX_CLIENT_ACTION = 2**12
MAX_TOML = 2**16
MAX_DOTS_IN_A_TOML_LINE = 200


def parse_json(source: Readable, limit: int) -> object:
    if isinstance(source, Mapping):
        return source
    text = _decoded(source, limit)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except BadValue:
        raise
    except json.JSONDecodeError as error:
        is_cut_off = text.lstrip().startswith("{") and text.count("{") > text.count("}")
        problem = "is cut off" if is_cut_off else f"is broken ({error.msg})"
        raise BadValue(
            f"The JSON {problem} at line {error.lineno}, column {error.colno}."
        ) from None
    except RecursionError:
        raise BadValue("The JSON is nested too deeply.") from None
    except ValueError:
        raise BadValue("The JSON holds a number with too many digits.") from None


def parse_toml(source: Readable) -> Mapping[str, Any]:
    import tomllib  # slow to import, and few programs need it

    if isinstance(source, Mapping):
        return source
    text = _decoded(source, MAX_TOML)
    for number, line in enumerate(text.split("\n"), 1):
        # The parser's work grows with the square of a dotted key's length.
        if line.count(".") > MAX_DOTS_IN_A_TOML_LINE:
            raise BadValue(f"The TOML is nested too deeply at line {number}.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadValue("The TOML is nested too deeply.") from None
    except ValueError as error:
        hint = ' Write each line as knob = "value", in plain quotes, or knob = 3.'
        raise BadValue(f"The TOML is broken: {quoted(error)}.{hint}") from None


def require_within(size: int, limit: int) -> None:
    if size > limit:
        raise BadValue(f"That is too long: the limit is {limit:,} bytes.")


def _decoded(source: object, limit: int) -> str:
    if not isinstance(source, str | bytes | bytearray):
        raise BadValue(f"Give a file's text, bytes or parsed data, not {shown(source)}.")
    require_within(len(source), limit)
    if not isinstance(source, str):
        try:
            source = source.decode(json.detect_encoding(source))
        except UnicodeDecodeError as error:
            raise BadValue(
                f"Byte {error.start} is not valid {error.encoding}: the file is cut off, "
                "or needs saving as UTF-8."
            ) from None
    text = source.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise BadValue("There is nothing to read: it is empty.")
    return text


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise BadValue(f"The JSON has the key {shown(key)} twice in one object.")
    return data
