"""A seat belongs to one player for the whole game."""

import json

import pytest
from menu import Game

import pens
from pens.live import Timing
from tests.table.helpers import MENU, Tab, lay_table

STILL_PLAYING = (
    "Others are still playing. For another game, wait for this one to end, have them "
    "press Leave, or open a new table."
)


def names(tab):
    return [player.name for player in tab.view.players]


def test_the_standings_stay_when_someone_sits_down_after_the_game(house):
    (ann,) = house.play("pens", "Ann")
    ann.lose_the_round()
    cy = Tab(house, ann.id, "Cy")
    assert ann.news.prompt == cy.news.prompt == "Bot 1 wins."
    assert (names(cy), cy.view.seat) == (["Ann", "Bot 1"], None)
    cy.start("pens")
    assert (names(cy), cy.view.seat) == (["Ann", "Cy"], 1)


@pytest.mark.parametrize("name", [None, "Cy"], ids=["standing", "sitting"])
def test_a_visitor_cannot_wipe_the_game_of_an_idle_player(house, name):
    (ann,) = house.play("donkey", "Ann")
    ann.lose_the_round()
    ann.lose_the_round()
    house.wait(60)
    before = ann.view
    assert (before.round, ann.update["news"]["covered"]) == (3, [0])
    visitor = Tab(house, ann.id, name)
    assert visitor.start("pig") == STILL_PLAYING
    assert (ann.view, visitor.update["name"]) == (before, name)
    assert visitor.news.prompt == ann.table.room.news(None).prompt
    assert visitor.news.paused == "away"


def test_a_player_may_end_the_game_only_once_the_others_are_away(house):
    ann, bo = house.play("pig", "Ann", "Bo")
    assert ann.start("spoons") == STILL_PLAYING
    bo.close()
    house.wait(60)
    assert ann.start("spoons") is None
    assert (ann.view.variant, names(ann)) == (pens.SPOONS, ["Ann", "Bo"])


def test_a_seat_waits_for_a_player_whose_connection_drops(house):
    ann, bo = house.play("pig", "Ann", "Bo")
    bo.close()
    house.wait(600)
    cy = Tab(house, ann.id)
    assert cy.say(do="sit", name="Cy") == "All 2 seats are taken. You can watch."
    assert (cy.view.seat, cy.view.hand) == (None, ())
    assert Tab(house, ann.id, key="a guess").view.seat is None
    assert Tab(house, ann.id, key=bo.key).view == pens.view(ann.table.room.state, 1)


@pytest.mark.parametrize("name", ["Ann", "Ann again"])
def test_a_player_who_is_out_cannot_leave_and_sit_down_alive(open_house, name):
    house = open_house(seats=4)
    ann, bo = house.play("pens", "Ann", "Bo")
    ann.lose_the_round()
    assert ann.say(do="leave") is None
    assert ann.update["waits_for"] == "game"
    assert ann.say(do="sit", name=name) is None
    bo.lose_the_round()
    assert (ann.view.seat, ann.view.live) == (0, (2, 3))
    assert names(ann) == ["Ann", "Bo", "Bot 1", "Bot 2"]


def test_a_latecomer_watches_and_then_joins_at_the_next_deal_under_her_own_name(house):
    (ann,) = house.play("spoons", "Ann")
    zoe = Tab(house, ann.id, "Zoe")
    assert (zoe.view.hand, zoe.update["waits_for"]) == ((), "deal")
    assert [guest["waits_for"] for guest in ann.update["guests"]] == [None, "deal"]
    assert zoe.move("grab") == "You have no seat in this game."
    ann.lose_the_round()
    assert (names(zoe), zoe.view.seat) == (["Ann", "Bot 1", "Zoe"], 2)
    assert zoe.view.players[2].letters == "S"
    assert "Zoe joins the game." in ann.told("lines")
    house.wait(10, until=lambda: zoe.view.turn == 2)
    assert zoe.move("discard", card=str(zoe.view.hand[0])) == "You must draw before discarding."


def test_a_latecomer_waits_for_the_next_game_when_eight_seats_are_in_it(open_house):
    house = open_house(seats=8)
    (ann,) = house.play("pig", "Ann")
    zoe = Tab(house, ann.id, "Zoe")
    ann.lose_the_round()
    assert (len(names(zoe)), zoe.update["waits_for"]) == (8, "game")


