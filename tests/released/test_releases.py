"""What each release stored still opens, and plays on the same. Its samples never change."""

import json
from functools import cache
from pathlib import Path

import pytest

import pens
from pens.live import News, Snapshot
from tests.saving.helpers import holds

HERE = Path(__file__).parent
RELEASES = sorted(folder.name for folder in HERE.glob("[0-9]*"))
each_release = pytest.mark.parametrize("release", RELEASES)
# A user's goal, under a name that 1.1 gave to one of its own.
MY_RUN = pens.Goal("in sequence", lambda hand: sum(card.value > 7 for card in hand))


@cache
def samples(release):
    """Pairs of what was stored, as data, and the value that it opens as."""
    found = []
    for line in (HERE / release / "samples.txt").read_text(encoding="utf-8").splitlines():
        name, text = line.split(" ", 1)
        kind = getattr(pens, name, None) or getattr(pens.live, name)
        found.append((json.loads(text), pens.from_json(kind, text, goals=[MY_RUN])))
    return found


def everything_in(record):
    """Every value that a host of this game could store or send."""
    yield from (record, record.variant)
    for step in pens.replay(record):
        yield from (step.action, step.state)
        for seat in (*range(len(step.state.players)), None):
            yield from (pens.view(step.state, seat), *step.events(seat))


def without_order(value):
    """Older states did not keep the order of their reaches."""
    if not isinstance(value, pens.State):
        return value
    return json.dumps(pens.to_data(value) | {"reaches": value.feinting})


@each_release
def test_every_sample_opens_whole_and_can_be_stored_again(release):
    for old, value in samples(release):
        assert pens.from_json(type(value), pens.to_json(value), goals=[MY_RUN]) == value
        if isinstance(value, Snapshot):
            assert value.state.hands == pens.from_json(pens.State, old["state"]).hands
        else:
            assert holds(pens.to_data(value), old), old


@each_release
def test_the_stored_games_still_give_the_states_views_and_events_stored_from_them(release):
    values = [value for _, value in samples(release) if not isinstance(value, Snapshot | News)]
    records = [value for value in values if isinstance(value, pens.Record)]
    today = {without_order(value) for record in records for value in everything_in(record)}
    assert len(records) >= 5
    assert [value for value in values if without_order(value) not in today] == []
