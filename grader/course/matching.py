"""Finds each submission's owner on a roster. Where two people fit, or the evidence disagrees, nobody."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from grader.course.roster import Member, Roster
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
    entries: dict[str, list[Member]] = field(default_factory=dict)
    """By the claim's student. A team has several."""
    by_name: list[str] = field(default_factory=list)
    """The students who were matched on nothing but their name."""
    contested: dict[str, list[Member]] = field(default_factory=dict)
    """Unmatched students, with the entries that they might be."""
    disputed: set[str] = field(default_factory=set)
    """Those of the contested whose id, name and address are not one student's."""
    teams: set[str] = field(default_factory=set)
    unknown_teams: list[str] = field(default_factory=list)
    """Submissions that seem to be under a group's name, where the roster does not say who is in it."""

    def spoken_for(self) -> set[str]:
        """The ids on the roster that have a submission, or may have one."""
        return {
            entry.student for each in (*self.entries.values(), *self.contested.values()) for entry in each
        }


def match(claims: Sequence[Claim], roster: Roster) -> Matches:
    """The owners of the submissions. The surest evidence is tried first: ids, then names, then affixes."""
    matcher = _Matcher([claim for claim in claims if not claim.origin.is_anonymous], roster)
    matcher.teams()
    matcher.disputes()
    matcher.pair(lambda claim: claim.ids[:1], lambda entry: entry.ids[:1], is_possible)
    matcher.pair(lambda claim: claim.ids, lambda entry: entry.ids, is_possible)
    matcher.pair(lambda claim: map(loose, claim.ids), lambda entry: map(loose, entry.ids), is_possible)
    matcher.pair(lambda claim: map(_bare, claim.ids), _bare_ids, matcher.is_likely)
    sure = set(matcher.found.entries)
    matcher.pair(_claimed_name, lambda entry: _spellings(entry.name), matcher.is_namesake, everyone=True)
    matcher.found.by_name = [student for student in matcher.found.entries if student not in sure]
    matcher.affixes()
    matcher.unknown_teams()
    return matcher.found


