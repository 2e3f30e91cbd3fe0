"""What is public, and that every argument of it is checked."""

import builtins
import contextlib
import copy
import inspect
import itertools
import math
import pickle
import pkgutil
import subprocess
import sys
import traceback
import typing

import attrs
import numpy as np
import pytest

import pens
from pens import bots, live, testing
from tests.helpers import ann_has_aces, bad_value, bo_will_draw_a_king, no_sets

READY, PENS, SPOONS = pens.new_game(3, pens.SPOONS, seed=1), no_sets(), bo_will_draw_a_king()
STEP, TABLE = pens.step(PENS, pens.Feint(0)), [bots.Collector()] * 2


def observe(step, now):
    bots.Driver(PENS, {}, seed=1).observe(step, now)


RECORD = pens.Record(2, pens.PENS, 1, [pens.Deal()])
A_MOVE = '{"round": 1, "action": {"type": "feint"}}'
SNAPSHOT = live.Room(RECORD).snapshot()


def in_a_room(method):
    return lambda **arguments: getattr(live.Room(RECORD), method)(**arguments)


GOOD_CALLS = [
    (pens.Card, {"rank": "K", "suit": "d"}),
    (pens.Card.parse, {"text": "Kd"}),
    (pens.cards, {"text": "Kd"}),
    (pens.Goal, {"name": "mine", "missing": len}),
    (pens.HouseRule, {"name": "mine", "text": "Be kind.", "pack": max, "charges": max}),
    (pens.Ring, {"ranks": "A"}),
    (pens.Stock, attrs.asdict(pens.Stock())),
    (pens.Variant, attrs.asdict(pens.PENS, recurse=False)),
    (pens.SPOONS.replace, {"passing": pens.Stock(), "pace": "free", "lives": 2}),
    (pens.new_game, {"players": 2, "variant": pens.PENS, "seed": 1}),
    (pens.deal, {"state": READY, "hands": {0: "Ac Ad Ah As"}, "stock": "2c"}),
    (pens.choose, {"state": PENS, "seat": 0, "card": "Ac"}),
    (pens.pass_tick, {"state": PENS, "cards": {0: "Ac", 1: "Kc", 2: "Qc"}}),
    (pens.draw, {"state": SPOONS, "seat": 1, "source": "stock"}),
    (pens.discard, {"state": pens.draw(SPOONS, 1), "seat": 1, "card": "Ks"}),
    *((f, {"state": PENS, "seat": 0}) for f in (pens.feint, pens.grab, pens.forfeit)),
    *((f, {"state": PENS, "seat": 0}) for f in (pens.view, pens.legal_actions)),
    (pens.race, {"state": PENS, "times": {0: 1.5}}),
    (pens.eliminate, {"state": pens.grab(PENS, 0)}),
    *((f, {"state": PENS}) for f in (pens.redeal, pens.due)),
    *((f, {"state": PENS, "action": pens.Grab(0), "round": 1}) for f in (pens.apply, pens.step)),
    (STEP.events, {"seat": 0}),
    *((kind, {"seat": 0, "card": "Kd"}) for kind in (pens.Choose, pens.Discard)),
    *((kind, {"seat": 0}) for kind in (pens.Feint, pens.Grab, pens.Forfeit)),
    (pens.Draw, {"seat": 0, "source": "pile"}),
    (pens.Deal, {"hands": {0: "Kd"}, "stock": "Kd"}),
    (pens.PassTick, {"cards": {0: "Kd"}}),
    (pens.Race, {"times": {0: 1}}),
    *((f, {"value": PENS}) for f in (pens.to_json, pens.to_data)),
    (
        pens.from_json,
        {"kind": pens.State, "source": pens.to_json(PENS), "goals": [], "house_rules": []},
    ),
    (pens.read_action, {"source": '{"type": "grab"}', "seat": 0}),
    (pens.read_variant, {"source": "lives = 2", "goals": [], "house_rules": []}),
    (pens.Record, {"players": 2, "variant": pens.PENS, "seed": 1, "actions": []}),
    (pens.replay, {"record": pens.Record(2, pens.PENS, 1, [])}),
    (bots.Bluffer, {"name": "Bo", "bluff_rate": 1, "move_time": 1, "notice_time": 1}),
    (bots.Bot, {"glance_time": 1, "jumpiness": 1, "stealthy": True}),
    (bots.Driver, {"state": PENS, "bots": {0: TABLE[0]}, "seed": 1, "now": 0}),
    (observe, {"step": STEP, "now": 1}),
    (bots.play, {"bots": TABLE, "variant": pens.PENS, "seed": 1}),
    (bots.simulate, {"bots": TABLE, "variant": pens.PENS, "games": 1, "seed": 1, "executor": None}),
    (pens.add_player, {"state": READY, "name": "Di"}),
    (pens.AddPlayer, {"name": "Di"}),
    (pens.penalize, {"state": READY, "seat": 0}),
    (pens.Deal, {"piles": {0: "Kd"}}),
    *((f, {"record": RECORD}) for f in (pens.round_rows, pens.move_rows, pens.narrate)),
    (pens.to_html, {"record": RECORD, "seat": 0}),
    (pens.to_svg, {"value": PENS, "piles": False}),
    (pens.describe, {"value": pens.Reached(0), "view": pens.view(PENS, 0), "phrases": {}}),
    (pens.how_to_play, {"variant": pens.PENS, "phrases": {}}),
    (pens.sample_states, {"view": pens.view(PENS, 0), "events": [], "seed": 1}),
    (live.Timing, attrs.asdict(live.Timing())),
    (live.Room, {"record": RECORD, "bots": {}, "timing": live.Timing(), "stand_in": TABLE[0]}),
    (live.Room, {"record": RECORD, "now": 0}),
    (in_a_room("submit"), {"seat": 0, "action": pens.Feint(0), "now": 1, "round": 1}),
    (in_a_room("submit"), {"seat": 0, "action": pens.Grab(0), "now": 1, "stealth": True, "lag": 0}),
    (in_a_room("host"), {"action": pens.Redeal(), "now": 1}),
    (in_a_room("advance"), {"now": 1}),
    (in_a_room("cover"), {"seat": 0, "now": 1, "bot": TABLE[0]}),
    (in_a_room("resume"), {"seat": 0, "now": 1}),
    *((in_a_room(method), {"now": 1}) for method in ("pause", "unpause")),
    (in_a_room("news"), {"seat": 0, "steps": [], "phrases": {}}),
    (in_a_room("receive"), {"seat": 0, "message": A_MOVE, "now": 1, "lag": 0}),
    (in_a_room("outbox"), {"steps": [], "phrases": {}}),
    (in_a_room("host"), {"action": pens.Penalize(0), "now": 1, "wait": True}),
    (live.Room.restore, {"snapshot": SNAPSHOT, "bots": {}, "stand_in": TABLE[0]}),
    (live.Room.restore, {"snapshot": SNAPSHOT, "continue_at": 1}),
    (bots.Veteran, {"name": "Bo", "move_time": 1}),
    (live.Session, {"bots": TABLE, "variant": pens.PENS, "seed": 1, "seat": 0, "name": "Ann"}),
    (live.Session, {"bots": TABLE, "seed": 1, "move_time": 1, "notice_time": 1, "glance_time": 1}),
    (testing.states, {"variant": pens.PENS, "players": 2}),
    (testing.actions, {"state": PENS, "legal": True}),
    (testing.check_variant, {"variant": pens.PENS, "players": 2, "examples": 1}),
]
NEVER_VALID = [object(), math.nan, [[None]], {None: None}, b"\xff", "\ud800", np.zeros((2, 2)), 1j]
SOMETIMES_VALID = [None, True, -1, 1.5, 300, -(10**5000), "", "x", [], {}, {0}, {9: 9}, np.array(2)]


