"""What the grader must know of a course's interface for searches: its words, and how to reproduce a call."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from grader.kinds.search.case import SearchCase
from grader.kinds.search.written import problem_source
from grader.rules.searches import Algorithm

PATH_RULE = "A path lists the states from the start to a goal, both included, each a successor of the last."


@dataclass(frozen=True)
class Words:
    goal_test: str = "is_goal"
    path_rule: str = PATH_RULE
    missed_path_rule: str = "A search returns None only where no path exists."
    no_path_rule: str = "Where no path exists, a search returns None."


@dataclass(frozen=True)
class Interface:
    adapter: str
    """A key of the search harness's `ADAPTERS`."""
    reproduction: Callable[[str, Algorithm, SearchCase], list[str]]
    """The lines that make a case, and call the function of this name on it."""
    words: Words = Words()
    retraces: bool = False
    """Whether code may go over its path again at the end, to look up the actions."""
    beyond: Callable[[SearchCase], str] = lambda case: ""
    """Why it cannot express a case, if it cannot."""
    mistakes: tuple[str, ...] = ()
    """Those that its adapter names."""
    open_points: Mapping[str, str] = field(default_factory=dict)
    """Mistakes in what the course leaves open, and the check that each belongs to."""


def _reproduction(function: str, algorithm: Algorithm, case: SearchCase) -> list[str]:
    written = {
        "heuristic": "problem.estimate",
        "rng": "Random(seed)",
        "width": case.width,
        "limit": case.limit,
    }
    call = f"{function}({', '.join(['problem', *(str(written[name]) for name in algorithm.parameters)])})"
    source = problem_source(case, algorithm.informed)
    if "rng" not in algorithm.parameters:
        return [*source, f"print({call})"]
    imports = ["from collections import Counter", "from random import Random"]
    return [*imports, *source, f"print(Counter(str({call}) for seed in range({case.runs})))"]


NATIVE = Interface("native", _reproduction)
