"""The things that Rising Tide's events and views are made of."""

from typing import Literal, get_args

from springtide.engine.structs import Part

Sea = Literal["noordzee", "zuiderzee"]
Coloured = Literal[
    "noorderzijlvest", "fryslan", "noordoostpolder", "flevoland", "markerwaard", "wieringermeer",
    "kennemerland", "delfland", "voorne_putten", "goeree_overflakkee", "schouwen_duiveland",
    "walcheren", "zuid_beveland", "zeeuws_vlaanderen", "vollenhove", "ijsseldelta",
    "rijn_en_ijssel", "gelderse_vallei", "kromme_rijn", "vijfherenlanden", "betuwe", "hoekse_waard",
    "west_brabant", "land_van_altena", "land_van_heusden", "land_van_maas_en_waal",
    "peel_en_maasvallei", "roer_en_overmaas",
]  # fmt: skip
High = Literal["drenthe", "twente", "veluwe", "utrechtse_heuvelrug", "de_zoom", "oost_brabant"]
Land = Literal[Coloured, High]
Region = Literal[Sea, Coloured, High]
Border = Literal[
    "noordzee-noorderzijlvest", "noordzee-fryslan", "noordzee-wieringermeer",
    "noordzee-kennemerland", "noordzee-delfland", "noordzee-voorne_putten",
    "noordzee-goeree_overflakkee", "noordzee-schouwen_duiveland", "noordzee-walcheren",
    "noordzee-zeeuws_vlaanderen", "zuiderzee-fryslan", "zuiderzee-noordoostpolder",
    "zuiderzee-flevoland", "zuiderzee-markerwaard", "zuiderzee-wieringermeer",
    "zuiderzee-kennemerland", "noorderzijlvest-fryslan", "fryslan-noordoostpolder",
    "fryslan-vollenhove", "noordoostpolder-flevoland", "noordoostpolder-vollenhove",
    "noordoostpolder-ijsseldelta", "flevoland-markerwaard", "flevoland-ijsseldelta",
    "flevoland-gelderse_vallei", "flevoland-kromme_rijn", "markerwaard-kennemerland",
    "markerwaard-delfland", "wieringermeer-kennemerland", "kennemerland-delfland",
    "delfland-voorne_putten", "delfland-kromme_rijn", "delfland-vijfherenlanden",
    "delfland-hoekse_waard", "voorne_putten-goeree_overflakkee", "voorne_putten-hoekse_waard",
    "goeree_overflakkee-schouwen_duiveland", "goeree_overflakkee-hoekse_waard",
    "goeree_overflakkee-west_brabant", "schouwen_duiveland-walcheren",
    "schouwen_duiveland-zuid_beveland", "schouwen_duiveland-west_brabant",
    "walcheren-zuid_beveland", "walcheren-zeeuws_vlaanderen", "zuid_beveland-zeeuws_vlaanderen",
    "vollenhove-ijsseldelta", "vollenhove-rijn_en_ijssel", "ijsseldelta-rijn_en_ijssel",
    "rijn_en_ijssel-betuwe", "gelderse_vallei-betuwe", "kromme_rijn-vijfherenlanden",
    "kromme_rijn-betuwe", "vijfherenlanden-betuwe", "vijfherenlanden-hoekse_waard",
    "vijfherenlanden-land_van_altena", "betuwe-land_van_altena", "betuwe-land_van_heusden",
    "betuwe-land_van_maas_en_waal", "hoekse_waard-west_brabant", "hoekse_waard-land_van_altena",
    "west_brabant-land_van_altena", "west_brabant-land_van_heusden",
    "land_van_altena-land_van_heusden", "land_van_heusden-land_van_maas_en_waal",
    "land_van_maas_en_waal-peel_en_maasvallei", "peel_en_maasvallei-roer_en_overmaas",
]  # fmt: skip
"""A dike location: the ids of its two sides."""
Colour = Literal["purple", "red", "yellow", "green"]
Role = Literal[
    "carpenter", "director", "hydraulic_engineer", "port_master", "pump_operator",
    "sanitation_engineer", "warehouse_manager",
]  # fmt: skip
EventCard = Literal[
    "delta_plan", "emergency_meeting", "emergency_sandbags", "engineering_corps",
    "hoogheemraadschappen", "mail_exchange", "new_port", "stoomgemaal", "stormvloedseindienst",
    "calm_before_the_storm", "little_dutch_boy", "twee_gebroeders", "water_management",
    "zuiderzeevereeniging",
]  # fmt: skip
Structure = Literal["afsluitdijk", "deltawerken", "normaliseringswerken", "ruimte_voor_de_rivier"]
Objective = Literal[
    "build_afsluitdijk", "wadlopen", "dutch_created_the_netherlands", "build_deltawerken",
    "randstad", "watersnood", "build_normaliseringswerken", "farmhands", "textile_manufacturing",
    "build_ruimte_voor_de_rivier", "biesbosch", "ports_on_the_maas",
]  # fmt: skip
"""For each colour in turn: the basic, the population and the special objective."""
Piece = Literal["port", "station"]
Travel = Literal["drive", "sail", "charter", "return_to_port", "port_master", "director", "event"]
Ending = Literal[
    "structures_built", "objectives_met", "out_of_water", "out_of_cards", "population_lost",
]  # fmt: skip
Card = Literal[Coloured, EventCard, "storm"]

SEAS: tuple[Sea, ...] = get_args(Sea)
COLOURED: tuple[Coloured, ...] = get_args(Coloured)
HIGH: tuple[High, ...] = get_args(High)
BORDERS: tuple[Border, ...] = get_args(Border)
COLOURS: tuple[Colour, ...] = get_args(Colour)
STRUCTURES: tuple[Structure, ...] = get_args(Structure)
"""In the order of their colours."""
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)


def sides(border: Border) -> list[str]:
    return border.split("-")


def objective_colour(objective: Objective) -> Colour:
    return COLOURS[OBJECTIVES.index(objective) // 3]


class Pile(Part, frozen=True):
    """A pile of the player deck. `cards` counts its storm, while that is still in it."""

    cards: int
    storm: bool