@pytest.mark.parametrize(
    ("function", "good", "argument"),
    [(function, good, argument) for function, good in GOOD_CALLS for argument in good],
    ids=lambda value: value if isinstance(value, str) else getattr(value, "__name__", ""),
)
def test_every_argument_is_checked(function, good, argument):
    function(**good)
    for junk in NEVER_VALID:
        with bad_value():
            function(**good | {argument: junk})
    for junk in SOMETIMES_VALID if argument not in ("games", "examples") else ():
        with contextlib.suppress(pens.PensError):
            function(**good | {argument: junk})


@pytest.mark.parametrize(
    ("players", "words"),
    [
        (1, ["2 to 256", "not 1"]),
        (257, ["not 257"]),
        (True, ["not True"]),
        (["Ann"], ["not 1"]),
        ("Ann Bo", ["must be a list", "'Ann Bo'"]),
        ({"Ann", "Bo"}, ["must be a list"]),
        (["Ann", " "], ["blank"]),
        (["Ann", "\u200b"], ["blank"]),
        (["Ann", "Bo", "Ann "], ["Two players", "Ann"]),
        (["Zoë", "Zoe\u0308"], ["Two players"]),
        (["Ann", "\x1b[2J"], ["control characters", "\\x1b"]),
        (["Ann", "\u202eBo"], ["control characters"]),
        (["Ann", "B" * 201], ["at most 200"]),
        (map(str, itertools.count()), ["at most 256"]),
    ],
)
def test_bad_players_are_named(players, words):
    with bad_value(*words):
        pens.new_game(players, seed=1)


