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

MAX_DOTS_IN_A_TOML_KEY = 200

# A string may lack its end, so that no match fails and is tried again from the next quote.
_TOML_STRING_OR_COMMENT = "|".join(
    [
        r'"""(?:\\[\s\S]?|[^\\])*?(?:"{3,5}|\Z)',
        r"'''[\s\S]*?(?:'{3,5}|\Z)",
        r'"(?:\\.|[^"\\\n])*"?',
        r"'[^'\n]*'?",
        r"#.*",
    ]
)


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
    bare = re.sub(_TOML_STRING_OR_COMMENT, lambda found: "\n" * found[0].count("\n"), text)
    _require_short_keys(bare)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadValue("The TOML is nested too deeply.") from None
    except ValueError as error:
        hint = file_name_hint(source) or _how_to_mend(bare)
        raise BadValue(f"The TOML is broken: {error_text(error)}.{hint}") from None


def _how_to_mend(bare: str) -> str:
    how = ' Write each line as knob = "value", in plain quotes, or knob = 3.'
    # Text copied from a web page may hold a space or a quote that only looks like a plain one.
    if odd := re.search(r"[^\w\x00-\x7f]", bare):
        return f" It has a {unicodedata.name(odd[0], 'stray character').lower()}.{how}"
    return how


def _require_short_keys(bare: str) -> None:
    """The parser's work grows with the square of a dotted key's length."""
    for number, line in enumerate(bare.split("\n"), 1):
        if line.count(".") > MAX_DOTS_IN_A_TOML_KEY:
            raise BadValue(f"The TOML is nested too deeply at line {number}.")
