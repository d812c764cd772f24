"""Works out what kind of download this is."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from grader.course.intake.archives import Quota, opened
from grader.course.intake.limits import Refused
from grader.course.intake.names import is_clutter
from grader.course.intake.nodes import Node
from grader.course.intake.required_files import Wanted
from grader.course.intake.single import stem_of
from grader.course.systems import plain
from grader.course.systems.layout import Layout
from grader.course.systems.registry import RECOGNISERS
from grader.errors import InputError
from grader.text import listing

MOST_WRAPPERS = 4
NEVER_A_STUDENT = ("__pycache__",)


def layout_of(
    path: Path, top: Sequence[Node], wanted: tuple[Wanted, ...], known_ids: Collection[str], packed: bool
) -> Layout:
    """Whose each entry of a download is.

    `packed` says that `top` is the top of an archive, where a wrapper folder is usual.
    """
    levels = _levels(top)
    for depth, (nodes, _) in enumerate(levels):
        if layout := _course_system(nodes, known_ids):
            return _with_strays(layout, levels[:depth])
    depth = _class_depth(levels, wanted, packed)
    nodes = levels[depth][0]
    if plain.is_one_student(nodes, wanted):
        raise InputError(
            f"{path} looks like one student's work, not a class. Grade it with `tracemark check`, "
            "or give the folder that holds a folder or a zip for each student."
        )
    layout = _with_strays(plain.recognise(nodes, wanted), levels[:depth])
    if not layout.attempts:
        held = f"it holds only {listing(node.name for node in nodes[:5])}" if nodes else "it is empty"
        raise InputError(
            f"{path}: no submissions were found; {held}{' and more' if nodes[5:] else ''}. Give a course "
            "system's download, or a folder with a folder or a zip for each student."
        )
    if depth + 1 < len(levels) and len(list(islice(plain.holders(levels[depth + 1][0], wanted), 2))) == 2:
        only = layout.attempts[0].student
        layout.notices.append(
            f"{only} was taken for one student. If it is the whole class, grade it instead."
        )
    return layout


Level = tuple[list[Node], Node | None]
"""The entries at one depth, and the only folder or archive among them, if there is just one."""


def _levels(top: Sequence[Node]) -> list[Level]:
    levels: list[Level] = []
    with suppress(Refused):
        while len(levels) <= MOST_WRAPPERS:
            nodes = sorted(filter(_matters, top), key=lambda node: node.name)
            containers = list(filter(plain.is_container, nodes))
            # An archive may lie beside the folder that it was unpacked to.
            wrapper = containers[0] if len(set(map(stem_of, containers[:3]))) == 1 else None
            levels.append((nodes, wrapper))
            if wrapper is None:
                break
            top = wrapper.children() if wrapper.kind == "folder" else opened(wrapper, Quota())
    return levels


def _matters(node: Node) -> bool:
    return node.kind == "outside" or not (is_clutter(node.name) or node.name in NEVER_A_STUDENT)


def _course_system(nodes: list[Node], known_ids: Collection[str]) -> Layout | None:
    """A few names that happen to fit do not outvote the folders and zips of a plain class."""
    for recognise in RECOGNISERS:
        layout = recognise(nodes, known_ids)
        if layout and len(layout.attempts) > sum(map(plain.is_container, layout.unplaced)):
            return layout
    return None


def _class_depth(levels: list[Level], wanted: tuple[Wanted, ...], packed: bool) -> int:
    """On disk, a lone folder is a class of one. In an archive it wraps the class, if one lies inside."""
    depth = 0
    while packed and levels[depth + 1 :] and not plain.is_one_student(levels[depth + 1][0], wanted):
        if not plain.recognise(levels[depth + 1][0], wanted).attempts:
            break
        depth += 1
    return depth


def _with_strays(layout: Layout, above: list[Level]) -> Layout:
    strays = [node for nodes, wrapper in above for node in nodes if node is not wrapper]
    return replace(layout, unplaced=[*strays, *layout.unplaced])
