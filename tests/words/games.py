"""Games of random moves, with every sentence that they give rise to."""

import random
from functools import cache

import pens
from pens import Choose, Discard, Draw, Feint, Grab

NAMES = ["Ana", "Beto", "Cruz", "Dora", "Eva", "Fito", "Gil", "Hugo"]
VARIANTS = [
    pens.PENS.replace(hand_size=2, lives=3, direction="alternate", token="egg"),
    pens.PENS.replace(word="XZ", ending="first_out", token="cork"),
    pens.PENS.replace(ending="last_two"),
    pens.SPOONS.replace(hand_size=2, word="XZ", jokers=8, goal=pens.GOALS["jokers wild"]),
    pens.SPOONS.replace(hand_size=2, word="XZ", pace="free", draws="first", claim="toucher"),
    pens.SPOONS.replace(
        hand_size=2, word="XZ", jokers=1, matched=True, when_empty="reshuffle", direction="right"
    ),
    pens.SPOONS.replace(hand_size=2, word="", ranks="AK7", rounds=3, next_dealer="opener"),
]


def any_action(state, rng):
    """Mostly a legal move, and now and then anything at all."""
    seat = rng.randrange(len(state.players))
    if rng.random() < 0.25:
        card, source = rng.choice(["Ac", "2c", "Xx"]), rng.choice([None, "stock", "pile"])
        wild = [Choose(seat, card), Discard(seat, card), Draw(seat, source), Feint(seat)]
        return rng.choice([*wild, Draw(seat), pens.PassTick(), pens.Deal(), pens.Penalize(seat)])
    if rng.random() < 0.01:
        return rng.choice([pens.Redeal(), pens.Forfeit(seat)])
    if state.phase == "ready" and len(state.players) < len(NAMES) and rng.random() < 0.1:
        return pens.AddPlayer(NAMES[len(state.players)])
    view = pens.view(state, seat)
    if rng.random() < (0.4 if view.has_set or view.holders else 0.03):
        return Grab(seat)
    moves = [move for move in view.legal if type(move) not in (Feint, Grab)]
    return pens.due(state) or rng.choice(moves or [Draw(seat)])


@cache
def moments(seed):
    """Each try of a game: the state afterwards, and the step or the refusal that it gave."""
    rng, found = random.Random(seed), []
    state = pens.new_game(NAMES[: rng.choice([3, 4, 7])], VARIANTS[seed % len(VARIANTS)], seed=seed)
    while len(found) < 250 and sum(bool(then.winners) for then, _ in found[-3:]) < 3:
        try:
            result = pens.step(state, any_action(state, rng), round=rng.choice([None] * 30 + [0]))
            state = result.state
        except pens.IllegalAction as error:
            result = error
        found.append((state, result))
    return found


def things_to_describe(seeds):
    """Each event, refusal and prompt of these games, with a view, for every listener."""
    for seed in seeds:
        for state, result in moments(seed):
            for seat in [*range(len(state.players)), None]:
                view = pens.view(state, seat)
                values = [*result.events(seat), view] if isinstance(result, pens.Step) else [result]
                yield from ((value, view) for value in values)
