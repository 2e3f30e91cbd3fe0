"""The page in Chromium, as people use it."""

from contextlib import closing
from urllib.parse import urlsplit

from menu import read_menu

import pens
from tests.table.helpers import MENU, Line, lay_table

MARKUP = "<img src=x><b>Bo"
CHOOSE, DRAW, DISCARD = "Choose a card to pass.", "Draw a card from the stock.", "Discard a card."


def two_at_a_table(visit, url, game, ways=("mouse", "mouse"), names=("Ann", "Bo")):
    first = visit(url, way=ways[0]).sit(names[0])
    second = visit(first["#link"].input_value(), way=ways[1], size=(375, 553)).sit(names[1])
    first.play(game)
    return first, second


def test_two_people_play_pens_to_the_standings(visit, serve):
    ann, bo = two_at_a_table(visit, serve().url, "Pens", ["mouse", "touch"], ["Ann", MARKUP])
    for _ in range(50):
        ann.reads("#status", "card to pass|You have a set")
        if ann.has_a_set():
            break
        ann.part_with_the_worst_card()
        ann.sees(f"Wait for {MARKUP} to choose.")
        bo.part_with_the_worst_card()
    ann.use("#grab", "g")
    bo.reads("#log", "You are left without a pen")
    assert ann["#log p"].count() == 6
    bo.sees("Ann wins.", "#winners")
    assert bo["#standings li"].all_inner_texts() == ["Ann", MARKUP]
    assert ann["img"].count() == bo["img"].count() == 0


def test_two_people_play_a_round_of_spoons_and_a_reload_keeps_the_seat(visit, serve, file):
    deal = pens.Deal(hands={0: "Ac Ad Ah 2s", 1: "Kc Kd 3h 4s"}, stock="As")
    lay_table(file, "t", ["Ann", "Bo"], pens.SPOONS, deal)
    url = serve(after_round=0.5).url + "?table=t"
    ann, bo = visit(url, way="touch", key="0"), visit(url, way="keyboard", key="1")
    bo.use("#stock", "s")
    bo.sees(DISCARD)
    bo.page.reload()
    bo.sees(DISCARD)
    assert bo.hand() == ["Kc", "Kd", "3h", "4s", "As"]
    bo.use("#hand [value=As]", "5")
    ann.reads("#status", "Draw a card")
    ann.use("#pile", "p")
    ann.sees("You must discard the 2 of spades before you grab a spoon.")
    ann.press("#hand [value='2s']")
    ann.sees("You have a set: grab a spoon!")
    ann.use("#sneak", "n")
    ann.sees("S", ".seat >> nth=1 >> .earned")


def test_one_person_plays_at_once_against_bots(visit, serve):
    solo = visit(serve(seats=4, recovery=600).url)
    assert solo["#menu span"].all_inner_texts() == [game.about for game in MENU.values()]
    assert solo["#steps li"].all_inner_texts() == pens.how_to_play(pens.PENS)
    solo["#taught"].select_option(label="Magarac")
    assert solo["#steps li"].all_inner_texts() == pens.how_to_play(MENU["magarac.toml"].variant)
    solo.play("Pig")
    solo.sees(CHOOSE)
    assert solo[".seat b"].all_inner_texts() == ["Guest 1", "Bot 1", "Bot 2", "Bot 3"]
    assert solo[".token"].count() == 3
    solo.press("#hand button >> nth=0")
    solo.reads("#log", "You pass the .* to your left and get the")
    solo.press("#feint")
    solo["#hand.away"].wait_for()
    solo.press("#hand button >> nth=0")
    assert solo.moves_sent() == ["choose", "feint"]  # no card is offered until the hand is back
    solo.press("#switch")
    assert solo["#steps li"].all_inner_texts() == pens.how_to_play(pens.PRESETS["pig"])


