import json
import shutil
from pathlib import Path
from textwrap import dedent

import pytest

from grader.sandbox import launchers
from grader.sandbox.jobs import Batch, Call, Environment, Job
from grader.sandbox.runner import Runner

ECHO = """
from ..watch import OverBudget, Watched

def play(target, payload, record):
    from searchlab import protocols
    record["began"] = True
    extras = {"<budget>": OverBudget, "<watched>": Watched(), "<searchlab>": protocols.__name__}
    record["value"] = target(*(extras.get(str(item), item) for item in payload))
"""


@pytest.fixture(scope="session")
def echo_harness():
    """The source of a harness that records what a function returns."""
    return ECHO


@pytest.fixture(scope="module", autouse=True)
def vendored_runtime(tmp_path_factory):
    """Servers start from a copy of the runtime that has that harness."""
    copy = tmp_path_factory.getbasetemp() / "vendored-runtime"
    if not copy.exists():
        shutil.copytree(Path(launchers.BOOT).parent, copy)
        (copy / "harnesses" / "echo.py").write_text(ECHO)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(launchers, "BOOT", str(copy / "boot.py"))
        yield


class Bench(Runner):
    """A runner with short ways to say what to run."""

    def functions(
        self, source, names="f", calls=((),), *, seconds=0.2, fresh=False, capture=False, files=None
    ):
        files = {name: dedent(text).encode() for name, text in {"work.py": source, **(files or {})}.items()}
        made = tuple(Call(payload, seconds, fresh) for payload in calls)
        batches = tuple(Batch("work.py", name, "echo", made) for name in names.split())
        return self.run(files, Job(batches, capture))

    def once(self, source, *arguments, **options):
        return self.functions(source, calls=[arguments], **options)[0]

    def value(self, source, *arguments, **options):
        return self.values(self.once(source, *arguments, **options))[0]

    def stop(self, source, *arguments, **options):
        return json.loads(self.once(source, *arguments, **options).lines[0])["stop"]

    @staticmethod
    def values(run):
        records = [json.loads(line) for line in run.lines]
        assert (run.load_stop, run.fatal_stop) == (None, None)
        assert [record["stop"] for record in records if "stop" in record] == []
        return [record["value"] for record in records]


@pytest.fixture(scope="module")
def runner(vendored_runtime):
    with Bench(Environment(memory_mb=128, import_seconds=0.5)) as bench:
        yield bench


@pytest.fixture
def new_runner():
    made = []

    def make(without=(), **environment):
        made.append(Bench(Environment(**environment), without))
        return made[-1]

    yield make
    for bench in made:
        bench.close()
