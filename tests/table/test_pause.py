"""Stopping the clock, by a pause or by a restart, and the times that a page counts down to."""

import attrs
import pytest
from table import TIMING

import pens
from tests.table.helpers import Tab, lay_table

NO_SEAT = "You have no seat in this game."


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
    assert watcher.say(do="resume") == NO_SEAT
    bo.say(do="resume")
    assert (watcher.news.paused, ann.move("feint")) == (None, None)


def test_a_player_who_is_out_can_neither_pause_nor_end_a_pause(open_house):
    ann, bo = open_house(seats=3).play("pens", "Ann", "Bo")
    ann.lose_the_round()
    assert ann.say(do="pause") == NO_SEAT
    bo.say(do="pause")
    assert (ann.say(do="resume"), bo.news.paused) == (NO_SEAT, "host")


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


def test_a_restart_keeps_a_sneak_on_its_way(open_house, aces):
    house = open_house(aces)
    Tab(house, "t", key="0").move("grab", stealth=True)
    house.storage.close()
    later = open_house(aces, now=5000)
    bo = Tab(later, "t", key="1")
    later.wait(0.79)
    assert bo.view.holders == ()
    later.wait(0.02)
    assert bo.view.holders == (0,)


def test_a_restart_keeps_a_pause_and_a_cover(open_house, file):
    house = open_house(file, seats=2)
    ann, _ = house.play("spoons", "Ann", "Bo")
    house.wait(21)
    ann.say(do="pause")
    house.storage.close()
    news = Tab(open_house(file, now=5000), ann.id, key=ann.key).news
    assert (news.paused, news.covered) == ("host", (1,))


@pytest.mark.slow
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
    ann.say(do="resume")
    ann.house.storage.close()
    again = Tab(open_house(file, now=ann.house.now), ann.id, key=ann.key)
    assert "notes" in again.table.saved().snapshot.bots
    for tab in steady, again:
        cry_wolf(tab, 15)
    assert again.table.saved().snapshot == steady.table.saved().snapshot


@pytest.mark.parametrize(("before", "after"), [(20, None), (None, 20)])
def test_the_idle_time_of_a_restarted_server_holds_for_old_games(open_house, file, before, after):
    house = open_house(file, seats=2, timing=attrs.evolve(TIMING, idle=before))
    ann, _ = house.play("spoons", "Ann", "Bo")
    house.storage.close()
    later = open_house(file, timing=attrs.evolve(TIMING, idle=after))
    ann = Tab(later, ann.id, key=ann.key)
    later.wait(21)
    assert ann.news.covered == ((1,) if after else ())
