//! Each pending step in words. Nothing here reads a secret.

use super::words::{amounts, counted};
use crate::engine::{Finite, Prompt, Seat, Words};
use crate::games::tricky_tides::agenda::Step;
use crate::games::tricky_tides::nouns::Space;
use crate::games::tricky_tides::{State, TrickyTides};

pub fn prompt(game: &TrickyTides, state: &State) -> Prompt {
    let must = |task: &str, rule: &str| Prompt::new(task, rule);
    let (table, monster) = (state.table(), state.table().active_monster());
    let whose = |seat: Seat| format!("for {}", game.seat_name(seat));
    match state.agenda().step {
        Step::Sighting { seat } => must("deal a sighting card", "TT-2.1").noting(whose(seat)),
        Step::StartingCube { seat } => must("draw a starting cube", "TT-2.2").noting(whose(seat)),
        Step::Island => must("lay an island", "TT-2.3")
            .noting(format!("at {}", Space::from_index(table.map.len()))),
        Step::Event => must("reveal an event", "TT-8.1"),
        Step::FirstOrder { space } => {
            must("deal an order", "TT-2.6").noting(format!("for {space}"))
        }
        Step::Fill { space } => must(&format!("draw a cube for {space}"), "TT-9.2"),
        Step::Harvest { space } => must(&format!("draw an extra cube for {space}"), "TT-8.5"),
        Step::Deal { seat, .. } => must("deal a navigation card", "TT-3.1").noting(whose(seat)),
        Step::WhaleDraw { .. } => must("draw a cube for the whale", "TT-7.9"),
        Step::Flotsam => must("draw a cube for the last ship", "TT-8.10"),
        Step::NextOrder => must("replace the delivered order", "TT-6.4"),

        Step::Port => must("choose a starting port", "TT-2.4"),
        Step::Card if table.led.is_none() => must("lead a card", "TT-4.1"),
        Step::Card => {
            must("play a card", "TT-4.1").noting(format!("following {monster} if you can"))
        }
        Step::Monster => {
            must(&format!("use the {monster}'s power where it is, or move it first"), "TT-7.2")
        }
        Step::Shark { .. } => must("take a cube with the shark", "TT-7.6"),
        Step::Octopus { .. } => must("push or pull a cube with the octopus", "TT-7.7"),
        Step::Carry { source, target, .. } => {
            must(&format!("choose the cube that goes from {source} to {target}"), "TT-7.7")
        }
        Step::Dragon { .. } => must("turn one good into another with the dragon", "TT-7.8"),
        Step::WhaleDrop { .. } => must("drop a cube on the whale's island", "TT-7.9")
            .noting(format!("it drew {}", amounts(table.spout))),
        Step::WhaleHeading { .. } => must("choose which way the whale spouts", "TT-7.9"),
        Step::WhaleSpout { heading, .. } => {
            must(&format!("drop a cube on the first space to the {heading}"), "TT-7.9")
        }
        Step::MonsterMove => must(&format!("move the {monster}"), "TT-7.2"),
        Step::Sail => must("sail", "TT-5.3"),
        Step::Privateers => must("rob a ship in the same space, or decline", "TT-8.11"),
        Step::Squall => must("dump a cube in the squall", "TT-8.12"),
        Step::Swap => must("swap a cube with the island, or decline", "TT-8.13"),
        Step::Action => must("pick up one good, deliver the order or pass", "TT-6.1"),
        Step::Payment => must("pay for the order", "TT-6.6"),
        Step::Dump { .. } => {
            let limit = counted(game.basics.hold_limit, "cube");
            must(&format!("dump down to {limit}"), "TT-6.3").noting("one at a time")
        }
        Step::Over => must("wait", "TT-10.1").noting("the game is over"),
    }
}
