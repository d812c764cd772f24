import argparse
import os
import tempfile
from pathlib import Path

import tests.benchmarks
from tests.benchmarks import rivals, tables
from tests.benchmarks.figures import measured

SMALLEST_CLASS = 10


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m tests.benchmarks",
        epilog=tests.benchmarks.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--size", type=int, default=1000, help="students in the class (default: 1000)")
    parser.add_argument("--runs", type=int, default=3, help="times to measure one submission (default: 3)")
    parser.add_argument("--scale", action="store_true", help="also grade a class ten times as large")
    parser.add_argument(
        "--rivals",
        type=Path,
        default=rivals.OWN_ENVIRONMENT,
        metavar="DIR",
        help="a virtual environment with otter-grader and check50 (default: %(default)s)",
    )
    parser.add_argument("--install-rivals", action="store_true", help="make that environment first")
    given = parser.parse_args()
    if given.size < SMALLEST_CLASS:
        parser.error(f"--size must be at least {SMALLEST_CLASS}")
    return given


def main() -> None:
    given = arguments()
    if given.install_rivals:
        rivals.install(given.rivals)
    for slowing in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
        os.environ.pop(slowing, None)
    with tempfile.TemporaryDirectory(prefix="benchmark-") as folder:
        os.environ["TRACEMARK_HOME"] = str(Path(folder, "home"))
        figures = measured(Path(folder), given.size, max(1, given.runs), given.scale, given.rivals)
    print(tables.markdown(figures))


if __name__ == "__main__":
    main()
