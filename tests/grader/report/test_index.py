import pickle

import pytest

from grader.report import tallies
from grader.report.index import class_page
from grader.report.summary import summarise
from grader.results import Advice, CheckResult, Failure, Lateness
from tests.grader.report.records import result, showing, task, through_the_swamp


def student(id, *tasks, **fields):
    return summarise(result(*tasks, student=id, **fields))


def members(groups):
    return [[one.student for one in group.students] for group in groups]


def listed(page):
    return page.locator("#class tbody th").all_inner_texts()


def test_a_summary_is_small_and_survives_pickling():
    summary = summarise(showing(*[through_the_swamp() for _ in range(20)]))
    assert pickle.loads(pickle.dumps(summary)) == summary
    assert len(pickle.dumps(summary)) < 500


def test_the_distribution_leaves_out_grader_faults_and_absent_students():
    marked = [student("s", task(score=score)) for score in (0, 3, 9.99, 10, 10)]
    others = [student("e", task(score=None, status="error")), student("m", task(score=0), handed_in=False)]
    marks = tallies.marks(marked + others)
    assert marks.bands == [1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 2]
    assert (round(marks.mean, 3), marks.median) == (6.598, 9.99)


def test_a_check_that_was_never_reached_is_not_passed_and_a_grader_fault_is_not_counted():
    check = CheckResult(id="path", title="Path", passed=True, score=5, max_score=5)
    tasks = [
        task(checks=[check]),
        task(score=5, checks=[check]),
        task(score=0),
        task(score=None, status="error"),
    ]
    rate = tallies.pass_rates([student("s", one) for one in tasks])["a_star"]
    assert (rate.passed, rate.total, rate.checks["path"].percent) == (1, 3, 67)


def test_a_rate_is_100_percent_only_when_everyone_passed():
    assert [tallies.Rate("", passed, 1000).percent for passed in (0, 1, 999, 1000)] == [0, 1, 99, 100]


def test_mistakes_are_ranked_by_students_not_by_tasks():
    thrice = student("s1", *(task(name, 0, mistakes=["everywhere"]) for name in "abc"))
    others = [student(name, task(score=0, mistakes=["popular"])) for name in ("s2", "s3")]
    assert members(tallies.mistakes([thrice, *others])) == [["s2", "s3"], ["s1"]]


def test_a_group_shares_a_task_and_a_signature_and_has_no_named_mistake():
    students = [
        student("s1", task("a", 0, signature="x")),
        student("s2", task("a", 0, signature="x")),
        student("named", task("a", 0, signature="x", mistakes=["known"])),
        student("other-task", task("b", 0, signature="x")),
        student("other-way", task("a", 0, signature="y")),
        *(student("unsigned", task("a", 0)) for _ in range(2)),
    ]
    assert members(tallies.unnamed_failures(students)) == [["s1", "s2"]]


def test_shared_worksheets_and_flags_need_a_human():
    students = [
        student("fine", task(), worksheet="own"),
        student("flagged", task(), flags=["Read a private field."]),
        student("twin-1", task(), worksheet="shared"),
        student("twin-2", task(), worksheet="shared"),
    ]
    assert members(tallies.concerns(students)) == [["twin-1", "twin-2"], ["flagged"]]


def test_an_empty_class_still_gets_its_notices():
    assert "Could not place <code>a.py</code>" in class_page("Search", [], ["Could not place `a.py`"])


def test_a_link_reaches_a_report_whose_folder_has_signs_in_its_name(show, tmp_path):
    name = "Ünï #1 50%"
    (tmp_path / "students" / name).mkdir(parents=True)
    (tmp_path / "students" / name / "report.html").write_text("<p>found")
    page = show(class_page("Search", [student(name, task())], []))
    page.click("#class a")
    assert page.inner_text("p") == "found"


def test_the_table_sorts_marks_as_numbers_and_filters(show):
    students = [
        student("s10", task(score=9, mistakes=["broken-heap"]), name="Ünï Códe-01"),
        student("s2", task(score=10), lateness=Lateness(days=1, penalty=1)),
        student("s3", task(score=None, status="error")),
    ]
    page = show(class_page("Search", students, []))
    page.click("#class button:text-is('Mark')")
    assert listed(page) == ["s3", "s10", "s2"]
    page.keyboard.press("Enter")
    assert listed(page) == ["s2", "s10", "s3"]
    page.click("#class th:has-text('Student')")
    assert listed(page) == ["s2", "s3", "s10"]
    for typed in ("uni code", "HEAP"):
        page.fill("#search", typed)
        assert listed(page) == ["s10"]
    page.fill("#search", "")
    for view, expected in {"Late": "s2", "Mistake: broken-heap": "s10"}.items():
        page.select_option("#view", label=view)
        assert listed(page) == [expected]


def test_a_large_class_shows_a_page_of_rows_but_sorts_and_filters_them_all(show):
    page = show(
        class_page("Search", [student(f"s{n:04}", task(score=10 - n / 200)) for n in range(2000)], [])
    )
    assert page.inner_text("#count") == "Showing 200 of 2000"
    page.click("#class th:has-text('a_star')")
    assert "s1999" in listed(page)[:2]
    page.click("#more")
    assert page.locator("#class tbody tr").nth(999).is_visible()
    page.fill("#search", "s0777")
    assert listed(page) == ["s0777"]


def test_html_in_any_text_of_the_class_page_appears_as_text(show):
    tag = "\"'></option><img id=x>"
    check = CheckResult(id=tag, title=tag, passed=True, score=1, max_score=1)
    tasks = (
        task(tag, 0, mistakes=[tag], checks=[check]),
        task("b", 0, signature="x", failure=Failure(code="", fact=tag)),
    )
    page = show(class_page(tag, [student(tag + n, *tasks, name=tag, flags=[tag]) for n in "12"], [tag]))
    assert page.locator("img").count() == 0
    assert listed(page) == [tag + "1", tag + "2"]


@pytest.mark.chromium_only
def test_a_mistake_filters_the_table_and_back_keeps_the_filter_and_order(show, tmp_path):
    advice = [Advice(id="no-pruning", explanation="It never cuts.", hint="")]
    tasks = [task(score=score, mistakes=["no-pruning"], advice=advice) for score in (7, 2)]
    page = show(
        class_page("Games", [student(f"s{place}", each) for place, each in enumerate([*tasks, task()])], [])
    )
    page.click("#mistakes button")
    page.click("#class th:has-text('Mark')")
    assert listed(page) == ["s1", "s0"]
    (tmp_path / "other.html").write_text("<p>Elsewhere")
    page.goto((tmp_path / "other.html").as_uri())
    page.evaluate("setTimeout(() => history.back(), 50)")  # going at once may cut the call short
    page.wait_for_selector("#class.paged")
    assert listed(page) == ["s1", "s0"]
    assert page.locator("#view option:checked").inner_text().startswith("Mistake: no-pruning")
