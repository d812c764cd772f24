import sys

import pytest

from grader.sandbox.inside.stops import PYTHON_2, stop_of


@pytest.fixture
def stop(tmp_path):
    def run(source):
        try:
            exec(compile(source, str(tmp_path / "search.py"), "exec"), {})
        except BaseException as error:
            return stop_of(error, str(tmp_path))

    return run


@pytest.mark.parametrize(
    "source",
    [
        "print 'hello'",
        "if 1: print 'hello'",
        pytest.param(
            "try: pass\nexcept ValueError, e: pass",
            marks=pytest.mark.skipif(sys.version_info >= (3, 14), reason="this is valid syntax again"),
        ),
        "1 <> 2",
        "raise ValueError, 'x'",
        "xrange(3)",
        "raw_input()",
        "{}.has_key(1)",
        "import Queue",
    ],
)
def test_python_2_is_called_by_its_name(stop, source):
    assert stop(source)["message"].endswith(PYTHON_2)


@pytest.mark.parametrize("source", ["print('a'", "print ('a'", "rang(3)", "def f(:", "[].push(1)"])
def test_other_errors_are_not_blamed_on_python_2(stop, source):
    assert PYTHON_2 not in stop(source)["message"]


def test_the_place_is_the_innermost_one_in_the_students_files(stop):
    found = stop("import json\ndef f():\n  json.loads('')\nf()")
    assert (found["error"], found["file"], found["line"]) == ("JSONDecodeError", "search.py", 3)


def test_a_syntax_error_in_eval_is_an_ordinary_exception(stop):
    assert stop("eval('1 +')")["reason"] == "exception"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("class E(Exception):\n  def __str__(self): raise SystemExit\nraise E", ""),
        ("raise ValueError('x' * 10**6)", "x" * 300),
        ("raise KeyError(object())", "<object object>"),
        ("raise ValueError('\\ud800')", "?"),
    ],
)
def test_a_message_is_short_storable_and_the_same_every_time(stop, source, message):
    assert stop(source)["message"] == message
