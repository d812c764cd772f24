"""Solutions that are not among the planted ones."""

import json
import math
import sys
from random import Random
from types import SimpleNamespace

import pytest

from grader.kinds.local.kind import LocalSearchKind
from grader.kinds.registry import explainer_of

TASKS = ["steepest_ascent", "random_restarts", "simulated_annealing", "stochastic_beam"]
EVERYTHING = {"steps", "chances", "budget", "seeded", "edge-cases"}


def annealer(chance=None, pick=None, compare=None, recorded=None, stops=True, retries=False, own=None):
    def anneal(problem, start, temperatures, rng):
        rng, walk = Random(own) if own else rng, [start]
        for temperature in temperatures:
            if stops and problem.cost(walk[-1]) == 0:
                break
            for _ in range(3 if retries else 1):
                other = pick(problem, walk[-1], rng) if pick else rng.choice(problem.neighbours(walk[-1]))
                rise = problem.cost(other) - problem.cost(compare(problem, walk) if compare else walk[-1])
                if taken := rng.random() < (chance or metropolis)(rise, temperature):
                    break
            walk.append(other if taken else walk[-1])
        return recorded(problem, walk) if recorded else walk

    return anneal


def metropolis(rise, temperature):
    return math.exp(-max(rise, 0) / temperature)


def best(problem, states):
    return min(states, key=problem.cost)


