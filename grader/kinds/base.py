"""What every kind of code task provides. See docs/architecture.md for how to add one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from grader.assignment.settings import Assignment, Settings, Task
from grader.assignment.tables import validated
from grader.errors import InputError
from grader.record import Record
from grader.running.jobs import Stop
from grader.scenes import Comparison, Scene
from grader.text import suggestion


class Run(Record):
    """What a harness recorded on one case. It is untrusted: a subclass says what shape it must have.

    Every field needs a default, since a process that is killed leaves only a `stop`.
    """

    stop: Stop | None = None


class Garbled(Exception):
    """Raised by a judge at a record that its harness cannot have written."""


C = TypeVar("C")
R = TypeVar("R", bound=Run)


@dataclass(frozen=True)
class Fault:
    check: str
    code: str
    """Faults with one code are the same way of failing."""
    fact: str
    """What happened. Shown only for a case that is safe to show."""
    rule: str = ""
    hint: str = ""
    """The rule and the hint are shown for hidden cases too, so they say nothing about the case."""
    step: int | None = None
    blocked_by: str = ""
    """The check that this is really a fault of, if it only keeps `check` from being judged."""

    def blocking(self, check: str) -> "Fault":
        """This fault, as the reason why another check cannot be judged."""
        return self if check == self.check else replace(self, check=check, blocked_by=self.check)


@dataclass(frozen=True)
class Verdict:
    faults: tuple[Fault, ...] = ()
    """The most basic first."""
    notes: tuple[str, ...] = ()
    """Remarks that cost nothing. They too say nothing about the case."""


@dataclass(frozen=True)
class Trial(Generic[C, R]):
    """One run of one case, judged."""

    content: C
    run: R
    verdict: Verdict
    model: R | None = None
    """The reference's run."""


class Example(NamedTuple):
    """A small public case that a kind brings with it."""

    content: Any
    check: str = ""
    """As in a case set."""


