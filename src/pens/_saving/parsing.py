"""From text to parsed data, with the parsers' errors put in our own words."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Any

from .._values.checks import error_text, short_repr
from .._values.errors import BadValue
from .text import MAX_TOML, Readable, file_name_hint, whole_text

MAX_DOTS_IN_A_LINE = 500  # the TOML parser's memory grows with the square of a dotted key's length
_LOOKS_PLAIN = "[\u00a0\u2000-\u200b\u202f\u3000\u2018\u2019\u201c\u201d\u201e\uff1d]"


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
