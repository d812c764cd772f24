"""Who on the roster handed something in, and who did not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.course.matching import Claim, Matches, match
from grader.course.roster import Entry, Roster
from grader.submission import Origin, Submission
from grader.text import listing, plural


@dataclass(frozen=True)
class Roll:
    present: dict[str, Entry] = field(default_factory=dict)
    """What the roster knows of each submission's owner."""
    absent: list[Submission] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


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
    return Roll(present, absent, [*roster.notices, *_notices(claims, matches)])


def _team(student: str, members: list[Entry]) -> Entry:
    return Entry(student, submitted_at=next(filter(None, (each.submitted_at for each in members)), None))


def _notices(claims: Sequence[Claim], matches: Matches) -> Iterator[str]:
    if matches.by_name:
        yield f"{plural(len(matches.by_name), 'submission')} matched the roster by name alone."
    for claim in claims:
        if claim.student in matches.contested:
            options = listing((entry.student for entry in matches.contested[claim.student]), "or")
            yield (
                f"{claim.shown} was graded, but the roster does not settle whether that is {options}. "
                f"Add a column `user id` to the roster, with {claim.student} in the right row."
            )
        elif claim.student not in matches.entries:
            yield f"{claim.shown} was graded, but is not on the roster."
