"""The required part of a kind: how a task of code is called and judged."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any, ClassVar, Generic, TypeVar

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.tables import validated
from grader.errors import InputError
from grader.record import Record, Settings
from grader.results import Hold
from grader.sandbox.jobs import Stop
from grader.text import suggestion


class Run(Record):
    """What a harness recorded on one case. It is untrusted: a subclass says what shape it must have.

    Every field needs a default, since a process that is killed leaves only a `stop`.
    """

    stop: Stop | None = None


class Garbled(Exception):
    """Raised by a judge at a record that its harness cannot have written."""


class UnsupportedCase(ValueError):
    """A task's interface cannot express a case. The message says why."""


C = TypeVar("C")
R = TypeVar("R", bound=Run)
C_co = TypeVar("C_co", covariant=True)
R_co = TypeVar("R_co", bound=Run, covariant=True)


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
    holds: tuple[Hold, ...] = ()


@dataclass(frozen=True)
class Trial(Generic[C_co, R_co]):
    """One run of one case, judged."""

    content: C_co
    run: R_co
    verdict: Verdict
    reference: R_co | None = None
    """The reference's run."""


class Kind(ABC, Generic[C, R]):
    """How one task is called, recorded and judged. `C` is the content of a case, and `R` a run of it.

    Contents are immutable, can be pickled and compare by value. No method keeps state or touches a file,
    except that `parse_case` may read one.
    """

    harness: str
    """A module of grader.sandbox.inside.harnesses."""
    run_type: type[R]
    checks: Mapping[str, str]
    """Each check's id and title, the most basic first."""
    options_type: ClassVar[type[Settings]] = Settings
    packages: tuple[str, ...] = ()
    """Installed distributions that the harness needs in the student's process."""
    resumes: ClassVar[bool] = False
    """Whether the cases after one that ends the process still run, as they must if each has its own marks."""
    is_costly: ClassVar[bool] = False
    """Whether no case should be run twice. The task runs alone, and is explained from its public cases."""
    work_check: ClassVar[str] = "order"
    """The check that too much work fails. In a task without it, running out of budget counts as a crash."""
    forgives_rare_crashes: ClassVar[bool] = True
    """False where a single case may be all the evidence for a check."""
    shown_by_one_case: ClassVar[frozenset[str]] = frozenset()
    """Checks that need not be judged on every case: being blocked on some costs nothing."""
    unsupported_checks: Mapping[str, str] = {}
    """The usual checks that this task's interface gives nothing to judge by, each with the reason."""
    ruled_out_mistakes: Collection[str] = ()
    """The files of shipped mistakes that are none in this task's interface."""

    def __init__(self, task: Task, assignment: Assignment) -> None:
        self.task = task
        self.conventions = assignment.conventions
        self.limits = assignment.limits
        self.shared_modules = tuple(PurePosixPath(name).stem for name in assignment.support)
        self._where = assignment.place_of(task, "options")
        self.options: Any = validated(self.options_type, task.options, self._where)

    def chosen(self, option: str, known: Collection[str]) -> str:
        """The value of an option that defaults to the only one known, or else to the task's id."""
        name: str = getattr(self.options, option) or (min(known) if len(known) == 1 else self.task.id)
        if name not in known:
            raise InputError(f"{self._where}: `{option}` cannot be `{name}`; {suggestion(name, known)}")
        return name

    # Cases

    @abstractmethod
    def parse_case(self, table: dict[str, Any], folder: Path, where: Place) -> Any:
        """What a generator would return, from a case written by hand. May raise ValueError."""

    @abstractmethod
    def make_case(self, source: Any) -> C:
        """A case, from what a generator returned. May raise ValueError."""

    def adapt(self, content: C) -> C:
        """A case in the form that the task's interface takes. May raise UnsupportedCase."""
        return content

    def adaptable(self, contents: Iterable[C]) -> Iterator[C]:
        """Those of the cases that the task's interface can express, in its form."""
        for content in contents:
            with suppress(UnsupportedCase):
                yield self.adapt(content)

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
    def payload(self, content: C) -> tuple[Any, ...]:
        """The harness's `Payload`, of plain data. It reaches the student's process, so it holds no answer."""

    def with_reference(self, content: C, reference: R) -> C:
        """The content as the key stores it, for a kind whose budgets come from the reference's run."""
        return content

    def declined(self, run: R) -> str:
        """Why an author's adapter would not pose a case, if it would not."""
        return ""

    def unseen_checks(self, reference: Sequence[R]) -> dict[str, str]:
        """Like `unsupported_checks`, for what only the reference's runs can show."""
        return {}

    def seconds(self, content: C) -> float:
        """A CPU allowance that no right solution comes near."""
        return 1.0

    @abstractmethod
    def judge(self, content: C, run: R, reference: R | None) -> Verdict:
        """A run that gave an answer. `reference` is None only for `simpler` cases."""

    def judge_stopped(self, content: C, run: R) -> Fault | None:
        """What the record of a run that crashed or overran already shows to be wrong, if anything."""
        return None

    def answers(self, content: C, run: R) -> Iterable[object]:
        """What the code gave on each call of a case. Code whose answers are all equal has done no work."""
        return [run]

    def size(self, content: C) -> int:
        """How large a case is, in the unit that a student would count."""
        return 1

    def rules(self) -> list[str]:
        """The conventions in force for this task, as sentences for the handout."""
        return []

    def released_options(self, checks: Iterable[str]) -> dict[str, Any]:
        """The options for a release, which marks only `checks` and has no case sets and none of our files."""
        return self.task.options