def test_house_rules_with_too_few_packs_keep_a_latecomer_waiting(open_house):
    big_hands = pens.SPOONS.replace(packs=1, hand_size=8, goal=pens.GOALS["one suit"])
    house = open_house(seats=6, menu=MENU | {"big": Game(big_hands, "")})
    (ann,) = house.play("big", "Ann")
    zoe = Tab(house, ann.id, "Zoe")
    ann.lose_the_round()
    assert (len(names(zoe)), zoe.update["waits_for"]) == (6, "game")


@pytest.mark.parametrize("name", ["Bot 0", "Bot 1", "Bot 2", "Bot 1\u200b"])
def test_a_guest_with_a_bots_name_blocks_no_game(open_house, name):
    (guest,) = open_house(seats=4).play("pens", name)
    assert names(guest)[0] == name
    assert len({name.strip("\u200b") for name in names(guest)}) == 4


@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        ("Zoë", "The name Zoë is taken. Pick another."),
        (" Zoe\u0308 ", "The name Zoë is taken. Pick another."),
        *((f"Zo{hidden}ë", "is taken") for hidden in "\u200b\u200d\u2060\xad\ufe0f\u034f\u3164"),
        ("Zoë \u2800", "is taken"),
        ("Zoe\u200d\u0308", "is taken"),
        ("Bot 1\u200b", "is taken"),
        ("\u3164", "must not be blank"),
        ("Bot  1", "The name Bot 1 is taken. Pick another."),
        ("W" * 25, "A name may have at most 24 characters."),
        (" ", "must not be blank"),
        ("\x1b[2J", "control characters"),
        ("\ud800", "control characters"),
    ],
    ids=ascii,
)
def test_a_bad_name_is_refused_with_its_reason(house, name, refusal):
    (zoe,) = house.play("pens", "Zoë")
    assert refusal in Tab(house, zoe.id).say(do="sit", name=name)
    assert len(zoe.update["guests"]) == 1


def test_a_visitor_must_sit_before_starting_a_game_for_others(house):
    ann = Tab(house, name="Ann")
    visitor = Tab(house, ann.id)
    assert visitor.start("pens", name="Cy").endswith("take a seat before you pick a game.")
    assert (visitor.say(do="level", level="hard") is None, ann.update["news"]) == (False, None)


def test_removing_a_friend_ends_no_game_and_they_may_sit_down_again(house):
    ann, bo = house.play("donkey", "Ann", "Bo")
    bo.close()
    ann.say(do="remove", name="Bo")
    ann.lose_the_round()
    bo = Tab(house, ann.id, "Bo", key=bo.key)
    assert bo.play(resume=True) is None
    ann.lose_the_round()
    assert (bo.view.live, bo.view.seat, bo.news.covered, bo.update["gone"]) == ((0, 1), 1, (), {})


def test_a_table_remembers_its_level_over_a_restart(open_house, file):
    ann = Tab(open_house(file), name="Ann")
    assert (ann.say(do="level", level="easy"), ann.update["level"]) == (None, "easy")
    assert ann.say(do="level", level="silly") == "The table does not know that message."
    ann.house.storage.close()
    ann = Tab(open_house(file), ann.id, key=ann.key)
    ann.start("pig")
    (bot, *_) = json.loads(ann.table.room.snapshot().bots)["seated"]
    assert (ann.update["level"], bot[1]["reflexes"][:3]) == ("easy", [2, 1.8, 8])


def test_between_games_someone_who_has_gone_makes_way_only_when_need_be(open_house):
    house = open_house(seats=2)
    ann = Tab(house, name="Ann")
    ann.close()
    bo = Tab(house, ann.id, "Bo")
    assert [(g["name"], g["is_away"]) for g in bo.update["guests"]] == [
        ("Ann", True),
        ("Bo", False),
    ]
    Tab(house, ann.id, "Cy")
    assert [guest["name"] for guest in bo.update["guests"]] == ["Bo", "Cy"]


