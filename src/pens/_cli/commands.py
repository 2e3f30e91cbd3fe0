"""What each command does. One that may fail without an error gives its exit status."""

import io
import re
import secrets
import sys
import textwrap
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import TextIO

import attrs

from .. import bots
from .._conform import command as conform_command
from .._engine.record import Record
from .._saving.parsing import MAX_TOML
from .._saving.reading import read_variant
from .._saving.spelling import folded_word
from .._saving.writing import to_json
from .._values.checks import printable, short_repr, whole_number
from .._values.errors import BadValue
from .._values.players import as_names
from .._values.presets import PRESETS
from .._values.variant import Variant
from .._words.narrator import narrate
from .._words.teaching import how_to_play
from ..bots._bot import Reflexes
from ..bots._play import as_options
from ..bots._simulate import WINDOW, as_tournament, run
from ..live import Timing
from .entrants import entrants, entries_of, names_a_path
from .files import is_open_as, lines_saved, named, opened
from .records import read_records

MAX_JOBS = 256
LOADING_TIME = 10  # seconds under a time limit, since an import takes far longer than a move


def play(options: Namespace) -> None:
    given = _items(options.players)
    is_count = len(given) == 1 and re.fullmatch(r"[-+]?\d{1,9}", given[0])
    names = as_names(int(given[0]) if is_count else given)
    characters = cycle([bots.Collector, bots.Bluffer, bots.Sneak])
    table, variant = [next(characters)(name) for name in names], _variant(options.variant)
    with _saving(options) as save:
        record = bots.play(table, variant, seed=_seed(options))
        if save:
            save(record)
    _tell(record, _report_stream(options))


def rules(options: Namespace) -> None:
    variant = _variant(options.variant)
    print(f"How to play {variant.name}")
    for index, step in enumerate(how_to_play(variant), 1):
        print("\n" + textwrap.fill(f"{index}. {step}", 80, subsequent_indent="   "))


def replay(options: Namespace) -> None:
    for index, record in enumerate(read_records(options.file)):
        if index:
            print()
        _tell(record, sys.stdout)


def simulate(options: Namespace) -> None:
    from .pool import workers  # slow to import, and no other command needs it

    jobs, timing = min(_jobs(options), options.games, WINDOW), Timing(recovery=options.recovery)
    variant, seed = _variant(options.variant), _seed(options)
    reflexes = None if options.reflexes is None else _reflexes(_items(options.reflexes))
    on_error = folded_word(options.on_error, "--on-error", ["raise", "forfeit"])
    limit = as_options(reflexes, timing, options.time_limit).time_limit
    left_out: list[str] = []
    report = _report_stream(options)
    try:
        with ExitStack() as stack:
            words = _items(options.bots, is_whole=names_a_path)
            entries = list(entries_of(words, left_out, stack))
            # Paths are settled and workers started before any bot can change the current folder.
            executor = stack.enter_context(workers(jobs))
            save = stack.enter_context(
                _saving(options, *(entry.zip or entry.path for entry in entries))
            )
            stack.enter_context(redirect_stdout(sys.stderr))
            if any(entry.student for entry in entries):  # so that no input() waits for the teacher
                stack.callback(setattr, sys, "stdin", sys.stdin)
                sys.stdin = io.StringIO()
            loading_time = limit and max(limit, LOADING_TIME)
            table = entrants(entries, loading_time, on_error == "forfeit", left_out)
            settings = (options.games, seed, options.table_size, reflexes, on_error, timing, limit)
            tournament = as_tournament(table, variant, *settings)
            tournament = attrs.evolve(tournament, bots=table, seeds_globals=True)
            with _progress_bar(tournament.games) as advance:
                results = run(tournament, executor, save, advance)
        print(results, file=report)
    except KeyboardInterrupt as stop:
        stop.add_note(f"The seed was {seed}.")
        raise
    finally:
        for problem in left_out:
            print(f"Not entered: {printable(problem)}", file=report)
    print(f"(seed {printable(tournament.seed)})", file=report)


def mark(options: Namespace) -> None:
    from . import marking  # slow to import, as above

    marking.run(
        options, _variant(options.variant), _jobs(options), partial(_progress_bar, unit="bot")
    )


def conform(options: Namespace) -> int:
    return conform_command.run(options, _variant, _progress_bar)


def _tell(record: Record, stream: TextIO) -> None:
    for line in narrate(record):
        print(line, file=stream)


def _report_stream(options: Namespace) -> TextIO:
    """Records that are saved to standard output have it to themselves."""
    return sys.stderr if options.save and is_open_as(options.save, 1) else sys.stdout


def _items(words: list[str], is_whole: Callable[[str], bool] = lambda _: False) -> list[str]:
    """Items given as several words, as a list with commas, or in one word with spaces."""
    if len(words) == 1 and "," not in words[0] and not is_whole(words[0]):
        return words[0].split() or words
    if not any("," in word for word in words):
        return words
    lists = (
        [word] if is_whole(word) else word.strip().removesuffix(",").split(",") for word in words
    )
    return [item.strip() for items in lists for item in items]


def _reflexes(words: list[str]) -> dict[str, object]:
    settings: dict[str, object] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            raise BadValue(f"Give each reflex as in notice_time=0.3, not as {short_repr(word)}.")
        name = folded_word(key, "A reflex", Reflexes._fields)
        if name in settings:
            raise BadValue(f"{name} is given twice.")
        try:
            settings[name] = float(value)
        except ValueError:
            settings[name] = {"true": True, "false": False}.get(value.lower(), value)
    return settings


def _jobs(options: Namespace) -> int:
    return whole_number(options.jobs, "--jobs", 1, MAX_JOBS)


def _seed(options: Namespace) -> str:
    return secrets.token_hex(4) if options.seed is None else str(options.seed)


def _variant(given: str) -> Variant:
    try:
        return PRESETS[folded_word(given, "--variant", PRESETS)]
    except BadValue as error:
        if not (Path(given).suffix or (given and Path(given).exists())):
            raise BadValue(f"{error} It also takes a TOML file.") from None
    with opened(given) as file, named(given):
        return read_variant(file.read(MAX_TOML + 1))


@contextmanager
def _saving(options: Namespace, *bot_files: Path) -> Iterator[Callable[[Record], None] | None]:
    """The file is opened first, so that a bad name is refused before any game is played."""
    if options.save is None:
        yield None
        return
    inputs = filter(Path.exists, [Path(options.variant), *bot_files])
    with lines_saved(options.save, inputs) as write:
        yield lambda record: write(to_json(record))


@contextmanager
def _progress_bar(total: int, unit: str = "game") -> Iterator[Callable[[int], object]]:
    try:
        from tqdm import tqdm
    except ImportError:
        yield lambda _: None
        return
    with tqdm(total=total, unit=unit, leave=False, disable=not sys.stderr.isatty()) as bar:
        yield bar.update
