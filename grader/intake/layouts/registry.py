"""The course systems whose downloads are recognised."""

from collections.abc import Callable, Collection, Sequence

from grader.intake.layouts import blackboard, brightspace, canvas, gradescope, moodle
from grader.intake.layouts.layout import Layout
from grader.intake.nodes import Node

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
