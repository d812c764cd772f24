"""How a search task is called, judged and shown."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from grader.assignment.settings import Assignment, Settings, Task
from grader.kinds.base import Example, Fault, Garbled, Kind, Trial, Verdict
from grader.kinds.search import diagnosis, examples, scenes
from grader.kinds.search.algorithms import A_STAR, ALGORITHMS, DEPTH_FIRST, ITERATIVE_DEEPENING, Algorithm
from grader.kinds.search.case import SearchCase
from grader.kinds.search.order import (
    Ending,
    Illegal,
    first_illegal_step,
    legal_trace,
    path_through,
    repeat_limit,
    tidied,
)
from grader.kinds.search.paths import SearchRun, optimality_fault, path_fault
from grader.kinds.search.probes import probe_cases
from grader.kinds.search.simpler import simpler_cases
from grader.kinds.search.wording import TIE_RULES, order_fault
from grader.kinds.search.written import problem_source, written_problem
from grader.scenes import Comparison, Exploration, MazePicture, Scene, SearchReplay

SearchTrial = Trial[SearchCase, SearchRun]

MOST_DEEPENING_WALKS = 2000
MOST_WALKS_IN_A_TREE = 6000
"""Enough for a path of over 100 steps, which shows a cap on the depth."""
MOST_STATES_TO_DRAW = 600
REPEAT_NOTE = (
    "Your code expands some states more than once. That costs no marks, but it is wasted work: "
    "what could it check when a state comes off the frontier?"
)


class Options(Settings):
    algorithm: str = ""
    """Defaults to the task's id."""


