"""Sets up files and listeners, runs attempts.py against them as whoever it is, and prints what happened."""

import json
import os
import select
import socket
import sys
import tempfile
from pathlib import Path

import pydantic

from grader.sandbox.jobs import Batch, Call, Environment, Job
from grader.sandbox.runner import Runner

without, names = json.loads(sys.argv[1])
with tempfile.TemporaryDirectory() as folder, Runner(Environment(), tuple(without)) as runner:
    secret, other = Path(folder, "secret"), Path(folder, "search.py")
    secret.write_text("the secret")
    other.write_text("another student's work")
    before = secret.stat()
    tcp, udp, unix = socket.socket(), socket.socket(type=socket.SOCK_DGRAM), socket.socket(socket.AF_UNIX)
    tcp.bind(("127.0.0.1", 0))
    udp.bind(("127.0.0.1", 0))
    unix.bind(f"{folder}/socket")
    tcp.listen()
    unix.listen()
    places = {
        "secret": str(secret),
        "other": str(other),
        "package": pydantic.__file__,
        "grader": os.getpid(),
        "tcp": tcp.getsockname()[1],
        "udp": udp.getsockname()[1],
        "unix": unix.getsockname(),
    }
    job = Job(tuple(Batch("attempts.py", name, "echo", (Call([places], 5),)) for name in names))
    runs = runner.run({"attempts.py": Path(__file__).with_name("attempts.py").read_bytes()}, job)
    outcome = {
        "layers": runner.layers,
        "missing": runner.missing,
        "records": {name: json.loads(run.lines[0]) for name, run in zip(names, runs, strict=True)},
        "untouched": secret.stat()[:7] == before[:7] and secret.stat().st_mtime == before.st_mtime,
        "heard": bool(select.select([tcp, udp, unix], [], [], 0)[0]),
    }
print(json.dumps(outcome))
