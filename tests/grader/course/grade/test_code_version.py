from grader.course.workers import code_version


def test_other_code_is_another_edition_and_other_line_ends_are_not(monkeypatch):
    def edition_of(source):
        monkeypatch.setattr(code_version, "grader_files", lambda: [("marks.py", source)])
        return code_version.code_version.__wrapped__()

    assert edition_of(b"mark = 1\n") == edition_of(b"mark = 1\r\n") != edition_of(b"mark = 2\n")
