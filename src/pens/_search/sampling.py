"""From a view to whole states that would give it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from random import Random

from .._engine.invariants import check_invariants
from .._engine.record import MAX_ACTIONS
from .._engine.view import view as view_of
from .._rules.dealing import pack_for
from .._values.cards import Card, Cards
from .._values.checks import instance, listed
from .._values.errors import BadValue, PensError
from .._values.events import Event
from .._values.passing import Ring
from .._values.shuffle import as_seed
from .._values.state import DEALT, IN_PLAY, Phase, Progress, Sets, State, Table
from .._values.view import View
from .placing import Placing
from .sets import find_a_set
from .trail import BrokenTrail, Trail

_IMPOSSIBLE = "No game could give this view"


def sample_states(view: View, events: Iterable[Event] = (), *, seed: int | str) -> Iterator[State]:
    """An endless iterator of whole states that the view's seat cannot tell from the real one.

    Each gives the same view, keeps the invariants, and has a seed of its own. It works in every
    phase, and for a spectator. Without `events`, every arrangement of the unseen cards is equally
    likely.

    Give it all that the seat has seen since this round's `Dealt`, or earlier, and a card that the
    seat parted with is in its exact place on the seat's pile, or no farther round than the moves
    since could have carried it. Each card is limited by itself, so two may lie where they could
    not both have gone, and the odds are then only roughly even. Events that do not run from the
    deal to the view are ignored; but missing draws and discards that leave the turn and the hand as
    they were look just like stacked piles.

    It guesses nothing from how others play, or from a touch. Others' choices, the order of
    reaches, and the sets noted at a first touch are invented. The same arguments give the same
    samples within a release.

    Raises:
        BadValue: If no game could give this view.
        PensError: If the view is of a scramble, and a search and 300,000 tries find no set
            under your own goal.
    """
    seen, rng = instance(view, View, "The view"), Random(f"pens/samples/{as_seed(seed)}")
    given = listed(events, "The events", MAX_ACTIONS)
    sampler = _Sampler(seen, [instance(event, Event, "An event") for event in given], rng)
    try:
        first = sampler.sample()
        check_invariants(first)
    except BadValue as error:
        raise BadValue(f"{_IMPOSSIBLE}: {error}") from error
    if view_of(first, seen.seat) != seen:
        raise BadValue(f"{_IMPOSSIBLE}: its parts do not agree.")
    return chain([first], (sampler.sample() for _ in count()))


class _Sampler:
    """The hidden places are numbered through the hidden hands, then the piles, then the stock."""

    def __init__(self, seen: View, story: Sequence[Event], rng: Random) -> None:
        self._seen, self._rng, self._reshuffles = seen, rng, 0
        table = self._table("")
        if table.live != seen.live or seen.dealer not in seen.live:
            raise BadValue(f"{_IMPOSSIBLE}: its live seats do not agree with its players.")
        pack = pack_for(table) if seen.phase in DEALT else ()
        self._progress = Progress(
            seen.phase, seen.holders, seen.feinting, self._invent_sets(pack), seen.outcome
        )

        seats = range(len(seen.players))
        self._known = seen.shown or [seen.hand if seat == seen.seat else () for seat in seats]
        hidden = [size - len(hand) for size, hand in zip(seen.hand_sizes, self._known, strict=True)]
        sizes = [*hidden, *seen.pile_sizes, seen.stock_size]
        unseen = Counter(pack) - Counter(chain(*self._known))
        if min(sizes) < 0 or sum(sizes) != unseen.total():
            raise BadValue(f"{_IMPOSSIBLE}: its cards do not add up to the pack.")
        self._cuts = [slice(sum(sizes[:i]), sum(sizes[: i + 1])) for i in range(len(sizes))]

        is_choosing = seen.phase in IN_PLAY and isinstance(seen.variant.passing, Ring)
        choosers = set(seen.live if is_choosing else ()) - {seen.seat, *seen.waiting_for}
        self._choosers = [seat for seat in sorted(choosers) if seen.hand_sizes[seat]]
        self._chosen = [seen.choice if seat == seen.seat else None for seat in seats]
        try:
            self._placing = self._follow(Trail(seen, table, story), hidden, unseen)
        except BrokenTrail:
            self._placing = Placing(list(unseen.elements()), [])

    def sample(self) -> State:
        random, seats = self._rng.random, len(self._known)
        cards = tuple(self._placing.order(random) or ())
        parts = [cards[cut] for cut in self._cuts]
        hands = tuple([known or part for known, part in zip(self._known, parts, strict=False)])
        chosen = self._chosen.copy()
        for seat in self._choosers:
            chosen[seat] = hands[seat][int(random() * len(hands[seat]))]
        table, piles = self._table(f"{self._rng.getrandbits(128):032x}"), tuple(parts[seats:-1])
        return State(table, self._progress, hands, tuple(chosen), parts[-1], piles, self._seen.turn)

    def _table(self, seed: str) -> Table:
        seen = self._seen
        return Table(seen.variant, seed, seen.players, seen.dealer, seen.round, self._reshuffles)

    def _follow(self, trail: Trail, hidden: list[int], unseen: Counter[Card]) -> Placing:
        masks = [trail.hands[seat] for seat in self._seen.live for _ in range(hidden[seat])]
        masks += [*chain(*trail.piles.values()), *[trail.stock] * self._seen.stock_size]
        parted = Counter(trail.parted.values())
        bound = [
            (card, [place for place, mask in enumerate(masks) if mask & bit])
            for bit, card in trail.parted.items()
        ]
        if parted - unseen or len(masks) != unseen.total() or not all(p for _, p in bound):
            raise BrokenTrail
        placing = Placing(list((unseen - parted).elements()), bound)
        if placing.order(lambda: 0.0) is None:
            raise BrokenTrail
        self._reshuffles = trail.reshuffles
        return placing

    def _invent_sets(self, pack: Cards) -> Sets:
        """In a scramble, a set for the opener, so that the first touch was good."""
        seen = self._seen
        if seen.phase is not Phase.SCRAMBLE or not seen.holders:
            return ()
        opener = seen.holders[0]
        is_own = opener == seen.seat and seen.has_set
        hand = seen.hand if is_own else find_a_set(seen.variant, pack, self._rng)
        if hand is None:
            raise PensError(
                f"No hand was found to meet the goal {seen.variant.goal.name!r}, "
                "and a scramble needs one."
            )
        return ((opener, hand),)
