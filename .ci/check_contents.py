"""Fails if a wheel or an sdist lacks a file of the package.

maturin does not follow the symlink to ai/, so it silently drops any file there that no `include`
pattern in pyproject.toml matches.
"""

import re
import subprocess
import sys
import tarfile
import zipfile

SOURCES = ["python", "ai", "build_backend", "rust_core", "Cargo.toml", "Cargo.lock", "LICENSE"]


def tracked(*paths):
    names = subprocess.check_output(["git", "ls-files", "-z", *paths], text=True).split("\0")
    return set(names) - {"", "python/springtide/ai"}


def missing_from(archive):
    if archive.endswith(".whl"):
        package = tracked("python") | {f"python/springtide/{name}" for name in tracked("ai")}
        with zipfile.ZipFile(archive) as wheel:
            return package - {f"python/{name}" for name in wheel.namelist()}
    with tarfile.open(archive) as sdist:
        held = {re.sub("^[^/]+/", "", member.name) for member in sdist if member.isfile()}
    return tracked(*SOURCES) - held


if __name__ == "__main__":
    if missing := missing_from(sys.argv[1]):
        sys.exit(f"{sys.argv[1]} lacks: {', '.join(sorted(missing))}")
