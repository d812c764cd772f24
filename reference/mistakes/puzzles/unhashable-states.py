"""A state is a list."""


class Mancala:
    def __init__(self, holes: tuple[int, ...]) -> None:
        self.start = list(holes)

    def is_goal(self, holes: list[int]) -> bool:
        return not any(holes)

    def successors(self, holes: list[int]) -> list[tuple[list[int], float]]:
        found = []
        for hole, stones in enumerate(holes):
            ring = [*holes[:hole], 0, *holes[hole + 1 :], 0]
            for step in range(1, stones + 1):
                ring[(hole + step) % len(ring)] += 1
            found.append((ring[:-1], 1.0))
        return found
