import math

import pytest

from grader.assignment.loading import load_assignment
from grader.kinds.local import chances
from grader.kinds.local.chances import Tally, evidence, surprises, threshold


def coin(heads, trials, chance):
    return [Tally("toss", trials, {"heads": heads}, {"heads": chance})]


@pytest.mark.parametrize("chance", [0.001, 0.135, 0.5, 0.97])
def test_the_exact_risk_of_ever_being_surprised_by_a_true_coin_is_below_the_bound(chance):
    """Even for code that stops at the worst moment: the paths that surprise are taken out as they do."""
    alive, risk = [1.0], 0.0
    for trials in range(1, 250):
        alive = [
            tail * (1 - chance) + head * chance for tail, head in zip([*alive, 0], [0, *alive], strict=True)
        ]
        for heads in range(trials + 1):
            if evidence(heads, trials, chance) > threshold(trials, 1, 1):
                risk, alive[heads] = risk + alive[heads], 0
    assert 0 < risk < chances.FALSE_ALARM / 2


def test_evidence_for_a_run_of_one_outcome_is_minus_the_log_of_its_chance():
    assert evidence(20, 20, 0.25) == pytest.approx(-math.log(0.25**20))
    assert evidence(0, 20, 0.25) == pytest.approx(-math.log(0.75**20))
    assert evidence(5, 20, 0.25) == 0


def test_the_impossible_is_a_surprise_at_once_and_the_certain_never():
    assert surprises(coin(1, 1, 0.0))
    assert surprises(coin(0, 1, 1.0))
    assert not surprises(coin(0, 5000, 0.0))
    assert not surprises(coin(5000, 5000, 1.0))


def test_a_surprise_gives_the_count_and_what_was_expected():
    [surprise] = surprises(coin(0, 2000, 0.25))
    assert str(surprise) == "0 of 2,000 times; about 500 (25.0%) are expected"


def test_the_shipped_cases_together_risk_less_than_one_in_a_million(bench):
    tasks = [task.id for task in load_assignment("local-search").tasks if task.kind == "local-search"]
    cases = sum(len(bench.judges[task].key.public + bench.judges[task].key.hidden) for task in tasks)
    assert cases * chances.FALSE_ALARM < 1e-6
