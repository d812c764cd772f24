"""`floor.py CLASS` prints the CPU and wall seconds that a student's functions take when called directly."""

import gc
import sys
import time
from pathlib import Path
from types import ModuleType

from usual_checks import calls, cases


def seconds(file, work):
    module = sys.modules["search"] = ModuleType("search")
    exec(compile(file.read_bytes(), file.name, "exec"), vars(module))
    cpu, wall = time.process_time(), time.perf_counter()
    for task, each in work.items():
        function = getattr(module, task)
        for arguments in each:
            function(*arguments)
    return time.process_time() - cpu, time.perf_counter() - wall


if __name__ == "__main__":
    work = {task: list(calls(task)) for task in cases()}
    gc.freeze()  # walking the cases is no part of a student's cost
    timings = [seconds(file, work) for file in Path(sys.argv[1]).glob("*/search.py")]
    print("\n", *(sum(column) / len(timings) for column in zip(*timings, strict=True)))
