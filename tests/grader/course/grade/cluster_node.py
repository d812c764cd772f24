"""A dask scheduler or worker that keeps to 127.0.0.1: `cluster_node.py [SCHEDULER [ODDITY]]`.

It prints its address once it is ready, and ends when its input is closed.
"""

import asyncio
import os
import sys

from distributed import Scheduler, Worker

LOOPBACK = {"host": "127.0.0.1", "port": 0, "dashboard": False, "dashboard_address": "127.0.0.1:0"}


def keep_to_loopback(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != "127.0.0.1":
        print(f"tried to use {arguments[1]}", file=sys.stderr, flush=True)
        os._exit(1)


def become(oddity):
    import grader.version

    if oddity == "another-version":
        grader.version.__version__ = "0.0.1"
    elif oddity == "no-seccomp":
        from grader.sandbox.runner import Runner

        Runner.__init__.__defaults__ = (("seccomp",),)


async def serve(scheduler=None, oddity=None):
    become(oddity)
    node = Worker(scheduler, nthreads=1, memory_limit=0, **LOOPBACK) if scheduler else Scheduler(**LOOPBACK)
    await node
    print(node.address, flush=True)
    await asyncio.to_thread(sys.stdin.read)
    if scheduler:
        await node.close()  # so that the next test finds no trace of this worker
    os._exit(0)


if __name__ == "__main__":
    sys.addaudithook(keep_to_loopback)
    asyncio.run(serve(*sys.argv[1:]))
