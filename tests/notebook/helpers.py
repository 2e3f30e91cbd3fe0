"""What the tests of the notebook game share."""

import json

import pens
from pens.bots import Bot, Collector
from pens.notebook import Game

SLOW = Collector(move_time=1000, notice_time=1000, glance_time=1000)
ANY_HAND = pens.Goal("anything", lambda hand: 0)
LARGEST_HAND = pens.SPOONS.replace(name="Big", hand_size=8, goal=pens.Goal("hard", lambda hand: 1))


class Broken(Bot):
    def pick(self, view, rng):
        raise RuntimeError("<i>no</i>")


class Kernel:
    def __init__(self, bots=(SLOW, SLOW), variant=pens.PENS, **options):
        self.game, self.seconds = Game(bots, variant, seed=1, **options), 0

    @property
    def moves(self):
        return [move for move in self.game.record.actions if getattr(move, "seat", None) == 0]

    @property
    def hand(self):
        *_, last = pens.replay(self.game.record)
        return last.state.hands[0]

    def answer(self, content):
        """All that is sent to the page in reply to one of its messages."""
        replies, self.seconds = [], self.seconds + content["seconds"]
        self.game.comm.send = lambda data, buffers: replies.append(json.loads(json.dumps(data)))
        message = {"method": "custom", "content": content}
        self.game._handle_msg({"content": {"data": message}, "buffers": []})
        return replies


def out_of_view(page):
    """The tokens, cards and buttons that a click at their top or their bottom would miss."""
    return page.locator("[data-spot=grab], .pens-game button:visible").evaluate_all(
        """elements => elements.filter(element => {
            const { x, width, top, bottom } = element.getBoundingClientRect();
            const at = y => element.getRootNode().elementFromPoint(x + width / 2, y);
            return at(top + 1) !== element || at(bottom - 1) !== element;
        }).map(element => element.dataset.name ?? "tokens")"""
    )
