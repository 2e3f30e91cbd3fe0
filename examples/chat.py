"""How people fare against bots in a chat, where a message takes seconds to answer.

python examples/chat.py [--games N]

Two scripted players sit with two Veterans, so losing half of the rounds is fair. Each reads what
the room sends, and answers from 2 to 6 seconds later. docs/hosting.md gives the results.
"""

import argparse
import contextlib
import heapq
import random

import pens
from pens.bots import Collector, Veteran
from pens.live import Room, Timing

SLOW_TIMING = Timing(reach=3, stealth=6, recovery=4, after_round=10, idle=120)
SLOW_BOT = Veteran(move_time=4, notice_time=4, glance_time=12)
FIVE_ROUNDS = pens.PRESETS["pig"].replace(rounds=5)


def answer(news, announces_tokens, rng):
    """Unless tokens are announced, a player misses one until they look at the table to move."""
    view = news.view
    has_cards_to_move = view.seat in view.waiting_for
    knows_of_a_token = view.holders and (announces_tokens or has_cards_to_move)
    if pens.Grab(view.seat) in view.legal and (news.has_set or knows_of_a_token):
        return pens.Grab(view.seat)
    return pens.Choose(view.seat, Collector().pick(view, rng)) if has_cards_to_move else None


def losers(seed, timing, bot, announces_tokens):
    """Who lost each round of one game, with the players in seats 0 and 2."""
    room = Room(pens.new_game(4, FIVE_ROUNDS, seed=seed), {1: bot, 3: bot}, timing=timing)
    rng, on_their_way = random.Random(seed), []
    while not room.state.winners:
        now = min([room.wakes_at, *(message[0] for message in on_their_way)])
        if on_their_way and on_their_way[0][0] == now:
            _, seat, round, move = heapq.heappop(on_their_way)
            with contextlib.suppress(pens.IllegalAction):
                room.submit(seat, move, now, round=round)
        steps = room.advance(now)
        for seat, news in room.outbox(steps).items():
            move = None if seat is None else answer(news, announces_tokens, rng)
            typing = [type(message[3]) for message in on_their_way if message[1] == seat]
            if move and type(move) not in typing:
                heapq.heappush(on_their_way, (now + rng.uniform(2, 6), seat, news.view.round, move))
        yield from (s.before.outcome.loser for s in steps if s.action == pens.Eliminate())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=200, help="of five rounds, for each table")
    games = parser.parse_args().games
    tables = {
        "no change": (Timing(), Veteran(), False),
        "a slow timing": (SLOW_TIMING, Veteran(), False),
        "and tokens announced": (SLOW_TIMING, Veteran(), True),
        "and slow bots": (SLOW_TIMING, SLOW_BOT, True),
    }
    for name, table in tables.items():
        lost = [loser in (0, 2) for seed in range(games) for loser in losers(seed, *table)]
        print(f"{name:22}the players lose {sum(lost) / len(lost):.0%} of {len(lost):,} rounds")


if __name__ == "__main__":
    main()
