"""A state holds the waste so far."""

State = tuple[int, int, int]


class Jugs:
    def __init__(self, first: int, second: int, wanted: int) -> None:
        self.first, self.second, self.wanted, self.start = first, second, wanted, (0, 0, 0)

    def position(self, state: State) -> tuple[int, int]:
        return state[:2]

    def is_goal(self, state: State) -> bool:
        return state[0] + state[1] == self.wanted

    def successors(self, state: State) -> list[tuple[State, float]]:
        a, b, waste = state
        right, left = min(a, self.second - b), min(b, self.first - a)
        free = [(self.first, b), (a, self.second), (a - right, b + right), (a + left, b - left)]
        return [*(((*after, waste), 0) for after in free), ((0, b, waste + a), a), ((a, 0, waste + b), b)]
