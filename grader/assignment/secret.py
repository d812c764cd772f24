"""The course secret, and the random numbers that come from it."""

import hmac
import os
import secrets
import sys
from pathlib import Path
from random import Random

from grader.errors import InputError
from grader.storage import write_atomically
from grader.text import read_text

HEADER = "# Tracemark course secret, format 1. Keep it private, and keep a copy.\n"


def secret_file() -> Path:
    """Where the secret is kept: in the user's settings, the same for every folder and in no repository."""
    if home := os.environ.get("TRACEMARK_HOME"):
        return Path(home) / "secret"
    base = os.environ.get("APPDATA" if os.name == "nt" else "XDG_CONFIG_HOME")
    return Path(base or Path.home() / ".config") / "tracemark" / "secret"


def cache_folder() -> Path:
    """Where answer keys are kept. It is as private as the secret."""
    if home := os.environ.get("TRACEMARK_HOME"):
        return Path(home) / "cache"
    base = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    return Path(base or Path.home() / ".cache") / "tracemark"


def find_secret(given: str | None) -> str:
    if given is not None and not given.strip():
        raise InputError("--secret is empty; give the course secret, or leave the option out.")
    return (given or "").strip() or os.environ.get("TRACEMARK_SECRET", "").strip() or _stored(secret_file())


def _stored(path: Path) -> str:
    if not path.exists():
        _create(path)
    lines = [line.strip() for line in read_text(path).splitlines()]
    found = [line for line in lines if line and not line.startswith("#")]
    if len(found) != 1:
        raise InputError(f"{path}: should hold the course secret on one line; restore it from your copy.")
    return found[0]


def _create(path: Path) -> None:
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with FileLock(path.with_name("secret.lock")):  # two first runs must end with one secret
        if path.exists():
            return
        if not (ignore := path.with_name(".gitignore")).exists():
            write_atomically(ignore, "/secret\n/secret.lock\n/cache/\n/.gitignore\n")
        write_atomically(path, HEADER + secrets.token_hex(16) + "\n", mode=0o600)
    print(f"Made a course secret in {path}. Keep it private, and keep a copy.", file=sys.stderr)


def derived(secret: str, *labels: object) -> bytes:
    """32 bytes that depend on the secret and the labels, and reveal neither."""
    message = "\0".join(map(str, labels))
    return hmac.digest(secret.encode(errors="replace"), message.encode(errors="replace"), "sha256")


def random_from(secret: str, *labels: object) -> Random:
    return Random(int.from_bytes(derived(secret, *labels)))
