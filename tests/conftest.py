import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import settings

from grader.assignment import solutions
from grader.assignment.loading import load_assignment
from grader.grading.marker import Marker
from grader.grading.planning import make_plan
from grader.submission import Submission

PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Keeps the tests' secret and answer keys away from the user's. All test workers share it."""
    base = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
        patch.setenv("TRACEMARK_HOME", str(shared / "home"))
        patch.setenv("TRACEMARK_SECRET", "test-secret")
        for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def tracemark():
    """Runs the command as a user would."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "grader", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)

    return run


@pytest.fixture(scope="session")
def launched():
    """Starts a browser by its name, once."""
    from playwright.sync_api import sync_playwright

    @cache
    def launch(name):
        variable = f"TRACEMARK_{name.upper()}"
        path = os.environ.get(variable) or next(filter(None, map(shutil.which, PROGRAMS[name])), None)
        if path is None:
            give_up = pytest.fail if os.environ.get("TRACEMARK_REQUIRE_BROWSER") else pytest.skip
            give_up(f"{name} is not on PATH; install it, or set {variable}")
        options = {"channel": "moz-firefox"} if name == "firefox" else {"args": ["--disable-gpu"]}
        return stack.enter_context(getattr(playwright, name).launch(executable_path=path, **options))

    with sync_playwright() as playwright, ExitStack() as stack:
        yield launch


@pytest.fixture(params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def browser(request, launched):
    if request.param == "firefox" and request.node.get_closest_marker("chromium_only"):
        pytest.skip("Firefox's driver lacks downloads, printing, history, double clicks or text heights")
    return launched(request.param)


@pytest.fixture
def page(browser):
    """A page that fails the test on any console error or network request."""
    context = browser.new_context(offline=True)
    opened = context.new_page()
    trouble = []
    local = ("file:", "data:", "blob:")
    opened.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    opened.on("pageerror", lambda error: trouble.append(str(error)))
    opened.on("request", lambda request: request.url.startswith(local) or trouble.append(request.url))
    yield opened
    context.close()
    assert trouble == []


@pytest.fixture(scope="session")
def plan_of():
    return cache(lambda name: make_plan(load_assignment(name), "test-secret"))


@pytest.fixture(scope="session")
def mark_reference(plan_of):
    """Marks an assignment's reference, with `source` appended so that its definitions win."""
    with ExitStack() as stack:
        marker_of = cache(lambda name: stack.enter_context(Marker(plan_of(name))))

        def mark(name, source=""):
            plan = plan_of(name)
            files = solutions.reference_files(plan.assignment, plan.key.reference)
            return marker_of(name).mark(
                Submission("s001", solutions.appended(plan.assignment, files, source))
            )

        yield mark


@pytest.fixture
def edited(tmp_path):
    """Makes an instructor's copy of a shipped assignment, with each pair's first text replaced."""

    def edit(name, *replacements):
        text = load_assignment(name).source.read_text(encoding="utf-8")
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "course").mkdir(exist_ok=True)
        (tmp_path / "course/assignment.toml").write_text(text, encoding="utf-8")
        return tmp_path / "course"

    return edit
