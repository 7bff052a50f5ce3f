//! The things that Rising Tide's rules name, apart from the map.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::board::Region;
use crate::engine::{Finite, Seat, Set, noun};

noun! {
    pub enum Colour { Purple = "purple", Red = "red", Yellow = "yellow", Green = "green" }
}

noun! {
    /// What notation calls a seat. Colours would be mistaken for those of the regions.
    pub enum Name { Anna = "anna", Bram = "bram", Cato = "cato", Daan = "daan", Eva = "eva" }
}

impl Name {
    #[inline]
    pub fn of(seat: Seat) -> Self {
        Self::from_index(seat.index())
    }

    #[inline]
    pub fn seat(self) -> Seat {
        Seat::from_index(self.index())
    }
}

noun! {
    pub enum Role {
        Carpenter = "carpenter",
        Director = "director",
        HydraulicEngineer = "hydraulic_engineer",
        PortMaster = "port_master",
        PumpOperator = "pump_operator",
        SanitationEngineer = "sanitation_engineer",
        WarehouseManager = "warehouse_manager",
    }
}

noun! {
    pub enum EventCard {
        DeltaPlan = "delta_plan",
        EmergencyMeeting = "emergency_meeting",
        EmergencySandbags = "emergency_sandbags",
        EngineeringCorps = "engineering_corps",
        Hoogheemraadschappen = "hoogheemraadschappen",
        MailExchange = "mail_exchange",
        NewPort = "new_port",
        Stoomgemaal = "stoomgemaal",
        Stormvloedseindienst = "stormvloedseindienst",
        CalmBeforeTheStorm = "calm_before_the_storm",
        LittleDutchBoy = "little_dutch_boy",
        TweeGebroeders = "twee_gebroeders",
        WaterManagement = "water_management",
        Zuiderzeevereeniging = "zuiderzeevereeniging",
    }
}

pub type EventCards = Set<EventCard, u16>;

noun! {
    /// In the order of their colours.
    pub enum Structure {
        Afsluitdijk = "afsluitdijk",
        Deltawerken = "deltawerken",
        Normaliseringswerken = "normaliseringswerken",
        RuimteVoorDeRivier = "ruimte_voor_de_rivier",
    }
}

pub type Structures = Set<Structure, u8>;

impl Structure {
    #[inline]
    pub fn colour(self) -> Colour {
        Colour::from_index(self.index())
    }
}

noun! {
    /// For each colour in turn: the basic, the population and the special objective.
    pub enum Objective {
        BuildAfsluitdijk = "build_afsluitdijk",
        Wadlopen = "wadlopen",
        DutchCreatedTheNetherlands = "dutch_created_the_netherlands",
        BuildDeltawerken = "build_deltawerken",
        Randstad = "randstad",
        Watersnood = "watersnood",
        BuildNormaliseringswerken = "build_normaliseringswerken",
        Farmhands = "farmhands",
        TextileManufacturing = "textile_manufacturing",
        BuildRuimteVoorDeRivier = "build_ruimte_voor_de_rivier",
        Biesbosch = "biesbosch",
        PortsOnTheMaas = "ports_on_the_maas",
    }
}

pub type Objectives = Set<Objective, u16>;

impl Objective {
    #[inline]
    pub fn colour(self) -> Colour {
        Colour::from_index(self.index() / 3)
    }

    pub fn of_colour(colour: Colour) -> Objectives {
        Objectives::from_bits(0b111 << (3 * colour.index()))
    }

    /// The four that ask for a structure.
    #[inline]
    pub fn basic() -> Objectives {
        Objectives::from_bits(0b001_001_001_001)
    }
}

noun! {
    pub enum Piece { Port = "port", Station = "station" }
}

noun! {
    /// What moved a pawn.
    pub enum Travel {
        Drive = "drive",
        Sail = "sail",
        Charter = "charter",
        ReturnToPort = "return_to_port",
        PortMaster = "port_master",
        Director = "director",
        Event = "event",
    }
}

noun! {
    /// RT-14 and RT-15: the two ways to win, then the three ways to lose.
    pub enum Ending {
        StructuresBuilt = "structures_built",
        ObjectivesMet = "objectives_met",
        OutOfWater = "out_of_water",
        OutOfCards = "out_of_cards",
        PopulationLost = "population_lost",
    }
}

impl Ending {
    pub fn is_win(self) -> bool {
        self <= Self::ObjectivesMet
    }
}

/// A card of the player deck. It is stored as the id of its region or event, or as `"storm"`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(transform = super::python::list_cards))]
pub enum Card {
    #[default]
    #[serde(rename = "storm")]
    Storm,
    #[serde(untagged)]
    Region(Region),
    #[serde(untagged)]
    Event(EventCard),
}

impl Finite for Card {
    const COUNT: usize = Region::COUNT + EventCard::COUNT + 1;

    #[inline]
    fn index(self) -> usize {
        match self {
            Self::Region(region) => region.index(),
            Self::Event(event) => Region::COUNT + event.index(),
            Self::Storm => Self::COUNT - 1,
        }
    }

    fn from_index(index: usize) -> Self {
        match index.checked_sub(Region::COUNT) {
            None => Self::Region(Region::from_index(index)),
            Some(EventCard::COUNT) => Self::Storm,
            Some(event) => Self::Event(EventCard::from_index(event)),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Region(region) => region.fmt(f),
            Self::Event(event) => event.fmt(f),
            Self::Storm => f.pad("storm"),
        }
    }
}
