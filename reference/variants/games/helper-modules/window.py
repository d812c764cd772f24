"""The values that still matter to both players."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Window:
    alpha: float = -math.inf
    beta: float = math.inf

    def narrowed(self, for_max: bool, value: float) -> "Window":
        return (
            Window(max(self.alpha, value), self.beta)
            if for_max
            else Window(self.alpha, min(self.beta, value))
        )

    def is_shut(self) -> bool:
        return self.alpha >= self.beta
