"""Lays a student's files out as they would be in a clean folder."""

import re
import sys
from collections.abc import Sequence

from grader.course.intake import limits
from grader.course.intake.choosing import Candidate, Remarks, candidates, choice, some_of
from grader.course.intake.inventory import Inventory, Item, Place, inventory
from grader.course.intake.limits import Refused
from grader.course.intake.names import UNPORTABLE, Likeness, is_archive, module_name, taken_apart
from grader.course.intake.nodes import Node
from grader.course.intake.required_files import Wanted
from grader.course.intake.source import normalised
from grader.submission import Submission

NOT_DATA = (
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".xls", ".xlsx", ".html", ".ipynb"),
    *(".png", ".jpg", ".jpeg", ".gif", ".heic", ".mp4", ".mov", ".exe", ".dll", ".so", ".pyd", ".dylib"),
)
LONGEST_PATH = 150
IMPORT = re.compile(
    rb"^[ \t]*(?:from[ \t]+\.*(\w+)|(?:from[ \t]+\.+[ \t]*)?import[ \t]+([\w., \t]+))", re.MULTILINE
)


def placed(student: str, nodes: Sequence[Node], wanted: Sequence[Wanted]) -> Submission:
    found = inventory(nodes)
    remarks = Remarks(refusals=found.refusals)
    chosen: dict[str, Candidate] = {}
    spoken_for: set[int] = set()
    names = [each.name for each in wanted]
    for each in wanted:
        if options := candidates(each, found.files, names, remarks):
            chosen[each.name] = choice(each, options, [one.item.folder for one in chosen.values()], remarks)
            spoken_for.update(map(id, _copies(chosen[each.name], options)))
    documents = {
        each.name: chosen[each.name].content for each in wanted if each.is_document and each.name in chosen
    }
    folder = _Folder({name: each.content for name, each in chosen.items() if name not in documents}, remarks)
    rest = [item for item in found.files if id(item) not in spoken_for]
    homes = list(dict.fromkeys(each.item.folder for name, each in chosen.items() if name.endswith(".py")))
    unused = folder.fill(rest, homes) if rest else []
    if any(homes):
        reached = folder.fill_from_above(found.files, homes)
        unused = [item for item in unused if id(item) not in reached]
    _account_for(found, unused, [name for name in names if name not in chosen], remarks)
    refusal = "" if chosen else " ".join(remarks.refusals[:3])
    for left_out in remarks.refusals[:10] if chosen else ():
        remarks.tell_both(f"Left out: {left_out}")
    return Submission(
        student,
        folder.files,
        notes=tuple(remarks.notes),
        flags=tuple(remarks.flags),
        refusal=refusal,
        documents=documents,
    )


def _copies(chosen: Candidate, options: list[Candidate]) -> list[Item]:
    """Those that cannot be helper modules. `algorithms/search.py` beside `search.py` can."""
    home = chosen.item.folder
    return [
        option.item
        for option in options
        if option is chosen or (option.likeness < Likeness.CONTENT and not _is_in_package(option.item, home))
    ]


def _is_in_package(item: Item, home: Place) -> bool:
    below = item.folder[len(home) :]
    return item.folder[: len(home)] == home and bool(below) and all(map(str.isidentifier, below))


def _account_for(found: Inventory, unused: list[Item], missing: list[str], remarks: Remarks) -> None:
    if links := [item for item in found.unsafe if item.node.kind == "link"]:
        remarks.tell_both(f"Links are not followed, so these were left out: {some_of(links)}.")
    if outside := [item for item in found.unsafe if item.node.kind == "outside"]:
        remarks.tell_both(f"These point outside their archive, and were left out: {some_of(outside)}.")
    if unused:
        remarks.notes.append(f"Not used in grading: {some_of(unused)}.")
    if missing and not remarks.refusals:
        instead = f" Handed in but not used: {some_of(unused)}." if unused else ""
        remarks.flags.append(f"No file was found for {' or '.join(missing)}.{instead}")


