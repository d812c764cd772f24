"""The course systems whose downloads are recognised, and those that grades can go back to."""

from collections.abc import Callable, Collection, Sequence

from grader.course.intake.nodes import Node
from grader.course.systems import blackboard, brightspace, canvas, gradescope, moodle
from grader.course.systems.layout import Layout

Recogniser = Callable[[Sequence[Node], Collection[str]], Layout | None]
"""Takes the top level of a download, and the roster's ids, which may settle how to read a name."""

# Canvas has the loosest pattern, so it comes last.
RECOGNISERS: tuple[Recogniser, ...] = (
    gradescope.recognise,
    moodle.recognise,
    blackboard.recognise,
    brightspace.recognise,
    canvas.recognise,
)


SYSTEMS = {
    "canvas": canvas.SYSTEM,
    "moodle": moodle.SYSTEM,
    "blackboard": blackboard.SYSTEM,
    "brightspace": brightspace.SYSTEM,
}
