//! Why a move is refused, in the player's words.

use super::prompts::wording;
use super::words::{self, counted, listed, name, title};
use crate::engine::words::awaited;
use crate::engine::{MoveList, Seat};
use crate::games::ahoy::agenda::{Clash, Harm, Leg, Step, Voyage};
use crate::games::ahoy::cards::{Action, Card, Plan, Slot};
use crate::games::ahoy::moves::{Move, Turned};
use crate::games::ahoy::nouns::{Direction, Faction, Figure, Side, Space};
use crate::games::ahoy::rules::{
    battle, comrades, crew, dice, exploring, harbor, market, squad, teams, turn,
};
use crate::games::ahoy::table::{Player, Table};
use crate::games::ahoy::{Ahoy, State};

struct Scene<'a> {
    game: &'a Ahoy,
    state: &'a State,
    table: &'a Table,
    seat: Seat,
    player: &'a Player,
    who: &'static str,
}

pub fn explain(game: &Ahoy, state: &State, illegal: Move) -> String {
    let (table, step) = (state.table(), state.agenda().top());
    let Some(seat) = state.actor().seat() else {
        return awaited(game, state);
    };
    let who = name(game, seat);
    let scene = Scene { game, state, table, seat, player: table.player(seat), who };
    scene.cause(illegal, step).unwrap_or_else(|| awaited(game, state))
}

