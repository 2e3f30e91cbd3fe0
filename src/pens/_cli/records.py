"""Reading a file of one record or many."""

from collections.abc import Iterable, Iterator
from io import BufferedReader

from .._engine.record import Record
from .._saving.reading import from_json
from .._saving.text import MAX_RECORD, PIECE, decoded, decoder_for
from .files import named, opened


def read_records(name: str) -> Iterator[Record]:
    """The records, one at a time. Each starts on a new line, and may be laid out over many."""
    with opened(name) as file:
        for line, text in _texts(_pieces(name, file)):
            with named(name if line == 1 else f"{name}, the record on line {line}"):
                record = from_json(Record, text)
            yield record


def _pieces(name: str, file: BufferedReader) -> Iterator[str]:
    """The lines, with the long ones cut up."""
    decoder = decoder_for(file.peek(4)[:4])
    with named(name):
        while piece := file.readline(PIECE):
            yield from decoded(decoder, piece, False).splitlines(keepends=True)
        decoded(decoder, b"", True)


def _texts(pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each record's first line and text. Within a record, only `,`, `]` or `}` can follow a `}`."""
    text, line, last_mark = "", 1, ""
    for piece in pieces:
        marks = piece.strip("\ufeff \t\r\n")
        if last_mark == "}" and text[-1] in "\r\n" and marks[:1] not in ",]}":
            yield line, text
            text, line, last_mark = "", line + text.count("\n"), ""
        text += piece
        if len(text) > MAX_RECORD or (not last_mark and marks[:1] not in "{"):
            break  # it will be refused, so there is no need to read on
        last_mark = marks[-1:] or last_mark
    yield line, text
