"""A real scheduler and worker processes on 127.0.0.1."""

import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

pytest.importorskip("distributed")

from grader.course import run
from grader.course.confinement import this_sandbox
from grader.course.workers import cluster


@contextmanager
def node(folder, *arguments):
    command = [sys.executable, str(Path(__file__).with_name("cluster_node.py")), *arguments]
    with psutil.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=folder
    ) as process:
        address = process.stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        yield process, address


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    with node(tmp_path_factory.mktemp("scheduler")) as (_, address):
        yield address


@pytest.fixture
def join(scheduler, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECTION_SECONDS", 200)
    with ExitStack() as stack:
        yield lambda *oddity: stack.enter_context(node(tmp_path_factory.mktemp("worker"), scheduler, *oddity))


def take_away_the_assignment_once_read(course, monkeypatch):
    """As if the workers had a file system of their own."""
    course.assignment = shutil.copytree(course.assignment, course.root / "assignment")
    make_plan = run.make_plan

    def planning(*arguments):
        plan = make_plan(*arguments)
        shutil.rmtree(course.assignment)
        return plan

    monkeypatch.setattr(run, "make_plan", planning)


def test_a_cluster_writes_what_a_local_run_does_though_a_worker_is_killed(
    course, scheduler, join, after, monkeypatch
):
    marks = course.fill(12)
    local = course.unbroken()
    take_away_the_assignment_once_read(course, monkeypatch)
    workers = [join()[0], join()[0]]

    def kill_one_that_is_grading():
        workers.sort(key=lambda worker: len(worker.children()))
        workers.pop().kill()

    after(3, kill_one_that_is_grading)
    ended = course.grade("--scheduler", scheduler)
    assert (ended.code, course.marks()) == (0, marks), ended.err
    assert course.contents() | {"class.json": b""} == local | {"class.json": b""}  # it names the assignment
    assert [survivor.children() for survivor in workers] == [[]]


@pytest.mark.slow
def test_a_worker_of_another_version_is_refused_whenever_it_joins(course, scheduler, join, after):
    course.fill(8)
    (worker, _), odd = join(), []

    def replace_the_worker():
        odd.extend(join("another-version"))
        worker.kill()

    after(1, replace_the_worker)
    midway = course.grade("--scheduler", scheduler)
    written = course.finished()
    at_once = course.grade("--scheduler", scheduler)
    for ended in (midway, at_once):
        assert ended.code == 2 and f"Worker {odd[1]} has Tracemark 0.0.1" in ended.err
    assert 0 < written == course.finished() < 8


@pytest.mark.slow
def test_requiring_the_sandbox_holds_on_the_worker(course, scheduler, join):
    if "seccomp" not in this_sandbox().layers:
        pytest.skip("this machine has no seccomp to take away")
    course.fill(1)
    _, address = join("no-seccomp")
    ended = course.grade("--scheduler", scheduler, "--require-sandbox")
    assert (ended.code, course.finished()) == (2, 0)
    assert f"Worker {address} cannot confine" in ended.err
    assert "without full confinement" in course.grade("--scheduler", scheduler).err


def test_a_scheduler_with_no_worker_is_not_waited_for_forever(course, scheduler, join, monkeypatch):
    course.fill(1)
    monkeypatch.setattr(cluster, "PATIENCE", 0)
    ended = course.grade("--scheduler", scheduler)
    assert ended.code == 2 and "no worker" in ended.err


def test_an_address_with_no_scheduler_is_a_plain_error(course, monkeypatch):
    course.fill(1)
    monkeypatch.setattr(cluster, "CONNECTION_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", " "):
            ended = course.grade("--scheduler", address)
            assert ended.code == 2 and "scheduler" in ended.err and "Traceback" not in ended.err
