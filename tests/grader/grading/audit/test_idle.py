import pytest

from grader.assignment.loading import load_assignment
from grader.grading.audit.run import audit
from grader.grading.audit.table import audit_text

SETTINGS = """name = "lab"
file = "lab.py"
tasks = [{{ id = "tidy", kind = "function", points = 2 }}]
cases = [{{ arguments = [{}] }}]
"""
REFERENCE = "def key(item):\n    return item\ndef tidy(items):\n    return sorted(items, key=key)\n"
STARTER = (
    "def key(item):\n    raise NotImplementedError\ndef tidy(items):\n    return [*map(key, items[::-1])]\n"
)


@pytest.mark.parametrize(
    ("items", "gaps"),
    [
        ([], ["earns 2 in `tidy`"]),
        ([1, 2], ["code that only returns its argument earns 2 in `tidy`"]),
        ([2, 1], ["the starter's `tidy` earns 2 in `tidy`"]),
        ([2, 3, 1], []),
    ],
)
def test_code_that_does_no_work_and_earns_marks_is_one_gap_for_its_task(tmp_path, items, gaps):
    (tmp_path / "assignment.toml").write_text(SETTINGS.format(items), encoding="utf-8")
    for folder, source in (("reference", REFERENCE), ("starter", STARTER)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "lab.py").write_text(source, encoding="utf-8")
    findings = [each for each in audit(load_assignment(tmp_path), "test-secret") if each.role == "idle"]
    lines = [line for line in audit_text(findings, 1).splitlines() if line.startswith("Gap")]
    assert len(lines) == len(gaps)
    assert all(gap in line for gap, line in zip(gaps, lines, strict=True))
