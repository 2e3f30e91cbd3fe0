import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pens
from pens import Action, Event, Record, State, Variant, View, from_json, read_action, read_variant
from tests.helpers import (
    after,
    ann_has_aces,
    bad_value,
    bo_will_draw_a_king,
    no_sets,
    pass_on,
    refused,
)
from tests.saving.helpers import FORMAT_1, FORMAT_2, edited

STATE, RECORD = ((FORMAT_1 / name).read_text() for name in ("state.json", "record.json"))
TOML = (FORMAT_1 / "variant.toml").read_text(encoding="utf-8")

SCRAMBLE = from_json(State, STATE)
PLAYING, SPOONS = no_sets(), bo_will_draw_a_king()
TWO_PACKS = bo_will_draw_a_king(pens.SPOONS.replace(packs=2))
FALSE_GRAB = pens.grab(PLAYING, 1)
TOO_SLOW = after(ann_has_aces(), pens.Grab(0), pens.Grab(2))
READY = pens.eliminate(FALSE_GRAB)
FINISHED = pens.forfeit(READY, 0)
ACES = ["Ac", "Ad", "Ah", "As"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 99, "novelty": 1}, "state.format is 99, but this release reads up to format"),
        ({"format": 0}, "state.format must be 1"),
        ({"hand": []}, "state has an unknown key, 'hand'. Did you mean 'hands'?"),
        ({"variant.passing.speed": 1}, "state.variant.passing has an unknown key"),
        ({"variant.passing": {"type": "stock"}}, "state.variant.passing lacks the key 'packs'"),
        ({"variant.hand_size": 9}, "state.variant: hand_size must be"),
        ({"type": "record"}, "state.type must be 'state', not 'record'"),
        ({"hands.1.2": "1x"}, "state.hands[1][2]: '1x' is not a card"),
        ({"dealer": True}, "state.dealer must be a whole number"),
        ({"players.1.name": "Ann"}, "state: Two players have the name 'Ann'"),
    ],
)
def test_a_state_of_the_wrong_form_says_where(changes, message):
    with bad_value(message):
        from_json(State, edited(SCRAMBLE, changes))


