import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
OWN_FOLDERS = [
    ('variants = "shipped:reference/variants/games"\n', ""),
    ('mistakes = "shipped:reference/mistakes/games"\n', ""),
]
FIRST_MOVE = '''"""You return the first move, whatever it is worth.
Hint: which move gave the value?"""
right = minimax
def minimax(game, state):
    return right(game, state)[0], None if game.is_over(state) else game.moves(state)[0]
'''


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")


@pytest.mark.slow
def test_one_file_adds_a_mistake_that_is_recognised_in_other_code(tracemark, edited, tmp_path):
    folder = edited("games", *OWN_FOLDERS)
    write(folder / "mistakes/first-move.py", FIRST_MOVE)
    ran = tracemark("audit", folder, "--secrets", 2, "--jobs", 1)
    assert (ran.returncode, ran.stdout.splitlines()[1].split()[0]) == (0, "first-move")
    student = (ROOT / "reference/variants/games/negamax.py").read_text(encoding="utf-8")
    write(tmp_path / "s001/games.py", student + FIRST_MOVE.replace("right", "inner"))
    assert "`first-move`: You return the first move" in tracemark("check", folder, tmp_path / "s001").stdout


@pytest.mark.slow
def test_each_kind_of_gap_is_reported(tracemark, edited):
    folder = edited("games", *OWN_FOLDERS, ("shipped:student_template/starters/games", "starter"))
    shutil.copytree(ROOT / "reference/games", folder / "starter")
    write(folder / "mistakes/harmless.py", '"""Nothing is wrong. Hint: none."""')
    write(folder / "variants/lazy.py", "def minimax(game, state): return 0, None")
    shutil.copy(ROOT / "reference/mistakes/games/no-pruning.py", folder / "mistakes/no-deep-cutoffs.py")
    ran = tracemark("audit", folder, "--jobs", 1)
    assert ran.returncode == 1
    for gap in (
        "mistake `harmless` is not caught",
        "mistake `no-deep-cutoffs` is named `no-pruning`",
        "the starter earns 40 in `minimax`",
        "variant `lazy` loses marks in `minimax`",
    ):
        assert f"Gap: {gap}" in ran.stdout


@pytest.mark.slow
def test_borrowed_samples_that_the_conventions_rule_out_are_no_gap(tracemark, edited):
    ran = tracemark("audit", edited("games", ('cut = "on-equality"', 'cut = "either"')), "--jobs", 1)
    assert ran.returncode == 0
    assert "Ruled out by this assignment's tasks or conventions: no-cut-on-equality." in ran.stdout


LUCKY = """format = 1
name = "lucky"
file = "games.py"
starter = "shipped:student_template/starters/games"
reference = "shipped:reference/games/games.py"
tasks = [{ id = "minimax", kind = "game", points = 3 }]
cases = [{ tree = [1, 2] }, { generator = "games.uneven_trees", depth = 1, hidden = true }]
"""
NO_NEGATIVE_VALUES = '''"""You return the first move, and no value below 0.
Hint: can a position be bad?"""
def minimax(game, state, right=minimax):
    return max(0, right(game, state)[0]), None if game.is_over(state) else game.moves(state)[0]
'''


@pytest.mark.parametrize(("flags", "word", "code"), [([], "Warning", 0), (["--strict"], "Gap", 1)])
@pytest.mark.slow
def test_a_mark_that_depends_on_the_secret_is_a_warning_or_strictly_a_gap(
    tracemark, tmp_path, flags, word, code
):
    write(tmp_path / "assignment.toml", LUCKY)
    write(tmp_path / "mistakes/hopeful.py", NO_NEGATIVE_VALUES)
    ran = tracemark("audit", tmp_path, "--secrets", 5, "--jobs", 1, *flags)
    assert f"{word}: mistake `hopeful` earns 1 to 2 in `minimax`, depending on the secret." in ran.stdout
    assert ran.returncode == code
