"""The server on real sockets, all on 127.0.0.1."""

import json
import shutil
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import attrs
import pytest
import server as script
import transport
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import pens
from pens.live import Timing
from tests.helpers import ROOT
from tests.table.helpers import PATIENCE, Line, Tab, lay_table, news_in, socket_at
from tests.table.proxy import Relay

FEINT = {"do": "play", "game": 1, "message": {"round": 1, "action": {"type": "feint"}}}
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "A" * 22 + "==",
    "Sec-WebSocket-Version": "13",
}


@pytest.fixture
def dial(file, serve):
    """Connects to a table at which Ann, whose key is "0", holds four aces."""
    deal = pens.Deal(hands={0: "Ac Ad Ah As", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh Ks"})
    lay_table(file, "t", ["Ann", "Bo", "Cy"], pens.PENS, deal)
    with ExitStack() as stack:
        yield lambda url, key=None: stack.enter_context(closing(Line(url, "t", key)))


def status_of(url, path, **headers):
    with closing(HTTPConnection("127.0.0.1", urlsplit(url).port)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def parting_words(line):
    with pytest.raises(ConnectionClosed) as caught:
        line.read_until(lambda message: False)
    return caught.value.rcvd.code, caught.value.rcvd.reason


def sees_a_reach(line, seat):
    return line.read_until(
        lambda m: {"type": "reached", "seat": seat} in news_in(m).get("events", ())
    )


@pytest.mark.parametrize(
    ("host", "is_served"),
    [
        ("127.0.0.1:8000", True),
        ("192.0.2.7", True),
        ("[::1]:8000", True),
        ("LocalHost:8000", True),
        ("cards.example:8000", True),
        ("other.example:8000", False),
        ("localhost.other.example", False),
        ("127.0.0.1.other.example", False),
        ("[", False),
        ("", False),
    ],
)
def test_only_addresses_localhost_and_given_names_are_served(serve, host, is_served):
    url = serve(names=["Cards.example"]).url
    page = status_of(url, "/", Host=host)
    socket = status_of(url, "/socket", Host=host, Origin=f"http://{host}", **HANDSHAKE)
    assert (page, socket) == ((200, 101) if is_served else (403, 403))


@pytest.mark.parametrize("origin", ["null", "http://other.example", "http://127.0.0.1:1"])
def test_a_page_from_elsewhere_may_not_join(serve, origin):
    assert status_of(serve().url, "/socket", Origin=origin, **HANDSHAKE) == 403


def test_only_the_pages_own_files_are_served(serve):
    url = serve().url
    paths = ["/?table=t", "/table.js", "/server.py", "/../server.py"]
    assert [status_of(url, path) for path in paths] == [200, 200, 404, 404]


def test_a_message_past_the_size_limit_closes_only_its_own_connection(serve, dial):
    url = serve().url
    ann, bo = dial(url, "0"), dial(url, "1")
    ann.socket.send("x" * 1024)
    assert ann.read_until(lambda m: m["type"] == "error")["message"] == "A message must be JSON."
    ann.socket.send("x" * 1025)
    code, reason = parting_words(ann)
    assert (code, "1024 bytes" in reason) == (1009, True)
    bo.say(**FEINT)
    assert sees_a_reach(bo, 1)


def test_a_flood_closes_only_its_own_connection(serve, dial):
    url = serve().url
    ann, bo = dial(url, "0"), dial(url, "1")
    with suppress(ConnectionClosed):
        for _ in range(500):
            ann.say(**FEINT)
    assert parting_words(ann) == (4000, "Too many messages: the limit is 30 a second.")
    bo.say(**FEINT)
    assert sees_a_reach(bo, 1)


def test_the_rate_is_counted_over_the_last_second():
    steady, burst = transport.Rate(), transport.Rate()
    assert all(steady.allows(now=number / 29) for number in range(300))
    assert [burst.allows(now=number / 32) for number in range(31)] == [True] * 30 + [False]


def test_a_client_past_the_servers_limit_is_refused(serve, dial, monkeypatch):
    monkeypatch.setattr(transport, "MAX_CLIENTS", 2)
    url = serve().url
    ann, bo = dial(url, "0"), dial(url, "1")
    with connect(socket_at(url), proxy=None) as third, pytest.raises(ConnectionClosed) as caught:
        third.recv(PATIENCE)
    assert caught.value.rcvd.reason == "The server is full: 2 pages are open."
    ann.say(**FEINT)
    assert sees_a_reach(bo, 0)


def test_a_connection_that_says_nothing_is_closed(serve, monkeypatch):
    monkeypatch.setattr(transport, "HELLO_WITHIN", 0.01)
    address = socket_at(serve().url)
    with connect(address, proxy=None) as mute, pytest.raises(ConnectionClosed, match="No hello"):
        mute.recv(PATIENCE)


def test_a_connection_that_never_asks_for_a_page_prints_nothing(launch):
    """It takes websockets 15.0 to see this fail."""
    process, url = launch()
    for sent in b"", b"GET / HT", b"HEAD / HTTP/1.1\r\n\r\n":
        with socket.create_connection(("127.0.0.1", urlsplit(url).port), PATIENCE) as spare:
            spare.sendall(sent)
            spare.shutdown(socket.SHUT_WR)
            spare.recv(1000)
    assert status_of(url, "/") == 200
    process.kill()
    assert process.stderr.read() == ""


def test_a_latecomer_who_reconnects_while_the_game_waits_is_dealt_in(open_house, serve, file):
    house = open_house(file, seats=3)
    ann, bo = house.play("pig", "Ann", "Bo")
    zoe = Tab(house, ann.id, "Zoe")
    zoe.close()
    house.wait(60, until=lambda: ann.news.paused)
    bo.say(do="leave")
    assert (ann.view.phase, ann.news.paused) == ("ready", "away")
    house.storage.close()
    url = serve(**attrs.asdict(Timing())).url  # with the same timing, the game still waits
    with closing(Line(url, ann.id, zoe.key)) as line:
        assert line.read_until(lambda message: message["card_names"])["news"]["view"]["seat"] == 3


@pytest.mark.parametrize("allows_for_lag", [True, False])
def test_a_slow_line_gets_heartbeats_and_is_measured_unless_lag_is_ignored(
    serve, dial, monkeypatch, allows_for_lag
):
    """What a measured lag does to a race is in test_play.py."""
    monkeypatch.setattr(transport, "HEARTBEAT_EVERY", 0.05)
    server = serve(allows_for_lag=allows_for_lag)
    with closing(Relay(server.url, round_trip=0.1)) as slow:
        cy = dial(slow.url, "2")
        cy.say(**FEINT)
        sees_a_reach(cy, 2)  # by now, any first ping has been answered
        assert {"type": "heartbeat"} in (json.loads(cy.socket.recv(PATIENCE)) for _ in range(3))
        lag = server.lobby.tables["t"].clients["2"].lag
        cy.close()
    assert lag >= 0.1 if allows_for_lag else lag == 0


@pytest.mark.parametrize(("flags", "allows"), [([], True), (["--ignore-lag"], False)])
def test_the_flags_reach_the_transport(monkeypatch, flags, allows):
    seen = []

    async def run(self, address, port, announce):
        seen.append((self.allows_for_lag, self.names, self.lobby.settings.timing.idle, port))

    monkeypatch.setattr(transport.Transport, "run", run)
    script.main(["--port", "0", "--name", "cards.example", "--idle", "5", *flags])
    assert seen == [(allows, ["127.0.0.1", "cards.example"], 5, 0)]


def test_the_script_takes_the_flags_of_its_first_release(launch):
    _, url = launch("--host", "127.0.0.1", "--seats", "3", "--idle", "inf", "--seed", "7")
    with closing(Line(url)) as ann:
        ann.say(do="start", choice="pens", name="Ann")
        hand = ann.read_until(lambda message: message.get("card_names"))["news"]["view"]["hand"]
    assert pens.cards(hand) == pens.deal(pens.new_game(3, seed="7")).hands[0]


def test_a_second_server_cannot_use_the_same_file(open_house, file, capsys):
    open_house(file)
    with pytest.raises(SystemExit, match="1"):
        script.main(["--port", "0", "--data", file])
    assert "database is locked. Try another --data" in capsys.readouterr().err


def test_each_fixed_port_has_a_file_of_its_own_beside_the_script():
    assert script.default_file(8001) == str(ROOT.resolve() / "examples/table/tables-8001.sqlite3")
    assert script.default_file(0) == ":memory:"


def test_a_port_in_use_is_explained(file, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit):
        script.main(["--port", str(taken.getsockname()[1]), "--data", file])
    assert "Try another --port" in capsys.readouterr().err


def test_an_idle_time_of_zero_gives_a_seat_to_its_bot_at_once(launch):
    with closing(Line(launch("--idle", "0")[1])) as ann:
        ann.say(do="start", choice="pens", name="Ann")
        assert ann.read_until(lambda m: news_in(m).get("covered"))["news"]["covered"] == [0]


def test_a_bad_idle_time_is_explained(capsys):
    with pytest.raises(SystemExit):
        script.main(["--port", "0", "--idle", "-1"])
    assert "idle must be a number" in capsys.readouterr().err


def test_after_sigterm_the_file_alone_holds_the_games(launch, open_house, file):
    process, url = launch()
    with closing(Line(url)) as ann:
        ann.say(do="start", choice="pens", name="Ann")
        ann.read_until(lambda message: message["news"])
        process.terminate()
        assert process.wait(PATIENCE) == 0
    copy = open_house(shutil.copyfile(file, f"{file}.copy"))
    assert Tab(copy, ann.id, key=ann.key).view.seat == 0