impl Scene<'_> {
    /// The cause, where there is more to say than what the step asks for.
    fn cause(&self, illegal: Move, step: &Step) -> Option<String> {
        let Self { game, table, seat, player, who, .. } = *self;
        Some(match (illegal, *step) {
            (_, Step::Turn) => return self.on_the_turn(illegal),
            (Move::Die(die), Step::Placement { .. } | Step::Cost { .. }) if !player.unplaced.values().contains(die.rolled) => {
                format!("{who} has no unplaced {} (AH-4.3)", die.rolled)
            }
            (Move::Die(die), Step::Reload { slot, card, .. }) => match harbor::die_to_move(table, seat, slot, card)? {
                moved if moved != die.rolled => format!("the die that is being moved is a {moved} (AH-5.8)"),
                _ => self.bad_value(Some(Action::Cannons), die),
            },
            (Move::Die(die), Step::Placement { action }) => self.bad_value(Some(action), die),
            (Move::Die(die), Step::Cost { .. }) => self.bad_value(None, die),
            (Move::Stop, Step::Voyage(Voyage { leg: Leg::Helm, .. })) => {
                "a movement has at least one step (AH-5.1)".to_owned()
            }
            (Move::Step(heading), Step::Voyage(Voyage { leg: Leg::Helm, figure, .. }) | Step::ShipCourse { figure, .. }) => {
                self.blocked(table.space(figure), heading)
            }
            (Move::Wrap(_), Step::Voyage(Voyage { leg: Leg::Helm | Leg::Drift, .. })) => {
                "only a Flagship with Sea Witch wraps, and only where it would leave the map (AH-11.5)".to_owned()
            }
            (Move::To(space) | Move::Place(space), _) if !table.map.spaces().contains(space) => {
                format!("there is no region {} on the map (AH-2.2)", space.region())
            }
            (Move::To(space), Step::Jump(jump)) if space == table.space(jump.figure) => {
                "a jump must go to a different space (AH-5.2)".to_owned()
            }
            (Move::Pick(figure) | Move::Remove(figure) | Move::Attack(figure) | Move::Hit(figure), _) => {
                return self.twin_figure(illegal, figure);
            }
            (Move::Damage(slot), Step::Damage { figure, cause, .. }) => return self.bad_slot(figure, cause, slot),
            (Move::Repair(slot), Step::Repair { .. } | Step::Harbor { .. }) if player.damaged.contains(slot) => {
                if Slot::of_ships().contains(slot) {
                    "damage to a ship can never be repaired (AH-14.10)".to_owned()
                } else {
                    return self.twin_slot(seat, slot, Move::Repair);
                }
            }
            (Move::Plan(plan), Step::Battle(ref battle)) if battle.stage == Clash::Plans => {
                if !table.rebels(seat).held.contains(plan) {
                    format!("{who} does not hold that plan (AH-8.3)")
                } else if plan == Plan::CloseCall {
                    "Close Call must be the first plan of a battle (AH-14.7)".to_owned()
                } else if Plan::for_battle().contains(plan) && !battle::timely_plans(battle).contains(plan) {
                    "Secret Weapon has already been played in this battle (AH-14.5)".to_owned()
                } else {
                    format!("{} is played on your turn, and not in a battle (AH-4.5)", title(plan))
                }
            }
            (Move::Comrades(_), Step::Muster { purpose, figure, .. }) => {
                let (least, most) = comrades::limits(table, purpose, figure);
                format!("the number must be from {least} to {most} (AH-{})", wording(step).rule)
            }
            (Move::Give(_), Step::Offer { cards }) if cards.is_empty() && illegal == Move::Give(Default::default()) => {
                "an exchange must pass something (AH-18.8)".to_owned()
            }
            (Move::Exchange | Move::Act(_) | Move::EndTurn | Move::Plan(_) | Move::Smuggle(_) | Move::Deliver(_), _)
                if seat == table.turn.seat && self.state.agenda().steps[0] == Step::Turn =>
            {
                format!("{} must first {}, to finish the action (AH-4.5)", name(game, seat), wording(step).task)
            }
            _ => return None,
        })
    }

    fn on_the_turn(&self, illegal: Move) -> Option<String> {
        let Self { game, table, seat, player, who, .. } = *self;
        let owes = turn::owes_a_placement(table);
        Some(match illegal {
            Move::Act(_) | Move::SetAside(_) if !owes => {
                format!("{who} has made this turn's placements (AH-4.2)")
            }
            Move::Act(action) => self.closed_action(action),
            Move::SetAside(die) if !player.unplaced.values().contains(die) => {
                format!("{who} has no unplaced {die} (AH-4.8)")
            }
            Move::SetAside(_) => {
                let open = listed(dice::open_actions(game, table, 0).iter().map(title), "or");
                format!(
                    "a die is set aside only when none fits a slot, and one fits {open} (AH-4.8)"
                )
            }
            Move::EndTurn => {
                format!("{who} still owes {} (AH-4.2)", counted(table.turn.placements, "placement"))
            }
            Move::Smuggle(_) | Move::Deliver(_) if player.faction != Faction::Smuggler => {
                "only a Smuggler has Cargo (AH-15.3)".to_owned()
            }
            Move::Recruit(card) | Move::Smuggle(card) if !table.market.contains(card) => {
                format!("{} is not in the Market (AH-9.2)", words::card(card))
            }
            Move::Deliver(card) if !player.cargo.contains(card) => {
                format!("{who} does not hold {} as Cargo (AH-15.5)", words::card(card))
            }
            Move::Recruit(_) | Move::Smuggle(_) | Move::Deliver(_)
                if market::is_barred(game, table, seat) =>
            {
                "an enemy dominates the Island that the Flagship stands on (AH-10.2)".to_owned()
            }
            Move::Recruit(card) if !market::within_reach(game, table).contains(card) => {
                format!(
                    "the Flagship is not on a {} Island, and {who} dominates none (AH-9.2)",
                    game.card(card).suit
                )
            }
            Move::Recruit(card) if game.card(card).die => {
                format!("it costs a die, and {who} has made this turn's placements (AH-9.3)")
            }
            Move::Recruit(card) => {
                format!(
                    "it costs {} gold, and {who} has {} (AH-9.3)",
                    game.card(card).gold,
                    player.gold
                )
            }
            Move::Smuggle(card) => {
                format!("the Flagship is not on a {} Island (AH-15.3)", game.card(card).suit)
            }
            Move::Deliver(card) => {
                format!("the Flagship is not on a {} Island (AH-15.5)", game.card(card).deliver)
            }
            Move::Use(card) => self.idle_crew(card),
            Move::Plan(plan) => {
                if player.faction.side() != Some(Side::Yellow)
                    || !table.rebels(seat).held.contains(plan)
                {
                    format!("{who} does not hold that plan (AH-4.5)")
                } else if Plan::for_battle().contains(plan) {
                    format!("{} is played in a battle (AH-{})", title(plan), words::plan_rule(plan))
                } else {
                    format!("{} needs {} (AH-14.12)", title(plan), need(plan))
                }
            }
            Move::Exchange if !game.teams => "only teammates exchange (AH-18.8)".to_owned(),
            Move::Exchange if !teams::are_together(game, table) => {
                "the two Flagships are not in the same region (AH-18.8)".to_owned()
            }
            Move::Exchange if table.turn.proposals >= game.caps.exchanges => {
                format!("a turn allows {} (AH-19.3)", counted(game.caps.exchanges, "proposal"))
            }
            Move::Exchange => "neither teammate has gold or Crew (AH-18.8)".to_owned(),
            _ => return None,
        })
    }

    fn closed_action(&self, action: Action) -> String {
        let Self { game, table, seat, player, who, .. } = *self;
        let (slot, values) = (title(action), dice::values_for(game, table, seat, action));
        if !dice::slots(game, table, seat).intersects(action.slots()) {
            format!("{who} has no {slot} slot (AH-4.3)")
        } else if !dice::empty_slots(game, table, seat).intersects(action.slots()) {
            format!("each {slot} slot holds a die or damage (AH-4.3)")
        } else if action == Action::Sail && player.faction == Faction::Blackfish {
            "a Sail die must be higher than those on Sail, and no die is, or can be made so (AH-16.3)".to_owned()
        } else {
            let values = listed(values, "or");
            format!(
                "{slot} takes a {values}, which {} gold cannot turn any die into (AH-4.4)",
                player.gold
            )
        }
    }

    fn bad_value(&self, action: Option<Action>, die: Turned) -> String {
        let Self { game, table, seat, player, who, .. } = *self;
        match action.map(|action| (action, dice::values_for(game, table, seat, action))) {
            Some((Action::Sail, _)) if !dice::sail_values(player).contains(die.value) => {
                "a Sail die must be higher than every die on Sail (AH-16.3)".to_owned()
            }
            Some((action, values)) if !values.contains(die.value) => {
                format!("{} takes a {} (AH-4.3)", title(action), listed(values, "or"))
            }
            _ => format!(
                "that costs {} gold, and {who} has {} (AH-4.4)",
                dice::price(player, die),
                player.gold
            ),
        }
    }

    fn idle_crew(&self, card: Card) -> String {
        let (player, turn, crew) = (self.player, &self.table.turn, words::card(card));
        match card {
            _ if !player.has(card) => format!("{crew} is not among {}'s Crew (AH-9.2)", self.who),
            Card::Aeronauts if player.gold < crew::FARE => {
                "the flight costs 1 gold (AH-11.1)".to_owned()
            }
            Card::Aeronauts if turn.flights >= self.game.caps.flights => {
                format!("a turn allows {} (AH-19.3)", counted(self.game.caps.flights, "flight"))
            }
            Card::Aeronauts => {
                "the Flagship is not on an Island whose twin is on the map (AH-11.1)".to_owned()
            }
            Card::Mystic if turn.used.contains(card) => {
                "Mystic works once a turn (AH-11.7)".to_owned()
            }
            Card::Mystic => "the board has no empty slot to take the damage (AH-11.7)".to_owned(),
            Card::NaiveNoble => {
                "no enemy with Crew or Cargo has its Flagship in this region (AH-11.18)".to_owned()
            }
            Card::WhisperingWind if turn.used.contains(card) => {
                "Whispering Wind works once a turn (AH-11.22)".to_owned()
            }
            Card::WhisperingWind if player.gold < crew::PRICE_OF_WIND => {
                "the jump costs 2 gold (AH-11.22)".to_owned()
            }
            Card::WhisperingWind => "no other space has a tailwind face (AH-11.22)".to_owned(),
            _ => format!("{crew} has no free action (AH-4.5)"),
        }
    }

    fn blocked(&self, from: Space, heading: Direction) -> String {
        if self.table.map.beyond(from, heading).is_some() {
            format!("a Sandbar lies {heading} of {from} (AH-2.4)")
        } else if exploring::has_tiles_left(self.game, self.table) {
            format!("there is no room for a tile {heading} of {from} (AH-6.2)")
        } else {
            format!("the map ends {heading} of {from}, and no tile is left to explore (AH-6.2)")
        }
    }

    fn is_listed(&self, candidate: Move) -> bool {
        let mut moves = MoveList::default();
        self.state.list_moves(self.game, &mut moves);
        moves.contains(&candidate)
    }

    /// The same move with an identical figure, if that is how it is listed.
    fn twin_figure(&self, illegal: Move, figure: Figure) -> Option<String> {
        if !self.table.figures.on_map().contains(figure) {
            return Some(format!("{} is not on the map (AH-1.2)", words::figure(figure)));
        }
        let verb = match illegal {
            Move::Pick(_) => Move::Pick,
            Move::Remove(_) => Move::Remove,
            Move::Attack(_) => Move::Attack,
            _ => Move::Hit,
        };
        let mut twins = squad::alike(self.game, self.state, figure).iter();
        let twin = twins.find(|&twin| self.is_listed(verb(twin)))?;
        Some(format!(
            "of identical figures, the one with the lowest number is named: {twin} (AH-D.1)"
        ))
    }

    fn twin_slot(&self, owner: Seat, slot: Slot, verb: fn(Slot) -> Move) -> Option<String> {
        let twins = self.game.board(owner).twins[slot as usize];
        let twin = twins.iter().find(|&twin| self.is_listed(verb(twin)))?;
        Some(format!("of interchangeable slots, the leftmost is named: {twin} (AH-D.1)"))
    }

    fn bad_slot(&self, figure: Figure, cause: Harm, slot: Slot) -> Option<String> {
        let (game, table, owner) = (self.game, self.table, self.game.owner(figure));
        Some(if !dice::slots(game, table, owner).contains(slot) {
            format!("{} has no such slot (AH-7.1)", name(game, owner))
        } else if !dice::empty_slots(game, table, owner).contains(slot) {
            "that slot already holds a die or damage (AH-7.1)".to_owned()
        } else if slot == Slot::Repair {
            "the Repair slot is immune (AH-7.1)".to_owned()
        } else if (figure.is_ship() || Slot::of_ships().contains(slot))
            && !Slot::of_ship(figure).contains(slot)
        {
            "a ship's card takes that ship's damage, and no other (AH-14.10)".to_owned()
        } else if cause == Harm::Mystic && !game.board(owner).printed.contains(slot) {
            "Mystic's damage goes on the board, and not on Crew (AH-11.7)".to_owned()
        } else {
            return self.twin_slot(owner, slot, Move::Damage);
        })
    }
}

/// AH-14.12
fn need(plan: Plan) -> &'static str {
    match plan {
        Plan::Evacuation => "a Comrade on an Island",
        Plan::SneakAttack => "a Patrol in a region whose Island has a Comrade",
        Plan::Enlist => {
            "an Island with a Comrade and a matching card, and no enemy dominance in the way"
        }
        Plan::DynamicEntry => "a Cannons die below 6, or a tailwind space to jump to",
        Plan::Cutter | Plan::Gunship => "an Island with enough Comrades, and the ship off the map",
        Plan::Build => "a Launcher in supply",
        Plan::Hide => "a Fog space",
        Plan::ImmediateLaunch => "a Comrade that can be sent to an Island at the Range",
        Plan::Rally => "a Launcher on an Island, and a Comrade in supply",
        Plan::Sharpshooters => "a Patrol in a straight line at exactly the Range",
        _ => "a Launcher on the map",
    }
}
