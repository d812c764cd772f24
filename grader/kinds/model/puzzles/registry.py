"""Every puzzle, by the name that `options.puzzle` gives."""

from grader.kinds.model.puzzle import Puzzle
from grader.kinds.model.puzzles.crossings import FoxGooseWheat, RiverCrossing
from grader.kinds.model.puzzles.jugs import Jugs
from grader.kinds.model.puzzles.mancala import Mancala
from grader.kinds.model.puzzles.pegs import Pegs, SymmetricPegs
from grader.kinds.model.puzzles.sliding import Sliding

PUZZLES: dict[str, type[Puzzle]] = {
    "fox-goose-wheat": FoxGooseWheat,
    "jugs": Jugs,
    "river-crossing": RiverCrossing,
    "mancala": Mancala,
    "pegs": Pegs,
    "symmetric-pegs": SymmetricPegs,
    "sliding": Sliding,
}
