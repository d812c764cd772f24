"""The agents of Berkeley's CS188, which are asked for Pacman's action in a game state."""

import sys
from contextlib import suppress
from itertools import count
from typing import Any

from ..plain import glimpse
from ..recorders.game import GameRecorder, Move
from ..watch import OverBudget, Watched
from .editions import CLASSIC, Edition, edition_in, module_of
from .not_defined import explaining_not_defined

EVALUATION = "gradedEvaluationFunction"
FOREIGN = "MoveOfAgent"

_games = count(1)
_agents: dict[tuple[Any, int, int], Any] = {}
"""As in a real game, one agent is asked for move after move. By class, number of agents and depth."""

BOARD = ("getPacmanPosition", "getGhostPositions", "getGhostStates", "getFood", "getNumFood", "getCapsules")
"""What an evaluation function of the student's own would ask for."""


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


def game(agent_type: Any, case: GameRecorder) -> tuple[None, Move]:
    key = agent_type, case.payload.agents, (depth := case.payload.depth or 1)
    edition = edition_in(module_of(agent_type))
    with explaining_not_defined(case.reads):
        agent = _agents.pop(key, None) or _agent(agent_type, depth, edition)
        action = edition.member(agent, "getAction")(_root_state(case, depth, edition))
    _agents[key] = agent
    return None, action


def _root_state(case: GameRecorder, depth: int, edition: Edition) -> GameState:
    """Where the depth limit cuts the game off, it goes on for a little over a round, with a decoy score.

    At the limit, the score stands in for the evaluation until the agent evaluates a state there. So the
    search of an agent that never does can still be judged.
    """
    agents, record = case.payload.agents, case.record
    limit, game_number, calls = agents * depth, next(_games), count()
    scores_read: list[int] = []
    """Their places among the reads."""
    evaluates = False

    def counted_forward(index: int) -> int:
        """The real game keeps its agents in a list, so -1 is the last ghost."""
        return index + agents if isinstance(index, int) and -agents < index < 0 else index

    def state_at(name: str, moves: int) -> GameState:
        number, _, actions, results, value = case.row("getAction", name)
        mover = moves % agents
        if moves > limit + agents:
            actions = ()
        is_leaf = moves == limit or (moves < limit and not actions)
        decoy = float(number * 7 % 11)

        def getLegalActions(agentIndex: int = 0) -> list[str]:
            agentIndex = counted_forward(agentIndex)
            # Any agent's list shows whether the game is over, but only the mover's can be played.
            return Actions(actions if agentIndex == mover or not actions else [f"{FOREIGN}{agentIndex}"])

        def generateSuccessor(agentIndex: int, action: str) -> GameState:
            agentIndex = counted_forward(agentIndex)
            if not actions:
                raise ValueError(f"the game is over at {name}, so it has no successor")
            if agentIndex != mover or str(action).startswith(FOREIGN):
                record["out_of_turn"] = True
                given = glimpse(agentIndex) if agentIndex != mover else action.removeprefix(FOREIGN)
                raise ValueError(
                    f"it is agent {mover}'s turn at {name}, but you tried a move of agent {given}"
                )
            if action not in actions:
                raise ValueError(f"{glimpse(action)} is not a legal action at {name}")
            return state_at(results[actions.index(action)] if results else name, moves + 1)

        def evaluation() -> float:
            nonlocal evaluates
            if next(calls) > 20 * case.payload.budget:
                raise OverBudget
            if is_leaf:
                if actions and not evaluates:
                    evaluates = True
                    record.pop("scored_leaf", None)
                    for place in reversed(scores_read):
                        del case.reads[place]
                case.read(number)
                return float(value)
            record.setdefault("evaluated", (number, moves))
            return decoy

        def getScore() -> float:
            if not actions:  # a finished game is worth its score
                return evaluation()
            if is_leaf and not evaluates:
                record.setdefault("scored_leaf", number)
                case.read(number)
                scores_read.append(len(case.reads) - 1)
                return float(value)
            record.setdefault("scored", (number, moves))
            return decoy

        def look_at_board(*_: Any) -> None:
            if is_leaf:
                record["looked_at_leaf"] = True
            raise AttributeError(
                "the states of this test have no board; value them with self.evaluationFunction"
            )

        state = GameState(
            f"{name}{'+' * (moves - limit)} of game {game_number}",
            getLegalActions=getLegalActions,
            generateSuccessor=generateSuccessor,
            getLegalPacmanActions=getLegalActions,
            generatePacmanSuccessor=lambda action: generateSuccessor(0, action),
            getNumAgents=lambda: agents,
            isWin=lambda: not actions and value >= 0,
            isLose=lambda: not actions and value < 0,
            getScore=getScore,
            evaluation=evaluation,
            **dict.fromkeys(BOARD, look_at_board),
        )
        if edition is not CLASSIC:
            vars(state).update(edition.offered(vars(state)))
        return state

    return state_at(case.payload.root, 0)


def evaluate(state: Any) -> Any:
    if not isinstance(state, GameState):
        raise ValueError(f"evaluationFunction() was given {glimpse(state)}, which is not a state")
    return state.evaluation()


def _agent(agent_type: Any, depth: int, edition: Edition) -> Any:
    """The constructor looks its evaluation function up by name. A subclass's may take only the depth."""
    agent = None
    with suppress(Exception):
        setattr(sys.modules[agent_type.__module__], EVALUATION, evaluate)
        agent = agent_type(**{edition.spelt("evalFn"): EVALUATION}, depth=depth)
    agent = agent or agent_type(depth=depth)
    agent.evaluationFunction = evaluate
    setattr(agent, edition.spelt("evaluationFunction"), evaluate)
    return agent
