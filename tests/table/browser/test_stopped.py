"""Games that have stopped: who stopped them, and the ways on."""

from contextlib import closing

import pytest

import pens
from tests.table.helpers import Line, lay_table

CHOOSE = "Choose a card to pass."


@pytest.fixture
def bo_is_out(file, serve):
    lay_table(file, "t", ["Ann", "Bo", "Cy"], pens.PENS, pens.Forfeit(1), pens.Deal())
    return serve(seats=3).url


def test_two_who_pause_together_do_not_cancel_each_other(visit, bo_is_out):
    ann = visit(bo_is_out + "?table=t", way="keyboard", key="0")
    cy = visit(bo_is_out + "?table=t", way="touch", key="2")
    cy.press("#pause")
    ann.sees("Cy has paused the game.")
    ann.press("#pause")
    ann.use("#grab", "g")
    assert ann.moves_sent() == []
    ann.reload().sees("Cy has paused the game.")
    cy.sees("You have paused the game.")
    ann.press("#carry-on")
    cy.sees(CHOOSE)


def test_coming_back_does_not_end_anothers_pause(visit, serve):
    url = serve().url
    bo = visit(url).sit("Bo")
    link = bo.page.url
    bo.page.goto("about:blank")
    with closing(Line(url, link.partition("=")[2])) as ann:
        ann.read_until(lambda message: message["guests"][0]["is_away"])
        ann.say(do="start", choice="pig", name="Ann")
        ann.read_until(lambda message: message["card_names"])
        ann.say(do="pause")
        bo.open(link).sees("Ann has paused the game.")
        bo.press("#resume")
        bo.sees("Carry on", "#carry-on")
        bo.sees("Ann has paused the game.")


@pytest.mark.parametrize("way_on", ["carry on", "new game"])
def test_a_player_who_is_out_is_not_stuck_when_the_rest_pause_and_go(visit, bo_is_out, way_on):
    bo = visit(bo_is_out + "?table=t", key="1")
    with closing(Line(bo_is_out, "t", "0")) as ann:
        ann.say(do="pause")
        bo.sees("Ann has paused the game. It waits for Cy.")
        assert bo["#carry-on"].is_hidden()
    bo.sees("Ann has paused the game. It waits for Ann and Cy.")
    if way_on == "carry on":
        bo.press("#carry-on")
        bo.press("#agree")
        bo.sees("You are out, and watching the game.")
    else:
        bo.press("#onward")
        bo.play("Pig")
        bo.press("#agree")
        bo.sees(CHOOSE)


def test_a_newcomer_is_told_whom_the_game_waits_for_and_can_remove_them(visit, serve):
    url = serve(idle=0.01, after_round=0.1).url
    with closing(Line(url)) as ann:  # her page stays open, with nobody at it
        ann.say(do="start", choice="pig", name="Ann")
        zoe = visit(f"{url}?table={ann.id}", size=(320, 460))
        zoe.reads("#stopped", "^The game waits for Ann.$")
        zoe.press("[aria-label='Remove Ann']")
        zoe.reads("#asked", "Remove Ann from the table. A bot plays out their game")
        zoe.press("#agree")
        notice = ann.read_until(lambda message: message["type"] == "notice")
    assert notice["message"] == "A visitor has removed Ann, who was away."
    zoe.play("Pens")
    zoe.sees("Pens round 1", "#title")


def test_a_friend_who_has_gone_is_removed_and_is_not_dealt_in(visit, serve, seat_a_friend):
    ann = visit(serve().url).sit("Ann")
    bo = seat_a_friend(ann.page.url, "Bo")
    ann.reads("#guests", "Bo$")
    bo.close()
    ann.press("[aria-label='Remove Bo']")
    ann.press("#agree")
    ann.reads("#guests", "free")
    ann.play("Pig")
    ann.sees(CHOOSE)
    assert ann[".seat b"].all_inner_texts() == ["Ann", "Bot 1"]
