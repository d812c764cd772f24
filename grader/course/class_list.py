"""Who is in the class, and whose work each hand-in is. Where that is in doubt, the mark is held."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from grader.course.decisions import Decisions
from grader.course.folder import Batch
from grader.course.hand_ins import HandIn
from grader.course.intake.names import safe_ids
from grader.course.matching import Claim, Matches, is_possible, loose, match, squashed
from grader.course.roster import Member, Roster
from grader.results import Hold
from grader.submission import Origin
from grader.text import first_few, listing, plural

ANONYMOUS = (
    "The download is anonymous, and Canvas's anonymous ids are in no gradebook, so no mark can be given to "
    "a student. Turn off anonymous grading for the assignment, download the submissions and export the "
    "gradebook again, and grade those."
)
MOST_NAMED = 5


@dataclass
class Student:
    id: str
    """Names their folder, and their row in the gradebook."""
    name: str
    origin: Origin
    """With every id that they are known by, and their group."""
    hand_in: HandIn | None = None
    """The one that counts for them."""
    member: Member | None = None
    submitted_at: datetime | None = None
    holds: list[Hold] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    marked_as: str = ""
    """The id under which markers mark the work. Teammates who share the work have the same."""

    @property
    def work(self) -> str:
        return self.hand_in.attempt.work if self.hand_in else "nothing"


@dataclass(frozen=True)
class ClassList:
    students: list[Student]
    removed: list[Student]
    groups: dict[str, str]
    """The group that each group's name, and each id of a group's hand-in, stands for."""
    notices: list[str]


@dataclass(frozen=True)
class _Place:
    """Whose one hand-in is: a member's, a group's, nobody's, or a group's under a member's id."""

    owner: Member | None = None
    team: str = ""
    suspects: tuple[Member, ...] = ()
    is_disputed: bool = False
    seems_a_team: bool = False


def class_list(
    hand_ins: Mapping[str, HandIn],
    batches: Sequence[Batch],
    roster: Roster | None,
    groups: Sequence[Member],
    decisions: Decisions,
) -> ClassList:
    listed = _Listing(hand_ins, roster, groups, decisions)
    for batch in batches:
        listed.place([hand_ins[student].claim for student in batch.students if student in hand_ins])
    return listed.finished([stray for batch in batches for stray in batch.strays])


