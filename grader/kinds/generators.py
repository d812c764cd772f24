"""Every generator that assignment.toml can name. A module is imported only by assignments that use it."""


def _rows(group: str, module: str, functions: str) -> dict[str, tuple[str, str]]:
    return {f"{group}.{name}": (f"grader.kinds.{module}", name) for name in functions.split()}


GENERATORS = {
    **_rows(
        "arguments",
        "answer.generators.arguments",
        "points small_near_trees near_trees weighted_graph small_weighted_graphs scored_tree "
        "small_scored_trees",
    ),
    **_rows("nonograms", "answer.generators.nonograms", "grids traps"),
    **_rows("properties", "answer.generators.properties", "estimated rivals traps edge_traps"),
    **_rows("queens", "answer.generators.queens", "blocked_boards one_way_boards"),
    **_rows("sudokus", "answer.generators.sudokus", "traps edge_cases easy stubborn impossible"),
    **_rows("containers", "container.generators", "mixed traps"),
    **_rows("boards", "game.generators.boards", "sample with_alike_moves misleading_bounds later_positions"),
    **_rows("exhaustive", "game.generators.exhaustive", "trees rounds"),
    **_rows(
        "lookahead",
        "game.generators.lookahead",
        "trees traps large_values tic_tac_toe othello checkers checkers_kings counters chess",
    ),
    **_rows("rounds", "game.generators.rounds", "trees close_calls traps large_values"),
    **_rows(
        "games",
        "game.generators.trees",
        "uneven_trees midgame_trees traps transpositions large_values finished tic_tac_toe",
    ),
    **_rows("heuristics", "heuristic.generators", "near_goal scrambles walk cities disguised"),
    **_rows("landscapes", "local.generators", "traps freezing slopes hills queens nonogram"),
    **_rows(
        "puzzles",
        "model.generators",
        "fox_goose_wheat river_crossing jugs mancala mancala_laps mancala_problem numbered_problems "
        "pegs every_jump sliding",
    ),
    **_rows("pacman", "pacman.generators", "corners dots scored"),
    **_rows("matches", "play.match", "fields arenas"),
    **_rows("matches", "play.moments", "moments"),
    **_rows("exhaustive", "search.generators.exhaustive", "graphs successors"),
    **_rows(
        "graphs",
        "search.generators.graphs",
        "weighted trees chain ladders rescaled start_is_goal no_path traps edge_traps reopening",
    ),
    **_rows(
        "mazes",
        "search.generators.mazes",
        "corridors obstacles rooms terrain walled_off look_alike_cells traps edge_traps",
    ),
    **_rows("casts", "search.generators.casts", "cast chain every_small same_person unconnected"),
    **_rows("positions", "tictactoe.positions", "every unlike openings sample"),
    **_rows("strategies", "search.generators.strategies", "varied misleading choices traps edge_traps"),
}
"""From the stored name to the module and the function."""