def test_an_idle_player_takes_the_seat_back_without_a_move(house):
    ann, bo = house.play("spoons", "Ann", "Bo")
    house.wait(21)
    assert (ann.update["news"]["covered"], bo.news.prompt) == ([1], "A bot has your seat.")
    assert bo.play(resume=True) is None
    assert ann.update["news"]["covered"] == []


def test_the_others_are_told_that_a_leaver_has_voided_the_round(open_house):
    ann, bo = open_house(seats=3).play("pig", "Ann", "Bo")
    ann.say(do="leave")
    assert bo.update["news"]["lines"] == ["The round is called off.", "Ann leaves the game."]
    assert ann.update["name"] is None


def test_a_newer_tab_takes_the_seat_and_the_older_is_told(house):
    ann, bo = house.play("pig", "Ann", "Bo")
    copy = Tab(house, ann.id, key=ann.key)
    assert (copy.view.seat, ann.dismissal) == (0, "Your seat has moved to a newer tab.")
    heard = len(ann.inbox)
    ann.move("feint")
    ann.close()
    bo.move("feint")
    assert (copy.view.feinting, len(ann.inbox)) == ((1,), heard)


def test_a_tab_that_asked_for_the_seat_earlier_does_not_throw_out_a_later_one(house):
    (ann,) = house.play("pig", "Ann")
    new, old = Tab(house, ann.id, key=ann.key, since=2), Tab(house, ann.id, key=ann.key, since=1)
    assert (new.dismissal, old.dismissal) == (None, "Your seat has moved to a newer tab.")
    assert new.move("feint") is None


def test_a_new_tab_is_given_its_browsers_seat_only_if_that_is_the_only_one_and_free(house):
    ann, bo = house.play("pig", "Ann", "Bo")
    beside = Tab(house, ann.id, held=[ann.key, "forgotten"])
    assert (beside.view.seat, beside.update["held"]) == (None, [{"key": ann.key, "name": "Ann"}])
    ann.close()
    assert Tab(house, ann.id, key=beside.key, held=[ann.key]).view.seat is None
    assert Tab(house, ann.id, held=[ann.key, bo.key]).view.seat is None
    assert Tab(house, ann.id, held=[ann.key, "forgotten"]).view.seat == 0


def test_a_guest_who_is_offline_at_the_start_keeps_a_seat_with_a_bot_in_it(house):
    ann = Tab(house, name="Ann")
    bo = Tab(house, ann.id, "Bo")
    bo.close()
    ann.start("pig")
    house.wait(5)
    assert (names(ann), ann.news.covered, ann.view.waiting_for) == (["Ann", "Bo"], (1,), (0,))
    bo = Tab(house, ann.id, key=bo.key)
    assert bo.play(resume=True) is None
    assert (bo.view.seat, ann.news.covered) == (1, ())


def test_a_game_with_such_a_guest_still_waits_when_the_others_are_away(house):
    ann = Tab(house, name="Ann")
    Tab(house, ann.id, "Bo").close()
    ann.start("pig")
    house.wait(1000)
    assert (ann.view.round, ann.news.covered) == (1, (0, 1))
    ann.play(resume=True)
    assert (ann.news.paused, ann.news.covered) == (None, (1,))


@pytest.mark.parametrize(
    ("name", "left"), [("Di", ["Bo", "Cy", "Di"]), ("Bo", ["Ann", "Cy", "Bo"])]
)
def test_only_one_absent_guest_makes_way_for_a_newcomer(open_house, name, left):
    house = open_house(seats=3)
    ann = Tab(house, name="Ann")
    for tab in Tab(house, ann.id, "Bo"), Tab(house, ann.id, "Cy"), ann:
        tab.close()
    assert [guest["name"] for guest in Tab(house, ann.id, name).update["guests"]] == left


def test_the_others_are_told_who_ended_a_game_but_not_of_a_start_after_its_end(house):
    (ann,) = house.play("pig", "Ann")
    watcher = Tab(house, ann.id)
    ann.start("pens")
    house.wait(1)
    ann.lose_the_round()
    ann.start("pig")
    assert (watcher.notices, ann.notices) == (["Ann has ended the last game."], [])


def test_a_server_that_wakes_late_still_deals_a_latecomer_in(house):
    (ann,) = house.play("pig", "Ann")
    zoe = Tab(house, ann.id, "Zoe")
    ann.move("grab")
    house.lobby.advance(house.now + 6)
    assert (zoe.view.round, len(zoe.view.hand)) == (2, 4)


