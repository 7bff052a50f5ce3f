"""What each site does, by the components in use."""

from typing import NamedTuple

from springtide.engine.game import Game
from springtide.games.new_bedford import components as c
from springtide.games.new_bedford.narration import amounts
from springtide.games.wording import counted


class Effect(NamedTuple):
    short: str | c.Gain
    """What is printed on the tile."""
    full: str
    bonus: str = ""
    """What the first worker on a common space also gets."""


def cost_of(game: Game, site: str) -> c.Cost:
    tile: c.Building = getattr(game.components.buildings, site)
    return (tile.retail_cost if game.options.edition == "retail" else None) or tile.cost


def _gain(gain: c.Gain, bonus: str = "") -> Effect:
    return Effect(gain if gain != c.Gain() else "Nothing", f"Gain {amounts(gain)}.", bonus)


def _prices(price: c.Prices) -> str:
    return f"food at ${price.food}, wood at ${price.wood} and brick at ${price.brick}"


def common_effect(spaces: c.Spaces, site: str) -> Effect:
    bonus = getattr(spaces, site).bonus
    match site:
        case "farm":
            return _gain(spaces.farm.gain, f"+{bonus} food")
        case "forest":
            return _gain(spaces.forest.gain, f"+{bonus} wood")
        case "warehouse":
            return _gain(spaces.warehouse.gain, f"+{counted(bonus, 'good')}")
        case "general_store":
            return Effect(
                "Sell goods", f"Sell {_prices(spaces.general_store.price)}.", f"+${bonus}"
            )
        case "town_hall":
            return Effect("Build", "Build one building.", f"{counted(bonus, 'good')} off")
        case "dockyard":
            wood = spaces.dockyard.wood
            full = f"Pay {wood} wood to bring a ship from home to the dock."
            return Effect(f"Dock a ship for {wood} wood", full, f"{bonus} wood off")
    full = "Launch a docked ship, for the food shown on the space that it sails to."
    return Effect("Launch a ship", full, f"{bonus} food off")


def building_effect(site: str, tile: c.Building, edition: str) -> Effect:
    match tile:
        case c.GainBuilding():
            return _gain(tile.gain)
        case c.DryDock():
            full = f"Launch a ship straight from home, for {tile.wood} wood and the usual food."
            return Effect("Dock and launch a ship", full)
        case c.LumberMill():
            price = tile.price.wood
            return Effect(
                f"Sell wood at ${price} each", f"Sell any amount of wood at ${price} each."
            )
        case c.Tavern():
            one, two = tile.payout
            full = f"Remove Empty Seas from the display: one for ${one}, or two for ${two}."
            return Effect(f"Empty Seas: ${one}, two ${two}", full)
        case c.Tryworks():
            source = (
                "one ship at sea, at once"
                if edition == "retail"
                else "ships that return this round"
            )
            full = f"Keep up to {counted(tile.limit, 'Right Whale')} free, from {source}."
            return Effect(f"Keep {tile.limit} Right free", full)
        case c.Wharf():
            share = f"1/{tile.food_divisor}"
            full = f"Launch a docked ship for {share} of the food, rounded up."
            return Effect(f"Launch for {share} food", full)
        case c.PayingBuilding() if site == "cooperage":
            full = f"Gain ${tile.money} for each whale aboard your fuller ship."
            return Effect(f"${tile.money} a whale aboard", full)
        case c.PayingBuilding():
            full = (
                f"Its owner gains ${tile.money} each round. A rival who uses it becomes the owner."
            )
            return Effect(f"Own it for ${tile.money} a round", full)
        case c.Courthouse():
            off = counted(tile.discount, "good")
            return Effect(f"Build with {off} off", f"Build one building, with {off} off its cost.")
        case c.Market():
            full = f"Sell {_prices(tile.price)}. The first of each fetches double."
            return Effect("Sell, first of each double", full)
        case c.CountingBuilding() if site == "counting_house":
            full = f"Scores 1 more for every {counted(tile.per, 'Right Whale')} kept."
            return Effect(f"+1 point per {tile.per} Right", full)
        case c.CountingBuilding():
            owned = counted(tile.per, "building")
            return Effect(f"+1 point per {owned}", f"Scores 1 more for every {owned} owned.")
        case c.PointsBuilding():
            return Effect(f"+{counted(tile.points, 'point')}", f"Scores {tile.points} more.")
    if site == "inn":
        full = "After the last placement, lift both your workers and place them on common spaces."
        return Effect("Place both workers again", full)
    full = "Move one of your ships at sea one space out, to the front of the queue there."
    return Effect("Ship moves 1 space out", full)
