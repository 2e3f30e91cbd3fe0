"""The sentences that teach a variant to people at a real table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from .._values.cards import RANKS, SUITS
from .._values.checks import instance
from .._values.goal import GOALS
from .._values.packs import is_matched, packs_for_a_set
from .._values.passing import Stock
from .._values.seating import direction_in
from .._values.variant import Variant, counts_losses, letters_of, lives_of
from .phrases import as_phrases
from .voice import Wording, spelt


def how_to_play(variant: Variant, *, phrases: Mapping[str, str] | None = None) -> list[str]:
    """The steps that teach this very variant to people with real cards, each a short paragraph.

    Args:
        variant: The game to teach. A goal of your own is told by its name, and each house rule
            comes last, by its `text`.
        phrases: Templates to use in place of those with the same keys in `PHRASES`.

    Raises:
        BadValue: If it is not a `Variant`, or `phrases` has an unknown key or a bad template.
    """
    variant, words = instance(variant, Variant, "The variant"), Wording(as_phrases(phrases))
    steps = (_laying_out, _dealing, _moving_cards, _grabbing, _bluffing, _losing, _ending)
    told = [" ".join(step(variant, words)) for step in steps]
    for rule in variant.house_rules:
        key = "rules.house_rule" if rule.text.strip() else "rules.house_rule.untold"
        told.append(words.say(key, text=rule.text, name=rule.name))
    return told


def _laying_out(variant: Variant, words: Wording) -> Iterator[str]:
    passing, size = variant.passing, variant.hand_size
    yield words.say("rules.tokens", token=words.one_token(variant.token))
    if isinstance(passing, Stock) and not passing.matched:
        packs = words.count("packs", passing.packs or packs_for_a_set(size))
        key = "fixed" if passing.packs else "fewest.jokers" if passing.jokers else "fewest"
        yield words.say(f"rules.pack.{key}", packs=packs)
        if passing.ranks:
            ranks = _named("rank", sorted(passing.ranks, key=RANKS.index), words)
            yield words.say("rules.pack.ranks", ranks=ranks)
    else:
        key = "rules.pack.matched.unordered" if passing.ranks else "rules.pack.matched"
        yield words.say(key, cards=words.count("cards", size))
        if passing.ranks:
            yield words.say("rules.pack.matched.ranks", ranks=_named("rank", passing.ranks, words))
        if 0 < len(passing.ranks) < len(RANKS):
            yield words.say("rules.pack.matched.rest")
        if size != len(SUITS):
            key, suits = ("fewer", size) if size < len(SUITS) else ("more", size - len(SUITS))
            named = _named("suit", SUITS[:suits], words)
            yield words.say(f"rules.pack.matched.{key}_suits", suits=named)
    if isinstance(passing, Stock) and passing.jokers:
        yield words.say("rules.pack.jokers", jokers=words.count("jokers", passing.jokers))


def _named(part: str, letters: Iterable[str], words: Wording) -> str:
    return words.listed([words.say(f"{part}.{letter}") for letter in letters])


def _dealing(variant: Variant, words: Wording) -> Iterator[str]:
    yield words.say("rules.deal", cards=words.count("cards", variant.hand_size))
    if not isinstance(passing := variant.passing, Stock):
        return
    if (passing.pace, passing.draws) == ("free", "anyone"):
        yield words.say("rules.starts.anyone")
        return
    side = words.say(f"side.{direction_in(variant, round=1)}")
    yield words.say(f"rules.starts.{passing.starts}", side=side)
    if (variant.direction, passing.starts) == ("alternate", "left"):
        yield words.say("rules.starts.alternate")


def _moving_cards(variant: Variant, words: Wording) -> Iterator[str]:
    passing, goes_left = variant.passing, direction_in(variant, round=1) == "left"
    left, right = words.say("side.left"), words.say("side.right")
    ahead, behind = (left, right) if goes_left else (right, left)
    if isinstance(passing, Stock):
        yield words.say(f"rules.pace.{passing.pace}", side=ahead)
        yield words.say("rules.discard", side=ahead)
        yield words.say(f"rules.draws.{passing.draws}", side=behind)
        whose = f".{passing.draws}" if passing.when_empty == "reshuffle" else ""
        yield words.say(f"rules.when_empty.{passing.when_empty}{whose}", side=behind)
    else:
        yield words.say("rules.pass", side=ahead)
    if variant.direction == "alternate":
        yield words.say(f"rules.{'draws' if isinstance(passing, Stock) else 'pass'}.alternate")


def _grabbing(variant: Variant, words: Wording) -> Iterator[str]:
    goal, passing = variant.goal, variant.passing
    kind = goal.name.replace(" ", "_") if goal in GOALS.values() else "own"
    cards = words.count("cards", variant.hand_size)
    yield words.say(f"rules.goal.{kind}", cards=cards, goal=goal.name)
    jokers = isinstance(passing, Stock) and passing.jokers
    if jokers and kind not in ("jokers_wild", "twos_wild", "own"):
        yield words.say("rules.goal.no_jokers")
    key = "rules.grab.after_discard" if isinstance(passing, Stock) else "rules.grab"
    yield words.say(key, token=words.one_token(variant.token))
    yield words.say("rules.scramble")


def _bluffing(variant: Variant, words: Wording) -> Iterator[str]:
    yield words.say(f"rules.claim.{variant.claim}", token=words.one_token(variant.token))


def _losing(variant: Variant, words: Wording) -> Iterator[str]:
    if letters := letters_of(variant.word):
        most_losses = lives_of(variant) if _can_go_out(variant) else variant.rounds or 0
        key = "rules.loss.letters.few" if most_losses > len(letters) else "rules.loss.letters"
        yield words.say(key, letters=spelt(letters))
        if any(map(str.isspace, letters)):
            yield words.say("rules.loss.letters.space")
    if _can_go_out(variant):
        yield words.say("rules.loss.out", losses=words.count("losses", lives_of(variant)))
    shrinks = _can_go_out(variant) and variant.ending != "first_out"
    if shrinks:
        key = "put_away.matched" if is_matched(variant.passing) else "put_away"
        yield words.say(f"rules.loss.{key}", token=words.one_token(variant.token))
    yield words.say(f"rules.next_dealer.{variant.next_dealer}")
    if shrinks and variant.next_dealer not in ("left", "right"):
        yield words.say("rules.next_dealer.out")


def _ending(variant: Variant, words: Wording) -> Iterator[str]:
    if _can_go_out(variant):
        yield words.say(f"rules.ending.{variant.ending}")
        if variant.ending == "last_two":
            yield words.say("rules.ending.last_two.of_two")
    if variant.rounds:
        yield words.say("rules.ending.rounds", rounds=words.count("rounds", variant.rounds))


def _can_go_out(variant: Variant) -> bool:
    return not counts_losses(variant) or any(rule.charges for rule in variant.house_rules)
