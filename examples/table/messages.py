"""What a client is told: who is at the table, and of the game only its own seat's `News`."""

from collections.abc import Sequence

from client import Client, Message
from table import Table

import pens


def welcome(table: Table, key: str) -> Message:
    menu = [
        {"key": choice, "name": game.variant.name, "about": game.about}
        for choice, game in table.settings.menu.items()
    ]
    return {"type": "welcome", "table": table.id, "key": key, "menu": menu}


def tell(table: Table, client: Client, steps: Sequence[pens.Step]) -> None:
    """Send all that the page draws, if any is new. An empty message would betray a sneak."""
    news, people = table.news(client.key, steps), of_the_people(table, client)
    if (news and news.events) or (news, people) != client.told:
        client.told = news, people
        card_names = news and [card.name for card in news.view.hand]
        game = {"news": news and pens.to_data(news), "card_names": card_names}
        client.send({"type": "update"} | people | game)


def of_the_people(table: Table, client: Client) -> Message:
    guests = table.seating.guests
    return {
        "name": guests.get(client.key),
        "held": [{"key": key, "name": name} for key, name in guests.items() if key in client.held],
        "guests": [
            {"name": name, "is_here": key in table.clients, "waits_for": table.waits_for(key)}
            for key, name in guests.items()
        ],
        "waits_for": table.waits_for(client.key),
        "seats": table.settings.seats,
        "may_start": table.may_start(client.key),
        "game": table.game,
    }


def announce(table: Table, sender: Client, sentence: str) -> None:
    for client in table.clients.values():
        if client is not sender:
            client.send({"type": "notice", "message": sentence})


def refusal(table: Table, key: str, error: pens.PensError) -> Message:
    message: Message = pens.to_data(error)
    if isinstance(error, pens.IllegalAction) and (news := table.news(key)):
        message["message"] = pens.describe(error, news.view)
    return message
