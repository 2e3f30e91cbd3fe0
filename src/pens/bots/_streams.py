"""The random numbers of the bots and their clock."""

from base64 import b64decode, b64encode
from hashlib import sha256
from random import Random
from struct import Struct

from ._memory import Stream

_WORDS = Struct("<625I")  # the state of a Mersenne Twister, and its place in it


def stream(purpose: str, seed: str) -> Random:
    """Random numbers from a hash of the seed, so that they tell a bot nothing of the deal."""
    return Random(sha256(f"pens/{purpose}/{seed}".encode()).digest())


def kept(rng: Random) -> Stream:
    _, words, deviate = rng.getstate()
    return Stream(b64encode(_WORDS.pack(*words)).decode(), deviate)


def resumed(saved: Stream) -> Random:
    rng = Random(0)
    rng.setstate((3, _WORDS.unpack(b64decode(saved.words, validate=True)), saved.deviate))
    return rng
