import re

import pytest

from grader.report.student import student_page
from grader.scenes import GraphPicture, ReplayedRun, SearchReplay
from tests.grader.report.records import greedy_as_a_star, one_cut, showing, step, through_the_swamp


def seen(page, selector):
    return [
        " ".join(words.split()) for words in page.locator(f"{selector} >> visible=true").all_text_contents()
    ]


def waiting(page):
    return [row.split("\t") for row in page.locator(".waiting-states tbody tr:visible").all_inner_texts()]


def step_number(page):
    (words,) = seen(page, ".says b")
    return int(words.strip("✗Step. "))


def test_a_search_opens_at_the_illegal_step_with_the_legal_pick_marked(show):
    page = show(student_page(showing(greedy_as_a_star())))
    assert seen(page, ".says") == ["✗ Step 2. You expand B, which is not legal. The reference expands A."]
    assert waiting(page) == [["A", "1", "3", "4", "✓ legal"], ["B", "4", "1", "5", "✗ yours"]]
    assert seen(page, "svg .badge.student") == seen(page, "svg .badge.reference") == ["1", "2"]
    assert seen(page, "svg .route") == []


def test_a_search_with_a_legal_order_opens_at_the_end_with_both_paths(show):
    page = show(student_page(showing(through_the_swamp().model_copy(update={"illegal_step": None}))))
    assert seen(page, ".says") == ["Step 5. Your run has ended. The reference stops at (0, 2)."]
    assert page.locator("g:not([hidden]) > .route").count() == 2
    assert "Your path: (0, 0) → (0, 1) → (0, 2)" in page.inner_text("figcaption")


def test_stopping_too_soon_marks_the_goal_as_the_students_pick(show):
    page = show(student_page(showing(greedy_as_a_star().model_copy(update={"illegal_step": 2}))))
    assert seen(page, ".says") == ["✗ Step 3. You stop at G, which is not legal. The reference stops at G."]
    assert waiting(page) == [["A", "1", "3", "4", "✓ legal"], ["G", "6", "0", "6", "✗ yours"]]


def test_giving_up_is_told_apart_from_stopping_at_a_goal():
    replay = greedy_as_a_star()
    lost = replay.model_copy(update={"student": replay.student.model_copy(update={"path": None})})
    assert "You stop with no path. The reference stops at G." in student_page(showing(lost))


def test_a_run_with_no_steps_gets_no_empty_table():
    html = student_page(showing(greedy_as_a_star().model_copy(update={"student": ReplayedRun(steps=[])})))
    assert "No step of yours was recorded." in html and "Waiting at this step" not in html


def test_the_mouse_steps_and_scrubs(show):
    page = show(student_page(showing(through_the_swamp())))
    page.click("[data-do=back]")
    assert waiting(page) == [["(0, 0)", "0", "2", "2", "✓ legal, yours"]]
    assert seen(page, "svg .badge.student") == ["1"]
    steps = []
    for control in (
        "[data-do=back]",
        "[data-do=forward]",
        "[data-step='3']",
        "[data-do=opening]",
        "[type=range]",
    ):
        page.click(control)
        steps.append(step_number(page))
    assert steps == [1, 2, 4, 2, 3]


@pytest.mark.parametrize("focus", [".replay", "[type=range]"])
def test_the_keyboard_steps_only_the_replay_in_focus(show, focus):
    page = show(student_page(showing(through_the_swamp(), greedy_as_a_star())))
    page.locator(focus).first.focus()
    steps = []
    for key in ("ArrowRight", "End", "ArrowRight", "ArrowLeft", "Home"):
        page.keyboard.press(key)
        steps.append(step_number(page.locator(".replay").first))
    assert steps == [3, 5, 5, 4, 1]
    assert step_number(page.locator(".replay").last) == 2


