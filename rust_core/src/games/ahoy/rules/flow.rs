//! Runs the stack of pending steps: who decides the top one, among what, and with what effect.

use super::move_set::{Census, MoveSet};
use super::round::Rolling;
use super::{
    battle, blackfish, bluefin, comrades, crew, damage, dice, exploring, harbor, market, mollusk,
    round, setup, shellfire, smuggler, squad, teams, turn, victory, voyage,
};
use crate::engine::{Actor, Rng, Sink};
use crate::games::ahoy::agenda::{Aftermath, Leg, Step};
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play, State};

/// Carries out a move, then every step that needs no choice, until someone must decide or draw.
#[inline(always)]
pub fn play(play: &mut Play<impl Sink<Ahoy>>, mut chosen: Move) {
    loop {
        if let (&Step::ActionRoll { seat }, Move::Roll(value)) = (play.agenda().top(), chosen) {
            if round::roll(play, seat, value) == Rolling::GoesOn {
                return;
            }
        } else {
            carry_out(play, chosen);
        }
        match find_next(play) {
            Some(forced) => chosen = forced,
            None => return,
        }
    }
}

/// Carries out one move of the top step.
#[inline(always)]
fn carry_out(play: &mut Play<impl Sink<Ahoy>>, chosen: Move) {
    match (play.agenda().top(), chosen) {
        // A turn lasts through many moves, so it stays on the stack.
        (Step::Turn, _) => turn::choose(play, chosen),
        // The commonest steps are read where they lie, which is quicker than through a copy.
        (&Step::Placement { action }, Move::Die(die)) => {
            take_top(play);
            dice::place(play, action, die);
        }
        (&Step::Voyage(voyage), _) => {
            take_top(play);
            voyage::choose(play, voyage, chosen);
        }
        _ => {
            let step = take_top(play);
            choose(play, &step, chosen);
        }
    }
}

/// Goes on to the next decision or draw. Gives its move, if public facts leave only one.
#[inline(always)]
fn find_next(play: &mut Play<impl Sink<Ahoy>>) -> Option<Move> {
    let (game, mut legal) = (play.game, MoveSet::default());
    loop {
        let (table, step) = (play.table(), play.agenda().top());
        let Some(actor) = actor_for(game, table, step) else {
            resume(play);
            continue;
        };
        if actor.seat().is_some() && !is_surely_open(game, table, step) {
            legal.clear();
            match *step {
                // The commonest by far is spared a call.
                Step::Placement { action } => {
                    legal.offer(dice::for_action(game, table, action), Move::Die)
                }
                _ => offer(game, play.state(), &mut legal),
            }
            match legal.census(game) {
                Census::Many => {}
                Census::One(forced) => return Some(forced),
                Census::None => {
                    // AH-4.7: what cannot be done is left undone.
                    take_top(play);
                    continue;
                }
            }
        }
        play.agenda_mut().actor = actor;
        return None;
    }
}

#[inline(always)]
pub fn take_top(play: &mut Play<impl Sink<Ahoy>>) -> Step {
    // Unwrapping what `pop` gives would copy the step twice more, in parts that stall the processor.
    let step = *play.agenda().top();
    play.agenda_mut().steps.pop();
    step
}

/// Whether the decision must be asked, whatever its moves prove to be. It must whenever a
/// hidden plan might be playable, since skipping it would show that none is held.
#[inline(always)]
fn is_surely_open(game: &Ahoy, table: &Table, step: &Step) -> bool {
    match step {
        Step::Turn => turn::is_surely_open(game, table),
        Step::Voyage(voyage) => voyage::is_surely_open(game, table, voyage),
        Step::Battle(battle) => battle::might_take_a_plan(game, table, battle),
        _ => false,
    }
}

