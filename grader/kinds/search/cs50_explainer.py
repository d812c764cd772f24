"""How a failing `shortest_path` of CS50 AI's Degrees is named and shown."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from grader.kinds.explainer import Example
from grader.kinds.search.case import SearchCase
from grader.kinds.search.cs50 import casts_in
from grader.kinds.search.explainer import SearchExplainer, SearchTrial
from grader.kinds.search.generators import casts
from grader.kinds.search.other_evidence import has_no_loop, on_a_tree
from grader.text import abridged

MOVIE_AS_PERSON = "movie-taken-for-person"


class DegreesExplainer(SearchExplainer):
    @property
    def known_mistakes(self) -> frozenset[str]:
        return super().known_mistakes | {MOVIE_AS_PERSON}

    def examples(self) -> Sequence[Example]:
        groups = {"": casts.CONNECTED, "edge-cases": casts.SAME_PERSON, "no-path": casts.UNCONNECTED}
        return [Example(SearchCase.of(graph), check) for check, graphs in groups.items() for graph in graphs]

    def probes(self) -> Sequence[SearchCase]:
        trees = [casts.cast(Random(seed), people=12, largest=2, extra_movies=0) for seed in range(6)]
        return [*map(SearchCase.of, [*trees, *casts.CONNECTED, *casts.SAME_PERSON, *casts.UNCONNECTED])]

    def recognise(self, probes: Sequence[SearchTrial]) -> list[str]:
        connected = [probe for probe in probes if probe.content.fewest_steps]
        if all(map(_looks_up_a_movie, connected)):
            return [MOVIE_AS_PERSON]
        found = super().recognise([on_a_tree(probe) for probe in connected if has_no_loop(probe.content)])
        if any(probe.run.stop or probe.run.path is None for probe in connected):
            return found  # its endings may follow from that
        at_target = [probe for probe in probes if probe.content.fewest_steps == 0]
        if "path-includes-source" not in found and any(probe.verdict.faults for probe in at_target):
            found.append("start-is-goal-mishandled")
        unconnected = [probe.run for probe in probes if not probe.content.solvable]
        stops = {run.stop.reason for run in unconnected if run.stop}
        if "budget" in stops:
            found.append("no-visited-set")
        elif stops - {"skipped", "timeout"} or any(run.malformed_answer or run.path for run in unconnected):
            found.append("no-solution-mishandled")
        return self.costing_marks(found, self.kind.interface.open_points)

    def text(self, trial: SearchTrial) -> str:
        case = trial.content
        lines = [f"From person {case.name(0)} to person {case.name(min(case.goals))}."]
        lines += [f"Movie {movie} stars {', '.join(stars)}." for movie, stars in casts_in(case).items()]
        if trial.run.trace:
            lines += ["", f"You expanded, leaving out repeats: {abridged(map(case.name, trial.run.trace))}"]
        return "\n".join(lines)

    def expected(self, trial: SearchTrial) -> str:
        case, run = trial.content, self._right_run(trial)
        if not run or not run.path:
            return "The right answer is None."
        movies = casts_in(case).items()
        people = [*map(case.name, run.path)]
        pairs = [
            (next(movie for movie, stars in movies if last in stars and person in stars), person)
            for last, person in pairwise(people)
        ]
        order = f" One right run expands {abridged(map(case.name, run.trace))}." if run.trace else ""
        return f"A right answer is {pairs}.{order}"


def _looks_up_a_movie(probe: SearchTrial) -> bool:
    stop = probe.run.stop
    return bool(stop and stop.error == "KeyError" and stop.message.strip("'") in casts_in(probe.content))
