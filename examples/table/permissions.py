"""Who may do what. Nobody can spoil a game that others are playing, or be stuck behind one."""

from pauses import PlayersPause
from table import Table


def why_not_start(table: Table, key: str) -> str | None:
    """A game's own players may cut it short if the rest are away, and anyone if all have gone."""
    others, guests = table.playing().keys() - {key}, table.seating.guests
    is_own = key in table.seating.owners
    if not (all(map(table.is_away, others)) if is_own else others.isdisjoint(table.clients)):
        return (
            "Others are still playing. For another game, wait for this one to end, have them "
            "press Leave, or open a new table."
        )
    if key not in guests and not guests.keys().isdisjoint(table.clients):
        return "Others are at this table, so take a seat before you pick a game."
    return None


def may_start(table: Table, key: str) -> bool:
    return why_not_start(table, key) is None


def may_sit(table: Table, key: str) -> bool:
    guests = table.seating.guests
    return key not in guests and len(guests) - len(table.replaceable()) < table.settings.seats


def may_pause(table: Table, key: str) -> bool:
    return key in table.playing() and type(table.pause) is not PlayersPause


def may_carry_on(table: Table, key: str) -> bool:
    """A player may end any pause. Another guest may once it is long, or all players are away."""
    if key in table.playing():
        return table.pause is not None
    is_long = isinstance(table.pause, PlayersPause) and table.pause.is_long
    return table.has_stopped and key in table.seating.guests and (is_long or all_are_away(table))


def may_remove(table: Table, key: str, other: str) -> bool:
    """Anyone may remove a guest who is away, but a visitor not from a game that someone plays."""
    if other == key or not table.is_away(other):
        return False
    return key in table.seating.owners or other not in table.playing() or all_are_away(table)


def all_are_away(table: Table) -> bool:
    return all(map(table.is_away, table.playing()))
