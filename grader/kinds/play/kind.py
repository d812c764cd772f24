"""How an agent or an evaluation function is played and marked."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.tables import validated
from grader.kinds.base import Fault, Kind, Run, Verdict
from grader.kinds.play.match import MOST_MOVES, Games, Match, Played, refereed
from grader.kinds.play.moments import Moment
from grader.kinds.returned import quoted
from grader.record import Settings
from grader.sandbox.inside.harnesses.play import Payload
from grader.sandbox.inside.matches import ROUND, Result, Step, counted_scores
from grader.text import listing, plural
from searchlab.pacman import Board

BEYOND_LUCK = 3
"""Standard errors. A match of one round is for practice, and fails only a step that it misses by so many."""
NO_CRASH = "no-crash"
"""A check that a task has if it gives it a weight. It needs the first step: a constant never crashes."""
HINTS = {
    "wins": "Watch a game that you did not win. Which states does your code value too highly?",
    "score": "Every move costs a point, and a scared ghost is worth 200. What draws Pacman to the next dot?",
}
CRASH_WORDS = (
    "Your code must give an answer in every position that a game can reach.",
    "Can a distance be 0, or a list of dots, capsules or ghosts be empty?",
)
ENDINGS = {
    "lost": "Pacman was caught in {}",
    "unfinished": f"{{}} reached the limit of {MOST_MOVES:,} moves",
    "crashed": "your code raised an exception in {}",
}


class Options(Settings):
    wins: list[Annotated[int, Field(ge=1, le=100)]] = Field(default_factory=list)
    """For each step of the mark, the per cent of games to win."""
    scores: list[int] = Field(default_factory=list)
    """For each further step, the mean score to reach."""

    @model_validator(mode="after")
    def _has_a_step(self) -> Self:
        if not self.wins and not self.scores:
            raise ValueError("give the steps of the mark in `wins` or `scores`")
        return self


class Written(Settings):
    board: str
    games: Games = ROUND


class PlayRun(Run):
    games: list[str] = Field(default_factory=list)
    """The moves of each."""
    error: str = ""
    """The first exception that ended one."""


class PlayKind(Kind[Match | Moment, PlayRun]):
    harness = "play"
    run_type = PlayRun
    options_type = Options
    forgives_rare_crashes = False
    is_costly = True

    def __init__(self, task: Task, assignment: Assignment, player: str) -> None:
        super().__init__(task, assignment)
        self.player = player
        steps = [Step("wins", share) for share in sorted(self.options.wins)]
        steps += [Step("score", score) for score in sorted(self.options.scores)]
        self.steps = {f"{step.measure}-{step.least}": step for step in steps}
        self.checks = {check: _title(step) for check, step in self.steps.items()}
        if NO_CRASH in task.checks:
            self.checks[NO_CRASH] = "Raises no exception, even beside a ghost or the last dot"

    def parse_case(self, table: dict[str, Any], folder: Path, where: Place) -> Match:
        case = validated(Written, table, where)
        board = Board.parse(case.board)
        if not board.start.dots:
            raise ValueError("the board has no dot, so no game on it can be won")
        return Match.on([board] * case.games, Random(case.board))

    def make_case(self, source: Any) -> Match | Moment:
        if not isinstance(source, Match | Moment):
            raise ValueError("games come from `board`, or from the `matches` generators")
        return source

    def covers(self, content: Match | Moment) -> Sequence[str]:
        return tuple(self.checks) if isinstance(content, Match) else (NO_CRASH,)

    def payload(self, content: Match | Moment) -> Payload:
        code = self.player, self.task.file, self.task.function
        if isinstance(content, Moment):
            at, heading, ghosts, *rest = content.position
            return Payload(*code, moment=(content.rows, (at, heading, tuple(map(tuple, ghosts)), *rest)))
        steps = tuple((step.measure, step.least) for step in self.steps.values())
        return Payload(*code, content.games, MOST_MOVES, steps)

    def seconds(self, content: Match | Moment) -> float:
        """Each game has a limit of its own too, so that an endless loop does not wait for this."""
        return 20.0 * self.size(content)

    def size(self, content: Match | Moment) -> int:
        return len(content.games) if isinstance(content, Match) else 1

    def played(self, content: Match, run: PlayRun) -> list[Played]:
        return refereed(content, tuple(run.games), tuple(self.steps.values()))

    def judge(self, content: Match | Moment, run: PlayRun, reference: PlayRun | None) -> Verdict:
        if isinstance(content, Moment):
            return Verdict()  # any move will do
        played = self.played(content, run)
        results = [each.result for each in played]
        allowance = BEYOND_LUCK if len(content.games) <= ROUND else 0
        wins_none = not any(each.won for each in results)
        fact = summary(played)
        if run.error:
            fact += f" The first exception was {quoted(run.error)}."
        faults = [
            Fault(check, f"too-low-{step.measure}", fact, _rule(step, wins_none), HINTS[step.measure])
            for check, step in self.steps.items()
            if wins_none or step.lead(results) < -allowance
        ]
        crashed = any(each.ending == "crashed" for each in played)
        if NO_CRASH in self.checks:
            if crashed:
                faults.append(Fault(NO_CRASH, "crashes", fact, *CRASH_WORDS))
            elif faults and faults[0].check == next(iter(self.steps)):
                faults.append(faults[0].blocking(NO_CRASH))
        note = f"`{self.task.function}` raised an exception in a game, which therefore was not won."
        return Verdict(tuple(faults), (note,) if crashed else ())

    def rules(self) -> list[str]:
        return [
            f"A game of `{self.task.function}` that is not over after {MOST_MOVES:,} moves is not won. "
            "Its mean score leaves out the worst tenth of the games."
        ]


def _title(step: Step) -> str:
    if step.measure == "wins":
        return f"Wins at least {step.least}% of the games"
    return f"Has a mean score of at least {step.least:,}"


def _rule(step: Step, wins_none: bool) -> str:
    if wins_none:
        return "Every step of the mark needs at least one win."
    if step.measure == "wins":
        return f"This step of the mark needs a win in at least {step.least}% of the games."
    return f"This step of the mark needs a mean score of at least {step.least:,}, without the worst tenth."


def mean_score(results: Sequence[Result]) -> int:
    scores = counted_scores(results)
    return sum(scores) // len(scores)


def summary(played: Sequence[Played]) -> str:
    endings, mean = Counter(each.ending for each in played), mean_score([each.result for each in played])
    told = f"You won {endings['won']} of {plural(len(played), 'game')}"
    if others := [words.format(endings[ending]) for ending, words in ENDINGS.items() if endings[ending]]:
        told += f": {listing(others)}"
    return f"{told}. Without the worst tenth, your mean score is {mean:,}."
