from grader.questions.samples import samples
from tests.grader.questions.posing import SECRET, issued, total


def test_each_sample_for_the_demo_gets_the_mark_that_its_role_promises():
    paper = issued("pruning")
    made = samples(paper.blueprint.assignment, SECRET)
    assert {sample.role for sample in made} == {"reference", "variant", "mistake", "starter"}
    for sample in made:
        marking = paper.examine(sample.submission.files["answers.txt"], sample.submission.student)
        if sample.role == "mistake":
            assert total(marking) < 100
            assert {mistake for task in marking.tasks for mistake in task.mistakes} == {sample.mistake}
        else:
            assert total(marking) == (0 if sample.role == "starter" else 100)
