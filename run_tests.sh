#!/bin/sh
# Usage: run_tests.sh [PROBLEM]
# Judges one problem's stored cases, or all stored cases and then the workspace's own tests.
set -e
cd "$(dirname "$0")"
cargo judge test "$@"
[ $# -gt 0 ] || cargo test --workspace
