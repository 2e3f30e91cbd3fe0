"""Count the mutants of the engine that the games of `pens conform` catch.

python tools/conform/mutants.py [FILE...]    # such as _rules/scoring.py; by default, all below

Each mutant is one of mutmut's small changes to one file. It plays the port in a process of its own,
until its first answer that differs, or a crash. Those that agree to the end are printed.
"""

import multiprocessing
import pickle
import re
import resource
import signal
import sys
import warnings
from hashlib import sha256
from importlib.machinery import SourceFileLoader
from itertools import islice, zip_longest
from pathlib import Path

import attrs
import libcst
from mutmut.mutation.file_mutation import create_mutations

PACKAGE = Path(__file__).resolve().parents[2] / "src" / "pens"
FILES = [
    *sorted(f"_rules/{path.name}" for path in PACKAGE.glob("_rules/[a-z]*.py")),
    *(f"_engine/{name}.py" for name in ("apply", "events", "legal", "step", "view")),
    *(f"_values/{name}.py" for name in ("packs", "shuffle", "seating", "goal")),
]
SECONDS, BYTES = 30, 2**31


def default_games():
    """Each game, pickled, with the hash of its answer."""
    from pens._conform.command import GAMES, SEED
    from pens._conform.games import games

    sent = islice(games(SEED), GAMES)
    return [(pickle.dumps(game), sha256(game.answer().encode()).digest()) for game in sent]


def mutants_of(file):
    # mutmut passes over decorated code, so it is shown the decorators as comments.
    source = re.sub(r"(?m)^( *)@", r"\1#@", (PACKAGE / file).read_text("utf-8"))
    module, mutations, *_ = create_mutations(file, source)
    for mutation in mutations:
        if not is_wording(mutation.original_node):
            yield file, module, mutation


def is_wording(node):
    """A port is not asked for messages, so a change to the text of one is no mutant."""
    return isinstance(node, libcst.SimpleString) and " " in node.value


def survives(index):
    """The mutant's changed line if it agrees on every game, and otherwise None."""
    file, module, mutation = MUTANTS[index]
    mutated = module.deep_replace(mutation.original_node, mutation.mutated_node).code
    usual = SourceFileLoader.get_code

    def get_code(loader, name):
        if loader.path == str(PACKAGE / file):
            return compile(mutated.replace("#@", "@"), file, "exec")
        return usual(loader, name)

    SourceFileLoader.get_code = get_code
    warnings.simplefilter("ignore")
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        from pens import Variant, from_json, to_json

        for pickled, expected in GAMES:
            game = pickle.loads(pickled)
            # Read as a port would, so that the goal is the mutant's own and no copy.
            game = attrs.evolve(game, variant=from_json(Variant, to_json(game.variant)))
            if sha256(game.answer().encode()).digest() != expected:
                return None
    except (Exception, KeyboardInterrupt):
        return None
    lines = enumerate(zip_longest(mutated.splitlines(), module.code.splitlines()), 1)
    changes = (f"{number}: {str(new).strip()}" for number, (new, old) in lines if new != old)
    return f"{file}:{next(changes, ' no change')}"


if __name__ == "__main__":
    sys.path.insert(0, str(PACKAGE.parent))
    # This process never imports pens, so that each worker can import a mutant of its own.
    fork = multiprocessing.get_context("fork")
    with fork.Pool(1) as pool:
        GAMES = pool.apply(default_games)
    MUTANTS = [mutant for file in sys.argv[1:] or FILES for mutant in mutants_of(file)]
    caught = len(MUTANTS)
    with fork.Pool(maxtasksperchild=1) as pool:
        for survivor in filter(None, pool.imap(survives, range(len(MUTANTS)))):
            caught -= 1
            print(survivor, flush=True)
    print(f"The games catch {caught:,} of {len(MUTANTS):,} mutants.")
