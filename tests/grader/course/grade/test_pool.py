from concurrent.futures import Future

from grader.course.workers.pool import ORDERS_PER_WORKER, dispatch


class FragilePool:
    """A worker that is given `poison` dies, and takes everything else in flight with it."""

    def __init__(self):
        self.flying, self.doomed, self.most = set(), set(), 0

    def submit(self, order):
        self.flying.add(order)
        self.most = max(self.most, len(self.flying))
        if "poison" in self.flying:
            self.doomed |= self.flying
        future = Future()
        future.set_result(order)
        return future

    def size(self):
        return 2

    def outcome(self, future):
        order = future.result()
        died = order in self.doomed
        self.flying.remove(order)
        self.doomed.discard(order)
        return None if died else order.upper()


def test_orders_are_drawn_only_as_there_is_room_for_them():
    pool, drawn = FragilePool(), []
    orders = (drawn.append(number) or f"s{number}" for number in range(100))
    for done, _ in enumerate(dispatch(pool, orders)):
        assert len(drawn) <= done + 2 * ORDERS_PER_WORKER
    assert (len(drawn), pool.most) == (100, 2 * ORDERS_PER_WORKER)


def test_a_submission_that_kills_every_worker_is_given_up_and_its_neighbours_are_not():
    outcomes = list(dispatch(FragilePool(), ["a", "b", "poison", "c", "d", "e"]))
    assert sorted(outcomes, key=str) == [*((order, order.upper()) for order in "abcde"), ("poison", None)]
