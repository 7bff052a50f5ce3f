//! Each pending step in words.

use super::words::{self, counted, name, title};
use crate::engine::Prompt;
use crate::games::ahoy::agenda::{Aftermath, Clash, Command, Drive, Leg, Purpose, Reach, Step};
use crate::games::ahoy::cards::Card;
use crate::games::ahoy::rules::battle;
use crate::games::ahoy::{Ahoy, State};

pub fn prompt(game: &Ahoy, state: &State) -> Prompt {
    let (step, placements) = (state.agenda().top(), state.table().turn.placements);
    let Wording { task, rule, .. } = wording(step);
    let asked = Prompt::new(task, format!("AH-{rule}"));
    let note = match *step {
        Step::Turn if placements == 0 => {
            return Prompt::new("take a free action or end the turn", asked.rule);
        }
        Step::Turn => format!("{} to make", counted(placements, "placement")),
        Step::ActionRoll { seat } | Step::PlanDraw { seat, .. } => {
            format!("for {}", name(game, seat))
        }
        Step::Battle(ref fight) if state.actor().seat().is_none() => {
            format!("for {}", name(game, battle::roller(fight).seat))
        }
        Step::Placement { action } => format!("for {}", title(action)),
        Step::Cost { card } | Step::Target { card, .. } | Step::Pledge { card } => {
            words::card(card)
        }
        Step::Squad(squad) => title(squad.command),
        Step::Voyage(voyage) if voyage.leg == Leg::Helm => {
            format!("{}, {} left", words::figure(voyage.figure), counted(voyage.steps, "step"))
        }
        Step::Voyage(voyage) => words::figure(voyage.figure),
        Step::Jump(jump) => words::figure(jump.figure),
        Step::Shove { figure, .. }
        | Step::ShipCourse { figure, .. }
        | Step::Commission { figure } => words::figure(figure),
        Step::Damage { figure, points, .. } => {
            format!("{}, {points} to place", words::figure(figure))
        }
        Step::Launch { waiting } => {
            format!("from {}", words::figure(waiting.first().unwrap_or_default()))
        }
        _ => return asked,
    };
    asked.noting(note)
}

/// What must be done now, what passing means there, and the rule that says so.
pub struct Wording {
    pub task: &'static str,
    pub pass: &'static str,
    pub rule: &'static str,
}

