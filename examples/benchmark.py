"""Measure pens beside its peers, and against its targets. docs/performance.md gives the method.

python examples/benchmark.py [--quick]
"""

import argparse
import os
import platform
import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.metadata import version
from itertools import islice

import pens
from pens.bots import Collector, simulate

MOVES_IN_A_ROUND = 100


# Each engine is an endless generator that makes one random move for each item that it yields.


def pens_moves(variant, players, rng):
    state = pens.deal(pens.new_game(players, variant, seed=rng.getrandbits(32)))
    while True:
        for move in range(MOVES_IN_A_ROUND):
            seat = move % players if state.turn is None else state.turn
            card_moves = pens.legal_actions(state, seat)[:-2]  # all but Feint and Grab
            state = pens.apply(state, rng.choice(card_moves))
            if state.turn is None and (pass_tick := pens.due(state)):
                state = pens.apply(state, pass_tick)  # timed, but not counted as a move
            yield state
        state = pens.redeal(state)


def open_spiel_moves(name, rng):
    import open_spiel.python.games  # noqa: F401 (registers the games written in Python)
    import pyspiel

    game = pyspiel.load_game(name)
    while True:
        state = game.new_initial_state()
        while not state.is_terminal():
            state = state.child(rng.choice(state.legal_actions()))
            yield state


def uno_moves(rng):
    from rlcard.games.uno.game import UnoGame

    game = UnoGame()
    game.np_random.seed(rng.getrandbits(32))
    while True:
        game.init_game()
        while not game.is_over():
            yield game.step(rng.choice(game.get_legal_actions()))


def chess_moves(rng):
    import chess

    while True:
        board = chess.Board()
        while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
            yield board


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(contestants, repeats):
    """Each one's median time. They take turns, so that a busy spell slows them all alike."""
    laps = [{name: seconds(work) for name, work in contestants.items()} for _ in range(repeats + 1)]
    return {name: statistics.median(lap[name] for lap in laps[1:]) for name in contestants}


def keep_states(moves, count):
    history = []
    for state in islice(moves, count):
        history.append(state)
        if len(history) == MOVES_IN_A_ROUND:
            history = []


def move_rates(count, repeats):
    rng = random.Random(1)
    engines = {
        "Spoons": pens_moves(pens.SPOONS, 4, rng),
        "Pens": pens_moves(pens.PENS, 4, rng),
        "Spoons, 40 players": pens_moves(pens.SPOONS, 40, rng),
        "Pens, 40 players": pens_moves(pens.PENS, 40, rng),
        "OpenSpiel crazy_eights (C++)": open_spiel_moves("crazy_eights", rng),
        "OpenSpiel python_kuhn_poker": open_spiel_moves("python_kuhn_poker", rng),
        "RLCard uno": uno_moves(rng),
        "python-chess": chess_moves(rng),
    }
    work = {name: partial(keep_states, moves, count) for name, moves in engines.items()}
    return {name: count / taken for name, taken in medians(work, repeats).items()}


def record_of(length):
    """A record of Spoons with so many actions."""
    rng, state, actions = random.Random(1), pens.new_game(4, pens.SPOONS, seed=1), []
    while len(actions) < length:
        action = pens.due(state) or rng.choice(pens.legal_actions(state, state.turn)[:-2])
        actions.append(action)
        state = pens.apply(state, action)
    return pens.Record(4, pens.SPOONS, 1, actions)


def save_load_and_replay(record):
    for _ in pens.replay(pens.from_json(pens.Record, pens.to_json(record))):
        pass


def bytes_per_state(variant, count):
    moves = pens_moves(variant, 4, random.Random(1))
    keep_states(moves, MOVES_IN_A_ROUND)  # fill the caches, which no history pays for again
    tracemalloc.start()
    history = list(islice(moves, count))
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used / len(history)


def import_afresh(module):
    subprocess.run([sys.executable, "-c", f"import {module}"], check=True)


def simulate_on(processes, games):
    run = partial(simulate, [Collector()] * 4, games=games, seed=1)
    if processes == 1:
        return run()
    with ProcessPoolExecutor(processes) as pool:
        return run(executor=pool)


def ratio(work, slow, fast, repeats):
    taken = medians({"slow": partial(work, slow), "fast": partial(work, fast)}, repeats)
    return taken["slow"] / taken["fast"]


def report(figure, value, *, at_least=None, at_most=None):
    is_met = value >= at_least if at_most is None else value <= at_most
    target = f"at least {at_least}" if at_most is None else f"at most {at_most}"
    print(f"{figure:<52}{value:>8.2f}  {target:<14}{'met' if is_met else 'MISSED'}", flush=True)


def main():
    parser = argparse.ArgumentParser(description="Measure pens beside its peers.")
    parser.add_argument("--quick", action="store_true", help="only show that the benchmark runs")
    scale, repeats = 20, 11
    if parser.parse_args().quick:
        scale, repeats = 1, 1
        print("A quick run: its figures are too noisy to meet or miss a target.")

    peers = ", ".join(f"{name} {version(name)}" for name in ("open-spiel", "rlcard", "chess"))
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores; {peers}\n")
    rates = move_rates(1000 * scale, repeats)
    for name, rate in rates.items():
        print(f"{name:<32}{rate:>10,.0f} moves a second")
    print()
    for game in "Spoons", "Pens":
        for peer in list(rates)[4:]:
            target = 0.5 if "C++" in peer else 2
            report(f"{game} against {peer}", rates[game] / rates[peer], at_least=target)
        crowded = rates[game] / rates[f"{game}, 40 players"]
        report(f"{game}: cost of a move, 40 players against 4", crowded, at_most=3)
        memory = bytes_per_state(pens.PRESETS[game.lower()], 500 * scale)
        report(f"{game}: KB for each state kept", memory / 1000, at_most=1)

    long, short = record_of(2500 * scale), record_of(250 * scale)
    growth = ratio(save_load_and_replay, long, short, repeats)
    report("Save, load and replay: ten times the record", growth, at_most=12)
    imports = ratio(import_afresh, "pens", "attrs", repeats * 2 - 1)
    report("import pens against import attrs", imports, at_most=3)
    speed_up = ratio(partial(simulate_on, games=40 * scale), 1, 2, repeats // 2 + 1)
    report("simulate: two processes against one", speed_up, at_least=1.6)


if __name__ == "__main__":
    main()
