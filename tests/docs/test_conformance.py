import json
import re
import shutil
import subprocess
from functools import partial

import pytest

import pens
from pens._saving.forms import FAMILIES, TAGS, fields
from pens._values.shuffle import shuffled
from tests.helpers import ROOT, bad_value, refused

VECTORS = json.loads((ROOT / "docs/conformance.json").read_text(encoding="utf-8"))
TIMED = json.loads((ROOT / "docs/conformance-time.json").read_text(encoding="utf-8"))
PAGES = [ROOT / f"docs/{page}.md" for page in ("rules", "rules-data", "rules-time")]
RULES_PAGE = "".join(page.read_text(encoding="utf-8") for page in PAGES)
NUMBERED = dict(re.findall(r"^### (\d+\.\d+) (.*?)(?=^#|\Z)", RULES_PAGE, re.M | re.S))
RULES = {number: text for number, text in NUMBERED.items() if not text.startswith("Withdrawn")}
BY_THE_RULES = [code for code in pens.Refusal if code not in ("hand_on_its_way", "paused")]
MET_BY_A_PORT = [
    pens.Player,
    pens.Outcome,
    *(k for k in TAGS if TAGS[k] not in ("record", "error", "snapshot", "news")),
]


def facts(last, expect):
    """The game under the keys of the vectors, by way of the public JSON forms."""
    state = last.state if isinstance(last, pens.Step) else last
    saved, public = pens.to_data(state), pens.to_data(pens.view(state, None))
    found = public | {key: saved[key] for key in ("hands", "chosen", "piles")}
    found["stock_top"] = saved["stock"][: len(expect.get("stock_top", ()))]
    for key in "losses", "letters", "lives_left", "place":
        found[key] = [player[key] for player in public["players"]]
    found["saved"] = {key: saved[key] for key in expect.get("saved", ())}
    found["due"] = pens.due(state) and pens.to_data(pens.due(state))
    if "view" in expect:
        seen = pens.to_data(pens.view(state, expect["view"]["seat"]))
        found["view"] = {key: seen[key] for key in expect["view"]}
    if "events" in expect:
        seat = expect["events"]["seat"]
        found["events"] = {"seat": seat, "are": [pens.to_data(e) for e in last.events(seat)]}
    return {key: found[key] for key in expect}


@pytest.mark.parametrize(
    "case", VECTORS["cases"], ids=lambda case: f"{case['rule']} {case['name']}"
)
def test_the_engine_conforms(case):
    variant = pens.from_json(pens.Variant, VECTORS["variants"][case["variant"]])
    last = state = pens.new_game(case["players"], variant, seed=case["seed"])
    actions, read = case["actions"], partial(pens.from_json, pens.Action)
    for action in actions[:-1]:
        state = pens.apply(state, read(action))
    if "error" in case:
        with bad_value() if case["error"] == "bad_value" else refused(case["error"]):
            pens.apply(state, read(actions[-1]), round=case.get("sent_for_round"))
        return
    if actions:
        last = pens.step(state, read(actions[-1]), round=case.get("sent_for_round"))
    assert facts(last, case["expect"]) == case["expect"]


@pytest.mark.parametrize("setup", VECTORS["bad_setups"], ids=lambda setup: setup["name"])
def test_the_engine_starts_no_game_from_a_bad_setup(setup):
    with bad_value():
        pens.new_game(setup["players"], pens.from_json(pens.Variant, setup["variant"]), seed=7)


@pytest.mark.parametrize("vector", VECTORS["shuffles"], ids=lambda vector: vector["seed"])
def test_the_engine_shuffles_as_the_vectors_do(vector):
    positions = range(len(vector["order"]))
    assert shuffled(positions, vector["purpose"], vector["seed"]) == vector["order"]


def test_every_rule_has_a_case_and_every_case_a_rule():
    with_a_case = {case["rule"] for case in VECTORS["cases"] + TIMED["cases"]}
    assert with_a_case == set(RULES) - {"2.14", "6.11"}  # these run a user's Python


def test_every_error_code_has_a_case():
    errors = {case["error"] for case in VECTORS["cases"] if "error" in case}
    assert errors == {*BY_THE_RULES, "bad_value"}


@pytest.mark.parametrize("number", RULES)
def test_each_rule_is_marked_and_has_an_example(number):
    text = RULES[number]
    assert "**Traditional.**" in text or ("**Ruling.**" in text and "*Reason:*" in text)
    assert ">>> " in text


def test_an_example_has_one_move_to_a_line():
    moves = [TAGS[kind] for kind in FAMILIES[pens.Action]]
    a_move = re.compile(rf"\b(?:{'|'.join(moves)}|new_game|table)\(")
    lines = re.findall(r"^(?:>>>|\.\.\.) .*", RULES_PAGE, re.M)
    assert len(lines) > len(RULES)
    assert [line for line in lines if len(a_move.findall(line)) > 1] == []


@pytest.mark.parametrize("kind", MET_BY_A_PORT, ids=lambda kind: kind.__name__)
def test_part_9_names_every_type_and_key_that_a_port_meets(kind):
    part_9 = RULES_PAGE.partition("## 9 The game as data")[2]
    words = [TAGS.get(kind, "type"), *fields(kind)]
    assert [word for word in words if not re.search(f'[`"]{word}[`"]', part_9)] == []


def test_every_rule_that_is_cited_exists():
    files = [*ROOT.glob("src/**/*.py"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.*")]
    text = " ".join(file.read_text(encoding="utf-8") for file in files)
    citations = re.findall(r"\brules?\s+((?:\d+\.\d+(?:,\s+|\s+and\s+)?)+)", text, re.I)
    cited = set(re.findall(r"\d+\.\d+", " ".join(citations)))
    assert len(cited) > 30
    assert cited <= set(NUMBERED)


def test_the_docs_list_the_error_codes_in_order():
    in_rule = re.findall(r"`(\w+)`", RULES["1.6"].partition("```")[0])
    in_time = set(re.findall(r"`(\w+)`", RULES["10.15"].partition("```")[0]))
    assert in_rule == BY_THE_RULES
    assert in_time >= set(pens.Refusal) - set(BY_THE_RULES)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="the port to JavaScript needs Node")
def test_a_port_from_the_rules_deals_the_same_cards():
    printed = subprocess.check_output(["node", ROOT / "examples/shuffle.mjs"], text=True)
    assert printed == "10 shuffles and 13 deals match.\n"


def test_the_citation_is_for_this_release():
    assert f"\nversion: {pens.__version__}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")