def test_a_joker_and_a_pass_to_the_right_are_drawn_as_the_server_says(visit, serve, file):
    variant = pens.SPOONS.replace(jokers=1, direction="right")
    deal = pens.Deal(hands={0: "Xx Ac Ad Kh"}, piles={1: "2c 3c 4c", 2: "5c"})
    lay_table(file, "t", ["Ann", "Bo", "Cy"], variant, deal)
    ann = visit(serve().url + "?table=t", key="0")
    assert ann.page.get_by_role("button", name="joker").inner_text().startswith("★")
    assert ann[".seat small"].all_inner_texts() == ["you", "away", "away"]  # they have no page open
    assert ann[".seat.next b"].inner_text() == "Cy"
    assert ann["#pile .card"].inner_text() == "3"


def test_a_bluff_and_a_grab_show_the_same_reach(visit, serve):
    ann, bo = two_at_a_table(visit, serve(after_round=600).url, "Pens", ["keyboard", "mouse"])
    ann.sees(CHOOSE)
    bo.page.evaluate(
        """() => {
            window.reaches = [];
            Element.prototype.animate = (...how) => reaches.push(JSON.stringify(how));
        }"""
    )
    ann.use("#feint", "f")
    ann.use("#grab", "g")
    bo.sees("Ann touches a pen with no set.")
    assert bo[".seat .card:not(.back)"].count() == 8
    bluff, grab = bo.page.evaluate("reaches")
    assert bluff == grab


def test_after_the_server_is_killed_the_game_waits_for_its_pages_with_the_same_hands(visit, launch):
    process, url = launch("--seats", "2", "--idle", "inf")
    ann, bo = two_at_a_table(visit, url, "Spoons")
    bo.sees(DRAW)
    bo.press("#stock")
    bo.reads("#log", "You draw")
    hands = ann.hand(), bo.hand()
    bo.lock()
    process.kill()
    process.wait()
    for person in ann, bo:
        person.sees("The connection is lost. Trying again…", "#reason")
        person.page.evaluate("document.getElementById('hand').replaceChildren()")

    launch("--seats", "2", "--idle", "inf", "--port", str(urlsplit(url).port))
    ann.sees("The server has restarted. The game waits for Bo.")
    bo.unlock()
    bo.reads("#log", "You draw")
    assert (ann.hand(), bo.hand()) == hands
    bo.sees(DISCARD)
    bo.press("#hand button >> nth=0")
    bo.reads("#log", "You discard")


def test_a_dead_link_offers_a_new_table(visit, serve):
    ann = visit(serve().url + "?table=gone")
    ann.reads("#reason", "No table has this link")
    ann.press("#ways-on a")
    ann.sit("Ann")


def test_an_idle_player_has_a_button_to_get_the_seat_back(visit, serve):
    server = serve(idle=0.2)
    ann = visit(server.url, size=(320, 568))
    ann.play("Spoons")
    ann.reads("#status", "A bot has your seat")
    ann.sees("I'm back", "#resume")
    ann.page.evaluate(
        """() => {
            const button = document.getElementById("resume");
            new MutationObserver(() => (window.wasBack ||= button.hidden))
                .observe(button, { attributes: true });
        }"""
    )
    ann.press("#resume")
    ann.page.wait_for_function("window.wasBack")  # only for a moment, at this idle time


def test_leaving_asks_the_leaver_and_tells_the_others(visit, serve):
    ann, bo = two_at_a_table(visit, serve(seats=3).url, "Pig")
    ann.sees(CHOOSE)
    ann.press("#leave")
    ann.reads("#asked", "called off for everyone")
    ann.press("#question [value=no]")
    ann.press("#feint")
    bo.reads("#log", "Ann reaches")
    bo.sees("Pig round 1", "#title")
    ann.press("#leave")
    ann.press("#agree")
    bo.reads("#log", "The round is called off.*Ann leaves the game.")
    ann.sees("A game is under way. Watch it, or take a seat for the next game.", "#under-way")
    assert ann.reload()["#notice"].inner_text() == ""


