import math

import networkx as nx
import pytest

from searchlab.maze import Maze

MAP = "type octile\nheight 2\nwidth 3\nmap\n.G@\nT.O\n"


def test_a_cell_is_its_row_and_column():
    maze = Maze.parse("""
        #S.
        G.G
    """)
    assert (maze.start, maze.goals) == ((0, 1), {(1, 0), (1, 2)})


def test_successors_go_up_right_down_left_and_cost_what_the_cell_entered_costs():
    maze = Maze.parse(".2.\n5S3\n.4.")
    assert maze.successors((1, 1)) == [((0, 1), 2), ((1, 2), 3), ((2, 1), 4), ((1, 0), 5)]


def test_walls_and_the_border_cannot_be_entered():
    assert Maze.parse("S#\n#G").successors((0, 0)) == []


def test_a_diagonal_costs_root_2_and_cuts_no_corner():
    assert dict(Maze.parse("S.\n.G", diagonal=True).successors((0, 0)))[1, 1] == math.sqrt(2)
    assert (1, 1) not in dict(Maze.parse("S#\n.G", diagonal=True).successors((0, 0)))


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_estimate_is_the_true_distance_where_there_are_no_walls(diagonal):
    maze = Maze.parse("S....G\n......\n......\n.G....", diagonal)
    network = nx.Graph()
    network.add_weighted_edges_from((cell, *step) for cell in maze.costs for step in maze.successors(cell))
    distances = nx.multi_source_dijkstra_path_length(network, maze.goals)
    assert {cell: maze.estimate(cell) for cell in maze.costs} == pytest.approx(distances)


def test_a_maze_with_no_goal_estimates_0():
    assert Maze.parse("S.").estimate((0, 1)) == 0


@pytest.mark.parametrize(
    "text", ["S.#\r\n#.G\r\n", "s.#\n#.g", "\n\n  S #\n  # G  \n\n", "\ufeffS.# \r\r#.G"]
)
def test_other_spellings_give_the_same_maze(text):
    assert str(Maze.parse(text)) == "S.#\n#.G"


@pytest.mark.parametrize(
    ("text", "cause"), [("", "has 0"), ("..G", "has 0"), ("SSG", "has 2"), ("S.\n.?", "row 2, column 2")]
)
def test_a_bad_drawing_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Maze.parse(text)


@pytest.mark.parametrize("text", [MAP, MAP.replace("\n", "\r\n"), MAP.upper() + "\n\n"])
def test_in_a_map_file_g_is_only_open_ground(text):
    maze = Maze.from_map(text, (0, 0), (1, 1))
    assert (str(maze), maze.diagonal) == ("S.#\n#G#", True)


@pytest.mark.parametrize(
    ("text", "goal", "cause"),
    [
        ("...\n...", (1, 1), "`map`"),
        (MAP.replace("T", "W"), (1, 1), "'W'"),
        (MAP + "..\n", (1, 1), "one length"),
        (MAP, (0, 2), "row 0, column 2"),
        (MAP, (5, 5), "row 5, column 5"),
    ],
)
def test_a_bad_map_is_refused_with_the_cause(text, goal, cause):
    with pytest.raises(ValueError, match=cause):
        Maze.from_map(text, (0, 0), goal)


def test_trimmed_spaces_are_still_open_cells():
    assert str(Maze.parse("S\n #\n  G")) == "S..\n.#.\n..G"


def test_a_short_row_of_dots_is_refused_by_number():
    with pytest.raises(ValueError, match="row 1 has 2 cells"):
        Maze.parse("S.\n#.G")


def test_a_map_that_was_cut_short_is_refused():
    with pytest.raises(ValueError, match="height is 1, but its header says 2"):
        Maze.from_map(MAP.removesuffix("T.O\n"), (0, 0), (0, 1))
