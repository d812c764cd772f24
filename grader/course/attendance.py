"""Who on the roster handed something in, and who did not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.course.matching import Claim, Matches, match
from grader.course.roster import Member, Roster
from grader.submission import Origin, Submission
from grader.text import listing, plural

ANONYMOUS = (
    "The download is anonymous, and Canvas's anonymous ids are in no gradebook, so no mark can be given to "
    "a student. Turn off anonymous grading for the assignment, download the submissions and export the "
    "gradebook again, and grade those."
)


@dataclass(frozen=True)
class Roll:
    present: dict[str, Member] = field(default_factory=dict)
    """What the roster knows of each submission's owner."""
    absent: list[Submission] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    disputed: dict[str, str] = field(default_factory=dict)
    """A new id for each disputed submission, so that its mark does not stand under a student's."""


def roll_call(claims: Sequence[Claim], roster: Roster) -> Roll:
    matches = match(claims, roster)
    present = {
        student: _team(student, entries) if student in matches.teams else entries[0]
        for student, entries in matches.entries.items()
    }
    taken = {claim.student for claim in claims}
    spoken_for = matches.spoken_for()
    absent = [
        Submission(
            f"{entry.student}-roster" if entry.student in taken else entry.student,
            files={},
            name=entry.name,
            origin=Origin(roster.system, ids=entry.ids),
        )
        for entry in roster.entries
        if entry.student not in spoken_for
    ]
    disputed = {student: f"unmatched-{student}" for student in matches.disputed}
    notices = [*roster.notices, *_notices(claims, matches, disputed)]
    if matches.unknown_teams and absent:
        notices.append(_teams_notice(claims, matches, absent))
    if matches.unknown_teams or any(claim.origin.is_anonymous for claim in claims):
        absent = []
    return Roll(present, absent, notices, disputed)


def _teams_notice(claims: Sequence[Claim], matches: Matches, absent: list[Submission]) -> str:
    example = next(claim for claim in claims if claim.student == matches.unknown_teams[0])
    return (
        f"This looks like a download of groups, since `{example.name}` is no student's name. Those with no "
        f"submission may be teammates, so they have no mark, and no 0: "
        f"{listing(each.student for each in absent)}. Say who is in each group with --groups FILE."
    )


def _team(student: str, members: list[Member]) -> Member:
    return Member(student, submitted_at=next(filter(None, (each.submitted_at for each in members)), None))


def _notices(claims: Sequence[Claim], matches: Matches, disputed: dict[str, str]) -> Iterator[str]:
    if matches.by_name:
        yield f"{plural(len(matches.by_name), 'submission')} matched the roster by name alone."
    for claim in claims:
        if claim.student in disputed:
            said = listing(f"`{each}`" for each in (*claim.ids, claim.name) if each)
            suspects = listing((entry.shown for entry in matches.contested[claim.student]), "or")
            yield (
                f"A submission gives {said}, which disagree on the roster. It was graded as "
                f"{disputed[claim.student]}, and was not given to {suspects}. Correct the download or the "
                "roster, and grade again."
            )
        elif claim.student in matches.contested:
            options = listing((entry.student for entry in matches.contested[claim.student]), "or")
            yield (
                f"{claim.shown} was graded, but the roster does not settle whether that is {options}. "
                f"Add a column `user id` to the roster, with {claim.student} in the right row."
            )
        elif claim.student not in matches.entries and not claim.origin.is_anonymous:
            yield f"{claim.shown} was graded, but is not on the roster."
