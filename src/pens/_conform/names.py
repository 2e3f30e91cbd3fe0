"""Set games with names on either side of each limit of rule 1.8."""

from collections.abc import Iterator
from itertools import chain

from .._values.actions import AddPlayer, Forfeit
from .._values.checks import MAX_TEXT
from .._values.presets import PENS
from .protocol import DRILL_SEED, Move, Script, compact, scripted

# These are spelt out, since each Python has its own version of Unicode. Half of a UTF-16 pair is
# never sent: a good reader of JSON may refuse the whole line for it.
_CONTROLS = (range(0x20), range(0x7F, 0xA0), range(0x2028, 0x202F), range(0x2066, 0x206A))
_SPACES = " \u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_INVISIBLE = (
    "\u00ad\u0600\u061c\u06dd\u070f\u180e\u200b\u200c\u200d\u200e\u200f\u2060\u2064\u206a\u206f"
    "\ufeff\ufff9\ufffb\U000110bd\U0001d173\U0001d17a\U000e0001\U000e0020\U000e007f"
)
# Of 1, 2, 3 and 4 bytes. Then one that doubles when it is composed, and two that become one.
_LETTERS = ("a", "\u00e9", "\u7530", "\U0001f984", "\u0958", "o\u0301")
_LONGEST = [(letter * MAX_TEXT)[:MAX_TEXT] for letter in _LETTERS]

_ALLOWED = (
    *(*_LONGEST, " " * (MAX_TEXT - 1) + "b"),
    # Next to a control character, or taken for one by a wider test.
    "~\u00a0\u00a1\u2027\u202f\u2065\u206a\ud7ff\ue000\ufffd",
    "c\u0378\ufdd0\U0001fffe\U0001ffff\U0001000a\U00012028\U0010ffff",
    f"d{_INVISIBLE}{_SPACES}d",
    # They may show nothing, but are not blank.
    *"\u3164\u2800\u0301\ufe0f\ue000\u0378\U00010020?",
    # All of these differ.
    *(
        "\u3000Ivy ",
        "I vy",
        "I  vy",
        "I\u00a0vy",
        "I\u2002vy",
        "\u200b Ivy",
        "Ivy\u200b",
        "Ivy\u180e",
    ),
    *(
        "\ufeffIvy",
        "Ivy\ufeff",
        "Iv\u00ady",
        "Iv\u00fd",
        "\u0399vy",
        "1",
        "01",
        "1.0",
        "constructor",
    ),
    *("\u00c5", "\ud55c", "\u4e3d", "q\u0323\u0307", "q\u0301\u0307", "q\u0307\u0301"),
)
_NOT_ALLOWED = (
    *(f"{name}x" for name in _LONGEST),
    *("x" * MAX_TEXT + " ", " " + "x" * MAX_TEXT, "x" * MAX_TEXT + "\u200b", "x" * 300),
    *(f"x{control}y" for control in (*map(chr, chain(*_CONTROLS)), "\ufffe", "\uffff")),
    *(name for end in "\0\t\n\r\x1f\x85\u2028\u202e" for name in (end, f"{end}x", f"x{end}")),
    *("\U0001f984\n", "\U0001f984" * (MAX_TEXT - 1) + "\n"),
    *("", "  ", " \u200b ", "\u200b \u200b", _SPACES + _INVISIBLE, *_SPACES, *_INVISIBLE),
    # Each is one of those allowed, once both are trimmed and composed.
    *(name for space in _SPACES for name in (f"{space}Ivy", f"Ivy{space}")),
    *("Ivy", "b", f"{_SPACES}Ivy{_SPACES}", "I\u2000vy", " Ivy\u0301 ", "constructor"),
    *("\u212b", "A\u030a", "\u1112\u1161\u11ab", "\U0002f800", "q\u0307\u0323"),
)


def name_drills() -> Iterator[Script]:
    """The odd names start a game, and then join one. No game is sent that cannot start."""
    others = tuple(map(_offered, _NOT_ALLOWED))
    stale = [_offered(name)._replace(round=1) for name in ("", "b")]  # rule 1.9
    yield Script(_ALLOWED, PENS, DRILL_SEED, (Move(Forfeit(0)),))
    yield scripted(2, PENS, *map(AddPlayer, _ALLOWED), *others, *stale)


def _offered(name: str) -> Move:
    return Move(AddPlayer("Newcomer"), text=compact({"type": "add_player", "name": name}))
