import json

import pytest

from grader.errors import InputError
from grader.release import writing
from grader.release.writing import MANIFEST, write_release


def release(folder, force=False, **files):
    contents = {name.replace("__", "/"): text.encode() for name, text in files.items()}
    return write_release(folder, contents, "lab", "students", force)


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST]
    return {path.name: path.read_text() for path in paths}


def test_a_second_release_updates_and_removes_only_what_nobody_edited(tmp_path):
    release(tmp_path, same="1\n", edited="1", old__gone="1", old_edited="1")
    (tmp_path / "same").write_bytes(b"1\r\n")
    for name in ("edited", "old_edited", "mine", "new"):
        (tmp_path / name).write_text("mine")
    for _ in range(2):
        assert release(tmp_path, same="2", edited="2", new="2") == ["edited", "new", "old_edited"]
    assert contents(tmp_path) == {"same": "2"} | dict.fromkeys(
        ["edited", "old_edited", "mine", "new"], "mine"
    )
    assert not (tmp_path / "old").exists()
    assert release(tmp_path, force=True, same="2", edited="2", new="2") == []
    assert contents(tmp_path) == {"same": "2", "edited": "2", "new": "2", "mine": "mine"}


def test_a_release_that_was_cut_short_can_be_followed_by_another(tmp_path, monkeypatch):
    def full_at_b(path, content, write=writing.write_atomically):
        if path.name == "b":
            raise OSError("No space left on device")
        write(path, content)

    release(tmp_path, a="1", b="1")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(writing, "write_atomically", full_at_b)
        release(tmp_path, a="2", b="2")
    assert release(tmp_path, a="3", b="3") == []


def test_the_list_of_files_cannot_reach_outside_the_folder(tmp_path):
    (tmp_path / "thesis").write_text("mine")
    release(tmp_path / "out", a="1")
    manifest = json.loads((tmp_path / "out" / MANIFEST).read_text())
    (tmp_path / "out" / MANIFEST).write_text(json.dumps(manifest | {"files": {"../thesis": []}}))
    release(tmp_path / "out", force=True, a="1")
    assert (tmp_path / "thesis").read_text() == "mine"


def test_another_assignments_release_is_not_written_over(tmp_path):
    release(tmp_path, a="1")
    with pytest.raises(InputError, match="holds the release of `lab` for students"):
        write_release(tmp_path, {}, "games", "students", True)
