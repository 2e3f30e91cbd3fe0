"""A caller's own phrases, checked; and the plural for text that is only ever English."""

import re
from collections.abc import Mapping
from functools import lru_cache
from string import Formatter

from .._values.cards import EVERY_CARD
from .._values.checks import joined, plain, short_repr, suggestion, text
from .._values.errors import BadValue
from .english import PHRASES

# A special case, such as `lives.2` or `token.fork`, is said in place of the general phrase.
_SPECIAL_CASE = re.compile(
    rf"card\.(?:{'|'.join(map(str, EVERY_CARD))})"
    r"|(?:lives|losses|others|cards|packs|jokers|rounds)\.(?:0|[1-9][0-9]*)|token\..+"
)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def as_phrases(phrases: Mapping[str, str] | None) -> Mapping[str, str]:
    """The caller's templates, each of which is safe to give to `str.format`."""
    if phrases is None:
        return {}
    if not isinstance(phrases, Mapping):
        raise BadValue(f"phrases must map keys of PHRASES to text, not {short_repr(phrases)}.")
    for key, template in phrases.items():
        if not (isinstance(key, str) and isinstance(template, str)):
            raise BadValue(f"A phrase and its key must be text: {short_repr({key: template})}.")
    return dict(map(_checked, phrases.items()))


@lru_cache(maxsize=4096)  # a host gives the same translation with every sentence
def _checked(phrase: tuple[str, str]) -> tuple[str, str]:
    key, what = plain(phrase[0]), f"The phrase {short_repr(phrase[0])}"
    allowed = _fields_for(key)
    template = text(phrase[1], what)
    try:
        used = _fields_in(template)
    except ValueError:
        raise BadValue(f"{what} has a stray brace. Write {{{{ or }}}} to show one.") from None
    for field in used:
        if field not in allowed:
            only = f"only {joined(allowed)}" if allowed else "no field"
            raise BadValue(f"{what} may use {only}, but has {short_repr(field)}.")
    return key, template


def _fields_for(key: str) -> list[str]:
    special = _SPECIAL_CASE.fullmatch(key)
    if special and key != "card.Xx":  # a joker has no rank or suit
        return _fields_in(PHRASES[key.partition(".")[0]])
    if key not in PHRASES:
        raise BadValue(f"PHRASES has no key {short_repr(key)}.{suggestion(key, PHRASES)}")
    return _fields_in(PHRASES[key])


def _fields_in(template: str) -> list[str]:
    """Each field whole, so that `{name.x}`, `{name!r}` and `{name:9}` are not `{name}`."""
    return [
        f"{{{name}{'!' + conversion if conversion else ''}{':' + spec if spec else ''}}}"
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    ]
