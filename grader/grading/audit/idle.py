"""Submissions that do no work in one task, and are the reference in all the others."""

import ast
import copy
from collections.abc import Iterator

from grader.assignment import solutions
from grader.assignment.settings import Assignment, Task
from grader.grading.samples import untouched_files
from grader.sandbox.inside.wire import PROGRAM
from grader.submission import Sample, Submission

CONSTANTS = ("None", "0", "True", "False", "[]")
IDENTITY = "its argument"
Definition = ast.FunctionDef | ast.ClassDef


def idle_samples(assignment: Assignment, reference: str) -> list[Sample]:
    """For each task: some constants, the identity, and the starter's own function."""
    model = solutions.reference_files(assignment, reference)
    starter = untouched_files(assignment)
    return [
        Sample(Submission(name, model | {task.file: source.encode()}), "idle", tasks=(task.id,))
        for task in assignment.code_tasks
        for name, source in _idle_sources(task, _parsed(model, task.file), _parsed(starter, task.file))
    ]


def _parsed(files: solutions.Files, name: str) -> ast.Module:
    try:
        return ast.parse(files.get(name, b""))
    except SyntaxError:  # a starter may leave blanks to fill in
        return ast.parse("")


def _idle_sources(task: Task, model: ast.Module, starter: ast.Module) -> Iterator[tuple[str, str]]:
    """A description of each, and its text."""
    if task.function == PROGRAM:
        yield "a program that prints 0", "print(0)"
        return
    own = _definition(model, task.function)
    for answer in dict.fromkeys([*CONSTANTS, *_shapes(own or model), IDENTITY]):
        tree = copy.deepcopy(model)
        if functions := _working_parts(tree, task):
            for function in functions:
                function.body = ast.parse(f"return {_spelt(answer, function)}").body
            told = answer if answer == IDENTITY else f"`{answer}`"
            yield f"code that only returns {told}", ast.unparse(tree)
    if own and (given := _definition(starter, task.function)):
        # The starter's file comes first, for the imports and helpers that its function uses.
        body = [*starter.body, *(given if each is own else each for each in model.body)]
        body.sort(key=lambda each: getattr(each, "module", "") != "__future__")
        yield f"the starter's `{task.function}`", ast.unparse(ast.Module(body, []))


def _definition(tree: ast.Module, name: str) -> Definition | None:
    found = (each for each in reversed(tree.body) if isinstance(each, Definition) and each.name == name)
    return next(found, None)


def _working_parts(tree: ast.Module, task: Task) -> list[ast.FunctionDef]:
    """The task's function, or its class's methods. Where it has neither, every function in the file."""
    nodes = ast.walk(_definition(tree, task.function) or tree)
    return [each for each in nodes if isinstance(each, ast.FunctionDef) and each.name != "__init__"]


def _shapes(definition: ast.AST) -> Iterator[str]:
    """A constant like each tuple that the reference returns, such as `(0, None)` for a value and a move."""
    for node in ast.walk(definition):
        if isinstance(node, ast.Return) and isinstance(node.value, ast.Tuple):
            parts = [each.value if isinstance(each, ast.Constant) else 0 for each in node.value.elts]
            yield repr(tuple(parts))


def _spelt(answer: str, function: ast.FunctionDef) -> str:
    if answer != IDENTITY:
        return answer
    parameters = [*function.args.posonlyargs, *function.args.args]
    return next((each.arg for each in parameters if each.arg != "self"), "None")
