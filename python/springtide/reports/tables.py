"""A table of text, which a terminal, a page and a Markdown file each show in their own way."""

import re
from typing import NamedTuple

from springtide._util.arguments import printable


class Table(NamedTuple):
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]

    def markdown(self, numeric_from: int = 1) -> str:
        """Text stays text: it cannot end its cell, or become a link or a tag."""
        rule = tuple(
            "---:" if place >= numeric_from else "---" for place in range(len(self.headings))
        )
        rows = [map(escaped, self.headings), rule, *(map(escaped, row) for row in self.rows)]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def escaped(cell: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(printable(cell).split()))