@pytest.mark.parametrize("stealth", [False, True])
def test_a_grab_brings_a_player_back_to_a_game_that_waits(house, stealth):
    (ann,) = house.play("pig", "Ann")
    house.wait(19.7)
    ann.move("feint")  # so that the stand-in has to wait for her hand
    house.wait(60)
    assert ann.news.paused == "away"
    assert ann.move("grab", stealth) is None
    house.wait(2)
    assert (ann.news.paused, ann.view.outcome.loser) == (None, 0)


@pytest.mark.parametrize(
    ("variant", "actions", "chance"),
    [
        (pens.SPOONS, [pens.Deal()], "deal"),
        (pens.PENS, [], "deal"),
        (pens.PENS, [pens.Deal()], "game"),
        (pens.PENS.replace(lives=2), [pens.Penalize(0), pens.Deal()], "deal or game"),
        (pens.PENS.replace(lives=2), [pens.Penalize(0), pens.Deal(), pens.Grab(0)], "game"),
        (pens.PENS.replace(lives=2), [pens.Penalize(0), pens.Deal(), pens.Grab(1)], "deal"),
        (pens.PENS.replace(rounds=2), [pens.Deal()], "deal"),
        (pens.PENS.replace(rounds=1), [pens.Deal()], "game"),
        (pens.PENS.replace(rounds=1), [pens.Deal(), pens.Grab(0)], "game"),
    ],
)
def test_a_newcomer_is_promised_a_deal_only_if_one_will_come(
    open_house, file, variant, actions, chance
):
    lay_table(file, "t", ["Ann", "Bo"], variant, *actions)
    assert Tab(open_house(file), "t").update["waits_for"] == chance


def test_a_newcomer_who_leaves_before_the_deal_is_not_dealt_in(house):
    (ann,) = house.play("donkey", "Ann")
    Tab(house, ann.id, "Zoe").say(do="leave")
    ann.lose_the_round()
    assert (names(ann), ann.view.winners) == (["Ann", "Bot 1"], ())


def test_a_newcomer_may_start_a_game_once_its_only_player_has_gone(house):
    (ann,) = house.play("pig", "Ann")
    house.wait(60)
    ann.close()
    zoe = Tab(house, ann.id, "Zoe")
    assert zoe.start("spoons") is None
    assert zoe.view.variant == pens.SPOONS


def test_while_someone_plays_only_the_games_own_players_may_remove_another(open_house):
    ann, bo = open_house(seats=3).play("pig", "Ann", "Bo")
    bo.close()
    visitor = Tab(ann.house, ann.id)
    assert [guest["may_be_removed"] for guest in visitor.update["guests"]] == [False, False]
    assert visitor.say(do="remove", name="Bo")
    assert ann.say(do="remove", name="Bo") is None
    assert visitor.notices == ["Ann has removed Bo, who was away."]
    assert [guest["name"] for guest in ann.update["guests"]] == ["Ann"]


@pytest.mark.parametrize("idle", [20, 30], ids=["same flags", "other flags"])
def test_a_bot_plays_out_the_game_of_a_removed_player_even_through_a_restart(
    open_house, file, idle
):
    ann, bo = open_house(file, seats=3).play("pig", "Ann", "Bo")
    bo.close()
    hand = ann.view.hand
    ann.say(do="remove", name="Bo")
    ann.house.storage.close()
    ann = Tab(open_house(file, timing=Timing(idle=idle)), ann.id, key=ann.key)
    assert (ann.view.hand, ann.view.round, ann.news.covered) == (hand, 1, (1,))
    ann.lose_the_round()
    assert (ann.view.round, ann.view.live, ann.update["gone"]) == (2, (0, 1, 2), {"1": "removed"})


@pytest.mark.parametrize("now", [0.0004, 0.0006], ids=["rounded down", "rounded up"])
def test_someone_who_sits_down_just_before_the_deal_is_in_it(house, now):
    ann = Tab(house)
    ann.start("pig")
    house.wait(now)
    assert Tab(house, ann.id, "Zoe").view.seat == 2
