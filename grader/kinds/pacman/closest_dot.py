"""`findPathToClosestDot`: the actions are followed on the board."""

from grader.kinds.base import Fault, Garbled, Verdict
from grader.kinds.pacman.base import PacmanExplainer, PacmanKind, PacmanRun, PacmanTrial
from grader.kinds.pacman.showing import making, picture
from grader.kinds.returned import quoted
from grader.sandbox.inside.harnesses.pacman import Payload
from grader.sandbox.inside.interfaces.cs188_pacman import ACTIONS
from grader.scenes import PacmanPicture
from grader.text import plural
from searchlab.pacman import Board, Cell

PATH_RULE = "`findPathToClosestDot` returns a list of legal actions that leads from Pacman to a dot."
NEAREST_RULE = "No dot may be fewer steps away than the path is long. Steps go round walls."


def _followed(board: Board, run: PacmanRun) -> tuple[list[str], Cell | None]:
    """The actions up to any that is illegal, and the cell that they end on if none is."""
    if not ACTIONS.keys() >= set(run.path):
        raise Garbled
    at, actions = board.start.at, []
    for action in map(ACTIONS.__getitem__, run.path):
        actions.append(action)
        if action not in board.moves[at]:
            return actions, None
        at = board.moves[at][action]
    return actions, at


class ClosestDotKind(PacmanKind):
    checks = {  # noqa: RUF012
        "path": "The actions are legal and end on a dot",
        "nearest": "They are a shortest path to a nearest dot",
    }

    def payload(self, content: Board) -> Payload:
        return Payload("closest-dot", content.rows)

    def judge(self, content: Board, run: PacmanRun, reference: PacmanRun | None) -> Verdict:
        actions, end = _followed(content, run)
        if run.malformed_answer:
            code, fact, hint = (
                "not-a-path",
                f"You returned {quoted(run.malformed_answer)}.",
                "What do you return?",
            )
        elif end is None:
            code, fact = (
                "illegal-step",
                f"Your action number {len(actions)}, {actions[-1]}, runs into a wall.",
            )
            hint = "Are the actions in order, and do they begin where Pacman is?"
        elif end not in content.start.dots:
            code, fact = (
                "ends-on-no-dot",
                f"Your path of {plural(len(actions), 'action')} ends at {end}, with no dot.",
            )
            hint = "For which cells does your goal test pass?"
        else:
            return Verdict(self._detour(content, len(actions), end))
        fault = Fault("path", code, fact, PATH_RULE, hint)
        return Verdict((fault, fault.blocking("nearest")))

    def _detour(self, board: Board, length: int, end: Cell) -> tuple[Fault, ...]:
        steps = board.distances(board.start.at)
        nearest = min(sorted(board.start.dots), key=lambda dot: (steps[dot], dot != end))
        if length == steps[nearest]:
            return ()
        fact = f"You take {length} steps to {end}, but {nearest} is {plural(steps[nearest], 'step')} away."
        hint = "Which search finds a path of fewest steps, and does its goal test pass at every dot?"
        return (Fault("nearest", "not-nearest", fact, NEAREST_RULE, hint),)


class ClosestDotExplainer(PacmanExplainer):
    small_boards = (
        *(".P  .", ".  P.", "./P/ /.", "./ /P/.", "  / P/. ", ".%P  ./ % %%%/   %%%"),
        *("P  /   / . ", "  .P%./ %% % /      ", " . /   /  P", ".  /%% /P  /% %/%.%"),
    )

    def failure_signature(self, trial: PacmanTrial) -> object:
        return super().failure_signature(trial), len(trial.run.path)

    def pictures(self, trial: PacmanTrial) -> list[PacmanPicture]:
        board = trial.content
        actions = [] if trial.run.stop else _followed(board, trial.run)[0]
        caption = "Your path." if actions else "The board."
        return [picture(board, (board.start.at, board.start.dots), caption, actions=actions)]

    def reproduction(self, content: Board) -> list[str]:
        call = f"print({self.kind.task.function}().findPathToClosestDot(start))"
        return [self.import_line, *making(content), call]