def owners_of(ids: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """The student to whom each id belongs. `ids` is by student. Leaves out an id that two students have."""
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

    def _settle(self, claim: Claim, entries: list[Member]) -> None:
        self.found.entries[claim.student] = entries
        self.found.contested.pop(claim.student, None)
        self.taken.update(entry.student for entry in entries)

    def _open(self) -> list[Claim]:
        closed = self.found.entries.keys() | self.found.disputed
        return [claim for claim in self.claims if claim.student not in closed]

    def teams(self) -> None:
        """Moodle names a team's folder with the group's id, which may equal someone's participant id."""
        claims = [claim for claim in self.claims if claim.origin.system == "moodle" and claim.name]
        claims = [
            claim
            for claim in claims
            if not any(_same_name(claim.name, entry.name) for entry in self._holders(claim.ids[0]))
        ]
        columns: dict[int, dict[str, list[Member]]] = defaultdict(lambda: defaultdict(list))
        for entry in self.roster.entries if claims else ():
            for place, group in enumerate(entry.groups):
                if squashed(group):
                    columns[place][squashed(group)].append(entry)
        names = {squashed(claim.name) for claim in claims}
        members = max(columns.values(), key=lambda column: len(names & column.keys()), default={})
        for claim in claims:
            if squashed(claim.name) in members:
                self._settle(claim, members[squashed(claim.name)])
                self.found.teams.add(claim.student)

    def disputes(self) -> None:
        """Sets aside each claim whose id, name and address are not one student's."""
        for claim in self._open():
            addresses = [each for each in claim.ids[1:] if "@" in each]
            by_id = [found for each in (claim.ids[0], *addresses) if (found := self._holders(each))]
            holders = {entry.student: entry for found in by_id for entry in found}
            namesakes = self._by_name.get(squashed(claim.name), [])
            agreed = [
                entry
                for entry in holders.values()
                if all(entry in found for found in by_id) and self._may_be(claim, entry, namesakes)
            ]
            if claim.origin.disputed or (holders and not agreed):
                suspects = holders | {entry.student: entry for entry in namesakes}
                self.found.contested[claim.student] = list(suspects.values())
                self.found.disputed.add(claim.student)

    def _may_be(self, claim: Claim, entry: Member, namesakes: list[Member]) -> bool:
        """Whether the name allows what the id says."""
        if claim.origin.system == "moodle" and self.found.teams:
            return _same_name(claim.name, entry.name)
        if not entry.name or not self._has_name(claim) or _same_name(claim.name, entry.name):
            return True
        if namesakes or claim.origin.system == "moodle":
            return False
        if claim.origin.system != "gradescope":
            return True  # the system gave the id, and a name may be a nickname or a Canvas group's
        ours, theirs = ({loose(each) for each in ids if "@" in each} for ids in (claim.ids, entry.ids))
        return bool(ours & theirs) if ours and theirs else shares_a_word(claim.name, entry.name)

    def unknown_teams(self) -> None:
        """Finds the downloads' names that are no student's. Canvas and Moodle put a group's name there."""
        for claim in self.claims:
            if claim.student in self.found.teams or not self._has_name(claim):
                continue
            if squashed(claim.name) in self._by_name:
                continue
            owners = self.found.entries.get(claim.student, [])
            if claim.origin.system == "canvas":
                fits = _same_name if self.roster.system == "canvas" else shares_a_word
                is_team = any(each.name and not fits(claim.name, each.name) for each in owners)
            elif claim.origin.system == self.roster.system == "moodle":
                # One stranger among named students has only left the course.
                is_team = not owners and (claim.student in self.found.disputed or not self._has_individuals)
            else:
                is_team = False
            if is_team:
                self.found.unknown_teams.append(claim.student)

    @cached_property
    def _has_individuals(self) -> bool:
        return bool(self.found.entries.keys() - self.found.teams)

    def _has_name(self, claim: Claim) -> bool:
        return bool(squashed(claim.name)) and not (claim.origin.system == "moodle" and self._is_blind)

    @cached_property
    def _is_blind(self) -> bool:
        """Blind marking calls everyone `Participant`, in the site's language."""
        names = {squashed(claim.name) for claim in self.claims}
        row = self.roster.entries[0].row if self.roster.entries else None
        word = re.sub(r"\d", "", squashed(row.text(0))) if row else ""
        return names == {word} or (len(names) == 1 < len(self.claims) and names.isdisjoint(self._by_name))

    def _holders(self, known: str) -> list[Member]:
        return self._by_id.get(loose(known), [])

    @cached_property
    def _by_id(self) -> dict[str, list[Member]]:
        return _indexed(self.roster.entries, lambda entry: set(map(loose, entry.ids)))

    @cached_property
    def _by_name(self) -> dict[str, list[Member]]:
        return _indexed(self.roster.entries, lambda entry: _spellings(entry.name))

    def pair(
        self,
        claim_keys: Callable[[Claim], Iterable[str]],
        entry_keys: Callable[[Member], Iterable[str]],
        allowed: Callable[[Claim, Member], bool],
        everyone: bool = False,
    ) -> None:
        """Matches those who share a key with each other alone, among the unmatched or among `everyone`."""
        if not (claims := self._open()):
            return
        index = defaultdict(list)
        for entry in self.roster.entries:
            for key in entry_keys(entry) if everyone or entry.student not in self.taken else ():
                index[key].append(entry)
        fits: dict[str, list[Member]] = {}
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
        self.pair(lambda claim: longest(claim) if claim.student in students else (), _bare_ids, is_possible)

    def is_likely(self, claim: Claim, entry: Member) -> bool:
        """A course system's own number may equal someone else's student number by chance."""
        if not is_possible(claim, entry):
            return False
        if claim.origin.system == "moodle" and self.found.teams:
            return _same_name(claim.name, entry.name)
        if not _internal(claim.ids) or not claim.name or not entry.name:
            return True
        if squashed(claim.name) in _spellings(entry.name):
            return True
        if claim.origin.system == self.roster.system or squashed(claim.name) in self._by_name:
            return False
        return any(word in squashed(claim.name) for word in _words(entry.name))

    def is_namesake(self, claim: Claim, entry: Member) -> bool:
        """Blackboard uses one id everywhere, so there another id is another person."""
        return is_possible(claim, entry) and not claim.origin.system == self.roster.system == "blackboard"


def is_possible(claim: Claim, entry: Member) -> bool:
    """Whether the two may be one person: not if one course system has different ids for them."""
    ours, theirs = _internal(claim.ids), _internal(entry.ids)
    return all(theirs.get(system, value) == value for system, value in ours.items())


def _indexed(entries: Iterable[Member], keys: Callable[[Member], set[str]]) -> dict[str, list[Member]]:
    index: dict[str, list[Member]] = {}
    for entry in entries:
        for key in keys(entry):
            index.setdefault(key, []).append(entry)
    return index


def _same_name(one: str, other: str) -> bool:
    """Whether they are one name, but for order, spaces, a middle name, or letters that a download drops."""
    ours, theirs = set(_words(one)), set(_words(other))
    if not ours or not theirs:
        return False
    if theirs <= ours or (len(ours) > 1 and ours <= theirs):
        return True
    return any(squashed(one) in _spellings(each) for each in (other, re.sub(r"[^ -~]", "", other)))


def shares_a_word(one: str, other: str) -> bool:
    return _same_name(one, other) or any(len(word) > 1 and word in squashed(one) for word in _words(other))


def _internal(ids: Iterable[str]) -> dict[str, str]:
    return {found[1]: found[2].lstrip("0") for each in ids if (found := INTERNAL.fullmatch(each))}


def loose(known: str) -> str:
    """The id without letter case, or the leading zeros that a spreadsheet drops."""
    known = unicodedata.normalize("NFC", known).casefold()
    return known.lstrip("0") or "0" if known.isdigit() else known


def _bare(known: str) -> str:
    return loose(found[2] if (found := INTERNAL.fullmatch(known)) else known)


def _bare_ids(entry: Member) -> set[str]:
    ids = set(map(_bare, entry.ids))
    return ids | {each.partition("@")[0] for each in ids}


def _affixes(name: str) -> Iterator[str]:
    for gap in re.finditer(r"[-_ ]", name):
        yield loose(name[: gap.start()])
        yield loose(name[gap.end() :])


@lru_cache(maxsize=2**16)
def _words(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", name).casefold()
    return tuple(re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f'’]", "", letters)))


def squashed(name: str) -> str:
    """The name without spaces, signs, accents or letter case."""
    return "".join(_words(name))


def _spellings(name: str) -> set[str]:
    """With the surname first or last, however many words it has."""
    words = _words(name)
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}


def _claimed_name(claim: Claim) -> list[str]:
    """A folder may be named after its owner."""
    return [squashed(claim.name or ("" if _internal(claim.ids) else claim.ids[0]))]
