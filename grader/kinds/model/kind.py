"""How a model is called, judged and shown."""

import marshal
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from grader.assignment.settings import Assignment, Task
from grader.errors import InputError
from grader.kinds.base import Example, Fault, Kind, Trial, Verdict
from grader.kinds.function import Arguments, FunctionKind
from grader.kinds.model import judging, scenes
from grader.kinds.model.comparing import Comparison
from grader.kinds.model.graph import ModelRun, Position, PositionGraph
from grader.kinds.model.puzzle import MOST_POSITIONS, Puzzle
from grader.kinds.model.recorded import Recorded, Traits
from grader.scenes import Scene
from grader.text import suggestion

ModelTrial = Trial[Arguments, ModelRun]


class Options(Traits):
    puzzle: str = ""
    """Whose rules to judge by. Without one, the reference's behaviour is the rules."""


@dataclass(frozen=True)
class Measured(Arguments):
    """What the reference's run showed of a case, for where there are no other rules to ask."""

    positions: int
    room: int
    keys: Mapping[Position, Position] = field(compare=False)
    """Where there is symmetry, the position that stands for each image of those that the reference found."""


def _puzzles() -> dict[str, type[Puzzle]]:
    """Imported by name, so that a release does not carry them: they are the answers to the tasks."""
    return dict(import_module("grader.kinds.model.puzzles.registry").PUZZLES)


@lru_cache(maxsize=1024)
def _puzzle(name: str, arguments: bytes) -> Puzzle:
    return _puzzles()[name](*marshal.loads(arguments))


