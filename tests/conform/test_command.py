"""The command, against ports in real processes: right, wrong and broken."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pens._cli import main
from pens._conform import port
from tests.conform import engine_port

slow = pytest.mark.slow
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")


def python(code):
    return [sys.executable, "-c", code]


def engine(spoil="line"):
    """The engine as a port. `spoil` is an expression for what it prints in place of `line`."""
    serve = f"runpy.run_path({engine_port.__file__!r})['serve']"
    return python(f"import json, runpy; {serve}(lambda line: {spoil})")


def replacing(old, new):
    return engine(f"line.replace({old!r}, {new!r})")


@pytest.fixture
def conform(capsys):
    def run(command, *flags, games=8):
        status = main(["conform", "--games", str(games), *flags, "--", *command])
        return status, *capsys.readouterr()

    return run


@slow
@pytest.mark.parametrize(
    "spoil",
    [
        "line",
        "json.dumps(json.loads(line, parse_int=float), sort_keys=True)",
        r"'\ufeff' + json.dumps(json.loads(line), ensure_ascii=False) + '\r'",
    ],
)
def test_a_right_port_agrees_however_it_writes_json(conform, spoil, monkeypatch):
    monkeypatch.setenv("PYTHONUTF8", "1")
    status, out, err = conform(engine(spoil), games=12)
    assert (status, out[:28], err) == (0, "The port agrees on 12 games ", "")


@slow
def test_a_difference_is_reported_in_the_shortest_game(conform):
    status, out, _ = conform(replacing('"forfeited": true', '"forfeited": 1'), games=50)
    heading, _, game, _, *details = out.splitlines()
    assert status == 1
    assert heading.endswith("differs. Here it is, cut down to 1 move:")
    assert json.loads(game)["players"] == ["Ann", "Bo"]
    assert details[1:] == ["path:     [0].events[0][0].forfeited", "expected: true", "got:      1"]


@slow
def test_the_game_that_is_printed_can_be_played_again(conform):
    _, out, _ = conform(replacing('"has_token"', '"too_late"'), games=50)
    game = json.loads(out.splitlines()[2])
    assert list(engine_port.answer(game))[-1] == {"error": "has_token"}
    assert len(game["moves"]) <= 4


@slow
def test_a_game_that_is_cut_down_keeps_a_variant_that_was_asked_for(conform, tmp_path):
    (tmp_path / "ours.toml").write_text('base = "pig"\nhand_size = 3')
    wrong = replacing('"phase": "playing"', '"phase": 0')
    _, out, _ = conform(wrong, "--variant", str(tmp_path / "ours.toml"))
    variant = json.loads(out.splitlines()[2])["variant"]
    assert (variant["word"], variant["hand_size"]) == ("PIG", 3)


@slow
def test_only_compares_the_keys_that_it_names(conform):
    no_events = engine("json.dumps([item | {'events': 0} for item in json.loads(line)])")
    assert conform(no_events, "--only", "state", "views", "--only", "error")[0] == 0
    assert conform(no_events, "--only", "state", "events")[0] == 1
    assert conform(no_events)[0] == 1


@slow
def test_the_command_is_started_once_and_is_sent_what_the_flags_ask_for(conform, tmp_path):
    def sent(*flags):
        log = tmp_path / "log"
        log.unlink(missing_ok=True)
        spoil = (
            f"print(__import__('os').getpid(), hash(line), file=open({str(log)!r}, 'a')) or line"
        )
        assert conform(["env", "PYTHONHASHSEED=0", *engine(spoil)], *flags, games=9)[0] == 0
        processes, answers = zip(*map(str.split, log.read_text().splitlines()), strict=True)
        assert (len(set(processes)), len(answers)) == (1, 9)
        return answers

    assert sent() == sent()
    assert len({sent(), sent("--seed", "-3"), sent("--variant", "pig")}) == 3


BROKEN = {
    "raise SystemExit(3)": "exited with status 3 before it answered.",
    "input()": "exited with status 0 before it answered.",
    "os.kill(os.getpid(), 9)": "was killed by signal 9",
    "os.close(1); time.sleep(600)": "closed its output without an answer.",
    "print('Ready!\\x1b[2J', flush=True); time.sleep(600)": "is not JSON: Ready!\\x1b[2J",
    "print()": "is not JSON: (a blank line)",
    "os.write(1, b'[\\xff]\\n')": "is not JSON: [\\xff]",
    "print('[' * 10**6)": "is not JSON: [[[",
    "print('{}')": "printed JSON that is not a list: {}",
    "print('[{}]')": "answered a list of 1, for a game of",
    "while True: print('x' * 10**6, end='')": "printed a line of over",
    "while True: print('[]')": "answered a list of 0",
}


@slow
@pytest.mark.parametrize(("code", "message"), BROKEN.items())
def test_a_broken_port_gets_one_message_with_its_standard_error(conform, code, message):
    status, out, err = conform(python(f"import os, time; os.write(2, b'oh\\x07 no')\n{code}"))
    heading, _, sent, _, first, *rest = err.splitlines()
    assert (heading, json.loads(sent)["players"][0]) == ("Game 1 was sent as this line:", "Ann")
    assert (status, out, rest) == (1, "", ["Its standard error:", "  oh\\x07 no"])
    assert first.startswith("In game 1, the port ")
    assert message in first
    assert len(first) < 300


@slow
def test_a_port_that_hangs_is_given_up(conform, monkeypatch):
    monkeypatch.setattr(port, "ANSWER_TIME", 1)
    status, _, err = conform(python("import time; time.sleep(600)"))
    assert status == 1
    assert "gave no answer in 1 seconds" in err
    assert err.endswith("It wrote nothing to its standard error.\n")


@slow
def test_only_the_end_of_a_flood_of_errors_is_kept(conform):
    _, _, err = conform(python("import sys; sys.exit('noise\\n' * 10**6 + 'the cause')"))
    assert err.endswith("  noise\n  the cause\n")
    assert len(err.partition("Its standard error:")[2]) < 10_000


def test_a_crash_while_a_game_is_cut_down_does_not_hide_the_difference(conform):
    code = "import json; print([0] * len(json.loads(input())['moves']))"
    status, out, err = conform(python(code))
    assert (status, out.splitlines()[-1], err) == (1, "got:      0", "")


def with_a_family(pid_file, then):
    """A port with a child that holds its pipes."""
    return python(f"""
