"""Groups works that are near copies of one another, so that they count once towards what is common."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from heapq import nsmallest

NEAR = 0.6
"""The share of each one's fragments that two near copies have in common."""
NEARLY_ALL = 0.75
"""What more than this share of the works have was probably given out, and makes no two of them alike."""
LEAST_WITH_A_FILE = 5
SAMPLE = 24
"""Likely relatives are found by so many of a work's fragments: those with the least digests."""
MOST_LOOKED_UP = 50
MOST_TRIED = 3


def families(works: Mapping[frozenset[int], frozenset[str]], least: int) -> list[list[frozenset[int]]]:
    """Groups works so that each is near its group's first, in at least `least` fragments.

    `works` gives each one's fragments, and which of the assignment's files it has.
    """
    counts = Counter(fragment for work in works for fragment in work)
    given = _nearly_everywhere(works.keys())
    for files, count in Counter(works.values()).items():  # a file that only some hand in has a starter too
        if LEAST_WITH_A_FILE <= count < len(works):
            given |= _nearly_everywhere([work for work in works if works[work] == files])

    def is_near(first: frozenset[int], second: frozenset[int]) -> bool:
        return len(first & second) >= max(least, NEAR * len(first), NEAR * len(second))

    def rareness(work: frozenset[int]) -> int:
        return sum(counts[fragment] == 1 for fragment in work)

    found: dict[frozenset[int], list[frozenset[int]]] = {}
    heads: dict[int, list[frozenset[int]]] = defaultdict(list)
    for work in sorted(works, key=rareness):  # an original comes before its edited copies
        own = work - given
        sample = nsmallest(SAMPLE, own)
        likely = Counter(head for fragment in sample for head in heads[fragment][:MOST_LOOKED_UP])
        near = (head for head, _ in likely.most_common(MOST_TRIED) if is_near(own, head - given))
        found.setdefault(head := next(near, work), []).append(work)
        for fragment in sample if head is work else ():
            heads[fragment].append(work)
    return list(found.values())


def _nearly_everywhere(works: Collection[frozenset[int]]) -> set[int]:
    counts = Counter(fragment for work in works for fragment in work)
    return {fragment for fragment, count in counts.items() if count > NEARLY_ALL * len(works)}
