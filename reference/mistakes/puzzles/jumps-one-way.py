"""Your pegs jump only downward and to the right.

Hint: From how many ends can a line of three holes be jumped?
"""

JUMPS = [
    tuple(int(digit, 16) for digit in line)
    for line in "345 678 789 abc bcd cde 013 136 36a 247 47b 58c 025 259 59e 148 48d 37c".split()  # noqa: SIM905
]
