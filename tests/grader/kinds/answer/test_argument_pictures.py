from grader.kinds.answer.argument_pictures import pictures


def test_an_undirected_edge_is_drawn_both_ways():
    [picture] = pictures("edge-list", (["A", "B"], [("B", "A")], False))
    assert sorted(picture.edges) == [(0, 1, 1), (1, 0, 1)]


def test_a_weighted_graph_starts_at_its_source():
    [picture] = pictures("weighted-graph", ({"A": [], "S": [("A", 2.5)]}, "S"))
    assert (picture.names, picture.edges, picture.start) == (["A", "S"], [(1, 0, 2.5)], 1)


def test_a_nested_tree_may_repeat_a_label():
    [picture] = pictures("nested-tree", ((1, [(2, [(1, [])]), (2, [])]),))
    assert (picture.names, [edge[:2] for edge in picture.edges]) == ([*"1221"], [(0, 1), (0, 2), (1, 3)])


def test_arguments_of_another_form_get_no_picture():
    assert (
        pictures("edge-list", (["A"], [("A", "B")]))
        == pictures("nested-tree", (7,))
        == pictures("", ())
        == []
    )