def test_names_in_any_script_are_kept_as_given():
    names = ["王小明", "Zoë", "👩\u200d🚀", "<b>", "ann", "Ann"]
    assert [player.name for player in pens.new_game(names, seed=1).players] == names


@pytest.mark.parametrize("seed", [None, 1.0, True, np.True_, b"7"])
def test_a_bad_seed_is_named(seed):
    with bad_value("seed", repr(seed)):
        pens.new_game(2, seed=seed)


@pytest.mark.parametrize("seat", [-1, 3, True, 1.0, "1"])
def test_a_bad_seat_is_named(seat):
    with bad_value("seat", "from 0 to 2", repr(seat)):
        pens.grab(PENS, seat)


@pytest.mark.parametrize(
    "action",
    [pens.Race({3: 1}), pens.PassTick({3: "Ac"}), pens.Deal(hands={3: "Ac"}), pens.Forfeit(3)],
)
def test_a_seat_that_is_not_at_the_table_is_a_bad_value_in_any_phase(action):
    with bad_value("from 0 to 2, not 3"):
        pens.apply(pens.grab(PENS, 0), action)


@pytest.mark.parametrize("time", [math.nan, math.inf, None, "1", True, 10**400])
def test_a_bad_time_is_named(time):
    with bad_value("finite number"):
        pens.race(PENS, {0: 1, 1: time})


@pytest.mark.parametrize("round", [True, 1.0, "1"])
def test_a_bad_round_is_named(round):
    with bad_value(f"The round must be a whole number, not {round!r}."):
        pens.apply(PENS, pens.Grab(0), round=round)


def test_numpy_numbers_serve_as_plain_ones():
    n = np.int64
    variant = pens.SPOONS.replace(hand_size=n(4), lives=n(6), packs=n(1))
    game = pens.deal(pens.new_game(n(3), variant, seed=n(1)), hands={n(0): "Ac Ad Ah As"})
    game = pens.apply(pens.feint(game, n(2)), pens.Race({n(0): np.float32(0.5)}), round=n(1))
    assert pens.from_json(pens.State, pens.to_json(game)).holders == (0,)
    assert pens.from_json(pens.View, pens.to_json(pens.view(game, n(1)))).seat == 1


def test_an_action_keeps_mappings_as_sorted_tuples():
    assert pens.PassTick({1: "kd", 0: "2c"}).cards == tuple(enumerate(pens.cards("2c Kd")))


