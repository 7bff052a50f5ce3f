//! AH-4: a turn, with its placements and free actions.

use std::hint::select_unpredictable;

use super::move_set::{MoveSet, draw_from_run};
use super::{crew, dice, market, mollusk, round, shellfire, smuggler, teams};
use crate::engine::{Finite, Rng, Sink};
use crate::games::ahoy::agenda::Step;
use crate::games::ahoy::cards::{Action, Actions, Card, Cards, Plan, Plans};
use crate::games::ahoy::events::{Event, Income};
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Faction, Kind, Side};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

#[inline(always)]
pub fn offer(game: &Ahoy, table: &Table, moves: &mut MoveSet) {
    moves.offer(actions(game, table), Move::Act);
    moves.offer_if(!owes_a_placement(table), Move::EndTurn);
    moves.offer(plans_held(table).filter(|plan| is_playable(game, table, plan)), Move::Plan);
    offer_the_rest(game, table, moves);
}

#[inline(always)]
fn actions(game: &Ahoy, table: &Table) -> Actions {
    let reach = dice::reach(table.player(table.turn.seat));
    if owes_a_placement(table) { dice::open_actions(game, table, reach) } else { Actions::empty() }
}

#[inline]
fn plans_held(table: &Table) -> Plans {
    let is_yellow = table.player(table.turn.seat).faction.side() == Some(Side::Yellow);
    let held = table.rebels(table.turn.seat).held - Plan::for_battle();
    select_unpredictable(is_yellow, held, Plans::empty())
}

/// The moves that most turns lack.
#[inline(always)]
fn offer_the_rest(game: &Ahoy, table: &Table, moves: &mut MoveSet) {
    let player = table.player(table.turn.seat);
    // AH-4.8
    if owes_a_placement(table) && dice::open_actions(game, table, 0).is_empty() {
        moves.offer(player.unplaced.values(), Move::SetAside);
    }
    moves.offer(market::within_means(game, table), Move::Recruit);
    if player.crew.intersects(Card::free_actions()) {
        moves.offer(crew::usable(game, table), Move::Use);
    }
    if player.faction == Faction::Smuggler {
        let (wares, due) = smuggler::trade(game, table);
        moves.offer(wares, Move::Smuggle);
        moves.offer(due, Move::Deliver);
    }
    if game.teams {
        moves.offer_if(teams::may_exchange(game, table), Move::Exchange);
    }
}

/// One of the moves, uniformly. A plan is costly to test, so that is done only if it is drawn.
#[inline(always)]
pub fn sample(game: &Ahoy, table: &Table, rng: &mut Rng) -> Move {
    let (actions, mut plans) = (actions(game, table), plans_held(table));
    loop {
        let mut moves = MoveSet::default();
        offer_the_rest(game, table, &mut moves);
        // Actions, plans and the end of the turn have neighbouring ids, so they fit one group.
        let ends = u64::from(!owes_a_placement(table));
        let members = actions.bits() | (plans.bits() | ends << Plan::COUNT) << Action::COUNT;
        let first = Move::Act(Action::default());
        let drawn = if moves.is_empty() {
            draw_from_run::<{ Action::COUNT + Plan::COUNT + 1 }>(game, first, members, rng)
        } else {
            moves.offer_run(first, members);
            moves.draw(game, rng)
        };
        match drawn {
            Move::Plan(plan) if !is_playable(game, table, plan) => plans.remove(plan),
            legal => return legal,
        }
    }
}

#[inline]
pub fn owes_a_placement(table: &Table) -> bool {
    (table.turn.placements > 0) & !table.player(table.turn.seat).unplaced.is_empty()
}

/// Whether the turn has two moves that are quick to find, or might have for all the others know.
#[inline(always)]
pub fn is_surely_open(game: &Ahoy, table: &Table) -> bool {
    let player = table.player(table.turn.seat);
    if owes_a_placement(table) && dice::open_actions(game, table, 0).len() > 1 {
        return true;
    }
    let plans = match player.faction.side() {
        Some(Side::Yellow) => table.rebels(table.turn.seat).might_hold() - Plan::for_battle(),
        _ => Plans::empty(),
    };
    // United We Stand can always be played, so it spares the tests of the others.
    plans.contains(Plan::UnitedWeStand) || plans.iter().any(|plan| is_playable(game, table, plan))
}

/// AH-14.12: whether an action plan could do something.
#[inline]
pub fn is_playable(game: &Ahoy, table: &Table, plan: Plan) -> bool {
    match (plan, game.faction(table.turn.seat)) {
        (Plan::Enlist, _) => !market::enlisting_islands(game, table).is_empty(),
        (_, Faction::Mollusk) => mollusk::is_playable(game, table, plan),
        _ => shellfire::is_playable(game, table, plan),
    }
}

#[inline(always)]
pub fn choose(play: &mut Play<impl Sink<Ahoy>>, chosen: Move) {
    let seat = play.active();
    match chosen {
        Move::Act(action) => play.push(Step::Placement { action }),
        Move::SetAside(value) => play.emit(Event::DieSetAside { seat, value }),
        Move::Recruit(card) => market::buy(play, card),
        Move::Smuggle(card) => smuggler::smuggle(play, card),
        Move::Deliver(card) => smuggler::deliver(play, card),
        Move::Use(card) => crew::use_free_action(play, card),
        Move::Plan(plan) => {
            play.emit(Event::PlanPlayed { seat, plan });
            match (plan, play.game.faction(seat)) {
                (Plan::Enlist, _) => play.push(Step::Enlist { region: None }),
                (_, Faction::Mollusk) => mollusk::play_plan(play, plan),
                _ => shellfire::play_plan(play, plan),
            }
        }
        Move::Exchange => play.push(Step::Offer { cards: Cards::empty() }),
        Move::EndTurn => end(play),
        _ => unreachable!("only a legal move is played"),
    }
}

/// AH-4.6
#[inline(always)]
fn end(play: &mut Play<impl Sink<Ahoy>>) {
    play.agenda_mut().steps.pop();
    play.push(Step::TurnEnd);
    match play.game.faction(play.active()) {
        Faction::Bluefin => play.push(Step::Fortify),
        Faction::Shellfire => shellfire::begin_launch(play),
        _ => {}
    }
}

/// AH-11.3 and AH-11.4, then the next turn.
#[inline(always)]
pub fn finish(play: &mut Play<impl Sink<Ahoy>>) {
    let (game, seat) = (play.game, play.active());
    if play.table().player(seat).has(Card::Documentarian) {
        let company = play.table().figures.within(play.flagship_space(seat).region());
        if company.intersects(game.board(seat).enemies & Kind::Flagship.figures()) {
            play.emit(Event::CrewUsed { seat, card: Card::Documentarian });
            play.gain_gold(seat, 1, Income::Crew);
        }
    }
    if play.table().player(seat).damaged.is_empty() && play.uses(seat, Card::Elder) {
        play.gain_gold(seat, 1, Income::Crew);
    }
    round::next_turn(play, seat.left(game.players));
}
