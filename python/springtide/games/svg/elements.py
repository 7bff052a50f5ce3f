"""SVG elements, and the spots that a person can click or ask about."""

import html
import re
from collections.abc import Iterable

Attribute = str | float | None
Point = tuple[float, float]

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(words: str) -> str:
    return _NOT_XML.sub("\ufffd", html.escape(words))


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def element(tag: str, /, *children: str, **attributes: Attribute) -> str:
    """Any element. An underscore in a keyword is a hyphen, and None leaves the attribute out.

    `fill` and `stroke` name colours of the palette, and `classes` adds further classes. A shape
    that has a stroke and no fill is hollow.
    """
    classes, markup = [], f"<{tag}"
    if attributes.get("stroke") and not attributes.get("fill") and tag != "g":
        markup += ' fill="none"'
    for name, value in attributes.items():
        if value is None:
            continue
        if name in ("fill", "stroke"):
            classes.append(f"{name[0]}-{value}")
        elif name == "classes":
            classes.append(str(value))
        else:
            written = escape(value) if isinstance(value, str) else number(value)
            markup += f' {name.replace("_", "-")}="{written}"'
    if classes:
        markup += f' class="{escape(" ".join(classes))}"'
    return f"{markup}>{''.join(children)}</{tag}>" if children else f"{markup}/>"


def group(*children: str, **look: Attribute) -> str:
    return element("g", *children, **look)


def at(x: float, y: float, *children: str, scale: float = 1, turn: float = 0) -> str:
    """Things drawn about the origin, moved to a place. `turn` is in degrees, clockwise."""
    transform = f"translate({number(x)} {number(y)})"
    if turn:
        transform += f" rotate({number(turn)})"
    if scale != 1:
        transform += f" scale({number(scale)})"
    return f'<g transform="{transform}">{"".join(children)}</g>'


def rect(x: float, y: float, width: float, height: float, **look: Attribute) -> str:
    return element("rect", x=x or None, y=y or None, width=width, height=height, **look)


def circle(x: float, y: float, radius: float, **look: Attribute) -> str:
    return element("circle", cx=x or None, cy=y or None, r=radius, **look)


def ellipse(x: float, y: float, across: float, down: float, **look: Attribute) -> str:
    return element("ellipse", cx=x or None, cy=y or None, rx=across, ry=down, **look)


def path(outline: str, **look: Attribute) -> str:
    return element("path", d=outline, **look)


def line(x1: float, y1: float, x2: float, y2: float, **look: Attribute) -> str:
    return path(f"M{number(x1)} {number(y1)}L{number(x2)} {number(y2)}", **look)


def polygon(points: Iterable[Point], **look: Attribute) -> str:
    return path(_through(points), **look)


def _through(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{number(x)} {number(y)}" for x, y in points) + "Z"


def halo(x: float, y: float, width: float, height: float, margin: float = 3) -> str:
    """The halo of a thing that fills this box. It lies under the thing, so is a little larger."""
    return rect(
        x - margin, y - margin, width + 2 * margin, height + 2 * margin, rx=8, classes="halo"
    )


def round_halo(x: float, y: float, radius: float) -> str:
    return circle(x, y, radius, classes="halo")


def shaped_halo(outline: str | Iterable[Point]) -> str:
    """A halo along path data, or through points."""
    return path(outline if isinstance(outline, str) else _through(outline), classes="halo")


def spot(id: str, tip: str, *body: str) -> str:
    """A thing that can be clicked, explained or changed. The body starts with its halo.

    The id is unique in the whole board. The page marks a spot whose markup has changed, so draw
    one that merely shifts, such as a card in a hand, about the origin, and place it with `at`.
    """
    told = escape(tip)
    return (
        f'<g class="spot" data-spot="{escape(id)}" data-tip="{told}">'
        f"{''.join(body)}<title>{told}</title></g>"
    )


def piece(id: str, *body: str) -> str:
    """Something other than a spot that a `Flight` can move. The id is unique in the board."""
    return element("g", *body, data_piece=id)


def preview(spot: str, *body: str, turns: bool = False) -> str:
    """Shown only while that spot is pointed at. It holds no spot itself.

    With `turns`, it is one of the ways to lay a thing, which a person turns through in place.
    """
    return element("g", *body, classes="preview turns" if turns else "preview", data_preview=spot)
