"""Names mistakes where an interface shows less than a trace on graphs: an order that the code reported, a
path alone, or runs on level mazes."""

from collections.abc import Sequence
from dataclasses import replace

from grader.kinds.search import diagnosis
from grader.kinds.search.case import SearchCase
from grader.kinds.search.diagnosis import Probe
from grader.kinds.search.flaws import FLAWS, Bookkeeping, predicted
from grader.kinds.search.reported import from_start
from grader.rules.frontiers import Ranked
from grader.rules.generation import evident_trace
from grader.rules.searches import A_STAR, Algorithm, Search
from grader.rules.traces import first_illegal_step, tidied

NEVER_IMPROVING = replace(
    A_STAR, readings=lambda search: [Ranked(search.graph, "any", lambda g, h: g + h, reopens=False)]
)


def mistakes(algorithm: Algorithm, probes: Sequence[Probe]) -> list[str]:
    has_graphs = any(not probe.content.drawing for probe in probes)
    mazes = [] if has_graphs else [probe for probe in probes if not _has_no_loop(probe.content)]
    if not has_graphs:
        probes = [*(_on_a_tree(probe) for probe in probes if _has_no_loop(probe.content)), *mazes]
    if not any(probe.run.trace or (probe.run.visited and not probe.run.unordered) for probe in probes):
        return _from_paths(algorithm, probes)
    if any(probe.run.visited for probe in probes):
        probes = _with_traces(probes)
        mazes = [] if has_graphs else [probe for probe in probes if not probe.content.is_tree]
    if has_graphs:
        return diagnosis.mistakes(algorithm, probes)
    # Ties leave it open what a flaw in the bookkeeping would do, so the other mazes are read apart.
    found = diagnosis.mistakes(algorithm, [probe for probe in probes if probe not in mazes])
    found += [name for name in diagnosis.endings(algorithm, mazes, None) if name not in found]
    return found or (["never-improves-queued"] if algorithm is A_STAR and _never_improves(mazes) else [])


def _has_no_loop(maze: SearchCase) -> bool:
    return maze.solvable and maze.edge_count == 2 * (len(maze.states) - 1)


def _on_a_tree(probe: Probe) -> Probe:
    """A run in a maze with no loop, as if no step led back."""
    maze = probe.content
    edges = tuple(
        tuple(step for step in steps if maze.depths[step[0]] > maze.depths[state])
        for state, steps in enumerate(maze.edges)
    )
    return replace(probe, content=replace(maze, edges=edges))


def _never_improves(mazes: Sequence[Probe]) -> bool:
    """Whether each run keeps to the first path that it finds to a cell, and that makes one illegal."""
    return any(fault.check != "path" for probe in mazes for fault in probe.verdict.faults) and not any(
        probe.run.stop
        or first_illegal_step(
            Search(NEVER_IMPROVING, probe.content), tidied(probe.content, probe.run.trace), None
        )
        for probe in mazes
    )


def _with_traces(probes: Sequence[Probe]) -> list[Probe]:
    """Reported orders as traces. They are of generation if they can be so read on every tree."""
    orders = [list(dict.fromkeys(from_start(probe.run))) for probe in probes]
    traces = [evident_trace(probe.content, order) for probe, order in zip(probes, orders, strict=True)]
    if any(trace is None for probe, trace in zip(probes, traces, strict=True) if probe.content.is_tree):
        return [
            replace(probe, run=probe.run.model_copy(update={"trace": from_start(probe.run), "visited": None}))
            for probe in probes
        ]
    return [
        replace(
            probe,
            content=_without_dead_ends(probe.content) if probe.content.is_tree else probe.content,
            run=probe.run.model_copy(update={"trace": trace or [], "visited": order}),
        )
        for probe, order, trace in zip(probes, orders, traces, strict=True)
    ]


def _without_dead_ends(tree: SearchCase) -> SearchCase:
    """Expanding one generates nothing, so nothing shows whether it happened."""
    edges = tuple(
        tuple(step for step in steps if tree.edges[step[0]] or step[0] in tree.goals) for steps in tree.edges
    )
    return replace(tree, edges=edges)


def _from_paths(algorithm: Algorithm, probes: Sequence[Probe]) -> list[str]:
    """A mistake is named only if it alone predicts every path on the graphs that have no ties."""
    trees = [probe for probe in probes if probe.content.is_tree and probe.content.fewest_steps]
    names, form = diagnosis.path_form(trees)
    if not trees or form is None:
        return []
    found = [*names, *diagnosis.endings(algorithm, probes, form)]
    graphs = [each for each in probes if diagnosis.is_large_graph(each.content) and not each.content.drawing]
    if algorithm.best != "cost" or not graphs:
        return found
    paths, weight = [form(probe.run.path or []) for probe in graphs], int(algorithm is A_STAR)
    models = {(keeping, False): name for keeping, name in FLAWS.items()}
    models |= {(Bookkeeping(), False): "", (Bookkeeping(), True): "goal-test-on-generation"}
    fitting = {
        name
        for (keeping, early), name in models.items()
        if paths == [predicted(probe.content, weight, keeping, early)[1] for probe in graphs]
    }
    return found + [name for name in fitting if name and len(fitting) == 1]
