import subprocess
import sys

from tests.helpers import ROOT


def printed(script):
    return subprocess.check_output([sys.executable, ROOT / "examples" / script], text=True)


def test_the_flush_example_is_won_by_flushes():
    *rounds, last = printed("flush.py").splitlines()
    hands = [line.partition(" has ")[2].partition(";")[0].split() for line in rounds]
    assert {(len(hand), len({card[1] for card in hand})) for hand in hands} == {(5, 1)}
    assert last.endswith(" wins.")


def test_the_environment_example_plays_to_the_end():
    assert "wins." in printed("pens_env.py")
