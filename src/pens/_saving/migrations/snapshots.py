"""Snapshots and news of format 3."""

import json
from math import floor
from typing import Any

from .games import Data

_REACHES = {"feint": "bluff", "grab": "grab", "sneak": "sneak"}


def news(data: Data) -> Data:
    return {"hand_back_at": None, **data}


def snapshot(data: Data) -> Data:
    """Its timers were on the host's clock, and were put off once a pause was over.

    Game time now starts from 0 at the moment that they had reached.
    """
    memory, timing, now = json.loads(data["bots"]), data["timing"], data["now"]
    stopped_at = now if data["stopped_at"] is None else data["stopped_at"]
    players = [seat for seat in data["seats"] if seat["seat"] not in memory["seats"]]
    in_a_scramble = data["state"]["phase"] == "scramble" and timing["idle"] is not None
    silence = _left(timing["recovery"] + max(timing["reach"], timing["stealth"]))
    hands = _hands(data, memory["clock"]["round"], stopped_at)
    return {
        "type": data["type"],
        "format": data["format"],
        "state": _with_ordered_reaches(dict(data["state"]), dict(data["reached_before"])),
        "timing": timing,
        "now": now,
        "game_time": 0,
        "is_paused": data["paused"] == "host",
        "has_failed": False,
        "due_at": _left(data["due_at"], stopped_at),
        "limit_at": _left(timing["idle"])
        if in_a_scramble
        else _left(data["redeal_at"], stopped_at),
        "requests": [],
        "deadlines": [
            [seat["seat"], deadline]
            for seat in players
            if (deadline := _deadline(seat["idle"], stopped_at)) is not None
        ],
        "covers": [
            [seat["seat"], {"cause": seat["cover"], "silent_until": silence}]
            for seat in players
            if seat["cover"]
        ],
        **{key: sorted(by_seat.items()) for key, by_seat in hands.items()},
        "bot_seats": memory["seats"],
        "bots": json.dumps(_bots(data, memory, hands, stopped_at)),
    }


def _left(time: float | None, since: float = 0) -> Any:
    return None if time is None else max(0, floor((time - since) * 1000 + 0.5))


def _deadline(idle: Data, stopped_at: float) -> Any:
    return _left(idle["left"]) if idle["ends_at"] is None else _left(idle["ends_at"], stopped_at)


def _hands(data: Data, round: Data, stopped_at: float) -> dict[str, dict[int, Any]]:
    """Bots' hands were kept apart from players', which went on while everyone was away."""
    lands_at = {seat: _left(at, stopped_at) for seat, at in dict(round["timers"])["land"]}
    back_at = {seat: _left(at, stopped_at) for seat, at in round["back_at"]}
    waiting = {seat: {"kind": _REACHES[reach], "lag": 0} for seat, reach in round["waiting"]}
    since = stopped_at if data["paused"] == "host" else data["now"]
    for each in data["seats"]:
        seat, reach = each["seat"], each["waiting"]
        if each["lands_at"] is not None:
            lands_at[seat] = _left(each["lands_at"], since)
        if each["back_at"] is not None:
            back_at[seat] = max(back_at.get(seat, 0), _left(each["back_at"], since))
        if reach:
            waiting[seat] = {"kind": _REACHES[reach["reach"]], "lag": _left(min(reach["lag"], 1e9))}
            back_at[seat] = _left(reach["sets_out_at"], since)
    waiting = {seat: reach for seat, reach in waiting.items() if seat not in lands_at}
    return {"lands_at": lands_at, "back_at": back_at, "waiting": waiting}


def _bots(data: Data, memory: Data, hands: Data, stopped_at: float) -> Data:
    """What they had yet to notice is forgotten, so each that can is woken to look at the table."""
    clock, is_in_play = memory["clock"], data["state"]["phase"] in ("playing", "scramble")
    moves_at = dict(dict(clock["round"]["timers"])["move"])
    grabs = [seat for seat, reach in hands["waiting"].items() if reach["kind"] != "bluff"]
    seated = []
    for seat, bot in clock["seated"]:
        wakes_at = _left(moves_at.get(seat, stopped_at + bot["reflexes"][0]), stopped_at)
        wakes = is_in_play and seat not in (*hands["lands_at"], *grabs)
        kept = {key: bot[key] for key in ("reflexes", "remembered")} | {"rng": bot["stream"]}
        kept["attention"] = {"read_to": 0, "own": [], "unnoticed": []}
        kept["timers"] = [["move", max(1, wakes_at)]] if wakes else []
        seated.append([seat, kept | {"moves_not_given": 0}])
    replacements = _replacements(data, memory)
    return {"seated": seated, "replacements": replacements, "log": [], "rng": clock["stream"]}


def _replacements(data: Data, memory: Data) -> list[tuple[int, str]]:
    """A bot that had failed left its seat empty."""
    players, seated = data["state"]["players"], dict(memory["clock"]["seated"])
    empty = [s for s in memory["seats"] if s not in seated and players[s]["place"] is None]
    replacements = dict.fromkeys(empty, "the default")
    for seat in (each["seat"] for each in data["seats"] if each["cover"]):
        if memory["stand_in_failed"]:
            replacements[seat] = "the default"
        elif seat in memory["seats"]:
            replacements[seat] = "the stand-in"
    return sorted((replacements | dict(memory["covered_by"])).items())


def _with_ordered_reaches(state: Data, reached_before: dict[int, list[int]]) -> Data:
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
