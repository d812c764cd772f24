"""The words of CS50 AI's Degrees, whose cases are people and the movies that they share."""

from grader.kinds.search import fitting
from grader.kinds.search.case import SearchCase
from grader.kinds.search.interface import Interface, Words
from grader.rules.searches import Algorithm
from grader.sandbox.inside.interfaces.cs50_degrees import Casts, casts_of

NONE_RULE = "`shortest_path` returns None if, and only if, the two people are not connected."
PAIRS_RULE = (
    "`shortest_path` returns a list of (movie_id, person_id) pairs, one for each step from the source to "
    "the target: an empty list if they are the same person, and None if they are not connected."
)


def casts_in(case: SearchCase) -> Casts:
    people = case.states
    return casts_of(
        {person: [people[other] for other, _ in case.edges[place]] for place, person in enumerate(people)}
    )


def _reproduction(function: str, algorithm: Algorithm, case: SearchCase) -> list[str]:
    return [
        f"from sys import modules; degrees = modules[{function}.__module__]",
        "",
        "casts = {  # movie_id: the person_id of each star",
        *(f"    {movie!r}: {stars!r}," for movie, stars in casts_in(case).items()),
        "}",
        "",
        "class InOrder(set):  # a plain set's order changes from run to run",
        "    def __iter__(self): return iter(sorted(set.__iter__(self), key=repr))",
        "",
        "for movie, stars in casts.items():",
        "    degrees.movies[movie] = {'title': f'Movie {movie}', 'year': '2000', 'stars': InOrder(stars)}",
        f"for person in {sorted(case.states)!r}:",
        "    roles = InOrder(movie for movie in casts if person in casts[movie])",
        "    degrees.people[person] = {'name': f'Person {person}', 'birth': '1970', 'movies': roles}",
        "    degrees.names[f'person {person}'] = {person}",
        "own = degrees.neighbors_for_person",
        "degrees.neighbors_for_person = lambda person: print('Expanded', person) or InOrder(own(person))",
        "",
        f"print({function}({case.states[0]!r}, {case.states[min(case.goals)]!r}))",
    ]


DEGREES = Interface(
    "cs50-degrees",
    _reproduction,
    Words("", PAIRS_RULE, NONE_RULE, NONE_RULE),
    mistakes=("path-reversed", "path-includes-source", "pair-swapped"),
    open_points={"no-solution-mishandled": "no-path"},
    fits=(fitting.with_goals, fitting.with_one_goal, fitting.for_co_stars),
    order="optional",
)
