#!/usr/bin/env bash
# Installs g++ and GoogleTest with the system's package manager, unless they already work.
set -euo pipefail

tools_work() {
    echo '#include <gtest/gtest.h>' | ${CXX:-g++} -std=c++17 -x c++ -E - >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

tools_work && exit
if command -v apt-get >/dev/null; then
    echo "Installing g++ and GoogleTest, which the tests need."
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends g++ libgtest-dev
    tools_work && exit
fi
echo "Please install g++ and GoogleTest's development files, then try again." >&2
exit 1
