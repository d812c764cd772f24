"""The filter is run here by a small interpreter, so that both architectures are tested on either."""

import re
import struct
import sys
from pathlib import Path

import pytest

if sys.platform != "linux":
    pytest.skip("seccomp is Linux's", allow_module_level=True)

from grader.sandbox.inside.guards import seccomp

HEADERS = {"x86_64": "x86_64-linux-gnu/asm/unistd_64.h", "aarch64": "asm-generic/unistd.h"}


def verdict(program, architecture, number, *arguments):
    data = struct.pack("IIQ6Q", number, architecture, 0, *arguments, *[0] * (6 - len(arguments)))
    at = value = 0
    while True:
        code, yes, no, constant = struct.unpack_from("HBBI", program, 8 * at)
        at += 1
        if code == 0x06:
            return constant
        if code == 0x20:
            (value,) = struct.unpack_from("I", data, constant)
        elif code == 0x54:
            value &= constant
        else:
            at += yes if {0x15: value == constant, 0x35: value >= constant}[code] else no


@pytest.mark.parametrize("machine", seccomp.ARCHITECTURES)
def test_the_numbers_are_those_of_the_kernels_headers(machine):
    header = Path("/usr/include", HEADERS[machine])
    if not header.exists():
        pytest.skip("the kernel's headers are not installed")
    defined = re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", header.read_text())
    known = {{"fstatat": "newfstatat"}.get(name, name): int(number) for name, number in defined}
    ours = seccomp.numbers(seccomp.HARMLESS + seccomp.SPECIAL, machine)
    assert ours == {name: known.get(name, number) for name, number in ours.items()}
    assert len(ours.keys() & known.keys()) > 80


@pytest.mark.parametrize(("machine", "architecture"), seccomp.ARCHITECTURES.items())
def test_only_listed_calls_are_allowed(machine, architecture):
    program = seccomp.build(machine)
    special = seccomp.numbers(seccomp.SPECIAL, machine)
    numbers = [*range(600), 0x40000000, 0x40000029]  # the last two are x32's read and socket
    allowed = {number for number in numbers if verdict(program, architecture, number) == seccomp.ALLOW}
    assert allowed - {*special.values()} == {*seccomp.numbers(seccomp.HARMLESS, machine).values()}
    assert verdict(program, architecture, special["clone"], 0x3D0F00) == seccomp.ALLOW  # a thread
    assert verdict(program, architecture, special["clone"], 0x1200011) == seccomp.REFUSE  # a fork
    assert verdict(program, 0x40000003, 0) == seccomp.KILL  # i386
