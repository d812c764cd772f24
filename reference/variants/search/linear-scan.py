"""Plain lists of dicts, scanned by index; nothing is imported to do the work."""

from typing import Any


def find(records: list[dict[str, Any]], state: Any) -> int:
    for i in range(len(records)):
        if records[i]["state"] == state:
            return i
    return -1


def scan(problem: Any, value: Any, update: bool) -> Any:
    open_list: list[dict[str, Any]] = [{"state": problem.start, "g": 0, "path": [problem.start]}]
    closed = {}
    while open_list != []:
        best = 0
        for i in range(1, len(open_list)):
            if value(open_list[i]) <= value(open_list[best]):
                best = i
        record = open_list[best]
        del open_list[best]
        if problem.is_goal(record["state"]):
            return record["path"]
        closed[record["state"]] = record["g"]
        for pair in problem.successors(record["state"]):
            new = {"state": pair[0], "g": record["g"] + pair[1], "path": record["path"] + [pair[0]]}
            if pair[0] in closed:
                if update and new["g"] < closed[pair[0]]:
                    del closed[pair[0]]
                    open_list.append(new)
            elif (where := find(open_list, pair[0])) == -1:
                open_list.append(new)
            elif update and new["g"] < open_list[where]["g"]:
                open_list[where] = new
    return None


def depth_first(problem: Any) -> Any:
    return scan(problem, lambda record: -len(record["path"]), False)


def breadth_first(problem: Any) -> Any:
    return scan(problem, lambda record: len(record["path"]), False)


def depth_limited(problem: Any, path: list[Any], limit: int, info: dict[str, bool]) -> bool:
    if problem.is_goal(path[len(path) - 1]):
        return True
    if len(path) == limit:
        info["more"] = True
        return False
    for pair in problem.successors(path[len(path) - 1]):
        if path.count(pair[0]) == 0:
            path.append(pair[0])
            if depth_limited(problem, path, limit, info):
                return True
            path.pop()
    return False


def iterative_deepening(problem: Any) -> Any:
    for limit in range(1, 1_000_000):
        path, info = [problem.start], {"more": False}
        if depth_limited(problem, path, limit, info):
            return path
        if not info["more"]:
            break
    return None


def uniform_cost(problem: Any) -> Any:
    return scan(problem, lambda record: record["g"], True)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return scan(problem, lambda record: heuristic(record["state"]), False)


def a_star(problem: Any, heuristic: Any) -> Any:
    return scan(problem, lambda record: record["g"] + heuristic(record["state"]), True)
