"""Other ways to grade, on Tracemark's cases. Each gives the mean cost of one right submission."""

import json
import marshal
import os
import shutil
import subprocess
import sys
import venv
from dataclasses import replace
from pathlib import Path

from grader.grading.marker import Plan
from tests.benchmarks.classes import FILE
from tests.benchmarks.measuring import Usage, mean_of, measure

USUAL = Path(__file__).with_name("usual")
OWN_ENVIRONMENT = Path("build/rivals")
PACKAGES = ("otter-grader", "check50")

PYTEST = """
def test_{task}():
    import search, usual_checks
    usual_checks.check("{task}", search.{task})
"""
OTTER = """
from otter.test_files import test_case

OK_FORMAT = False
name = "{task}"

@test_case(points=1)
def test_{task}({task}):
    import usual_checks
    usual_checks.check("{task}", {task})
"""
CHECK50 = """
@check50.check(timeout=60)
def {task}():
    "{task}"
    import usual_checks
    usual_checks.check("{task}", check50.py.import_("search.py").{task})
"""


class Skipped(Exception):
    """Says why."""


def install(environment: Path) -> None:
    venv.create(environment, with_pip=True)
    subprocess.run([environment / "bin" / "python", "-m", "pip", "install", "--quiet", *PACKAGES], check=True)


class Rivals:
    def __init__(self, plan: Plan, folder: Path, environment: Path) -> None:
        self._folder = folder
        self._programs = environment.resolve() / "bin"
        self._tasks = [task.id for task in plan.assignment.tasks]
        folder.mkdir()
        (folder / "cases").write_bytes(marshal.dumps(plain_cases(plan)))
        shutil.copy(USUAL / "usual_checks.py", folder)
        self._variables = os.environ | {"BENCHMARK_CASES": str(folder / "cases"), "PYTHONPATH": str(folder)}

    def floor(self, submissions: Path) -> Usage:
        usage = measure([sys.executable, USUAL / "floor.py", submissions], env=self._variables)
        cpu, wall = map(float, usage.output.split()[-2:])
        return replace(usage, cpu=cpu, wall=wall)

    def pytest(self, students: list[Path]) -> Usage:
        tests = self._written("pytest/test_search.py", "".join(self._each(PYTEST)))
        options = ["-q", "-p", "pytest_timeout", "--timeout=60", "-p", "no:cacheprovider"]
        variables = self._variables | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        command = [sys.executable, "-m", "pytest", *options, tests]
        return mean_of([measure(command, cwd=student, env=variables) for student in students])

    def otter(self, students: list[Path]) -> Usage:
        otter, folder = self._program("otter"), self._folder / "otter"
        for task, test in zip(self._tasks, self._each(OTTER), strict=True):
            self._written(f"otter/tests/{task}.py", test)
        own = {"PATH": f"{self._programs}{os.pathsep}{os.environ['PATH']}", "IPYTHONDIR": str(folder / "ipython")}
        options = {"cwd": folder, "env": self._variables | own}
        measure([otter, "generate"], **options)
        usages = []
        for student in students:
            usages.append(measure([otter, "run", "--no-logo", student / FILE], **options))
            tests = json.loads((folder / "results.json").read_text())["tests"]
            if sum(test.get("score", 0) for test in tests) != len(self._tasks):
                sys.exit(f"otter-grader failed {student}: {tests}")
        return mean_of(usages)

    def check50(self, students: list[Path]) -> Usage:
        check50 = self._program("check50")
        self._written("check50/__init__.py", "import check50, check50.py\n" + "".join(self._each(CHECK50)))
        checks = self._written("check50/.cs50.yml", "check50: true\n").parent
        command = [check50, "--dev", checks, "--output", "json"]  # --dev is offline, and a failure exits 1
        variables = self._variables | {"CHECK50_PATH": str(checks / "home")}
        return mean_of([measure(command, cwd=student, env=variables) for student in students])

    def _program(self, name: str) -> Path:
        if not (self._programs / name).exists():
            raise Skipped("not installed; run `python -m tests.benchmarks --install-rivals`")
        return self._programs / name

    def _each(self, template: str) -> list[str]:
        return [template.format(task=task) for task in self._tasks]

    def _written(self, name: str, text: str) -> Path:
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path
