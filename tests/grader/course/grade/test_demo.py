import shutil

import pytest


@pytest.fixture
def demo(course):
    course.assignment = shutil.copytree(course.assignment, course.root / "assignment")
    course.submissions = course.out / "submissions"
    variants = course.assignment / "variants"
    variants.mkdir()
    shutil.copy(course.assignment / "reference" / "search.py", variants / "copied.py")
    return lambda: course.run("demo", "--assignment", course.assignment, "--out", course.out, "--jobs", 1)


def test_the_demo_really_grades_the_assignments_own_samples(course, demo, marked):
    assert demo().code == 0
    assert course.marks() == {"copied": 10, "reference": 10, "starter": 0}
    assert "(3 unchanged)" in demo().out
    assert sorted(marked) == ["copied", "reference", "starter"]


def test_an_edited_sample_and_an_added_student_are_kept_and_graded(course, demo):
    demo()
    course.hand_in("starter", 6)
    course.hand_in("mine", 4)
    assert "has been edited" in demo().err
    assert course.marks() == {"copied": 10, "mine": 4, "reference": 10, "starter": 6}


def test_a_sample_that_has_gone_takes_only_its_own_files_with_it(course, demo):
    demo()
    course.file("copied", "my-notes.txt").write_text("mine")
    (course.assignment / "variants" / "copied.py").unlink()
    demo()
    assert list(course.marks()) == ["reference", "starter"]
    assert [name for name in course.contents() if "copied" in name] == ["students/copied/my-notes.txt"]


def test_the_demo_leaves_a_real_class_alone(course, demo):
    course.hand_in("s00")
    before = course.contents()
    ended = demo()
    assert ended.code == 2 and "did not make" in ended.err
    assert course.contents() == before
