import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[3]
FORGED = r"\n::error::forged\n\x1b[2J</failure>```"


@pytest.fixture
def work(tmp_path):
    (tmp_path / "work").mkdir()
    shutil.copy(ROOT / "reference/games/games.py", tmp_path / "work")
    return tmp_path / "work"


def append(work, source):
    with (work / "games.py").open("a", encoding="utf-8") as file:
        file.write(f"\n{source}")


def test_full_marks_exit_0_and_the_path_defaults_to_here(tracemark, work):
    ran = tracemark("check", "games", cwd=work)
    assert (ran.returncode, ran.stdout.splitlines()[-1]) == (0, "Total: 100 / 100")


def test_a_mistake_is_explained_and_written_as_json_junit_and_html(tracemark, work, tmp_path):
    append(work, "alpha_beta = minimax")
    files = ["--json", "out/result.json", "--junit", "out/junit.xml", "--report", "out/report.html"]
    ran = tracemark("check", "games", work / "games.py", *files, cwd=tmp_path)
    assert ran.returncode == 1
    assert "Mistake `no-pruning`" in ran.stdout
    assert "Tree.parse(" in ran.stdout
    assert json.loads((tmp_path / "out/result.json").read_bytes())["tasks"][1]["mistakes"] == ["no-pruning"]
    junit = ElementTree.parse(tmp_path / "out/junit.xml").getroot()
    failed = [case.get("name") for case in junit.iter("testcase") if case.find("failure") is not None]
    assert (junit.get("tests"), junit.get("failures"), failed) == ("8", "1", ["order"])
    assert "no-pruning" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("least", "code"), [(40, 0), (40.5, 1), (101, 2), ("nan", 2)])
def test_min_score_sets_the_pass_mark(tracemark, work, least, code):
    append(work, "del alpha_beta")
    assert tracemark("check", "games", work, "--min-score", least).returncode == code


def test_public_cases_need_no_secret(tracemark, work, tmp_path):
    environment = os.environ | {"TRACEMARK_SECRET": "", "TRACEMARK_HOME": str(tmp_path / "home")}
    ran = tracemark("check", "games", work, "--public", env=environment)
    assert "Only the public cases" in ran.stdout
    assert not (tmp_path / "home/secret").exists()


def test_a_path_that_does_not_exist_is_bad_input(tracemark):
    ran = tracemark("check", "games", "nowhere")
    assert (ran.returncode, "nowhere" in ran.stderr) == (2, True)


def test_on_github_there_is_a_summary_and_an_annotation_and_student_text_stays_text(
    tracemark, work, tmp_path
):
    (work / "games.py").write_text(
        f'def minimax(game, state):\n    print("{FORGED}")\n    raise ValueError("{FORGED}")'
    )
    github = {
        "GITHUB_ACTIONS": "true",
        "GITHUB_STEP_SUMMARY": "summary.md",
        "GITHUB_WORKSPACE": str(tmp_path),
    }
    ran = tracemark("check", "games", "work", "--junit", "junit.xml", cwd=tmp_path, env=os.environ | github)
    commands = [line.strip() for line in ran.stdout.splitlines() if line.strip().startswith("::")]
    assert [line.split(",title")[0] for line in commands] == [
        "::error file=work/games.py,line=3",
        "::error file=work/games.py,line=1",
    ]
    assert "\x1b" not in ran.stdout
    summary = (tmp_path / "summary.md").read_text(encoding="utf-8")
    assert "| `minimax` | 0 / 40 | failed |" in summary
    assert "````text" in summary
    assert "</failure>" in ElementTree.parse(tmp_path / "junit.xml").find(".//failure").text


def test_a_mark_that_would_be_held_is_said_to_be(tracemark, work):
    shutil.copy(ROOT / "grader/rules/game_tree.py", work / "helper.py")
    append(work, "import helper")
    assert (
        "would hold this mark. `helper.py` has code" in tracemark("check", "games", work, "--public").stderr
    )
