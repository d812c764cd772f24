"""Starts an instructor's own assignment from a small one that works or from a shipped one."""

import re
import shlex
from pathlib import Path

from grader.assignment.loading import load_assignment
from grader.assignment.settings import Assignment
from grader.assignment.shipped import PREFIX, locate, shipped_names
from grader.assignment.solutions import (
    folder_files,
    mistake_folders,
    reference_files,
    references,
    starter_files,
)
from grader.errors import InputError
from grader.release.templating import filled, rendered
from grader.storage import write_atomically
from grader.text import suggestion

TASKS = {
    "aima": (
        "breadth_first_graph_search uniform_cost_search astar_search",
        "minmax_decision alpha_beta_search",
    ),
    "aima4": ("breadth_first_search uniform_cost_search astar_search", "minimax_search alphabeta_search"),
    "cs188": ("breadthFirstSearch uniformCostSearch aStarSearch", "MinimaxAgent AlphaBetaAgent"),
    "cs440": ("bfs astar_single", ""),
    "plain": ("BFS UCS", ""),
}
"""The searches and the games of a new assignment in each interface."""
PLAIN = '{ takes = ["matrix", "start", "goal"], returns = ["visited", "path"] }'


def scaffold(folder: Path, original: str | None = None, interface: str | None = None) -> str:
    """Writes a new assignment into the folder, and returns what to tell the instructor."""
    name = folder.resolve().name
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", name):
        raise InputError(f"`{name}` cannot name an assignment; use English letters, digits, `-` and `_`.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file; choose another name.")
    if original is not None and interface is not None:
        raise InputError("Give --from or --interface, not both.")
    if interface is not None:
        files, parts = _in_interface(interface, name), "with a handout, starter and reference"
    elif original is not None:
        files, parts = _copied(original, name), f"with all else that {original} has"
    else:
        files, parts = (
            filled("assignment", name=name),
            "with a handout, starter, reference, variant and mistake",
        )
    if taken := [file for file in files if (folder / file).exists()]:
        raise InputError(f"{folder / taken[0]}: exists already, so nothing was written; choose another name.")
    for file, content in files.items():
        write_atomically(folder / file, content)
    # A shipped name always means the shipped assignment.
    path = shlex.quote(f"./{folder}" if str(folder) in shipped_names() else folder.as_posix())
    handing = (
        f"worksheet {path} --roster FILE"
        if not load_assignment(folder.resolve()).code_tasks
        else f"release {path}"
    )
    return (
        f"Made {folder / 'assignment.toml'}, {parts}.\n"
        f"Test it:      tracemark audit {path}\n"
        f"Hand it out:  tracemark {handing} --out {shlex.quote(f'{folder.resolve()}-students')}"
    )


def _in_interface(interface: str, name: str) -> dict[str, bytes]:
    if interface not in TASKS:
        raise InputError(f"No interface is called `{interface}`; {suggestion(interface, TASKS)}")
    searches, games = (ids.split() for ids in TASKS[interface])
    tasks = [(each, "search", "search.py") for each in searches]
    tasks += [(each, "game", "multiAgents.py" if interface == "cs188" else "games.py") for each in games]
    setting = PLAIN if interface == "plain" else f'"{interface}"'
    files = {
        file: rendered(f"interfaces/{file}.j2", name=name, setting=setting, tasks=tasks)
        for file in ("assignment.toml", "handout.md")
    }
    if interface != "cs188":
        return files | filled(f"interfaces/{interface.removesuffix('4')}", fourth=interface == "aima4")
    for lender in map(load_assignment, ("cs188-search", "cs188-multiagent")):
        own = {"reference": reference_files(lender, references(lender)[0]), "starter": starter_files(lender)}
        files |= {f"{folder}/{file}": content for folder in own for file, content in own[folder].items()}
    return files


def _copied(original: str, name: str) -> dict[str, bytes]:
    """A whole folder, with a copy of each file that the settings name with `shipped:`."""
    if original not in shipped_names():
        raise InputError(
            f"No shipped assignment is called `{original}`; {suggestion(original, shipped_names())}"
        )
    assignment = load_assignment(original)
    files = folder_files(assignment.folder)
    settings = files["assignment.toml"].decode()
    for folder, names in _shipped_parts(assignment).items():
        for each in names:
            path = locate(assignment.folder, each)
            place = folder if path.is_dir() and len(names) == 1 else f"{folder}/{path.name}"
            inner = folder_files(path) if path.is_dir() else {"": path.read_bytes()}
            files |= {f"{place}/{file}".removesuffix("/"): content for file, content in inner.items()}
            settings = settings.replace(f'"{each}"', f'"{place}"')
    naming = f'name = "{name}"\ncopied_from = "{original}"  # so that any of its tasks may be deleted'
    return files | {"assignment.toml": settings.replace(f'name = "{original}"', naming, 1).encode()}


def _shipped_parts(assignment: Assignment) -> dict[str, list[str]]:
    """By the folder of the copy in which they go."""
    parts = {
        "starter": [assignment.starter],
        "reference": references(assignment),
        "variants": [assignment.variants],
        "mistakes": mistake_folders(assignment),
        "given": [*assignment.support, *assignment.fallback],
    }
    return {folder: [name for name in names if name.startswith(PREFIX)] for folder, names in parts.items()}
