from math import inf

import pytest

from grader.kinds.worksheet.parsing import Unreadable, plain
from grader.kinds.worksheet.ranges import read_range

FORMS = {
    ((4, inf),): [
        *("A >= 4", "A ≥ 4", "4 <= A", "[4, inf)", "A > 3", "a>=4", "A => 4", ">= 4", "A > 3.5", "(3, ∞)"),
        *("A ∈ [4, +∞)", "A in [4; infinity[", "4 ≤ A < ∞", "at least 4", "A is greater than 3", "4 or more"),
    ],
    ((-inf, -2),): ["A <= -2", "A ≤ −2", "A < –1", "(-inf, -2]", "-inf <= A <= -2", "-2 or less"],
    ((3, 5),): [
        "2 < A <= 5",
        "5 >= A > 2",
        "A > 2 and A < 6",
        "3..5",
        "from 3 to 5",
        "3 or 4 or 5",
        "(2, 6)",
    ],
    ((-inf, 1), (4, inf)): ["A < 2 or A > 3", "(-inf, 1] ∪ [4, inf)", "(-inf, 2) U (3, inf)"],
    ((-inf, inf),): ["all", "any value", "A < 4 or A > 3"],
    (): ["none", "never", "3 < A < 4"],
}


@pytest.mark.parametrize(("typed", "spans"), [(typed, spans) for spans in FORMS for typed in FORMS[spans]])
def test_a_range_is_the_same_however_it_is_typed(typed, spans):
    assert read_range(plain(typed)).spans == spans


@pytest.mark.parametrize("typed", ["A >", "A > B", "3 < 4", "3, 5", "A <> 4", "[4, 5", "large"])
def test_what_is_not_a_range_is_not_guessed_at(typed):
    with pytest.raises(Unreadable, match="is not a range"):
        read_range(typed)
