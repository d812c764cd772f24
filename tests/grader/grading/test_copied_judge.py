"""Code from the released judge is found under a light disguise, and honest code is not taken for it."""

import ast
import re

import pytest

from grader.assignment.shipped import ROOT
from grader.grading.copied_judge import ALGORITHMS, copied_judge

TREE = (ROOT / "grader/rules/game_tree.py").read_bytes()


def causes(files):
    return [hold.cause for hold in copied_judge(files, ["games.py"])]


@pytest.mark.parametrize("module", ALGORITHMS)
def test_a_module_that_is_copied_and_imported_is_found(module):
    copy = (ROOT / f"grader/{module}.py").read_bytes()
    assert causes({"games.py": b"from lib.mine import *", "lib/mine.py": copy}) == ["copied-judge"]


def test_one_function_is_found_with_other_names_and_layout_and_no_types():
    [walk] = [node for node in ast.parse(TREE).body if getattr(node, "name", "") == "walk"]
    for node in ast.walk(walk):
        node.annotation = None if isinstance(node, ast.arg) else getattr(node, "annotation", None)
        node.returns = None
    source = re.sub(r"\b(alpha|beta|best|tree|node|events|pruning)\b", r"my_\1", ast.unparse(walk))
    assert causes({"games.py": source.encode()}) == ["copied-judge"]


def test_a_judge_that_only_lies_unpacked_beside_the_work_is_no_copy():
    assert causes({"games.py": b"import math", "tests/judge/grader/rules/game_tree.py": TREE}) == []


def test_no_solution_or_file_for_students_is_taken_for_a_copy():
    folders = ("reference", "student_template", "tests/data/cases", "tests/data/solutions")
    files = {str(path): path.read_bytes() for folder in folders for path in (ROOT / folder).rglob("*.py")}
    assert len(files) > 300 and copied_judge(files, files) == []
