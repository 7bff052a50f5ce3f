"""Flow, floods and reach as the rules state them, a region and a cube at a time.

The engine works on bit sets, and is held to this.
"""

import contextlib

from springtide.games.rising_tide.names import sides
from springtide.games.rising_tide.nouns import BORDERS, COLOURED, SEAS
from tests.games.rising_tide.positions import SEA_LEVELS

SPACES = [*SEAS, *COLOURED]
SHORES = {
    space: [
        (other, one) for other in SPACES for one in BORDERS if set(sides(one)) == {space, other}
    ]
    for space in SPACES
}
"""For each space, the spaces across its dike locations in table order, with the locations."""


class GameLostError(Exception):
    pass


class Board:
    def __init__(self, view):
        self.water = {space: view.water.get(space, 0) for space in SPACES}
        self.population = dict(view.population)
        self.dikes = view.dikes
        self.low = [*["zuiderzee"] * view.zuiderzee_closed, *COLOURED]
        self.shielded = view.shielded
        self.supply = view.supply.water
        self.lost = view.population_lost
        self.ending = None

    def outcome(self):
        return (
            {space: cubes for space, cubes in self.water.items() if cubes},
            {region: cubes for region, cubes in self.population.items() if cubes},
            self.supply,
            self.lost,
            self.ending,
        )

    def open_neighbours(self, space):
        return [other for other, border in SHORES[space] if border not in self.dikes]

    def add_cube(self, region):
        """RT-14.2, RT-15.5"""
        if self.supply == 0:
            self.ending = "out_of_water"
            raise GameLostError
        self.supply -= 1
        self.water[region] += 1
        if self.water[region] + self.population.get(region, 0) == 4:
            self.population[region] -= 1
            self.lost += 1
            if self.lost == 5:
                self.ending = "population_lost"
                raise GameLostError

    def flow(self):
        """RT-9.1"""
        with contextlib.suppress(GameLostError):
            for depth in (4, 3, 2):
                for region in self.low:
                    if region == self.shielded or self.water[region] >= depth - 1:
                        continue
                    if any(self.water[other] == depth for other in self.open_neighbours(region)):
                        while self.water[region] < depth - 1:
                            self.add_cube(region)

    def flood(self, origin):
        """RT-8.2. Gives the regions that flooded, in order."""
        marked, flooded = [origin], []
        with contextlib.suppress(GameLostError):
            while len(flooded) < len(marked):
                flooded.append(marked[len(flooded)])
                for region in self.open_neighbours(flooded[-1]):
                    if region not in self.low or region in marked:
                        continue
                    if self.water[region] < 3:
                        self.add_cube(region)
                    else:
                        marked.append(region)
        return flooded

    def reach(self, station):
        """RT-5.2"""
        reached = [station] if self.water[station] else []
        for region in reached:
            for other in self.open_neighbours(region):
                if other in self.low and self.water[other] and other not in reached:
                    reached.append(other)
        return set(reached)


def outcome_of(view):
    return view.water, view.population, view.supply.water, view.population_lost, view.ending


def random_board(rng, *, full=None, populated=False):
    """Changes for `position`: a board from nearly dry to nearly lost, with `full` flooded."""
    storms, closed = rng.randrange(7), rng.random() < 0.3
    water = dict.fromkeys(COLOURED, 0) | {"zuiderzee": 0 if closed else SEA_LEVELS[storms]}
    if full:
        water[full] = 3
    low = [*COLOURED, *["zuiderzee"] * closed]
    region = full or rng.choice(low)
    for _ in range(rng.randrange(14)):
        # Water lies in patches, as it does in play, so that floods and reaches run on.
        nearby = [other for other, _ in SHORES[region] if other in low]
        region = rng.choice(nearby if rng.random() < 0.7 else low)
        spare = 36 - SEA_LEVELS[storms] - sum(water.values())
        water[region] = min(3, water[region] + min(spare, rng.randint(1, 3)))
    dikes = dict.fromkeys(BORDERS, 0)
    for one in rng.choices(BORDERS, k=rng.randint(15, 50)):
        dikes[one] += full not in sides(one)
    changes = {"storms": storms, "water": water, "dikes": dikes, "built": ["afsluitdijk"] * closed}
    if populated:
        homes = [region for region in rng.sample(COLOURED, 8) if water[region] < 3]
        changes["population"] = {home: rng.randint(1, 3 - water[home]) for home in homes}
        changes["lost"] = rng.randrange(5)
    return changes