import os, runpy, signal, subprocess, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
child = subprocess.Popen(["sleep", "600"])
with open({str(pid_file)!r}, "w") as file:
    print(os.getpid(), child.pid, file=file)
serve = runpy.run_path({engine_port.__file__!r})["serve"]
{then}
""")


def soon(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def have_all_ended(pid_file):
    pids = pid_file.read_text().split()
    return len(pids) == 2 and soon(lambda: all(map(has_ended, pids)))


@slow
@on_linux
@pytest.mark.parametrize(
    ("then", "status"),
    [
        ("serve()", 0),
        ("serve(); time.sleep(600)", 0),
        ("serve(lambda line: line.replace('false', '0'))", 1),
        ("sys.exit(1)", 1),
    ],
)
def test_no_process_is_left_behind(conform, tmp_path, then, status):
    assert conform(with_a_family(tmp_path / "pids", then), games=1)[0] == status
    assert have_all_ended(tmp_path / "pids")


@slow
@on_linux
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_no_process_is_left_behind_by_a_signal(tmp_path, stop):
    pids, number = tmp_path / "pids", signal.Signals[stop]
    sleeper = with_a_family(pids, "time.sleep(600)")
    with subprocess.Popen(
        [sys.executable, "-m", "pens", "conform", "--", *sleeper],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # the tests may ignore it
    ) as command:
        assert soon(lambda: pids.exists() and pids.read_text().endswith("\n"))
        command.send_signal(number)
        assert (command.stderr.read(), command.wait()) == (b"", 128 + number)
    assert have_all_ended(pids)


@slow
def test_a_terminal_is_shown_the_progress_bar(conform, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    status, _, bar = conform(engine(), games=2)
    assert (status, "0/2" in bar) == (0, True)


def test_every_word_after_the_dashes_is_the_ports(conform):
    words = ["simulate", "--version", "--", "-x"]
    _, _, err = conform([*python("import sys; sys.exit(str(sys.argv[1:]))"), *words])
    assert err.endswith(f"  {words}\n")


@slow
def test_a_command_is_found_by_its_short_name_as_windows_needs(conform, monkeypatch):
    """There `npx` is the file npx.cmd, which `shutil.which` finds and `Popen` does not."""
    monkeypatch.setattr("shutil.which", {"npx-of-windows": sys.executable}.get)
    assert conform(["npx-of-windows", *engine()[1:]], games=1)[0] == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "command after --"),
        ("--", "command after --"),
        ("node port.mjs", "command after --"),
        ("--game 3 -- x", "Did you mean '--games'?"),
        ("--games 0 -- x", "--games must be a whole number from 1"),
        ("--games many -- x", "--games"),
        ("--variant spons -- x", "Did you mean 'spoons'?"),
        ("--time --only views -- x", "'played'"),
        ("--only view -- x", "Did you mean 'views'?"),
        ("--only -- x", "--only"),
        (f"--seed {'7' * 1001} -- x", "at most 1,000 characters"),
        ("-- ./no-such-port", "Cannot run './no-such-port': No such file"),
    ],
)
def test_a_mistake_in_usage_is_named(capsys, words, cause):
    assert main(["conform", *words.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_command_in_quotes_is_explained(conform):
    status, _, err = conform(["node port.mjs"])
    assert (status, "Cannot run 'node port.mjs'" in err, "without quotes" in err) == (2, True, True)


def test_help_needs_no_command(capsys):
    assert main(["conform", "--help"]) == 0
    out = " ".join(capsys.readouterr().out.split())
    assert "[options] -- COMMAND..." in out
