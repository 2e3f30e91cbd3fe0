"""A user's program, which must pass mypy strict against the wheel with no casts or ignores."""

from random import Random
from typing import assert_type

import pens
from pens.bots import Bot, Collector
from pens.live import Room


class Snob(Bot):
    def pick(self, view: pens.View, rng: Random) -> pens.Card:
        return min(view.hand)


def reds(hand: tuple[pens.Card, ...]) -> int:
    return sum(card.suit in "cs" for card in hand)


house = pens.SPOONS.replace(pace="free", goal=pens.Goal("reds", reds), lives=2)
game = pens.deal(pens.new_game(["Ann", "Bo"], house, seed=7), hands={0: "Ah Ad 2h 2d"})
game = pens.discard(pens.draw(game, 1, "stock"), 1, game.hands[1][0])
step = pens.step(game, pens.Race({0: 0.25, 1: 1}), round=game.round)
for event in step.events(None):
    if isinstance(event, pens.RoundEnded):
        print(step.state.players[event.outcome.loser].name, event.outcome.reason)

assert_type(pens.from_json(pens.State, pens.to_json(game), goals=[house.goal]), pens.State)
assert_type(pens.from_json(pens.Action, pens.to_data(pens.Discard(0, "Kd"))), pens.Action)
assert_type(pens.PassTick({0: "Kd", 1: pens.Card("2", "c")}).cards[0][1], pens.Card)

try:
    pens.apply(game, pens.read_action('{"type": "choose", "card": "Ah"}', 0))
except pens.IllegalAction as error:
    assert_type(error.code, pens.Refusal)

record = pens.Record(2, pens.PENS, 7, [pens.Deal(hands={0: ["Ah", "As", "Ad", "Ac"]})])
print(record, pens.bots.simulate([Snob(), Collector(jumpiness=0.5)], games=2, seed=1).rounds)

for action in (*pens.legal_actions(game, 0), *pens.view(game, 0).legal):
    assert_type(action.seat, pens.Seat)
move: pens.SeatAction = pens.read_action('{"type": "feint"}', 0)

room = Room(record, {1: Snob()}, now=0)
room.submit(move.seat, move, 0.5, round=1, lag=0.05)
for step in room.advance(2):
    seen = pens.view(step.state, 0)
    assert_type(pens.to_json([seen, *step.events(0)]), str)
    assert_type(next(pens.sample_states(seen, seed=1)), pens.State)
print(pens.describe(seen, seen), len(pens.to_svg(seen)), pens.round_rows(room.record))

pens.bots.Veteran(**pens.bots.LEVELS["easy"])


def misspelt() -> None:
    """With --strict, an ignore that is not needed is an error."""
    pens.bots.Veteran(notice_tim=1)  # type: ignore[call-arg]
    pens.bots.Bluffer(notice_tim=1)  # type: ignore[call-arg]
