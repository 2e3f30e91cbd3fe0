"""The last few lines that each seat was told, so that a page that comes back can show them."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from pens.live import News

LOG_LINES = 6

Log: TypeAlias = list[dict[str, Any]]  # each line has its `text`, and a `number` that counts up
Logs: TypeAlias = Mapping[str, Log]  # by `str(seat)`, as JSON needs


def with_news(logs: Logs, outbox: Mapping[int | None, News]) -> Logs:
    return {**logs, **{str(seat): extended(log_of(logs, seat), outbox[seat]) for seat in outbox}}


def log_of(logs: Logs, seat: int | None) -> Log:
    return logs.get(str(seat), [])


def extended(log: Log, news: News) -> Log:
    for text in news.lines:
        if not log or text != log[-1]["text"]:  # so that feints cannot flush the log
            log = [*log, {"number": log[-1]["number"] + 1 if log else 1, "text": text}]
    return log[-LOG_LINES:]
