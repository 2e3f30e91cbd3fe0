"""What a page is told during a game, and what it is not."""

import json
from random import Random

import pytest
import seating
from menu import read_menu

import pens
from pens.bots import Bot, Collector
from tests.helpers import ROOT
from tests.table.helpers import MENU, Tab, lay_table, skip_the_wait


@pytest.fixture
def ann_has_aces(open_house, file):
    deal = pens.Deal(hands={0: "Ac Ad Ah As", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh Ks"})
    lay_table(file, "t", ["Ann", "Bo", "Cy"], pens.PENS, deal)
    house = open_house(file)
    return house, Tab(house, "t", key="0"), Tab(house, "t", key="1")


def test_a_client_gets_its_own_view_and_no_more(house):
    ann, bo = house.play("spoons", "Ann", "Bo")
    watcher = Tab(house, ann.id)
    bo.move("draw", source="stock")
    state = ann.table.room.state
    assert ann.view == pens.view(state, 0)
    for tab, hidden in (ann, state.hands[1]), (watcher, sum(state.hands, ())):
        heard = json.dumps(tab.inbox)
        assert not any(f'"{card}"' in heard or card.name in heard for card in hidden + state.stock)
        assert bo.key not in heard


def test_a_bluff_and_a_grab_send_the_same_until_the_hand_lands(open_house, ann_has_aces):
    aces = ann_has_aces[1].table.saved()
    heard = {}
    for move in "feint", "grab":
        house = open_house()
        house.storage.save("t", aces, now=0)
        house.lobby.restore(0)
        skip_the_wait(house.lobby, 0)
        ann, bo, watcher = (Tab(house, "t", key=key) for key in ("0", "1", None))
        ann.move(move)
        house.wait(0.2)
        bo.move("choose", card="Qs")
        bo.say(do="pause")
        bo.say(do="carry_on")
        house.wait(0.19)
        heard[move] = bo.inbox[1:], watcher.inbox[1:]
    assert heard["feint"] == heard["grab"]
    house.wait(0.02)
    assert bo.view.holders == (0,)


def test_nothing_but_the_missing_token_shows_a_sneak(ann_has_aces):
    house, ann, bo = ann_has_aces
    status = bo.news.prompt
    bo.inbox.clear()
    ann.move("grab", stealth=True)
    house.wait(0.79)
    assert bo.inbox == []
    house.wait(0.02)
    assert (bo.view.tokens_left, bo.news.prompt, bo.told("lines")) == (1, status, [])
    assert ann.update["news"]["lines"] == ["You take a pen."]


def test_the_end_of_a_round_says_who_had_the_set(ann_has_aces):
    house, ann, bo = ann_has_aces
    ann.move("grab")
    house.wait(1)
    bo.move("grab")
    house.wait(1)
    assert any("Ann" in line and "set" in line for line in bo.told("lines"))


def test_the_slower_line_wins_a_race_that_it_entered_sooner(ann_has_aces):
    house, ann, bo = ann_has_aces
    cy = Tab(house, "t", key="2")
    bo.client.lag, cy.client.lag = 0.02, 0.2
    ann.move("grab")
    house.wait(0.3 + 0.02)
    bo.move("grab")
    house.wait(0.25 + 0.2 - 0.32)
    cy.move("grab")
    house.wait(1)
    assert ann.view.holders == (0, 2)


def test_a_move_for_another_round_or_game_is_refused(house):
    ann, _ = house.play("pig", "Ann", "Bo")
    ann.lose_the_round()
    grab = {"round": 2, "action": {"type": "grab"}}
    assert ann.play(**grab | {"round": 1}) == "That move was meant for another round."
    assert ann.say(do="play", game=0, message=grab) == "That was meant for another game."


@pytest.mark.parametrize(
    "text",
    [
        "not json",
        b"\xff",
        "[" * 100_000,
        "[]",
        '{"do": "hello", "table": null}',
        '{"do": "start", "choice": "pens", "name": "Ann"}',
        '{"do": "start", "choice": "snap", "name": "Ann"}',
        '{"do": "start", "choice": [], "name": "Ann"}',
        '{"do": "sit", "name": "Again"}',
        '{"do": "leave", "game": 0}',
        '{"do": "pause", "game": []}',
        '{"do": "play", "game": 1, "message": {"round": 1}}',
        '{"do": "play", "game": 1, "message": {"round": null, "action": {"type": "grab"}}}',
        '{"do": "play", "game": 1, "message": {"round": true, "action": {"type": "grab"}}}',
        '{"do": "play", "game": 1, "message": {"round": 1, "action": {"type": "redeal"}}}',
        '{"do": "play", "game": 1, "message": {"round": 1, "action": {"type": "grab", "seat": 1}}}',
        '{"do": "play", "game": 1, "message": {"round": 1, "action": {"type": "draw"}}}',
        '{"do": "play", "game": 1, "message": "hello"}',
        '{"do": "remove", "name": "Bo"}',
        '{"do": "remove", "name": "Nobody"}',
    ],
    ids=lambda text: repr(text)[-40:],
)
def test_a_bad_message_gets_a_refusal_and_changes_nothing(house, text):
    ann, bo = house.play("pig", "Ann", "Bo")
    house.lobby.publish(ann.table, house.now)  # which brings the room's clock up to now
    before, heard = ann.table.saved(), len(bo.inbox)
    assert ann.send(text)
    assert ann.table.saved() == before
    house.wait(1)
    assert len(bo.inbox) == heard


def test_four_aces_and_a_jack_are_told_to_discard_before_a_grab_and_after(open_house, file):
    deal = pens.Deal(hands={0: "2c 3c 4c 5c", 1: "Js Ac Ad Ah"}, stock="As")
    lay_table(file, "t", ["Ann", "Bo"], pens.SPOONS, deal, pens.Draw(1, "stock"))
    house = open_house(file)
    bo = Tab(house, "t", key="1")
    assert "must discard the jack of spades before" in bo.news.prompt
    bo.move("grab")
    house.wait(1)
    for told in bo.news.prompt, bo.update["news"]["lines"][0]:
        assert "before discarding" in told
        assert "no set" not in told


@pytest.mark.parametrize("choice", MENU)
def test_every_game_on_the_menu_plays_to_its_end(open_house, choice):
    """Ann plays the first round in earnest, and then grabs at every deal."""
    house = open_house(seats=2)
    (ann,) = house.play(choice, "Ann")
    bot, rng = Collector(), Random(1)
    while not (view := ann.view).winners and house.now < 3000:
        if action := view.legal and (bot.act(view, (), rng) if view.round == 1 else pens.Grab(0)):
            ann.play(round=view.round, action=pens.to_data(action))
        house.wait(1)
    assert ann.view.winners
    assert " win" in ann.news.prompt


def test_the_menu_says_how_every_preset_and_every_house_rule_differs():
    assert list(MENU) == [*pens.PRESETS, *sorted(p.name for p in ROOT.glob("examples/*.toml"))]
    assert len({game.about for game in MENU.values()} - {""}) == len(MENU)


def test_a_house_rule_is_described_by_its_opening_comment(tmp_path):
    (tmp_path / "cat.toml").write_text("# Pens with\n# nine lives.\nlives = 9\n# Or ten?\n")
    assert read_menu(tmp_path)["cat.toml"] == (pens.PENS.replace(lives=9), "Pens with nine lives.")


def test_a_bad_house_rule_is_named(tmp_path):
    (tmp_path / "cat.toml").write_text("lives = 0")
    with pytest.raises(pens.PensError, match=r"cat\.toml: .*lives"):
        read_menu(tmp_path)


def test_the_log_keeps_six_lines_through_a_restart_and_starts_afresh_with_a_game(open_house, file):
    ann, bo = open_house(file, seats=2).play("pig", "Ann", "Bo")
    for _ in range(8):
        bo.move("feint")
        ann.house.wait(1)
    assert [line["text"] for line in ann.update["log"]].count("Bo reaches for a token.") == 1
    ann.lose_the_round()
    bo.lose_the_round()
    assert [line["text"] for line in ann.update["log"]] == ann.told("lines")[-6:]
    ann.house.storage.close()
    again = Tab(open_house(file), ann.id, key=ann.key)
    assert again.update["log"] == ann.update["log"]
    again.start("pens")
    assert again.update["log"] == []


def test_a_bot_that_raises_is_logged_and_its_game_goes_on(house, monkeypatch, caplog):
    class Broken(Bot):
        def act(self, view, events, rng):
            raise RuntimeError

    monkeypatch.setattr(seating, "Veteran", Broken)
    (ann,) = house.play("pig", "Ann")
    house.wait(10)
    assert (ann.view.waiting_for, caplog.text.count("A bot has failed")) == ((0,), 1)
