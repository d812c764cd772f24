"""Gives each group's work to those of its members who handed in none of their own."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from grader.course.matching import Claim, match, squashed
from grader.course.roster import Member, Roster
from grader.course.systems.layout import HandIn, latest_first
from grader.submission import Origin


def shared(
    attempts: Sequence[HandIn], members: Sequence[Member], roster: Roster | None
) -> tuple[list[HandIn], list[str]]:
    """The attempts, with a copy for each teammate; and notices for the instructor."""
    teams: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        teams[member.groups[0]].append(member)
    by_student = latest_first(attempts)
    claims = [Claim(student, each[0].name, each[0].origin) for student, each in by_student.items()]
    grouped = {member.student for member in members}
    others = (
        [replace(each, groups=()) for each in roster.entries if each.student not in grouped] if roster else []
    )
    matches = match(claims, Roster((*members, *others), roster.system if roster else ""))
    kept: list[HandIn] = []
    work: dict[str, list[list[HandIn]]] = defaultdict(list)
    served = set()
    for claim in claims:
        own = by_student[claim.student]
        owners = [] if claim.student in matches.teams else matches.entries.get(claim.student, [])
        if owners and owners[0].student in grouped:
            [owner] = owners
            served.add(owner.student)
            timed = [replace(each, submitted_at=each.submitted_at or owner.submitted_at) for each in own]
            work[owner.groups[0]].append(timed)
            own = [replace(each, origin=replace(each.origin, team=owner.groups[0])) for each in own]
            # Canvas has the group's name where the member's would be.
            kept += (
                [replace(each, name=owner.name) for each in own] if claim.origin.system == "canvas" else own
            )
        elif not owners and (team := _team_named(claim, teams)):
            work[team].append(own)
        else:
            kept += own
            served.update(entry.student for entry in matches.contested.get(claim.student, ()))
    notices = []
    for team, submissions in work.items():
        waiting = [member for member in teams[team] if member.student not in served]
        placed = {each.origin.prefix for each in kept}
        taken = {each.student for each in kept}
        for member in waiting:
            kept += _copies(member, team, submissions, placed, taken)
            placed.update(each.origin.prefix for each in kept[-1:])
        if not waiting and not any(own[0].student in taken for own in submissions):
            kept += [each for own in submissions for each in own]
    if idle := [team for team in teams if team not in work]:
        notices.append(f"No submission was found for these groups: {', '.join(idle)}.")
    return kept, notices


def _team_named(claim: Claim, teams: Collection[str]) -> str:
    """The one group that the submission is named after, as `Red` or as `course-search-red`."""
    names = [claim.name]
    if claim.origin.system in ("folder", "git"):
        folder = claim.student
        names = [folder, *(folder[gap.end() :] for gap in re.finditer(r"[-_ ]", folder))]
    for name in filter(squashed, names):
        if fitting := [team for team in teams if squashed(team) == squashed(name)]:
            return fitting[0] if len(fitting) == 1 else ""
    return ""


def _copies(
    member: Member, team: str, submissions: list[list[HandIn]], placed: set[str], taken: set[str]
) -> list[HandIn]:
    """The group's latest submission as this member's. Only one report goes back under each prefix."""
    [ordered] = latest_first([replace(own[0], student=team) for own in submissions]).values()
    chosen = next(own for own in submissions if own[0].nodes is ordered[0].nodes)
    remarks: tuple[str, ...] = ()
    if len({own[0].origin.prefix or own[0].student for own in submissions}) > 1:
        remarks = (f"The group {team} has several submissions; that of {chosen[0].student} was graded.",)
    return [
        replace(
            each,
            student=f"{member.student}-group" if member.student in taken else member.student,
            name=member.name,
            origin=Origin(
                each.origin.system,
                "" if each.origin.prefix in placed else each.origin.prefix,
                member.ids,
                team=team,
            ),
            remarks=(*each.remarks, *remarks),
        )
        for each in reversed(chosen)
    ]
