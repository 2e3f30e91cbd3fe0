import asyncio
import re
import sys
import threading
from collections import Counter
from html.parser import HTMLParser
from itertools import combinations

import numpy as np
import pytest

import pens
from pens.bots import Bluffer, Bot, BotError, Collector, RandomBot, Sneak, Watcher, play, simulate
from tests.helpers import bad_value

ONE_ROUND = pens.PENS.replace(ending="first_out")


def with_records(bots, variant=pens.PENS, **keywords):
    records = []
    return simulate(bots, variant, on_game=records.append, **keywords), records


def column(results, key):
    return [row[key] for row in results.rows]


def final_state(record):
    *_, last = pens.replay(record)
    return last.state


def assert_it_replays(message, bots, variant=pens.PENS):
    fault, call = re.fullmatch(r"(.*) To replay it, use (.*)\.", message).groups()
    with pytest.raises(pens.PensError, match=f"^{re.escape(fault)} To replay"):
        eval(call, {"play": play, "bots": bots, "variant": variant})


class Quits(Bot):
    """Ends a game at once, for tests of seating."""

    def act(self, view, events, rng):
        return pens.Grab(view.seat)


@pytest.mark.parametrize(("bots", "seats"), [(3, 2), (6, 2), (7, 3), (8, 4), (12, 4), (6, 5)])
def test_all_play_equally_often_in_each_seat_and_meet_about_equally(bots, seats):
    games, names = bots * (bots - 1), [f"{n:02}" for n in range(bots)]
    results, records = with_records(
        list(map(Quits, names)), ONE_ROUND, games=games, seed=1, table_size=seats
    )
    assert (results.games, len(records)) == (games, games)
    assert column(results, "games") == [seats * (bots - 1)] * bots
    in_seat = Counter(pair for record in records for pair in enumerate(record.players))
    assert in_seat == {(seat, name): bots - 1 for seat in range(seats) for name in names}
    met = Counter(pair for record in records for pair in combinations(sorted(record.players), 2))
    fair = seats * (seats - 1)  # games times pairs at a table, over all pairs
    assert len(met) == bots * (bots - 1) / 2
    assert all(abs(count - fair) <= 2 for count in met.values())


def test_rates_are_out_of_the_games_that_a_bot_played():
    results, records = with_records([Collector()] * 5, games=13, seed=1, table_size=3)
    for row in results.rows:
        players = (player for record in records for player in final_state(record).players)
        places = [player.place for player in players if player.name == row["bot"]]
        assert (row["games"], row["wins"]) == (len(places), places.count(1))
        assert row["win_rate"] == places.count(1) / len(places)
        assert row["mean_place"] == sum(places) / len(places)


def test_a_bot_that_never_got_a_seat_has_no_rate():
    results = simulate([Collector()] * 300, games=1, seed=1, table_size=2)
    benched = [row for row in results.rows if not row["games"]]
    assert len(benched) == 298
    assert {(r["win_rate"], r["mean_place"], r["win_low"], r["win_high"]) for r in benched} == {
        (None, None, 0, 1)
    }
    assert "0.0% to 100.0%" in str(results)


def test_a_table_for_all_is_the_same_as_no_table_size():
    bots = [Collector(), Sneak(), Watcher()]
    assert simulate(bots, games=7, seed=1, table_size=3) == simulate(bots, games=7, seed=1)


class Cheat(Collector):
    move_time = notice_time = glance_time = 0.01
    stealthy = True

    def act(self, view, events, rng):
        self.notice_time, self.move_time = 0.001, -5
        return super().act(view, events, rng)


@pytest.mark.parametrize("reflexes", [{}, {"notice_time": 2, "jumpiness": 0.9}])
def test_fixed_reflexes_hold_whatever_a_bot_sets(reflexes):
    rivals = [Bluffer(bluff_rate=0.3, glance_time=9), Sneak()]
    fixed = with_records([Cheat("Ann"), *rivals], games=9, seed=1, reflexes=reflexes)
    honest = [Collector("Ann", **reflexes), Bluffer(bluff_rate=0.3, **reflexes)]
    assert fixed == with_records([*honest, Sneak(stealthy=False, **reflexes)], games=9, seed=1)


def test_sets_and_openings_are_those_of_the_games():
    bots = [Collector(), Bluffer(bluff_rate=0.4), RandomBot(jumpiness=0.6), Sneak()]
    results, records = with_records(bots, games=12, seed=1)
    sets, opened = Counter(), Counter()
    for record in records:
        for step in pens.replay(record):
            if isinstance(step.action, pens.Grab) and not step.before.holders:
                opened[record.players[step.action.seat]] += 1
                for name, hand in zip(record.players, step.before.hands, strict=True):
                    sets[name] += len({card.rank for card in hand}) == 1
    assert {row["bot"]: row["sets"] for row in results.rows} == sets
    assert {row["bot"]: row["opened"] for row in results.rows} == opened
    assert sets != opened


