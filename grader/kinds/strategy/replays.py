"""A strategy's run, step by step, as far as it is legal."""

from grader.kinds.search.order import tidied
from grader.kinds.search.paths import SearchRun
from grader.kinds.search.scenes import picture, placing
from grader.kinds.strategy.case import StrategyCase
from grader.kinds.strategy.judging import first_illegal_step, judges_order
from grader.kinds.strategy.rules import Rule
from grader.kinds.strategy.strategies import Strategy
from grader.scenes import Scene, SearchReplay, SearchStep
from grader.scenes import SearchRun as ShownRun

MOST_STATES = 40
MOST_STATES_IN_A_MAZE = 600
MOST_STEPS = 200


def scenes_of(strategy: Strategy, case: StrategyCase, run: SearchRun, model: SearchRun | None) -> list[Scene]:
    problem = case.problem
    if len(problem.states) > (MOST_STATES_IN_A_MAZE if problem.drawing else MOST_STATES):
        return []
    drawn = picture(problem, "heuristic" in strategy.parameters)
    if not judges_order(strategy, case):
        marked = [*map(placing(problem), run.path or [])]
        caption = "Your path is marked." if marked else ""
        return [drawn.model_copy(update={"marked_states": marked, "caption": caption})]
    illegal = first_illegal_step(strategy, case, run)
    step = illegal.step if illegal and illegal.step < MOST_STEPS else None
    reference = _replayed(strategy, case, model) if model else None
    return [
        SearchReplay(
            picture=drawn, student=_replayed(strategy, case, run), reference=reference, illegal_step=step
        )
    ]


def _replayed(strategy: Strategy, case: StrategyCase, run: SearchRun) -> ShownRun:
    illegal = first_illegal_step(strategy, case, run)
    choices: list[int | None] = [*tidied(case.problem, run.trace), *[None] * (not run.stop)]
    choices = choices[: min(illegal.step + 1 if illegal else MOST_STEPS, MOST_STEPS)]
    # A legal run follows one of the rules to its end, but not always the first.
    readings = [_steps(rule, choices) for rule in strategy.rules(case)]
    steps = readings[illegal.reading] if illegal else max(readings, key=len)
    ended = run.path and None in choices
    return ShownRun(steps=steps, path=[*map(placing(case.problem), run.path or [])] if ended else None)


def _steps(rule: Rule, choices: list[int | None]) -> list[SearchStep]:
    place = placing(rule.problem)
    steps = []
    for state in choices:
        picks = rule.picks()
        waiting = [
            rule.row(each).model_copy(update={"state": place(each), "legal": each in picks})
            for each in dict.fromkeys([*rule.waiting, *picks])
        ]
        steps.append(
            SearchStep(waiting=waiting, picked=None if state is None else place(state), note=rule.note)
        )
        if state is None or not (state in picks or rule.excuses(state)):
            break
        rule.expand(state)
    return steps
