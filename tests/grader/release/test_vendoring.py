import subprocess
import sys

from grader.kinds.registry import KINDS
from grader.release.vendoring import grader_files, searchlab_files


def test_every_kind_can_be_imported_from_the_copy_alone_without_pandas(tmp_path):
    modules = [
        "grader.release.student.plugin",
        *{f"grader.kinds.{name.partition(':')[0]}" for row in KINDS.values() for name in row[:2]},
    ]
    files = grader_files(modules) | searchlab_files()
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    code = f"import sys, grader, {', '.join(modules)}; print(grader.__file__, 'pandas' in sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert ran.stdout == f"{tmp_path / 'grader/__init__.py'} False\n", ran.stderr
    assert not [
        name for name in files if name.startswith(("grader/release/templates", "grader/course/roster"))
    ]
