"""Settings for all tests, and the collection of the examples in the docs."""

import doctest
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from sybil import Sybil
from sybil.parsers.markdown import CodeBlockParser, PythonCodeBlockParser

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("PENS_EXAMPLES", "60")),
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
settings.load_profile("seeded")


ROOT = Path(__file__).parent
# These cannot even be imported with the `test` extra alone, or their examples take seconds.
SLOW_FILES = [
    *("tests/rl", "tests/table", "tests/notebook", "tests/site", "tests/examples/test_pens_env.py"),
    *("tests/examples/test_terminal.py", "tests/pictures/test_in_marimo.py"),
    *(f"docs/{page}.md" for page in ("frontends", "hosting", "learning", "pictures", "playing")),
    *(
        f"docs/{page}.md"
        for page in ("tournaments", "marking", "handout", "types", "command-line", "checking")
    ),
]


def is_slow_file(path):
    return any(path.is_relative_to(ROOT / name) for name in SLOW_FILES)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("--quick") and is_slow_file(collection_path)) or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items, config):
    for item in items:
        if is_slow_file(item.path):
            item.add_marker(pytest.mark.slow)
    if config.getoption("--quick"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def run_transcript(example):
    """Run each `$ pens ...` of a console block, and compare what it prints."""
    for entry in ("\n" + example.parsed).split("\n$ ")[1:]:
        command, _, expected = entry.partition("\n")
        arguments = [sys.executable, "-m", *shlex.split(command.removeprefix("python -m "))]
        ran = subprocess.run(arguments, capture_output=True, text=True, check=False)
        printed = (ran.stdout + ran.stderr).strip()
        assert doctest.OutputChecker().check_output(expected.strip(), printed, doctest.ELLIPSIS), (
            printed
        )


def save_house_rules(example):
    """A TOML block is saved under the name in its first line, for later examples to read."""
    name = example.parsed.splitlines()[0].removeprefix("# ")
    Path(name).write_text(example.parsed, encoding="utf-8")


@pytest.fixture(scope="module")
def scratch_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("docs"))
        yield


pytest_collect_file = Sybil(
    parsers=[
        PythonCodeBlockParser(doctest_optionflags=doctest.ELLIPSIS),
        CodeBlockParser("console", run_transcript),
        CodeBlockParser("toml", save_house_rules),
    ],
    patterns=["*.md"],
    fixtures=["scratch_folder"],
).pytest()
