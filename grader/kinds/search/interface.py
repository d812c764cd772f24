"""What the grader must know of a course's interface for searches: its words, and how to reproduce a call."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from grader.kinds.search.case import SearchCase
from grader.kinds.search.written import problem_source
from grader.rules.searches import Algorithm

Fit = Callable[[SearchCase], SearchCase]
PATH_RULE = "A path lists the states from the start to a goal, both included, each a successor of the last."


@dataclass(frozen=True)
class Words:
    goal_test: str = "is_goal"
    """Empty where the code tests for a goal by itself."""
    path_rule: str = PATH_RULE
    missed_path_rule: str = "A search returns None only where no path exists."
    no_path_rule: str = "Where no path exists, a search returns None."
    nothing: str = "None"
    """What code returned, if it gave no path."""
    symbols: Mapping[int, int] = field(default_factory=dict)
    """Translates the drawing of a maze."""


@dataclass(frozen=True)
class Interface:
    adapter: str
    """A key of the search harness's `ADAPTERS`."""
    reproduction: Callable[[str, Algorithm, SearchCase], list[str]]
    """The lines that make a case, and call the function of this name on it."""
    words: Words = Words()
    retraces: bool = False
    """Whether code may go over its path again at the end, to look up the actions."""
    mistakes: tuple[str, ...] = ()
    """Those that its adapter names."""
    open_points: Mapping[str, str] = field(default_factory=dict)
    """Mistakes in what the course leaves open, and the check that each belongs to."""
    fits: tuple[Fit, ...] = ()
    """Each puts a case in the course's form, or raises UnsupportedCase."""
    settings: tuple[Any, ...] = ()
    """For its adapter."""
    order: Literal["recorded", "reported", "adapter's", "optional", "none"] = "recorded"
    """An author's adapter may give either sort of order, or none. Where it is optional, first expansions are
    recorded, and code that shows none is judged by its path."""
    mazes: Literal["some", "only", "perhaps only"] = "some"
    own_distance: bool = False
    """Whether the code measures the distance to the goal itself, by Manhattan or in a straight line."""
    packages: tuple[str, ...] = ()
    takes_world: bool = False
    """Whether the code gets an author's own problem, and its states as they are."""


def _reproduction(function: str, algorithm: Algorithm, case: SearchCase) -> list[str]:
    written = {
        "heuristic": "problem.estimate",
        "rng": "Random(seed)",
        "width": case.width,
        "limit": case.limit,
    }
    call = f"{function}({', '.join(['problem', *(str(written[name]) for name in algorithm.parameters)])})"
    own = case.world.source("problem") if case.world else []
    if own and not hasattr(case.world and case.world.opened().owner, "estimate"):
        call = call.replace("problem.estimate", "lambda state: 0")
    source = ["", *own] if own else problem_source(case, algorithm.informed)
    if "rng" not in algorithm.parameters:
        return [*source, f"print({call})"]
    imports = ["from collections import Counter", "from random import Random"]
    return [*imports, *source, f"print(Counter(str({call}) for seed in range({case.runs})))"]


NATIVE = Interface("native", _reproduction, takes_world=True)
