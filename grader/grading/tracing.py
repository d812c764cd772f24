"""Reruns a counterexample to see where the student's code stands at each step. It never changes a mark."""

import json
from collections.abc import Iterator, Mapping, Sequence

from pydantic import BaseModel, Field

from grader.errors import GraderError
from grader.grading.answer_key import Case
from grader.grading.judge import Judge, LoadedSubmission, Outcome
from grader.sandbox.inside.wire import TRACED
from grader.sandbox.jobs import Job
from grader.scenes import CodeTrace, Excerpt
from grader.text import decode

LONGEST_FUNCTION = 70
"""In lines. Of a longer one, only the lines near those that were reached are shown."""
LINES_AROUND = 10
MOST_LINES = 250
LONGEST_LINE = 200
SLOWER = 3
"""How much more time a traced run is given."""


class _Functions(BaseModel):
    functions: list[tuple[str, int, int]] = Field(max_length=200)


def code_trace(
    program: LoadedSubmission, judge: Judge, shown: Outcome, earlier: Sequence[Case]
) -> CodeTrace | None:
    """None unless the traced call, made after calls on `earlier`, does just what `shown` did."""
    if shown.stop and shown.stop.reason == "memory":
        return None
    if not (judge.explainer.is_one_call or (shown.stop and shown.stop.line)):
        return None
    batch = judge.batch([*earlier, shown.case], haste=SLOWER)
    wrapped = tuple(call._replace(payload=(tuple(program.own), call.payload)) for call in batch.calls)
    try:
        [ran] = program.run(Job((batch._replace(harness=TRACED + batch.harness, calls=wrapped),)))
        record = json.loads(ran.lines[len(earlier)])
        trace, reached = (
            CodeTrace.model_validate(record["traced"]),
            _Functions.model_validate(record["traced"]),
        )
        run = judge.kind.run_type.model_validate(record)
    except (GraderError, IndexError, KeyError, ValueError, RecursionError):
        return None
    if run != shown.trial.run or not (trace.end or any(trace.steps)):
        return None
    source = list(_excerpts(trace, reached.functions, program.own))
    return trace.model_copy(update={"source": source, "raised": shown.stop is not None}) if source else None


def _excerpts(
    trace: CodeTrace, functions: list[tuple[str, int, int]], own: Mapping[str, bytes]
) -> Iterator[Excerpt]:
    """Each function that a moment is in."""
    calls = [call for moment in (trace.end, *trace.steps) if moment for call in moment.stack]
    wanted: set[tuple[str, int]] = set()
    for file, line in dict.fromkeys((call.file, call.line) for call in calls if call.file in own):
        whole = (
            range(first, last + 1)
            for home, first, last in functions
            if home == file and first <= line <= last <= first + LONGEST_FUNCTION
        )
        lines = next(whole, range(line - LINES_AROUND, line + LINES_AROUND + 1))
        wanted.update((file, each) for each in (lines if len(wanted) < MOST_LINES else [line]))
    for file in sorted({file for file, _ in wanted}):
        texts = enumerate(decode(own[file]).split("\n"), 1)
        kept = {number: text[:LONGEST_LINE] for number, text in texts if (file, number) in wanted}
        firsts, lasts = ([number for number in kept if number + step not in kept] for step in (-1, 1))
        for first, last in zip(firsts, lasts, strict=True):
            yield Excerpt(
                file=file, first=first, text="\n".join(kept[each] for each in range(first, last + 1))
            )