class _Folder:
    """The graded files, and whatever lay beside them that their code might import or open."""

    def __init__(self, files: dict[str, bytes], remarks: Remarks) -> None:
        self.files = files
        self.remarks = remarks
        self.size = 0
        self.folders: set[str] = set()
        self.taken = {name.lower(): name for name in files}

    def fill(self, items: list[Item], homes: list[Place]) -> list[Item]:
        """Adds the items that lie in or below the graded files' folders. Returns those left over."""
        within = [(path, home, item) for home in homes for item in items if (path := _path(item, home))]
        used = {id(item) for path, _, item in sorted(within, key=_precedence) if self._add(path, item)}
        return [item for item in items if id(item) not in used]

    def fill_from_above(self, items: list[Item], homes: list[Place]) -> set[int]:
        """Adds what the code imports from the folders above its own. Returns the ids of those items."""
        roots = dict.fromkeys(home[:depth] for home in homes for depth in reversed(range(len(home))))
        used: set[int] = set()
        sought = {"searchlab", *sys.stdlib_module_names}
        while names := self._imported() - sought:
            sought |= names
            for root in roots:
                absent = names - {path.partition("/")[0].removesuffix(".py") for path in self.files}
                for item in items if absent else ():
                    path = _path(item, root)
                    if path and path[0].removesuffix(".py") in absent and self._add(path, item):
                        used.add(id(item))
        return used

    def _imported(self) -> set[str]:
        """The first part of each name that the files import."""
        sources = (content for path, content in self.files.items() if path.endswith(".py"))
        lists = (b"".join(groups).decode() for source in sources for groups in IMPORT.findall(source))
        return {name for names in lists for name in re.findall(r"(?:^|,)\s*(\w+)", names)}

    def _add(self, parts: Place, item: Item) -> bool:
        path = "/".join(parts)
        if not self._has_room(parts, item.node.size):
            return False
        try:
            is_module = path.endswith(".py")
            content = item.node.read(limits.SOURCE_BYTES if is_module else limits.DATA_BYTES)
        except Refused:
            return False
        content = normalised(content) if is_module else content
        if (earlier := self.taken.get(path.lower())) is not None:
            if is_module and self.files[earlier] != content:
                self.remarks.tell_both(f"Two different files could be {earlier}. {item.shown} was not used.")
            return self.files[earlier] == content
        if parts[-1] != item.node.name:
            self.remarks.notes.append(f"{item.shown} was used as {path}.")
        self.files[path], self.taken[path.lower()] = content, path
        self.folders.update(_parents(parts))
        self.size += len(content)
        return True

    def _has_room(self, parts: Place, size: int) -> bool:
        """Whether the file is within the limits, may be data, and could be written there on any system."""
        path = "/".join(parts).lower()
        return (
            len(self.files) < limits.KEPT_FILES
            and self.size + size <= limits.KEPT_BYTES
            and not path.endswith(NOT_DATA)
            and not any(map(UNPORTABLE.search, parts))
            and len(path.encode()) <= LONGEST_PATH
            and path not in self.folders
            and not any(parent in self.taken for parent in _parents(parts))
        )


def _parents(parts: Place) -> list[str]:
    return ["/".join(parts[:depth]).lower() for depth in range(1, len(parts))]


def _path(item: Item, home: Place) -> Place:
    """Relative to `home`, as if every archive had been unpacked where it lay. Empty if it is elsewhere."""
    folder, home = (tuple(part for part in place if not is_archive(part)) for place in (item.folder, home))
    return (*folder[len(home) :], module_name(item.node.name)) if folder[: len(home)] == home else ()


def _precedence(option: tuple[Place, Place, Item]) -> tuple[int, ...]:
    """Modules before data, the graded file's own neighbours first, and proper names before copies."""
    path, home, item = option
    is_data, is_copy = not path[-1].endswith(".py"), path[-1] != item.node.name
    return (
        is_data,
        item.folder[: len(home)] != home,
        len(item.folder) - len(home),
        is_copy,
        -taken_apart(item.node.name)[2],
    )
