"""Snapshots and news of format 3."""

from .games import Data


def snapshot(data: Data) -> Data:
    data["state"] = _with_reaches(dict(data["state"]), dict(data.pop("reached_before")))
    return data


def news(data: Data) -> Data:
    return data


def _with_reaches(state: Data, reached_before: dict[int, list[int]]) -> Data:
    """The room kept, for each seat, those that were already reaching when it last did."""
    feinting: list[int] = state.pop("feinting")
    earlier = {
        seat: [other for other in feinting if other in reached_before.get(seat, feinting)]
        for seat in feinting
    }
    reaches: list[int] = []
    for seat in sorted(feinting, key=lambda seat: len({seat, *earlier[seat]})):
        reaches += [other for other in earlier[seat] if other not in reaches] + [seat]
    if outcome := state["outcome"]:  # it also named those who had only followed the loser
        named = outcome["baited_by"]
        bait = [seat for seat in named if seat in reached_before.get(outcome["loser"], named)]
        state["outcome"] = {**outcome, "baited_by": bait}
    return state | {"format": 4, "reaches": reaches}
