"""Text that fits or wraps. Widths are those of Helvetica and its twins, which `STYLE` asks for."""

import unicodedata
from functools import lru_cache

from springtide.games.svg.elements import Attribute, element, escape

_WIDTHS = {
    letter: width
    for letters, width in [
        ("ijl'|", 0.23),
        (" .,:;!/ftI[]·", 0.28),
        ("r()-", 0.34),
        ("cksvxyzJ", 0.5),
        ("abdeghnopquL0123456789$?+", 0.56),
        ("ABEFKPSTVXYZ&", 0.67),
        ("CDHNRUw", 0.73),
        ("GOQ", 0.78),
        ("mM", 0.84),
    ]
    for letter in letters
}
_BOLD = 1.08
_TIGHTEST = 0.78
"""How far lettering may be squeezed before it is cut short."""


@lru_cache(maxsize=4096)
def _ems(words: str) -> float:
    letters = unicodedata.normalize("NFD", words)
    return sum(_WIDTHS.get(letter, 1) for letter in letters if not unicodedata.combining(letter))


def text_width(words: str, size: float = 13, bold: bool = False) -> float:
    return _ems(words) * size * (_BOLD if bold else 1)


def text(
    x: float,
    y: float,
    words: object,
    size: float = 13,
    *,
    fill: str = "ink",
    anchor: str = "start",
    bold: bool = False,
    serif: bool = False,
    fit: float | None = None,
    outline: str | None = None,
    turn: float = 0,
) -> str:
    """One line, whose middle is at the height `y`. `anchor` is "start", "middle" or "end".

    A line wider than `fit` is squeezed and, if need be, cut short, so say it whole in a tip.
    `outline` is a colour that parts the letters from a busy ground.
    """
    shown = str(words)
    look: dict[str, Attribute] = {}
    if fit is not None:
        while len(shown) > 1 and text_width(shown, size, bold) * _TIGHTEST > fit:
            shown = shown[:-2].rstrip() + "…"
        if text_width(shown, size, bold) > fit:
            look = {"textLength": fit, "lengthAdjust": "spacingAndGlyphs"}
    if outline:
        look |= {"stroke": outline, "stroke_width": size / 4}
    if turn:
        look["transform"] = f"rotate({turn:g} {x:g} {y:g})"
    classes = " ".join(name for name, on in (("serif", serif), ("outlined", outline)) if on)
    return element(
        "text",
        escape(shown),
        x=x or None,
        y=round(y + size * 0.35, 1),
        font_size=size,
        font_weight="bold" if bold else None,
        text_anchor=None if anchor == "start" else anchor,
        fill=fill,
        classes=classes or None,
        **look,
    )


def wrap(words: str, width: float, size: float = 13, bold: bool = False) -> list[str]:
    """The lines, broken at spaces. A word too long for any line has one to itself."""
    lines: list[str] = []
    for word in words.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def paragraph(
    x: float,
    y: float,
    words: str,
    width: float,
    size: float = 13,
    *,
    lines: int = 3,
    fill: str = "ink",
    anchor: str = "start",
    bold: bool = False,
    centred: bool = False,
    outline: str | None = None,
) -> str:
    """Wrapped text of so many `lines` at most, each 1.2 sizes high.

    `y` is the middle of the first line or, if `centred`, of them all.
    """
    rows = wrap(words, width, size, bold)
    if len(rows) > lines:
        rows[lines - 1 :] = [" ".join(rows[lines - 1 :])]
    step = size * 1.2
    top = y - (len(rows) - 1) * step / 2 if centred else y
    return "".join(
        text(
            x,
            top + index * step,
            row,
            size,
            fill=fill,
            anchor=anchor,
            bold=bold,
            fit=width,
            outline=outline,
        )
        for index, row in enumerate(rows)
    )
