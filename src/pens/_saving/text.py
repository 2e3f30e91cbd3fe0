"""From text, bytes or an open file, however it was saved, to text."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias

from .._values.checks import error_text, short_repr
from .._values.errors import BadValue


class OpenFile(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


Readable: TypeAlias = str | bytes | bytearray | OpenFile | Mapping[str, Any]

MAX_RECORD = 2**30
MAX_CLIENT_ACTION = 2**12
MAX_TOML = 2**16
_PIECE = 2**16

_FILE_NAME = r"(?i).{1,4096}\.(json|toml|txt)|(?=.*[./\\])[\w.~:/\\-]{1,4096}"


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