def test_the_question_on_leaving_goes_when_its_game_ends(visit, serve, file):
    lay_table(file, "t", ["Ann", "Bo"], pens.PENS, pens.Deal())
    url = serve().url
    ann = visit(url + "?table=t", key="0")
    ann.press("#leave")
    with closing(Line(url, "t", "1")) as bo:
        bo.say(do="leave")
        ann.sees("Bo has left.", "#notice")
    assert ann["#question"].is_hidden()
    assert "leave" not in [message["do"] for message in ann.sent()]


def test_a_latecomer_is_refused_a_new_game_but_watches_and_is_dealt_in(visit, serve):
    ann = visit(serve(after_round=0.1).url)
    ann.play("Pig")
    ann.sees(CHOOSE)
    zoe = visit(ann.page.url)
    zoe.reads("#under-way", "take a seat for the next deal")
    zoe.press("#switch")
    zoe.sees("You are watching the game.")
    zoe.press("#onward")
    zoe.sit("Zoe").sees("You will join at the next deal.", "#waiting")
    ann.sees("Zoe will join at the next deal.", "#waiting")
    zoe.press("#switch")
    zoe.play("Pig")
    zoe.reads("#notice", "Others are still playing")
    ann.press("#grab")
    zoe.sees(CHOOSE)
    assert zoe["#notice"].inner_text() == ""  # a notice goes at the next deal
    ann.reads("#title", "round 2")
    assert ann["#waiting"].inner_text() == ""


def test_ending_a_game_for_another_asks_first_and_tells_the_others(visit, serve):
    ann = visit(serve().url)
    ann.play("Pig")
    ann.sees(CHOOSE)
    watcher = visit(ann.page.url)
    ann.press("#switch")
    ann.play("Spoons")
    ann.press("#agree")
    ann.sees("Spoons round 1", "#title")
    watcher.sees("Guest 1 has ended the last game.", "#notice")


def test_the_page_counts_down_to_a_stand_in_and_to_the_deal(visit, serve, seat_a_friend):
    """The page's own clock is set by hand, so that a busy machine changes nothing."""
    ann = visit(serve(idle=600, after_round=300, before_deal=0).url).sit("Ann")
    ann.page.evaluate("window.seconds = 0; void (performance.now = () => window.seconds * 1000)")
    seat_a_friend(ann.page.url, "Bo")
    ann.play("Pig")
    ann.sees(CHOOSE)
    assert ann["#countdown"].inner_text() == ""
    ann.page.evaluate("window.seconds += 592.5")
    ann.sees("A bot plays for you in 8 s", "#countdown")
    ann.press("#grab")
    ann.reads("#countdown", r"Next deal in (300|2\d\d) s")
    ann.page.evaluate("window.seconds += 400")
    ann.sees("Next deal in 1 s", "#countdown")


def test_a_game_of_fixed_length_shows_losses_and_shared_places(visit, serve, file):
    lost = [pens.Penalize(2), pens.Penalize(2), pens.Penalize(3), pens.Deal()]
    lay_table(
        file, "t", ["Ann", "Bo", "Cy", "Di", "Ed"], pens.PENS.replace(rounds=1, lives=5), *lost
    )
    ann = visit(serve(after_round=0.1).url + "?table=t", key="0")
    ann.sees("Pens round 1 of 1", "#title")
    losses = ["0 losses", "0 losses", "2 losses", "1 loss", "0 losses"]
    assert ann[".letters"].all_inner_texts() == losses
    ann.press("#grab")
    ann.sees("Bo and Ed win. You share place 3 with Di.", "#winners")
    assert ann["#standings li"].evaluate_all(
        "all => all.map(i => `${i.value} ${i.innerText}`)"
    ) == [
        "1 Bo (0 losses)",
        "1 Ed (0 losses)",
        "3 Ann (1 loss)",
        "3 Di (1 loss)",
        "5 Cy (2 losses)",
    ]


