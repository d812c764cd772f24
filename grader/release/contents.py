"""Which of Tracemark's own files a release holds, and which algorithms can be read in them.

An entry is a module, or a package with its data and without its subpackages.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import searchlab
from grader.assignment.solutions import Files, folder_files
from grader.grading.copied_judge import ALGORITHMS
from grader.grading.digest import GRADER
from grader.kinds.base import Kind

SEARCHLAB = Path(searchlab.__file__).parent

COMMON = """
    . assignment grading course/intake rules/conventions release/student
    kinds/adapters kinds/base kinds/explainer kinds/generators kinds/manual kinds/registry kinds/returned
    kinds/world
    report report/pictures report/replays searchlab/protocols
    sandbox sandbox/inside sandbox/inside/guards sandbox/inside/interfaces sandbox/inside/recorders
"""

_SEARCH = """
    kinds/search kinds/search/generators/casts kinds/search/generators/graphs kinds/search/generators/mazes
    rules/frontiers rules/generation rules/graph rules/passes rules/replays rules/searches rules/traces
    searchlab/graph searchlab/maze
"""
_GAME = """
    kinds/game kinds/game/generators/trees rules/game_tree rules/graph searchlab/tictactoe searchlab/tree
"""
_ANSWER = "kinds/answer sandbox/inside/harnesses/answer searchlab/queens searchlab/sudoku"
_HEURISTIC = """
    kinds/heuristic kinds/search/case kinds/search/written rules/graph sandbox/inside/harnesses/heuristic
    searchlab/cube searchlab/effort searchlab/graph searchlab/maze searchlab/salesman searchlab/sliding
"""
_PACMAN = """
    kinds/pacman/generators kinds/pacman/showing sandbox/inside/interfaces/cs188_pacman
    searchlab/pacman searchlab/pacman_objects
"""

FAMILIES = {
    "search": _SEARCH,
    "game": _GAME,
    "game.rounds": "kinds/dot_test kinds/game/generators/rounds searchlab/graph",
    "answer.function": _ANSWER,
    "answer.board": f"{_ANSWER} kinds/game/scenes rules/game_tree searchlab/tictactoe",
    "answer.nonogram": f"{_ANSWER} searchlab/nonogram",
    "answer.solve": _ANSWER,
    "answer.property": f"""
        {_ANSWER} kinds/search/case kinds/search/scenes kinds/search/simpler kinds/search/written
        rules/graph searchlab/graph searchlab/maze
    """,
    "heuristic": _HEURISTIC,
    "model": "kinds/answer/arguments rules/graph",
    "local": """
        kinds/answer/nonogram/grids kinds/answer/solve/puzzle kinds/answer/solve/queens
        searchlab/landscape searchlab/nonogram searchlab/queens
    """,
    "pacman": f"{_PACMAN} {_HEURISTIC}",
    "play": _PACMAN,
    "tictactoe": _GAME,
    "container": "",
    "pytest": "",
}
"""What a kind needs besides its own package and its harness, by how the name of its module begins."""

WITHHELD = """
    __main__ authoring kinds/answer/nonogram/answers kinds/answer/solve/backtracking kinds/model/symmetry
    kinds/container/generators kinds/heuristic/generators kinds/local/generators kinds/model/generators
    sandbox/inside/interfaces/cs188_pacman
"""
"""Left out unless a family names them. Most make cases or find answers, which the key has as data."""

MENTION = re.compile(rb"searchlab[./](\w+)|from searchlab import (\([^)]*\)|[\w, ]+)")


def judge_files(kinds: Iterable[Kind[Any, Any]]) -> Files:
    """The judge for tasks of these kinds."""
    entries = COMMON.split()
    for kind in kinds:
        module = type(kind).__module__.removeprefix("grader.kinds.")
        needs = " ".join(row for family, row in FAMILIES.items() if f"{module}.".startswith(f"{family}."))
        package = module.rpartition(".")[0].replace(".", "/")
        entries += [f"kinds/{package}", f"sandbox/inside/harnesses/{kind.harness}", *needs.split()]
    lab = [entry for entry in entries if entry.startswith("searchlab/")]
    paths = {path for entry in entries if entry not in lab for path in _paths(entry)}
    paths |= {
        folder / "__init__.py" for path in paths for folder in path.parents if folder.is_relative_to(GRADER)
    }
    files = {path.relative_to(GRADER.parent).as_posix(): path.read_bytes() for path in paths if path.exists()}
    return files | searchlab_files(entry.encode() for entry in lab)


def _paths(entry: str) -> Iterator[Path]:
    if not (folder := GRADER / entry).is_dir():
        yield folder.with_suffix(".py")
        return
    withheld = {GRADER / f"{module}.py" for module in WITHHELD.split()}
    for pattern in ("*.py", "*.toml", "assets/*", "templates/*"):
        yield from (path for path in folder.glob(pattern) if path not in withheld)


def algorithms_in(files: Files) -> list[str]:
    """What someone who reads this judge could copy from it."""
    return [what for module, what in ALGORITHMS.items() if f"grader/{module}.py" in files]


def searchlab_files(texts: Iterable[bytes]) -> Files:
    """The package `searchlab`, with just the modules that these texts name and those that they name."""
    waiting = list(texts)
    files = {f"searchlab/{name}": (SEARCHLAB / name).read_bytes() for name in ("__init__.py", "py.typed")}
    while waiting:
        for mention in MENTION.finditer(waiting.pop()):
            for word in re.findall(r"\w+", (mention[1] or mention[2]).decode()):
                name, path = f"searchlab/{word}.py", SEARCHLAB / f"{word}.py"
                if word.islower() and name not in files and path.is_file():
                    files[name] = path.read_bytes()
                    waiting.append(files[name])
    return files


def whole_searchlab() -> Files:
    """All of `searchlab`, as `tracemark grade` offers it."""
    return {f"searchlab/{name}": content for name, content in folder_files(SEARCHLAB).items()}
