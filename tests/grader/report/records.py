"""Small results and scenes, worked out on paper, for the tests of the reports."""

from random import Random

from grader.results import Counterexample, Failure, Result, TaskResult, status_of
from grader.scenes import (
    GraphPicture,
    MazePicture,
    ReplayedRun,
    SearchReplay,
    SearchStep,
    TreeNode,
    TreePicture,
    TreeReplay,
    TreeStep,
    Waiting,
)

CITIES = ["Arad", "Rimnicu Vilcea", "Bucharest", "Iasi", "Timisoara", "Mehadia", "WWW", "Pitesti"]


def task(id="a_star", score=10, **fields):
    return TaskResult(
        **{"id": id, "score": score, "max_score": 10, "status": status_of(score or 0, 10)} | fields
    )


def result(*tasks, student="s001", **fields):
    scores = [one.score for one in tasks]
    score = None if None in scores else sum(scores)
    totals = {"score": score, "raw_score": score, "max_score": 10 * len(tasks)}
    return Result(assignment="search", student=student, tasks=list(tasks), **totals | fields)


def showing(*scenes):
    failure = Failure(code="order", fact="It went wrong.")
    return result(task(score=0, failure=failure, counterexample=Counterexample(size=3, scenes=list(scenes))))


def step(picked, *waiting):
    """Each waiting state is (state, g, h). The least f is legal."""
    least = min((g + h for _, g, h in waiting), default=0)
    rows = [Waiting(state=state, g=g, h=h, f=g + h, legal=g + h == least) for state, g, h in waiting]
    return SearchStep(picked=picked, waiting=rows)


def greedy_as_a_star():
    """At step 2 the student takes B, with the least h, where A has the least f."""
    s, a, b, g = range(4)
    edges = [(s, a, 1), (s, b, 4), (a, g, 3), (b, g, 2)]
    first, choice = step(s, (s, 0, 3)), [(a, 1, 3), (b, 4, 1)]
    return SearchReplay(
        picture=GraphPicture(names=list("SABG"), edges=edges, start=s, goals=[g], estimates=[3, 3, 1, 0]),
        student=ReplayedRun(
            steps=[first, step(b, *choice), step(None, (a, 1, 3), (g, 6, 0))], path=[s, b, g]
        ),
        reference=ReplayedRun(
            steps=[first, step(a, *choice), step(None, (b, 4, 1), (g, 4, 0))], path=[s, a, g]
        ),
        illegal_step=1,
    )


def through_the_swamp():
    """At step 2 the student enters the cell that costs 9."""
    first, choice = step(0, (0, 0, 2)), [(1, 9, 1), (3, 1, 3)]
    swamp = (1, 9, 1)
    round_it = [
        step(3, *choice),
        step(4, swamp, (4, 2, 2)),
        step(5, swamp, (5, 3, 1)),
        step(None, swamp, (2, 4, 0)),
    ]
    return SearchReplay(
        picture=MazePicture(rows=["S9G", "...", "#.#"]),
        student=ReplayedRun(
            steps=[first, step(1, *choice), step(None, (3, 1, 3), (2, 10, 0))], path=[0, 1, 2]
        ),
        reference=ReplayedRun(steps=[first, *round_it], path=[0, 3, 4, 5, 2]),
        illegal_step=1,
    )


def one_cut(**answer):
    """A is MAX over B = min(D 3, E 5) and C = min(F 2, G 9), so G is cut."""
    nodes = [
        TreeNode(name="A", player="max", children=[1, 2]),
        TreeNode(name="B", player="min", children=[3, 4]),
        TreeNode(name="C", player="min", children=[5, 6]),
        *(TreeNode(name=name, value=value) for name, value in zip("DEFG", "3529", strict=True)),
    ]
    events = [
        ("enter", 0, "-∞", "∞", ""),
        ("enter", 1, "-∞", "∞", ""),
        ("read", 3, "-∞", "∞", "3"),
        ("update", 1, "-∞", "3", "3"),
        ("read", 4, "-∞", "3", "5"),
        ("update", 0, "3", "∞", "3"),
        ("enter", 2, "3", "∞", ""),
        ("read", 5, "3", "∞", "2"),
        ("update", 2, "3", "2", "2"),
    ]
    steps = [TreeStep(event=e, node=node, alpha=a, beta=b, value=value) for e, node, a, b, value in events]
    steps.append(
        TreeStep(event="cut", node=2, alpha="3", beta="2", value="2", skipped=[6], reason="α = 3 ≥ β = 2")
    )
    steps.append(TreeStep(event="update", node=0, alpha="3", beta="∞", value="3"))
    return TreeReplay(picture=TreePicture(nodes=nodes), steps=steps, **answer)


def random_graph(seed, count):
    """A tree with a few more edges, directed or not, some with loops, and short or long names."""
    random = Random(seed)
    pairs = {(random.randrange(max(0, state - 4), state), state) for state in range(1, count)}
    for _ in range(count // 2):
        state = random.randrange(count)
        pairs.add((state, random.randrange(max(0, state - 5), state + 1)))
    edges = [(a, b, random.choice([1, 2, 7, 12, 140, 2.5])) for a, b in sorted(pairs)]
    if seed % 2:
        edges += [(b, a, cost) for a, b, cost in edges]
    names = [
        [chr(65 + state % 26), str(divmod(state, 6)), CITIES[state % len(CITIES)]][seed % 3]
        for state in range(count)
    ]
    estimates = [random.randrange(400) for _ in names] if seed % 4 < 2 else None
    return GraphPicture(names=names, edges=edges, start=0, goals=[count - 1], estimates=estimates)


def expanding_all(picture):
    """A replay that ends with both runs' numbers on every state."""
    run = ReplayedRun(steps=[step(state, (state, 0, 0)) for state in range(len(picture.names))])
    return SearchReplay(picture=picture, student=run, reference=run)