@pytest.mark.parametrize(
    ("state", "changes", "message"),
    [
        (PLAYING, {"hands.0.0": "Kc"}, "hands[0] and hands[1]: 2 of Kc, where this round has 1."),
        (PLAYING, {"piles.1": ["2c"]}, "piles[1]: 1 of 2c, where this round has 0."),
        (TWO_PACKS, {"stock.0": "Ac"}, "hands[0] and stock: 3 of Ac, where this round has 2."),
        (READY, {"stock": ["Ac"]}, "stock: 1 of Ac, where this round has 0."),
        (SPOONS, {"stock": lambda s: s[2:]}, "hands, stock and piles: [Ks, 2c] missing from the pack."),
        (PLAYING, {"hands": lambda h: h[:2]}, "hands: there must be 3, one a seat, not 2."),
        (PLAYING, {"chosen": []}, "chosen: there must be 3, one a seat, not 0."),
        (PLAYING, {"piles": []}, "piles: there must be 3, one a seat, not 0."),
        (PLAYING, {"hands.0": [*ACES, "Ks"], "hands.2": lambda h: h[:3]}, "hands[0]: Ann cannot hold 5 cards."),
        (SCRAMBLE, {"hands.3": ["9s"], "piles.1": []}, "hands[3]: Di cannot hold 1 cards."),
        (SCRAMBLE, {"piles.3": ["9s"], "piles.1": []}, "piles[3]: Di is out, and has no pile."),
        (PLAYING, {"players.1.losses": 1}, "players[1]: Bo has more losses than the game allows."),
        (READY, {"players.1.losses": 2}, "players[1]: Bo has more losses than the game allows."),
        (PLAYING, {"players.0.place": 1}, "players[0]: place 1 is for the live players of a finished game."),
        (READY, {"players.1.place": 0}, "players: those who are out must hold the last places, one each, not [0]."),
        (FINISHED, {"phase": "ready", "players.2.place": None}, "phase: a game with 1 of 3 players left cannot be ready."),
        (FINISHED, {"variant.ending": "first_out"}, "phase: a game with 1 of 3 players left cannot be game_over."),
        (READY, {"dealer": 1}, "dealer: seat 1 is not a live seat."),
        (PLAYING, {"round": 0}, "round: once cards are dealt it is 1 or more."),
        (TOO_SLOW, {"outcome.sets": [[0, ACES], [0, ACES]]}, "outcome.sets: each seat is listed once, in seat order."),
        (SCRAMBLE, {"sets": lambda sets: sets * 2}, "sets: each seat is listed once, in seat order."),
        (TOO_SLOW, {"outcome.sets.0.1": ["2c", "2d", "2h", "2s"]}, "outcome.sets: the pack does not hold so many of [2c, 2d, 2h, 2s]."),
        (TOO_SLOW, {"outcome.sets.0.1": ["Ac", "Ac", "Ah", "As"]}, "outcome.sets: the pack does not hold so many of [Ac]."),
        (SCRAMBLE, {"sets": [[3, ACES]]}, "sets: seat 3 cannot have held [Ac, Ad, Ah, As] as a set."),
        (FALSE_GRAB, {"outcome.baited_by": [0, 0]}, "outcome.baited_by: it lists seats other than the loser, each once, in seat order."),
        (FALSE_GRAB, {"outcome.baited_by": [1]}, "outcome.baited_by: it lists seats other than the loser, each once, in seat order."),
        (SPOONS, {"turn": None}, "turn: it cannot be None here."),
        (PLAYING, {"turn": 0}, "turn: it cannot be 0 here."),
        (SCRAMBLE, {"turn": 0}, "hands[2]: that seat has drawn out of turn."),
        (PLAYING, {"chosen.0": "Kc"}, "chosen[0]: that seat cannot pass Kc."),
        (SPOONS, {"chosen.0": "Ac"}, "chosen[0]: that seat cannot pass Ac."),
        (FALSE_GRAB, {"chosen.0": "Ac"}, "chosen[0]: that seat cannot pass Ac."),
        (SPOONS, {"reshuffles": 1}, "reshuffles: there can have been none."),
        (SCRAMBLE, {"holders": [1, 0, 2]}, "holders: 3 tokens are held, but 2 were laid."),
        (SCRAMBLE, {"holders": [3]}, "holders: each must be a live seat, named once."),
        (SCRAMBLE, {"reaches": [0, 0, 0]}, "reaches: each must be a live seat, named once or twice."),
        (SCRAMBLE, {"reaches": [3]}, "reaches: each must be a live seat, named once or twice."),
        (READY, {"reaches": [0]}, "reaches: feints last only while a round is in play."),
        (SCRAMBLE, {"holders": []}, "holders: in a scramble some tokens are held, and some are left."),
        (SCRAMBLE, {"holders": [1, 0]}, "holders: in a scramble some tokens are held, and some are left."),
        (PLAYING, {"holders": [0]}, "holders: nobody holds a token while the game is playing."),
        (PLAYING, {"sets": [[0, ACES]]}, "sets: they are kept only in a scramble."),
        (SCRAMBLE, {"sets": []}, "sets: the first touch would have been judged otherwise."),
        (SCRAMBLE, {"sets": [[4, ACES]]}, "sets: seat 4 cannot have held [Ac, Ad, Ah, As] as a set."),
        (TOO_SLOW, {"outcome.sets.0.1.0": "Kc"}, "outcome.sets: seat 0 cannot have held [Kc, Ad, Ah, As] as a set."),
        (FALSE_GRAB, {"outcome": None}, "outcome: a round that is over must have one."),
        (FALSE_GRAB, {"phase": "playing"}, "outcome: there is none until a round has ended."),
        (FALSE_GRAB, {"outcome.baited_by": [3]}, "outcome: it names a seat that did not play."),
        (FALSE_GRAB, {"outcome.opener": 0}, "outcome: the opener loses, or is baited, only by a false grab."),
        (TOO_SLOW, {"outcome.baited_by": [1]}, "outcome: the opener loses, or is baited, only by a false grab."),
        (TOO_SLOW, {"holders": [2, 0]}, "holders: they do not agree with the outcome."),
        (FALSE_GRAB, {"holders": [0]}, "holders: they do not agree with the outcome."),
        (pens.grab(SCRAMBLE, 2), {"outcome.opener": 3}, "outcome: it names a seat that did not play."),
        (TOO_SLOW, {"outcome.sets.0.0": 1}, "outcome.sets: the first touch would have been judged otherwise."),
    ],
)  # fmt: skip
def test_a_state_that_play_cannot_reach_says_where(state, changes, message):
    with bad_value(f"state: {message}"):
        from_json(State, edited(state, changes))