def test_play_runs_from_the_start_pauses_and_stops_at_the_end(page, show):
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    show(student_page(showing(through_the_swamp()))).click("[data-do=play]")
    page.clock.run_for(1700)
    page.press(".replay", " ")
    page.clock.run_for(5000)
    assert step_number(page) == 3
    page.press(".replay", " ")
    page.clock.run_for(9000)
    assert (step_number(page), page.inner_text("[data-do=play]")) == (5, "Play")


@pytest.mark.chromium_only
def test_without_javascript_the_failing_step_and_the_whole_trace_show(browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(
            student_page(showing(greedy_as_a_star(), one_cut(student_reads=[3, 4, 5, 6], illegal_read=3)))
        )
        search, tree = page.locator(".replay").all()
        assert seen(page, "button") == []
        assert step_number(search) == 2
        assert [row[0] for row in waiting(search)] == ["A", "B"]
        assert seen(search, ".trace td:nth-child(2)") == ["S", "B ✗", "stop at G"]
        assert seen(tree, ".reason") == ["α = 3 ≥ β = 2"]
        assert len(seen(tree, ".trace tbody tr")) == 11


def test_a_runaway_search_shows_the_steps_around_the_illegal_one_and_each_states_latest(show):
    steps = [step(turn % 2, (turn % 2, turn, 0)) for turn in range(5000)]
    picture = GraphPicture(names=["S", "A"], edges=[(0, 1, 1), (1, 0, 1)], start=0)
    html = student_page(
        showing(SearchReplay(picture=picture, student=ReplayedRun(steps=steps), illegal_step=3000))
    )
    page = show(html)
    assert len(html.encode()) < 300_000
    assert sorted(seen(page, "svg .badge")) == ["3000", "3001"]
    page.press(".replay", "ArrowLeft")
    assert sorted(seen(page, "svg .badge")) == ["2999", "3000"]


def test_the_bounds_at_a_node_change_and_then_become_the_inequality_of_its_cut(show):
    page = show(student_page(showing(one_cut())))
    history = []
    for frame in (5, 6, 8, 9):
        page.fill("[type=range]", str(frame))
        history.append((seen(page, "[data-bounds='2'] text"), len(seen(page, "[data-skipped='6']"))))
    assert history == [([], 0), (["α = 3", "β = ∞"], 0), (["α = 3", "β = 2"], 0), (["α = 3", "≥ β = 2"], 1)]


@pytest.mark.parametrize(
    ("reads", "illegal", "sentence", "words"),
    [
        ([3, 4, 5, 6], 3, "At C, α = 3 ≥ β = 2, so the algorithm skips G. But you read G.", {6: "extra"}),
        ([3, 5, 6], 1, "The algorithm reads E, which is worth 5. But you read F.", {4: "missed", 6: "extra"}),
        ([3, 3, 4], 3, "Done: the root A is worth 3.", {3: "×2", 5: "missed"}),
        ([3, 4], 2, "The algorithm reads F, which is worth 2. But you read no more leaves.", {5: "missed"}),
    ],
)
def test_a_tree_opens_where_the_reads_part_and_names_each_wrong_leaf(show, reads, illegal, sentence, words):
    page = show(student_page(showing(one_cut(student_reads=reads, illegal_read=illegal))))
    assert seen(page, ".says")[0].endswith(sentence)
    found = {leaf: seen(page, f"[data-leaf='{leaf}'] .word") for leaf in range(3, 7)}
    assert {leaf: word[0] for leaf, word in found.items() if word} == words


@pytest.mark.parametrize(
    ("pruned", "signs"), [([6], {"6": "✓"}), ([], {"6": "!"}), ([4], {"4": "✗", "6": "!"}), ([2], {"2": "✗"})]
)
def test_arcs_pruned_rightly_missed_and_pruned_wrongly_have_different_signs(pruned, signs):
    html = student_page(showing(one_cut(student_cuts=pruned)))
    assert dict(re.findall(r'data-cut="(\d+)".*?>(.)</text>', html)) == signs
