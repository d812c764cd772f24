"""Your sowing passes over the emptied hole when it comes round again.

Hint: Sow six stones round a ring of six places. Where does the last one fall?
"""


def sown(holes: tuple[int, ...], hole: int) -> tuple[int, ...]:
    ring = [*holes, 0]
    stones, ring[hole] = ring[hole], 0
    for step in range(stones):
        ring[(hole + 1 + step % len(holes)) % len(ring)] += 1
    return tuple(ring[:-1])
