import errno
import json
import os
import shlex
import subprocess
import sys
import tracemalloc
from types import SimpleNamespace

import pytest

import pens
from pens.bots import Collector, play

PENS = shlex.join([sys.executable, "-m", "pens"])
RECORDS = [play([Collector("Zoë }"), Collector("{")], seed=seed) for seed in range(3)]
LINES = [json.dumps(pens.to_data(record), ensure_ascii=False) for record in RECORDS]
needs_a_shell = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's /dev and sh")


def told(*records):
    return "\n\n".join("\n".join(pens.narrate(record)) for record in records) + "\n"


def shell(line, folder):
    ran = subprocess.run(line, shell=True, cwd=folder, capture_output=True, text=True, timeout=120)
    return ran.returncode, ran.stdout, ran.stderr


def test_a_failed_save_leaves_the_old_file_whole(run, tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "game.json").write_text("precious")
    monkeypatch.setattr(os, "fsync", disk_full)
    code, _, error = run("--save", "game.json")
    assert (code, error.startswith("pens: Cannot write game.json: No space left")) == (2, True)
    assert (tmp_path / "game.json").read_text() == "precious"


@pytest.mark.parametrize(
    "words",
    [
        "--variant x.toml --save x.toml",
        "--variant x.toml --save class/../x.toml",
        "simulate --variant x.toml --save x.toml",
        "simulate --bots class/ann.txt:Mine sneak --save class/ann.txt",
        "simulate --bots class sneak --save class/ann.py",
        "simulate --bots class/ann.py sneak --save class/helper.py",
    ],
)
def test_no_output_replaces_an_input(run, tmp_path, words):
    bot = "from pens.bots import Bot\nclass Mine(Bot): pass"
    files = {
        "x.toml": "lives = 1",
        "class/ann.py": bot,
        "class/ann.txt": bot,
        "class/helper.py": "",
    }
    (tmp_path / "class").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    code, _, error = run(*words.split())
    assert (code, "would replace an input" in error) == (2, True)
    assert {name: (tmp_path / name).read_text() for name in files} == files


