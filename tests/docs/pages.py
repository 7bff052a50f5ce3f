"""The fenced blocks of the README and the docs."""

import re
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
_SAVE_AS = re.compile(r"\b[Ss]ave[^.]*?\sas\s+`([\w-]+\.\w+)`")


class Block(NamedTuple):
    language: str
    text: str
    line: int
    """Of the opening fence."""
    file_name: str | None
    """Where the paragraph before it tells the reader to save it, as in "Save this as `bot.py`"."""


def blocks_of(page):
    text, blocks = page.read_text(encoding="utf-8"), []
    for fence in _FENCE.finditer(text):
        before = text[: fence.start()]
        save_as = _SAVE_AS.search(before.rstrip().rpartition("\n\n")[2])
        line = before.count("\n") + 1
        language = fence[2] or ("sh" if fence[3].startswith("springtide ") else "text")
        blocks.append(Block(language, dedent(fence[3]), line, save_as and save_as[1]))
    return blocks


def player_modules(blocks):
    """For each `module:Class` that a command names, the file and the block that has the class."""
    commands = " ".join(block.text for block in blocks if block.language == "sh")
    return {
        f"{module}.py": block.text
        for module, name in re.findall(r"(\w+):([A-Z]\w*)", commands)
        for block in blocks
        if re.search(rf"^class {name}\b", block.text, re.MULTILINE)
    }
