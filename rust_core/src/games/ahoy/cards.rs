//! The things printed on cards and boards: Crew, plans, slots, victory options and rewards.

use super::nouns::{Figure, span};
use crate::engine::{Counts, Finite, Set, noun};

noun! {
    /// A Market card. The seven with a slot come first, in the order of their slots.
    pub enum Card {
        Shipwright = "shipwright",
        ConvincingComradeA = "convincing_comrade_a", ConvincingComradeB = "convincing_comrade_b",
        ConvincingOfficialA = "convincing_official_a", ConvincingOfficialB = "convincing_official_b",
        Sailor = "sailor", Trawler = "trawler",
        Aeronauts = "aeronauts", Mystic = "mystic", NaiveNoble = "naive_noble",
        GhastlyGust = "ghastly_gust", WhisperingWind = "whispering_wind",
        Middleman = "middleman", Documentarian = "documentarian", Elder = "elder",
        SeaWitch = "sea_witch", Buccaneer = "buccaneer", Gunner = "gunner",
        GunnersMate = "gunners_mate", PowderMonkey = "powder_monkey", Fighters = "fighters",
        Cutpurse = "cutpurse", Emissary = "emissary", Grogmaster = "grogmaster",
        BatteringBeakhead = "battering_beakhead", Barrelman = "barrelman", Pilot = "pilot",
        SeaDog = "sea_dog", Diver = "diver", Merchant = "merchant",
    }
}

pub type Cards = Set<Card, u32>;

impl Card {
    /// The Crew whose power is a free action (AH-4.5).
    #[inline]
    pub fn free_actions() -> Cards {
        Cards::from_bits(span(Self::Aeronauts, Self::WhisperingWind))
    }

    #[inline]
    pub fn slots_of(crew: Cards) -> Slots {
        let with_slots = crew.bits() & span(Self::Shipwright, Self::Trawler);
        Slots::from_bits(with_slots << Slot::Shipwright.index())
    }
}

noun! {
    pub enum Plan {
        Evacuation = "evacuation", SneakAttack = "sneak_attack", Enlist = "enlist",
        DynamicEntry = "dynamic_entry", Cutter = "cutter", Gunship = "gunship",
        SecretWeapon = "secret_weapon", WeaponsCache = "weapons_cache", CloseCall = "close_call",
        Build = "build", Hide = "hide", Homecoming = "homecoming",
        ImmediateLaunch = "immediate_launch", Rally = "rally", Scramble = "scramble",
        Sharpshooters = "sharpshooters", UnitedWeStand = "united_we_stand",
    }
}

pub type Plans = Set<Plan, u32>;
pub type PlanPile = Counts<Plan, { Plan::COUNT }>;

impl Plan {
    #[inline]
    pub fn for_battle() -> Plans {
        Plans::from_bits(span(Self::SecretWeapon, Self::CloseCall))
    }
}

noun! {
    /// What a die can be placed for. Those that may have a second slot come first.
    pub enum Action {
        Sail = "sail", Tailwind = "tailwind", Cannons = "cannons", Migrate = "migrate",
        Surge = "surge", WhaleSong = "whale_song", Build = "build", Aim = "aim",
        Gunship = "gunship", Cutter = "cutter", Repair = "repair", Order = "order",
        Bombard = "bombard", Deploy = "deploy", Assemble = "assemble", Inspire = "inspire",
        Rally = "rally", FullSail = "full_sail", Negotiate = "negotiate", Shipwright = "shipwright",
        ConvincingComradeA = "convincing_comrade_a", ConvincingComradeB = "convincing_comrade_b",
        ConvincingOfficialA = "convincing_official_a", ConvincingOfficialB = "convincing_official_b",
        Sailor = "sailor", Trawler = "trawler",
    }
}

