import pens
from pens import Deal, Discard, Draw, Eliminate, Feint, Forfeit, Grab, PassTick, Redeal
from tests.helpers import bad_value

NAMES = ["Ann", "Bo", "Cy"]


def told(variant, *actions):
    return "\n".join(pens.narrate(pens.Record(NAMES, variant, 7, actions)))


def test_a_game_of_pens_is_told_round_by_round():
    assert told(
        pens.PENS,
        Deal(hands={0: "Ac Ad Ah Ks", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh As"}),
        Feint(2),
        PassTick({0: "Ks", 1: "Kc", 2: "As"}),
        *(Feint(0), Grab(0), Grab(1), Eliminate()),
        *(Deal(hands={0: "Ac Ad Ah Ks"}), Feint(0), Grab(1), Eliminate()),
    ).splitlines() == [
        "Pens, with Ann, Bo and Cy (seed 7).",
        "",
        "Round 1. Ann deals.",
        "  Cy reaches along the way.",
        "  After 1 pass, Ann has Ac Ad Ah As and grabs a pen.",
        "  Bo follows. Cy is left without a pen.",
        "  Cy is out.",
        "",
        "Round 2. Bo deals.",
        "  At once, Bo touches a pen with no set, baited by Ann.",
        "  Bo is out.",
        "",
        "Ann wins.",
    ]


def test_sneaks_letters_void_rounds_and_leavers_are_told():
    assert told(
        pens.SPOONS,
        *(Deal(hands={0: "Ac Ad Ah As"}, stock="2c"), Draw(1), Discard(1, "2c")),
        *(Grab(2), Grab(1), Eliminate(), Deal(), Redeal(), Forfeit(1)),
    ).splitlines()[3:] == [
        "  After 1 pass, Cy sneaks a spoon, saved by a set held by Ann.",
        "  Bo follows. Ann is left without a spoon.",
        "  Ann has S.",
        "",
        "Round 2. Bo deals.",
        "  The round is called off.",
        "",
        "Round 3. Bo deals.",
        "  The round is called off.",
        "  Bo leaves the game.",
        "",
        "The record stops before the end of the game.",
    ]


def test_newcomers_and_penalties_are_told():
    assert told(
        pens.PENS.replace(lives=2),
        *(pens.Penalize(1), pens.AddPlayer("Di")),
        *(Deal(hands={3: "Ac Ad Ah Ks"}), Grab(3), Eliminate(), pens.Penalize(1)),
    ).splitlines()[:-2] == [
        "Pens, with Ann, Bo and Cy (seed 7).",
        "  Bo takes a penalty.",
        "  Bo has 1 life left.",
        "  Di joins the game.",
        "",
        "Round 1. Ann deals.",
        "  At once, Di touches a pen with no set.",
        "  Di is out.",
        "  Bo takes a penalty.",
        "  Bo is out.",
    ]


def test_a_player_named_you_is_the_reader():
    aces, junk = Deal(hands={0: "Ac Ad Ah As"}), Deal(hands={0: "Ac Ad Ah Ks"})
    actions = [aces, Feint(0), Grab(0), Eliminate(), junk, Grab(0), Eliminate()]
    record = pens.Record(["You", "Bo"], pens.PENS.replace(lives=2), 7, actions)
    assert pens.narrate(record)[:-2] == [
        "Pens, with you and Bo (seed 7).",
        "",
        "Round 1. You deal.",
        "  At once, you have Ac Ad Ah As and grab a pen.",
        "  Bo is left without a pen.",
        "  Bo has 1 life left.",
        "",
        "Round 2. Bo deals.",
        "  At once, you touch a pen with no set.",
        "  You have 1 life left.",
    ]


def test_the_passes_of_a_void_round_are_not_carried_over():
    deal = Deal(hands={0: "Ac Ad Ah Ks", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh As"})
    passed = PassTick({0: "Ac", 1: "Kc", 2: "Qc"})
    assert "  At once, Ann touches" in told(pens.PENS, deal, passed, Redeal(), Grab(0))


def test_only_a_record_is_narrated():
    with bad_value("must be of type Record"):
        pens.narrate(pens.new_game(2, seed=1))
