"""From text, bytes or an open file to parsed data, with the parsers' errors in our own words."""

import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias

from .._values.checks import error_text, short_repr
from .._values.errors import BadValue

MAX_RECORD = 2**30
MAX_CLIENT_ACTION = 2**12
MAX_TOML = 2**16
_PIECE = 2**16

_FILE_NAME = r"(?i).{1,4096}\.(json|toml|txt)|(?=.*[./\\])[\w.~:/\\-]{1,4096}"

MAX_DOTS_IN_A_LINE = 500  # the TOML parser's memory grows with the square of a dotted key's length
_LOOKS_PLAIN = "[\u00a0\u2000-\u200b\u202f\u3000\u2018\u2019\u201c\u201d\u201e\uff1d]"


class OpenFile(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


Readable: TypeAlias = str | bytes | bytearray | OpenFile | Mapping[str, Any]


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise BadValue(f"The JSON has the key {short_repr(key)} twice in one object.")
    return data


_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats)


def parse_json(source: Readable, limit: int, decoder: json.JSONDecoder = _DECODER) -> object:
    if isinstance(source, Mapping):
        return source
    text = whole_text(source, limit)
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        is_cut_off = text.lstrip().startswith("{") and text.count("{") > text.count("}")
        problem = "is cut off" if is_cut_off else f"is broken ({error.msg})"
        place = f"line {error.lineno}, column {error.colno}"
        raise BadValue(f"The JSON {problem} at {place}.{file_name_hint(source)}") from None
    except RecursionError:
        raise BadValue("The JSON is nested too deeply.") from None
    except BadValue:
        raise
    except ValueError:
        raise BadValue("The JSON holds a number with too many digits.") from None


def parse_toml(source: Readable) -> Mapping[str, Any]:
    import tomllib  # slow to import, and few programs need it

    if isinstance(source, Mapping):
        return source
    text = re.sub("\r\n?", "\n", whole_text(source, MAX_TOML))
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MAX_DOTS_IN_A_LINE and not line.lstrip().startswith("#"):
            raise BadValue(f"The TOML is nested too deeply at line {number}.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadValue("The TOML is nested too deeply.") from None
    except ValueError as error:
        hint = file_name_hint(source) or _how_to_mend(text)
        raise BadValue(f"The TOML is broken: {error_text(error)}.{hint}") from None


def _how_to_mend(text: str) -> str:
    how = ' Write each line as knob = "value", in plain quotes, or knob = 3.'
    # Text copied from a web page may hold a space or a quote that only looks like a plain one.
    if odd := re.search(_LOOKS_PLAIN, text):
        return f" It has a {unicodedata.name(odd[0]).lower()}.{how}"
    return how


def whole_text(source: object, limit: int) -> str:
    content = source if isinstance(source, str | bytes | bytearray) else _content(source, limit)
    if len(content) > limit:
        raise BadValue(f"That is too long: the limit is {limit:,} bytes.")
    try:
        text = content if isinstance(content, str) else str(content, json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise BadValue(
            f"It is not valid {error.encoding}: the file is cut off, or needs saving as UTF-8."
        ) from None
    text = text.lstrip("\ufeff")
    if not text or text.isspace():
        raise BadValue("There is nothing to read: it is empty.")
    return text


def file_name_hint(source: object) -> str:
    """A sentence for text that could not be read, if it looks like the name of a file."""
    if isinstance(source, str) and re.fullmatch(_FILE_NAME, source):
        return f" If {short_repr(source)} is a file's name, pass Path(name).read_bytes() instead."
    return ""


def _content(file: Any, limit: int) -> Any:
    """Up to one more than the limit. It comes in pieces, as `read(limit)` would reserve it all."""
    if isinstance(file, os.PathLike) or hasattr(file, "read_bytes"):
        raise BadValue(f"{short_repr(file)} is a path: pass its read_bytes(), or the open file.")
    if not callable(getattr(file, "read", None)):
        raise BadValue(f"Give an open file, text, bytes or parsed data, not {short_repr(file)}.")
    pieces, room = [], limit + 1
    try:
        while room > 0 and (piece := file.read(min(_PIECE, room))):
            pieces.append(piece)
            room -= len(piece)
        return ("" if pieces and isinstance(pieces[0], str) else b"").join(pieces)
    except UnicodeError as error:
        raise BadValue(
            'The file is not in the encoding that it was opened with. Open it with "rb".'
        ) from error
    except (ValueError, TypeError) as error:  # closed, open for writing, or no file at all
        raise BadValue(f"The file cannot be read: {error_text(error).rstrip('.')}.") from error