class ModelKind(Kind[Arguments, ModelRun]):
    harness = "model"
    run_type = ModelRun
    options_type = Options
    checks = judging.CHECKS
    shown_by_one_case = frozenset({"states"})
    recognised = frozenset({"unhashable-states", "unequal-states"})

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.where = f"{assignment.source}: task `{task.id}`"
        if (name := self.options.puzzle) and name not in _puzzles():
            raise InputError(f"{self.where} has the unknown puzzle `{name}`; {suggestion(name, _puzzles())}")
        if name and len(task.options) > 1:
            raise InputError(f"{self.where} names a `puzzle`, which settles its other options; remove them.")
        self.traits = _puzzles()[name] if name else self.options

    def released_options(self, checks: Iterable[str]) -> dict[str, Any]:
        """Without the symmetries, which would give a task away. Each case's `keys` stand in for them."""
        return {name: getattr(self.traits, name) for name in Traits.model_fields if name != "symmetries"}

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        return FunctionKind.written(table, folder, where)

    @classmethod
    def content(cls, source: Any) -> Arguments:
        return FunctionKind.content(source)

    def _rules(self, content: Arguments) -> Puzzle | None:
        return _puzzle(self.options.puzzle, content.encoded) if self.options.puzzle else None

    def covers(self, content: Arguments) -> Sequence[str]:
        try:
            self.size(content)
        except (ValueError, TypeError) as error:
            why = error if isinstance(error, ValueError) else "they are not of the number or types it takes"
            raise InputError(
                f"{self.where} cannot take the arguments {str(content)[:200]}: {why}."
            ) from error
        return super().covers(content)

    def measured(self, content: Arguments, model: ModelRun) -> Arguments:
        puzzle = self._compared(content, model, model).puzzle
        return Measured(content.values, len(puzzle.graph.positions), puzzle.room, self._keys(content, model))

    def _keys(self, content: Arguments, model: ModelRun) -> Mapping[Position, Position]:
        if isinstance(content, Measured):
            return content.keys
        if not self.traits.symmetries:
            return {}
        least_images = import_module("grader.kinds.model.symmetry").least_images  # by name, as in `_puzzles`
        return dict(least_images(PositionGraph.of(model).positions, self.traits.symmetries))

    def _room(self, content: Arguments) -> int:
        if isinstance(content, Measured):
            return content.room
        puzzle = self._rules(content)
        return puzzle.room if puzzle else MOST_POSITIONS

    def payload(self, content: Arguments) -> Any:
        return content.encoded, self.traits.unordered, self.traits.whole, self._room(content)

    def seconds(self, content: Arguments) -> float:
        return 1 + 0.002 * self._room(content)

    def _compared(self, content: Arguments, run: ModelRun, model: ModelRun | None) -> Comparison:
        if (puzzle := self._rules(content)) is None:
            assert model is not None
            puzzle = Recorded(PositionGraph.of(model), self.options, self._keys(content, model))
        return Comparison(puzzle, PositionGraph.of(run))

    def judge(self, content: Arguments, run: ModelRun, model: ModelRun | None) -> Verdict:
        if not self.options.puzzle and model and len(model.positions) > MOST_POSITIONS:
            fact = f"The puzzle has more than the limit of {MOST_POSITIONS:,} positions."
            return Verdict(tuple(Fault(check, "too-large", fact) for check in self.checks))
        return Verdict(tuple(judging.faults(self._compared(content, run, model), run)))

    def size(self, content: Arguments) -> int:
        if isinstance(content, Measured):
            return content.positions
        puzzle = self._rules(content)
        return len(puzzle.graph.positions) if puzzle else 1

    def examples(self) -> Sequence[Example]:
        return [*map(Example, self.probes())]

    def probes(self) -> Sequence[Arguments]:
        return [*map(self.content, _puzzles()[self.options.puzzle].examples)] if self.options.puzzle else ()

    def simpler(self, content: Arguments) -> Iterable[Arguments]:
        puzzle, smaller = self._rules(content), []
        for candidate in map(self.content, puzzle.simpler() if puzzle else ()):
            try:
                smaller += [candidate] * (self.size(candidate) < self.size(content))
            except ValueError:  # it has far more positions
                continue
        return sorted(smaller, key=self.size)

    def _comparable(self, trial: ModelTrial) -> Comparison | None:
        if trial.run.stop:
            return None
        comparison = self._compared(trial.content, trial.run, trial.model)
        return None if judging.fatal_fault(comparison, trial.run) else comparison

    def behaviour(self, trial: ModelTrial) -> object:
        """In terms of positions, so that it depends neither on the states nor on the order of the moves."""
        if (comparison := self._comparable(trial)) is None:
            return super().behaviour(trial)
        if not comparison.differences:
            return super().behaviour(trial), len(comparison.parents)
        keys = comparison.keys
        return sorted({repr((code, keys[node], key)) for code, node, key, _ in comparison.differences})

    def recognise(self, probes: Sequence[ModelTrial]) -> list[str]:
        codes = {fault.code for probe in probes for fault in probe.verdict.faults}
        return sorted(codes & self.recognised)

    def text(self, trial: ModelTrial) -> str:
        call = self._call(trial.content)[:1000]
        comparison = self._comparable(trial)
        if comparison and (difference := scenes.shown_difference(comparison)):
            return f"{call}\n\n{scenes.table_text(scenes.moves_table(comparison, difference))}"
        return call

    def scenes(self, trial: ModelTrial) -> list[Scene]:
        comparison = self._comparable(trial)
        return [*scenes.fault_scenes(comparison, self._call(trial.content))] if comparison else []

    def showcase(self, public: Sequence[ModelTrial]) -> list[Scene]:
        """The graph of the first public case, if it is small and there is no fault to look at."""
        if not public or any(trial.verdict.faults for trial in public):
            return []
        first = public[0]
        if len(first.run.positions) > scenes.MOST_NODES_TO_DRAW:
            return []
        comparison = self._compared(first.content, first.run, first.model)
        caption = f"Your model's graph for {self._call(first.content)}"
        return scenes.graph_scenes(comparison.puzzle, comparison.student, caption)

    def _call(self, content: Arguments) -> str:
        return f"{self.task.function}({content})"

    def reproduction(self, content: Arguments) -> list[str]:
        imports = [self.import_line, "from searchlab.outline import outline"]
        return [*imports, "", f"print(outline({self._call(content)}))"]

    def rules(self) -> list[str]:
        return ["Moves may come in any order. A move that changes nothing may be offered or left out."]
