"""Finds each submission's owner on a roster. Where two people fit, it matches neither."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from grader.course.roster import Entry, Roster
from grader.submission import Origin

INTERNAL = re.compile(r"(canvas|moodle|brightspace|gradescope):(.*)")


class Claim(NamedTuple):
    """Who a submission says that it is from."""

    student: str
    name: str
    origin: Origin

    @property
    def ids(self) -> tuple[str, ...]:
        return self.origin.ids or (self.student,)

    @property
    def shown(self) -> str:
        return f"{self.student} ({self.name})" if self.name else self.student


@dataclass
class Matches:
    entries: dict[str, list[Entry]] = field(default_factory=dict)
    """By the claim's student. A team has several."""
    by_name: list[str] = field(default_factory=list)
    """The students who were matched on nothing but their name."""
    contested: dict[str, list[Entry]] = field(default_factory=dict)
    """Unmatched students, with the entries that they might be."""
    teams: set[str] = field(default_factory=set)

    def spoken_for(self) -> set[str]:
        """The ids on the roster that have a submission, or may have one."""
        return {
            entry.student for each in (*self.entries.values(), *self.contested.values()) for entry in each
        }


def match(claims: Sequence[Claim], roster: Roster) -> Matches:
    """Tries the surest evidence first."""
    matcher = _Matcher(claims, roster)
    matcher.teams()
    matcher.pair(lambda claim: claim.ids[:1], lambda entry: entry.ids[:1], matcher.is_possible)
    matcher.pair(lambda claim: claim.ids, lambda entry: entry.ids, matcher.is_possible)
    matcher.pair(
        lambda claim: map(_loose, claim.ids), lambda entry: map(_loose, entry.ids), matcher.is_possible
    )
    matcher.pair(lambda claim: map(_bare, claim.ids), _bare_ids, matcher.is_likely)
    sure = set(matcher.found.entries)
    matcher.pair(_claimed_name, lambda entry: _spellings(entry.name), matcher.is_namesake, everyone=True)
    matcher.found.by_name = [student for student in matcher.found.entries if student not in sure]
    matcher.affixes()
    return matcher.found


