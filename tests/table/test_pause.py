"""Stopping the clock, by a pause or by a restart, and the times that a page counts down to."""

import pytest

import pens
from pens.live import Timing
from tests.table.helpers import Tab, lay_table

NO_SEAT = "You have no seat in this game."
NOT_PLAYING = "Only those who are playing can carry on."


@pytest.fixture
def aces(file):
    deal = pens.Deal(hands={0: "Ac Ad Ah As", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh Ks"})
    lay_table(file, "t", ["Ann", "Bo", "Cy"], pens.PRESETS["pig"], deal)
    return file


def test_all_see_a_pause_and_any_player_ends_it(house):
    ann, bo = house.play("pig", "Ann", "Bo")
    watcher = Tab(house, ann.id)
    assert watcher.say(do="pause") == NO_SEAT
    ann.say(do="pause")
    house.wait(1000)
    for tab in ann, bo, watcher:
        assert (tab.news.paused, tab.news.covered, tab.view.round) == ("host", (), 1)
        assert "paused" in tab.news.prompt
    assert "paused" in bo.move("feint")
    assert watcher.say(do="carry_on") == NOT_PLAYING
    bo.say(do="carry_on")
    assert (watcher.news.paused, ann.move("feint")) == (None, None)


def test_a_player_who_is_out_cannot_pause_and_can_end_only_a_long_pause(open_house):
    ann, bo = open_house(seats=3).play("pens", "Ann", "Bo")
    ann.lose_the_round()
    assert ann.say(do="pause") == NO_SEAT
    bo.say(do="pause")
    bo.house.wait(299)
    assert (ann.say(do="carry_on"), bo.news.paused) == (NOT_PLAYING, "host")
    bo.house.wait(2)
    assert ann.update["may_carry_on"]
    assert (ann.say(do="carry_on"), bo.news.paused, bo.news.covered) == (None, None, (1,))


def test_the_bots_play_on_when_the_last_person_leaves_during_a_pause(open_house):
    (ann,) = open_house(seats=3).play("pig", "Ann")
    ann.say(do="pause")
    ann.say(do="leave")
    ann.house.wait(1)
    assert (ann.news.paused, ann.view.round) == (None, 2)


def test_a_page_is_told_when_the_deal_and_the_stand_in_are_due(house):
    ann, bo = house.play("spoons", "Ann", "Bo")
    assert (ann.news.cover_at, bo.news.cover_at) == (None, pytest.approx(0.8 + 20))
    ann.move("grab")
    house.wait(1)
    assert bo.news.deal_at == pytest.approx(1 + 0.4 + 3.5 + 0.8)


def test_a_bluff_keeps_the_hand_from_its_cards_for_a_while(house):
    _, bo = house.play("spoons", "Ann", "Bo")
    bo.move("feint")
    house.wait(0.79)
    assert "hand" in bo.move("draw", source="stock")
    house.wait(0.02)
    assert bo.move("draw", source="stock") is None


def test_a_restart_keeps_a_pause_and_a_cover(open_house, file):
    house = open_house(file, seats=2)
    ann, _ = house.play("spoons", "Ann", "Bo")
    house.wait(21)
    ann.say(do="pause")
    house.storage.close()
    again = Tab(open_house(file, now=5000, waits=True), ann.id, key=ann.key)
    again.house.wait(60)
    assert (again.news.paused, again.news.covered) == ("host", (1,))
    assert again.update["why_stopped"] == "You have paused the game. It waits for Bo."


def test_a_restart_keeps_what_the_bots_have_learnt(open_house, file):
    """With its bots' notes and all else, the game goes on as one that was never stopped."""

    def cry_wolf(tab, seconds):
        for _ in range(seconds):
            tab.move("feint")
            tab.house.wait(1)
            if tab.view.awaited:
                tab.move("choose", card=str(tab.view.hand[0]))

    (steady,), (ann,) = open_house().play("donkey", "Ann"), open_house(file).play("donkey", "Ann")
    for tab in steady, ann:
        cry_wolf(tab, 15)
    ann.play(resume=True)
    ann.house.storage.close()
    again = Tab(open_house(file, now=ann.house.now), ann.id, key=ann.key)
    assert "notes" in again.table.saved().snapshot.bots
    for tab in steady, again:
        cry_wolf(tab, 15)
    assert again.table.saved().snapshot == steady.table.saved().snapshot


@pytest.mark.parametrize(("before", "after"), [(20, None), (None, 20)])
def test_the_idle_time_of_a_restarted_server_holds_for_old_games(open_house, file, before, after):
    house = open_house(file, seats=2, timing=Timing(idle=before))
    ann, _ = house.play("spoons", "Ann", "Bo")
    house.storage.close()
    later = open_house(file, timing=Timing(idle=after))
    ann = Tab(later, ann.id, key=ann.key)
    later.wait(21)
    assert ann.news.covered == ((1,) if after else ())


def test_after_a_restart_a_sneak_on_its_way_waits_for_every_page(open_house, aces):
    house = open_house(aces)
    Tab(house, "t", key="0").move("grab", stealth=True)
    house.storage.close()
    first = open_house(aces, now=100, waits=True)  # and it stops again while it waits
    Tab(first, "t", key="0")
    first.storage.close()

    later = open_house(aces, now=5000, waits=True)
    bo = Tab(later, "t", key="1")
    later.wait(600)
    assert bo.update["why_stopped"] == "The server has restarted. The game waits for Ann and Cy."
    Tab(later, "t", key="0")
    cy = Tab(later, "t", key="2")
    later.wait(2)
    cy.close()
    later.wait(600)
    Tab(later, "t", key="2")
    assert bo.update["why_stopped"] == "Everyone is back. Get ready!"
    later.wait(3 + 0.79)
    assert (bo.news.paused, bo.view.holders, bo.news.covered) == (None, (), ())
    later.wait(0.02)
    assert bo.view.holders == (0,)


def test_after_a_restart_those_who_are_back_can_carry_on_with_bots_for_the_rest(open_house, aces):
    house = open_house(aces, waits=True)
    _, bo = Tab(house, "t", key="0"), Tab(house, "t", key="1")
    assert bo.say(do="carry_on") is None
    assert (bo.news.paused, bo.news.covered, bo.update["why_stopped"]) == (None, (2,), None)


def test_a_restart_does_not_wait_for_a_player_whose_seat_a_bot_has(open_house, file):
    ann, _ = open_house(file, seats=2).play("spoons", "Ann", "Bo")
    ann.house.wait(21)
    ann.house.storage.close()
    again = Tab(open_house(file, waits=True), ann.id, key=ann.key)
    again.house.wait(3)
    assert (again.news.paused, again.news.covered) == (None, (1,))


def test_a_pause_outlives_a_change_of_the_idle_time(open_house, file):
    (ann,) = open_house(file).play("pig", "Ann")
    ann.say(do="pause")
    ann.house.storage.close()
    again = Tab(open_house(file, timing=Timing(idle=5)), ann.id, key=ann.key)
    again.house.wait(60)
    assert again.update["why_stopped"] == "You have paused the game."


def test_a_newcomer_can_have_bots_carry_on_for_an_idle_player_and_is_dealt_in(house):
    (ann,) = house.play("pig", "Ann")
    house.wait(60)
    zoe = Tab(house, ann.id)
    assert zoe.say(do="carry_on") == NOT_PLAYING
    zoe.say(do="sit", name="Zoe")
    assert zoe.update["why_stopped"] == "The game waits for Ann."
    assert zoe.say(do="carry_on") is None
    house.wait(600, until=lambda: zoe.view.hand)
    assert zoe.view.seat == 2


def test_a_lone_player_who_is_not_looking_loses_no_round(house):
    (ann,) = house.play("pig", "Ann")
    ann.say(do="look", is_looking=False)
    house.wait(100)
    assert (ann.news.paused, ann.news.covered) == ("host", ())
    ann.say(do="look", is_looking=True)
    assert ann.news.paused is None
    ann.close()
    house.wait(100)
    assert Tab(house, ann.id, key=ann.key).news.covered == ()


def test_with_a_friend_at_the_table_play_goes_on(house):
    ann, bo = house.play("pig", "Ann", "Bo")
    ann.say(do="look", is_looking=False)
    assert bo.news.paused is None


def test_everyone_is_not_said_to_be_back_while_a_bot_has_a_seat(house):
    ann, _ = house.play("pig", "Ann", "Bo")
    ann.table.room.cover(1, house.now)
    house.lobby.restart(house.now, house.now)
    assert Tab(house, ann.id, key=ann.key).update["why_stopped"] == "Get ready! A bot plays for Bo."
