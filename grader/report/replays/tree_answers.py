"""How the leaves that a student read, or the arcs that they pruned, differ from the algorithm's."""

from collections import Counter

from grader.report.pictures.svg import badge, group, text
from grader.report.pictures.tree import TreeDrawing
from grader.scenes import TreeReplay

SIGNS = {"right": "✓", "missed": "!", "extra": "✗"}


def leaf_verdicts(replay: TreeReplay) -> dict[int, str]:
    """Each wrong leaf: `extra` for a leaf read needlessly, and `missed` for one wrongly skipped."""
    if replay.student_reads is None:
        return {}
    needed, read = {step.node for step in replay.steps if step.event == "read"}, set(replay.student_reads)
    return {leaf: "missed" if leaf in needed else "extra" for leaf in sorted(needed ^ read)}


def arc_verdicts(replay: TreeReplay, drawing: TreeDrawing) -> dict[int, str]:
    """A word for each arc: `right`, `missed`, or `extra` for an arc wrongly pruned.

    Naming an arc below a cut is right too.
    """
    if replay.student_cuts is None:
        return {}
    cuts = [arc for step in replay.steps for arc in step.skipped]
    named = [arc for arc in replay.student_cuts if arc in drawing.parents]
    pruned, covered = ({at for arc in arcs for at in drawing.subtree(arc)} for arcs in (cuts, named))
    verdicts = {arc: "right" if arc in pruned else "extra" for arc in named}
    return verdicts | {arc: "missed" for arc in cuts if arc not in covered}


def leaf_marks(replay: TreeReplay, drawing: TreeDrawing) -> str:
    """Under each leaf, its place in the student's order and a word for what is wrong."""
    reads, verdicts = replay.student_reads or [], leaf_verdicts(replay)
    times, marks = Counter(reads), []
    for leaf in sorted((times.keys() | verdicts.keys()) & drawing.places.keys()):
        (x, y), verdict = drawing.places[leaf], verdicts.get(leaf, "")
        parts = [drawing.outline("verdict", leaf)] if verdict else []
        if drawing.nodes[leaf].player is None:
            if leaf in times:
                place = reads.index(leaf)
                parts.append(
                    badge(
                        "student wrong" if place == replay.illegal_read else "student",
                        x,
                        y + 44,
                        str(place + 1),
                    )
                )
            word = verdict or (f"×{times[leaf]}" if times[leaf] > 1 else "")
            parts.append(text("word", x, y + (62 if leaf in times else 44), word))
        marks.append(group(verdict, parts, data_leaf=leaf))
    return "".join(marks)


def arc_marks(verdicts: dict[int, str], drawing: TreeDrawing) -> str:
    return "".join(
        group(verdict, [badge(verdict, *drawing.along(arc, 0.76), SIGNS[verdict])], data_cut=arc)
        for arc, verdict in verdicts.items()
    )
