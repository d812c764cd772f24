"""How a game-playing task is called, judged and shown."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from grader.assignment.settings import Assignment, Settings, Task
from grader.assignment.tables import validated
from grader.generators.games import uneven_trees
from grader.kinds.base import Example, Fault, Garbled, Kind, Trial, Verdict
from grader.kinds.game import diagnosis, examples, judging
from grader.kinds.game.case import GameCase
from grader.kinds.game.judging import GameRun
from grader.kinds.game.scenes import transposition_picture, tree_picture, tree_steps, tree_text
from grader.kinds.game.simpler import simpler_cases
from grader.scenes import BoardPicture, Scene, TreeReplay
from searchlab.tictactoe import TicTacToe
from searchlab.tree import Tree

GameTrial = Trial[GameCase, GameRun]

PRUNES = {"minimax": False, "alpha_beta": True}
MOST_NODES_TO_DRAW = 60
MOST_UNFOLDED = 2_000_000
REPEAT_NOTE = "Your code reads some leaves more than once. A few repeats cost no marks, but waste work."


class Options(Settings):
    algorithm: str = ""
    """Defaults to the task's id."""


class Written(Settings):
    tree: list[Any] | int | float | str | None = None
    max_first: bool = True
    board: str | None = None
    """A tic-tac-toe position."""


