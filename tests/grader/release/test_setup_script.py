"""Gradescope's setup.sh, on made-up images: every program that would reach the network is a mock."""

import shutil
import subprocess
import sys

import pytest

from grader.release.templating import filled

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs on Linux")

MOCKS = {
    # Its -c is run by the real Python, which is told to be another version.
    "python": """
        case $1$2 in
            -c*) exec {python} -S -c "import sys; sys.version_info = (3, 12, 0, '$level', 0); $2" "$3" ;;
            -mvenv) [ -z "$NO_VENV" ] && make-venv "$4" "$level" ;;
            *) echo "$level python $1 $2" >>"$LOG" ;;
        esac""",
    "make-venv": """
        mkdir -p "$1/bin"
        printf '#!/bin/sh\\nlevel=%s exec "$MOCKS/python" "$@"' "$2" >"$1/bin/python"
        chmod +x "$1/bin/python" """,
    "python3.12": 'level=$PACKAGED exec "$MOCKS/python" "$@"',
    "uv": 'echo "uv $1 $2 $3 $4" >>"$LOG"; make-venv "$5" "$DOWNLOADED"',
    "curl": """echo 'mkdir "$UV_UNMANAGED_INSTALL"; cp "$MOCKS/uv" "$UV_UNMANAGED_INSTALL"'""",
    "apt-get": 'echo "apt-get $1" >>"$LOG"; cp "$MOCKS/curl" "$PATH"',
    "dnf": 'echo "dnf $1" >>"$LOG"; cp "$MOCKS/curl" "$PATH"',
    "tar": "",
}
DOWNLOAD = "uv venv --seed --python 3.12"
INSTALL = ["final python -m pip", "final python -m compileall"]


def set_up(folder, programs, **variables):
    """Runs the script where only these programs exist. Returns how it ended, and what it did."""
    for name in ("source", "mocks", "bin"):
        (folder / name).mkdir()
    (folder / "source/setup.sh").write_bytes(filled("gradescope", python="3.12")["setup.sh"])
    for name, text in MOCKS.items():
        (folder / "mocks" / name).write_text(f"#!/bin/sh\n{text.format(python=sys.executable)}\n")
        (folder / "mocks" / name).chmod(0o755)
    for name in ("make-venv", *programs.split()):
        shutil.copy(folder / "mocks" / name, folder / "bin")
    for name in ("bash", "sh", "dirname", "mkdir", "chmod", "cp", "rm"):
        (folder / "bin" / name).symlink_to(shutil.which(name))
    places = {"PATH": str(folder / "bin"), "MOCKS": str(folder / "mocks"), "LOG": str(folder / "log")}
    variables = {"DOWNLOADED": "final", **places, **variables}
    ran = subprocess.run(["bash", folder / "source/setup.sh"], env=variables, capture_output=True, text=True)
    return ran, (folder / "log").read_text().splitlines()


@pytest.mark.parametrize(
    ("programs", "variables", "steps"),
    [
        ("python3.12 dnf tar", {"PACKAGED": "final"}, []),
        ("python3.12 apt-get curl tar", {"PACKAGED": "candidate"}, [DOWNLOAD]),
        ("python3.12 apt-get curl tar", {"PACKAGED": "final", "NO_VENV": "1"}, [DOWNLOAD]),
        ("apt-get tar", {}, ["apt-get update", "apt-get install", DOWNLOAD]),
        ("dnf tar", {}, ["dnf install", DOWNLOAD]),
        ("dnf curl", {}, ["dnf install", DOWNLOAD]),
    ],
)
def test_each_image_gets_a_final_release_of_the_named_python(tmp_path, programs, variables, steps):
    ran, log = set_up(tmp_path, programs, **variables)
    assert ran.returncode == 0, ran.stderr
    assert log == [*steps, *INSTALL]


def test_the_build_fails_rather_than_grade_on_a_release_candidate(tmp_path):
    ran, log = set_up(tmp_path, "curl tar", DOWNLOADED="candidate")
    assert (ran.returncode, log) == (1, [DOWNLOAD])
    assert "No final release of Python 3.12" in ran.stderr
