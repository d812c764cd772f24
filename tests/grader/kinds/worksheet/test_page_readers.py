"""The page and the grader read and mark every answer alike."""

import random
import re

import pytest

from grader.kinds.worksheet.documents import worksheet_html
from grader.kinds.worksheet.parsing import plain
from grader.kinds.worksheet.scoring import verdict_on
from tests.grader.kinds.worksheet.posing import issued, posed
from tests.grader.kinds.worksheet.test_conventions import NAMED, TOWNS
from tests.grader.kinds.worksheet.test_ranges import FORMS

# For each text: its problem, its caution, what the page takes it to say, and its mark.
READ = """(tried) => tried.map(([task, typed]) => {
    const entry = entries.find((each) => each.id === task);
    entry.box.value = typed;
    const { value, problem } = entry.read();
    const spelt = () => {
        if (value instanceof Map)
            return [...value].map(([name, each]) => `${name}=${spellNumber(each)}`).join(", ");
        if (entry.mode === "verdict")
            return [value.holds ? "yes" : "no", ...value.witnesses.flat()].join(", ");
        if (entry.template) return value.map((span) => `[${span.map(spellNumber)}]`).join(" or ") || "none";
        return value.join(", ") || "none";
    };
    return [Boolean(problem), value?.caution ?? "", value ? spelt() : "", markOf(entry)[0] === "passed"];
})"""
DOCUMENTED = [
    *("7", "A=3, B=-2", "B", "E, C-G", "none", "K, L, N", "alpha=3, beta=inf", "K=0, L=1", "1, 2, 5", "5"),
    *(
        "S, B, A, G",
        "a-star",
        "yes",
        "no",
        "no, B",
        "no, A-B",
        "B-E",
        "(B, E)",
        "(F, N)",
        "(H, R), (D, J)",
        "K-W",
    ),
    *(
        "alpha = - 4",
        "α = 3, β = ∞",
        "alpha=3, beta=?",
        "infinity",
        "4.5",
        "1.0",
        "9/2",
        ".5",
        "1/0",
        "1,110",
        "A, C",
    ),
    *(
        "S -> D -> G",
        "S | S A D | S A B D G",
        "limit 0: S; limit 1: S A B",
        "S(0) A (g = 1)",
        "no path",
        "[]",
    ),
    *("No: h(C) = 4 > 2", "inconsistent (A, C)", "Yes, it’s admissible", "(1, 2)", "# later", "constructor"),
]
NOISE = [
    *" ,;-()[]=:./<>0159",
    "->",
    " – ",
    " and ",
    " to ",
    " or ",
    "inf",
    "no",
    "é",
    "α",
    "# x",
    "A",
    "B",
    "S",
    "K",
]
SHAPES = [
    *(str.lower, str.upper, "({})".format, "“{}”.".format, "{} // sure".format),
    *(
        lambda text, joiner=joiner: text.replace(", ", joiner)
        for joiner in ("", " ", ";", " → ", "-", " and ")
    ),
    lambda text: re.sub(r"\w+=", "", text),
    lambda text: text.replace("=", " = ").replace("-", "− "),
    lambda text: re.sub(r"(\w+), (\w+)", r"(\1, \2)", text),
]


def generated(question, rng, count):
    """Right and mistaken answers, retyped and then damaged."""
    for _ in range(count):
        parts = rng.choice([question.solution(), *question.mistakes().values()]).split(", ")
        if rng.random() < 0.3:
            parts[rng.randrange(len(parts))] = rng.choice([*question.entry().choices, "1"])
        text = rng.choice(SHAPES)(", ".join(parts))
        for _ in range(rng.choice([0, 0, 1, 2])):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(["", *NOISE]) + text[at + rng.randint(0, 1) :]
        yield text


def disagreements(page, tmp_path, paper, count):
    (tmp_path / "sheet.html").write_text(
        worksheet_html(paper.issued, paper.spec, practice=True), encoding="utf-8"
    )
    page.goto((tmp_path / "sheet.html").as_uri())
    sheet, rng, tried = paper.issued.sheet, random.Random(0), []
    for task, question in sheet.questions.items():
        ranges = [form for forms in FORMS.values() for form in forms if question.reader == "range"]
        tried += [
            [task, typed] for typed in dict.fromkeys([*DOCUMENTED, *ranges, *generated(question, rng, count)])
        ]
    found = []
    for (task, typed), on_page in zip(tried, page.evaluate(READ, tried), strict=True):
        question, (problem, caution, spelt, right) = sheet.questions[task], on_page
        answer = sheet.read(plain(f"{task}: {typed}")).answers.get(task)
        if answer is None or answer.problem:
            agrees = (problem, spelt) == (answer is not None, "")
        else:
            graded = (
                answer.value,
                question.caution(answer.value),
                verdict_on(question, answer.value).credit == 1,
            )
            agrees = bool(spelt) and (question.read(spelt), caution, right) == graded
        if not agrees:
            found.append((task, typed, on_page, answer))
    return found


@pytest.mark.parametrize("count", [40, pytest.param(1500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("assignment", ["pruning", "tracing", "concepts"])
@pytest.mark.slow
def test_the_shipped_sheets_are_read_alike(page, tmp_path, assignment, count):
    assert disagreements(page, tmp_path, issued(assignment), count) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("type", "options"),
    [
        *((type, NAMED) for type in ("pruned-arcs", "node-values", "best-move", "read-order", "reorder")),
        ("leaf-range", NAMED | {"unknown": "Win big", "node": "G"}),
        ("fill-leaves", NAMED | {"skip": "most", "blanks": ["Win big", "F"]}),
        ("node-values", {"levels": ["max", "chance"]}),
        ("expansion-order", TOWNS),
        (
            "consistent",
            {
                "graph": "New York-Iași 1, Iași-G 1",
                "start": "Iași",
                "estimates": {"New York": 2.5, "Iași": 1, "G": 0},
            },
        ),
    ],
)
def test_an_authors_names_and_fractions_are_read_alike(page, tmp_path, type, options):
    assert disagreements(page, tmp_path, posed(type, **options), 600) == []
