from searchlab.romania import romania

MAP = romania()
ROADS = [(city, other, length) for city in MAP.edges for other, length in MAP.successors(city)]


def test_twenty_cities_are_joined_by_23_two_way_roads():
    assert (len(MAP.edges), len(ROADS)) == (20, 2 * 23)
    assert set(ROADS) == {(other, city, length) for city, other, length in ROADS}


def test_every_city_has_an_estimate_and_the_estimates_are_consistent():
    assert MAP.estimates.keys() == MAP.edges.keys()
    assert all(MAP.estimate(city) <= length + MAP.estimate(other) for city, other, length in ROADS)


def test_any_city_may_be_the_start():
    assert (romania("Lugoj").start, romania("Lugoj").goals) == ("Lugoj", {"Bucharest"})
