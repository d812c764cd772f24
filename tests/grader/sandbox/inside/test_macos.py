"""The macOS profile and its trial. On Linux, Landlock and seccomp stand in for Seatbelt."""

import os
import re
import subprocess
import sys

import pytest

if sys.platform != "linux":
    pytest.skip("the stand-ins are Linux's", allow_module_level=True)

from grader.sandbox.inside.guards import macos
from grader.sandbox.inside.guards.linux import kernel_layers
from grader.sandbox.inside.wire import Setup

TRIAL = """
import os, sys
from grader.sandbox.inside.guards import landlock, libc, linux, macos
from grader.sandbox.inside.wire import Setup

base, profile = sys.argv[1:]
setup = Setup(base, f"{base}/work", {}, [], 2048, 3, [], 0)

def enter(text):
    libc.drop_capabilities()
    if profile == "too-strict":
        landlock.enter(landlock.build([], [], setup.folder))
    elif profile == "right":
        linux.LinuxConfinement(setup).enter(20, os.getppid())

if profile != "absent":
    macos._enter = enter
guards = macos.MacConfinement(setup)
print("seatbelt" in guards.layers, bool(guards.missing), os.listdir(setup.folder))
"""


@pytest.mark.skipif(len(kernel_layers(())) < 2, reason="this kernel lacks Landlock or seccomp")
@pytest.mark.parametrize("profile", ["right", "does-nothing", "too-strict", "absent"])
def test_a_profile_is_trusted_only_if_it_passes_its_trial(tmp_path, profile):
    (tmp_path / "work").mkdir()
    said = subprocess.check_output([sys.executable, "-c", TRIAL, tmp_path, profile], text=True)
    assert said == f"{profile == 'right'} {profile != 'right'} []\n"


def test_the_profile_lets_only_the_scratch_folder_be_written_whatever_its_name(tmp_path):
    folder = os.path.realpath(tmp_path / 'é ") (allow default) \\')
    text = macos.profile(Setup(str(tmp_path), folder, {}, [], 512, 3, [], 0))
    quoted = folder.replace("\\", "\\\\").replace('"', '\\"')
    assert [line for line in text.splitlines() if "file-write*" in line] == [
        f'(allow file-read* file-write* (subpath "{quoted}"))'
    ]
    bare = re.sub(r'"(\\.|[^"\\])*"', "", text)
    assert bare.count("(") == bare.count(")") and "allow default" not in bare
