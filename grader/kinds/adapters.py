"""Reads an interface's settings, and reproduces an adapter's call from its own source."""

from collections.abc import Mapping, Sequence

from grader.assignment.places import Place
from grader.assignment.settings import Adapter, Task
from grader.errors import InputError
from grader.sandbox.inside.wire import PROGRAM
from grader.text import suggestion


def check_words(
    where: Place, key: str, words: Sequence[str], known: Sequence[str], needs: Mapping[str, Sequence[str]]
) -> None:
    """Raises InputError unless each word is known and given once, and some word meets each need."""
    for word in words:
        if word not in known:
            raise InputError(f"{where}: `{key}` cannot hold `{word}`; {suggestion(word, known)}")
        if word != "_" and words.count(word) > 1:
            raise InputError(f"{where}: `{key}` holds `{word}` twice; remove one.")
    for need, choices in needs.items():
        if set(choices).isdisjoint(words):
            choice = " or ".join(f"`{each}`" for each in choices)
            raise InputError(f"{where}: `{key}` has no {need}; add {choice}.")


def adapter_lines(adapter: Adapter, function: str, file: str) -> list[str]:
    """The end of a reproduction that has defined `Case`: the adapter, and its call."""
    return [*_adapter_source(adapter, function, file), f"print({adapter.function}(graded, Case()))"]


def wrapper_lines(adapter: Adapter, task: Task) -> list[str]:
    """Lines after which the task's function is called through its adapter."""
    case = f"SimpleNamespace(arguments=arguments, task={task.id!r})"
    return [
        "from types import SimpleNamespace",
        *_adapter_source(adapter, task.function, task.file),
        f"def {task.function}(*arguments, adapter={adapter.function}):",
        f"    return adapter(graded, {case})",
    ]


def _adapter_source(adapter: Adapter, function: str, file: str) -> list[str]:
    program = [
        "import subprocess, sys",
        "",
        "def graded(*arguments, stdin='', files=None, output=''):",
        "    for name, text in (files or {}).items():",
        "        with open(name, 'w') as file: file.write(text)",
        f"    command = [sys.executable, {file!r}, *map(str, arguments)]",
        "    printed = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True).stdout",
        "    return open(output).read() if output else printed",
    ]
    return [
        "",
        *(program if function == PROGRAM else [f"graded = {function}"]),
        "",
        "# How the assignment calls your code:",
        *adapter.source.strip().split("\n"),
        "",
    ]
