"""A step up cancels a step to the right in your distance.

Hint: Which do you do first: add the two differences, or drop their signs?
"""


def manhattan(a: tuple[int, int], b: tuple[int, int]) -> int:
    return abs(a[0] - b[0] + a[1] - b[1])
