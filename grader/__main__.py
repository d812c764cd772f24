"""Starts the `tracemark` command. It imports late, so that Ctrl-C during start-up ends it quietly."""

import sys


def main() -> None:
    try:
        from grader.cli.main import main as run

        run()
    except (KeyboardInterrupt, RuntimeError) as error:
        # Python 3.11 wraps an interruption that comes while a class is being made.
        if not isinstance(error.__cause__ or error, KeyboardInterrupt):
            raise
        sys.exit(130)


if __name__ == "__main__":
    main()
