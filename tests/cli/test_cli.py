import os
import subprocess
import sys

import pytest

import pens
from tests.helpers import ROOT


@pytest.mark.parametrize(
    "players", [["Ann", "Bo Jo", "Cy"], ["Ann, Bo Jo,Cy"], ["Ann,", "Bo Jo,", "Cy"]]
)
def test_players_are_given_by_name(run, players):
    code, out, _ = run("--seed", "-3", "--variant", "Quick_Spoons", "--players", *players)
    assert code == 0
    assert out.startswith("Quick Spoons, with Ann, Bo Jo and Cy (seed -3).")
    assert out.endswith(" wins.\n")
    assert len(out.splitlines()) < 100


def test_a_game_with_no_seed_shows_the_one_that_repeats_it(run):
    _, out, _ = run("--players", "3")
    seed = out.partition("(seed ")[2].partition(")")[0]
    assert run("--players", "3", "--seed", seed)[1] == out


def test_a_saved_game_replays_as_it_was_told(run, tmp_path):
    (tmp_path / "house.toml").write_text('base = "pig"\nname = "Hog"', encoding="utf-16")
    played = run("--variant", "house.toml", "--seed", "1", "--save", "game.json")
    assert played[1].startswith("Hog, with")
    assert run("replay", "game.json") == played


HOUSE_RULES = [
    'direction = "right"',
    'base = "spoons"\ndirection = "Alternate"\nstarts = "left"',
    'base = "spoons"\njokers = 2\ngoal = "jokers wild"',
    'base = "spoons"\njokers = 1\nmatched = true',
    'base = "spoons"\njokers = 8\ngoal = "twos_wild"',
    'base = "spoons"\ngoal = "one suit"',
    'base = "spoons"\ngoal = "In Sequence"',
]


@pytest.mark.parametrize(
    "rules",
    [
        *(f"{rules}\nlives = 1" for rules in HOUSE_RULES),
        *(
            pytest.param(file.read_text("utf-8"), id=file.name, marks=pytest.mark.slow)
            for file in sorted((ROOT / "examples").glob("*.toml"))
        ),
    ],
)
def test_house_rules_play_save_replay_and_simulate(run, tmp_path, rules):
    (tmp_path / "house.toml").write_text(rules, "utf-8")
    flags = ["--variant", "house.toml", "--seed", "1", "--save"]
    played = run(*flags, "game.json")
    assert (played[0], played[2]) == (0, "")
    assert run("replay", "game.json") == played
    code, out, _ = run("simulate", "--games", "1", *flags, "games.jsonl")
    assert (code, ": 1 game, " in out) == (0, True)
    for name in ("game.json", "games.jsonl"):
        record = pens.from_json(pens.Record, (tmp_path / name).read_bytes())
        assert record.variant == pens.read_variant(rules)


@pytest.mark.parametrize(
    ("players", "seated"),
    [
        (["Ann Bo Cy"], "Ann, Bo and Cy"),
        ([" 2 "], "Player 0 and Player 1"),
        (["Ann,simulate"], "Ann and simulate"),
    ],
)
def test_one_word_may_name_all_the_players(run, players, seated):
    assert run("--seed", "replay", "--players", *players)[1].startswith(
        f"Pens, with {seated} (seed replay)."
    )


