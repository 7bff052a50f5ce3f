"""The shell of a written page: one file that loads nothing and runs nothing, light or dark."""

from collections.abc import Iterable
from html import escape

from springtide._util.arguments import printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_STYLE = """
:root { color-scheme: light dark; --page: #f3f5f7; --paper: #fff; --ink: #1c2b36; --line: #dde3e8 }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f171d; --paper: #17222b; --ink: #dfe7ed; --line: #33434f }
}
body { margin: 0 auto; padding: 1rem; font: 15px/1.45 sans-serif;
  background: var(--page); color: var(--ink); overflow-wrap: anywhere }
h3 { margin: 0 } svg.plot { display: block; width: 100%; height: auto } .wide { overflow-x: auto }
table { width: 100%; margin: 1rem 0; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .4rem; border-bottom: 1px solid var(--line); text-align: right;
  white-space: nowrap }
tr > :first-child { text-align: left; white-space: normal; min-width: 7rem }
"""


def document(title: str, parts: Iterable[str], style: str) -> str:
    """`parts` are HTML, and `style` adds to the styles that all pages have."""
    body = "\n".join(parts)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"{tag('title', title)}<style>{_STYLE}{style}</style></head>\n"
        f"<body><main>{tag('h1', title)}\n{body}</main></body></html>\n"
    )


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    body = "".join(_row("td", row) for row in rows)
    return f'<div class="wide"><table>{_row("th", headings)}{body}</table></div>'


def tag(name: str, text: str) -> str:
    """An element whose text stays text."""
    return f"<{name}>{escape(printable(text))}</{name}>"


def _row(cell: str, texts: Iterable[str]) -> str:
    return f"<tr>{''.join(tag(cell, text) for text in texts)}</tr>"
