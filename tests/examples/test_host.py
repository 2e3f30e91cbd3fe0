"""The browser table's host, on a clock that the test turns."""

import json

import pytest
from host import Client, Host

import pens


class Tab:
    def __init__(self, host, name=None, key=None):
        self.host, self.inbox = host, []
        self.client = Client(send=lambda text: self.inbox.append(json.loads(text)))
        self.say(do="hello", key=key)
        if name:
            self.say(do="sit", name=name)

    def say(self, **message):
        self.host.receive(self.client, json.dumps(message), self.host.now)
        return self.inbox[-1]

    def move(self, kind, round=None, **more):
        round = round or self.host.state.round
        return self.say(do="move", game=self.host.game, round=round, action={"type": kind}, **more)

    def events(self):
        events, self.inbox = [e for message in self.inbox for e in message.get("events", ())], []
        return [event["type"] for event in events]


def wait(host, seconds):
    for _ in range(round(seconds * 10)):
        host.tick(host.now + 0.1)


@pytest.fixture
def table():
    host = Host(seats=2, seed="7")
    ann, bo = Tab(host, "Ann"), Tab(host, "Bo")
    ann.say(do="start", variant="pig")
    return host, ann, bo


def test_a_client_gets_its_own_view_and_no_more(table):
    host, _, bo = table
    spectator = Tab(host)
    assert pens.from_json(pens.View, bo.inbox[-1]["view"]) == pens.view(host.state, 1)
    for tab, hidden in (bo, host.state.hands[0]), (spectator, sum(host.state.hands, ())):
        assert not any(f'"{card}"' in json.dumps(tab.inbox) for card in hidden)
        assert host.guests[0].key not in json.dumps(tab.inbox)


def test_a_bluff_and_a_grab_begin_with_the_same_message(table):
    host, ann, bo = table
    ann.move("feint")
    bluff = bo.inbox[-1]
    bo.events()
    ann.move("grab")
    wait(host, 0.3)
    assert bo.inbox == [bluff]
    wait(host, 0.2)
    assert bo.events() == ["reached", "round_ended"]


def test_a_stealthy_grab_shows_no_reach_and_is_slower(table):
    host, ann, bo = table
    bo.events()
    ann.move("grab", stealth=True)
    wait(host, 0.7)
    assert bo.inbox == []
    wait(host, 0.2)
    assert bo.events() == ["round_ended"]


def test_a_late_grab_does_not_land_in_the_next_round_or_game(table):
    host, ann, bo = table
    bo.move("grab")
    host.play(pens.Redeal())
    assert ann.move("grab", round=1)["code"] == "stale_round"
    assert "another game" in ann.say(do="move", game=0, round=2, action={"type": "grab"})["error"]
    wait(host, 2)
    assert (host.state.round, host.state.phase) == (2, "playing")


@pytest.mark.parametrize(
    "text",
    [
        "not json",
        b"\xff",
        "[" * 100_000,
        "[]",
        '{"do": "start", "variant": "pens"}',
        '{"do": "start", "variant": []}',
        '{"do": "sit", "name": "Again"}',
        '{"do": "move", "game": 1, "round": null, "action": {"type": "grab"}}',
        '{"do": "move", "game": 1, "round": 1, "action": {"type": "redeal"}}',
        '{"do": "move", "game": 1, "round": 1, "action": {"type": "grab", "seat": 1}}',
        '{"do": "move", "game": 1, "round": 1, "action": {"type": "choose", "card": "2c"}}',
    ],
    ids=lambda text: repr(text)[-40:],
)
def test_a_bad_message_gets_an_error_and_changes_nothing(table, text):
    host, ann, _ = table
    before = host.state
    host.receive(ann.client, text, host.now)
    wait(host, 1)
    assert ann.inbox[-1]["error"]
    assert host.state is before


@pytest.mark.parametrize("name", ["Ann", " ", "Bot 2", "\x1b[2J"])
def test_a_bad_name_is_refused(name):
    host = Host()
    Tab(host, "Ann")
    assert Tab(host).say(do="sit", name=name)["error"]
    assert len(host.guests) == 1


def test_only_the_key_finds_a_seat_again(table):
    host, _, bo = table
    host.clients.discard(bo.client)
    assert Tab(host, key="guess").say(do="sit", name="Cy")["error"] == "Every seat is taken."
    assert Tab(host, key=bo.client.key).inbox[-1]["seat"] == 1


@pytest.mark.parametrize("variant", pens.PRESETS)
def test_people_who_sit_idle_or_vanish_do_not_hang_the_game(variant):
    host = Host(seats=3, seed="7")
    ann, bo = Tab(host, "Ann"), Tab(host, "Bo")
    ann.say(do="start", variant=variant)
    host.clients.clear()
    while not host.state.winners and host.now < 5000:
        host.tick(host.now + 0.5)
    assert host.state.winners
    assert bo.inbox[-1]["seat"] == 1


def test_any_move_takes_a_seat_back_from_its_bot(table):
    host, ann, _ = table
    wait(host, 20.3)
    assert ann.inbox[-1]["away"] == [0, 1]
    assert ann.move("feint")["away"] == [1]


def test_leaving_forfeits(table):
    host, ann, _ = table
    assert ann.say(do="leave")["seat"] is None
    assert host.state.winners == (1,)


def test_a_friend_takes_over_a_bot_in_the_middle_of_a_game():
    host = Host(seed="7")
    Tab(host, "Ann").say(do="start", variant="pens")
    bo = Tab(host, "Bo")
    wait(host, 5)
    assert bo.inbox[-1]["view"]["waiting_for"] == [0, 1]