class Kind(ABC, Generic[C, R]):
    """How one task is called, recorded and judged. `C` is the content of a case, and `R` a run of it.

    Contents are immutable, can be pickled and compare by value. No method keeps state or touches a file,
    except that `written` may read one.
    """

    harness: str
    """A module of grader.runtime.harnesses."""
    run_type: type[R]
    checks: Mapping[str, str]
    """Each check's id and title, the most basic first."""
    options_type: ClassVar[type[Settings]] = Settings
    packages: ClassVar[tuple[str, ...]] = ()
    """Installed distributions that the harness needs in the student's process."""
    resumes: ClassVar[bool] = False
    """Whether the cases after one that ends the process still run, as they must if each has its own marks."""
    shows_costliest: ClassVar[bool] = False
    """Whether the counterexample is for the failure that loses most marks, rather than for the smallest."""
    work_check: ClassVar[str] = "order"
    """The check that too much work fails. In a task without it, running out of budget counts as a crash."""
    forgives_rare_crashes: ClassVar[bool] = True
    """False where a single case may be all the evidence for a check."""
    shown_by_one_case: ClassVar[frozenset[str]] = frozenset()
    """Checks that need not be judged on every case: being blocked on some costs nothing."""
    recognised: ClassVar[frozenset[str]] = frozenset()
    """Mistakes that `recognise` finds by rule. Any other is matched with its planted copy by `behaviour`."""

    def __init__(self, task: Task, assignment: Assignment) -> None:
        self.task = task
        self.conventions = assignment.conventions
        self.limits = assignment.limits
        self._where = f"{assignment.source}: in the options of task `{task.id}`"
        self.options: Any = validated(self.options_type, task.options, self._where)

    @staticmethod
    def with_algorithm(task: Task, assignment: Assignment, algorithm: str) -> Task:
        """The task for a kind that has no options, as the kind that it builds on needs it."""
        given = {
            name: value for name, value in task.options.items() if (name, value) != ("algorithm", algorithm)
        }
        validated(Settings, given, f"{assignment.source}: in the options of task `{task.id}`")
        return task.model_copy(update={"options": {"algorithm": algorithm}})

    def chosen(self, option: str, known: Collection[str]) -> str:
        """The value of an option that defaults to the task's id."""
        name: str = getattr(self.options, option) or self.task.id
        if name not in known:
            raise InputError(f"{self._where}, `{option}` cannot be `{name}`; {suggestion(name, known)}")
        return name

    # Cases

    @classmethod
    @abstractmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        """What a generator would return, from a case written by hand. May raise ValueError."""

    @classmethod
    @abstractmethod
    def content(cls, source: Any) -> C:
        """From what a generator returned. May raise ValueError."""

    def covers(self, content: C) -> Sequence[str]:
        """The checks that this case tests. None, if the task should not be run on it."""
        return tuple(self.checks)

    def default_checks(self) -> dict[str, float]:
        """The weights of a task that gives none."""
        return dict.fromkeys(self.checks, 1.0)

    # Running and judging

    @property
    def target(self) -> str:
        """The name in the student's file that the harness is handed. Empty for the module itself."""
        return self.task.function

    @abstractmethod
    def payload(self, content: C) -> Any:
        """Plain data for the harness. It reaches the student's process, so it holds no answer."""

    def measured(self, content: C, model: R) -> C:
        """The content as the key stores it, for a kind whose budgets come from the reference's run."""
        return content

    def seconds(self, content: C) -> float:
        """A CPU allowance that no right solution comes near."""
        return 1.0

    @abstractmethod
    def judge(self, content: C, run: R, model: R | None) -> Verdict:
        """A run that gave an answer. `model` is the reference's run; it is None only for `simpler` cases."""

    def judge_stopped(self, content: C, run: R) -> Fault | None:
        """What the record of a run that crashed or overran already shows to be wrong, if anything."""
        return None

    # Feedback

    def size(self, content: C) -> int:
        return 1

    def examples(self) -> Sequence[Example]:
        """Known small cases, the smallest first. They are tried first as counterexamples."""
        return ()

    def simpler(self, content: C) -> Iterable[C]:
        """Valid cases that are strictly simpler than this one, the simplest first."""
        return ()

    def conceals_origin(self, content: C) -> bool:
        """Whether a case that was shrunk from a hidden one has lost enough of it to be shown."""
        return True

    def probes(self) -> Sequence[C]:
        """Cases on which all programs with one mistake behave alike. Default: the showable cases."""
        return ()

    def behaviour(self, trial: Trial[C, R]) -> object:
        """What a failing run has in common with every other that has the same mistake."""
        return [fault.code for fault in trial.verdict.faults]

    def recognise(self, probes: Sequence[Trial[C, R]]) -> list[str]:
        """Those of `recognised` that the runs show."""
        return []

    def text(self, trial: Trial[C, R]) -> str:
        """The case as a small picture for a terminal."""
        return ""

    def scenes(self, trial: Trial[C, R]) -> list[Scene]:
        return []

    @abstractmethod
    def reproduction(self, content: C) -> list[str]:
        """Lines of Python that make the case. The last one makes the call and prints the answer."""

    def showcase(self, public: Sequence[Trial[C, R]]) -> list[Scene]:
        """Pictures of the public runs that are worth seeing whatever the mark."""
        return []

    def comparison(self, trial: Trial[C, R]) -> Comparison | None:
        """This task's part of a side-by-side picture."""
        return None

    def rules(self) -> list[str]:
        """The conventions in force for this task, as sentences for the handout."""
        return []

    def released_options(self, checks: Iterable[str]) -> dict[str, Any]:
        """The options for a release, which marks only `checks` and has no case sets and none of our files."""
        return self.task.options

    @property
    def import_line(self) -> str:
        return f"from {self.task.file.removesuffix('.py')} import {self.task.function}"
