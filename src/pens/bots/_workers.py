"""Playing batches on an executor."""

import pickle
import traceback
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from itertools import islice

from .._values.checks import error_summary
from .._values.errors import PensError
from ._tournament import Batch, Report, Tournament, play_batch

WINDOW = 64  # batches handed to an executor at once


class WorkerError(Exception):
    """The traceback of an error in a worker, as text: the error itself may not be picklable."""


def reports_from(
    executor: Executor, tournament: Tournament, batches: Iterator[Batch]
) -> Generator[Report, None, None]:
    """Reports in order, so that all happens as it would with no executor."""
    window: deque[Future[Report]] = deque()
    try:
        _require_that_all_can_travel(executor, tournament)
        while True:
            for batch in islice(batches, WINDOW - len(window)):
                window.append(executor.submit(_play_in_worker, batch))
            if not window:
                return
            yield window.popleft().result()
    except GeneratorExit:
        if type(executor).__module__.startswith("distributed."):
            wait(window)  # Dask logs a traceback for each task that is cancelled as it finishes
        raise
    except PensError:
        raise
    except Exception as error:
        problem = f"The executor could not run the games: {error_summary(error)}."
        if isinstance(error, BrokenExecutor):
            problem += (
                " A bot may have ended its process or run out of memory, or the script may need"
                ' to start its pool under `if __name__ == "__main__":`.'
            )
        raise PensError(problem) from error
    finally:
        for future in reversed(window):  # last first, or workers would start on each in turn
            future.cancel()


def _play_in_worker(batch: Batch) -> Report:
    """A failure is returned, not raised, since Dask would log it at length for every batch."""
    report = play_batch(batch)
    if report.cause is not None:
        report.cause = WorkerError("\n" + "".join(traceback.format_exception(report.cause)))
    return report


def _require_that_all_can_travel(executor: Executor, tournament: Tournament) -> None:
    """Python's own pool breaks for good on work that it cannot unpickle, and does not say why."""
    from concurrent.futures import ProcessPoolExecutor  # slow to import
    from multiprocessing.reduction import ForkingPickler

    if not isinstance(executor, ProcessPoolExecutor):
        return
    variant, bots = tournament.variant, zip(tournament.names, tournament.bots, strict=True)
    travellers: dict[str, object] = {f"The bot {name!r}": bot for name, bot in bots}
    travellers[f"The goal {variant.goal.name!r}"] = variant.goal
    travellers |= {f"The house rule {rule.name!r}": rule for rule in variant.house_rules}
    parcels = {}
    for what, value in travellers.items():
        try:
            parcels[what] = bytes(ForkingPickler.dumps(value))
        except Exception as error:
            raise PensError(_cannot_travel(what, error)) from error
    if problem := executor.submit(_problem_in_opening, parcels).result():
        raise PensError(problem)


def _problem_in_opening(parcels: dict[str, bytes]) -> str | None:
    for what, parcel in parcels.items():
        try:
            pickle.loads(parcel)
        except Exception as error:
            return _cannot_travel(what, error)
    return None


def _cannot_travel(what: str, error: Exception) -> str:
    return (
        f"{what} cannot be sent to this pool's processes: {error_summary(error)}. They get only"
        " what they can import, and so nothing defined in a notebook or inside a function. Move it"
        " to a .py file and import it, or use a pool that sends code too, such as"
        " loky.get_reusable_executor()."
    )
