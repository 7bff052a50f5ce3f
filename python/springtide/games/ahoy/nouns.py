"""The things that Ahoy's events and views are made of."""

from typing import Literal

Region = Literal["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"]
Corner = Literal["nw", "ne", "sw", "se"]
Space = Literal[
    "a1", "a2", "a3", "a4", "b1", "b2", "b3", "b4", "c1", "c2", "c3", "c4", "d1", "d2", "d3", "d4",
    "e1", "e2", "e3", "e4", "f1", "f2", "f3", "f4", "g1", "g2", "g3", "g4", "h1", "h2", "h3", "h4",
    "i1", "i2", "i3", "i4", "j1", "j2", "j3", "j4", "k1", "k2", "k3", "k4",
]  # fmt: skip
Direction = Literal["north", "east", "south", "west"]
Suit = Literal["bird", "skull", "swords", "tree", "compass", "fish"]
Tile = Literal[
    "bird_a", "bird_b", "skull_a", "skull_b", "swords_a", "swords_b", "tree_a", "tree_b",
    "compass_a", "compass_b", "fish_a", "fish_b",
]  # fmt: skip
Faction = Literal["bluefin", "blackfish", "mollusk", "shellfire", "smuggler"]
Side = Literal["blue", "yellow"]
Figure = Literal[
    "bluefin_flagship", "blackfish_flagship", "mollusk_flagship", "shellfire_flagship",
    "red_flagship", "white_flagship", "patrol_1", "patrol_2", "patrol_3", "patrol_4", "patrol_5",
    "patrol_6", "patrol_7", "patrol_8", "patrol_9", "patrol_10", "patrol_11", "patrol_12",
    "patrol_13", "patrol_14", "patrol_15", "patrol_16", "patrol_17", "patrol_18", "patrol_19",
    "patrol_20", "veteran_1", "veteran_2", "veteran_3", "stronghold_1", "stronghold_2",
    "stronghold_3", "launcher_1", "launcher_2", "launcher_3", "cutter", "gunship",
]  # fmt: skip
Card = Literal[
    "shipwright", "convincing_comrade_a", "convincing_comrade_b", "convincing_official_a",
    "convincing_official_b", "sailor", "trawler", "aeronauts", "mystic", "naive_noble",
    "ghastly_gust", "whispering_wind", "middleman", "documentarian", "elder", "sea_witch",
    "buccaneer", "gunner", "gunners_mate", "powder_monkey", "fighters", "cutpurse", "emissary",
    "grogmaster", "battering_beakhead", "barrelman", "pilot", "sea_dog", "diver", "merchant",
]  # fmt: skip
Plan = Literal[
    "evacuation", "sneak_attack", "enlist", "dynamic_entry", "cutter", "gunship", "secret_weapon",
    "weapons_cache", "close_call", "build", "hide", "homecoming", "immediate_launch", "rally",
    "scramble", "sharpshooters", "united_we_stand",
]  # fmt: skip
Action = Literal[
    "sail", "tailwind", "cannons", "migrate", "surge", "whale_song", "build", "aim", "gunship",
    "cutter", "repair", "order", "bombard", "deploy", "assemble", "inspire", "rally", "full_sail",
    "negotiate", "shipwright", "convincing_comrade_a", "convincing_comrade_b",
    "convincing_official_a", "convincing_official_b", "sailor", "trawler",
]  # fmt: skip
Slot = Literal[
    "sail_1", "tailwind_1", "cannons_1", "migrate_1", "surge_1", "whale_song_1", "build_1", "aim_1",
    "gunship_1", "cutter", "repair", "order", "bombard", "deploy", "assemble", "inspire", "rally",
    "full_sail", "negotiate", "shipwright", "convincing_comrade_a", "convincing_comrade_b",
    "convincing_official_a", "convincing_official_b", "sailor", "trawler", "sail_2", "tailwind_2",
    "cannons_2", "migrate_2", "surge_2", "whale_song_2", "build_2", "aim_2", "gunship_2", "sail_3",
    "sail_4",
]  # fmt: skip
Spoils = Literal["plunder", "heavy_damage", "remove_comrade", "place_comrade", "escape", "reward"]
Reward = Literal[
    "none", "fame1", "fame2", "fame3", "gold1", "gold2", "fame4_wealth", "buy_fame", "recruit",
    "move2", "move2_no_battle", "free_tailwind", "add_tile", "repair_all", "repair_all_fame",
]  # fmt: skip
