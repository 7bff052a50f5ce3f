"""The build backend (PEP 517): maturin, made to work where there is no link to ai/.

python/springtide/ai is a symbolic link to ai/. An sdist does not hold it, and a clone without
symbolic links, as Git for Windows makes, has a small text file in its place.
"""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

AI_LINK = Path("python/springtide/ai")
FILES = ["pyproject.toml", "README.md", "LICENSE", "Cargo.toml", "Cargo.lock"]
FOLDERS = ["rust_core", "python"]

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """Without the link, build from a copy of the sources that has ai/ in the link's place."""
    if AI_LINK.is_symlink():
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    wheel_directory = os.path.abspath(wheel_directory)
    os.environ["CARGO_TARGET_DIR"] = os.path.abspath(os.environ.get("CARGO_TARGET_DIR", "target"))
    with tempfile.TemporaryDirectory() as copy:
        _copy_sources(Path(copy))
        with contextlib.chdir(copy):
            return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def _copy_sources(copy: Path) -> None:
    leave_out = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    for name in FILES:
        shutil.copy2(name, copy)
    for name in FOLDERS:
        shutil.copytree(name, copy / name, ignore=leave_out)
    (copy / AI_LINK).unlink(missing_ok=True)
    shutil.copytree("ai", copy / AI_LINK, ignore=leave_out)
