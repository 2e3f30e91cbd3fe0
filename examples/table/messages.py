"""What a client is told: who is at the table, and of the game only its own seat's `News`."""

from collections.abc import Iterable

from client import Client, Message
from logs import log_of, verdict_of
from pauses import PlayersPause, RestartPause, UnwatchedPause
from permissions import may_carry_on, may_pause, may_remove, may_sit, may_start, why_not_start
from table import Outbox, Table

import pens
from pens.bots import LEVELS


def welcome(table: Table, key: str) -> Message:
    menu = [
        {"key": choice, "name": variant.name, "about": about, "rules": pens.how_to_play(variant)}
        for choice, (variant, about) in table.settings.menu.items()
    ]
    controls = [pens.PHRASES[f"controls.{move}"] for move in ("grab", "sneak", "feint")]
    choices = {"menu": menu, "levels": list(LEVELS), "controls": controls}
    return {"type": "welcome", "table": table.id, "key": key, **choices}


def tell(table: Table, client: Client, outbox: Outbox) -> None:
    """Send all that the page draws, if the room has news for its seat or the table has changed."""
    seat, about = table.seating.owners.get(client.key), about_the_table(table, client)
    if seat in outbox or about != client.told:
        client.told = about
        news = outbox.get(seat) or table.news(client.key)
        game = {
            "news": news and pens.to_data(news),
            "card_names": news and [card.name for card in news.view.hand],
            "log": log_of(table.logs, seat),
            "verdict": verdict_of(table.logs, seat),
        }
        client.send({"type": "update"} | about | game)


def about_the_table(table: Table, client: Client) -> Message:
    guests, owners = table.seating.guests, table.seating.owners
    return {
        "name": guests.get(client.key),
        "held": [{"key": key, "name": name} for key, name in guests.items() if key in client.held],
        "guests": [
            {
                "name": name,
                "is_playing": key in table.playing(),
                "is_away": table.is_away(key),
                "may_be_removed": may_remove(table, client.key, key),
                "waits_for": table.waits_for(key),
            }
            for key, name in guests.items()
        ],
        "waits_for": table.waits_for(client.key),
        "seats": table.settings.seats,
        "is_playing": client.key in table.playing(),
        "offline": [seat for key, seat in table.playing().items() if key not in table.clients],
        "gone": {owners[key]: how for key, how in table.seating.gone.items()},
        "level": table.seating.level,
        "may_sit": may_sit(table, client.key),
        "may_start": may_start(table, client.key),
        "why_not_start": why_not_start(table, client.key),
        "may_pause": may_pause(table, client.key),
        "may_carry_on": may_carry_on(table, client.key),
        "why_stopped": why_stopped(table, client.key),
        "game": table.game,
    }


def why_stopped(table: Table, key: str) -> str | None:
    """Who paused the game, and whom it waits for. The room knows neither."""
    if not table.has_stopped:
        return None
    away = [other for other in table.playing() if other != key and table.is_away(other)]
    match table.pause:
        case RestartPause() if table.missing():
            return f"The server has restarted. The game waits for {names(table, table.missing())}."
        case RestartPause():
            return (
                f"Get ready! A bot plays for {names(table, away)}."
                if away
                else "Everyone is back. Get ready!"
            )
        case UnwatchedPause(by):
            return f"The game waits for {'you' if key in table.playing() else by}."
        case PlayersPause(by):
            who = "You have" if by == table.seating.guests.get(key) else f"{by or 'A player'} has"
            waiting = f" It waits for {names(table, away)}." if away else ""
            return f"{who} paused the game.{waiting}"
    if key in table.playing():
        return None  # it waits for this player too, as the room's prompt says
    return f"The game waits for {names(table, away)}."


def names(table: Table, keys: Iterable[str]) -> str:
    *others, last = (table.seating.guests[key] for key in keys)
    return f"{', '.join(others)} and {last}" if others else last


def announce(table: Table, sender: Client, sentence: str) -> None:
    for client in table.clients.values():
        if client is not sender:
            client.send({"type": "notice", "message": sentence})


def refusal(table: Table, key: str, error: pens.PensError) -> Message:
    message: Message = pens.to_data(error)
    if isinstance(error, pens.IllegalAction) and (news := table.news(key)):
        message["message"] = pens.describe(error, news.view)
    return message