/// Who makes the step's move. `None` if it runs by itself.
#[inline(always)]
pub fn actor_for(game: &Ahoy, table: &Table, step: &Step) -> Option<Actor> {
    use Step::*;
    let seat = match *step {
        Over => return Some(Actor::Nobody),
        Preparation { .. } | TurnEnd | NextRound => return None,
        StartingTile | ActionRoll { .. } | RangeRoll { .. } => return Some(Actor::Chance),
        PlanDraw { seat, left } => {
            return (left > 0 && !table.rebels(seat).deck.is_empty()).then_some(Actor::Chance);
        }
        Refill => return market::is_short(game, table).then_some(Actor::Chance),
        TileDraw => return Some(Actor::Chance),
        Battle(ref battle) => return Some(battle::actor(game, table, battle)),
        Voyage(ref voyage) if !voyage::needs_a_choice(voyage) => return None,
        Victory(victory) if matches!(victory.stage, Aftermath::Loot | Aftermath::Departure) => {
            return None;
        }
        Voyage(ref voyage) => voyage.seat,
        Victory(ref victory) => victory.seat,
        Jump(ref jump) => jump.seat,
        Answer { .. } => game.teammate(table.turn.seat),
        StartingSpace { seat }
        | FirstLauncher { seat }
        | Wealth { seat, .. }
        | Redeal { seat }
        | Target { seat, .. }
        | GunnersMate { seat }
        | Shove { seat, .. }
        | Sack { seat, .. }
        | Lay { seat, .. }
        | Harbor { seat }
        | Reload { seat, .. }
        | Damage { seat, .. }
        | Repair { seat, .. }
        | Pod { seat, .. }
        | Dismiss { seat, .. }
        | Marker { seat }
        | Reward { seat }
        | Coast { seat } => seat,
        Turn
        | Placement { .. }
        | Cost { .. }
        | Steal
        | Convince { .. }
        | Squad(_)
        | Deploy { .. }
        | Fortify
        | Garrison { .. }
        | Surge
        | Migrate { .. }
        | Drop
        | Muster { .. }
        | Enlist { .. }
        | Landing
        | Inspire { .. }
        | Evacuation { .. }
        | SneakAttack { .. }
        | Commission { .. }
        | ShipCourse { .. }
        | Loading { .. }
        | Tailwind { .. }
        | Build { .. }
        | Launch { .. }
        | Homecoming { .. }
        | Rally { .. }
        | Sharpshooters { .. }
        | Negotiate { .. }
        | Jettison
        | Pledge { .. }
        | Offer { .. } => table.turn.seat,
    };
    Some(Actor::Seat(seat))
}

/// Carries out a step that needs no move.
#[inline(never)]
pub fn resume(play: &mut Play<impl Sink<Ahoy>>) {
    match take_top(play) {
        Step::Preparation { seats_done } => round::prepare(play, seats_done),
        Step::TurnEnd => turn::finish(play),
        Step::NextRound => round::begin_next(play),
        Step::Voyage(voyage) => voyage::resume(play, voyage),
        Step::Victory(victory) => victory::resume(play, victory),
        // A draw from an empty deck, or for a full Market.
        _ => {}
    }
}

/// One of the top step's moves, uniformly.
#[inline(always)]
pub fn sample(game: &Ahoy, state: &State, rng: &mut Rng) -> Move {
    match state.agenda().top() {
        Step::Turn => turn::sample(game, state.table(), rng),
        Step::Voyage(voyage) if voyage.leg == Leg::Helm => {
            voyage::sample_helm(game, state.table(), voyage, rng)
        }
        _ => {
            let mut legal = MoveSet::default();
            offer(game, state, &mut legal);
            legal.draw(game, rng)
        }
    }
}

