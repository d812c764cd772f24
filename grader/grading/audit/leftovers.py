"""Finds where the students are still asked for a task that has been deleted."""

import re
from collections.abc import Iterator

from grader.assignment.loading import dropped_tasks
from grader.assignment.settings import Assignment
from grader.assignment.shipped import locate
from grader.grading.audit.findings import Finding
from grader.grading.samples import untouched_files
from grader.text import abridged, decode, read_text


def leftovers(assignment: Assignment) -> Iterator[Finding]:
    texts = {f"the starter's {name}": decode(text) for name, text in untouched_files(assignment).items()}
    if (handout := locate(assignment.folder, assignment.handout)).is_file():
        texts[handout.name] = read_text(handout)
    kept = {task.function for task in assignment.tasks}
    for function in dict.fromkeys(each for each in dropped_tasks(assignment).values() if each not in kept):
        mention = re.compile(rf"(`|def |class |import .*){re.escape(function)}\b|\b{re.escape(function)}\(")
        for name, text in texts.items():
            if lines := [str(at) for at, line in enumerate(text.split("\n"), 1) if mention.search(line)]:
                where = f"line{'s' * (len(lines) > 1)} {abridged(lines)}"
                yield Finding(name, "text", f"still mentions the deleted task `{function}`, on {where}.")