@pytest.mark.skipif(os.name != "posix", reason="links and modes are POSIX's")
def test_saving_keeps_a_link_and_a_private_mode(run, tmp_path):
    (tmp_path / "real.json").touch(mode=0o600)
    (tmp_path / "link.json").symlink_to("real.json")
    run("--save", "link.json", "--seed", "5")
    assert pens.from_json(pens.Record, (tmp_path / "real.json").read_bytes()).seed == "5"
    assert (tmp_path / "real.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["games/", "games/.", "old.json/", "here", ""])
def test_a_folder_is_not_saved_to(run, tmp_path, name):
    (tmp_path / "here").mkdir()
    (tmp_path / "old.json").write_text("precious")
    code, _, error = run("--save", name)
    assert (code, "it names a folder" in error) == (2, True)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["here", "old.json"]
    assert (tmp_path / "old.json").read_text() == "precious"


@pytest.mark.slow
@needs_a_shell
@pytest.mark.parametrize(
    "line",
    [
        "{pens} --save /dev/stdout >> log; echo last >> log",
        "{pens} --save /dev/stderr 2>> log; echo last >> log",
        "{pens} --save /proc/self/fd/5 5>> log; echo last >> log",
        "{pens} --save log >> log; echo last >> log",
        "(echo precious; {pens} --save /dev/stdout; echo last) > log",
        "{pens} --save /dev/fd/5 5>> log; echo last >> log",
        "{pens} simulate --games 2 --save /dev/stdout >> log; echo last >> log",
    ],
)
def test_saving_to_an_open_file_adds_to_it(tmp_path, line):
    (tmp_path / "log").write_text("precious\n")
    _, out, error = shell(line.format(pens=f"{PENS} --seed 1"), tmp_path)
    first, *records, last = (tmp_path / "log").read_text().splitlines()
    assert (first, last) == ("precious", "last")
    seeds = [pens.from_json(pens.Record, record).seed for record in records]
    assert seeds == (["1/0", "1/1"] if "simulate" in line else ["1"])
    assert "(seed 1)" in out + error


@pytest.mark.parametrize(
    ("platform", "status", "error"),
    [("win32", 1, ""), ("linux", 2, "pens: [Errno 22] Invalid argument\n")],
)
def test_on_windows_a_closed_pipe_is_an_invalid_argument(run, monkeypatch, platform, status, error):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("pens._cli.files.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(sys.stdout, "write", write)
    assert run("--seed", "1") == (status, "", error)


def test_on_windows_a_name_that_is_not_allowed_is_still_reported(run, monkeypatch):
    def refuse(path, mode):
        raise OSError(errno.EINVAL, "Invalid argument", str(path))

    monkeypatch.setattr("pens._cli.files.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("pathlib.Path.open", refuse)
    assert run("--save", "why?") == (2, "", "pens: Cannot write why?: Invalid argument.\n")


@pytest.mark.slow
@needs_a_shell
@pytest.mark.parametrize(
    ("line", "status", "printed"),
    [
        ("{pens} replay game.json", 0, told(RECORDS[0])),
        ("cat game.json | {pens} replay /dev/stdin", 0, told(RECORDS[0])),
    ],
)
def test_replay_takes_only_the_memory_that_it_needs(tmp_path, line, status, printed):
    (tmp_path / "game.json").write_text(LINES[0], "utf-8")
    code, out, error = shell("ulimit -v 300000; " + line.format(pens=PENS), tmp_path)
    assert (code, out, "memory" in error.lower()) == (status, printed, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("between", ["\n", "\r\n", "\n\n  "])
def test_replay_tells_each_record_of_a_file(run, tmp_path, encoding, between):
    (tmp_path / "games.jsonl").write_bytes(between.join(LINES).encode(encoding))
    assert run("replay", "games.jsonl") == (0, told(*RECORDS), "")


@pytest.mark.parametrize("layout", [{"indent": 0}, {"separators": ("\n,", ":")}])
def test_a_record_may_be_laid_out_over_many_lines(run, tmp_path, layout):
    texts = [json.dumps(pens.to_data(record), **layout) for record in RECORDS]
    (tmp_path / "games.json").write_text("\n".join(texts))
    assert run("replay", "games.json") == (0, told(*RECORDS), "")


def test_a_bad_record_is_found_by_its_line_among_those_laid_out(run, tmp_path):
    first = json.dumps(pens.to_data(RECORDS[0]), indent=1)
    (tmp_path / "games.json").write_text(f"{LINES[1]}\n{first}\n\n{first[:90]}", "utf-8")
    code, out, error = run("replay", "games.json")
    assert (code, out) == (2, told(RECORDS[1], RECORDS[0]))
    assert f"the record on line {len(first.splitlines()) + 3}: The JSON is cut off" in error


def test_files_may_be_joined_with_their_byte_order_marks(run, tmp_path):
    joined = b"".join(f"{line}\r\n".encode("utf-8-sig") for line in LINES)
    (tmp_path / "games.jsonl").write_bytes(joined)
    assert run("replay", "games.jsonl") == (0, told(*RECORDS), "")


@pytest.mark.slow
def test_replay_holds_one_record_at_a_time(run, tmp_path):
    (tmp_path / "games.jsonl").write_text(f"{LINES[0]}{' ' * 50_000}\n" * 100, "utf-16")
    tracemalloc.start()
    code, out, _ = run("replay", "games.jsonl")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (code, out) == (0, told(*[RECORDS[0]] * 100))
    assert peak < 2_000_000  # of the file's ten million bytes


@pytest.mark.parametrize("damage", [LINES[2][:50], "junk", '{"type": "grab"}'])
def test_a_bad_record_is_found_by_its_line_after_the_good_ones(run, tmp_path, damage):
    (tmp_path / "games.jsonl").write_text(f"{LINES[0]}\n\n{LINES[1]}\n{damage}\n", "utf-8")
    code, out, error = run("replay", "games.jsonl")
    assert (code, out, error.count("\n")) == (2, told(*RECORDS[:2]), 1)
    assert error.startswith("pens: games.jsonl, the record on line 4: ")


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (LINES[0].encode("utf-16")[:-1], "not valid utf-16")]
)
def test_a_file_with_no_record_is_refused(run, tmp_path, content, cause):
    (tmp_path / "game.json").write_bytes(content)
    code, _, error = run("replay", "game.json")
    assert (code, cause in error) == (2, True)