def test_states_that_play_can_reach_pass_the_same_checks():
    reshuffled = pens.deal(pens.new_game(12, pens.SPOONS.replace(when_empty="reshuffle"), seed=1))
    for _ in range(5):
        reshuffled = pass_on(reshuffled, reshuffled.turn, "stock")
    scramble = pens.grab(ann_has_aces(), 0)
    for state in scramble, FALSE_GRAB, TOO_SLOW, READY, FINISHED, reshuffled:
        assert from_json(State, pens.to_json(state)) == state


def test_an_illegal_action_in_a_record_says_where():
    data = edited(from_json(Record, RECORD), {"actions.2.card": "Ah"})
    with refused("not_in_hand", "record.actions[2]: Bo does not hold Ah."):
        from_json(Record, data)
    with bad_value("record.actions[1]: A seat must be"):
        list(pens.replay(Record(2, pens.PENS, 1, [pens.Deal(), pens.Grab(2)])))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (STATE[:300], "cut off at line 1, column"),
        (STATE.encode("utf-16")[:301], "cut off"),
        ("", "empty"),
        ("{'type': 'state'}", "broken"),
        ('{"type": "state", "type": "state"}', "'type' twice"),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 5000, "too many digits"),
        (" " * (2**22 + 1), "the limit is 4,194,304 bytes"),
        ('"Zoë"'.encode("cp1252"), "UTF-8"),
        (None, "Give an open file, text, bytes or parsed data, not None."),
    ],
    ids=lambda value: str(value)[:20],
)
def test_text_that_is_not_our_json_says_why(source, message):
    with bad_value(message):
        from_json(State, source)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_read_the_same_however_they_were_saved(encoding, newline):
    pretty = json.dumps(json.loads(STATE), indent=2, ensure_ascii=False)
    assert from_json(State, pretty.replace("\n", newline).encode(encoding)) == SCRAMBLE
    assert read_variant(TOML.replace("\n", newline).encode(encoding)) == read_variant(
        "\ufeff" + TOML
    )


def test_letter_case_does_not_matter_in_presets_knobs_and_their_values():
    variant = read_variant('Base = "Quick Spoons"\nWhen-Empty = "TOP"\nending = "Last Two"')
    assert variant == pens.PRESETS["quick-spoons"].replace(when_empty="top", ending="last_two")
    assert from_json(Variant, edited(pens.SPOONS, {"passing.pace": "Turns"})) == pens.SPOONS


def test_house_rules_can_change_the_passing():
    assert read_variant('passing = "stock"\npace = "free"').passing == pens.Stock(pace="free")
    quick = read_variant('base = "quick-spoons"\npassing = "stock"')
    assert quick == pens.PRESETS["quick-spoons"]


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_a_comment_or_a_string_are_no_nesting(quote):
    dots = "." * 200
    assert read_variant(f"# {dots * 9}\nname = {quote}{dots}{quote} # {dots}").name == dots
    with bad_value("name may have at most 200 characters"):
        read_variant(f"name = {quote}{dots}.{quote}")


