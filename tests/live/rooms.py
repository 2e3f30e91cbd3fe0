import pens
from pens.bots import Bot
from pens.live import Room, Snapshot, Timing

NO_SETS = {0: "Ac Ad Ah Ks", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh As"}
ANN_HAS_ACES = {0: "Ac Ad Ah As", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh Ks"}
PIG = pens.PRESETS["pig"]


class Broken(Bot):
    def act(self, view, events, rng):
        raise RuntimeError(f"I hold {view.hand}")


class Absent(Bot):
    """A stand-in that leaves every move to the deadline."""

    move_time = 3600

    def act(self, view, events, rng):
        return None


def dealt(hands=NO_SETS, bots=None, variant=PIG, seed=7, players=None, **timing):
    """A room whose first round has just been dealt, at time 0."""
    others = {key: timing.pop(key) for key in ("stand_in", "now") if key in timing}
    names = ["Ann", "Bo", "Cy", "Di"][: players or len(hands)]
    record = pens.Record(names, variant, seed, [pens.Deal(hands=hands)])
    return Room(record, bots, timing=Timing(**timing), **others)


def played(room, until):
    """The time and action of all that has been played since the deal."""
    room.advance(until)
    pairs = zip(room.times, room.record.actions, strict=True)
    return [(time, action) for time, action in pairs if time is not None]


def actions(room, until):
    return [action for _, action in played(room, until)]


def restored(room, bots=None, **keywords):
    """The room, by way of JSON."""
    snapshot = pens.from_json(Snapshot, pens.to_json(room.snapshot()))
    assert snapshot == room.snapshot()
    return Room.restore(snapshot, bots, **keywords)


def timeline(room, until):
    """The time and action of each step still to come, for a room that may have no record."""
    return [(step.time, step.action) for step in room.advance(until)]


def errors_until(room, until):
    errors = []
    while len(errors) < 100:
        try:
            room.advance(until)
        except pens.PensError as error:
            errors.append(error)
        else:
            break
    return errors


class Post:
    """A host that follows the manual, and keeps all that it sends."""

    def __init__(self, room):
        self.room, self.sent = room, []

    def wait(self, until):
        while self.room.wakes_at <= until:
            self.tick(self.room.wakes_at)
        self.tick(until)

    def submit(self, action, now, **how):
        self.wait(now)
        self.room.submit(action.seat, action, now, **how)
        self.wait(now)

    def tick(self, now):
        outbox = self.room.outbox(self.room.advance(now))
        self.sent += [(seat, pens.to_json(news)) for seat, news in outbox.items()]

    def sent_to_all_but(self, seat):
        return [each for each in self.sent if each[0] != seat]
