import struct
import tarfile
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.intake import archives, limits
from grader.course.intake.nodes import Node
from grader.course.intake.placing import placed
from grader.course.intake.required_files import wanted_by
from tests.grader.course.intake.packing import CODE, SEARCH, tarred, written, zipped


def read(data, name="hw.zip", beside=()):
    return placed("s001", [Node(name, "file", len(data), lambda: data), *beside], wanted_by(SEARCH))


def patched(data, offset, value, form="<I"):
    """With a field of the zip's last directory entry changed."""
    data = bytearray(data)
    struct.pack_into(form, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


def claiming(size, data):
    return patched(data, 24, size)


def test_entries_that_climb_out_are_left_out_and_flagged():
    submission = read(zipped({"search.py": CODE, "../up.py": "", "a/../../../b.py": "", "..\\c.py": ""}))
    assert submission.files == {"search.py": CODE}
    assert "../up.py" in submission.flags[0]


def test_links_in_archives_are_not_followed():
    in_zip = zipfile.ZipInfo("search.py")
    in_zip.external_attr = 0o120777 << 16
    soft, hard = tarfile.TarInfo("search.py"), tarfile.TarInfo("Search.py")
    soft.type, hard.type = tarfile.SYMTYPE, tarfile.LNKTYPE
    soft.linkname = hard.linkname = "real.dat"
    for data in (zipped({in_zip: "real.dat"}), tarred({"real.dat": CODE, soft: "", hard: ""})):
        submission = read(data)
        assert submission.files == {}
        assert "Links are not followed" in submission.flags[0]


@given(
    st.lists(
        st.text("aA./\\: \n", min_size=1, max_size=6) | st.sampled_from(["nul.py", "é" * 200, "search.py/a"])
    )
)
def test_whatever_the_names_the_files_can_be_written_inside_one_folder(tmp_path_factory, names):
    files = read(tarred({"search.py": CODE} | dict.fromkeys(names, "x"), "w")).files
    folder = written(tmp_path_factory.mktemp("student"), files)
    assert {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()} == set(files)
    assert files["search.py"] == CODE


def nested(depth):
    return zipped({"search.py": CODE} if depth == 1 else {"inner.zip": nested(depth - 1)})


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: claiming(2**31, zipped({"search.py": CODE, "zeros": "0"})), "limit of 100 MB"),
        (lambda: claiming(3 * 2**20, zipped({"search.py": CODE})), "limit of 2 MB"),
        (lambda: zipped({"search.py": CODE} | {f"{n}.txt": "" for n in range(5000)}, 0), "5,000 files"),
        (lambda: b"PK\x01\x02" * 100_001, "100,000 entries"),
        (lambda: nested(4), "3 archives inside"),
        (lambda: zipped({"a/" * 2000 + "search.py": CODE}), "30 folders inside"),
        (lambda: zipped({"search.py": CODE})[:-30], "damaged"),
        (lambda: tarred({"search.py": CODE})[:-30], "damaged"),
        (lambda: patched(zipped({"search.py": CODE}), 16, 1), "damaged"),
        (lambda: patched(zipped({"search.py": CODE}), 8, 1, "<H"), "password"),
        (lambda: b"Rar!\x1a\x07\x00", "RAR"),
        (lambda: b"", "damaged"),
    ],
)
def test_an_archive_that_cannot_be_read_is_refused_with_its_cause(build, cause):
    submission = read(build())
    assert submission.files == {}
    assert "hw.zip" in submission.refusal
    assert cause in submission.refusal


def test_a_compressed_tar_is_inflated_no_further_than_the_limit():
    data = tarred({"zeros": bytes(4 * limits.MB)})
    with pytest.raises(limits.Refused, match="larger than the limit"):
        archives.opened(Node("hw.tgz", "file", len(data), lambda: data), archives.Quota(size=limits.MB))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_an_entry_that_lies_about_its_size_is_not_inflated(method):
    data = claiming(10, zipped({"search.py": bytes(8 * limits.MB)}, method))
    tracemalloc.start()
    read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * limits.MB


def test_a_virtual_environment_does_not_count_against_the_limits():
    files = {"search.py": CODE, "e/pyvenv.cfg": ""} | {f"e/lib/{n}.py": "" for n in range(5001)}
    assert read(claiming(2**31, zipped(files, 0))).files == {"search.py": CODE}


def test_a_refused_archive_beside_the_wanted_file_is_only_flagged():
    submission = read(nested(4), beside=[Node("search.py", "file", len(CODE), lambda: CODE)])
    assert (submission.files, submission.refusal) == ({"search.py": CODE}, "")
    assert "hw.zip" in submission.flags[0]


def test_names_that_macos_writes_in_utf8_without_saying_so_are_read_as_utf8():
    data = patched(zipped({"search.py": CODE, "données.txt": "x"}), 8, 0, "<H")
    header = data.rindex(b"PK\x03\x04")
    assert "données.txt" in read(data[: header + 6] + bytes(2) + data[header + 8 :]).files


SOUND = [zipped({"a/search.py": CODE}, method) for method in (0, 8, 12, 14)]
SOUND += [tarred({"a/search.py": CODE}, mode) for mode in ("w", "w:gz", "w:bz2", "w:xz")]


@given(st.sampled_from(SOUND), st.lists(st.tuples(st.integers(0, 260), st.integers(0, 255)), max_size=4))
def test_damage_to_an_archive_is_never_a_crash_and_never_silent(data, changes):
    damaged = bytearray(data)
    for place, value in changes:
        damaged[place % len(data)] = value
    submission = read(bytes(damaged))
    assert submission.files.get("search.py") == CODE or submission.refusal or submission.flags
