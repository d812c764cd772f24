"""What to say when an answer would be right under another convention, or for another algorithm."""

from grader.results import Advice

MISTAKES = {
    "other-direction": (
        "Your answer would be right if the children were taken in the other direction.",
        "Which side does the question start from?",
    ),
    "no-cut-on-equality": (
        "Your answer would be right if alpha-beta cut only when α > β.",
        "When α equals β, can the remaining children change the value of the root?",
    ),
    "cuts-on-equality": (
        "Your answer would be right if alpha-beta also cut when α = β.",
        "Which comparison does the question tell you to use?",
    ),
    "no-deep-cutoffs": (
        "Your answer would be right if each node knew only its parent's bound, with no deep cut-offs.",
        "Which of α and β does a node pass to its children?",
    ),
    "no-pruning": (
        "Your answer would be right for plain minimax, which reads every leaf.",
        "Compare α and β after each child. When is there no need to go on?",
    ),
    "players-swapped": (
        "Your answer would be right if MAX and MIN changed places.",
        "Who moves at the root, and do they want a large value or a small one?",
    ),
    "opposite-range": (
        "Your answer gives exactly the values for which the opposite happens.",
        "Does the question ask when the node is pruned, or when it is not?",
    ),
    "wrong-frontier": (
        "Your answer would be right with a queue in place of a stack, or a stack in place of a queue.",
        "Which waiting state does this algorithm pick: the newest or the oldest?",
    ),
    "other-tie-break": (
        "Your answer would be right if ties were broken the other way round.",
        "What does the question say about ties?",
    ),
    "goal-test-on-generation": (
        "Your answer would be right if the search stopped as soon as it saw the goal.",
        "Is the goal the state to pick next at the moment when it starts to wait?",
    ),
    "never-improves-queued": (
        "Your answer would be right if a waiting state kept the first path found to it.",
        "What should happen when a cheaper path to a waiting state turns up?",
    ),
    "ignores-heuristic": (
        "Your answer would be right for uniform-cost search, which orders by g alone.",
        "What does this algorithm do with the estimate h?",
    ),
    "ignores-path-cost": (
        "Your answer would be right for greedy search, which orders by h alone.",
        "What does A* add to the estimate h?",
    ),
    "reopens-states": (
        "Your answer would be right if a cheaper path made an expanded state wait again.",
        "What does the question say about a second path to a state?",
    ),
    "closed-list": (
        "Your answer would be right with a closed list, where no state is expanded twice.",
        "What does the question say about a second path to a state?",
    ),
    "tree-search": (
        "Your answer would be right for tree search, which remembers nothing but each path.",
        "What does the question say about a second path to a state?",
    ),
    "climbing-stops": (
        "Your answer would be right for hill climbing that stops where no successor is better.",
        "What does the question tell you to do at such a state?",
    ),
    "climbing-backtracks": (
        "Your answer would be right for hill climbing that goes on, and backtracks, where no "
        "successor is better.",
        "What does the question tell you to do at such a state?",
    ),
    "ignores-probabilities": (
        "Your answer would be right if every child of a chance node were equally likely.",
        "What do the numbers on the arcs do to the average?",
    ),
    "admissible-for-consistent": (
        "Your answer would be right if the question asked whether h is admissible.",
        "Consistency is about each edge. By how much may h fall along one?",
    ),
}


def advice_on(mistake_id: str) -> Advice:
    explanation, hint = MISTAKES[mistake_id]
    return Advice(id=mistake_id, explanation=explanation, hint=hint)
