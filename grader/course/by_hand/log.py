"""Reads every file in a graded folder's `marks/` into one log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from grader.course.by_hand.entries import Entry, read_entries
from grader.course.by_hand.typed import read_typed
from grader.course.folder import Folder
from grader.course.intake.names import is_clutter
from grader.course.scheme import Scheme
from grader.errors import InputError

TABLES = (".csv", ".tsv", ".txt", ".xlsx")
COPY_MARK = re.compile(r"^copy of |([ _-]*(\(\d+\)|\([^()]*copy[^()]*\)|copy( \d+)?|old|new|final|v\d+))+$")


@dataclass
class Log:
    entries: list[Entry] = field(default_factory=list)
    """Each once, in an order that does not depend on the files that the pages saved."""
    sources: dict[str, str] = field(default_factory=dict)
    """The file of each typed entry, by its id."""
    personal: set[str] = field(default_factory=set)
    """The entries that are not for a student's teammates."""
    unkept: list[Entry] = field(default_factory=list)
    """What pages have saved, and the folder's own log does not have yet."""
    saved_twice: dict[str, str] = field(default_factory=dict)
    """For each student on whom two saves of one typed file differ, the two files."""


def read_log(folder: Folder, scheme: Scheme) -> Log:
    log, saved, typed = Log(), dict[Entry, None](), dict[str, Entry]()
    tables: dict[Path, list[Entry]] = {}
    kept: set[Entry] = set()
    for path in sorted(
        path for path in folder.marks.glob("*") if not (is_clutter(path.name) or path.name[0] == "~")
    ):
        if path.is_file() and ".jsonl" in map(str.lower, path.suffixes):  # a phone may add .txt
            entries = read_entries(path, scheme.name, may_be_cut=path == folder.log)
            saved |= dict.fromkeys(entries)
            kept.update(entries if path == folder.log else ())
        elif path.is_file() and path.suffix.lower() in TABLES:
            rows = read_typed(path, scheme)
            tables[path] = [entry for entry, _ in rows]
            for entry, is_personal in rows:
                typed.setdefault(entry.id, entry)
                log.sources.setdefault(entry.id, path.name)
                log.personal.update([entry.id] * is_personal)
        else:
            raise InputError(
                f"{path}: is not understood. `marks` holds only what a marker's page saved, and tables as "
                "CSV, TSV or .xlsx. Save it as one of those, or move it away."
            )
    log.entries = [*typed.values(), *sorted(saved, key=lambda entry: (entry.time, entry.id))]
    log.unkept = [entry for entry in saved if entry not in kept]
    log.saved_twice = dict(_saved_twice(tables))
    return log


def _saved_twice(tables: dict[Path, list[Entry]]) -> Iterator[tuple[str, str]]:
    """Two tables are alike if their names are, or if more than half of the shorter is in the longer."""
    rows = {path: {entry.id: entry for entry in entries} for path, entries in tables.items()}
    names = {path: COPY_MARK.sub("", path.stem.casefold()) for path in tables}
    for one, other in combinations(tables, 2):
        common = len(rows[one].keys() & rows[other].keys())
        if names[one] == names[other] or 2 * common > max(2, min(len(rows[one]), len(rows[other]))):
            both = rows[one] | rows[other]
            for id in rows[one].keys() ^ rows[other].keys():
                yield both[id].student, f"{one.name} and {other.name}"