WRONG_CHANCES = {
    "base two": annealer(lambda rise, t: 2 ** (-max(rise, 0) / t)),
    "half as hot again": annealer(lambda rise, t: metropolis(rise, 1.5 * t)),
    "half as hot": annealer(lambda rise, t: metropolis(rise, t / 2)),
    "one degree hotter": annealer(lambda rise, t: metropolis(rise, t + 1)),
    "logistic": annealer(lambda rise, t: 1 if rise <= 0 else (1 - math.tanh(rise / t / 2)) / 2),
    "floor division": annealer(lambda rise, t: math.exp(-(max(rise, 0) // t))),
    "no temperature": annealer(lambda rise, t: metropolis(rise, 1)),
    "no sideways move": annealer(lambda rise, t: rise and metropolis(rise, t)),
    "the best neighbour": annealer(pick=lambda problem, state, rng: best(problem, problem.neighbours(state))),
    "the last twice as often": annealer(
        pick=lambda p, s, rng: p.neighbours(s)[rng.randint(0, len(p.neighbours(s))) - 1]
    ),
    "never the last": annealer(pick=lambda p, s, rng: rng.choice(p.neighbours(s)[:-1] or p.neighbours(s))),
    "against the best so far": annealer(compare=best),
    "against the start": annealer(compare=lambda problem, walk: walk[0]),
    "tries again": annealer(retries=True),
    "its own seed": annealer(own=42),
    "returns the best so far": annealer(recorded=lambda p, w: [best(p, w[: n + 1]) for n in range(len(w))]),
}


@pytest.mark.parametrize("name", WRONG_CHANCES)
def test_annealing_with_other_chances_is_caught_and_given_no_wrong_name(bench, name):
    assert "chances" in bench.failed("simulated_annealing", WRONG_CHANCES[name])
    if name != "its own seed":  # each of its runs is the same, so it may well never take a worse move
        assert bench.named("simulated_annealing", WRONG_CHANCES[name]) == []


@pytest.mark.parametrize(
    ("function", "failed"),
    [
        (annealer(), set()),
        (annealer(lambda rise, t: rise < 0), EVERYTHING),
        (annealer(lambda rise, t: 1), EVERYTHING),
        (annealer(lambda rise, t: math.exp(-rise / t)), {"edge-cases"}),
        (annealer(lambda rise, t: metropolis(rise, max(t, 1e-3))), {"edge-cases"}),
        (annealer(lambda rise, t: metropolis(rise, t) if t > 1e-3 else rise <= 0), {"edge-cases"}),
        (annealer(stops=False), {"steps"}),
        (annealer(pick=lambda p, s, rng: rng.choice(sorted(p.neighbours(s), key=p.cost))), {"budget"}),
        (annealer(recorded=lambda problem, walk: walk[-1]), EVERYTHING),
        (lambda problem, start, temperatures, rng: [start] * (len(temperatures) + 1), EVERYTHING),
    ],
    ids=[
        *("right", "climbs", "wanders", "overflows", "stays warm", "freezes"),
        *("goes on", "wasteful", "last state", "does nothing"),
    ],
)
def test_an_annealer_loses_just_the_checks_that_it_breaks(bench, function, failed):
    assert bench.failed("simulated_annealing", function) == failed


def beamer(weight=metropolis, pooled=list, draw=None):
    def search(problem, starts, temperatures, rng):
        beams = [starts]
        for temperature in temperatures:
            if not all(map(problem.cost, beams[-1])):
                break
            pool = pooled([each for state in beams[-1] for each in problem.neighbours(state)])
            weights = [weight(problem.cost(each), temperature) for each in pool]
            beams.append((draw or Random.choices)(rng, pool, weights, k=len(starts)))
        return beams

    return search


@pytest.mark.parametrize(
    "function",
    [
        beamer(weight=lambda cost, t: 1 / (1 + cost)),
        beamer(weight=lambda cost, t: 2 ** (-cost / t)),
        beamer(weight=lambda cost, t: math.exp(-cost)),
        beamer(weight=lambda cost, t: metropolis(cost, t) + 1e-9),
        beamer(pooled=lambda pool: sorted(set(pool))),
        beamer(draw=lambda rng, pool, weights, k: rng.choices(pool, weights) * k),
    ],
    ids=[
        "reciprocal",
        "base two",
        "no temperature",
        "padded weights",
        "drops duplicates",
        "one draw for all",
    ],
)
def test_a_beam_with_other_chances_is_caught_and_given_no_wrong_name(bench, function):
    assert bench.failed("stochastic_beam", function) == {"chances"}
    assert bench.named("stochastic_beam", function) == []


def narrowed(problem, keep):
    return SimpleNamespace(cost=problem.cost, neighbours=lambda state: keep(problem.neighbours(state)))


@pytest.mark.parametrize("task", ["simulated_annealing", "stochastic_beam"])
def test_a_search_that_sorts_its_temperatures_or_shuns_its_start_is_caught(bench, model, task):
    def sorts(problem, start, temperatures, rng):
        return model[task](problem, start, sorted(temperatures, reverse=True), rng)

    def shuns(problem, start, temperatures, rng):
        held = start if isinstance(start, list) else [start]
        fresh = narrowed(problem, lambda near: [each for each in near if each not in held] or near)
        return model[task](fresh, start, temperatures, rng)

    assert "chances" in bench.failed(task, sorts)
    assert "chances" in bench.failed(task, shuns)


def test_a_beam_that_draws_only_from_the_better_neighbours_is_caught(bench, model):
    def search(problem, *rest):
        return model["stochastic_beam"](
            narrowed(problem, lambda near: sorted(near, key=problem.cost)[:3]), *rest
        )

    assert "chances" in bench.failed("stochastic_beam", search)


@pytest.mark.parametrize("blurred", [lambda cost: min(cost, 1e9), lambda cost: round(cost, 4)])
def test_a_climb_must_tell_huge_and_tiny_costs_apart(bench, model, blurred):
    def climb(problem, start):
        seen = SimpleNamespace(cost=lambda state: blurred(problem.cost(state)), neighbours=problem.neighbours)
        return model["steepest_ascent"](seen, start)

    assert "steps" in bench.failed("steepest_ascent", climb)


@pytest.mark.parametrize("choose", [best, lambda problem, drawn: drawn[-1]], ids=["the best", "any"])
def test_restarts_may_waste_draws_but_not_choose_among_them(bench, model, choose):
    def restarts(problem, tries, rng):
        choosy = narrowed(problem, list)
        choosy.random_state = lambda rng: choose(problem, [problem.random_state(rng) for _ in range(2)])
        return model["random_restarts"](choosy, tries, rng)

    assert bench.failed("random_restarts", restarts) == ({"restarts"} if choose is best else set())


def test_restarts_must_return_their_climbs_in_order(bench, model):
    def restarts(problem, *rest):
        return sorted(model["random_restarts"](problem, *rest), key=lambda climb: -problem.cost(climb[-1]))

    assert bench.failed("random_restarts", restarts) == {"restarts"}


def test_restarts_must_use_every_try_and_no_more_and_the_generator_as_it_is(bench, model):
    right = model["random_restarts"]
    assert bench.failed("random_restarts", lambda p, tries, rng: right(p, tries + 1, rng)) == {"restarts"}
    assert bench.failed("random_restarts", lambda p, tries, rng: right(p, 1, rng)) == {"restarts"}
    assert bench.failed("random_restarts", lambda p, tries, rng: right(p, tries, Random(1))) == {"seeded"}


def test_a_climb_that_circles_on_a_plateau_is_stopped_by_a_count(bench):
    def climb(problem, start):
        states = [start]
        while (near := problem.neighbours(states[-1])) and problem.cost(best(problem, near)) <= problem.cost(
            states[-1]
        ):
            states.append(best(problem, near))
        return states

    outcomes = bench.outcomes("steepest_ascent", climb, bench.judges["steepest_ascent"].key.public)
    assert "endless" in [each.faults[0].code for each in outcomes if each.faults]
    assert bench.named("steepest_ascent", climb) == ["walks-on-plateaus"]


def test_a_climb_that_gives_up_after_a_hundred_steps_is_caught(bench, model):
    assert bench.failed("steepest_ascent", lambda *given: model["steepest_ascent"](*given)[:100])


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(
    "answer", [None, 3, "A", [], [[]], [None], [["A"], "B"], [[[]]], {"A"}, ["A"], [["A"]]]
)
def test_any_odd_answer_is_a_fault_that_can_be_shown(bench, task, answer):
    judge = bench.judges[task]
    cases = [case for case in judge.key.public + judge.key.examples if case.content.runs <= 30]
    outcomes = bench.outcomes(task, lambda *_: answer, cases)
    assert any(each.failed for each in outcomes)
    for each in outcomes:
        assert each.stop is None
        assert explainer_of(judge.kind).text(each.trial)
        assert isinstance(explainer_of(judge.kind).scenes(each.trial), list)


@pytest.mark.parametrize(
    "record",
    [
        {},
        {"states": ["Z"], "histories": [[[[0]], 1]]},
        {"states": ["A"], "histories": [[[[1]], 1]]},
        {"states": ["A"], "histories": [[[[-1]], 1]]},
        {"states": ["A"], "histories": [[[[0], [0]], 1]]},
        {"states": ["A"], "histories": [[[[0]], 2]]},
    ],
)
def test_a_record_that_the_harness_cannot_have_written_is_garbled(bench, record):
    judge = bench.judges["steepest_ascent"]
    assert judge.judged(judge.key.public[0], json.dumps(record).encode()).stop.reason == "garbled"


@pytest.mark.parametrize("task", TASKS)
def test_a_reproduction_repeats_the_very_run(bench, model, task, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "local_search", SimpleNamespace(**model))
    judge = bench.judges[task]
    for outcome in bench.outcomes(task, model[task], judge.key.public + judge.key.examples):
        exec("\n".join(explainer_of(judge.kind).reproduction(outcome.case.content)), {})
        run = outcome.trial.run
        history = [[run.states[each] for each in row] for row in run.histories[0][0]]
        assert str(history if judge.kind.algorithm.is_nested else history[0]) in capsys.readouterr().out


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"starts": ["A"]}, "give one of"),
        ({"costs": {"A": 1}}, "give `starts`"),
        ({"costs": {"A": 1}, "starts": ["B"]}, "'B' is not a state"),
        ({"costs": {"A": 1}, "starts": ["A"], "temperatures": [0]}, "above 0"),
        ({"costs": {"A": 1}, "tries": 1000, "runs": 1000}, "limit of 200,000"),
        ({"queens": 100, "tries": 1}, "from 2 to 20"),
    ],
)
def test_a_bad_case_is_refused_with_its_cause(table, cause):
    with pytest.raises(ValueError, match=cause):
        LocalSearchKind.parse_case(table, None, "here")
