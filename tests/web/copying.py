"""The clicks by which a person copies a table into the editor, a page at a time."""

from collections import Counter
from itertools import groupby

from springtide.engine.form import Form


class Reading(Form):
    """It notes each thing that can be set, in the order of the form."""

    def __init__(self, sheet, click=""):
        super().__init__(sheet, click)
        self.things = {}

    def _note(self, kind, label, value, *more):
        self.things[self._key(label)] = (kind, self._page, value, *more)
        return value

    def one(self, label, options, base, spots=None):
        return self._note("one", label, super().one(label, options, base, spots), spots or {})

    def some(self, label, options, base, most=1, spots=None):
        return self._note(
            "some", label, super().some(label, options, base, most, spots), spots or {}
        )

    def amounts(self, label, spots, base, most, around=None):
        value = super().amounts(label, spots, base, most, around)
        return self._note("amounts", label, value, spots, around or {})


class Copier:
    """It uses only the chips and the spots that the form shows."""

    def __init__(self, game, seat=None, base=None):
        self.game, self.seat, self.editor = game, seat, game.title.editor
        self.base, self.clicks = base or self.editor.set_up(game), []
        self._read({})

    def _read(self, sheet):
        self.form = Reading(sheet)
        self.view = self.editor.edit(self.form, self.game, self.base, self.seat)

    def shows(self, chip):
        return any(one.id == chip for row in self.form.rows for one in row.chips)

    def click(self, id):
        assert self.shows(id) or id[1:] in self.form.targets or id.startswith("page="), id
        self.clicks.append(id)
        clicked = Form(self.form.sheet, id)
        self.editor.edit(clicked, self.game, self.base, self.seat)
        self._read(clicked.sheet)

    def pick(self, name, value):
        if self.form.sheet.get(name) != value:
            self.click(f"{name}={value}")

    def copy(self, view):
        table = Reading({})
        self.editor.edit(table, self.game, view, self.seat)
        for key, (kind, page, wanted, *more) in table.things.items():
            if key.count("/") == 1 and key in ("Map/Space", "Map/Region"):
                continue
            now = self.form.things[key][2]
            if (Counter(now) != Counter(wanted)) if kind == "some" else now != wanted:
                self.pick("page", page)
                if key.count("/") == 2:
                    self._focus(key.split("/")[1])
                getattr(self, f"_{kind}")(key, now, wanted, *more)
        return self

    def _focus(self, part):
        key = next(key for key in ("Map/Space", "Map/Region") if key in self.form.things)
        _, _, now, spots = self.form.things[key]
        if now != part:
            self._one(key, now, part, spots)

    def _one(self, key, now, wanted, spots):
        while not (spots or self.shows(f"{key}={wanted}")):  # a larger number
            (row,) = (row for row in self.form.rows if row.chips[0].id.startswith(f"{key}="))
            self.click(row.chips[-1].id)
        if self.shows(f"{key}={wanted}"):
            self.click(f"{key}={wanted}")
        else:
            self.pick("tool", key)
            self.click("@" + next(spot for spot, option in spots.items() if option == wanted))

    def _some(self, key, now, wanted, spots):
        missing = Counter(wanted) - Counter(now)
        if Counter(now) - Counter(wanted):
            self.click(f"{key}!")
            missing = Counter(wanted)
        by_option = {option: spot for spot, option in spots.items()}
        for option in missing.elements():
            if option in by_option and not self.shows(f"{key}={option}"):
                self.pick("tool", key)
            is_in_hand = option in by_option and self.form.sheet.get("tool") == key
            self.click(f"@{by_option[option]}" if is_in_hand else f"{key}={option}")

    def _amounts(self, key, now, wanted, spots, around):
        def wrong(things):
            return [
                one for one in things if self.form.things[key][2].get(one, 0) != wanted.get(one, 0)
            ]

        def saved(spot):
            return len(wrong(around[spot])) - sum(one in wanted for one in around[spot])

        while around and saved(best := max(around, key=saved)) > 1:
            self.pick("tool", f"{key}:0")
            self.click(f"@{best}")
        by_thing = {thing: spot for spot, thing in spots.items()}
        for thing in sorted(wrong(by_thing), key=lambda one: wanted.get(one, 0)):
            self.pick("tool", f"{key}:{wanted.get(thing, 0)}")
            self.click(f"@{by_thing[thing]}")


def strokes(game, clicks):
    """The clicks in groups: neighbouring regions are taken in one drag, as are dikes that meet."""

    def touch(one, other):
        (kind, *these), (_, *those) = one.split("-"), other.split("-")
        if kind == "@dike":
            return one != other and not set(these).isdisjoint(those)
        return those[0] in game.components.neighbours(these[0])

    found = []
    for kind, run in groupby(clicks, lambda click: click.partition("-")[0]):
        left, can_drag = list(run), kind in ("@region", "@dike")
        while left:
            path, choices = [], left if can_drag else left[:1]
            while choices:
                path.append(choices[0])
                left.remove(path[-1])
                choices = [
                    one for one in left if can_drag and one not in path and touch(path[-1], one)
                ]
            found.append(path)
    return found


def settled(log):
    """The numbers of the positions that can be set up."""
    editor = log.game.title.editor
    return [n for n, state in enumerate(log.replay()) if editor.is_settled(state.view())]


def mid_game(log):
    """The position that can be set up nearest to the middle of a game's decisions."""
    places = settled(log)
    return log.state_at(places[len(places) // 2])
