import json
import runpy
from copy import deepcopy
from random import Random

import pytest

import pens
from pens.bots import Bluffer, Collector, Veteran, play, simulate
from pens.live import Room, Snapshot, Timing
from tests.helpers import ROOT

PIG = pens.PRESETS["pig"].replace(lives=9)
RECOVERY = Timing(recovery=0.8)
ANN, BO, CY = range(3)
ANN_HAS_ACES = "Ac Ad Ah As", "Kc Kd Kh Qs", "Qc Qd Qh Ks"
NO_SETS = "Ac Ad Ah Ks", "Kc Kd Kh Qs", "Qc Qd Qh As"


class Table:
    """Three players, of whom Cy is a Veteran. The test makes every move, and asks what Cy would."""

    def __init__(self, variant=PIG, **reflexes):
        self.bot, self.unread, self.rng = Veteran(**reflexes), [], Random(1)
        self.state = pens.new_game(3, variant, seed=1)

    def play(self, *actions):
        for action in actions:
            played = pens.step(self.state, action)
            self.state = played.state
            self.unread += played.events(CY)
        return self

    def deal(self, hands, stock=None):
        return self.play(pens.Deal(hands=dict(enumerate(hands)), stock=stock))

    def honest_round(self):
        grabs = pens.Feint(ANN), pens.Grab(ANN), pens.Feint(CY), pens.Grab(CY)
        return self.deal(ANN_HAS_ACES).play(*grabs, pens.Eliminate())

    def answer(self):
        events, self.unread = self.unread, []
        return self.bot.act(pens.view(self.state, CY), events, self.rng)

    def follows(self, seat):
        return self.deal(NO_SETS).play(pens.Feint(seat)).answer() == pens.Grab(CY)


def test_it_does_not_follow_a_stranger_however_jumpy_it_is():
    assert not Table(jumpiness=1).follows(ANN)


def test_it_follows_one_who_has_proved_honest_however_calm_it_is():
    assert Table(jumpiness=0).honest_round().follows(ANN)
    assert not Table().honest_round().follows(BO)


@pytest.mark.parametrize(
    "then",
    [
        [pens.Choose(ANN, "Ks"), pens.Redeal()],
        [pens.Feint(ANN), pens.Redeal()],
        [pens.Grab(BO)],
        [pens.Grab(CY)],
    ],
    ids=["moving a card", "reaching again", "fooling another", "fooling it"],
)
def test_one_bluff_is_never_forgiven(then):
    table = Table().honest_round().deal(NO_SETS).play(pens.Feint(ANN), *then)
    if not table.state.outcome:
        table.play(pens.Race({BO: 0, CY: 1}))
    assert not table.play(pens.Eliminate()).honest_round().honest_round().follows(ANN)


def test_a_bluff_is_caught_though_a_pass_has_ended_it_before_anyone_falls():
    table = Table().honest_round().deal(NO_SETS).play(pens.Feint(ANN))
    table.play(pens.PassTick({ANN: "Ac", BO: "Kc", CY: "Qc"}), pens.Grab(CY), pens.Eliminate())
    assert not table.follows(ANN)


def test_in_spoons_a_draw_shows_up_a_bluff():
    hands = "Kc Kd Kh Qs", "Ac Ad Ah As", "Qc Qd Qh Ks"
    for bluff, is_followed in ([], True), ([pens.Feint(BO)], False):
        table = Table(pens.SPOONS).deal(hands).play(*bluff, pens.Draw(BO))
        table.play(pens.Discard(BO, table.state.hands[BO][-1]))
        table.play(pens.Grab(BO), pens.Grab(CY), pens.Eliminate())
        assert table.follows(BO) == is_followed


def test_being_fooled_or_too_slow_is_not_crying_wolf():
    table = Table().honest_round()
    table.deal(NO_SETS).play(pens.Feint(ANN), pens.Grab(ANN), pens.Eliminate())
    table.deal(["Kc Kd Kh Qs", "Ac Ad Ah As", "Qc Qd Qh Ks"])
    table.play(pens.Grab(BO), pens.Feint(ANN), pens.Grab(CY), pens.Eliminate())
    assert table.follows(ANN)


def test_it_does_not_follow_a_reach_of_the_last_round():
    assert type(Table().honest_round().deal(NO_SETS).answer()) is pens.Choose


def test_it_does_not_follow_for_the_last_token():
    table = Table().honest_round().play(pens.Forfeit(BO))
    table.play(pens.Deal(hands={ANN: "Ac Ad Ah Ks", CY: "Kc Kd Kh As"}), pens.Feint(ANN))
    assert type(table.answer()) is pens.Choose


def test_it_grabs_with_a_set_or_when_a_token_has_gone():
    assert Table().deal(ANN_HAS_ACES[::-1]).answer() == pens.Grab(CY)
    assert Table().deal(ANN_HAS_ACES).play(pens.Grab(ANN)).answer() == pens.Grab(CY)


