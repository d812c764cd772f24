"""Moodle: folders, or files, named `<Full Name>_<participant id>_assignsubmission_file`."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from grader.intake.layouts.layout import Attempt, Layout, inside
from grader.intake.nodes import Node
from grader.submission import Origin

NAME = re.compile(r"(.*?)_(\d+)_assignsubmission_([a-z]+)(_?)(.*)")


def recognise(nodes: Sequence[Node], known_ids: Collection[str]) -> Layout | None:
    by_participant = defaultdict(list)
    unplaced = []
    for node in nodes:
        found = NAME.fullmatch(node.name)
        if found and (node.kind == "folder" or (node.kind == "file" and found[5])):
            by_participant[found[2]].append((found, node))
        else:
            unplaced.append(node)
    return Layout("moodle", [_attempt(parts) for parts in by_participant.values()], unplaced)


def _attempt(parts: list[tuple[re.Match[str], Node]]) -> Attempt:
    found, node = min(parts, key=lambda part: part[0][3] != "file")
    name, participant = found[1].replace("_", " ").strip(), found[2]
    # Moodle splits the names in a feedback zip at underscores, so the student's name may have none.
    end = f"{found[4]}/" if node.kind == "folder" else "_"
    return Attempt(
        participant,
        [each for found, node in parts for each in inside(node, found[5])],
        Origin(
            "moodle", f"{name}_{participant}_assignsubmission_{found[3]}{end}", (f"moodle:{participant}",)
        ),
        name="" if name == "Participant" else name,
    )
