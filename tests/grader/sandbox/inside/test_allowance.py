import subprocess
import sys

from grader.sandbox.inside.wire import OUT_OF_TIME


def test_an_endless_loop_is_ended_where_there_is_no_cpu_timer():
    script = """
import signal
vars(signal).pop("setitimer", None)
from grader.sandbox.inside.allowance import allowance
allowance(1).start(0.01)
while True: pass
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == OUT_OF_TIME
