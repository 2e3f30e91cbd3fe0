"""Reading a file of one record or many."""

import json
import re
from collections.abc import Iterator
from io import TextIOWrapper

from .._engine.record import Record
from .._saving.parsing import MAX_RECORD
from .._saving.reading import from_json
from .._values.errors import PensError
from .files import named, opened

_BLANK = "\ufeff \t\n"  # files that were joined may each have a byte order mark
_NOT_BLANK = re.compile(f"[^{_BLANK}]")


def read_records(name: str) -> Iterator[Record]:
    with opened(name) as file, TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4])) as text:
        record = None
        try:
            for line, source in _sources(text):
                with named(name if line == 1 else f"{name}, the record on line {line}"):
                    record = from_json(Record, source)
                yield record
        except UnicodeError:
            problem = f"It is not valid {text.encoding}: it is cut off, or needs saving as UTF-8."
            raise PensError(f"{name}: {problem}") from None
    if record is None:
        raise PensError(f"{name}: There is nothing to read: it is empty.")


def _sources(file: TextIOWrapper) -> Iterator[tuple[int, str]]:
    """Each record's first line and text. JSON Lines are read a line at a time."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_RECORD + 1), ""), 1):
        if line.rstrip(_BLANK).endswith("}"):
            yield number, line
        elif line.strip(_BLANK):
            yield from _laid_out(line + file.read(MAX_RECORD + 1 - len(line)), number)


def _laid_out(text: str, line: int) -> Iterator[tuple[int, str]]:
    """Records that take many lines each."""
    decoder, end = json.JSONDecoder(object_pairs_hook=lambda _: None), 0
    while found := _NOT_BLANK.search(text, end):
        start = found.start()
        line += text.count("\n", end, start)
        try:
            _, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            end = len(text)  # `from_json` will say what is wrong
        yield line, text[start:end]
        line += text.count("\n", start, end)
