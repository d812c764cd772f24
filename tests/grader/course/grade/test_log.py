"""The log of marks: any saved files, in any order, give one standing, on the page too."""

import itertools
import json
import shutil

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.assignment.settings import Deduction
from grader.course.by_hand.desk import TEMPLATES
from grader.course.by_hand.entries import Entry, append_entries
from grader.course.by_hand.log import read_log
from grader.course.by_hand.rule import outcome
from grader.course.folder import Folder
from grader.course.scheme import Part, Scheme

TASK = Part(
    id="style",
    title="",
    points=10,
    is_by_hand=True,
    rubric={"a": Deduction(points=3), "b": Deduction(points=0.1)},
)
SCHEME = Scheme(name="small", title="", tasks=[TASK])
BROWSERS = ("a", "a", "b")
"""The marker at each."""
ACTIONS = st.one_of(
    st.fixed_dictionaries(
        {
            "kind": st.just("mark"),
            "points": st.sampled_from([None, 4, 7.5]),
            "rubric": st.sets(st.sampled_from("ab")),
        }
    ),
    st.fixed_dictionaries(
        {
            "kind": st.just("comment"),
            "adjustment": st.sampled_from([-5, -1, 2.2]),
            "line": st.sampled_from([None, 1, 2]),
        }
    ),
    st.just({"kind": "withdrawal"}),
    st.sampled_from(range(3)),  # opens the file that this browser would save
)
HISTORIES = st.lists(
    st.tuples(st.sampled_from(range(3)), ACTIONS, st.sampled_from(["now", "now", "then"])), max_size=8
)


def browsers_after(history):
    """The entries that each browser holds. Each replaces what it can see, as the page does."""
    held = [{}, {}, {}]
    for number, (browser, action, work) in enumerate(history):
        if isinstance(action, int):
            held[browser] |= held[action]
            continue
        found = outcome(TASK, None, [*held[browser].values()], lambda entry: True)
        earlier = {"mark": found.marks, "comment": [], "withdrawal": [*found.comments, *found.marks][:1]}[
            action["kind"]
        ]
        replaces = [id for each in earlier for id in (each.id, *each.replaces)]
        about = {"student": "s1", "task": "style", "work": work, "seen": [each.id for each in found.comments]}
        held[browser][f"e{number}"] = Entry(
            id=f"e{number}", marker=BROWSERS[browser], replaces=replaces, **about, **action
        )
    return [list(each.values()) for each in held]


def standing(entries):
    found = outcome(TASK, None, entries, lambda entry: entry.work == "now")
    return [found.score, bool(found.conflict), bool(found.repeats)]


def saved(entries):
    lines = [json.dumps({"format": 2, "assignment": "small"}), *(each.model_dump_json() for each in entries)]
    return "\n".join(lines) + "\n"


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(history=HISTORIES, cut=st.integers(0, 8))
def test_every_order_of_saving_gives_one_standing_though_each_file_replaces_the_last(tmp_path, history, cut):
    files, earlier_save = browsers_after(history), browsers_after(history[:cut])[0]
    everything = {entry for entries in files for entry in entries}
    folder = Folder(tmp_path)
    folder.private.mkdir(exist_ok=True)
    for order in itertools.permutations(files):
        shutil.rmtree(folder.marks, ignore_errors=True)
        folder.marks.mkdir()
        for entries in (*order, earlier_save, order[0]):
            (folder.marks / "a.jsonl").write_text(saved(entries))
            append_entries(folder, "small", (log := read_log(folder, SCHEME)).unkept)
        assert set(log.entries) == everything
        assert standing(log.entries) == standing([entry for entries in order for entry in entries])


def entry(id, *replaces, kind="comment", marker="a", **fields):
    return Entry(
        id=id, kind=kind, marker=marker, student="s1", task="style", work="now", replaces=replaces, **fields
    )


def test_what_was_undone_stays_undone_and_two_changes_of_one_entry_conflict():
    mark, deduction = entry("m", kind="mark", points=10), entry("d", adjustment=-10)
    undone, corrected = entry("u", "d", kind="withdrawal"), entry("c", "d", adjustment=-5)
    assert standing([mark, undone, deduction]) == [10, False, False]
    assert standing([corrected, mark, deduction]) == [5, False, False]
    assert standing([mark, deduction, undone, corrected]) == [None, True, False]
    assert standing([mark, entry("n", kind="mark", marker="b", points=9)]) == [None, True, False]


def test_a_line_that_a_killed_server_left_unfinished_is_dropped(tmp_path):
    folder = Folder(tmp_path)
    folder.private.mkdir()
    append_entries(folder, "small", [entry("one")])
    folder.log.write_bytes(folder.log.read_bytes() + b'{"id":"tw')
    assert read_log(folder, SCHEME).entries == [entry("one")]
    append_entries(folder, "small", [entry("two")])
    assert read_log(folder, SCHEME).entries == [entry("one"), entry("two")]


def test_the_pages_rule_gives_what_the_gradebooks_does(page):
    cases = []

    @settings(max_examples=200)
    @given(HISTORIES)
    def collect(history):
        cases.append(list({entry: None for entries in browsers_after(history) for entry in entries}))

    collect()
    script = """({task, cases}) => cases.map((entries) => {
        const found = outcome(task, null, entries, "now");
        return [found.score, found.conflict.length > 0, found.repeats.length > 0];
    })"""
    page.add_script_tag(content=(TEMPLATES / "rule.js").read_text("utf-8"))
    sent = [[each.model_dump(mode="json") for each in entries] for entries in cases]
    answers = page.evaluate(script, {"task": TASK.model_dump(), "cases": sent})
    assert answers == list(map(standing, cases))
    assert len({tuple(each) for each in answers}) > 10
