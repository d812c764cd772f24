import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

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
def browser():
    chromium = os.environ.get("TRACEMARK_CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if chromium is None:
        give_up = pytest.fail if os.environ.get("TRACEMARK_REQUIRE_BROWSER") else pytest.skip
        give_up("Chromium is not on PATH; install it, or set TRACEMARK_CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield launched
        launched.close()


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
