"""A portrait of each site, 48 wide and as high, which stands on the origin."""

from springtide.games.new_bedford.board.art import GOODS
from springtide.games.svg import at, circle, group, path


def _shapes(*layers: tuple[str, str]) -> str:
    """Outlined shapes from the back to the front, each a colour and its path."""
    shapes = (path(outline, fill=colour) for colour, outline in layers)
    return group(*shapes, stroke="edge", stroke_width=0.9)


def _windows(*corners: tuple[int, int]) -> str:
    return "".join(f"M{x} {y}h5v6h-5Z" for x, y in corners)


def _cottage(wall: str, roof: str) -> str:
    return _shapes(
        ("red", "M8-40h5v12h-5Z"),
        (wall, "M-19 0V-21H19V0Z"),
        (roof, "M-23-20L-15-34H15L23-20Z"),
        ("yellow", _windows((-14, -15), (9, -15))),
        ("brown", "M-4 0V-14H4V0Z"),
    )


def _shop(wall: str, awning: str) -> str:
    return _shapes(
        (wall, "M-19 0V-34H-9V-40H9V-34H19V0Z"),
        ("sky", "M-15-5V-18H3V-5Z" + _windows((-12, -32), (7, -32))),
        ("brown", "M7 0V-18H15V0Z"),
        ("white", "M-20-24H20L23-16H-23Z"),
        (awning, "M-20-24h8l-2 8h-9ZM-4-24h8l1 8H-5ZM12-24h8l3 8h-9Z"),
    )


def _temple(wall: str, roof: str) -> str:
    columns = "".join(f"M{x}-4V-24h4V-4Z" for x in (-18, -8, 4, 14))
    return _shapes(
        (wall, "M-18-4V-24H18V-4Z"),
        ("white", columns + "M-22 0V-4H22V0Z"),
        (roof, "M-22-24V-27L0-38 22-27V-24Z"),
    )


def _steepled(wall: str, roof: str) -> str:
    return _shapes(
        (wall, "M-19 0V-18L0-28 19-18V0Z"),
        (roof, "M-22-16L0-28 22-16V-20L0-32-22-20ZM-7-37L0-49 7-37Z"),
        (wall, "M-6 0V-37H6V0Z"),
        ("yellow", _windows((-15, -14), (10, -14)) + "M-3-29a3 3 0 1 1 0 .1Z"),
        ("brown", "M-3 0V-10Q0-15 3-10V0Z"),
    )


def _tall_house(wall: str, roof: str) -> str:
    return _shapes(
        (wall, "M-20 0V-31H20V0Z"),
        (roof, "M-23-30L-16-41H16L23-30Z"),
        ("yellow", _windows((-15, -26), (-2, -26), (10, -26), (-15, -13), (10, -13))),
        ("brown", "M-4 0V-11Q0-16 4-11V0Z"),
    )


def _works(wall: str, roof: str) -> str:
    return _shapes(
        ("grey", "M12-41q-5-5 1-6q3-4 7 0q5 4-1 5Z"),
        ("red", "M10 0L12-38H18L20 0Z"),
        (wall, "M-21 0V-19L-5-29 11-19V0Z"),
        (roof, "M-24-17L-5-28 14-17V-21L-5-33-24-21Z"),
        ("orange", "M-12 0V-9Q-5-19 2-9V0Z"),
    )


def _barn(wall: str, roof: str) -> str:
    return _shapes(
        (roof, "M-22-19L-15-34 0-42 15-34 22-19Z"),
        (wall, "M-18 0V-20L-12-31 0-37 12-31 18-20V0Z"),
        ("cream", "M-8 0V-16H8V0ZM-8 0L8-16M-8-16L8 0M-3-29h6v6h-6Z"),
    )


