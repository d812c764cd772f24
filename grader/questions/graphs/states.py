"""Reads a list of states."""

import re

from grader.questions.graphs.network import Network
from grader.questions.typed import names

FIGURE = r"-?\d+(?: ?[+=] ?\d+)*"
WORKING = re.compile(
    rf"\b(?:(?:depth )?limit|depth|pass|total cost|cost)[ =:]*{FIGURE}"  # `limit 2:` and `cost = 7`
    rf"|\( ?(?:[fgh] ?[=:] ?)?{FIGURE} ?\)"  # `A (7)` and `A (f = 3 + 4 = 7)`
    rf"|(?<![^\s,;=:(\[|]){FIGURE}\b",  # `A=7` and `2: S A B`; no state's name starts with a digit
    re.IGNORECASE,
)


def states_in(text: str, network: Network) -> tuple[str, ...]:
    """The costs and depths that people note beside the states are not marked."""
    stripped = WORKING.sub(" ", text)
    return names(stripped if re.search(r"\w", stripped) else text, network.states)
