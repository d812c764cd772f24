"""Dresses a solution in our own interface as one in another course's, so that the shipped mistakes and
variants can be tried in each. A disguise is appended to the solution, and defines `course_NAME`."""

SEARCHES = (
    "depth_first",
    "breadth_first",
    "iterative_deepening",
    "uniform_cost",
    "greedy_best_first",
    "a_star",
)
GAMES = ("minimax", "alpha_beta")

SEARCH = """
from types import SimpleNamespace as _Space

def _solved(name, start, is_goal, successors, estimate):
    problem = _Space(start=start, is_goal=is_goal, successors=successors)
    return globals()[name](problem, *([estimate] if name in ("greedy_best_first", "a_star") else []))

def _node(path):
    node = None
    for state in path:
        node = _Space(state=state, parent=node)
    return node

def _watched(name, start, goal, steps, estimate):
    expanded, generated = [], {start: None}
    def successors(state):
        expanded.append(state)
        found = steps(state)
        for child, _ in found:
            generated.setdefault(child, state)
        return found
    return expanded, generated, _solved(name, start, lambda state: state == goal, successors, estimate)

def _row(matrix):
    return lambda state: [(child, cost) for child, cost in enumerate(matrix[state]) if cost]
"""

AIMA = """
def _course(name, problem):
    def successors(state):
        steps = [(action, problem.result(state, action)) for action in problem.actions(state)]
        return [(child, problem.%s) for action, child in steps]
    estimate = lambda state: problem.h(_Space(state=state))
    path = _solved(name, problem.initial, problem.%s, successors, estimate)
    return %s if path is None else _node(path) or []
"""
MATRIX = """
def _course(name, matrix, start, goal, estimates):
    expanded, generated, path = _watched(name, start, goal, _row(matrix), estimates.__getitem__)
    return %s
"""
TAKES = '["matrix", "start", "goal", "estimates"]'

SEARCH_DISGUISES = {
    "aima": ('"aima"', AIMA % ("path_cost(0, state, action, child)", "goal_test", "None")),
    "aima4": (
        '"aima4"',
        AIMA
        % ("action_cost(state, action, child)", "is_goal", "_Space(state='failure', path_cost=float('inf'))"),
    ),
    "cs440": (
        '"cs440"',
        """
def _course(name, maze):
    [goal] = maze.getObjectives()
    def successors(cell):
        return [(each, 1) for each in maze.getNeighbors(*cell)]
    def estimate(cell):
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
    return _solved(name, maze.getStart(), lambda cell: cell == goal, successors, estimate), 0
""",
    ),
    "expanded": (f'{{ takes = {TAKES}, returns = ["visited", "path"] }}', MATRIX % "expanded, path"),
    "generated": (f'{{ takes = {TAKES}, returns = ["visited", "path"] }}', MATRIX % "generated, path"),
    "path": (f'{{ takes = {TAKES}, returns = ["path"] }}', MATRIX % "path"),
    "grid": (
        '{ takes = ["grid", "start", "goal"], returns = ["path", "visited"] }',
        """
def _course(name, grid, start, goal):
    def steps(cell):
        r, c = cell
        around = [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]
        inside = [(r, c) for r, c in around if 0 <= r < len(grid) and 0 <= c < len(grid[0])]
        return [((r, c), 1) for r, c in inside if not grid[r][c]]
    estimate = lambda at: abs(at[0] - goal[0]) + abs(at[1] - goal[1])
    expanded, _, path = _watched(name, start, goal, steps, estimate)
    return path, expanded
""",
    ),
    "adapter": (
        '"adapter.py:search"',
        "def _course(name, *parts):\n    return _solved(name, *parts)\n",
    ),
}

GAME = """
from types import SimpleNamespace as _Space

def _played(name, game, state, is_over):
    player = state.to_move
    ours = _Space(
        start=game.initial, moves=game.actions, play=game.result, is_over=is_over,
        max_to_move=lambda state: state.to_move == player, utility=lambda state: game.utility(state, player),
    )
    return globals()[name](ours, state)
"""
GAME_DISGUISES = {
    "aima": (
        '"aima"',
        "def _course(name, state, game): return _played(name, game, state, game.terminal_test)[1]",
    ),
    "aima4": (
        '"aima4"',
        "def _course(name, game, state): return _played(name, game, state, game.is_terminal)",
    ),
    "move": (
        '{ takes = ["state", "game"], returns = ["move"] }',
        "def _course(name, state, game): return globals()[name](game, state)[1]",
    ),
    "adapter": ('"adapter.py:game"', "def _course(name, *parts): return globals()[name](*parts)[1]"),
}
ADAPTERS = """
def search(function, case):
    return function(case.start, case.is_goal, case.successors, case.estimate)

def game(function, case):
    return None, function(case, case.root)
"""
SORTS = {"search": (SEARCHES, SEARCH, SEARCH_DISGUISES), "games": (GAMES, GAME, GAME_DISGUISES)}


def disguised(files, lender, interface):
    names, common, disguises = SORTS[lender]
    calls = "".join(f"\ndef course_{name}(*parts): return _course({name!r}, *parts)\n" for name in names)
    file = f"{lender}.py"
    return {**files, file: files[file] + f"\n{common}\n{disguises[interface][1]}\n{calls}".encode()}


def settings(lender, interface):
    names, _, disguises = SORTS[lender]
    kind = lender.removesuffix("s")
    tasks = "".join(
        f'[[tasks]]\nid = "{name}"\nfunction = "course_{name}"\nkind = "{kind}"\npoints = 10\n'
        for name in names
    )
    head = f'name = "own"\nfile = "{lender}.py"\ninterface = {disguises[interface][0]}\n'
    return f'{head}{tasks}[[cases]]\nsuite = "standard"\n'