def _slip(hull: str) -> str:
    return _shapes(
        ("brown", "M-23 0V-3H23V0ZM-12-3v-6h3v6ZM9-3v-6h3v6ZM16-22V-43H-6v3H13V-22Z"),
        (hull, "M-23-24H21L18-8H-12Q-20-13-23-24ZM-20-18H20M-17-13H19"),
        ("cream", "M-15-24v-7h2v7ZM-8-24v-7h2v7ZM-1-24v-7h2v7ZM6-24v-7h2v7Z"),
    )


def _pier(hull: str) -> str:
    return _shapes(
        ("white", "M7-44Q21-30 20-18H7ZM4-40V-18H-7Z"),
        (hull, "M-9-15H23L18-5H-4Z"),
        ("sky", "M-23 0V-5q4-4 8 0t8 0t8 0t8 0t8 0t6 0V0Z"),
        ("wood", "M-23-10V-14H-3V-10ZM-21 0V-18h3V0ZM-9 0V-18h3V0Z"),
    )


def _fir(x: int, scale: float, colour: str) -> str:
    boughs = "M-13-7L-6-19H-10L-4-30H-7L0-44 7-30H4L10-19H6L13-7Z"
    return at(x, 0, _shapes(("brown", "M-2 0V-8H2V0Z"), (colour, boughs)), scale=scale)


def _ware(good: str) -> str:
    return at(15, -6, GOODS[good], scale=0.9)


_BARREL = _shapes(("wood", "M10 0Q7-8 10-16H21Q24-8 21 0ZM9-4H22M9-12H22"))
_SIGN = _shapes(("gold", "M-19-27H-26v9h6v-9Z"))
_DOME = _shapes(("teal", "M-10-31Q-10-44 0-44T10-31ZM0-44V-49"))
_LIGHTHOUSE = path("M0-37L-23-45V-30L23-45V-30Z", fill="yellow", opacity=0.6) + _shapes(
    ("grey", "M-17 0L-12-6H12L18 0Z"),
    ("white", "M-9-5L-5-33H5L9-5Z"),
    ("yellow", "M-4-33V-41H4V-33Z"),
    ("red", "M-8-12L-7-19H7L8-12ZM-6-25L-5-31H5L6-25ZM-6-41L0-48 6-41Z"),
)

PORTRAITS = {
    "farm": _barn("red", "slate") + _ware("food"),
    "forest": _fir(-12, 0.8, "lime") + _fir(13, 0.75, "lime") + _fir(0, 1.05, "green"),
    "warehouse": _barn("wood", "brown") + _ware("brick"),
    "general_store": _shop("cream", "green"),
    "town_hall": _steepled("red", "slate"),
    "dockyard": _slip("wood"),
    "city_pier": _pier("navy"),
    "bank": _temple("slate", "cream") + _ware("money"),
    "dry_dock": _slip("teal"),
    "lighthouse": _LIGHTHOUSE,
    "lumber_mill": _works("wood", "green") + _ware("wood"),
    "schoolhouse": _steepled("gold", "brown"),
    "tavern": _cottage("wood", "green") + _BARREL,
    "tryworks": _works("slate", "black") + _BARREL,
    "wharf": _pier("red") + at(-28, -14, _BARREL, scale=0.8),
    "bakery": _shop("gold", "orange") + _ware("food"),
    "brickyard": _works("cream", "brown") + _ware("brick"),
    "chandlery": _shop("grey", "navy"),
    "cooperage": _barn("teal", "slate") + _BARREL,
    "courthouse": _DOME + _temple("red", "white"),
    "inn": _tall_house("wood", "red") + _SIGN,
    "market": _shop("wood", "red") + _ware("money"),
    "post_office": _cottage("white", "blue") + _shapes(("cream", "M6-11H23V0H6ZM6-11l8.5 6L23-11")),
    "counting_house": _tall_house("red", "slate"),
    "mansion": _shapes(("white", "M-5-40V-47H5V-40Z")) + _tall_house("cream", "purple"),
    "municipal_office": _temple("navy", "grey") + circle(0, -30, 3, fill="white", stroke="edge"),
    "seamens_bethel": _steepled("white", "navy"),
}
