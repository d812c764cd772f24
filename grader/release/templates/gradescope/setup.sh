#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the grader's image.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

make_environment() {
    local python
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv --clear "$here/../venv" && return
        fi
    done
    return 1
}

if ! make_environment; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    # Ubuntu 22.04's own Python is too old. Later systems lack only its venv module.
    apt-get install -y python3.11-venv || apt-get install -y python3-venv
    make_environment
fi
"$here/../venv/bin/python" -m pip install --no-cache-dir -r "$here/requirements.txt"
"$here/../venv/bin/python" -m compileall -q "$here/tracemark/grader" "$here/tracemark/searchlab"
chmod 700 "$here"