noun! {
    /// Each action's first slot, in the order of [`Action`]; then the second slots, in that order
    /// too; then Sail's third and fourth. So a few shifts turn slots into actions.
    pub enum Slot {
        Sail1 = "sail_1", Tailwind1 = "tailwind_1", Cannons1 = "cannons_1", Migrate1 = "migrate_1",
        Surge1 = "surge_1", WhaleSong1 = "whale_song_1", Build1 = "build_1", Aim1 = "aim_1",
        Gunship1 = "gunship_1", Cutter = "cutter", Repair = "repair", Order = "order",
        Bombard = "bombard", Deploy = "deploy", Assemble = "assemble", Inspire = "inspire",
        Rally = "rally", FullSail = "full_sail", Negotiate = "negotiate", Shipwright = "shipwright",
        ConvincingComradeA = "convincing_comrade_a", ConvincingComradeB = "convincing_comrade_b",
        ConvincingOfficialA = "convincing_official_a", ConvincingOfficialB = "convincing_official_b",
        Sailor = "sailor", Trawler = "trawler",
        Sail2 = "sail_2", Tailwind2 = "tailwind_2", Cannons2 = "cannons_2", Migrate2 = "migrate_2",
        Surge2 = "surge_2", WhaleSong2 = "whale_song_2", Build2 = "build_2", Aim2 = "aim_2",
        Gunship2 = "gunship_2", Sail3 = "sail_3", Sail4 = "sail_4",
    }
}

pub type Actions = Set<Action, u32>;
pub type Slots = Set<Slot>;

impl Action {
    /// Every slot that any board could have for it, from left to right.
    #[inline]
    pub fn slots(self) -> Slots {
        let first = 1 << self.index();
        let second = (first << Slot::Sail2.index()) & span(Slot::Sail2, Slot::Gunship2);
        let others = (first & 1 << Self::Sail.index()) * span(Slot::Sail3, Slot::Sail4);
        Slots::from_bits(first | second | others)
    }

    /// The actions that have one of these slots.
    #[inline]
    pub fn of(slots: Slots) -> Actions {
        let firsts = slots.bits() & Actions::full().bits();
        let seconds = (slots.bits() & span(Slot::Sail2, Slot::Gunship2)) >> Slot::Sail2.index();
        Actions::from_bits(firsts | seconds)
            | Actions::only_if(Self::Sail, slots.intersects(Self::Sail.slots()))
    }

    /// The Crew card that gives this action, if one does.
    #[inline]
    pub fn card(self) -> Option<Card> {
        self.index().checked_sub(Self::Shipwright.index()).map(Card::from_index)
    }
}

impl Slot {
    pub fn action(self) -> Action {
        Action::of(Slots::only(self)).first().expect("every slot has an action")
    }

    /// The slots on the card of a Union ship; none for another figure.
    #[inline]
    pub fn of_ship(figure: Figure) -> Slots {
        match figure {
            Figure::Cutter => Action::Cutter.slots(),
            Figure::Gunship => Action::Gunship.slots(),
            _ => Slots::empty(),
        }
    }

    #[inline]
    pub fn of_ships() -> Slots {
        Action::Cutter.slots() | Action::Gunship.slots()
    }
}

noun! {
    /// A victory option (AH-8.7). Each deals 1 damage, but for `HeavyDamage`, which deals 2.
    pub enum Spoils {
        Plunder = "plunder", HeavyDamage = "heavy_damage", RemoveComrade = "remove_comrade",
        PlaceComrade = "place_comrade", Escape = "escape", Reward = "reward",
    }
}

noun! {
    /// AH-15.7
    pub enum Reward {
        Nothing = "none", Fame1 = "fame1", Fame2 = "fame2", Fame3 = "fame3", Gold1 = "gold1",
        Gold2 = "gold2", Fame4Wealth = "fame4_wealth", BuyFame = "buy_fame", Recruit = "recruit",
        Move2 = "move2", Move2NoBattle = "move2_no_battle", FreeTailwind = "free_tailwind",
        AddTile = "add_tile", RepairAll = "repair_all", RepairAllFame = "repair_all_fame",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_actions_and_cards_that_go_together_share_a_name() {
        for slot in Slot::ALL {
            assert!(slot.id().starts_with(slot.action().id()));
            assert!(slot.action().slots().contains(slot));
        }
        for action in Action::ALL {
            if let Some(card) = action.card() {
                assert_eq!(card.id(), action.id());
                assert_eq!(Card::slots_of(Cards::only(card)), action.slots());
            }
        }
    }
}