#[rustfmt::skip]
pub fn wording(step: &Step) -> Wording {
    use Step::*;
    const MUST: &str = "Pass";
    let (task, pass, rule) = match *step {
        Over | Preparation { .. } | TurnEnd | NextRound => ("wait", MUST, "12.6"),
        StartingTile | TileDraw => ("draw a tile that is not on the map", MUST, "C.3"),
        ActionRoll { .. } => ("roll an action die", MUST, "C.1"),
        RangeRoll { .. } => ("roll a face of the Range die", MUST, "17.2"),
        PlanDraw { .. } => ("draw a plan that is still in the deck", MUST, "C.6"),
        Refill => ("deal a card that is still in the deck", MUST, "9.1"),
        Turn => ("place a die, take a free action or end the turn", MUST, "4.2"),
        StartingSpace { .. } => ("choose a starting space: an empty Island, or for a Smuggler any space but an Island", MUST, "3.4"),
        FirstLauncher { .. } => ("place a Launcher in the Flagship's region", MUST, "3.4"),
        Wealth { raised: None, .. } => ("raise the wealth of a region that is not at the most", MUST, "12.4"),
        Wealth { .. } => ("raise the wealth of another region that is not at the most", MUST, "18.7"),
        Redeal { .. } => ("redeal the Market or keep it", "Keep the Market", "12.4"),

        Placement { .. } => ("choose the die to place", MUST, "4.3"),
        Cost { .. } => ("choose the die that pays for the card", MUST, "9.3"),
        Steal => ("take Crew or Cargo from an enemy whose Flagship is in the region; only a Smuggler holds Cargo", MUST, "11.18"),
        Convince { origin: None, .. } => ("choose an Island with a Comrade to move", "Move no Comrade", "11.16"),
        Convince { region: None, .. } => ("choose another Island to move Comrades to", MUST, "11.16"),
        Convince { .. } => ("choose a Comrade on the first Island", "Move no more Comrades", "11.16"),
        Target { card: Card::Mystic, .. } => ("damage a figure in the Flagship's region", MUST, "11.7"),
        Target { .. } => ("choose a figure in the Flagship's region to damage", "Damage nothing", "11.10"),
        GunnersMate { .. } => ("choose a space of the region that has an enemy and no Fog", "Attack nobody", "11.9"),
        Shove { .. } => ("shove the figure one step, not over a Sandbar or off the map", "Do not shove", "11.20"),
        Sack { .. } => ("box one of the loser's Crew", MUST, "11.6"),

        Squad(squad) => match squad.command {
            Command::Order => ("pick a Patrol on the map that has not moved", "Move no more Patrols", "13.2"),
            Command::WhaleSong => ("pick a Patrol on the map that has not moved", "Move no more Patrols", "16.4"),
            Command::Official => ("pick a Patrol on the map that has not moved", "Move no more Patrols", "11.17"),
            Command::Aim => ("pick a Launcher on the map that has not moved", "Move no more Launchers", "17.6"),
            Command::Scramble => ("pick a Launcher on the map that has not moved", "Move no more Launchers", "17.15"),
        },
        Voyage(voyage) => match (voyage.leg, voyage.drive) {
            (Leg::Battles, Drive::Broadside) => ("attack an enemy on the chosen space", MUST, "11.9"),
            (Leg::Battles, _) => ("attack one of the enemies that it met on entering", MUST, "8.2"),
            (Leg::Drift, _) => ("follow the current, unless Crew allow another way", "Do not drift", "5.5"),
            _ => ("take a step", MUST, "5.1"),
        },
        Jump(jump) => match (jump.reach, jump.value) {
            (Reach::Tailwind, Some(_)) => ("jump to a space whose tailwind face matches the die", "Stay put", "4.9"),
            (Reach::Tailwind, None) => ("jump to a space with a tailwind face", "Stay put", "5.1"),
            (Reach::Fog, _) => ("jump to a Fog space", "Stay in this Fog", "17.11"),
            (Reach::Anywhere, _) => ("jump to a space on the map", MUST, "11.21"),
        },
        Lay { .. } => ("lay the tile so that it covers the cell, overlaps no tile and has its Island next to no other", MUST, "6.1"),
        Harbor { .. } => ("repair, or move a placed die to an empty Cannons slot that takes it", "Do not use the Harbor", "5.8"),
        Reload { .. } => ("choose the value that the die has on Cannons", MUST, "5.8"),

        Battle(battle) => match battle.stage {
            Clash::Emissary => ("say whether Emissary calls the battle off", "Fight the battle", "11.14"),
            Clash::Plans => ("play a battle plan or pass", "Play no more plans", "8.3"),
            Clash::AttackerFires | Clash::DefenderFires => ("turn down a die that lies on Cannons, or pass", "Hold fire", "8.4"),
            Clash::Grogmaster => ("say whether Grogmaster rerolls", "Keep the roll", "11.15"),
            Clash::Roll | Clash::Reroll => ("roll a battle die", MUST, "8.3"),
        },
        Victory(victory) if victory.stage == Aftermath::Choice => {
            ("claim one of the faction's victory options; a Comrade is removed only after beating Yellow", "Claim nothing", "8.7")
        }
        Victory(_) => ("say whether Buccaneer is used", "Keep Buccaneer", "11.6"),
        Damage { .. } => ("put the damage on an empty slot", MUST, "7.1"),
        Repair { .. } => ("repair a damaged slot of the board or Crew", "Repair no more", "4.9"),

        Deploy { rider: true } => ("say whether a Patrol is placed in the Flagship's space", "Place no Patrol", "13.1"),
        Deploy { .. } => ("place a Patrol in the Flagship's space or an adjacent one", MUST, "13.4"),
        Fortify => ("choose an Island with 2 Patrols for a Stronghold, or pass", "Build no Stronghold", "13.8"),
        Garrison { .. } => ("remove a Patrol from that Island", MUST, "13.8"),

        Pod { .. } => ("put a Patrol on an empty space of the Pod tile", MUST, "16.2"),
        Surge => ("surge to a Patrol in a straight line, with no Sandbar or gap between", MUST, "16.5"),
        Migrate { .. } => ("move the Whale Pod to a bordering region that it has not been in", "Migrate no further", "16.6"),
        Drop => ("choose a Patrol on the Pod tile to drop", "Drop no Patrol", "16.6"),

        Muster { purpose, .. } => ("choose a number of Comrades", MUST, match purpose {
            Purpose::Assemble => "14.0",
            Purpose::Load => "17.3",
            Purpose::Build => "17.5",
            Purpose::BuildPlan => "17.9",
            Purpose::Launch => "17.7",
            Purpose::Rally => "17.14",
        }),
        Dismiss { .. } => ("choose whose Comrade leaves the Island", MUST, "18.5"),
        Enlist { region: None } => ("name an Island with a Comrade and a matching card, that no enemy dominates", MUST, "14.3"),
        Enlist { .. } => ("recruit a Market card of that Island's suit", "Enlist no more", "14.3"),

        Landing => ("place Ready Comrades on the Island, or gain some from supply", "Do neither", "14.0"),
        Inspire { .. } => ("choose an Island that has not yet been inspired", "Inspire no more Islands", "14.0"),
        Evacuation { origin: None } => ("choose an Island with a Comrade to evacuate", MUST, "14.1"),
        Evacuation { .. } => ("send the next Comrade to another Island", MUST, "14.1"),
        SneakAttack { region: None, .. } => ("choose a region with a Patrol, and a Comrade on its Island", MUST, "14.2"),
        SneakAttack { .. } => ("remove a Patrol from that region", "Remove no more Patrols", "14.2"),
        Commission { .. } => ("choose an Island with enough Comrades for the ship", MUST, "14.8"),
        ShipCourse { .. } => ("sail the ship, or jump it to a tailwind face that matches the die", "Leave the ship where it is", "14.9"),

        Loading { .. } => ("load a surrounding Launcher, or after a Sail to an Island gain Comrades", "Do no more", "17.3"),
        Tailwind { .. } => ("pick a figure that can jump to the die's tailwind face", "Move nothing", "17.4"),
        Build { by_plan: false } => ("place a Launcher in the Flagship's space or a surrounding one", MUST, "17.5"),
        Build { .. } => ("place a Launcher in a space surrounding the Flagship or a Launcher", MUST, "17.9"),
        Launch { .. } => ("choose an Island in a straight line at exactly the Range", "Launch nothing from this figure", "17.7"),
        Homecoming { returned: false } => ("remove a Launcher from the map", MUST, "17.12"),
        Homecoming { .. } => ("gain Comrades, or pick a Launcher to put them under", MUST, "17.12"),
        Rally { .. } => ("pick another Launcher that stands on an Island", "Rally no more", "17.14"),
        Sharpshooters { .. } => ("remove a Patrol in a straight line at exactly the Range", "Shoot no more", "17.16"),

        Negotiate { .. } => ("recruit a Market card", "Recruit nobody", "15.2"),
        Jettison => ("box one Cargo card", MUST, "15.4"),
        Marker { .. } => ("move the marker to an adjacent cell, but not straight back", MUST, "15.6"),
        Reward { .. } => ("take the reward of the marker's cell, or pass", "Leave the reward", "15.7"),
        Coast { .. } => ("choose an edge of the map with room for the tile", MUST, "15.7"),
        Pledge { .. } => ("pledge the card to Blue or to Yellow", MUST, "15.5"),

        Offer { .. } => ("name a Crew card of the team, or end the proposal with gold that is held", MUST, "18.8"),
        Answer { .. } => ("accept the exchange or pass", "Decline the exchange", "18.8"),
    };
    Wording { task, pass, rule }
}
