"""What a guest may be called, and which names count as the same."""

import re
import unicodedata

import pens

MAX_NAME = 24
# Marks and letters that draw nothing, though Unicode does not class them as formatting.
INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def as_name(typed: str) -> str:
    """A name as the table shows it.

    Raises:
        PensError: If it is too long, shows nothing, or is not one that the library takes.
    """
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > MAX_NAME:
        raise pens.PensError(f"A name may have at most {MAX_NAME} characters.")
    if not look_of(name):
        raise pens.PensError("A name must not be blank.")
    return pens.AddPlayer(name).name


def look_of(name: str) -> str:
    """Equal for names that differ only in what cannot be seen."""
    seen = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", seen).split()))
