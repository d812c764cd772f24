"""Gradescope: folders named `submission_<id>`, and a file that says whose each is."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from grader.course.dates import moment
from grader.course.intake.limits import MB, Refused
from grader.course.intake.nodes import Node
from grader.course.systems.layout import HandIn, Layout
from grader.errors import InputError
from grader.submission import Origin
from grader.text import decode

METADATA = "submission_metadata.yml"
METADATA_BYTES = 500 * MB
# Ruby leaves `...` lines between entries, which would end the document. Past results are most of the file.
NOT_NEEDED = re.compile(
    r"^(?:\.\.\. *|  :(?:history|results):.*(?:\n(?:   .*|  -.*|\.\.\. *|) *$)*)$", re.MULTILINE
)


def recognise(nodes: Sequence[Node], known_ids: Collection[str]) -> Layout | None:
    metadata = next((node for node in nodes if node.name == METADATA and node.kind == "file"), None)
    if metadata is None:
        return None
    entries = _entries(metadata)
    attempts: list[HandIn] = []
    unplaced = []
    for node in nodes:
        entry = entries.pop(node.name, None)
        if node.kind == "folder" and (entry is not None or re.fullmatch(r"submission_\d+", node.name)):
            attempts += _attempts(node, entry if isinstance(entry, dict) else {})
        elif node is not metadata:
            unplaced.append(node)
    lost = [f"{METADATA} lists {name}, but the download has no such folder." for name in entries]
    return Layout("gradescope", _told_apart(attempts), unplaced, lost)


def _entries(metadata: Node) -> dict[str, Any]:
    import yaml

    try:
        text = NOT_NEEDED.sub("", decode(metadata.read(METADATA_BYTES)))
        # The base loader leaves every value as text, so the id 007 does not become the number 7.
        entries = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, Refused) as error:
        raise InputError(f"{METADATA} cannot be read; export the submissions again. {error}") from error
    if not isinstance(entries, dict):
        raise InputError(f"{METADATA} lists no submissions; export them again.")
    return entries


def _attempts(folder: Node, entry: dict[str, Any]) -> Iterator[HandIn]:
    """One for each member of a team."""
    submitters = [each for each in entry.get(":submitters") or () if isinstance(each, dict)]
    team = folder.name if len(submitters) > 1 else ""
    for submitter in submitters or [{}]:
        name = _text(submitter, ":name")
        ids = tuple(filter(None, (_text(submitter, ":sid"), _text(submitter, ":email"))))
        remarks = () if ids else (f"{METADATA} gives no id for whoever handed in {folder.name}.",)
        student = ids[0] if ids else f"{folder.name} {name}".strip()
        origin = Origin("gradescope", folder.name, ids, team)
        yield HandIn(student, [folder], origin, name, _time(_text(entry, ":created_at")), remarks=remarks)


def _told_apart(attempts: list[HandIn]) -> list[HandIn]:
    """Students type their own ids, so two may have one. Their addresses are then their ids."""
    owners = defaultdict(set)
    for attempt in attempts:
        owners[attempt.student].add(attempt.origin.ids[-1:])
    return [
        replace(each, student=each.origin.ids[-1], origin=replace(each.origin, ids=each.origin.ids[-1:]))
        if len(owners[each.student]) > 1
        else each
        for each in attempts
    ]


def _text(table: dict[str, Any], key: str) -> str:
    value = table.get(key)
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _time(text: str) -> datetime | None:
    try:
        return moment(text)
    except ValueError:
        return None
