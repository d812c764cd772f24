import multiprocessing
import shutil

from grader.course.workers.local import Processes


def test_two_jobs_write_the_same_bytes_as_one_though_workers_are_killed(course, after, monkeypatch):
    marks = course.fill(10)
    submit, killed = Processes.submit, []

    def kill_a_worker():
        killed.append(multiprocessing.active_children()[0])
        killed[-1].kill()

    def killing_the_first_as_it_starts(pool, order):
        future = submit(pool, order)
        if not killed:
            kill_a_worker()
        return future

    monkeypatch.setattr(Processes, "submit", killing_the_first_as_it_starts)
    after(5, kill_a_worker)
    ended = course.run(*course.arguments("--jobs", 2))
    assert (ended.code, course.marks(), len(killed)) == (0, marks, 2), ended.err
    assert multiprocessing.active_children() == []
    assert course.outputs() == course.unbroken()


def test_reports_that_are_written_in_other_processes_are_the_same(course, monkeypatch):
    course.fill(3)
    course.grade()
    whole = course.contents()
    shutil.rmtree(course.out / "students")
    monkeypatch.setattr("grader.course.student_files.MANY", 2)
    assert course.run(*course.arguments("--jobs", 2)).code == 0
    assert course.contents() == whole


def test_a_slow_student_holds_up_nobody_elses_result(course, after):
    course.fill(7)
    course.hand_in("a-slow", prelude="while True: pass\n")

    def interrupt():
        raise KeyboardInterrupt

    after(7, interrupt)
    assert course.run(*course.arguments("--jobs", 2)).code == 130
    assert (course.finished(), (course.out / "handed-in/a-slow/judged.json").exists()) == (7, False)
