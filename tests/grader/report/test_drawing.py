import re
import subprocess
import sys
from itertools import permutations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from grader.report.drawing import picture_svg, scene_html
from grader.report.pictures.graph_places import places
from grader.report.student import student_page
from grader.scenes import (
    BoardPicture,
    GraphPicture,
    MazePicture,
    PacmanPicture,
    Table,
    TreeNode,
    TreePicture,
    TreeReplay,
    TreeStep,
)
from tests.grader.report.records import (
    expanding_all,
    greedy_as_a_star,
    one_cut,
    random_graph,
    showing,
    through_the_swamp,
)

OVERLAPS = Path(__file__).with_name("overlaps.js").read_text(encoding="utf-8")


def attribute(picture, name):
    return [
        found.get(name) for found in ElementTree.fromstring(picture_svg(picture)).iterfind(f".//*[@{name}]")
    ]


def random_tree(seed, count):
    """Uneven, with long values, and with a value and a cut's inequality beside every inner node."""
    random, children = Random(seed), [[] for _ in range(count)]
    for node in range(1, count):
        children[random.randrange(node // 2 + 1) if node > 1 else 0].append(node)
    values = [random.choice(["3", "-12", "0.25", "-3e+200"]) for _ in children]
    nodes = [
        TreeNode(name=f"N{at}", player=random.choice(["max", "min", "chance"]), children=below)
        if below
        else TreeNode(name=f"N{at}", value=values[at])
        for at, below in enumerate(children)
    ]
    steps = [
        TreeStep(event="cut", node=at, value=value, reason=f"α = {value} ≥ β = {value}")
        for at, value in enumerate(values)
        if children[at]
    ]
    leaves = [at for at in range(count) if not children[at]]
    return TreeReplay(picture=TreePicture(nodes=nodes), steps=steps, student_reads=leaves)


@pytest.mark.in_both_fonts
@pytest.mark.chromium_only
def test_no_label_of_a_graph_covers_another_label_a_state_or_an_edge(show):
    graphs = [
        random_graph(seed, count) for seed, count in enumerate([1, 2, *range(3, 11)] * 3 + [20, 30, 40])
    ]
    page = show(student_page(showing(*graphs[::2], *map(expanding_all, graphs[1::2] + graphs[2:20:2]))))
    assert page.locator("svg").count() == 42
    assert page.evaluate(OVERLAPS) == []


@pytest.mark.in_both_fonts
def test_no_label_overlaps_where_every_state_has_an_edge_to_every_other(show):
    edges = [(a, b, 1 + 3 * a + b) for a, b in permutations(range(4), 2)]
    page = show(student_page(showing(expanding_all(GraphPicture(names=list("SABG"), edges=edges, start=0)))))
    assert page.evaluate(OVERLAPS) == []


@pytest.mark.in_both_fonts
def test_no_label_of_a_tree_covers_another_label_a_node_or_an_arc(show):
    trees = [random_tree(seed, count) for seed, count in enumerate([1, 2, 5, 9, 15, 15, 40])]
    assert show(student_page(showing(*trees))).evaluate(OVERLAPS) == []


@pytest.mark.parametrize("font", ["serif", "monospace"])
@pytest.mark.in_both_fonts
@pytest.mark.chromium_only
def test_labels_fit_in_a_font_that_the_layout_knows_nothing_of(show, font):
    page = show(student_page(showing(random_tree(3, 15), expanding_all(random_graph(5, 8)))))
    page.eval_on_selector_all("text", f"all => all.forEach(label => label.style.fontFamily = '{font}')")
    assert page.evaluate(OVERLAPS) == []


@pytest.mark.in_both_fonts
@pytest.mark.chromium_only
def test_every_label_of_every_picture_has_its_length_in_any_font(show):
    board = BoardPicture(cells=[["W", "12"], ["i", "#"]], row_labels=["1 2", "3"], column_labels=["1 1", "2"])
    pacman = PacmanPicture(rows=["%%%", "%.%", "%%%"], pacman=(1, 1))
    cut = one_cut(student_reads=[3, 4, 5, 6], illegal_read=3)
    page = show(student_page(showing(board, pacman, cut, greedy_as_a_star(), through_the_swamp())))
    # Of each label, those of later frames too: how far its width is from the one that the layout gave it.
    errors = page.evaluate("""() => {
        document.querySelectorAll("svg [hidden]").forEach((part) => part.removeAttribute("hidden"));
        return [...document.querySelectorAll("svg text")].map((label) => {
            label.style.fontFamily = "serif";
            const size = parseFloat(getComputedStyle(label).fontSize);
            return Math.abs(label.getBBox().width - size * parseFloat(label.getAttribute("textLength")));
        });
    }""")
    assert len(errors) > 80 and all(error < 3 for error in errors)


def test_the_overlap_check_sees_a_label_that_is_moved_onto_a_state(show):
    page = show(student_page(showing(GraphPicture(names=["S"], edges=[], start=0))))
    page.eval_on_selector(".role", "label => label.setAttribute('y', 0)")
    assert "picture 0: start covers node 0" in page.evaluate(OVERLAPS)


def test_a_graph_is_drawn_the_same_in_another_process():
    code = (
        "from grader.report.drawing import picture_svg; from tests.grader.report.records import random_graph;"
        "print(picture_svg(random_graph(5, 12)))"
    )
    root = Path(__file__).parents[3]
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, cwd=root)
    assert ran.stdout.strip() == picture_svg(random_graph(5, 12))


@pytest.mark.parametrize(("back", "lines", "arrows"), [(2, 1, 0), (3, 2, 2)])
def test_opposite_edges_are_one_line_only_where_they_cost_the_same(back, lines, arrows):
    classes = attribute(GraphPicture(names=["A", "B"], edges=[(0, 1, 2), (1, 0, back)]), "class")
    assert (classes.count("line"), classes.count("arrow")) == (lines, arrows)


def test_states_cells_and_arcs_carry_their_numbers():
    assert attribute(GraphPicture(names=["A", "B"], edges=[]), "data-node") == ["0", "1"]
    assert attribute(MazePicture(rows=["S#", ".G"]), "data-node") == ["0", "2", "3"]
    assert attribute(BoardPicture(cells=[[None, "X"], ["#", ""]]), "data-node") == ["1", "2", "3"]
    assert attribute(one_cut().picture, "data-node") == list("0123456")
    assert attribute(one_cut().picture, "data-arc") == list("123456")


def test_a_click_near_an_arc_or_inside_a_node_reaches_it(show):
    page = show(student_page(showing(one_cut().picture)))
    hit = """(part, aside) => {
        part.scrollIntoView();
        const box = part.getBoundingClientRect();
        const found = document.elementFromPoint(box.x + box.width / 2 + aside, box.y + box.height / 2);
        return {...found.parentNode.dataset};
    }"""
    assert page.eval_on_selector("[data-arc='6'] .line", hit, 7) == {"arc": "6"}
    assert page.eval_on_selector("[data-node='2'] .shape", hit, 0) == {"node": "2"}


@pytest.mark.parametrize(
    "scene",
    [
        GraphPicture(names=[], edges=[]),
        GraphPicture(
            names=["", "x" * 500], edges=[(0, 1, float("inf"))] + [(0, 1, cost) for cost in range(12)]
        ),
        MazePicture(rows=[]),
        BoardPicture(cells=[]),
        TreePicture(nodes=[]),
        TreeReplay(
            picture=TreePicture(nodes=[TreeNode(name="A", value="1")]),
            steps=[],
            student_reads=[],
            illegal_read=0,
        ),
        expanding_all(GraphPicture(names=[], edges=[])),
    ],
)
def test_a_scene_with_little_or_nothing_in_it_is_still_drawn(scene):
    drawn = re.search("<svg.*</svg>", scene_html(scene))[0].replace(" hidden", "")
    assert min(map(float, ElementTree.fromstring(drawn).get("viewBox").split()[2:])) > 0


def test_scenes_that_differ_in_one_field_are_not_mistaken_for_each_other():
    plain, marked = (Table(header=["a"], rows=[["1"]], marked_rows=rows) for rows in ([], [0]))
    assert "← here" not in scene_html(plain)
    assert "← here" in scene_html(marked)


def test_a_short_chain_is_drawn_level_from_its_start():
    assert places(4, ((2, 0), (0, 3), (3, 1)), 2) == (-0.5, 1.5, -1.5, 0.5)