def reaches(record):
    """For each reach before a token goes: the seat's last move, and whether it held a set."""
    last = {}
    for step in pens.replay(record):
        action, state = step.action, step.state
        if type(action) is pens.Feint and not state.holders:
            yield last[action.seat], pens.view(state, action.seat).has_set
        if type(action) in (pens.Deal, pens.Redeal, pens.PassTick):
            last = dict.fromkeys(state.live, type(action))
        elif hasattr(action, "seat"):
            last[action.seat] = type(action)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "new_card"),
    [
        (pens.PENS, pens.PassTick),
        (pens.SPOONS, pens.Discard),
        (pens.SPOONS.replace(goal=pens.GOALS["one suit"]), pens.Discard),
    ],
)
def test_it_bluffs_just_when_it_might_have_grabbed_and_about_as_often(variant, new_card):
    class Distrustful(Veteran):  # so that every reach with no set is a bluff
        def act(self, view, events, rng):
            return super().act(view, [e for e in events if type(e) is not pens.RoundEnded], rng)

    record = play([Distrustful()] * 4, variant.replace(rounds=100), seed=1, timing=RECOVERY)
    seen = list(reaches(record))
    before_bluffs = [last for last, has_set in seen if not has_set]
    assert set(before_bluffs) == {new_card}
    assert 0.2 < len(before_bluffs) / len(seen) < 0.7


class Forgetful(Veteran):
    """Is replaced before each decision by a new Veteran, who is handed the notes as JSON."""

    def act(self, view, events, rng):
        heir = Veteran()
        heir.notes = json.loads(json.dumps(self.notes))
        assert heir.notes == self.notes
        action = heir.act(view, events, rng)
        self.notes = heir.notes
        return action


def test_all_that_it_knows_is_in_its_notes_and_survives_json():
    def game(bot):
        return play([bot, bot, Bluffer(), Collector()], PIG.replace(lives=4), seed=1).actions

    assert game(Forgetful()) == game(Veteran())


@pytest.mark.slow
def test_a_room_of_veterans_plays_the_same_when_it_is_stored_every_second():
    def actions(is_stored):
        bots = dict.fromkeys(range(4), Veteran())
        room = Room(pens.new_game(4, PIG, seed=1), bots, timing=RECOVERY)
        for now in range(150):
            yield from (step.action for step in room.advance(now))
            if is_stored:
                room = Room.restore(pens.from_json(Snapshot, pens.to_json(room.snapshot())), bots)

    assert list(actions(is_stored=True)) == list(actions(is_stored=False))


def test_its_notes_stop_growing():
    table = Table().deal(NO_SETS)
    view, events = pens.view(table.state, CY), [pens.Reached(ANN), pens.Passed(None, None)]
    for _ in range(2000):
        table.bot.act(view, events, table.rng)
    assert len(json.dumps(table.bot.notes)) < 200
    assert table.bot.notes["misses"] < 500


def test_each_veteran_has_notes_of_its_own():
    before = deepcopy(Veteran().notes)
    assert Table().honest_round().follows(ANN)
    assert Veteran().notes == before


def test_it_judges_a_newcomer_like_anyone_else():
    di, hands = 3, ["Ac Ad Ah Ks", "Kc Kd Kh Qs", "Qc Qd Qh As", "Jc Jd Jh Js"]
    table = Table().play(pens.AddPlayer("Di")).deal(hands)
    table.play(pens.Feint(di), pens.Race({di: 0, CY: 1, BO: 2}), pens.Eliminate())
    assert table.deal(hands).play(pens.Feint(di)).answer() == pens.Grab(CY)


PAIR = pens.Goal("a pair", lambda hand: int(len({card.rank for card in hand}) == len(hand)))
VARIANTS = {
    **{name: variant.replace(lives=1) for name, variant in pens.PRESETS.items()},
    "a goal of its own": pens.SPOONS.replace(goal=PAIR, lives=2),
    "in sequence": pens.SPOONS.replace(goal=pens.GOALS["in sequence"], lives=1),
    "jokers": pens.SPOONS.replace(jokers=4, goal=pens.GOALS["jokers wild"], lives=1),
    "three cards": pens.PENS.replace(hand_size=3),
    "five rounds": pens.PENS.replace(rounds=5),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_it_plays_every_variant_to_the_end(name):
    *_, last = pens.replay(play([Veteran()] * 3, VARIANTS[name], seed=1, timing=RECOVERY))
    assert last.state.winners


def share_of_pig(*bots):
    results = simulate(bots, pens.PRESETS["pig"], games=120, seed=1, reflexes={}, timing=RECOVERY)
    return results.rows[0]["win_rate"]


@pytest.mark.slow
def test_it_beats_collectors():
    assert share_of_pig(Veteran(), *[Collector()] * 3) > 0.3


@pytest.mark.slow
def test_following_every_reach_beats_collectors_but_not_veterans():
    tricks = runpy.run_path(str(ROOT / "examples/tricks.py"))
    follower = tricks["Trick"]("Follower", follows=tricks["always"])
    assert share_of_pig(follower, *[Collector()] * 3) > 0.45
    assert share_of_pig(follower, *[Veteran()] * 3) < 0.3


@pytest.mark.slow
def test_the_script_of_tricks_reports_both_games(monkeypatch, capsys):
    arguments = ["--pig", "5", "--spoons", "1", "--only", "together"]
    monkeypatch.setattr("sys.argv", ["tricks.py", *arguments])
    runpy.run_path(str(ROOT / "examples/tricks.py"), run_name="__main__")
    _, row = capsys.readouterr().out.splitlines()
    assert row.startswith("three tricks together")
    assert row.count("%") == 2
