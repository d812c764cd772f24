"""Which algorithm explored this area of a maze?"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Self

from pydantic import Field

from grader.kinds.worksheet.graphs.generation import random_rows
from grader.kinds.worksheet.graphs.network import WALL, Network
from grader.kinds.worksheet.graphs.options import MazeRows
from grader.kinds.worksheet.graphs.searches import AlgorithmName, Method, run
from grader.kinds.worksheet.graphs.wording import TITLES
from grader.kinds.worksheet.parsing import option
from grader.kinds.worksheet.question import AnswerBox, Credit, Options, Question
from grader.kinds.worksheet.stable_random import StableRandom
from grader.rules.conventions import Conventions
from grader.scenes import MazePicture, Scene
from grader.text import plural

NICKNAMES: dict[AlgorithmName, tuple[str, ...]] = {
    "depth-first": ("depthfirst", "depth_first", "dfs"),
    "breadth-first": ("breadthfirst", "breadth_first", "bfs"),
    "greedy": ("greedy", "greedybestfirst", "greedy_best_first", "gbfs"),
    "a-star": ("astar", "a_star", "a*", "a∗"),
}
SPELLINGS = {
    name + end: algorithm
    for algorithm, names in NICKNAMES.items()
    for name in names
    for end in ("", "search")
}
LEAST_DIFFERENCE = 4


class AreaOptions(Options):
    rows: int = Field(7, ge=5, le=15)
    columns: int = Field(9, ge=5, le=20)
    maze: MazeRows | None = None

    shape_keys = frozenset({"rows", "columns", "maze"})

    @property
    def by_hand(self) -> bool:
        return self.maze is not None


@dataclass(frozen=True)
class WhichAlgorithm(Question[AlgorithmName]):
    rows: list[str]
    explorer: AlgorithmName

    options = AreaOptions
    reader = "option"
    family = "large maze"
    answer_format = "`depth-first`, `breadth-first`, `greedy` or `a-star`."

    @classmethod
    def draw(cls, options: AreaOptions, rng: StableRandom) -> list[str]:
        return options.maze or random_rows(
            options.rows, options.columns, options.rows * options.columns // 4, rng
        )

    @classmethod
    def pose(
        cls, figure: list[str], options: AreaOptions, conventions: Conventions, rng: StableRandom
    ) -> Self:
        return cls(figure, rng.choice(list(NICKNAMES)))

    @cached_property
    def _maze(self) -> Network:
        """A square is named by its number, padded so that alphabetical order is reading order."""
        width = len(self.rows[0])
        grid = [
            [square if square == WALL else f"{y * width + x:04}" for x, square in enumerate(row)]
            for y, row in enumerate(self.rows)
        ]
        start, goal = (f"{''.join(self.rows).index(end):04}" for end in "SG")
        return Network.of_maze(grid, start, goal)

    @cached_property
    def _areas(self) -> dict[AlgorithmName, frozenset[int]]:
        runs = {algorithm: run(self._maze, Method(algorithm, "fifo")) for algorithm in NICKNAMES}
        return {algorithm: frozenset(map(int, made.order)) for algorithm, made in runs.items()}

    def is_fair(self, options: AreaOptions) -> bool:
        """The same test whoever explored, so that no answer is likelier than another."""
        maze, span = self._maze, len(self.rows) + len(self.rows[0])
        if not span // 3 <= maze.estimate(maze.start) <= span // 2:
            return False
        areas = self._areas.values()
        reached = all(int(maze.goal) in area for area in areas)
        return reached and all(len(a ^ b) >= LEAST_DIFFERENCE for a, b in combinations(areas, 2))

    def givens(self) -> dict[str, Any]:
        explored = [list(divmod(square, len(self.rows[0]))) for square in sorted(self._areas[self.explorer])]
        return {"maze": self.rows, "explored": explored, "choices": list(NICKNAMES)}

    def prompt(self) -> str:
        return (
            "A search from S picked the marked squares, and stopped when it picked G. Each move costs 1, "
            "successors come in the order up, left, right, down, ties go first in, first out, and h is the "
            "Manhattan distance to G. Was it depth-first, breadth-first, greedy best-first or A* search?"
        )

    def _picture(self, algorithm: AlgorithmName, caption: str = "") -> MazePicture:
        return MazePicture(rows=self.rows, marked_states=sorted(self._areas[algorithm]), caption=caption)

    def pictures(self) -> list[Scene]:
        return [self._picture(self.explorer)]

    def entry(self) -> AnswerBox:
        return AnswerBox("one", list(NICKNAMES), spellings=SPELLINGS)

    def read(self, text: str) -> AlgorithmName:
        return option(text, SPELLINGS, "`depth-first`, `breadth-first`, `greedy` or `a-star`")

    def solution(self) -> str:
        return self.explorer

    def judge(self, answer: AlgorithmName) -> Credit:
        apart = len(self._areas[answer] ^ self._areas[self.explorer])
        fact = f"The area of {TITLES[answer]} differs from this one in {plural(apart, 'square')}."
        return Credit(not apart, f"It was {TITLES[self.explorer]}. {fact}")

    def working(self, answer: AlgorithmName | None) -> list[Scene]:
        return [
            self._picture(
                each,
                TITLES[each]
                + (" (right)" if each == self.explorer else "")
                + (" (yours)" if each == answer else ""),
            )
            for each in NICKNAMES
        ]

    def self_check(self) -> dict[str, Any]:
        return {"accepted": [each for each in NICKNAMES if self.judge(each).credit]}
