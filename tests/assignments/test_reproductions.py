"""The code under "Run it yourself" shows each planted mistake."""

import subprocess
import sys

import pytest

from grader.assignment import solutions
from grader.assignment.loading import load_assignment
from grader.assignment.shipped import shipped_names
from grader.grading.loading import laid_out

CODE = [name for name in shipped_names() if load_assignment(name).code_tasks]
# Stops a run that never ends by a count, before its paths fill the memory. An error is part of the output.
DRIVER = """
import io, itertools, sys
lines, sys.stdout, real = itertools.count(), io.StringIO(), sys.stdout
def counting(*_):
    if next(lines) > 3_000_000 or sys.stdout.tell() > 50_000:
        raise TimeoutError
    return counting
sys.path.insert(0, ".")
code = compile(sys.stdin.read(), "again.py", "exec")
sys.settrace(counting)
try:
    exec(code, {"__name__": "__main__"})
except BaseException as error:
    print("Raised", type(error).__name__)
real.write(sys.stdout.getvalue())
"""


def printed(code, files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    command = [sys.executable, "-B", "-X", "utf8", "-c", DRIVER]
    return subprocess.run(
        command, input=code, cwd=folder, capture_output=True, encoding="utf-8", check=True
    ).stdout


@pytest.mark.slow
@pytest.mark.parametrize("name", CODE)
@pytest.mark.timeout(900)
def test_a_reproduction_prints_what_the_reference_does_not(name, plan_of, mark_reference, tmp_path):
    plan = plan_of(name)
    reference = solutions.reference_files(plan.assignment, plan.key.reference)
    complaints = []
    for mistake in solutions.planted_mistakes(plan.assignment):
        wrong = solutions.appended(plan.assignment, reference, mistake.source)
        examples = (
            task.counterexample for task in mark_reference(name, mistake.source).tasks if task.counterexample
        )
        for code in [example.code for example in examples if example.code][:2]:
            right, own = (printed(code, laid_out(plan.key, files), tmp_path) for files in (reference, wrong))
            is_broken = "Raised" in right and right.split()[-1] not in code
            is_unwarned = own.endswith("Raised TimeoutError\n") and "Ctrl-C" not in code
            if right == own or is_broken or is_unwarned or not code.splitlines()[-1].startswith("# "):
                complaints.append(f"{mistake.id}:\n{code}\nThe reference prints {right[:200]}")
    assert not complaints, "\n\n".join(complaints)
