"""What a page may ask of its table, and what each request does."""

from dataclasses import replace

from client import Message
from names import as_name, look_of
from pauses import PlayersPause
from permissions import may_carry_on, may_pause, may_remove, may_start, why_not_start
from seating import Seating
from table import Table

import pens
from pens.bots import LEVELS
from pens.live import Room


def carry_out(message: object, table: Table, key: str, now: float) -> str | None:
    """Do what a client asks. Gives a notice for the others at the table, if they need one.

    Raises:
        PensError: If the message is unknown or is refused. Nothing has changed then.
    """
    name = table.seating.guests.get(key)
    match message:
        case {"game": game} if game != table.game:
            raise pens.PensError("That was meant for another game.")
        case {"do": "play", "game": _, "message": dict(for_the_room)}:
            play(table, key, for_the_room, now)
        case {"do": "sit", "name": str(typed)}:
            table.seating = seating_with(table, key, typed)
            if key in table.playing():  # they were removed, and may have their seat back
                table.seating = table.seating.with_gone(key, None)
        case {"do": "look", "is_looking": bool(is_looking)}:
            table.clients[key].is_looking = is_looking
        case {"do": "level", "level": str(level)} if level in LEVELS:
            if not may_start(table, key):
                raise pens.PensError(why_not_start(table, key))
            table.seating = replace(table.seating, level=level)
        case {"do": "start", "choice": str(choice), "name": str(typed)}:
            was_in_play = table.game_in_play is not None
            start(table, key, choice, typed, now)
            if was_in_play:
                return f"{table.seating.guests[key]} has ended the last game."
        case {"do": "pause"}:
            pause(table, key, now)
        case {"do": "carry_on"}:
            carry_on(table, key, now)
        case {"do": "leave"}:
            was_playing = key in table.playing()
            leave(table, key, now)
            if was_playing:
                return f"{name} has left."
        case {"do": "remove", "name": str(other)}:
            remove(table, key, other, now)
            return f"{name or 'A visitor'} has removed {other}, who was away."
        case _:
            raise pens.PensError("The table does not know that message.")
    return None


def play(table: Table, key: str, message: Message, now: float) -> None:
    """Pass on a move, or a wish to have the seat back from its bot."""
    room, seat = place_of(table, key)
    room.receive(seat, message, now, lag=table.clients[key].lag)


def start(table: Table, key: str, choice: str, name: str, now: float) -> None:
    """Begin a game, and seat the starter as `name` if need be."""
    if choice not in table.settings.menu:
        raise pens.PensError("That game is not on the menu.")
    if not may_start(table, key):
        raise pens.PensError(why_not_start(table, key))
    seating = table.seating if key in table.seating.guests else seating_with(table, key, name)
    table.begin(seating, table.settings.menu[choice].variant, now)


def pause(table: Table, key: str, now: float) -> None:
    place_of(table, key)
    if may_pause(table, key):  # or else another was quicker
        table.set_pause(PlayersPause(table.seating.guests[key], now), now)


def carry_on(table: Table, key: str, now: float) -> None:
    """Go on with a game that has stopped. Bots play for those who may not be looking."""
    if not table.has_stopped:
        return  # another was quicker
    if not may_carry_on(table, key):
        raise pens.PensError("Only those who are playing can carry on.")
    playing = table.playing()
    for player in playing:
        if key not in playing or player not in table.clients:
            room, seat = place_of(table, player)
            room.cover(seat, now)
    table.set_pause(None, now)


def leave(table: Table, key: str, now: float) -> None:
    if key in table.playing():
        room, seat = place_of(table, key)
        room.host(pens.Forfeit(seat), now)
        table.seating = table.seating.with_gone(key, "left")
    table.unseat(key, now)


def remove(table: Table, key: str, name: str, now: float) -> None:
    """Unseat someone who is away. A bot plays out their game, so it costs the others nothing."""
    other = next((other for other, own in table.seating.guests.items() if own == name), None)
    if other is None or not may_remove(table, key, other):
        raise pens.PensError("Only someone who is away can be removed.")
    if other in table.playing():
        room, seat = place_of(table, other)
        room.cover(seat, now)
        table.seating = table.seating.with_gone(other, "removed")
    table.unseat(other, now)


def seating_with(table: Table, key: str, typed: str) -> Seating:
    """The seating with one more guest, for whom any who have gone make way if need be."""
    seating, name, seats = table.seating, as_name(typed), table.settings.seats
    if key in seating.guests:
        raise pens.PensError("You have a seat already.")
    namesake = seating.guest_called(name)
    for other in sorted(table.replaceable(), key=lambda other: other != namesake):
        if len(seating.guests) >= seats or other == namesake:
            seating = seating.without(other)
    if len(seating.guests) >= seats:
        raise pens.PensError(f"All {seats} seats are taken. You can watch.")
    players = table.game_in_play.players if table.game_in_play else ()
    others = [p.name for seat, p in enumerate(players) if seat != seating.owners.get(key)]
    if look_of(name) in map(look_of, [*seating.guests.values(), *others]):
        raise pens.PensError(f"The name {name} is taken. Pick another.")
    return seating.with_guest(key, name)


def place_of(table: Table, key: str) -> tuple[Room, int]:
    if table.room is None or key not in table.playing():
        raise pens.PensError("You have no seat in this game.")
    return table.room, table.seating.owners[key]
