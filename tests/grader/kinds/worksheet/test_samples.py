from grader.kinds.worksheet.samples import samples
from tests.grader.kinds.worksheet.posing import SECRET, issued, total


def test_each_sample_for_the_demo_gets_the_mark_that_its_role_promises():
    paper = issued("pruning")
    made = samples(paper.spec.assignment, SECRET)
    assert {sample.role for sample in made} == {"reference", "variant", "mistake", "starter"}
    for sample in made:
        marking = paper.mark(sample.submission.files["answers.txt"], sample.submission.student)
        if sample.role == "mistake":
            assert total(marking) < 100
            assert {mistake for task in marking.tasks for mistake in task.mistakes} == {sample.mistake}
        else:
            assert total(marking) == (0 if sample.role == "starter" else 100)
