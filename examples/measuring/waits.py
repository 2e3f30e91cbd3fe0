"""What people wait for, each against the least work that it must contain."""

import json
from functools import partial
from itertools import islice

import pens
from pens.bots import Collector, play, simulate
from pens.live import Room

from .timing import Figure, ratio

COLLECTORS = [Collector()] * 4


def bare_moves(records):
    """The same games with no bots: list the moves of the seat that is to play, and play one."""
    for record in records:
        state = pens.new_game(4, record.variant, seed=record.seed)
        for action in record.actions:
            pens.legal_actions(state, getattr(action, "seat", 0))
            state = pens.apply(state, action)


def bots_against_bare_moves(variant, games, repeats):
    records = [play(COLLECTORS, variant, seed=f"1/{game}") for game in range(games)]
    with_bots = partial(simulate, COLLECTORS, variant, games=games, seed=1)
    return ratio(with_bots, partial(bare_moves, records), repeats)


def states_of(variant, count):
    """Every third state of some games between collectors."""
    records = (play(COLLECTORS, variant, seed=seed) for seed in range(count))
    states = (step.state for record in records for step in pens.replay(record))
    return list(islice(states, 0, 3 * count, 3))


def messages_against_dumps(variant, count, repeats):
    """All that a room has to say to a seat after each step of a game."""
    room, messages = Room(pens.Record(4, variant, 1, []), dict(enumerate(COLLECTORS))), []
    while len(messages) < count and not room.state.winners:
        steps = room.advance(room.wakes_at)
        messages.append(room.news(0, steps))
    data = pens.to_data(messages)
    return ratio(
        lambda: [pens.to_json(news) for news in messages],
        lambda: [json.dumps(each, separators=(",", ":")) for each in data],
        repeats,
    )


def loading_against_loads(states, repeats):
    texts = list(map(pens.to_json, states))
    return ratio(
        lambda: [pens.from_json(pens.State, text) for text in texts],
        lambda: [json.loads(text) for text in texts],
        repeats,
    )


def samples_against_deals(variant, count, repeats):
    """At the first reach of several games, with all the events that seat 0 has seen."""
    samplers = []
    for seed in range(5):
        events = []
        for step in pens.replay(play(COLLECTORS, variant, seed=seed)):
            events += step.events(0)
            if step.state.feinting:
                break
        samplers.append(pens.sample_states(pens.view(step.state, 0), events, seed=1))
    ready = pens.new_game(4, variant, seed=1)
    return ratio(
        lambda: [next(samples) for samples in samplers for _ in range(count)],
        lambda: [pens.deal(ready) for _ in samplers for _ in range(count)],
        repeats,
    )


def figures(scale, repeats):
    for variant, games, most in (pens.SPOONS, scale // 5 + 1, 7), (pens.PENS, 10 * scale, 5):
        name, states = variant.name, states_of(variant, 50 * scale)
        bots = bots_against_bare_moves(variant, games, repeats)
        yield Figure(f"{name}: simulate against its bare moves", bots, at_most=most)
        messages = messages_against_dumps(variant, 50 * scale, repeats)
        yield Figure(f"{name}: a room's message against json.dumps", messages, at_most=2)
        loading = loading_against_loads(states, repeats)
        yield Figure(f"{name}: loading a state against json.loads", loading, at_most=8)
        samples = samples_against_deals(variant, 10 * scale, repeats)
        yield Figure(f"{name}: a sampled state against a deal", samples, at_most=2)
