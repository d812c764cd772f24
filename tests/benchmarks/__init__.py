"""How fast Tracemark grades `search`, against its targets and against other ways to grade.

    python -m tests.benchmarks [--size 1000] [--runs 3] [--scale] [--rivals DIR] [--install-rivals]

It prints three Markdown tables, and needs Linux or macOS and an idle machine with two cores or more.

Method
------
The class is 70% right, in every style of `reference/variants/`, 28% with one of the planted mistakes and 2%
endless: in one task, in all of them, or at import. A numbered last line makes every file differ, so each is
compiled and run. But the styles repeat, so the judge meets fewer distinct traces than a real class may have.
The benchmark stops at a wrong mark: only right submissions, and those that loop at import, may have them all.

Every figure is of a whole command, with confinement on and reports written. CPU time covers every process
that the command starts. Memory is the peak of their resident sizes added up, so what they share counts more
than once. A whole class starts with an empty cache, and so makes its answer key. Python's bytecode is
compiled beforehand, for every tool. What one submission costs is measured `--runs` times, with the key made.

- A right submission, or one with a mistake: up to 200 of the class's are graded with `--jobs 1`. The cost of
  grading one submission alone (starting, loading the key, the gradebook) is taken off, and the rest is
  divided among the others.
- The floor: the functions of those right submissions, called on the same public and hidden cases in one warm
  interpreter. Only the calls are timed, and nothing is checked.
- pytest with pytest-timeout, otter-grader and check50: a process for each of the first few of those, on the
  same cases, ready made. They check only that the path is real and, where promised, the best. Neither
  rival uses the network or Docker.
- Two workers against one: the wall time of the whole class with `--jobs 1` and with `--jobs 2`.
- Grading again, `--help` and a bare `python -c pass`: the least wall time of several runs.
- `export` and `term`: the whole class into a Canvas export, each after a new override.
- The served page: one marker has the whole class. Opening ends when the first work is shown. A change is
  timed in the browser, from Enter until the page says that all is stored.
- The Pacman and CS50 assignments: the whole of `tracemark check` on the reference, as also for `search`.
- `--scale`: a class ten times as large, with `--jobs 2`. The memory limit applies to that run: to the main
  process, the workers and their fork servers, but not to the students' own processes.
"""
