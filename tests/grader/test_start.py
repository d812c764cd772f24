import subprocess
import sys

import pytest

from grader.text import decode

INTERRUPTED_IMPORT = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, given: event == "import" and given[0] == {!r} and signal.raise_signal(2))
sys.argv = ["tracemark", "check", "search", "search.py"]
runpy.run_module("grader", run_name="__main__")
"""


@pytest.mark.parametrize("module", ["typer", "grader.cli.options", "pydantic"])
def test_ctrl_c_during_start_up_ends_without_a_traceback(module):
    ran = subprocess.run([sys.executable, "-c", INTERRUPTED_IMPORT.format(module)], capture_output=True)
    assert ran.returncode == 130 and b"Traceback" not in ran.stderr


def test_a_byte_that_no_promised_encoding_has_leaves_the_code_round_it_readable():
    code = "def breadth_first(problem):\n    return [problem.start]\n"
    assert decode(b"# caf\x81\r\n" + code.encode()).endswith(code)