OVER = pens.step(ann_has_aces(), pens.Race({0: 1, 1: 2.5}))
VALUES = [OVER, OVER.action, OVER.state, OVER.state.outcome, OVER.state.players[0], *OVER.events(0)]
VALUES += [pens.view(PENS, 0), pens.SPOONS, pens.OF_A_KIND, pens.Deal(hands={0: "Kd"}), SPOONS]
VALUES += [pens.HouseRule("mine"), pens.Ring(), pens.Stock(), live.Timing()]
VALUES += [pens.draw(SPOONS, 1), pens.Card("K", "d"), bots.play(TABLE, seed=1)]
VALUES += [bots.simulate(TABLE, games=1, seed=1), SNAPSHOT, live.Room(RECORD).news(0)]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_every_value_is_frozen_and_hashable_and_survives_copying(value):
    assert {value, pickle.loads(pickle.dumps(value)), copy.deepcopy(value)} == {value}
    if not isinstance(value, bots.Results):  # which may hold the errors of bots
        assert copy.copy(value) is value is copy.deepcopy(value)
    with pytest.raises(AttributeError):
        setattr(value, attrs.fields(type(value))[-1].name, None)


@pytest.mark.parametrize("seat", [0, 9])
def test_errors_survive_pickling(seat):
    with pytest.raises(pens.PensError) as caught:
        pens.draw(PENS, seat)
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin), vars(twin)) == (
        caught.type,
        str(caught.value),
        vars(caught.value),
    )


def test_a_star_import_hides_nothing_of_pythons():
    assert not set(pens.__all__) & {*dir(builtins), *sys.stdlib_module_names, "__version__"}


def test_only_the_documented_modules_are_public():
    modules = {module.name for module in pkgutil.iter_modules(pens.__path__)}
    public = {name for name in modules if not name.startswith("_")}
    assert public <= {"bots", "live", "notebook", "rl", "testing"}
    folders = [f"{pens.__path__[0]}/{name}" for name in public]
    assert all(module.name.startswith("_") for module in pkgutil.iter_modules(folders))


def test_import_pens_needs_only_attrs_and_leaves_the_edges_for_later():
    program = (
        "import sys; before = set(sys.modules); import pens; new = set(sys.modules) - before\n"
        "print(sorted({m.split('.')[0] for m in new} - sys.stdlib_module_names),"
        " new & {f'pens.{m}' for m in ('bots', 'live', 'notebook', 'rl', 'testing',"
        " '_pictures')},"
        " pens.bots.__name__, pens.live.__name__, pens.__version__)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == f"['attr', 'attrs', 'pens'] set() pens.bots pens.live {pens.__version__}\n"


PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (pens, bots, live, testing)
    for name in module.__all__
}


@pytest.mark.parametrize("name", [name for name, value in PUBLIC.items() if callable(value)])
def test_functions_name_no_private_path(name):
    value = PUBLIC[name]
    members = vars(value).values() if isinstance(value, type) else [value]
    for function in filter(inspect.isfunction, members):
        is_ours = function.__code__.co_filename.endswith(".py")  # attrs writes the others
        if is_ours and (function.__name__ == "__init__" or not function.__name__.startswith("_")):
            assert "pens._" not in str(inspect.signature(function))


def test_a_signature_prints_as_it_was_written_and_its_types_can_be_looked_up():
    assert str(inspect.signature(pens.grab)) == "(state: 'State', seat: 'Seat') -> 'State'"
    assert typing.get_type_hints(pens.new_game)["variant"] is pens.Variant


@pytest.mark.parametrize(("seat", "kind"), [(9, "BadValue"), (0, "IllegalAction")])
def test_a_traceback_gives_an_errors_public_name(seat, kind):
    with pytest.raises(pens.PensError) as caught:
        pens.draw(PENS, seat)
    assert traceback.format_exception_only(caught.value)[0].startswith(f"pens.{kind}: ")