def test_the_version_and_the_commands_are_shown(run):
    assert run("--version") == run("replay", "--version") == (0, f"pens {pens.__version__}\n", "")
    code, out, _ = run("--help")
    assert (code, [name in out for name in ("replay", "simulate", "conform")]) == (0, [True] * 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--players 1", "from 2 to 256, not 1"),
        ("--players 257", "not 257"),
        ("--players Ann Ann", "Two players have the name 'Ann'"),
        ("--players Ann,,Bo", "blank"),
        ("--variant spons", "Did you mean 'spoons'?"),
        ("--variant missing.toml", "Cannot read missing.toml"),
        ("--variant cut.json", "cut.json: The TOML is broken"),
        ("--save no/such/folder.json", "Cannot write"),
        ("--save .", "Cannot write"),
        ("--sede 1", "Did you mean '--seed'?"),
        ("--games 5", "'--games' does not go with pens. See pens --help."),
        ("simulat", "Did you mean 'simulate'?"),
        ("--players 3 simulate", "'--players' does not go with pens simulate. See"),
        ("--players Ann Bo simulate --games 5", "'--players' does not go with pens simulate"),
        ("--players 3 conform", "'--players' does not go with pens conform"),
        ("conform --gmes 1", "Did you mean '--games'?"),
        ("simulate --table-size 6", "A table of 6 needs as many bots, not 5."),
        ("simulate --on-error forfit", "Did you mean 'forfeit'?"),
        ("simulate --reflexes fast", "as in notice_time=0.3, not as 'fast'"),
        ("simulate --reflexes notice=1", "Did you mean 'notice_time'?"),
        ("simulate --reflexes move_time=quick", "must be a number from 0.001 to 3600, not 'quick'"),
        ("simulate --reflexes move_time=nan", "must be a number"),
        ("simulate --reflexes move_time=1 move-time=2", "given twice"),
        ("simulate --games 1000000000 --save no/such/folder.json", "Cannot write"),
        ("replay", "required"),
        ("replay cut.json", "cut.json: The JSON is cut off"),
        ("replay .", "Cannot read"),
        ("--seed 1 replay cut.json", "'--seed' does not go with pens replay"),
        ("simulate --games 0", "number of games"),
        ("simulate --time-limit 0", "time limit must be a number from 0.001"),
        ("simulate --time-limit nan", "time limit must be a number"),
        ("simulate --recovery -1", "recovery must be a number from 0"),
        ("simulate --bots handins", "or as a folder"),
        ("simulate --jobs 0", "--jobs"),
        ("simulate --bots snek,sneak", "Did you mean 'sneak'?"),
        ("simulate --bots watcher watcher", "can never finish"),
    ],
)
def test_a_mistake_is_one_line_and_a_failure(run, tmp_path, arguments, cause):
    (tmp_path / "cut.json").write_text('{"type": "record", "form')
    code, out, error = run(*arguments.split())
    assert (code, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_flags_before_a_command_are_its_own(run):
    before = run("--seed", "7", "--variant", "pig", "simulate", "--games", "1")
    assert before == run("simulate", "--games", "1", "--variant", "pig", "--seed", "7")
    assert (before[1][:11], before[1].splitlines()[-1]) == ("Pig: 1 game", "(seed 7)")


def test_the_rules_are_the_steps_of_how_to_play(run, tmp_path):
    rules = 'base = "spoons"\nname = "Ours"\njokers = 2'
    (tmp_path / "ours.toml").write_text(rules)
    code, out, _ = run("rules", "--variant", "ours.toml")
    title, *steps = [" ".join(paragraph.split()) for paragraph in out.split("\n\n")]
    expected = enumerate(pens.how_to_play(pens.read_variant(rules)), 1)
    assert (code, title) == (0, "How to play Ours")
    assert steps == [f"{number}. {step}" for number, step in expected]
    assert max(map(len, out.splitlines())) <= 80


def test_a_seed_cannot_steer_the_terminal(run):
    assert "(seed \\x1b[2J)" in run("--seed", "\x1b[2J")[1]


@pytest.mark.slow
def test_names_survive_a_terminal_that_cannot_show_them():
    command = [sys.executable, "-m", "pens", "--seed", "1", "--players", "王", "Bo"]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"\\u738b and Bo" in out


@pytest.mark.slow
def test_jobs_do_not_change_a_simulation(run):
    one = run("--seed", "1", "simulate", "--games", "20")
    assert one == run("simulate", "--games", "20", "--seed", "1", "--jobs", "2")
    assert (one[1].startswith("Pens: 20 games"), one[2]) == (True, "")


@pytest.mark.parametrize("has_tqdm", [pytest.param(True, marks=pytest.mark.slow), False])
def test_a_terminal_gets_a_progress_bar_if_tqdm_is_there(run, monkeypatch, has_tqdm):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    if not has_tqdm:
        monkeypatch.setitem(sys.modules, "tqdm", None)
    code, _, bar = run("simulate", "--games", "5", "--seed", "1")
    assert (code, "0/5" in bar) == (0, has_tqdm)
