//! Each pending step in words.

use super::words::{self, between, counted, name, region};
use crate::engine::{Prompt, Seat, Words};
use crate::games::rising_tide::agenda::{Phase, Step, Work};
use crate::games::rising_tide::rules::setup;
use crate::games::rising_tide::{RisingTide, State};

/// Where the turn stands, such as "before the draw".
pub fn moment(state: &State) -> String {
    let is_resolving = matches!(state.agenda().step, Step::Breach | Step::WeakDike { .. });
    match state.agenda().phase {
        Phase::Setup { .. } => "setup".to_owned(),
        Phase::Actions { left } => format!("{} left", counted(left, "action")),
        Phase::Pumps => "pumps".to_owned(),
        Phase::BeforeDraw => "before the draw".to_owned(),
        Phase::Draw => "drawing cards".to_owned(),
        Phase::Storms if is_resolving => "storm".to_owned(),
        Phase::Storms => "between two storms".to_owned(),
        Phase::DikesFail { drawn } => {
            format!("dikes fail, {drawn} of {} cards drawn", state.table().sea_level)
        }
        Phase::BeforeFlow => "before water flows".to_owned(),
    }
}

pub fn prompt(game: &RisingTide, state: &State) -> Prompt {
    let must = |task: &str, rule: &str| Prompt::new(task, rule);
    let to_go = |left: u8| format!("{left} left");
    let whose = |seat: Seat| format!("for {}", game.seat_name(seat));
    let draw = || must("draw a player card", "RT-17.3");
    match state.agenda().step {
        Step::Role => must("deal a role", "RT-2.1")
            .noting(whose(setup::roleless(game, state.table()).unwrap_or_default())),
        Step::Objective => must("draw an objective", "RT-15.1"),
        Step::Deal { dealt } => draw().noting(whose(setup::dealt_to(game, dealt))),
        Step::Draw { .. } => draw().noting(whose(state.table().active)),
        Step::Reveal { .. } => draw().noting("to look at"),
        Step::Failure => must("draw a failure card", "RT-17.5"),
        Step::Breach => must("draw a failure card", "RT-17.5").noting("the bottom one"),

        Step::Action if state.agenda().phase == (Phase::Actions { left: 0 }) => {
            must("play an event or end the actions", "RT-4.1")
        }
        Step::Action => must("take an action", "RT-4.1").noting(moment(state)),
        Step::Window => must("play an event or pass", "RT-12.5").noting(format!(
            "{}'s turn, {}",
            name(state.table().active),
            moment(state)
        )),
        Step::HandLimit => {
            must("discard a card or play an event", "RT-6.3").noting("the hand is over its limit")
        }
        Step::WeakDike { region: at, left } => {
            must(&format!("choose which dike of {} breaks", region(at)), "RT-8.1")
                .noting(format!("{} to go", counted(left, "degrade")))
        }
        Step::Stations { .. } => must("run a pumping station or stop", "RT-5.1"),
        Step::Pay { structure, left } => {
            let (cards, structure) = (counted(left, "more card"), words::structure(structure));
            must(&format!("discard {cards} for {structure}"), "RT-10.1")
        }
        Step::Populate => must("add more population in the same action, or stop", "RT-15.4"),
        Step::Dike { work: Work::Second { .. } } => {
            must("add a second dike in the same action, or stop", "RT-11.3")
        }
        Step::Dike { work: Work::DeltaPlan { left } | Work::Normaliseringswerken { left } } => {
            must("place a dike", "RT-4.12").noting(to_go(left))
        }
        Step::Dike { .. } => must("place a dike", "RT-4.12"),
        Step::DikeSource { border, .. } => {
            must(&format!("choose the dike to put {}", between(border)), "RT-4.12")
                .noting("the supply is empty")
        }
        Step::PieceSource { piece, region: to, .. } => {
            let task = format!("choose the {} to move to {}", words::piece(piece), region(to));
            must(&task, "RT-4.13").noting("none is left")
        }
        Step::Drain { left, .. } => must("drain a cube", "RT-16.9").noting(to_go(left)),
        Step::Target { card } => must(&format!("finish playing {}", words::event(card)), "RT-12.1"),
        Step::Gather { region: to } => {
            must(&format!("send another pawn to {}, or stop", region(to)), "RT-16.15")
        }
        Step::Offer { partner, offered } => {
            let wanted = offered.map_or("card".to_owned(), words::card);
            must(&format!("offer a card for {}'s {wanted}", name(partner)), "RT-13.6")
        }
        Step::Gift { receiver, left } => {
            must(&format!("give {} a region card", name(receiver)), "RT-13.9").noting(to_go(left))
        }
        Step::ShiftFrom { left } => must("choose a cube to shift", "RT-13.13").noting(to_go(left)),
        Step::ShiftTo { source, .. } => {
            must(&format!("choose where the cube from {} goes", region(source)), "RT-13.13")
        }
        Step::Over => must("wait", "RT-14.4").noting("the game is over"),
    }
}
