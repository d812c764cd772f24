"""The types of question, by the name that assignment.toml and worksheet.json use."""

from typing import Any

from grader.questions.boards.lookahead import Lookahead
from grader.questions.boards.symmetry import DistinctMoves
from grader.questions.graphs.admissible import Admissible
from grader.questions.graphs.consistent import Consistent
from grader.questions.graphs.expansion_order import ExpansionOrder
from grader.questions.graphs.frontier import Frontier
from grader.questions.graphs.is_tree import IsTree
from grader.questions.graphs.search_path import SearchPath
from grader.questions.graphs.which_algorithm import WhichAlgorithm
from grader.questions.question import Question
from grader.questions.trees.best_move import BestMove
from grader.questions.trees.bounds import Bounds
from grader.questions.trees.fill_leaves import FillLeaves
from grader.questions.trees.leaf_range import LeafRange
from grader.questions.trees.node_values import NodeValues
from grader.questions.trees.pruned_arcs import PrunedArcs
from grader.questions.trees.read_order import ReadOrder
from grader.questions.trees.reorder import Reorder
from grader.questions.trees.root_value import RootValue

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
    "frontier": Frontier,
    "which-algorithm": WhichAlgorithm,
    "admissible": Admissible,
    "consistent": Consistent,
    "is-tree": IsTree,
}
