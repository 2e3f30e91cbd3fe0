import pickle
import random
import subprocess
import sys

import pytest

import pens
from pens.bots import Bluffer, Bot, Collector, Sneak
from pens.live import Session
from tests.helpers import bad_value, refused

PIG = pens.PRESETS["pig"]


def sensibly(session, rng, jumpy=False):
    seen = session.view
    kinds = {type(action) for action in seen.legal}
    if pens.Grab in kinds and (seen.has_set or seen.holders or (jumpy and seen.feinting)):
        return session.grab()
    if pens.Draw in kinds:
        return session.draw(seen.legal[0].source)
    if pens.Discard in kinds or seen.seat in seen.waiting_for:
        return session.play(Collector().pick(seen, rng))
    return session.wait()


def outcomes(bots, variant=PIG, seeds=range(6), jumpy=False, **settings):
    found = []
    for seed in seeds:
        session, rng = Session(bots, variant, seed=seed, **settings), random.Random(seed)
        while session.view.players[session.view.seat].place is None:
            if sensibly(session, rng, jumpy).view.phase == "round_over":
                found.append(session.view.outcome)
    return found


@pytest.mark.parametrize(
    "variant", [pens.PENS, pens.SPOONS.replace(lives=1)], ids=["pens", "spoons"]
)
def test_a_whole_game_can_be_played_and_its_record_replays(variant):
    session = Session([Collector(), Sneak()], variant, seed=1, seat=1, name="Ann")
    rng = random.Random(1)
    while not session.view.winners:
        assert sensibly(session, rng) is session
    *_, last = pens.replay(session.record)
    assert session.record.players == ("Collector", "Ann", "Sneak")
    assert pens.view(last.state, 1) == session.view
    assert session.wait().view == pens.view(last.state, 1)


def test_a_sensible_player_can_open_and_can_win_a_scramble():
    rounds = outcomes([Collector()] * 3)
    assert any(outcome.opener == 0 and outcome.loser != 0 for outcome in rounds)
    followed = [o for o in rounds if o.reason == "too_slow" and 0 not in (o.opener, *dict(o.sets))]
    assert 0.5 < sum(outcome.loser != 0 for outcome in followed) / len(followed) < 1


@pytest.mark.parametrize("jumpy", [True, False])
def test_only_a_jumpy_player_is_fooled_by_a_feint(jumpy):
    rounds = outcomes([Bluffer(bluff_rate=0.5, jumpiness=0)] * 2, jumpy=jumpy, seeds=range(3))
    assert any(o.loser == 0 and o.reason == "false_grab" and o.baited_by for o in rounds) == jumpy


def test_a_player_can_miss_a_sneak_and_nothing_shown_gives_it_away():
    missed = 0
    for seed in range(8):
        session = Session(
            [Sneak()] * 3,
            pens.SPOONS.replace(hand_size=3),
            seed=seed,
            glance_time=30,
            move_time=0.2,
        )
        rng = random.Random(seed)
        while session.view.phase != "round_over" and len(session.record.actions) < 150:
            *_, last = pens.replay(session.record)
            if (
                len(last.state.holders) == 1
                and not last.state.feinting
                and not session.view.holders
            ):
                missed += 1
                assert (session.view.phase, session.view.tokens_left) == ("playing", 3)
                assert "takes a" not in str(session) + session._repr_html_()
            sensibly(session, rng)
    assert missed


def test_slow_eyes_lose_more_rounds():
    def share_lost(notice_time):
        rounds = outcomes([Collector()] * 3, notice_time=notice_time)
        return sum(outcome.loser == 0 for outcome in rounds) / len(rounds)

    assert share_lost(3) > 2 * share_lost(0.05)


def test_after_a_feint_the_next_decision_comes_only_when_the_hand_is_back():
    for seed in range(10):
        session = Session([Bluffer(bluff_rate=1, move_time=0.1, jumpiness=0)], seed=seed)
        card = session.feint().view.hand[0]
        assert pens.Choose(0, card) in session.play(card).record.actions


def test_a_refused_move_leaves_it_as_it_was():
    session, twin = (Session([Collector()] * 2, seed=1) for _ in range(2))
    with refused("not_in_hand"):
        session.play("2c")
    with refused("wrong_game"):
        session.draw()
    with bad_value("stealth"):
        session.grab("yes")
    assert str(session) == str(twin)
    assert session.feint().grab().record == twin.feint().grab().record


@pytest.mark.parametrize(("stealth", "reaches"), [(False, 1), (True, 0)])
def test_a_grab_stops_at_the_end_of_the_round_and_wait_goes_on(stealth, reaches):
    session = Session([Collector(jumpiness=0)] * 2, PIG, seed=1).grab(stealth)
    assert session.record.actions.count(pens.Feint(0)) == reaches
    assert (session.view.phase, session.view.outcome.loser) == ("round_over", 0)
    assert str(session).endswith("Call wait() to go on.")
    assert (session.wait().view.round, session.view.players[0].letters) == (2, "P")


def test_it_says_what_has_just_happened_and_names_stay_text():
    session = Session([Collector("<b>Bo")], pens.SPOONS, seed=1)
    assert "<b>Bo discards" in str(session)
    assert "<b>Bo" not in session._repr_html_()
    card = session.draw("stock").view.hand[-1]
    assert f"You draw the {card.name}" in str(session)
    assert "discards" not in str(session)


def test_a_bots_error_names_it_and_the_game_goes_on():
    class Once(Bot):
        has_failed = False

        def pick(self, view, rng):
            if view.round == 2 and not self.has_failed:
                self.has_failed = True
                raise RuntimeError("no")
            return view.hand[0]

    session = Session([Once(move_time=0.01), Collector()], PIG, seed=1).grab()
    with pytest.raises(pens.PensError, match="'Once' in seat 1 raised RuntimeError"):
        session.wait()
    assert session.wait().view.waiting_for


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"seat": 2}, "from 0 to 1"), ({"move_time": -1}, "move_time"), ({"name": " "}, "blank")],
)
def test_a_bad_setting_is_named(settings, words):
    with bad_value(words):
        Session([Collector()], seed=1, **settings)


def test_a_refusal_still_pickles():
    with pytest.raises(pens.IllegalAction) as caught:
        Session([Collector()], seed=1).draw()
    assert pickle.loads(pickle.dumps(caught.value)).code == "wrong_game"


@pytest.mark.slow
def test_ipython_shows_a_refused_move_in_one_line_and_other_errors_in_full():
    cells = [
        "import pens; game = pens.live.Session([pens.bots.Collector()], pens.SPOONS, seed=1)",
        "game.play(game.view.hand[0])",
        "game.play('zz')",
        "pens.deal(pens.deal(pens.new_game(2, seed=1)))",
    ]
    program = (
        "from IPython import InteractiveShell; shell = InteractiveShell.instance()\n"
        f"for cell in {cells}: shell.run_cell(cell)"
    )
    lines = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert lines[0] == "IllegalAction: Player must draw before discarding."
    assert lines[1].startswith("BadValue: ")
    assert "Traceback" in lines[3]
