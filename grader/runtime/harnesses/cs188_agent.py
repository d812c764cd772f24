"""Hands a CS188 agent a game state, and an evaluation function that records each leaf it is asked to read."""

import sys
from contextlib import suppress
from itertools import count
from typing import Any

from ..not_defined import explaining_not_defined
from ..plain import glimpse
from ..watch import OverBudget, Watched
from .game import chosen

EVALUATION = "gradedEvaluationFunction"
FOREIGN = "MoveOfAgent"

_games = count(1)
_agents: dict[tuple[Any, int, int], Any] = {}
"""As in a real game, one agent is asked for move after move. By class, number of agents and limit."""


class GameState(Watched):
    def __init__(self, name: str, **members: Any) -> None:
        vars(self).update(members, name=name)

    def __repr__(self) -> str:
        return f"<state {self.name}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameState) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __lt__(self, other: "GameState") -> bool:
        return bool(self.name < other.name)


class Actions(list[str]):
    def remove(self, action: str) -> None:
        """Pacman can always stop in the real game, so code may strike that out without looking."""
        if action != "Stop":
            super().remove(action)


def recording(tables: Any, budget: int, record: dict[str, Any]) -> GameState:
    """`table` takes a state to its number, its player, its actions' results and its value.

    Where the depth limit cuts the game off, it goes on for a little over a round, and its score is a decoy.
    """
    (_, root, table), agents, limit, cut_off = tables
    reads: list[int] = record.setdefault("reads", [])
    game = next(_games)
    calls = count()

    def counted_forward(index: int) -> int:
        """The real game keeps its agents in a list, so -1 is the last ghost."""
        return index + agents if isinstance(index, int) and -agents < index < 0 else index

    def state_at(name: str, moves: int) -> GameState:
        number, _, results, value = table[name]
        mover = moves % agents
        if name in cut_off and moves <= limit + agents:
            results = {"North": name}
        is_leaf = moves == limit or (moves < limit and not results)
        decoy = float(number * 7 % 11)

        def getLegalActions(agentIndex: int = 0) -> list[str]:
            agentIndex = counted_forward(agentIndex)
            # Any agent's list shows whether the game is over, but only the mover's can be played.
            return Actions(results if agentIndex == mover or not results else [f"{FOREIGN}{agentIndex}"])

        def generateSuccessor(agentIndex: int, action: str) -> GameState:
            agentIndex = counted_forward(agentIndex)
            if not results:
                raise ValueError(f"the game is over at {name}, so it has no successor")
            if agentIndex != mover or str(action).startswith(FOREIGN):
                record["out_of_turn"] = True
                given = glimpse(agentIndex) if agentIndex != mover else action.removeprefix(FOREIGN)
                raise ValueError(
                    f"it is agent {mover}'s turn at {name}, but you tried a move of agent {given}"
                )
            if action not in [*results]:
                raise ValueError(f"{glimpse(action)} is not a legal action at {name}")
            return state_at(results[action], moves + 1)

        def evaluation() -> float:
            if len(reads) >= budget or next(calls) > 20 * budget:
                raise OverBudget
            if is_leaf:
                reads.append(number)
                return float(value)
            record.setdefault("evaluated", (number, moves))
            return decoy

        def getScore() -> float:
            if not results:  # a finished game is worth its score
                return evaluation()
            record.setdefault("scored", (number, moves))
            return decoy

        return GameState(
            f"{name}{'+' * (moves - limit)} of game {game}",
            getLegalActions=getLegalActions,
            generateSuccessor=generateSuccessor,
            getLegalPacmanActions=getLegalActions,
            generatePacmanSuccessor=lambda action: generateSuccessor(0, action),
            getNumAgents=lambda: agents,
            isWin=lambda: not results and value >= 0,
            isLose=lambda: not results and value < 0,
            getScore=getScore,
            evaluation=evaluation,
        )

    return state_at(root, 0)


def evaluate(state: Any) -> Any:
    if not isinstance(state, GameState):
        raise ValueError(f"evaluationFunction() was given {glimpse(state)}, which is not a state")
    return state.evaluation()


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    tables, budget = payload
    (_, root, table), agents, limit, _ = tables
    state = recording(tables, budget, record)
    with explaining_not_defined(record["reads"]):
        agent = _agents.pop((target, agents, limit), None) or _agent(target, limit // agents)
        action = agent.getAction(state)
    _agents[target, agents, limit] = agent
    record.update(chosen(action, [*table[root][2]]))


def _agent(target: Any, depth: int) -> Any:
    """The constructor looks its evaluation function up by name. A subclass's may take only the depth."""
    agent = None
    with suppress(Exception):
        setattr(sys.modules[target.__module__], EVALUATION, evaluate)
        agent = target(evalFn=EVALUATION, depth=depth)
    agent = agent or target(depth=depth)
    agent.evaluationFunction = evaluate
    return agent
