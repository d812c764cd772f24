"""Your model knows only about the fox, the goose and the wheat, whatever `eats` says.

Hint: Where does your code use its second argument?
"""


def is_meal(unwatched: frozenset[str], eats: object) -> bool:
    return "goose" in unwatched and ("fox" in unwatched or "wheat" in unwatched)
