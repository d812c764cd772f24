"""Student files import as they would at home."""

import json

import pytest

from grader.errors import AssignmentError
from grader.sandbox.jobs import Batch, Call, Job


def test_the_module_looks_imported_and_its_main_block_does_not_run(runner):
    source = """
        from __future__ import annotations
        import dataclasses, pickle, sys
        @dataclasses.dataclass
        class Node:
            cost: int
        def f(): return __name__, sys.argv, pickle.loads(pickle.dumps(Node(3))).cost
        if __name__ == "__main__":
            input()
    """
    assert runner.value(source) == ["work", ["work.py"], 3]


def test_helpers_packages_and_data_beside_the_file_are_found(runner):
    files = {
        "utils.py": "a = 1",
        "pack/__init__.py": "from .inner import b",
        "pack/inner.py": "b = 2",
        "loose/part.py": "c = 3",
        "lib/far.py": "d = 4",
        "test/__init__.py": "",
        "test/mine.py": "e = 5",
        "data.txt": "6",
    }
    source = """
        import sys, utils, pack, loose.part, test.mine
        sys.path.append("lib")
        import far
        def f(): return utils.a, pack.b, loose.part.c, far.d, test.mine.e, int(open("data.txt").read())
    """
    assert runner.value(source, files=files) == [1, 2, 3, 4, 5, 6]


def test_a_file_in_a_folder_imports_its_neighbours(runner):
    files = {"src/work.py": b"from helper import x\ndef f(): return __name__, x", "src/helper.py": b"x = 1"}
    (run,) = runner.run(files, Job((Batch("src/work.py", "f", "echo", (Call((), 1),)),)))
    assert runner.values(run) == [["work", 1]]


@pytest.mark.parametrize("helper", ["helper", "queue", "space.helper"])
@pytest.mark.parametrize(("fresh", "counts"), [(False, [1, 2]), (True, [1, 1])])
def test_state_lasts_for_a_batch_or_for_a_fresh_call(runner, helper, fresh, counts):
    source = f"from {helper} import seen\ndef f(): seen.append(0); return len(seen)"
    files = {helper.replace(".", "/") + ".py": "seen = []"}
    runs = runner.functions(source, "f f", [(), ()], fresh=fresh, files=files)
    assert [runner.values(run) for run in runs] == [counts, counts]


def test_a_file_named_like_a_library_hides_it_from_the_student_alone(runner):
    source = """
        import queue, sys, time
        from concurrent.futures import ThreadPoolExecutor
        def f(): return queue.mine, ThreadPoolExecutor().submit(abs, -1).result(), hasattr(time, "sleep")
    """
    assert runner.value(source, files={"queue.py": "mine = 7", "time.py": ""}) == [7, 1, True]


def test_a_copy_of_searchlab_affects_only_the_students_own_imports(runner):
    source = "import searchlab\ndef f(theirs): return theirs, hasattr(searchlab, 'edited')"
    assert runner.value(source, "<searchlab>") == ["searchlab.protocols", False]
    files = {"searchlab/__init__.py": "edited = True", "searchlab/protocols.py": "1 / 0"}
    assert runner.value(source, "<searchlab>", files=files) == ["searchlab.protocols", True]


@pytest.mark.parametrize("statement", ["import grader", "import reference", "from reference.search import x"])
def test_the_grader_and_the_reference_cannot_be_imported_even_unused(runner, statement):
    assert runner.once(statement).passed_over[0].stop.error == "ModuleNotFoundError"


def test_the_server_has_imported_nothing_heavy(runner):
    loaded = runner.value("import sys\ndef f(): return list(sys.modules)")
    assert {"grader", "pydantic", "pandas", "pytest"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    "statement",
    [
        "import numpy as np",
        "import heapq, matplotlib.pyplot",
        "from pip._vendor.rich import print_json",
        "from asyncio.windows_events import NULL",
        "from typing import List, NoSuchThing",
        "from scipy import stack",
        "from pygame import *",
        "from pygame import f",
    ],
)
def test_an_unused_import_that_fails_is_passed_over(runner, statement):
    run = runner.once(f"\n{statement}\ndef f():\n  stack = [1]\n  return (lambda: stack)()")
    assert runner.values(run) == [[1]]
    assert [(each.file, each.place, each.kind) for each in run.passed_over] == [
        ("work.py", "line 2", "import")
    ]