/// Adds the moves of the top step, which must be a decision.
pub fn offer(game: &Ahoy, state: &State, to: &mut MoveSet) {
    use Step::*;
    let table = state.table();
    match *state.agenda().top() {
        Turn => turn::offer(game, table, to),
        StartingSpace { seat } => setup::offer_spaces(game, table, seat, to),
        FirstLauncher { seat } => setup::offer_launcher_spaces(game, table, seat, to),
        Wealth { raised, .. } => round::offer_wealth(game, table, raised, to),
        Redeal { .. } => round::offer_redeal(table, to),

        Placement { action } => to.offer(dice::for_action(game, table, action), Move::Die),
        Cost { card } => market::offer_cost_dice(table, card, to),
        Steal => crew::offer_loot(game, table, to),
        Convince { origin, region, moved } => {
            crew::offer_convincing(table, origin, region, moved, to)
        }
        Target { seat, card } => crew::offer_targets(game, state, seat, card, to),
        GunnersMate { seat } => crew::offer_broadsides(game, table, seat, to),
        Shove { figure, .. } => crew::offer_shoves(game, table, figure, to),
        Sack { loser, .. } => to.offer(table.player(loser).crew, Move::Box),

        Squad(ref squad) => squad::offer(game, state, squad, to),
        Voyage(ref voyage) => voyage::offer(game, state, voyage, to),
        Jump(ref jump) => voyage::offer_jumps(game, table, jump, to),
        Lay { space, heading, .. } => exploring::offer_layings(table, space, heading, to),
        Harbor { seat } => harbor::offer(game, table, seat, to),
        Reload { seat, slot, card } => harbor::offer_values(game, table, seat, slot, card, to),

        Battle(ref battle) => battle::offer(game, table, battle, to),
        Victory(ref victory) => victory::offer(game, table, victory, to),
        Damage { figure, cause, .. } => damage::offer_slots(game, table, figure, cause, to),
        Repair { seat, .. } => damage::offer_repairs(game, table, seat, to),

        Deploy { rider } => bluefin::offer_deployment(game, table, rider, to),
        Fortify => bluefin::offer_strongholds(game, table, to),
        Garrison { space, .. } => bluefin::offer_garrison(game, state, space, to),

        Pod { seat, veteran } => blackfish::offer_pod_spaces(game, table, seat, veteran, to),
        Surge => to.offer(blackfish::surge_targets(game, table), Move::To),
        Migrate { visited, .. } => blackfish::offer_migration(table, visited, to),
        Drop => blackfish::offer_drops(table, to),

        Muster { purpose, figure, .. } => comrades::offer_counts(table, purpose, figure, to),
        Dismiss { region, .. } => to.offer(table.camps_on(region), Move::Comrade),
        Enlist { region } => market::offer_enlisting(game, table, region, to),

        Landing => mollusk::offer_landing(table, to),
        Inspire { visited } => mollusk::offer_inspiring(table, visited, to),
        Evacuation { origin } => mollusk::offer_evacuation(table, origin, to),
        SneakAttack { region, .. } => mollusk::offer_sneak_attack(game, state, region, to),
        Commission { figure } => to.offer(mollusk::shipyards(game, table, figure), Move::Island),
        ShipCourse { figure, value } => mollusk::offer_courses(game, table, figure, value, to),

        Loading { loaded, may_gain } => shellfire::offer_loading(game, state, loaded, may_gain, to),
        Tailwind { value } => shellfire::offer_jumpers(game, state, value, to),
        Build { by_plan } => to.offer(shellfire::building_sites(game, table, by_plan), Move::Place),
        Launch { waiting } => shellfire::offer_launch(table, waiting, to),
        Homecoming { returned } => shellfire::offer_homecoming(game, state, returned, to),
        Rally { rallied } => shellfire::offer_rally(game, state, rallied, to),
        Sharpshooters { removed } => shellfire::offer_shots(game, state, removed, to),

        Negotiate { second } => smuggler::offer_negotiation(game, table, second, to),
        Jettison => smuggler::offer_jettison(game, table, to),
        Marker { seat } => to.offer(smuggler::marker_moves(table, seat), Move::Marker),
        Reward { seat } => smuggler::offer_reward(game, table, seat, to),
        Coast { .. } => exploring::offer_coasts(table, to),
        Pledge { card } => smuggler::offer_pledges(table, card, to),

        Offer { cards } => teams::offer_terms(game, table, cards, to),
        Answer { gives, asks, .. } => teams::offer_answers(game, table, gives, asks, to),

        Over
        | StartingTile
        | ActionRoll { .. }
        | Preparation { .. }
        | TurnEnd
        | NextRound
        | PlanDraw { .. }
        | RangeRoll { .. }
        | Refill
        | TileDraw => {}
    }
}

