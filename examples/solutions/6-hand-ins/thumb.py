"""A hand-in that follows a reach by a rule of thumb, and bluffs once."""

import pens
from pens.bots import Collector


class Follower(Collector):
    """A collector that asks `believes` whether to follow each reach that it notices."""

    jumpiness = 0

    def act(self, view, events, rng):
        for event in events:
            if isinstance(event, pens.Dealt):
                self.dealt, self.passes = event.hand, []
            elif isinstance(event, pens.Passed):
                self.passes.append((event.gave.rank, event.got.rank))
        reaching = [seat for seat in view.feinting if seat != view.seat]
        is_news = any(isinstance(event, pens.Reached) for event in events)
        if reaching and is_news and not view.holders and self.believes(view, reaching):
            return pens.Grab(view.seat)
        return super().act(view, events, rng)


class Thumb(Follower):
    def believes(self, view, reaching):
        held = {card.rank for card in view.hand}
        if len(held) == 4 or not self.passes:
            return len(held) < 4  # a Veteran never bluffs before the first pass
        gave, _ = self.passes[-1]
        clues = [
            len(reaching) > 1,
            len(held) <= 2,
            (gave not in held) == (view.passes_to in reaching),
            len(self.passes) >= 4,
        ]
        return sum(clues) >= 3


class OneBluff:
    """Bluffs once, after opening a round honestly. Put it before a bot among a class's bases."""

    is_trusted = has_bluffed = False

    def act(self, view, events, rng):
        move = super().act(view, events, rng)
        for event in events:
            if isinstance(event, pens.RoundEnded) and event.outcome.reason == "too_slow":
                self.is_trusted |= event.outcome.opener == view.seat
        if self.is_trusted and not self.has_bluffed and isinstance(move, pens.Choose):
            self.has_bluffed = True
            return pens.Feint(view.seat)
        return move


class Mine(OneBluff, Thumb):
    pass
