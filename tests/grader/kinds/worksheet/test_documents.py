"""The worksheet in a browser. The `page` fixture fails on any console error or network request."""

import json
import re

import pytest

from grader.kinds.worksheet.documents import key_html, worksheet_html
from grader.kinds.worksheet.first_line import PRACTICE
from tests.grader.kinds.worksheet.outsider.student import solved
from tests.grader.kinds.worksheet.posing import issued, posed, total

BOXES = "() => [...document.querySelectorAll('.answer input')].map((box) => box.value)"
# The middle of an arc, node or square, once it is on the screen.
MIDDLE = """([task, label]) => {
    const shape = document.querySelector(`[data-id="${task}"] :is([aria-label="${label}"],
        [aria-label^="arc"][aria-label$="-${label}"], [data-choice="${label}"])`);
    shape.scrollIntoView({ block: "center" });
    const box = (shape.querySelector(".shape, .line") ?? shape).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""
# The sign that a practice sheet gives to each answer.
MARK = """(answers) => answers.map(([task, typed]) => {
    const section = document.querySelector(`[data-id="${task}"]`);
    section.querySelector(".answer input").value = typed;
    document.getElementById("mark").click();
    return section.querySelector(".outcome").textContent[0];
})"""


@pytest.fixture
def show(page, tmp_path):
    def opened(paper, render=worksheet_html, **options):
        path = tmp_path / "worksheet.html"
        path.write_text(render(paper.issued, paper.spec, **options), encoding="utf-8")
        page.goto(path.as_uri())

    return opened


def answer(page, question):
    """With the mouse wherever the page takes clicks, and otherwise field by field."""
    section, typed = page.locator(f'[data-id="{question["id"]}"]'), solved(question)
    if question["type"] == "root-value":
        section.locator(".answer input").press_sequentially(typed)
    elif section.locator(".field").count():
        section.locator(".field").first.focus()
        typed = " ".join(sorted(typed.split(", "))) if "=" in typed else typed
        for value in re.findall(r"(?<!\w)-?(?:\d+|inf)", typed):
            page.keyboard.insert_text(value)
            page.keyboard.press("Tab")
    else:
        for label in re.split(r", |(?<=[A-Z])-", typed):
            page.mouse.click(*page.evaluate(MIDDLE, [question["id"], label]))


@pytest.mark.parametrize("assignment", ["pruning", "tracing"])
def test_a_sheet_answered_by_clicking_survives_a_reload_and_gets_full_marks(page, show, assignment):
    show(paper := issued(assignment))
    for question in paper.given.values():
        answer(page, question)
    before = page.evaluate(BOXES)
    page.reload()
    assert page.evaluate(BOXES) == before
    with page.expect_download() as saving:
        page.click("#save")
    assert saving.value.suggested_filename == "answers.txt"
    marking = paper.mark(saving.value.path().read_bytes())
    assert (total(marking), marking.flags, marking.notes) == (100, [], [])

    show(issued(assignment, "s002"))
    assert not any(page.evaluate(BOXES))


def test_an_arc_is_pruned_and_restored_from_the_keyboard(page, show):
    show(posed("pruned-arcs", tree=[[3, 5], [2, 9]]))
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.evaluate(BOXES) == ["B"]
    assert page.get_by_role("button", name="arc A-B", pressed=True).count() == 1
    page.keyboard.press("Space")
    assert page.evaluate(BOXES) == [""]


def test_a_field_keeps_what_was_typed_on_the_line_below_it(page, show):
    show(posed("node-values", tree=[[3, 5], [2, 9]]))
    page.fill(".answer input", "c = 2; a = 3")
    page.get_by_label("B", exact=True).fill("3")
    assert page.evaluate(BOXES) == ["A=3, B=3, C=2"]


def test_the_page_holds_no_answers():
    for assignment in ("pruning", "tracing"):
        paper = issued(assignment)
        html = worksheet_html(paper.issued, paper.spec)
        entries = [json.loads(data) for data in re.findall("data-entry='([^']*)'", html)]
        assert len(entries) == len(paper.given)
        assert {key for entry in entries for key in entry} <= {
            "mode",
            "choices",
            "template",
            "blanks",
            "how",
            "labels",
            "tree",
        }
        assert {node["value"] for entry in entries for node in entry.get("tree", []) if node["player"]} <= {
            ""
        }
        assert 'class="solution"' not in html


def retyped(right):
    """The answer in other forms, and some that are nearly it."""
    parts = right.split(", ")
    forms = [right, right.lower(), "; ".join(parts), ", ".join(parts[::-1]), ", ".join(parts[:-1]) or "no"]
    return [*forms, re.sub(r"\w+=", "", right), right.replace("alpha", "α"), right.replace("1", "0")]


@pytest.mark.parametrize("assignment", ["pruning", "tracing"])
def test_a_practice_sheet_marks_as_the_grader_does(page, show, assignment):
    show(paper := issued(assignment, secret=PRACTICE), practice=True)
    right = [[task, solved(question)] for task, question in paper.given.items()]
    tried = [[task, form] for task, typed in right for form in dict.fromkeys(retyped(typed))]
    for (task, typed), sign in zip(tried, page.evaluate(MARK, tried), strict=True):
        assert sign == "?" or (sign == "✓") == (paper.credit(typed, task) == 1), (task, typed)
    assert set(page.evaluate(MARK, right)) == {"✓"}
    assert page.text_content("#progress") == f"{len(paper.given)} of {len(paper.given)} right"


def test_a_practice_sheet_reads_a_range_in_its_usual_forms(page, show):
    show(posed("leaf-range", tree=[[4, 7], [0, 9]], unknown="F", node="G", when="visited"), practice=True)
    signs = dict.fromkeys(["F >= 5", "f ≥ 5", "5 <= F", "F > 4", "[5, inf)", "(4, ∞)", "4 < F < inf"], "✓")
    signs |= dict.fromkeys(["F >= 4", "F <= 5", "[4, inf)", "F = 5"], "✗") | {"large": "?"}
    assert page.evaluate(MARK, [["q", typed] for typed in signs]) == list(signs.values())


def test_on_paper_there_are_no_buttons_and_on_a_phone_nothing_overflows(page, show):
    page.set_viewport_size({"width": 360, "height": 700})
    for render in (key_html, worksheet_html):
        show(issued("pruning"), render)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.emulate_media(media="print")
    assert page.locator("button:visible").count() == 0
    assert page.get_by_text("Name:").is_visible()
