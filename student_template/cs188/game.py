"""Stands in for the `game` module of the CS188 projects, where a submission has none of its own."""

from typing import Any

from util import *  # noqa: F403  (some solutions import util's names from here)

from searchlab.pacman_objects import Actions as Actions
from searchlab.pacman_objects import AgentState as AgentState
from searchlab.pacman_objects import Configuration as Configuration
from searchlab.pacman_objects import Directions as Directions
from searchlab.pacman_objects import Grid as Grid


class Agent:
    def __init__(self, index: int = 0) -> None:
        self.index = index

    def getAction(self, state: Any) -> Any:
        raise NotImplementedError


# No graded code needs these, but the rest of a file may import them.
Game = GameStateData = object
