"""How well the machine that grades can confine student code."""

from dataclasses import dataclass

from grader.errors import InputError
from grader.text import listing


@dataclass(frozen=True)
class Sandbox:
    layers: tuple[str, ...]
    missing: tuple[str, ...]
    """A sentence on each kind of confinement that the machine lacks."""

    def require(self, machine: str) -> None:
        if self.missing:
            raise InputError(
                f"{machine} cannot confine student code fully, and --require-sandbox was given. "
                + " ".join(self.missing)
            )

    def gaps(self, active: list[str]) -> tuple[str, ...]:
        """What was lacking for a result that was marked under the `active` layers, here or elsewhere."""
        absent = [layer for layer in self.layers if layer not in active]
        return (*self.missing, f"It ran without {listing(absent)}.") if active and absent else self.missing


def this_sandbox() -> Sandbox:
    from grader.sandbox.jobs import Environment
    from grader.sandbox.runner import Runner

    with Runner(Environment()) as runner:
        return Sandbox(tuple(runner.layers), tuple(runner.missing))
