"""A student who has only worksheet.json. Nothing in this folder imports the grader."""

from tests.grader.kinds.worksheet.outsider import boards, graphs, trees

SOLVERS = trees.SOLVERS | graphs.SOLVERS | boards.SOLVERS


def solved(question):
    return SOLVERS[question["type"]](question)


def filled_in(blank, questions):
    return "".join([blank.splitlines(keepends=True)[0], *(f"{q['id']}: {solved(q)}\n" for q in questions)])
