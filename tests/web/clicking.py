"""Using the page as a person does, with the mouse."""

from playwright.sync_api import expect

from tests.web.visitors import Visitor

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}

_POINT_ON = """(id) => {
  const spot = document.querySelector(`.spot.target[data-spot="${id}"]`);
  if (!spot) return false;
  const shares = [0.5, 0.35, 0.65, 0.2, 0.8, 0.42, 0.58, 0.1, 0.9, 0.28, 0.72];
  for (const block of [null, "start", "center"]) {
    if (block) spot.scrollIntoView({ block, inline: "nearest" });
    const box = spot.getBoundingClientRect();
    for (const across of shares) for (const down of shares) {
      const [x, y] = [box.left + across * box.width, box.top + down * box.height];
      if (document.elementFromPoint(x, y)?.closest(".spot.target") === spot) return [x, y];
    }
  }
  throw new Error(`${id} is offered, but is covered`);
}"""

# One round trip finds what to click next: an entry of an open menu, else a marked spot or a
# button. It gives a point at which that thing is on top, so the click itself is a real one.
_NEXT_CLICK = """(luck) => {
  const table = document.querySelector(".table");
  if (table?.dataset.phase === "over") return "over";
  if (table?.dataset.phase !== "asked") return false;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const things = [".menu [data-move]", ".spot.target, .actions [data-move]", ".moves [data-move]"]
    .map(all).find((found) => found.length > 0);
  const thing = things[Math.floor(luck * things.length)];
  thing.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = thing.getBoundingClientRect();
  const shares = [0.5, 0.35, 0.65, 0.2, 0.8, 0.42, 0.58, 0.1, 0.9, 0.28, 0.72];
  for (const across of shares) for (const down of shares) {
    const [x, y] = [box.left + across * box.width, box.top + down * box.height];
    if (document.elementFromPoint(x, y)?.closest(".spot.target, [data-move]") === thing) {
      return { x, y, isSpot: thing.matches(".spot") };
    }
  }
  const cover = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  const name = thing.dataset.spot ?? thing.dataset.move;
  throw new Error(`${name} is offered, but is covered by ${cover?.outerHTML.slice(0, 200)}`);
}"""


def start(page, site, title, *sitters, real_table=None):
    """Begin a game from the lobby. `real_table` names the seat whose cards are seen there."""
    page.goto(site.url)
    page.locator(".box", has_text=title).click()
    expect(page.locator(".card h2").first).to_have_text(title)
    if real_table:
        page.get_by_label("Played", exact=True).select_option(index=1)
        page.get_by_label("I see the cards of").select_option(label=real_table)
    for seat, sitter in enumerate(sitters, 1):
        page.get_by_label(f"Seat {seat}").select_option(label=sitter)
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector(".table")
    return visitor_at(page, site)


def visitor_at(page, site):
    return Visitor(site, *page.url.partition("#/")[2].split("/"))


def click_on(page, rng):
    """Click at random until the game is over. Gives how many clicks were on the board."""
    on_the_board = 0
    while True:
        place = page.wait_for_function(_NEXT_CLICK, arg=rng.random(), polling=40).json_value()
        if place == "over":
            return on_the_board
        page.mouse.click(place["x"], place["y"])
        on_the_board += place["isSpot"]


def point_on(page, spot):
    """A point at which a marked spot is on top."""
    return page.wait_for_function(_POINT_ON, arg=spot, polling=40).json_value()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_position(page, n, phase=None):
    page.wait_for_selector(f".table[data-n='{n}']" + (f"[data-phase={phase}]" if phase else ""))


def drag(page, points, by_finger=False):
    if by_finger:
        screen = page.context.new_cdp_session(page)
        for place, (x, y) in enumerate(points):
            touch = {
                "type": "touchMove" if place else "touchStart",
                "touchPoints": [{"x": x, "y": y}],
            }
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()