def owners_of(ids: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """`ids` is by student. Leaves out an id that two students have."""
    holders = defaultdict(set)
    for student, own in ids.items():
        for each in (student, *own):
            holders[unicodedata.normalize("NFC", each)].add(student)
    return {each: students.pop() for each, students in holders.items() if len(students) == 1}


class _Matcher:
    def __init__(self, claims: Sequence[Claim], roster: Roster) -> None:
        self.claims, self.roster = claims, roster
        self.found = Matches()
        self.taken: set[str] = set()

    def _settle(self, claim: Claim, entries: list[Entry]) -> None:
        self.found.entries[claim.student] = entries
        self.found.contested.pop(claim.student, None)
        self.taken.update(entry.student for entry in entries)

    def _open(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.student not in self.found.entries]

    def teams(self) -> None:
        """Moodle names a team's folder with the group's id, which may equal someone's participant id."""
        members = defaultdict(list)
        for entry in self.roster.entries:
            members[_squashed(entry.group)].append(entry)
        for claim in self.claims:
            if claim.origin.system == "moodle" and (team := _squashed(claim.name)) and team in members:
                self._settle(claim, members[team])
                self.found.teams.add(claim.student)

    def pair(
        self,
        claim_keys: Callable[[Claim], Iterable[str]],
        entry_keys: Callable[[Entry], Iterable[str]],
        allowed: Callable[[Claim, Entry], bool],
        everyone: bool = False,
    ) -> None:
        """Matches those who share a key with each other alone, among the unmatched or among `everyone`."""
        if not (claims := self._open()):
            return
        index = defaultdict(list)
        for entry in self.roster.entries:
            for key in entry_keys(entry) if everyone or entry.student not in self.taken else ():
                index[key].append(entry)
        fits: dict[str, list[Entry]] = {}
        suitors: dict[str, int] = defaultdict(int)
        for claim in claims:
            sharing = {entry.student: entry for key in claim_keys(claim) if key for entry in index[key]}
            fits[claim.student] = [entry for entry in sharing.values() if allowed(claim, entry)]
            for entry in fits[claim.student]:
                suitors[entry.student] += 1
        for claim in claims:
            entries = fits[claim.student]
            if (
                len(entries) == 1
                and suitors[entries[0].student] == 1
                and entries[0].student not in self.taken
            ):
                self._settle(claim, entries)
            elif entries:
                self.found.contested[claim.student] = entries

    def affixes(self) -> None:
        """Folders named `<classroom>-<assignment>-<username>`, or `<id>_search`: the longest id wins."""
        known = {key for entry in self.roster.entries for key in _bare_ids(entry)}
        folders = [claim for claim in self.claims if claim.origin.system in ("", "folder", "git")]
        # What every name has in it is the course or the assignment, even if it is also someone's id.
        shared = (
            set.intersection(*(set(_affixes(claim.ids[0])) for claim in folders)) if folders[1:] else set()
        )

        def longest(claim: Claim) -> list[str]:
            found = [key for key in _affixes(claim.ids[0]) if key in known and key not in shared]
            return [key for key in found if not any(key != other and key in other for other in found)]

        students = {claim.student for claim in folders}
        self.pair(
            lambda claim: longest(claim) if claim.student in students else (), _bare_ids, self.is_possible
        )

    @staticmethod
    def is_possible(claim: Claim, entry: Entry) -> bool:
        """Not if one course system has different ids for the two."""
        ours, theirs = _internal(claim.ids), _internal(entry.ids)
        return all(theirs.get(system, value) == value for system, value in ours.items())

    def is_likely(self, claim: Claim, entry: Entry) -> bool:
        """A course system's own number may equal someone else's student number by chance."""
        if not self.is_possible(claim, entry):
            return False
        if not _internal(claim.ids) or not claim.name or not entry.name:
            return True
        if _squashed(claim.name) in _spellings(entry.name):
            return True
        if claim.origin.system == self.roster.system or _squashed(claim.name) in self._all_spellings:
            return False
        return any(word in _squashed(claim.name) for word in _words(entry.name))

    @cached_property
    def _all_spellings(self) -> set[str]:
        return {spelling for entry in self.roster.entries for spelling in _spellings(entry.name)}

    def is_namesake(self, claim: Claim, entry: Entry) -> bool:
        """Blackboard uses one id everywhere, so there another id is another person."""
        return (
            self.is_possible(claim, entry) and not claim.origin.system == self.roster.system == "blackboard"
        )


def _internal(ids: Iterable[str]) -> dict[str, str]:
    return {found[1]: found[2].lstrip("0") for each in ids if (found := INTERNAL.fullmatch(each))}


def _loose(known: str) -> str:
    """Without letter case, or the leading zeros that a spreadsheet drops."""
    known = unicodedata.normalize("NFC", known).casefold()
    return known.lstrip("0") or "0" if known.isdigit() else known


def _bare(known: str) -> str:
    return _loose(found[2] if (found := INTERNAL.fullmatch(known)) else known)


def _bare_ids(entry: Entry) -> set[str]:
    ids = set(map(_bare, entry.ids))
    return ids | {each.partition("@")[0] for each in ids}


def _affixes(name: str) -> Iterator[str]:
    for gap in re.finditer(r"[-_ ]", name):
        yield _loose(name[: gap.start()])
        yield _loose(name[gap.end() :])


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f'’]", "", letters))


def _squashed(name: str) -> str:
    return "".join(_words(name))


def _spellings(name: str) -> set[str]:
    """With the surname first or last, however many words it has."""
    words = _words(name)
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}


def _claimed_name(claim: Claim) -> list[str]:
    """A folder may be named after its owner."""
    return [_squashed(claim.name or ("" if _internal(claim.ids) else claim.ids[0]))]
