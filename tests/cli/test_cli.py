import os
import subprocess
import sys

import pytest

import pens
from pens._cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(arguments), *capsys.readouterr())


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
    played = run("--variant", "house.toml", "--save", "game.json")
    assert played[1].startswith("Hog, with")
    assert run("replay", "game.json") == played


def test_a_failed_save_leaves_the_old_file_whole(run, tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "game.json").write_text("precious")
    monkeypatch.setattr(os, "fsync", disk_full)
    assert run("--save", "game.json") == (
        2,
        "",
        "pens: Cannot write game.json: No space left on device.\n",
    )
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


@pytest.mark.skipif(os.name != "posix", reason="links and modes are POSIX's")
def test_saving_keeps_a_link_and_a_private_mode(run, tmp_path):
    (tmp_path / "real.json").touch(mode=0o600)
    (tmp_path / "link.json").symlink_to("real.json")
    run("--save", "link.json", "--seed", "5")
    assert pens.from_json(pens.Record, (tmp_path / "real.json").read_bytes()).seed == "5"
    assert (tmp_path / "real.json").stat().st_mode & 0o777 == 0o600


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
        ("--games 5", "invalid choice"),
        ("replay", "required"),
        ("replay cut.json", "cut.json: The JSON is cut off"),
        ("replay .", "Cannot read"),
        ("--seed 1 replay cut.json", "--seed does not go with replay"),
        ("simulate --games 0", "number of games"),
        ("simulate --jobs 0", "--jobs"),
        ("simulate --bots snek,sneak", "Did you mean 'sneak'?"),
        ("simulate --bots watcher watcher --jobs 2", "can never finish"),
    ],
)
def test_a_mistake_is_one_line_and_a_failure(run, tmp_path, arguments, cause):
    (tmp_path / "cut.json").write_text('{"type": "record", "form')
    code, out, error = run(*arguments.split())
    assert (code, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_a_seed_cannot_steer_the_terminal(run):
    assert "(seed \\x1b[2J)" in run("--seed", "\x1b[2J")[1]


def test_names_survive_a_terminal_that_cannot_show_them():
    command = [sys.executable, "-m", "pens", "--players", "王", "Bo"]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"\\u738b and Bo" in out


def test_jobs_do_not_change_a_simulation(run):
    one = run("--seed", "1", "simulate", "--games", "20")
    assert one == run("simulate", "--games", "20", "--seed", "1", "--jobs", "2")
    assert (one[1].startswith("Pens: 20 games"), one[2]) == (True, "")


@pytest.mark.parametrize("has_tqdm", [True, False])
def test_a_terminal_gets_a_progress_bar_if_tqdm_is_there(run, monkeypatch, has_tqdm):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    if not has_tqdm:
        monkeypatch.setitem(sys.modules, "tqdm", None)
    code, _, bar = run("simulate", "--games", "5")
    assert (code, "0/5" in bar) == (0, has_tqdm)
