"""Runs a search that takes a width, a limit or a source of chance, and records each different run once."""

from random import Random
from typing import Any

from . import search


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    tables, budget, parameters, settings, runs = payload

    def call(problem: Any, heuristic: Any) -> Any:
        arguments = {**settings, "heuristic": heuristic, "rng": rng}
        return target(problem, *(arguments[name] for name in parameters))

    tries = record["tries"] = []
    seen: dict[str, dict[str, Any]] = {}
    for seed in range(runs):
        rng = Random(seed) if "rng" in parameters else None
        latest: dict[str, Any] = {}
        tries.append(latest)  # first, so that a run which raises leaves its trace
        search.play(call, (tables, budget, True), latest)
        if (same := seen.setdefault(repr(latest), latest)) is not latest:
            tries.pop()
        same["count"] = same.get("count", 0) + 1
        if rng and not record.get("drew"):
            record["drew"] = rng.getstate() != Random(seed).getstate()
