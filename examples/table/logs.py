"""The last few lines and the last verdict that each seat was told, for a page that comes back."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import pens
from pens.live import News

LOG_LINES = 6

Log: TypeAlias = list[dict[str, Any]]  # each line has its `text`, and a `number` that counts up
Logs: TypeAlias = Mapping[str, Log]  # by `str(seat)`, as JSON needs


def with_news(logs: Logs, outbox: Mapping[int | None, News]) -> Logs:
    logs = dict(logs)
    for seat, news in outbox.items():
        logs[str(seat)] = extended(log_of(logs, seat), news)
        for event in news.events:
            if isinstance(event, pens.RoundEnded):
                margin = [line for line in news.lines if line.endswith("too slow.")][-1:]
                text = " ".join([pens.describe(event, news.view), *margin])
                logs[f"verdict {seat}"] = [{"number": 1, "text": f"Last round: {text}"}]
    return logs


def verdict_of(logs: Logs, seat: int | None) -> str:
    return "".join(line["text"] for line in logs.get(f"verdict {seat}", []))


def log_of(logs: Logs, seat: int | None) -> Log:
    return logs.get(str(seat), [])


def extended(log: Log, news: News) -> Log:
    for text in news.lines:
        if not log or text != log[-1]["text"]:  # so that feints cannot flush the log
            log = [*log, {"number": log[-1]["number"] + 1 if log else 1, "text": text}]
    return log[-LOG_LINES:]
