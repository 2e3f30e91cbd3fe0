"""A quick look at each kind of game. test_games.py holds whole runs to much more."""

import json
from itertools import islice

import pens
from pens._conform.games import games
from pens._conform.protocol import answer, question


def test_each_kind_of_game_is_answered_as_the_public_functions_would():
    for game in islice(games("quick", 3), 100):
        asked, items = json.loads(question(game)), json.loads(answer(game))
        variant = pens.from_json(pens.Variant, asked["variant"])
        state = pens.new_game(asked["players"], variant, seed=asked["seed"])
        for move, item in zip(asked["moves"], items, strict=True):
            try:
                action = pens.from_json(pens.Action, move["action"])
                state = pens.apply(state, action, round=move["round"])
                expected = {"state": pens.to_data(state)}
            except pens.PensError as error:
                expected = {"error": pens.to_data(error)["code"]}
            assert {key: item.get(key) for key in expected} == expected
