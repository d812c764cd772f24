import os
import sys

import pytest

from grader.sandbox.inside import scratch


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and long paths")
def test_wiping_copes_with_any_depth_and_follows_no_link(tmp_path, monkeypatch):
    scratch.fill(str(tmp_path), {"outside/kept": b"1", "work/a/b.py": b"2"})
    (tmp_path / "work/a/link").symlink_to(tmp_path / "outside")
    (tmp_path / "work/locked").mkdir(0)
    monkeypatch.chdir(tmp_path / "work")
    for _ in range(1100):
        os.mkdir("deeper")
        os.chdir("deeper")
    scratch.wipe(str(tmp_path / "work"))
    assert (os.listdir(tmp_path / "work"), os.listdir(tmp_path / "outside")) == ([], ["kept"])


@pytest.mark.parametrize("name", ["../x.py", "a/../../x.py", "/x.py"])
def test_no_file_is_written_outside_the_folder(tmp_path, name):
    with pytest.raises(ValueError, match="outside"):
        scratch.fill(str(tmp_path / "work"), {name: b""})
