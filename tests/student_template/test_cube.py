from collections import Counter

import pytest

from searchlab.cube import SOLVED, Cube, net, scrambled


def test_the_positions_near_the_goal_are_as_many_as_published():
    cube, seen, levels = Cube(SOLVED), {SOLVED}, [{SOLVED}]
    for _ in range(4):
        levels.append({after for state in levels[-1] for after, _ in cube.successors(state)} - seen)
        seen |= levels[-1]
    assert [len(level) for level in levels[1:]] == [18, 243, 3_240, 43_239]


@pytest.mark.parametrize(("turns", "order"), [("R U", 105), ("R U'", 63), ("R U2 D' B D'", 1260)])
def test_a_sequence_repeats_after_its_published_order(turns, order):
    state, times = scrambled(turns), 1
    while state != SOLVED:
        state, times = scrambled(turns, state), times + 1
    assert times == order


def test_a_clockwise_turn_of_the_right_face_brings_the_front_to_the_top():
    assert net(scrambled("R")) == ["   UUF"] * 3 + ["LLLFFDRRRUBB"] * 3 + ["   DDB"] * 3


def test_the_superflip_flips_every_edge_in_place():
    rows = net(scrambled("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"))
    assert rows[:6] == ["   UBU", "   LUR", "   UFU", "LULFUFRURBUB", "BLFLFRFRBRBL", "LDLFDFRDRBDB"]
    assert set(Counter("".join(rows).replace(" ", "")).values()) == {9}


def test_an_unknown_turn_is_named():
    with pytest.raises(ValueError, match="'R3' is not a turn"):
        scrambled("U R3")