/// Carries out any other step that was on top, with one of its moves or outcomes.
#[inline(never)]
pub fn choose(play: &mut Play<impl Sink<Ahoy>>, step: &Step, chosen: Move) {
    use Step::*;
    match (step, chosen) {
        (StartingTile, Move::Tile(tile)) => setup::lay_tile(play, tile),
        (&StartingSpace { seat }, Move::Place(space)) => setup::settle(play, seat, space),
        (&FirstLauncher { seat }, Move::Place(space)) => setup::place_launcher(play, seat, space),
        (&PlanDraw { seat, left }, Move::Draw(plan)) => round::draw_plan(play, seat, left, plan),
        (&RangeRoll { seat }, Move::Roll(value)) => shellfire::set_range(play, seat, value),
        (&Wealth { seat, raised }, Move::Region(region)) => {
            round::choose_wealth(play, seat, raised, region);
        }
        (&Redeal { seat }, Move::Redeal) => market::redeal(play, seat),

        (&Cost { card }, Move::Die(die)) => market::pay_die(play, card, die),
        (Refill, Move::Deal(card)) => market::deal(play, card),
        (Steal, _) => crew::steal(play, chosen),
        (&Convince { origin, region, moved }, _) => {
            crew::convince(play, origin, region, moved, chosen)
        }
        (&Target { seat, card }, Move::Hit(figure)) => crew::hit(play, seat, card, figure),
        (&GunnersMate { seat }, Move::Broadside(space)) => crew::broadside(play, seat, space),
        (&Shove { seat, figure }, Move::Shove(heading)) => crew::shove(play, seat, figure, heading),
        (&Sack { seat, loser, left }, Move::Box(card)) => {
            victory::sack(play, seat, loser, left, card)
        }

        (&Squad(squad), Move::Pick(figure)) => squad::pick(play, squad, figure),
        (&Jump(jump), Move::To(space)) => {
            voyage::jump(play, jump.seat, jump.figure, jump.drive, space)
        }
        (TileDraw, Move::Tile(tile)) => exploring::draw(play, tile),
        (&Lay { space, heading, .. }, Move::Lay(entered, island)) => {
            exploring::lay(play, space, heading, entered, island);
        }
        (&Harbor { seat }, _) => harbor::choose(play, seat, chosen),
        (&Reload { seat, slot, card }, Move::Die(die)) => {
            harbor::reload(play, seat, slot, card, die)
        }

        (&Battle(battle), _) => battle::choose(play, battle, chosen),
        (&Victory(victory), _) => victory::choose(play, victory, chosen),
        (&Damage { seat, figure, points, cause }, _) => {
            damage::choose_slot(play, seat, figure, points, cause, chosen);
        }
        (&Repair { seat, repaired }, _) => damage::choose_repair(play, seat, repaired, chosen),

        (Deploy { .. }, Move::Place(space)) => bluefin::deploy(play, space),
        (Fortify, Move::Place(space)) => bluefin::fortify(play, space),
        (&Garrison { space, left }, Move::Remove(figure)) => {
            bluefin::garrison(play, space, left, figure)
        }

        (&Pod { seat, veteran }, Move::Pod(corner)) => {
            blackfish::fill_pod(play, seat, veteran, corner)
        }
        (Surge, Move::To(space)) => blackfish::surge(play, space),
        (&Migrate { left, visited }, Move::Region(region)) => {
            blackfish::migrate(play, left, visited, region);
        }
        (Drop, Move::Drop(corner)) => blackfish::drop_patrol(play, corner),

        (&Muster { purpose, figure, region }, Move::Comrades(count)) => {
            comrades::muster(play, purpose, figure, region, count.get());
        }
        (&Dismiss { seat, region, left }, Move::Comrade(camp)) => {
            comrades::dismiss(play, seat, region, left, camp);
        }
        (&Enlist { region }, _) => market::enlist(play, region, chosen),

        (Landing, _) => mollusk::land(play, chosen),
        (&Inspire { visited }, Move::Island(region)) => mollusk::inspire(play, visited, region),
        (&Evacuation { origin }, Move::Island(region)) => mollusk::evacuate(play, origin, region),
        (&SneakAttack { region, removed }, _) => {
            mollusk::sneak_attack(play, region, removed, chosen)
        }
        (&Commission { figure }, Move::Island(region)) => mollusk::commission(play, figure, region),
        (&ShipCourse { figure, .. }, _) => mollusk::set_course(play, figure, chosen),

        (&Loading { loaded, .. }, _) => shellfire::load(play, loaded, chosen),
        (&Tailwind { value }, Move::Pick(figure)) => shellfire::pick_jumper(play, value, figure),
        (&Build { by_plan }, Move::Place(space)) => shellfire::build(play, by_plan, space),
        (&Launch { waiting }, _) => shellfire::launch(play, waiting, chosen),
        (Homecoming { .. }, _) => shellfire::come_home(play, chosen),
        (&Rally { rallied }, Move::Pick(figure)) => shellfire::rally(play, rallied, figure),
        (&Sharpshooters { removed }, Move::Remove(figure)) => {
            shellfire::shoot(play, removed, figure)
        }

        (&Negotiate { second }, Move::Recruit(card)) => smuggler::negotiate(play, second, card),
        (Jettison, Move::Box(card)) => smuggler::jettison(play, card),
        (&Marker { seat }, Move::Marker(heading)) => smuggler::move_marker(play, seat, heading),
        (&Reward { seat }, _) if chosen != Move::Pass => smuggler::take_reward(play, seat, chosen),
        (&Coast { seat }, Move::Chart(heading, space)) => play.push(Lay { seat, space, heading }),
        (&Pledge { card }, Move::Pledge(side)) => smuggler::pledge(play, card, side),

        (&Offer { cards }, _) => teams::propose(play, cards, chosen),
        (&Answer { cards, gives, asks }, _) => teams::answer(play, cards, gives, asks, chosen),

        // Anywhere else, passing just ends the step.
        (_, Move::Pass) => {}
        _ => unreachable!("only a legal move is played"),
    }
}
