"""The life of a student's process, from its start to the first batch."""

import builtins
import gc
import json
import marshal
import os
import signal
import site
import sys
import warnings
from functools import cache, partial
from importlib import import_module
from typing import NoReturn

from .batches import BatchLoop, Play
from .confinement import Confinement
from .interfaces import authored
from .measuring import measured
from .sources import Sources
from .tracing import traced
from .wire import ADAPTED, MEASURED, READY, TRACED, Setup


@cache
def harness(name: str) -> Play:
    if name.startswith(TRACED):
        return partial(traced, harness(name.removeprefix(TRACED)))
    if name.startswith(ADAPTED):
        return partial(authored.wrapped, harness(name.removeprefix(ADAPTED)))
    if name.startswith(MEASURED):
        return partial(measured, harness(name.removeprefix(MEASURED)))
    play: Play = import_module(f"{__package__}.harnesses.{name}").play
    return play


@cache
def prepare() -> None:
    """What can be done once, before any fork."""
    if not hasattr(builtins, "exit"):
        site.setquit()
        site.sethelper()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a signal from outside must not look like an exception
    if sys.platform != "win32":  # whatever started the grader may have ignored or blocked the timer
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
    warnings.simplefilter("ignore", SyntaxWarning)
    compile("pass", "", "exec")  # the first call builds the syntax tree's types


def main(setup: Setup, confinement: Confinement, brief: int, channel: int, parent: int) -> NoReturn:
    try:
        try:
            loop = _set_up(setup, confinement, brief, channel, parent)
        except Exception as error:
            os.write(brief, f"{type(error).__name__}: {error}\n".encode(errors="replace"))
        else:
            loop.run()
            os._exit(0)
    finally:
        os._exit(1)


def _set_up(setup: Setup, confinement: Confinement, brief: int, channel: int, parent: int) -> BatchLoop:
    prepare()
    request = os.read(brief, os.fstat(brief).st_size)
    files, surveyed, encoded, chosen, overruns, capture, cpu_seconds = marshal.loads(request)
    everything = marshal.loads(encoded)
    batches = [
        (file, function, harness(name), calls)
        for file, function, name, calls in map(everything.__getitem__, chosen)
    ]
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    os.close(nowhere)
    os.chdir(setup.folder)
    sys.dont_write_bytecode = True
    confinement.enter(cpu_seconds, parent)
    sources = Sources(setup.folder, files)
    loop = BatchLoop(setup, sources, batches, overruns, capture, channel)
    os.write(brief, READY + b"\n")
    surveyed = loop.survey(surveyed)
    with open(brief, "wb") as file:
        file.write(json.dumps([sources.notes, sources.flags]).encode() + b"\n" + surveyed)
    sources.flags.clear()
    gc.freeze()
    gc.enable()
    return loop
