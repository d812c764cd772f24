import signal

import pytest

from grader.release.student.watchdog import SIGNAL, OutOfTime, watchdog


def test_a_loop_is_interrupted_with_no_alarm_signal_and_the_handler_is_put_back(monkeypatch):
    before = signal.getsignal(SIGNAL)
    with monkeypatch.context() as as_on_windows:
        for name in ("SIGALRM", "alarm", "setitimer", "pthread_kill"):
            as_on_windows.delattr(signal, name, raising=False)
        with pytest.raises(OutOfTime), watchdog(0.02):
            while True:
                pass
    assert signal.getsignal(SIGNAL) == before
