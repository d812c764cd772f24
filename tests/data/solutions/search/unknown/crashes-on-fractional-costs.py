"""Uses a cost as the index of a bucket."""


def uniform_cost(problem):
    buckets, done = [[[problem.start]]], set()
    for g, bucket in enumerate(buckets):
        for path in bucket:
            if problem.is_goal(path[-1]):
                return path
            if path[-1] not in done:
                done.add(path[-1])
                for other, cost in problem.successors(path[-1]):
                    buckets.extend([] for _ in range(g + cost + 1 - len(buckets)))
                    buckets[g + cost].append([*path, other])
    return None
