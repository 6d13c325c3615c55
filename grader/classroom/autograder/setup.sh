#!/usr/bin/env bash
# Gradescope's images may have an older Python than mlequiz needs, so uv fetches one.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

apt-get update
apt-get install -y python3 python3-venv
python3 -m venv "$root/installer"
"$root/installer/bin/pip" install uv
"$root/installer/bin/uv" venv --python "$(cat "$root/source/python-version")" "$root/venv"
"$root/installer/bin/uv" pip install --python "$root/venv/bin/python" --compile-bytecode \
    --requirements "$root/source/requirements.txt"
