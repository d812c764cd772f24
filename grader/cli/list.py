"""`tracemark list`."""


def command() -> None:
    """List the shipped assignments and their tasks."""
    from shutil import get_terminal_size
    from textwrap import fill

    from grader.assignment.loading import load_assignment
    from grader.assignment.shipped import shipped_names
    from grader.text import number

    names = shipped_names()
    margin = " " * (max(map(len, names)) + 2)
    for assignment in map(load_assignment, names):
        print(f"{assignment.name:{len(margin)}}{assignment.title} ({number(assignment.max_score)} points)")
        tasks = ", ".join(task.id for task in assignment.tasks)
        width = get_terminal_size().columns
        print(fill(tasks, width, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False))