def test_someone_who_sits_down_in_the_last_round_is_promised_the_next_game(visit, serve, file):
    lay_table(file, "t", ["Ann", "Bo"], pens.PENS.replace(rounds=1), pens.Deal())
    zoe = visit(serve(seats=3).url + "?table=t").sit("Zoe")
    zoe.sees("You will join at the next game.", "#waiting")


def test_a_reload_keeps_the_log_with_what_was_missed(visit, serve, file):
    lay_table(file, "t", ["Ann", "Bo"], pens.PRESETS["pig"], pens.Deal())
    url = serve(after_round=600).url
    ann = visit(url + "?table=t", key="0")
    ann.press("#feint")
    ann.reads("#log", "You reach")
    before = ann["#log p"].all_inner_texts()
    ann.page.goto("about:blank")
    with closing(Line(url, "t", "1")) as bo:
        bo.say(do="play", game=1, message={"round": 1, "action": {"type": "grab"}})
        bo.read_until(lambda message: message["news"]["view"]["outcome"])
    ann.open(url + "?table=t").reads("#log", "Bo touches .* no set")
    assert ann["#log p"].all_inner_texts()[: len(before)] == before


def test_house_rules_from_windows_and_macos_are_on_the_menu(visit, serve, tmp_path):
    (tmp_path / "cat.toml").write_text("# Neuf vies, déjà.\nname = 'Cat'\nlives = 9", "utf-16")
    (tmp_path / "._cat.toml").write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X")
    ann = visit(serve(menu=read_menu(tmp_path)).url)
    assert ann["#menu button"].count() == len(pens.PRESETS) + 1
    assert ann["#menu [value='cat.toml'] span"].inner_text() == "Neuf vies, déjà."


# As Chrome's translator does it, but into capitals.
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    const isNew = ({ parentElement: parent }) => parent.translate && !parent.closest("font");
    for (const text of texts.filter(text => text.data.trim() && isNew(text))) {
        const font = document.createElement("font");
        font.appendChild(document.createElement("font")).textContent = text.data.toUpperCase();
        text.replaceWith(font);
    }
}"""


def test_a_translated_page_works_and_keeps_its_translation(visit, serve, seat_a_friend):
    first = visit(serve(seats=3).url).sit("Ann")
    seat_a_friend(first.page.url, "Bo").close()
    ann = first.in_a_new_tab()
    ann.reads("#guests", "Remove")
    for button, outcome in [
        ("#guests button:visible", "#agree"),
        ("#agree", "#guests .free >> nth=1"),
        ("#held button", "#leave"),
        ("#menu [value=pig] b", "#hand button >> nth=0"),
    ]:
        ann.page.evaluate(TRANSLATE)
        ann.press(f"{button} font font")
        ann[outcome].wait_for()
    ann.sees(CHOOSE)
    ann.page.evaluate(TRANSLATE)
    ann.press("#feint font font")
    ann.reads("#log", "You reach")
    ann.sees("ROUND 1", "#round")
    assert ann[".seat b font, .card font, .letters font, kbd font"].count() == 0


def test_a_taken_name_and_a_full_table_are_explained_on_a_small_screen(visit, serve, seat_a_friend):
    cy = visit(serve().url, way="touch", size=(320, 568))
    seat_a_friend(cy.page.url, "Ann")
    cy.page.get_by_label("Your name").fill("Ann")
    cy.play("Quick Spoons")
    cy.sees("Others are at this table, so take a seat before you pick a game.", "#notice")
    cy.ask_to_sit("A\u2060nn")  # it differs only by an invisible character
    cy.sees("The name A\u2060nn is taken. Pick another.", "#notice")
    seat_a_friend(cy.page.url, "Bo")
    cy.reads("#under-way", "All 2 seats are taken. You can watch.")
    assert not cy["#sit"].is_visible()
