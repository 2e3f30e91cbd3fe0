"""A FastAPI app whose OpenAPI document has the library's own schema.

To stay short, it trusts the seat in the URL. A real server takes the seat from the player's login,
and the seed from `secrets.token_hex(16)`.
"""

import json
from importlib.resources import files

from fastapi import FastAPI, Request, Response

import pens

SCHEMAS = "#/components/schemas/"


class PensAPI(FastAPI):
    def openapi(self):
        text = files("pens").joinpath("schema.json").read_text(encoding="utf-8")
        definitions = json.loads(text.replace("#/$defs/", SCHEMAS))["$defs"]
        document = super().openapi()
        document.setdefault("components", {}).setdefault("schemas", {}).update(definitions)
        return document


def body(name):
    return {"content": {"application/json": {"schema": {"$ref": SCHEMAS + name}}}}


def reply(value, status=200):
    return Response(pens.to_json(value), status, media_type="application/json")


app = PensAPI(responses={400: body("PensError")})
app.add_exception_handler(pens.PensError, lambda request, error: reply(error, 400))
app.state.game = pens.deal(pens.new_game(3, pens.SPOONS, seed=7))


@app.post(
    "/seats/{seat}",
    responses={200: body("View")},
    openapi_extra={"requestBody": body("ClientAction")},
)
async def move(seat: int, request: Request):
    action = pens.read_action(await request.body(), seat)
    app.state.game = pens.apply(app.state.game, action)
    return reply(pens.view(app.state.game, seat))
