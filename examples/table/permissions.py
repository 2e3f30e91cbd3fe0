"""Who may do what. Nobody can spoil a game that others are playing, or be stuck behind one."""

from pauses import PlayersPause
from table import Table


def may_start(table: Table, key: str) -> bool:
    """A game's own players may cut it short if the rest are away, and anyone if all have gone."""
    others = table.playing().keys() - {key}
    if key in table.seating.owners:
        return all(map(table.is_away, others))
    return others.isdisjoint(table.clients)


def may_pause(table: Table, key: str) -> bool:
    return key in table.playing() and not isinstance(table.pause, PlayersPause)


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