class GameKind(Kind[GameCase, GameRun]):
    harness = "game"
    run_type = GameRun
    options_type = Options
    recognised = diagnosis.RECOGNISED
    repeats_positions: ClassVar[bool] = True
    """Whether a right solution searches a position once for each line of play that reaches it."""

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        name = self.chosen("algorithm", PRUNES)
        self.prunes = PRUNES[name]
        self.allowed = judging.prunings(self.prunes, self.conventions)
        self.checks = {
            "value": "The value is exact",
            "move": "The move achieves the value",
            "order": "Reads just the leaves that alpha-beta reads" if self.prunes else "Reads every leaf",
        }

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        case = validated(Written, table, where)
        if (case.tree is None) == (case.board is None):
            raise ValueError("give one of `tree`, `board` and `generator`")
        if case.board is not None:
            return TicTacToe("".join(case.board.upper().split()))
        try:
            nested = ast.literal_eval(case.tree.strip()) if isinstance(case.tree, str) else case.tree
        except (SyntaxError, ValueError) as error:
            raise ValueError("`tree` must be nested lists of numbers, such as [[3, 12], [2, 4]]") from error
        return Tree.parse(nested, case.max_first)  # type: ignore[arg-type]

    @classmethod
    def content(cls, source: Any) -> GameCase:
        case = source if isinstance(source, GameCase) else GameCase.of(source)
        if cls.repeats_positions and case.unfolded_size > MOST_UNFOLDED:
            raise ValueError(
                f"with no table, minimax visits more than the limit of {MOST_UNFOLDED:,} positions here"
            )
        return case

    def payload(self, content: GameCase) -> Any:
        return content.tables, int(self._budget(content) * self.limits.budget)

    def _budget(self, case: GameCase) -> int:
        """Enough for a search that does not prune to finish, so that its value and move still count."""
        leaves = len(judging.needed_reads(case.tree, judging.prunings(False, self.conventions)[0]))
        return (judging.REPEAT_ALLOWANCE + 1) * leaves + 100

    def seconds(self, content: GameCase) -> float:
        return 0.25 + 0.001 * self._budget(content)

    def judge(self, content: GameCase, run: GameRun, model: GameRun | None) -> Verdict:
        order = self.judge_stopped(content, run)
        faults = [order, judging.value_fault(content, run), judging.move_fault(content, run)]
        if run.odd:
            faults.sort(key=lambda fault: fault is order)
        wasteful = content.explicit and not order and len(set(run.reads)) < len(run.reads)
        kept = tuple(fault for fault in faults if fault and fault.check in self.checks)
        return Verdict(kept, (REPEAT_NOTE,) * wasteful)

    def judge_stopped(self, content: GameCase, run: GameRun) -> Fault | None:
        children = content.tree.children
        if not all(0 <= leaf < len(children) and not children[leaf] for leaf in set(run.reads)):
            raise Garbled
        if run.move is not None and not 0 <= run.move < len(children[0]):
            raise Garbled
        return judging.reading_fault(content, self.allowed, run) or (
            judging.repeat_fault(content, run) if self.conventions.repeats == "fail" else None
        )

    def size(self, content: GameCase) -> int:
        return len(content.states)

    def examples(self) -> Sequence[Example]:
        ordinary = [
            examples.mirrored(tree) if self.allowed[0].reverse else tree for tree in examples.ORDINARY
        ]
        found = [Example(case) for tree in ordinary for case in _for_both_players(tree)]
        found.append(Example(replace(_for_both_players([2, 1])[0], midgame=True)))
        for scale in (1, -1):
            found.append(Example(GameCase.of(examples.transposition(scale, self.allowed[0].reverse))))
        found.append(Example(GameCase.of(Tree.parse(3)), "edge-cases"))
        return found + [
            Example(case, "edge-cases") for tree in examples.LARGE for case in _for_both_players(tree)
        ]

    def simpler(self, content: GameCase) -> Iterable[GameCase]:
        return simpler_cases(content)

    def probes(self) -> Sequence[GameCase]:
        rng = Random(1)
        trees = [
            uneven_trees(rng, depth=4, highest=4, max_first=max_first) for max_first in [True, False] * 6
        ]
        known = [example.content for example in self.examples()]
        return [case for case in known if len(case.states) > 2 and not case.midgame] + [
            *map(GameCase.of, trees)
        ]

    def behaviour(self, trial: GameTrial) -> object:
        order = list(dict.fromkeys(trial.run.reads)) if self.prunes else []
        return super().behaviour(trial), order, str(trial.run.value).removesuffix(".0")

    def recognise(self, probes: Sequence[GameTrial]) -> list[str]:
        return diagnosis.mistakes(self.allowed, probes)

    def text(self, trial: GameTrial) -> str:
        case = trial.content
        if case.board:
            return "\n".join(" ".join(case.board[row : row + 3]) for row in (0, 3, 6))
        if not (case.explicit or case.transposes) or case.unfolded_size > MOST_NODES_TO_DRAW:
            return f"The position {case.name(0)}"
        reads = ", ".join(map(case.name, trial.run.reads[:30])) + ", ..." * (len(trial.run.reads) > 30)
        return tree_text(case.tree, case.states) + (f"\n\nYou read: {reads}" if reads else "")

    def scenes(self, trial: GameTrial) -> list[Scene]:
        case, reads = trial.content, trial.run.reads[:200]
        if case.board:
            marks: list[str | None] = [mark.strip(".") for mark in case.board]
            return [BoardPicture(cells=[marks[row : row + 3] for row in (0, 3, 6)])]
        if case.transposes and case.unfolded_size <= MOST_NODES_TO_DRAW:
            return [transposition_picture(case.tree, case.states)]
        if not case.explicit or len(case.states) > MOST_NODES_TO_DRAW:
            return []
        reading = judging.closest_reading(case.tree, self.allowed, reads)
        firsts = [reads.index(leaf) for leaf in dict.fromkeys(reads)] + [len(reads)]
        return [
            TreeReplay(
                picture=tree_picture(case.tree, case.states),
                steps=tree_steps(case.tree, reading.pruning),
                student_reads=reads,
                illegal_read=None if reading.step is None else firsts[reading.step],
            )
        ]

    def reproduction(self, content: GameCase) -> list[str]:
        call = f"print({self.task.function}(game, game.start))"
        if content.board:
            game = ["from searchlab.tictactoe import TicTacToe", "", f'game = TicTacToe("{content.board}")']
            return [self.import_line, *game, call]
        if content.transposes:
            return [self.import_line, "from searchlab.tree import Tree", "", *_tree_source(content), call]
        if not content.explicit:
            call = f"print({self.task.function}(game, {content.states[0]!r}))"
            return [self.import_line, "", "game = ...  # make the assignment's own game here", call]
        nested, max_first = content.nested(), content.tree.players[0] == "max"
        if content.midgame:
            nested, max_first = [content.tree.values[-1], nested], not max_first
            call = f"print({self.task.function}(game, game.play(game.start, 1)))"
        made = f"game = Tree.parse({nested}{'' if max_first else ', max_first=False'})"
        return [self.import_line, "from searchlab.tree import Tree", "", made, call]

    def rules(self) -> list[str]:
        rules = ["Reading a leaf again earns a note, until the reads come to more than twice those needed."]
        if self.conventions.repeats == "fail":
            rules = ["Reading a leaf of a tree again fails the order check."]
        if self.prunes:
            cuts = {"on-equality": "α ≥ β", "strict": "α > β", "either": "α ≥ β, or when α > β: keep to one"}
            ways = {"as-given": "in the order given", "reversed": "in reverse order"}
            way = ways.get(self.conventions.direction, "in the order given, or in reverse: keep to one")
            rules += [f"Alpha-beta cuts when {cuts[self.conventions.cut]}.", f"Alpha-beta takes moves {way}."]
        return rules


def _tree_source(case: GameCase) -> list[str]:
    tree, names = case.tree, case.states
    children = {names[node]: [names[child] for child in below] for node, below in enumerate(tree.children)}
    values = {name: value for name, value in zip(names, tree.values, strict=True) if not children[name]}
    maximising = [name for name, player in zip(names, tree.players, strict=True) if player == "max"]
    return [f"children = {children}", f"game = Tree({names[0]!r}, children, {values}, set({maximising}))"]


def _for_both_players(nested: Any) -> list[GameCase]:
    return [*map(GameCase.of, examples.for_both_players(nested))]