class _Listing:
    def __init__(
        self,
        hand_ins: Mapping[str, HandIn],
        roster: Roster | None,
        groups: Sequence[Member],
        decisions: Decisions,
    ) -> None:
        self.hand_ins, self.roster, self.decisions = hand_ins, roster, decisions
        entries = roster.entries if roster else ()
        self.people = {each.student: replace(each, groups=()) if groups else each for each in entries}
        self.people |= {member.student: member for member in groups}
        self.team_of = {member.student: member.groups[0] for member in groups}
        self.team_names: dict[str, set[str]] = defaultdict(set)
        for team in self.team_of.values():
            self.team_names[squashed(team)].add(team)
        self.places: dict[str, _Place] = {}
        self.by_name: set[str] = set()
        self.together: set[str] = set()
        """Hand-ins of one download whose ids differ only in letter case or leading zeros."""

    def place(self, claims: Sequence[Claim]) -> None:
        """Matches one download's hand-ins. What it looks like as a whole decides how each is read."""
        system = self.roster.system if self.roster else ""
        matches = match(claims, Roster(tuple(self.people.values()), system)) if self.people else Matches()
        self.by_name.update(matches.by_name)
        spellings = Counter(loose(claim.ids[0]) for claim in claims)
        self.together.update(claim.student for claim in claims if spellings[loose(claim.ids[0])] > 1)
        for claim in claims:
            self.places[claim.student] = self._place(claim, matches)

    def _place(self, claim: Claim, matches: Matches) -> _Place:
        owners = matches.entries.get(claim.student, [])
        if said := self.people.get(self.decisions.owners.get(claim.student, "")):
            return _Place(said)
        if claim.student in matches.teams:
            for member in owners:
                self.team_of.setdefault(member.student, claim.name)
            return _Place(team=self.team_of[owners[0].student])
        named, seems_a_team = self._team_named(claim), claim.student in matches.unknown_teams
        if not owners and named:
            return _Place(team=named)
        if not owners:
            suspects = tuple(matches.contested.get(claim.student, ()))
            return _Place(None, "", suspects, claim.student in matches.disputed, seems_a_team)
        team = self.team_of.get(owners[0].student, "")
        # Canvas puts a group's name beside the id of any one member.
        is_shared = claim.origin.system == "canvas" and (seems_a_team or named == team)
        is_shared |= self.hand_ins[claim.student].attempt.is_shared
        return _Place(owners[0], team if is_shared else "", seems_a_team=seems_a_team and not team)

    def _team_named(self, claim: Claim) -> str:
        """The one group that the hand-in is named after, as `Red` or as `course-search-red`."""
        names = [claim.name]
        if claim.origin.system in ("folder", "git"):
            folder = claim.student
            names = [folder, *(folder[gap.end() :] for gap in re.finditer(r"[-_ ]", folder))]
        fitting = next(filter(None, (self.team_names.get(squashed(name)) for name in names if name)), set())
        return min(fitting) if len(fitting) == 1 else ""

    def finished(self, strays: Sequence[str]) -> ClassList:
        order = sorted(self.places, key=lambda each: (self.hand_ins[each].since, each))
        placed = [(self.hand_ins[student], self.places[student]) for student in order]
        strangers = self._strangers(placed)
        members = self._members(placed, {each.id for each in strangers})
        ids = safe_ids([each.id for each in (*members, *strangers)])
        off_the_roster = set(filter(None, self.decisions.removed.values()))
        students, removed = list[Student](), list[Student]()
        for student in sorted((*members, *strangers), key=lambda each: ids[each.id]):
            student.id = ids[student.id]
            student.marked_as = student.marked_as or student.id
            is_out = student.member and student.member.student in off_the_roster
            (removed if is_out or student.id in self.decisions.removed else students).append(student)
        self._hold_possible_owners(students, strays)
        self._hold_unlisted_teammates(students, {place.owner.student for _, place in placed if place.owner})
        groups = {team: team for team in self.team_of.values()}
        groups |= {each.student: place.team for each, place in placed if place.team and not place.owner}
        return ClassList(students, removed, groups, list(self._notices(placed, students)))

    def _members(self, placed: list[tuple[HandIn, _Place]], taken: set[str]) -> list[Student]:
        """Everyone on the roster, and everyone else whose group has work."""
        named, shared, of_team = (defaultdict[str, list[HandIn]](list) for _ in range(3))
        for hand_in, place in placed:
            if place.owner:
                named[place.owner.student].append(hand_in)
            if place.team:
                shared[place.team].append(hand_in)
            if team := place.team or (place.owner and self.team_of.get(place.owner.student)):
                of_team[team].append(hand_in)
        taken = taken | {each.student for own in named.values() for each in own} - set(self.decisions.owners)
        enrolled = {each.student for each in self.roster.entries} if self.roster else set()
        students = []
        for key, member in self.people.items():
            team = self.team_of.get(key, "")
            own = [each for each in named[key] if not self.places[each.student].team]
            options = [*shared[team], *own] if own else of_team[team]
            if not options and key not in enrolled:
                continue
            suffix = ("-group" if options else "-roster") * (key in taken)
            sure = [each.student for each in named[key] if each.student not in self.decisions.owners]
            student = self._student(sure[0] if sure else key + suffix, options, member)
            student.origin = replace(student.origin, ids=self._ids(member, named[key]), disputed=False)
            self._join_team(student, team, [] if own else options)
            students.append(student)
        return students

    def _ids(self, member: Member, named: list[HandIn]) -> tuple[str, ...]:
        """The download's ids come first, unless the instructor had to say whose the work is."""
        sure = [each for each in named if each.student not in self.decisions.owners]
        known = (id for each in sure for id in (each.student, *each.claim.ids))
        given = [each.student for each in named if each.student in self.decisions.owners]
        listed = {loose(id) for each in self.people.values() for id in (each.student, *each.ids) if given}
        earlier = (id for each in given for id in (f"unmatched-{each}", each) if loose(id) not in listed)
        return tuple(dict.fromkeys((*(sure[0].claim.ids if sure else ()), *member.ids, *known, *earlier)))

    def _join_team(self, student: Student, team: str, options: list[HandIn]) -> None:
        """`options` are the hand-ins of the group from which the student's was chosen, if it was."""
        if hand_in := student.hand_in:
            place = self.places[hand_in.student]
            if team:
                student.marked_as = hand_in.student if place.owner else team
                owners_time = place.owner.submitted_at if place.owner else None
                student.submitted_at = student.submitted_at or owners_time or self._team_times.get(team)
            if not place.team and len({each.attempt.work for each in options}) > 1:
                flag = f"The group {team} has several submissions; that of {hand_in.student} was graded."
                student.flags.append(flag)
            team = team or (hand_in.attempt.name if place.seems_a_team else student.origin.team)
        student.origin = replace(student.origin, team=team)

    @cached_property
    def _team_times(self) -> dict[str, datetime]:
        members = (each for each in self.people.values() if each.student in self.team_of)
        return {self.team_of[each.student]: each.submitted_at for each in members if each.submitted_at}

    def _strangers(self, placed: list[tuple[HandIn, _Place]]) -> list[Student]:
        """Those whom only a download knows. Without a roster, that is everyone."""

        def has_place(hand_in: HandIn, place: _Place) -> bool:
            return bool(place.owner or place.team or not (self.roster or hand_in.claim.origin.is_anonymous))

        # Work that came again under a better name is no longer a stranger's.
        settled = {
            each.attempt.work: each.attempt.arrival for each, place in placed if has_place(each, place)
        }
        alike = defaultdict(list)
        for hand_in, place in placed:
            attempt = hand_in.attempt
            is_renamed = not has_place(hand_in, place) and settled.get(attempt.work, -1) > attempt.arrival
            if not (place.owner or place.team or is_renamed):
                apart = hand_in.student in self.together
                alike[hand_in.student if apart else loose(hand_in.student), apart].append(hand_in)
        return [self._stranger(hand_ins) for hand_ins in alike.values()]

    def _stranger(self, hand_ins: list[HandIn]) -> Student:
        claim, place = hand_ins[0].claim, self.places[hand_ins[0].student]
        student = self._student(
            f"unmatched-{claim.student}" if place.is_disputed else claim.student, hand_ins
        )
        student.origin = replace(student.origin, disputed=place.is_disputed)
        suspects = listing((each.shown for each in place.suspects), "or")
        if place.seems_a_team:
            reason = f"`{claim.name}` is no student's name, and may be a group's."
            student.holds.append(Hold(cause="groups-unknown", reason=reason))
        elif place.is_disputed:
            said = listing(f"`{each}`" for each in (*claim.ids, claim.name) if each)
            reason = f"The work gives {said}, which disagree on the roster. It may be that of {suspects}."
            student.holds.append(Hold(cause="unmatched", reason=reason))
        elif place.suspects:
            reason = f"The roster does not settle whether this is {suspects}."
            student.holds.append(Hold(cause="unmatched", reason=reason))
        elif self.roster and (claim.origin.is_anonymous or self._may_be_listed(claim)):
            student.holds.append(Hold(cause="unmatched", reason="This work matches nobody on the roster."))
        elif self.roster:
            student.flags.append("The course system knows this student, but the roster does not.")
        elif claim.student in self.together:
            reason = f"The download has work under another spelling of `{claim.ids[0]}`."
            student.holds.append(Hold(cause="unclear-id", reason=reason))
        return student

    def _may_be_listed(self, claim: Claim) -> bool:
        return any(is_possible(claim, member) for member in self.people.values())

    def _student(self, id: str, options: Sequence[HandIn], member: Member | None = None) -> Student:
        """A student with the latest of these hand-ins."""
        if not options:
            return Student(
                id,
                member.name if member else "",
                Origin(self.roster.system if self.roster else ""),
                None,
                member,
            )
        latest, *later = sorted(options, key=lambda each: each.attempt.arrival)
        for each in later:
            latest = each if each.attempt.follows(latest.attempt) else latest
        attempt, place = latest.attempt, self.places[latest.student]
        is_own = member is None or (place.owner is member and not place.team)
        student = Student(
            id, (member.name if member else "") or attempt.name * is_own, attempt.origin, latest, member
        )
        student.submitted_at = attempt.submitted_at or (member.submitted_at if member else None)
        attempts = (attempt for each in options for attempt in each.attempts)
        if empty := [each for each in attempts if each.arrival > attempt.arrival and not each.is_gradable]:
            cause = empty[-1].refusal or " ".join(empty[-1].flags)
            reason = f"A later download has nothing to grade, so the earlier work was kept. {cause}".strip()
            student.holds.append(Hold(cause="empty-resubmission", reason=reason))
        if member and member.is_draft:
            student.holds.append(Hold(cause="draft", reason="Moodle says that this was not submitted."))
        return student

    def _hold_possible_owners(self, students: list[Student], strays: Sequence[str]) -> None:
        """Holds the 0 of someone who may have handed in after all, and the mark of a suspect."""
        unmatched, teams, suspected = [], [], defaultdict(list)
        for student in students:
            place = self.places[student.hand_in.student] if student.hand_in else _Place()
            if student.hand_in and place.seems_a_team:
                teams.append(student.hand_in.attempt.name)
            elif not place.suspects and any(hold.cause == "unmatched" for hold in student.holds):
                unmatched.append(student.id)
            for member in place.suspects if not place.seems_a_team else ():
                suspected[member.student].append(student.id)
        for student in students:
            works = suspected[student.member.student] if student.member else []
            if works := works if student.hand_in else [*works, *unmatched]:
                reason = f"The unmatched work of {first_few(works, MOST_NAMED)} may be this student's."
                student.holds.append(Hold(cause="unmatched", reason=reason))
            if teams and not student.hand_in:
                reason = f"This student has no work, but may be in a group such as `{teams[0]}`."
                student.holds.append(Hold(cause="groups-unknown", reason=reason))
            if strays and not student.hand_in:
                reason = f"This student has no work, unless it is {first_few(strays, MOST_NAMED)}."
                student.holds.append(Hold(cause="stray-work", reason=reason))

    def _hold_unlisted_teammates(self, students: list[Student], working: set[str]) -> None:
        """Holds one whom only the groups know, and each absent student whose id that may be a slip for."""
        known = working | {each.student for each in self.roster.entries} if self.roster else set(self.people)
        unlisted = {each.id for each in students if each.member and each.member.student not in known}
        for student in students if unlisted else ():
            if student.id in unlisted:
                reason = "The groups name this student, and the roster does not."
                student.holds.append(Hold(cause="unclear-id", reason=reason))
            elif not (student.hand_in or student.origin.team):
                names = first_few(sorted(unlisted), MOST_NAMED)
                reason = f"The groups name {names}, which may be a slip for this student."
                student.holds.append(Hold(cause="unclear-id", reason=reason))

    def _notices(self, placed: list[tuple[HandIn, _Place]], students: list[Student]) -> Iterator[str]:
        yield from self.roster.notices if self.roster else ()
        if self.by_name and self.roster:
            yield f"{plural(len(self.by_name), 'submission')} matched the roster by name alone."
        if any(each.origin.is_anonymous for each in students):
            yield ANONYMOUS
        working = {each.origin.team for each in students if each.hand_in}
        if idle := [team for team in dict.fromkeys(self.team_of.values()) if team not in working]:
            yield f"No submission was found for these groups: {', '.join(idle)}."
