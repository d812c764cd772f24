"""Ranks pairs of works by how much they share that few others have."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from grader.course.similar.families import NEAR, families

COMMON_SHARE = 0.2
LEAST_COMMON = 5
"""A fragment is ignored if more than that share of the unrelated works have it, and at least this many."""
RARE = 8
"""Only works that share a fragment which at most so many have are compared, so time grows with the class."""
MOST_PARTNERS = 10
MOST_HOLDERS = 40
"""Of one rare fragment. There are more only where a large ring has it."""
LEAST_FRAGMENTS = 40
"""A work with fewer counts as having this many, since short answers agree by chance."""
LEAST_SCORE = 0.05
PADDED = 0.6
"""The score of a work that lies whole within another, however much else is there."""
WRONG_STEPS = 0.3
"""The share of the remaining doubt that one rare fault in common removes."""


@dataclass(frozen=True)
class Work:
    name: str
    fragments: frozenset[int]
    is_student: bool = True
    faults: frozenset[tuple[str, str]] = frozenset()
    """Each failing task, with the signature of how it fails."""
    team: str = ""
    """Equal for students who were given one hand-in."""
    files: frozenset[str] = frozenset()
    """Those of the assignment's that it has."""
    is_reference: bool = False
    """Students were never given it, so a near copy is reported however many of them have one."""


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    code: float
    """How much uncommon code they have in common, from 0 to 1."""
    shares: tuple[float, float]
    """That code as a share of each one's own."""
    tasks: tuple[str, ...] = field(default=())
    """Those that both fail in one rare way."""

    @property
    def score(self) -> float:
        return round(1 - (1 - self.code) * (1 - WRONG_STEPS) ** min(len(self.tasks), 2), 4)


class Ranking:
    def __init__(self, works: Sequence[Work]) -> None:
        self.works = works
        # Copies count once, so that a ring of them does not make its code common.
        self._alike: dict[frozenset[int], list[int]] = defaultdict(list)
        for place, work in enumerate(works):
            self._alike[work.fragments].append(place)
        firsts = (works[places[0]] for places in self._alike.values())
        students = {work.fragments: work.files for work in firsts if work.is_student and work.fragments}
        self._families = families(students, LEAST_FRAGMENTS)
        self._counts = Counter(each for family in self._families for each in frozenset[int]().union(*family))
        self._size = len(self._families)
        self._common = max(LEAST_COMMON - 1, COMMON_SHARE * self._size)
        if self._size > 2 and sum(work.is_student for work in works) >= LEAST_COMMON:
            self._common = min(self._common, self._size - 1)  # what all have, where a ring leaves few others
        self._totals = {each: self._weight(each) for each in self._alike}

    def evidence(self, first: Work, second: Work) -> frozenset[int]:
        """The shared fragments that their score rests on."""
        shared = first.fragments & second.fragments
        if _copied_reference(first, second):
            return shared
        return frozenset(each for each in shared if self._counts[each] <= self._common)

    def pairs(self) -> list[Pair]:
        """Likeliest copies first."""
        faults = self._rare_faults()
        found = []
        for places in {*self._candidates(), *faults}:
            first, second = (self.works[place] for place in places)
            if first.is_student and not (first.team and first.team == second.team):
                shares = self._shares(first, second)
                code = max(math.sqrt(shares[0] * shares[1]), PADDED * max(shares))
                if not second.is_student:  # a student may take a small part of a large source
                    code = max(code, shares[0])
                found.append(Pair(first.name, second.name, code, shares, tuple(faults.get(places, ()))))
        kept = (pair for pair in found if pair.score >= LEAST_SCORE)
        return sorted(kept, key=lambda pair: (-pair.score, pair.first, pair.second))

    def _weight(self, fragments: frozenset[int]) -> float:
        """The rarer a fragment is, the more it weighs."""
        counts = Counter(map(self._counts.__getitem__, fragments))
        return sum(
            times * self._rarity(count) for count, times in sorted(counts.items()) if count <= self._common
        )

    def _rarity(self, count: int) -> float:
        return math.log(1 + max(self._size, 1) / max(count, 2))

    def _shares(self, first: Work, second: Work) -> tuple[float, float]:
        shared = first.fragments & second.fragments
        if _copied_reference(first, second):
            return len(shared) / len(first.fragments), len(shared) / len(second.fragments)
        weight, least = self._weight(shared), LEAST_FRAGMENTS * self._rarity(2)
        own, other = (min(1, weight / max(self._totals[each.fragments], least)) for each in (first, second))
        return own, other

    def _candidates(self) -> Iterator[tuple[int, int]]:
        """Pairs of places in `works`, the lower first."""
        for places in (places for fragments, places in self._alike.items() if fragments):
            yield from _within(places)
        for family in self._families:
            yield from _within([place for fragments in family for place in self._alike[fragments]])
        for reference in (place for place, work in enumerate(self.works) if work.is_reference):
            yield from ((place, reference) for place in range(reference))
        yield from self._sharing_what_is_rare()

    def _sharing_what_is_rare(self) -> Iterator[tuple[int, int]]:
        groups = [places for fragments, places in self._alike.items() if fragments]
        holders: dict[int, list[int]] = defaultdict(list)
        for group, places in reversed(list(enumerate(groups))):  # sources first, so that none is cut off
            for fragment in self.works[places[0]].fragments:
                if (
                    0 < self._counts[fragment] <= min(RARE, self._common)
                    and len(holders[fragment]) < MOST_HOLDERS
                ):
                    holders[fragment].append(group)
        for group, places in enumerate(groups):
            if self.works[places[0]].is_student:
                partners = Counter(
                    other for each in self.works[places[0]].fragments for other in holders.get(each, ())
                )
                del partners[group]
                for other in sorted(partners, key=lambda other: (-partners[other], other))[:MOST_PARTNERS]:
                    for place in places[:MOST_PARTNERS]:
                        yield min(place, groups[other][0]), max(place, groups[other][0])

    def _rare_faults(self) -> Mapping[tuple[int, int], list[str]]:
        holders: dict[tuple[str, str], list[int]] = defaultdict(list)
        for place, work in enumerate(self.works):
            for fault in sorted(work.faults):
                holders[fault].append(place)
        most = min(RARE, max(2, sum(work.is_student for work in self.works) // 50))
        tasks: dict[tuple[int, int], list[str]] = defaultdict(list)
        for (task, _), places in holders.items():
            for pair in combinations(places, 2) if len(places) <= most else ():
                tasks[pair].append(task)
        return tasks


def _within(places: list[int]) -> Iterator[tuple[int, int]]:
    """Every pair of a small group. In a large one, each is paired with the first."""
    if len(places) <= MOST_PARTNERS:
        return combinations(sorted(places), 2)
    return ((min(places[0], place), max(places[0], place)) for place in places[1:])


def _copied_reference(work: Work, source: Work) -> bool:
    least = max(LEAST_FRAGMENTS, NEAR * len(source.fragments))
    return source.is_reference and len(work.fragments & source.fragments) >= least
