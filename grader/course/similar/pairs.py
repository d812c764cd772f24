"""Ranks pairs of works by how much they share that few others have."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

COMMON_SHARE = 0.2
LEAST_COMMON = 5
"""A fragment is ignored if more than that share of the different works have it, and at least this many."""
RARE = 8
"""Only works that share a fragment which at most so many have are compared, so time grows with the class."""
MOST_PARTNERS = 10
LEAST_FRAGMENTS = 40
"""A work with fewer counts as having this many, since short answers agree by chance."""
LEAST_SCORE = 0.05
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


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    code: float
    """The share of their uncommon code that they have in common."""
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
        students = [each for each, places in self._alike.items() if works[places[0]].is_student and each]
        self._counts = Counter(fragment for each in students for fragment in each)
        self._size = len(students)
        self._common = max(LEAST_COMMON - 1, COMMON_SHARE * self._size)
        self._totals = {each: self._weight(each) for each in self._alike}

    def is_telling(self, fragment: int) -> bool:
        return self._counts[fragment] <= self._common

    def pairs(self) -> list[Pair]:
        """Likeliest copies first."""
        faults = self._rare_faults()
        found = []
        for places in {*self._candidates(), *faults}:
            first, second = (self.works[place] for place in places)
            if first.is_student and not (first.team and first.team == second.team):
                found.append(
                    Pair(first.name, second.name, self._shared(first, second), tuple(faults.get(places, ())))
                )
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

    def _shared(self, first: Work, second: Work) -> float:
        least = LEAST_FRAGMENTS * self._rarity(2)
        own, other = (max(self._totals[each.fragments], least) for each in (first, second))
        # A student may take a small part of a large source.
        whole = math.sqrt(own * other) if second.is_student else own
        return min(1, self._weight(first.fragments & second.fragments) / whole)

    def _candidates(self) -> Iterator[tuple[int, int]]:
        """Pairs of places in `works`, the lower first."""
        groups = [places for fragments, places in self._alike.items() if fragments]
        holders: dict[int, list[int]] = defaultdict(list)
        for group, places in enumerate(groups):
            for fragment in self.works[places[0]].fragments:
                if 0 < self._counts[fragment] <= min(RARE, self._common):
                    holders[fragment].append(group)
        for group, places in enumerate(groups):
            if len(places) <= MOST_PARTNERS:
                yield from combinations(places, 2)
            else:
                yield from ((places[0], place) for place in places[1:])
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
