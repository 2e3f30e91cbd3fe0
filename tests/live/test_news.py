"""What a room tells each seat, and what it must not."""

import html

import attrs
import pytest
from spanish import SPANISH

import pens
from pens import Choose, Discard, Draw, Feint, Grab
from pens.bots import Collector
from pens.live import News, Room
from tests.helpers import bad_value
from tests.live.rooms import ANN_HAS_ACES, PIG, Absent, dealt, restored

BAITED = "Ann touches a token with no set, baited by Bo."


def lines(room, seat, until):
    return list(room.news(seat, room.advance(until)).lines)


def test_news_has_all_that_a_client_draws():
    room = dealt(ANN_HAS_ACES)
    room.submit(0, Choose(0, "Ac"), 2)
    news = room.news(1, room.advance(3))
    assert (news.view, news.events) == (pens.view(room.state, 1), (pens.Chose(0, None),))
    assert (news.lines, news.prompt) == ((), "Choose a card to pass.")
    assert (news.passes_to, news.takes_from, news.has_set) == (2, 0, False)
    assert (news.covered, news.paused, news.deal_at, news.cover_at) == ((), None, None, 20)
    assert (news.now, room.news(0).has_set, room.news(0).cover_at) == (3, True, None)
    assert attrs.astuple(pens.from_json(News, pens.to_json(news))) == attrs.astuple(news)
    assert pens.to_data(news)["format"] == 5
    assert news.givers == (2, 0, 1)


def test_news_is_compared_without_its_events_lines_and_time():
    room = dealt()
    room.submit(0, Feint(0), 1)
    news = room.news(1, room.advance(1))
    room.advance(2)
    assert news.lines
    assert {news, room.news(1)} == {news}
    assert news != room.news(2)


def test_a_player_reads_of_their_own_cards_and_nobody_of_anothers():
    room = dealt(variant=pens.SPOONS)
    room.submit(1, Draw(1), 1)
    room.submit(1, Discard(1, "Kc"), 2)
    steps = room.advance(2)
    assert room.news(1, steps).lines[1] == "You discard the king of clubs."
    assert room.news(2, steps).lines == ()
    assert room.news(None, steps).lines == ()


def test_a_player_who_is_out_keeps_the_reason_in_their_log():
    room = dealt(variant=pens.PENS, bots={1: Collector(), 2: Collector()}, idle=None)
    room.submit(0, Grab(0), 1)
    steps = room.advance(999)
    assert pens.PassTick() in [step.action for step in steps]
    assert [line for line in room.news(0, steps).lines if " pass" in line] == []


def test_the_log_keeps_a_sneak_to_the_end_and_then_says_who_had_the_set():
    room = dealt(ANN_HAS_ACES, variant=pens.PENS)
    room.submit(0, Grab(0), 1, stealth=True)
    steps = room.advance(2)
    assert [room.news(s, steps).lines for s in (0, 1, None)] == [("You take a pen.",), (), ()]
    for seat, card in enumerate(["Ac", "Kc", "Qc"]):  # which breaks the set up
        room.submit(seat, Choose(seat, card), 2)
    room.submit(1, Grab(1), 3)
    told = [
        "Bo reaches for a pen.",
        "You are left without a pen.",
        "Ann had a set at the first touch.",
    ]
    assert lines(room, 2, 4)[1:] == told


@pytest.mark.parametrize(
    ("seat", "told"),
    [
        (0, "You had a set at the first touch, and so did Bo and Cy."),
        (None, "Ann, Bo and Cy each had a set at the first touch."),
    ],
)
def test_every_set_is_told_of(seat, told):
    room = dealt({0: "Ac Ad Ah As", 1: "Kc Kd Kh Ks", 2: "Qc Qd Qh Qs"})
    room.submit(0, Grab(0), 1)
    room.submit(1, Grab(1), 2)
    assert lines(room, seat, 3)[-1] == told


def false_grab(*moves):
    room = dealt(variant=PIG.replace(token="token"))
    for time, action, *stealth in moves:
        room.submit(action.seat, action, time, stealth=bool(stealth))
    return room, room.advance(2.5)


@pytest.mark.parametrize(
    ("moves", "is_baited"),
    [
        ([(1, Grab(0)), (1.25, Grab(1))], False),
        ([(1, Feint(1)), (1.25, Grab(0))], True),
        ([(1, Feint(1)), (1.25, Grab(0)), (1.3, Grab(2)), (1.4, Grab(1))], True),
        ([(0, Feint(0)), (1, Feint(1)), (1.25, Grab(0))], True),
        ([(1, Feint(1)), (1.25, Grab(0), "stealth")], True),
    ],
)
def test_only_those_who_reached_first_are_named_as_bait(moves, is_baited):
    room, steps = false_grab(*moves)
    sentence = BAITED if is_baited else "Ann touches a token with no set."
    assert room.state.outcome.baited_by == (1,) * is_baited
    for each in room, restored(room), Room(room.record):
        news = each.news(None, steps)
        assert (news.lines[-2:], news.prompt) == ((sentence, "Nobody had a set."), sentence)
        assert news.view.outcome == room.state.outcome
    assert any(line.endswith(sentence) for line in pens.narrate(room.record))
    replay = html.unescape(pens.to_html(room.record))
    assert ("baited" in replay) == is_baited
    assert ">lost, dealer<" in replay


def test_the_prompt_tells_of_a_pause_and_of_a_cover():
    room = dealt()
    room.cover(0, 0, Collector(move_time=100))
    assert [room.news(s).prompt for s in (0, 1)] == [
        "A bot has your seat.",
        "Choose a card to pass.",
    ]
    room.pause(1)
    assert {room.news(seat).prompt for seat in (0, 1, None)} == {"The game is paused."}
    assert room.news(1, phrases=SPANISH).prompt == "La partida está en pausa."
    room = dealt()
    room.advance(100)
    assert room.news(None).prompt == "The game is paused until a player comes back."
    assert room.news(0).prompt.startswith("A bot has your seat, and the game is paused")