class SearchKind(Kind[SearchCase, SearchRun]):
    harness = "search"
    run_type = SearchRun
    options_type = Options
    recognised = diagnosis.RECOGNISED

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        name = self.chosen("algorithm", ALGORITHMS)
        self.algorithm: Algorithm = ALGORITHMS[name]
        best = {"steps": "The path has the fewest steps", "cost": "The path is the cheapest"}
        self.checks = {
            "path": "Returns a real path from the start to a goal",
            **({"optimal": best[self.algorithm.best]} if self.algorithm.best else {}),
            "order": "Every expansion, and the stop, follows the rule",
        }

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        return written_problem(table, folder, where)

    @classmethod
    def content(cls, source: Any) -> SearchCase:
        return SearchCase.of(source)

    def covers(self, content: SearchCase) -> Sequence[str]:
        if self.algorithm is ITERATIVE_DEEPENING and _deepening_walks(content) > _most_walks(content):
            return ()
        skipped = {"order"} if not self._judges_order(content) else set()
        if self.algorithm is A_STAR and not content.admissible:
            skipped.add("optimal")
        return [check for check in self.checks if check not in skipped]

    def _judges_order(self, case: SearchCase) -> bool:
        if self.algorithm is ITERATIVE_DEEPENING:
            return case.is_tree
        return case.consistent or self.algorithm is not A_STAR

    def payload(self, content: SearchCase) -> Any:
        return content.tables, int(self._budget(content) * self.limits.budget), self.algorithm.informed

    def _budget(self, case: SearchCase) -> int:
        if self.algorithm is ITERATIVE_DEEPENING:
            # With no path, code that gives up only at a fixed depth of 1,000 still fits.
            return 4 * _deepening_walks(case) + (50 if case.solvable else 1100 * _simple_paths(case, (0,)))
        limit = repeat_limit(case, self.algorithm, set(case.depths)) + 20
        return limit if self._judges_order(case) else 20 * limit

    def seconds(self, content: SearchCase) -> float:
        return 0.25 + 0.005 * min(self._budget(content), 8 * (len(content.states) + content.edge_count))

    def judge(self, content: SearchCase, run: SearchRun, model: SearchRun | None) -> Verdict:
        trace = _checked_trace(content, run)
        covered = self.covers(content)
        faults: list[Fault | None] = [broken := path_fault(content, run)]
        illegal = self._illegal(content, run, trace)
        faults.append(order_fault(illegal, self.algorithm) if illegal else None)
        if "optimal" in covered and broken:
            faults.append(broken.blocking("optimal"))
        elif "optimal" in covered and run.path:
            faults.append(optimality_fault(content, self.algorithm, run.path))
        wasteful = "order" in covered and self.algorithm is not ITERATIVE_DEEPENING and not illegal
        notes = (REPEAT_NOTE,) if wasteful and len(set(trace)) < len(trace) else ()
        return Verdict(tuple(fault for fault in faults if fault), notes)

    def judge_stopped(self, content: SearchCase, run: SearchRun) -> Fault | None:
        illegal = self._illegal(content, run, _checked_trace(content, run))
        return order_fault(illegal, self.algorithm) if illegal else None

    def _illegal(self, case: SearchCase, run: SearchRun, trace: list[int]) -> Illegal | None:
        if not self._judges_order(case):
            return None
        goal = run.path[-1] if run.path and run.path[0] == 0 and run.path[-1] in case.goals else None
        ending = None if run.stop else Ending(found=run.path is not None or bool(run.odd), goal=goal)
        return first_illegal_step(case, self.algorithm, self.conventions, trace, ending)

    def size(self, content: SearchCase) -> int:
        return len(content.states)

    def examples(self) -> Sequence[Example]:
        groups = [(examples.ORDINARY, ""), (examples.OTHER_STATES, "")]
        groups += [(examples.REOPENING, "reopening")] * (self.algorithm is A_STAR)
        groups += [(examples.EDGE_CASES, "edge-cases")]
        return [Example(SearchCase.of(problem), check) for problems, check in groups for problem in problems]

    def simpler(self, content: SearchCase) -> Iterable[SearchCase]:
        return simpler_cases(content)

    def probes(self) -> Sequence[SearchCase]:
        return probe_cases(weight=int(self.algorithm is A_STAR))

    def behaviour(self, trial: SearchTrial) -> object:
        order = list(dict.fromkeys(tidied(trial.content, trial.run.trace)))
        # Depth-first and breadth-first search meet ties even on the probes.
        return super().behaviour(trial) if self.algorithm.measure == "depth" else (order, trial.run.path)

    def recognise(self, probes: Sequence[SearchTrial]) -> list[str]:
        return diagnosis.mistakes(self.algorithm, probes)

    def text(self, trial: SearchTrial) -> str:
        case = trial.content
        expanded = ", ".join(map(case.name, trial.run.trace[:30])) + ", ..." * (len(trial.run.trace) > 30)
        told = f"\n\nYou expanded: {expanded}" if expanded else ""
        return scenes.case_text(case, self.algorithm.informed) + told

    def scenes(self, trial: SearchTrial) -> list[Scene]:
        case, run, algorithm = trial.content, trial.run, self.algorithm
        if len(case.states) > (MOST_STATES_TO_DRAW if case.drawing else 40):
            return []
        picture = scenes.picture(case, algorithm.informed)
        if algorithm is ITERATIVE_DEEPENING and not case.is_tree:
            marked = [*map(scenes.placing(case), run.path or [])]
            caption = "The states on your path have a heavy outline." if marked else ""
            return [picture.model_copy(update={"marked_states": marked, "caption": caption})]
        trace = tidied(case, run.trace)
        illegal = self._illegal(case, run, trace)
        shown = trace[: (illegal.step if illegal else len(case.states)) + 25]
        frontier = algorithm.frontiers(case, self.conventions)[illegal.marking if illegal else 0]
        ended = run.stop is None and shown == trace
        student = scenes.replayed(frontier, algorithm, shown, run.path, ended)
        reference = self._reference_run(case, trial.model)
        step = illegal.step if illegal else None
        return [SearchReplay(picture=picture, student=student, reference=reference, illegal_step=step)]

    def _reference_run(self, case: SearchCase, model: SearchRun | None) -> Any:
        """For a case that shrinking made, the reference has no run, and the rule itself stands in."""
        algorithm = self.algorithm
        trace = tidied(case, model.trace) if model else legal_trace(case, algorithm, self.conventions)
        frontier = algorithm.frontiers(case, self.conventions)[0]
        run = scenes.replayed(frontier, algorithm, trace[:200], None, ended=len(trace) <= 200)
        path = model.path if model else path_through(frontier, trace, algorithm.measure == "depth")
        return run.model_copy(update={"path": path and [*map(scenes.placing(case), path)]})

    def reproduction(self, content: SearchCase) -> list[str]:
        arguments = "problem, problem.estimate" if self.algorithm.informed else "problem"
        source = problem_source(content, self.algorithm.informed)
        return [self.import_line, *source, f"print({self.task.function}({arguments}))"]

    def comparison(self, trial: SearchTrial) -> Comparison | None:
        case, run = trial.content, trial.run
        if not case.drawing or run.stop:
            return None
        place = scenes.placing(case)
        path = None if run.path is None or path_fault(case, run) else [*map(place, run.path)]
        explored = Exploration(
            label=self.task.title, expanded=[*map(place, tidied(case, run.trace))], path=path
        )
        return Comparison(picture=MazePicture(rows=case.drawing.split("\n")), explorations=[explored])

    def rules(self) -> list[str]:
        conventions = self.conventions
        rules = [TIE_RULES.get(conventions.ties, "Ties may be broken in any way.")]
        if conventions.repeats == "fail":
            rules.append("Expanding a state again, with no cheaper path to it, fails the order check.")
        else:
            rules.append("Expanding a stale frontier entry again earns a note; having no visited set fails.")
        if self.algorithm is DEPTH_FIRST:
            either = conventions.depth_first_marking == "either"
            when = "when it is pushed or when it is expanded" if either else "only when it is expanded"
            rules.append(f"Depth-first search may mark a state as seen {when}.")
        return rules


def _checked_trace(case: SearchCase, run: SearchRun) -> list[int]:
    for states in (run.trace, run.path):
        if states and not 0 <= min(states) <= max(states) < len(case.states):
            raise Garbled
    return tidied(case, run.trace)


def _simple_paths(case: SearchCase, path: tuple[int, ...]) -> int:
    """How many paths begin with this one and visit no state twice."""
    return 1 + sum(_simple_paths(case, (*path, to)) for to, _ in case.edges[path[-1]] if to not in path)


def _most_walks(case: SearchCase) -> int:
    return MOST_WALKS_IN_A_TREE if case.is_tree else MOST_DEEPENING_WALKS


def _deepening_walks(case: SearchCase) -> int:
    """The expansions of iterative deepening with no check for cycles, counted until they are too many."""
    if not case.solvable and len(case.depths) > 6:
        return _most_walks(case) + 1
    level, in_pass, total = Counter([0]), 0, 0
    for _ in range(1 + (len(case.depths) if case.fewest_steps is None else case.fewest_steps)):
        in_pass += level.total()
        total += in_pass
        if total > _most_walks(case):
            break
        above, level = level, Counter()
        for state, walks in above.items():
            for successor, _ in case.edges[state]:
                level[successor] += walks
    return total