def test_on_game_gets_each_game_in_order_and_changes_nothing():
    bots = {"Ann": Collector("Ann"), "Bo": Sneak("Bo")}
    results, records = with_records(bots.values(), games=70, seed="s")
    assert results == simulate(bots.values(), games=70, seed="s")
    assert records == [
        play(map(bots.get, record.players), seed=f"s/{game}") for game, record in enumerate(records)
    ]
    assert len(records) == 70


def test_an_error_in_on_game_is_the_callers_own():
    with pytest.raises(ZeroDivisionError):
        simulate([Collector()] * 2, games=1, seed=1, on_game=lambda record: 1 / 0)


class Does(Collector):
    def __init__(self, deed, name=None):
        super().__init__(name)
        self.deed = deed

    def act(self, view, events, rng):
        return self.deed(view)


class UnspeakableError(Exception):
    def __str__(self):
        raise RuntimeError


def raising(error):
    def deed(view):
        raise error()

    return deed


@pytest.mark.parametrize(
    ("bot", "problem"),
    [
        (Does(lambda view: 1 / 0), "raised ZeroDivisionError"),
        (Does(lambda view: sys.exit(3)), "raised SystemExit"),
        (Does(raising(asyncio.CancelledError)), "raised CancelledError"),
        (Does(raising(StopIteration)), "raised StopIteration"),
        (Does(raising(UnspeakableError)), "raised"),
        (Does(lambda view: pens.Draw(view.seat)), "played an illegal move"),
        (Does(lambda view: np.zeros(3)), "gave what is not a move"),
        (Does(threading.Lock()), "cannot be copied"),
    ],
)
def test_a_faulty_bot_forfeits_and_the_others_play_on(bot, problem):
    bots = [Collector(), bot, Sneak()]
    results, records = with_records(bots, games=3, seed=1, on_error="forfeit")
    assert column(results, "errors") == [0, 3, 0]
    assert (results.rows[1]["mean_place"], sum(column(results, "wins"))) == (3, 3)
    assert (results.rounds, results.stalls) == (3, 0)
    assert all(pens.Forfeit(record.players.index("Does")) in record.actions for record in records)
    assert all(final_state(record).winners for record in records)
    assert list(results.errors) == ["Does"]
    assert f"'Does' in seat {records[0].players.index('Does')} {problem}" in results.errors["Does"]
    assert results.errors["Does"] in str(results)
    assert_it_replays(results.errors["Does"], bots)
    with pytest.raises(BotError) as caught:
        simulate(bots, games=3, seed=1)
    assert str(caught.value) == results.errors["Does"]
    assert caught.value.seat == records[0].players.index("Does")


def test_ctrl_c_is_no_bots_fault():
    with pytest.raises(KeyboardInterrupt):
        simulate([Does(raising(KeyboardInterrupt))] * 2, games=1, seed=1, on_error="forfeit")


class Fussy(Cheat):
    def pick(self, view, rng):
        if view.round > 1 and rng.random() < 0.3:
            raise RuntimeError(view.hand)
        return super().pick(view, rng)


def test_each_error_replays_with_fixed_reflexes_and_other_faulty_bots():
    bots = [Fussy(), Does(lambda view: 1 / 0), Fussy(), Collector(), Sneak(), Collector()]
    reflexes = {"move_time": np.float32(0.3)}
    results = simulate(bots, games=30, seed=1, table_size=5, reflexes=reflexes, on_error="forfeit")
    assert list(results.errors) == ["Fussy 1", "Does", "Fussy 2"]
    assert "on_error={" in results.errors["Fussy 1"]
    for message in results.errors.values():
        assert_it_replays(message, bots)


def test_the_error_that_is_kept_is_the_first():
    bots = [Does(lambda view: 1 / 0)] * 2
    results = simulate(bots, games=200, seed=1, on_error="forfeit")
    assert "seed='1/0'" in "".join(results.errors.values())
    assert (results.rounds, results.mean_round_length) == (0, 0)


class NeverGrabs(Bot):
    def act(self, view, events, rng):
        return None if view.choice else pens.Choose(view.seat, view.hand[0])