def test_the_deal_is_counted_down_to_from_the_end_of_the_round():
    room = dealt()
    room.submit(0, Grab(0), 1)
    room.advance(2)
    deal_at = room.news(None).deal_at
    room.advance(5)
    assert room.news(1).deal_at == deal_at == pytest.approx(1.4 + 3.5 + 0.8)
    room.pause(5)
    assert room.news(1).deal_at is None
    room.unpause(15)
    assert room.news(1).deal_at == room.wakes_at == pytest.approx(15.7)


def test_no_deal_is_promised_after_the_last_round():
    room = dealt(variant=PIG.replace(rounds=1))
    room.submit(0, Grab(0), 1)
    room.advance(2)
    assert (room.state.phase, room.news(0).deal_at) == ("round_over", None)


def test_there_is_a_countdown_to_a_stand_in_only_while_a_card_move_is_owed():
    room = dealt(variant=pens.SPOONS)
    room.submit(1, Draw(1), 5)
    assert room.news(2).cover_at is None
    room.submit(1, Discard(1, "Kc"), 6)
    assert room.news(2).cover_at == 26
    room.advance(26)
    assert (room.covered, room.news(2).cover_at) == ((2,), None)


def test_a_bluffer_is_offered_no_card_until_told_that_the_hand_is_back():
    room = dealt()
    room.submit(0, Feint(0), 1)
    news = room.outbox(room.advance(1))[0]
    assert (news.view.legal, news.hand_back_at, room.wakes_at) == ((Feint(0), Grab(0)), 1.8, 1.8)
    ((seat, news),) = room.outbox(room.advance(1.8)).items()
    assert (seat, news.view, news.hand_back_at) == (0, pens.view(room.state, 0), None)


def test_a_covered_player_whose_grab_is_out_is_told_to_resume():
    room = dealt(bots={1: Absent(), 2: Absent()})
    room.submit(0, Grab(0), 19.9, stealth=True)
    room.advance(500)
    news = room.news(0)
    assert (news.paused, news.view.legal) == ("away", ())
    assert news.prompt.endswith("Take your seat back to carry on.")


def test_a_move_made_for_a_player_is_not_told_as_theirs_however_late_they_hear():
    room = dealt(variant=pens.SPOONS, stand_in=Absent())
    room.submit(1, Discard(1, "Kc"), 21)
    drew, discarded = lines(room, 1, 21)
    assert (drew[:11], discarded[:11]) == ("A bot draws", "You discard")


def test_the_outbox_has_the_players_and_the_spectators_that_have_news():
    room = dealt(bots={2: Absent()})
    assert room.outbox(room.advance(1)) == {}
    room.submit(0, Choose(0, "Ac"), 2)
    outbox = room.outbox(steps := room.advance(2), phrases=SPANISH)
    assert outbox == {seat: room.news(seat, steps, phrases=SPANISH) for seat in (0, 1, None)}
    assert room.outbox(room.advance(3)) == restored(room, {2: Absent()}).outbox(()) == {}
    room.submit(1, Grab(1), 4, stealth=True)
    assert list(room.outbox(room.advance(4))) == [1]
    room.pause(4)
    assert [news.paused for news in room.outbox(()).values()] == ["host"] * 3


@pytest.mark.parametrize("why", ["paused", "no limit", "a bot's", "a spectator"])
def test_otherwise_there_is_no_countdown_to_a_stand_in(why):
    room = dealt(bots={2: Collector()}, idle=None if why == "no limit" else 20)
    if why == "paused":
        room.pause(0)
    assert room.news({"a bot's": 2, "a spectator": None}.get(why, 0)).cover_at is None


def test_a_newcomer_saw_the_steps_before_joining_as_a_spectator():
    room = dealt()
    for request in pens.Penalize(1), pens.AddPlayer("Di"):
        room.host(request, 0, wait=True)
    room.submit(0, Grab(0), 1)
    assert lines(room, 3, 5)[-3:] == ["Bo takes a penalty.", "Bo has P.", "You join the game."]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [((3,), "from 0 to 2"), ((0, None), "must be a list"), ((0, [Feint(0)]), "Each step")],
)
def test_bad_arguments_are_named(arguments, words):
    with bad_value(words):
        dealt().news(*arguments)


@pytest.mark.parametrize("variant", [PIG, pens.SPOONS], ids=lambda variant: variant.name)
def test_after_a_sneak_lands_only_the_view_and_the_events_show_it(variant):
    def told(sneaks):
        room, heard = dealt(ANN_HAS_ACES, variant=variant), []
        if sneaks:
            room.submit(0, Grab(0), 0, stealth=True)
        for now in range(1, 10):
            mover = room.state.turn if variant is pens.SPOONS else now % 3
            room.submit(mover, pens.legal_actions(room.state, mover)[0], now)
            steps = room.advance(now)
            heard += [
                pens.to_data(room.news(s, steps)) | {"view": 0, "events": 0} for s in (1, 2, None)
            ]
        return heard

    assert told(sneaks=True) == told(sneaks=False)


def test_the_prompt_asks_for_no_card_while_the_hand_is_out():
    room = dealt(variant=pens.SPOONS)
    room.submit(1, pens.Feint(1), 1)
    assert room.news(1).prompt == "Your hand is not back from its feint yet."
    assert room.outbox(room.advance(1.8))[1].prompt == "Draw a card from the stock."
    room.submit(1, Grab(1), 2)
    assert room.news(1).prompt == "Your hand is already on its way to a spoon."
