"""Folders as students of the Pacman projects hand them in."""

import pytest

from grader.assignment.shipped import ROOT
from grader.course.intake.single import read_submission
from grader.submission import Submission

STAND_IN = (ROOT / "student_template/cs188/util.py").read_text(encoding="utf-8")
# Our own words, with the imports and habits of the project's real files.
OWN_UTIL = (
    STAND_IN
    + """
import inspect, io, signal, time

def raiseNotDefined():
    print("Missing:", inspect.stack()[1][3])
    sys.exit(1)

class Pile(Stack):
    pass
"""
)
PROJECT = {
    "util.py": OWN_UTIL,
    "game.py": "from util import *\nimport traceback\ntry:\n    import boinc\nexcept ImportError:\n    pass\n"
    "class Agent: pass\nclass Grid: pass\n",
    "layout.py": "from game import Grid\n",
    "pacman.py": "import util, layout, types\nclass GameState: pass\ndef main():\n    import graphicsUtils\n",
    "graphicsUtils.py": "import tkinter\nroot = tkinter.Tk()\n",
    "searchAgents.py": "import search\n",
    "autograder.py": "import imp\n",
    "test_cases/q1/CONFIG": 'max_points: "3"\n',
}


def handed_in(course, folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return course.marker.mark(read_submission(folder, course.assignment))


def test_both_projects_side_by_side_each_use_their_own_util(course, tmp_path):
    search, agents = course("cs188-search"), course("cs188-multiagent")
    files = {
        f"{project}/{name}": text for project in ("search", "multiagent") for name, text in PROJECT.items()
    }
    files["search/search.py"] = search.source("reference").replace("util.Stack()", "util.Pile()")
    files["multiagent/multiAgents.py"] = agents.source("reference")
    results = [handed_in(each, tmp_path, files) for each in (search, agents)]
    assert [(result.score, result.flags) for result in results] == [(100, []), (100, [])]


def test_imports_that_only_the_ungraded_parts_need_cost_nothing(course, tmp_path):
    agents = course("cs188-multiagent")
    header = """
from turtle import position
from searchAgents import mazeDistance
from pacman import Directions, SCARED_TIME
from game import Grid, Actions, manhattanDistance
from util import nearestPoint, pause
import numpy as np

def betterEvaluationFunction(state):
    return np.mean(nearestPoint(state.getPacmanPosition())) + SCARED_TIME
"""
    assert handed_in(agents, tmp_path, {"multiAgents.py": header + agents.source("reference")}).score == 100


@pytest.mark.parametrize("beside", [{}, PROJECT], ids=["stand-in", "own-util"])
def test_raise_not_defined_means_unwritten_unless_a_search_came_first(course, tmp_path, beside):
    search = course("cs188-search")
    source = search.source("reference").replace("    return []", "    util.raiseNotDefined()")
    source += "\ndef uniformCostSearch(problem):\n    util.raiseNotDefined()\n"
    depth_first, _, uniform_cost, _ = handed_in(search, tmp_path, {**beside, "search.py": source}).tasks
    assert (depth_first.status, uniform_cost.status) == ("passed", "missing")
    [note] = depth_first.notes
    assert "no path" in note and "search.py, line" in note and "raiseNotDefined" in note


def test_an_unwritten_agent_is_missing(course, tmp_path):
    agents = course("cs188-multiagent")
    source = agents.source("starter").replace("raise NotImplementedError\n", "util.raiseNotDefined()\n")
    result = handed_in(agents, tmp_path, {**PROJECT, "multiAgents.py": source})
    assert [task.status for task in result.tasks] == ["missing"] * 3


@pytest.mark.parametrize("line", ["SEED = (3, 2147483648L)", "raise Exception, 'x'", "print 'x'"])
def test_a_python_2_util_gives_way_to_the_stand_in(course, line):
    search = course("cs188-search")
    files = {"search.py": search.source("reference").encode(), "util.py": f"{line}\n".encode()}
    result = search.marker.mark(Submission("s001", files))
    assert result.score == 100
    assert "stand-in" in result.notes[0]


def test_a_util_with_an_ordinary_syntax_error_stays_the_students(course):
    search = course("cs188-search")
    files = {"search.py": search.source("reference").encode(), "util.py": b"def pop(:\n"}
    result = search.marker.mark(Submission("s001", files))
    assert "cannot read your code (util.py, line 1)" in result.tasks[0].failure.fact
    assert "util.py" in result.flags[0]
