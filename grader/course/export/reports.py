"""The reports as one zip that a course system hands out to their owners."""

import io
import zipfile
from collections.abc import Sequence

from grader.course.export.grades import Grade
from grader.course.systems.system import System
from grader.errors import InputError


def feedback_zip(system: System, grades: Sequence[Grade]) -> tuple[bytes, int]:
    """The zip, and how many reports are in it."""
    if system.feedback_name is None:
        raise InputError(f"--feedback: {system.name} has no feedback zip that Tracemark can write.")
    reports = {
        name: grade.report
        for grade in grades
        if grade.handed_in
        and grade.score is not None
        and not grade.claim.origin.disputed
        and (name := system.feedback_name(grade.claim.origin))
    }
    if not reports:
        raise InputError(
            f"--feedback: {system.name} places a report by the names in its own download, and these results "
            f"did not come from one. Grade the download from {system.name}, or leave --feedback out."
        )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, report in reports.items():
            if not report.is_file():
                raise InputError(f"{report}: missing; run `tracemark grade` again.")
            archive.write(report, name)
    return packed.getvalue(), len(reports)
