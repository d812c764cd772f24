"""How poor play is named and shown: a table of the public games, and a replay of one that was not won."""

from collections.abc import Sequence

from grader.kinds.base import Trial
from grader.kinds.explainer import Explainer
from grader.kinds.pacman.showing import board_text, picture
from grader.kinds.play.kind import PlayKind, PlayRun, summary
from grader.kinds.play.match import MOST_MOVES, Match, Played
from grader.kinds.play.moments import Moment
from grader.scenes import PacmanFrame, PacmanReplay, Scene, Table
from grader.text import plural
from searchlab.pacman import GHOST, STOP, Board, Position

PlayTrial = Trial[Match | Moment, PlayRun]
MOST_MOVES_SHOWN = 60
MOST_GAMES_SHOWN = 20
ENDINGS = {"won": "won", "lost": "caught", "unfinished": "out of moves", "crashed": "exception"}
LAST_WORDS = {
    "lost": "",
    "unfinished": f" That is the limit of {MOST_MOVES:,} moves.",
    "crashed": " Then your code raises an exception.",
}


class PlayExplainer(Explainer[Match | Moment, PlayRun]):
    kind: PlayKind

    @property
    def known_mistakes(self) -> frozenset[str]:
        return frozenset(["walks-into-ghosts", "wanders-without-eating"])

    def recognise(self, probes: Sequence[PlayTrial]) -> list[str]:
        played = [game for trial in probes for game in self._played(trial)]
        shows = {"walks-into-ghosts": _walks_into_ghost, "wanders-without-eating": _wanders}
        return [name for name, test in shows.items() if sum(map(test, played)) >= max(2, len(played) / 3)]

    def _played(self, trial: PlayTrial) -> list[Played]:
        if trial.run.stop or isinstance(trial.content, Moment):
            return []
        return self.kind.played(trial.content, trial.run)

    def text(self, trial: PlayTrial) -> str:
        if isinstance(moment := trial.content, Moment):
            return f"{moment.title}:\n{_text(Board(moment.rows), moment.position)}"
        for number, game in enumerate(self._played(trial), 1):
            if game.ending != "won":
                drawn = _text(game.board, game.positions[-1])
                return f"How game {number} ended ({ENDINGS[game.ending]}):\n{drawn}"
        return ""

    def scenes(self, trial: PlayTrial) -> list[Scene]:
        if isinstance(moment := trial.content, Moment):
            note = "It is Pacman's turn, and your code gives no answer."
            return [_frames(Board(moment.rows), [moment.position], [note], f"{moment.title}.")]
        unwon = [each for each in enumerate(self._played(trial), 1) if each[1].ending != "won"]
        return [_replay(*each) for each in sorted(unwon, key=lambda each: each[1].ending != "lost")[:1]]

    def showcase(self, public: Sequence[PlayTrial]) -> list[Scene]:
        """A match that fails has its replay in the counterexample."""
        scenes: list[Scene] = []
        for trial in public:
            if played := self._played(trial):
                scenes += [_table(played), *([] if trial.verdict.faults else self.scenes(trial))]
        return scenes


def _text(board: Board, now: Position) -> str:
    return board_text(board, now.at, now.dots, now.capsules, [ghost.at for ghost in now.ghosts])


def _walks_into_ghost(game: Played) -> bool:
    """Whether his own last move was onto a ghost, where another was not."""
    if game.ending != "lost":
        return False
    before, board = game.positions[-2], game.board
    fatal = {action: board.after_pacman(before, action).result == "lost" for action in board.moves[before.at]}
    return fatal[game.actions[-1]] and not all(fatal.values())


def _wanders(game: Played) -> bool:
    """Whether he once made a hundred moves in a row without eating a dot."""
    return any(
        len(early.dots) == len(late.dots)
        for early, late in zip(game.positions, game.positions[100:], strict=False)
    )


def _table(played: Sequence[Played]) -> Table:
    rows = [
        [str(number), ENDINGS[game.ending], f"{len(game.actions):,}", f"{game.result.score:,}"]
        for number, game in enumerate(played[:MOST_GAMES_SHOWN], 1)
    ]
    caption = f"The public games. {summary(played)}"
    return Table(caption=caption, header=["Game", "Ending", "Moves", "Score"], rows=rows)


def _replay(number: int, game: Played) -> PacmanReplay:
    first = max(0, len(game.actions) - MOST_MOVES_SHOWN)
    positions = game.positions[first:]
    notes = [f"The position after {plural(first, 'move')}." if first else "The game begins."]
    notes += [
        f"Move {move}: {_told(game, before, action, after)}"
        for move, (before, action, after) in enumerate(
            zip(positions, game.actions[first:], positions[1:], strict=False), first + 1
        )
    ]
    notes[-1] += LAST_WORDS[game.ending]
    caption = f"{'The end of public' if first else 'Public'} game {number}, which was not won."
    return _frames(game.board, positions, notes, caption)


def _frames(board: Board, positions: Sequence[Position], notes: Sequence[str], caption: str) -> PacmanReplay:
    frames = [
        PacmanFrame(
            pacman=each.at,
            ghosts=[(*ghost.at, ghost.scared > 0) for ghost in each.ghosts],
            score=each.score,
            note=note,
        )
        for each, note in zip(positions, notes, strict=True)
    ]
    start = positions[0]
    return PacmanReplay(
        picture=picture(board, (start.at, start.dots), caption, start.capsules), frames=frames
    )


def _told(game: Played, before: Position, action: str, after: Position) -> str:
    words = "Pacman stops" if action == STOP else f"Pacman goes {action}"
    if after.dots != before.dots:
        words += " and eats a dot"
    if after.capsules != before.capsules:
        words += " and eats a capsule"
    if after.result == "lost":
        walked = game.board.after_pacman(before, action).result == "lost"
        return f"{words}. {'He walks into a ghost' if walked else 'A ghost catches him'}."
    return f"{words}. He eats a ghost." if after.score - before.score > GHOST / 2 else f"{words}."
