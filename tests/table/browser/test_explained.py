"""A player can always tell what the buttons do, why a round was lost, and how to go on."""

import signal
import sys
import time

import pytest
from playwright.sync_api import expect

import pens
from tests.table.helpers import lay_table

NO_SETS = pens.Deal(hands={0: "Ac Ad Kh Ks", 1: "Kc Kd Ah As"})
VERDICT = "Last round: You touch a token with no set."


def test_the_verdict_outlasts_the_deal_a_reload_and_the_end(visit, serve, file):
    lay_table(file, "t", ["Ann", "Bo"], pens.PRESETS["pig"].replace(word="OX"), NO_SETS)
    ann = visit(serve(after_round=0.1).url + "?table=t", way="touch", size=(320, 460), key="0")
    ann.press("#grab")
    ann.sees("round 2", "#round")
    ann.sees(VERDICT, "#verdict")
    ann.reload().sees(VERDICT, "#verdict")
    ann.press("#grab")
    ann.sees(VERDICT, "#last-verdict")


def test_h_shows_the_buttons_and_the_rules_and_a_lone_players_game_waits(visit, serve):
    ann = visit(serve().url, way="keyboard")
    ann.page.get_by_label("The bots are").select_option("easy")
    ann.reads("#menu [value=spoons]", "About 50 min")
    ann.play("Spoons")
    ann.sees("round 1", "#round")
    ann.page.keyboard.press("h")
    for words in "Sneak: .*no set can lose the round", "Feint: .*no card", "put a spoon":
        ann.reads("#help", words)
    ann.reads("#status", "The game waits for you.")
    expect(ann["#help-goes-on"]).to_be_hidden()
    ann.page.keyboard.press("g")
    ann.page.keyboard.press("h")
    expect(ann["#felt.paused"]).to_have_count(0)
    assert ann.moves_sent() == []
    ann.press("#switch")
    ann.reads("#stopped", "The game waits for you.")
    expect(ann["#level"]).to_have_value("easy")


def test_with_a_friend_the_lobby_says_that_play_goes_on_and_how_to_play_again(
    visit, serve, seat_a_friend
):
    ann = visit(serve().url, size=(375, 553)).sit("Ann")
    bo = seat_a_friend(ann.page.url, "Bo")
    ann.play("Pig")
    ann.sees("round 1", "#round")
    ann.press("#switch")
    ann.sees("Play goes on without you. Go back to the game!", "#goes-on")
    ann.reads("#how-to-start", "have them press Leave")
    ann.press("#switch")
    bo.close()
    ann.sees("away", ".seat small >> nth=1")


def test_the_standings_say_who_left_and_a_new_friend_finds_the_name_field(
    visit, serve, seat_a_friend
):
    ann = visit(serve(seats=3, after_round=0.1).url).sit("Ann")
    bo, cy = (seat_a_friend(ann.page.url, name) for name in ("Bo", "Cy"))
    ann.play("Pens")
    ann.sees("round 1", "#round")
    bo.close()
    cy.say(do="leave")
    ann.sees("round 2", "#round")
    ann.press("#switch")
    ann.press("[aria-label='Remove Bo']")
    ann.press("#agree")
    ann.press("#switch")
    ann.press("#grab")
    ann.reads("#winners", "Bo wins. A bot played for Bo.")
    standings = ["Bo (a bot finished the game)", "Ann", "Cy (left the game)"]
    assert ann["#standings li"].all_inner_texts() == standings
    ann.reads("#how-to-start", "To play again")
    expect(visit(ann.page.url, size=(320, 568))["#name"]).to_be_in_viewport(ratio=1)


@pytest.mark.skipif(sys.platform == "win32", reason="it uses SIGSTOP")
def test_a_host_that_was_suspended_goes_on_as_after_a_restart(visit, launch):
    process, url = launch("--idle", "3")
    ann = visit(url)
    ann.play("Pig")
    ann.sees("round 1", "#round")
    process.send_signal(signal.SIGSTOP)
    time.sleep(3.5)
    process.send_signal(signal.SIGCONT)
    ann.sees("Everyone is back. Get ready!")
    assert "A bot" not in ann["#log"].inner_text()