def test_a_variant_that_was_read_lately_is_still_checked():
    assert from_json(Variant, edited(pens.PENS, {"lives": 1})).lives == 1
    with bad_value("variant.lives must be a whole number, not True"):
        from_json(Variant, edited(pens.PENS, {"lives": True}))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('base = "spons"', "Did you mean 'spoons'?"),
        ("live = 3", "Did you mean 'lives'?"),
        ('lives = "3"', "lives must be a whole number without quotes"),
        ("lives = -1", "lives cannot be -1"),
        ("\n", "empty"),
        ("lives = 2\nLives = 3", "lives is given twice"),
        ('pace = "free"', "no pace"),
        ("\nword = PIG", "line 2"),
        ("lives =\u00a03", "It has a no-break space."),
        ("word = \u201cPIG\u201d", "It has a left double quotation mark."),
        ('goal = "os.system"', "goals="),
        ("a" + ".a" * 1000 + " = 1", "nested too deeply at line 1"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ('"a"' + ".'#'" * 1000 + " = 1", "nested too deeply at line 1"),
        ('name = """\n#\n"""\n[a' + ".a" * 1000 + "]", "nested too deeply at line 4"),
        ('"\\' * 30_000, "The TOML is broken"),
        ("#" * 70_000, "the limit is 65,536 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_house_rules_say_why(source, message):
    with bad_value(message):
        read_variant(source)


def test_a_client_may_send_a_bare_move_or_an_item_of_its_view():
    assert read_action('{"type": "discard", "card": "Kd"}', 2) == pens.Discard(2, "Kd")
    seen = pens.view(SPOONS, 1)
    assert tuple(read_action(item, 1) for item in pens.to_data(seen)["legal"]) == seen.legal


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"type": "grab", "seat": 1}, "Seat 0 cannot act for seat 1."),
        ({"type": "forfeit"}, "not 'forfeit'"),
        ({"type": "deal", "hands": []}, "not 'deal'"),
        ({"type": "grab", "round": 1}, "unknown key, 'round'"),
        ({"type": "discard"}, "lacks the key 'card'"),
        ("[]", "must be an object"),
        (" " * 5000, "the limit is 4,096 bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_client_may_send_nothing_else(source, message):
    with bad_value(message):
        read_action(source, 0)


WORDS = st.sampled_from(
    [*pens.Phase, *ACES, "type", "seat", "card", "grab", "draw", "ring", "stock"]
)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 5)
    | st.integers()
    | st.floats()
    | st.text()
    | WORDS,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(WORDS | st.text(), inner, max_size=4)
    ),
    max_leaves=8,
)
FUZZ = settings(max_examples=settings().max_examples * 5)


@pytest.mark.slow
@FUZZ
@given(st.binary() | st.text() | JSON | JSON.map(json.dumps), st.integers(0, len(TOML)))
def test_only_our_own_errors_escape_from_noise(source, cut):
    readers = [lambda s, kind=kind: from_json(kind, s) for kind in (State, Record, View, Event)]
    readers += [
        read_variant,
        lambda s: read_action(s, 0),
        lambda s: read_variant(f"{TOML[:cut]}{s}"),
    ]
    for reader in readers:
        with contextlib.suppress(pens.PensError):
            assert reader(source) is not None


def paths(data, path=""):
    items = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data[:5])
        if isinstance(data, list)
        else ()
    )
    return [p for key, item in items for p in (f"{path}{key}", *paths(item, f"{path}{key}."))]


VALUES = [SCRAMBLE, PLAYING, TOO_SLOW, READY, FINISHED, from_json(Record, RECORD)]
VALUES += [pens.view(TOO_SLOW, 0), pens.view(SCRAMBLE, 2), pens.Race({0: 1})]
VALUES += [from_json(Record, (FORMAT_2 / "record.json").read_bytes())]
VALUES += [from_json(State, (FORMAT_2 / "state.json").read_bytes())]


@pytest.mark.slow
@FUZZ
@given(st.sampled_from(VALUES), st.data())
def test_a_damaged_file_is_refused_or_is_safe_to_use(value, data):
    path = data.draw(st.sampled_from(paths(pens.to_data(value))))
    damaged = edited(value, {path: data.draw(st.integers(0, 5) | JSON)})
    try:
        loaded = from_json(Action if isinstance(value, Action) else type(value), damaged)
    except pens.PensError:
        return
    assert from_json(type(loaded), pens.to_json(loaded)) == loaded
    if isinstance(loaded, State | View):
        assert loaded._repr_svg_().startswith("<svg")
    if isinstance(loaded, State):
        legal = [action for seat in loaded.live for action in pens.legal_actions(loaded, seat)]
        for action in filter(None, [*legal, pens.due(loaded)]):
            after_it = pens.apply(loaded, action)
            assert from_json(State, pens.to_json(after_it)) == after_it