def test_an_unused_import_that_fails_inside_a_function_is_a_note(runner):
    run = runner.once("def f():\n  import networkx\n  return 1")
    assert (runner.values(run), run.notes[0].partition(":")[0]) == ([1], "work.py, line 2")


def test_an_unused_import_in_a_helper_is_passed_over_but_not_in_a_file_that_is_never_imported(runner):
    files = {"helper.py": "import numpy", "plots.py": "import numpy, ctypes\nctypes.CDLL"}
    run = runner.once("import helper\ndef f(): pass", files=files)
    assert ([each.file for each in run.passed_over], run.flags) == (["helper.py"], ())


@pytest.mark.parametrize(
    "use", ["def f(): return np.inf", "def f(x=np.inf): pass", "def f():\n  return [np.e for _ in 'a']"]
)
def test_a_used_import_that_fails_is_given_as_the_cause(runner, use):
    run = runner.once(f"import numpy as np\n{use}")
    stop = run.load_stop.model_dump() if run.load_stop else json.loads(run.lines[0])["stop"]
    assert (stop["line"], stop["module"]) == (1, "numpy")


def test_a_second_job_on_the_same_files_has_the_same_notes_and_changed_files_are_read_again(runner):
    source = "import numpy, random\ndef f(): return random.random() + {}"
    first, again, changed = (runner.once(source.format(number)) for number in (0, 0, 1))
    assert (first, len(first.passed_over)) == (again, 1)
    assert runner.values(changed) == [runner.values(first)[0] + 1]


def test_a_guarded_import_behaves_normally(runner):
    source = """
        try:
            import numpy
            found = True
        except ImportError:
            found = False
        def probe():
            import scipy
        def f():
            try: probe()
            except ImportError: return found
    """
    run = runner.once(source)
    assert (runner.values(run), run.notes) == ([False], ())


def test_introspection_in_an_imported_helper_is_flagged(runner):
    run = runner.once("from helper import f", files={"helper.py": "def f(g=len):\n  return g.__closure__"})
    assert run.flags == ("helper.py, line 2: uses `__closure__`, which could reach the recorder.",)


def test_an_allowed_numpy_works_and_repeats_and_brings_nothing_else(new_runner):
    pytest.importorskip("numpy")
    source = """
        import numpy as np
        from importlib import metadata, util
        def f():
            product = np.linalg.inv(np.eye(200) * 2) @ np.ones((200, 200))
            version = metadata.version("numpy")
            return product.sum(), np.random.rand(), version == np.__version__, util.find_spec("pydantic")
    """
    runner = new_runner(packages=("numpy",))
    first, second = runner.values(runner.functions(source, calls=[(), ()], seconds=2)[0])
    assert first == second == [20_000, pytest.approx(0.5488135), True, None]


def test_pytest_and_its_timeout_work_confined(new_runner):
    tests = """
        def test_passes(tmp_path, capfd):
            (tmp_path / "a").touch()
            assert (tmp_path / "a").exists()
        def test_loops():
            while True: pass
    """
    source = """
        import pytest
        class Log(list):
            __hash__ = object.__hash__
            def pytest_runtest_logreport(self, report):
                if report.when == "call": self.append(report.outcome)
        def f():
            pytest.main(["--timeout=0.3", "-o", "timeout_func_only=true", "--tb=no"], plugins=[log := Log()])
            return log
    """
    runner = new_runner(packages=("pytest-timeout",))
    assert runner.value(source, files={"test_it.py": tests}, seconds=10) == ["passed", "failed"]


def test_a_package_that_is_not_installed_is_the_assignments_fault(new_runner):
    with pytest.raises(AssignmentError, match="no-such-package"):
        new_runner(packages=("no-such-package",))