@pytest.mark.parametrize("bot", [Watcher(), NeverGrabs()])
def test_a_table_that_cannot_finish_has_no_winner(bot, monkeypatch):
    monkeypatch.setattr("pens.bots._loop.MAX_STALLS_IN_A_ROW", 2)
    results, (record,) = with_records([bot] * 2, games=1, seed=1, on_error="forfeit")
    assert [(row["wins"], row["errors"], row["mean_place"]) for row in results.rows] == [
        (0, 1, 2)
    ] * 2
    assert not any(isinstance(action, pens.Forfeit) for action in record.actions)
    assert len(results.errors) == 2
    assert all("This table can" in message for message in results.errors.values())


def test_play_forgives_only_the_seats_that_it_is_told_to():
    bots = [Collector(), Does(lambda view: 1 / 0), Sneak()]
    assert pens.Forfeit(1) in play(bots, seed=1, on_error="forfeit").actions
    assert play(bots, seed=1, on_error={1: "forfeit"}) == play(bots, seed=1, on_error="forfeit")
    with pytest.raises(pens.PensError, match="ZeroDivisionError"):
        play(bots, seed=1, on_error={0: "forfeit", 1: "raise"})
    with bad_value("from 0 to 2, not 3"):
        play(bots, seed=1, on_error={3: "forfeit"})


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"table_size": 4}, "A table of 4 needs as many bots, not 3."),
        ({"table_size": 1}, "table size must be a whole number from 2"),
        ({"reflexes": {"notice": 1}}, "Did you mean 'notice_time'?"),
        ({"reflexes": {"move_time": 0}}, "move_time must be a number"),
        ({"reflexes": True}, "must be a mapping"),
        ({"on_error": "forfit"}, "Did you mean 'forfeit'?"),
        ({"time_limit": 0}, "The time limit must be a number from 0.001"),
        ({"time_limit": "1"}, "The time limit must be a number"),
        ({"on_game": []}, "on_game must be a function"),
        ({"bots": [Collector()] * 257}, "unless a table size is given"),
        ({"bots": [Collector()] * 1001, "table_size": 2}, "at most 1,000"),
        ({"bots": [Collector(), Collector(), Collector(" ")], "table_size": 2}, "blank"),
    ],
)
def test_a_bad_keyword_is_named(keywords, cause):
    with bad_value(cause):
        simulate(**{"bots": [Collector()] * 3, "games": 1, "seed": 1} | keywords)


@pytest.mark.parametrize("length", [997, 998, 999, 1000])
def test_any_seed_that_a_game_takes_serves_a_simulation(length):
    seed = "s" * length
    _, records = with_records([Collector()] * 2, games=12, seed=seed)
    assert len({record.seed for record in records}) == 12
    for game, record in enumerate(records):
        assert record.seed == f"{seed}/{game}" or len(f"{seed}/{game}") > 1000


@pytest.mark.parametrize(
    ("given", "seated"),
    [
        (["x" * 200] * 2, ["x" * 198 + " 1", "x" * 198 + " 2"]),
        (["x" * 199] * 2 + ["x" * 198 + " 1"], ["x" * 198 + f" {n}" for n in (2, 3, 1)]),
        (["Zoë", "Zoe\u0308"], ["Zoë 1", "Zoe\u0308 2"]),
        (["Bo", " Bo"], ["Bo 1", " Bo 2"]),
    ],
)
def test_bots_may_share_any_name(given, seated):
    assert list(play(map(Collector, given), seed=1).players) == seated


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_a_notebook_gets_a_table_in_which_users_text_stays_text():
    bots = [Collector("<b>Ann"), Does(lambda view: {}["<img>"], "A & <i>")]
    variant = pens.PENS.replace(name="<script>")
    page = Page(simulate(bots, variant, games=2, seed=1, on_error="forfeit")._repr_html_())
    assert page.tags == {"div", "p", "table", "thead", "tbody", "tr", "th", "td"}
    summary, *cells, error = page.texts
    assert summary.startswith("<script>: 2 games")
    assert (cells[::11], cells[2::11]) == (["bot", "<b>Ann", "A & <i>"], ["wins", "2", "0"])
    assert "KeyError ('<img>')" in error


def test_at_equal_reflexes_jumpiness_is_a_bots_own_unless_it_is_named():
    def actions(bot, **reflexes):
        bots = [bot, Bluffer(bluff_rate=1, jumpiness=0), Collector(jumpiness=0)]
        return play(bots, pens.PENS.replace(rounds=3), seed=1, reflexes=reflexes).actions

    class Calming(Collector):
        def act(self, view, events, rng):
            self.jumpiness = 0
            return super().act(view, events, rng)

    calm, jumpy = Collector(jumpiness=0), Collector(jumpiness=1, move_time=9)
    assert actions(jumpy) == actions(Collector(jumpiness=1)) != actions(calm)
    assert actions(jumpy, jumpiness=0) == actions(calm)
    assert actions(Calming(), jumpiness=1) != actions(calm, jumpiness=1)
