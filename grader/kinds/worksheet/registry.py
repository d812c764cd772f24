"""The types of question, by the name that assignment.toml and worksheet.json use."""

from typing import Any

from grader.kinds.worksheet.boards.lookahead import Lookahead
from grader.kinds.worksheet.boards.symmetry import DistinctMoves
from grader.kinds.worksheet.concepts.choice import MultipleChoice
from grader.kinds.worksheet.concepts.number import NumberQuestion
from grader.kinds.worksheet.concepts.prose import ProseQuestion
from grader.kinds.worksheet.graphs.expansion_order import ExpansionOrder
from grader.kinds.worksheet.graphs.frontier import WaitingStates
from grader.kinds.worksheet.graphs.heuristic import Admissible, Consistent
from grader.kinds.worksheet.graphs.is_tree import IsTree
from grader.kinds.worksheet.graphs.search_path import SearchPath
from grader.kinds.worksheet.graphs.which_algorithm import WhichAlgorithm
from grader.kinds.worksheet.question import Question
from grader.kinds.worksheet.trees.bounds import Bounds
from grader.kinds.worksheet.trees.fill_leaves import FillLeaves
from grader.kinds.worksheet.trees.leaf_range import LeafRange
from grader.kinds.worksheet.trees.pruned_arcs import PrunedArcs
from grader.kinds.worksheet.trees.read_order import ReadOrder
from grader.kinds.worksheet.trees.reorder import Reorder
from grader.kinds.worksheet.trees.values import BestMove, NodeValues, RootValue

TYPES: dict[str, type[Question[Any]]] = {
    "root-value": RootValue,
    "node-values": NodeValues,
    "best-move": BestMove,
    "pruned-arcs": PrunedArcs,
    "read-order": ReadOrder,
    "bounds": Bounds,
    "leaf-range": LeafRange,
    "fill-leaves": FillLeaves,
    "reorder": Reorder,
    "tictactoe-move": Lookahead,
    "distinct-moves": DistinctMoves,
    "expansion-order": ExpansionOrder,
    "path": SearchPath,
    "frontier": WaitingStates,
    "which-algorithm": WhichAlgorithm,
    "admissible": Admissible,
    "consistent": Consistent,
    "is-tree": IsTree,
    "choice": MultipleChoice,
    "number": NumberQuestion,
    "prose": ProseQuestion,
}
