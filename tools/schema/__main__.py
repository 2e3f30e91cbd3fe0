"""Renew both files: `python -m tools.schema`."""

import json
from pathlib import Path

from .json_schema import schema
from .typescript import typescript

PACKAGE = Path(__file__).parents[2] / "src" / "pens"

for name, text in ("schema.json", json.dumps(schema(), indent=2)), ("types.d.ts", typescript()):
    (PACKAGE / name).write_text(f"{text}\n", encoding="utf-8", newline="\n")
