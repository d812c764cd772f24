"""An illegal step in words: the fact, the rule and a hint."""

from grader.kinds.base import Fault
from grader.kinds.search.algorithms import Algorithm
from grader.kinds.search.frontiers import Frontier, Passes
from grader.kinds.search.order import Illegal
from grader.text import number

TIE_RULES = {
    "fifo": "Ties go to the state that has waited longest.",
    "alphabetical": "Ties go to the state that sorts first.",
}


def order_fault(illegal: Illegal, algorithm: Algorithm) -> Fault:
    fact, rule, hint = _words(illegal, algorithm)
    return Fault("order", illegal.code, f"Step {illegal.step + 1}: {fact}", rule, hint, illegal.step)


def _words(illegal: Illegal, algorithm: Algorithm) -> tuple[str, str, str]:
    frontier, state = illegal.frontier, illegal.state
    name = "" if state is None else frontier.case.name(state)
    match illegal.code:
        case "wrong-pick":
            assert state is not None
            return _wrong_pick(frontier, state, algorithm)
        case "not-waiting":
            return (
                f"you expanded {name}, which was not waiting.",
                "A search expands the start, and then only successors of states that it has expanded.",
                "Where did this state come from?",
            )
        case "passed-goal":
            return (
                f"you expanded the goal {name} and went on searching.",
                "A search stops when it picks a goal.",
                "When does your code call `is_goal`, and what does it do next?",
            )
        case "repeat":
            return (
                f"you expanded {name} a second time.",
                "In this course a state is expanded once, unless a cheaper path to it is found.",
                "Can a state be in your frontier twice? What happens when the second copy comes out?",
            )
        case "endless-repeats":
            return (
                f"you expanded {name} a second time, and went on repeating states.",
                "A search must not expand the same states again and again.",
                "How does your code know that it has seen a state before?",
            )
        case "stopped-early" if state is not None:
            other = _measured(frontier, frontier.picks()[0], algorithm)
            return (
                f"you stopped at {_measured(frontier, state, algorithm)} while {other} was still waiting.",
                f"{algorithm.name} may stop only when the goal is the state that it would expand next.",
                "Where does your code test for the goal, and what is its frontier ordered by?",
            )
        case "stopped-early":
            return (
                "you returned an answer before your search had reached its goal.",
                "A search may stop only when a goal is waiting.",
                "What ends your loop?",
            )
        case _:
            other = next((frontier.case.name(each) for each in frontier.waiting), "a state")
            return (
                f"you gave up while {other} was still waiting.",
                "A search may report that there is no path only when nothing is waiting.",
                "Does every successor reach your frontier, and what ends your loop?",
            )


def _wrong_pick(frontier: Frontier, state: int, algorithm: Algorithm) -> tuple[str, str, str]:
    legal = frontier.picks()[0]
    picked, other = _measured(frontier, state, algorithm), _measured(frontier, legal, algorithm)
    if isinstance(frontier, Passes) and legal == 0:
        fact = f"you expanded {picked} when the pass was over, without starting again from the start."
        return fact, algorithm.rule, algorithm.hint
    if state in frontier.tied():
        fact = f"you expanded {picked}, but {other} wins the tie."
        return fact, TIE_RULES[frontier.ties], "What decides between equal entries in your frontier?"
    return f"you expanded {picked} while {other} was waiting.", algorithm.rule, algorithm.hint


def _measured(frontier: Frontier, state: int, algorithm: Algorithm) -> str:
    g, h = frontier.g[state], frontier.case.estimates[state]
    measures = {
        "depth": f"depth {number(g)}",
        "g": f"g = {number(g)}",
        "h": f"h = {number(h)}",
        "f": f"f = {number(g)} + {number(h)} = {number(g + h)}",
    }
    name = frontier.case.name(state)
    measure = measures[algorithm.measure]
    return f"{name} with {measure}" if name.endswith(")") else f"{name} ({measure})"
