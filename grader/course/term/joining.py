"""Finds each student of a term in every folder, though their ids may be spelt or numbered differently."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from grader.course.lateness import composed
from grader.course.matching import Claim, is_possible, loose, match, shares_a_word
from grader.course.roster import Member, Roster
from grader.submission import Origin


@dataclass
class Person:
    member: Member
    """With every id that they have had."""
    is_listed: bool
    """Whether they are on the term's roster."""
    system: str = ""
    rows: dict[int, str] = field(default_factory=dict)
    """Their id in each folder that has them, by the folder's place."""
    doubts: dict[int, str] = field(default_factory=dict)
    """Whose work may be theirs, for a folder that does not have them."""


def joined(folders: Sequence[Sequence[tuple[Claim, bool]]], roster: Roster | None) -> dict[str, Person]:
    """Everyone, by their id in the term. Each folder gives its claims, and whether each has work."""
    people = {each.student: Person(_lasting(each), True) for each in (roster.entries if roster else ())}
    for place, rows in enumerate(folders):
        for has_work in (True, False):  # an absence never takes a student from real work
            claims = [_lasting_claim(claim) for claim, handed_in in rows if handed_in == has_work]
            _join(people, place, claims, roster.system if roster else "", has_work)
    strangers = defaultdict(list)
    for place, rows in enumerate(folders):
        working = {claim.student for claim, handed_in in rows if handed_in}
        strangers[place] = [
            each for each in people.values() if not each.is_listed and each.rows.get(place) in working
        ]
    for person in people.values():
        for place in set(range(len(folders))) - person.rows.keys() - person.doubts.keys():
            if other := next((each for each in strangers[place] if _may_be_one(person, each)), None):
                person.doubts[place] = other.rows[place]
    return people


def _join(people: dict[str, Person], place: int, claims: list[Claim], system: str, has_work: bool) -> None:
    free = [each.member for each in people.values() if place not in each.rows]
    matches = match(claims, Roster(tuple(free), system))
    for claim in claims:
        owners = [people[each.student] for each in matches.entries.get(claim.student, ())]
        is_veiled = claim.student in matches.unknown_teams or claim.origin.is_anonymous
        suspects = free if is_veiled else matches.contested.get(claim.student, [])
        for suspect in suspects if has_work else ():
            people[suspect.student].doubts[place] = claim.student
        if not owners:
            id = composed(claim.student)
            while id in people:
                id += "+"
            owners = [people.setdefault(id, Person(Member(id, claim.name), False, claim.origin.system))]
        for owner in owners:
            owner.rows[place] = claim.student
            if claim.student not in matches.teams:
                ids = tuple(dict.fromkeys((*owner.member.ids, *claim.ids)))
                owner.member = replace(owner.member, ids=ids, name=owner.member.name or claim.name)


def _lasting(member: Member) -> Member:
    return replace(member, ids=_lasting_ids(member.ids))


def _lasting_claim(claim: Claim) -> Claim:
    return claim._replace(origin=replace(claim.origin, ids=_lasting_ids(claim.ids)))


def _lasting_ids(ids: tuple[str, ...]) -> tuple[str, ...]:
    """Moodle numbers its participants afresh for each assignment, so its number says nothing here."""
    numbers = {each.removeprefix("moodle:") for each in ids if each.startswith("moodle:")}
    lasting = tuple(each for each in ids if each.removeprefix("moodle:") not in numbers)
    return lasting or ("",)


def _may_be_one(person: Person, other: Person) -> bool:
    """Whether someone who is missing from a folder may be one who is in it, and on no roster."""
    ours, theirs = person.member, other.member
    claim = Claim(theirs.student, theirs.name, Origin(ids=theirs.ids))
    if person.rows.keys() & other.rows.keys() or not is_possible(claim, ours):
        return False
    if ours.name and theirs.name:
        return shares_a_word(ours.name, theirs.name)
    one, another = loose(ours.student), loose(theirs.student)
    is_near = one in another or another in one or SequenceMatcher(None, one, another).ratio() >= 0.8
    return is_near or person.is_listed or person.system != other.system
