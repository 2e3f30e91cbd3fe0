"""A port that is the engine itself, by its public names. Tests make it wrong by `spoil`."""

import json
import sys

import pens


def answer(game):
    variant = pens.from_json(pens.Variant, game["variant"])
    state = pens.new_game(game["players"], variant, seed=game["seed"])
    for move in game["moves"]:
        try:
            action = pens.from_json(pens.Action, move["action"])
            played = pens.step(state, action, round=move["round"])
        except pens.IllegalAction as error:
            yield {"error": error.code}
        except pens.BadValue:
            yield {"error": "bad_value"}
        else:
            state, due = played.state, pens.due(played.state)
            viewers = [*range(len(state.players)), None]
            yield {
                "state": pens.to_data(state),
                "due": due and pens.to_data(due),
                "views": [pens.to_data(pens.view(state, seat)) for seat in viewers],
                "events": [[pens.to_data(e) for e in played.events(seat)] for seat in viewers],
            }


def serve(spoil=lambda line: line):
    for line in sys.stdin:
        print(spoil(json.dumps(list(answer(json.loads(line))))), flush=True)


if __name__ == "__main__":
    serve()
