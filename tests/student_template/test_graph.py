import re

import pytest

from searchlab.graph import Graph


def test_a_dash_goes_both_ways_and_an_arrow_one_way():
    assert Graph.parse("S-A 1, A>G 2").edges == {"S": [("A", 1)], "A": [("S", 1), ("G", 2)], "G": []}


def test_successors_come_in_the_order_written_and_cost_1_by_default():
    assert Graph.parse("S>C, S>A 0, S>B 2.5").successors("S") == [("C", 1), ("A", 0), ("B", 2.5)]


@pytest.mark.parametrize(
    "text", ["S-A 1; A->G 2", "\r\n S - A  1\r\n\r\n A > G\t2\r\n", "S–A 1, A→G 2.0,", "S-A, A>G 2e0"]
)
def test_other_spellings_give_the_same_graph(text):
    assert Graph.parse(text) == Graph.parse("S-A 1, A>G 2")


def test_a_name_may_have_spaces():
    assert Graph.parse("S>New York 3").successors("S") == [("New York", 3)]


def test_a_self_loop_is_one_edge():
    assert Graph.parse("S-S 2").successors("S") == [("S", 2)]


def test_a_start_and_a_goal_need_no_edges():
    graph = Graph.parse("", start="here", goals="there")
    assert graph.successors("here") == graph.successors("there") == []


def test_there_may_be_several_goals():
    graph = Graph.parse("S-A, S-B", goals=["A", "B"])
    assert [graph.is_goal(state) for state in "SAB"] == [False, True, True]


def test_a_missing_estimate_is_0():
    graph = Graph.parse("S-G 4", estimates={"S": 3})
    assert (graph.estimate("S"), graph.estimate("G")) == (3, 0)


def test_changing_the_list_of_successors_leaves_the_graph_alone():
    graph = Graph.parse("S>G")
    graph.successors("S").clear()
    assert graph.successors("S") == [("G", 1)]


@pytest.mark.parametrize(
    "edge",
    [
        "S",
        "S A 1",
        "S-",
        "S-A-B",
        "S-A -1",
        "S-A 1.2.3",
        "S-A 1e999",
        "S<-A 2",
        "S-A 1/2",
        "S-A 2 3",
        "S-A inf",
    ],
)
def test_an_unreadable_edge_is_refused_by_name(edge):
    with pytest.raises(ValueError, match=re.escape(repr(edge))):
        Graph.parse(f"S-G 1, {edge}")


def test_an_estimate_for_an_unknown_state_is_refused():
    with pytest.raises(ValueError, match="'X'"):
        Graph.parse("S-G", estimates={"X": 1})


@pytest.mark.parametrize("text", ["S<->A 2", "S -- A: 2", "S–A = 2.0", "\ufeffS-A +2\r\n", "S-A 0.2E1;"])
def test_other_spellings_give_the_same_edge(text):
    assert Graph.parse(text, goals="A").edges == {"S": [("A", 2)], "A": [("S", 2)]}
