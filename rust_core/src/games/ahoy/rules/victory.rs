//! AH-8.6 to AH-8.8: what the winner of a battle gets.

use super::move_set::MoveSet;
use super::{comrades, crew, damage, smuggler};
use crate::engine::{Seat, Set, Sink};
use crate::games::ahoy::agenda::{Aftermath, Drive, Fighter, Harm, Step, Victory};
use crate::games::ahoy::cards::{Card, Spoils};
use crate::games::ahoy::events::{Event, Income};
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Kind, Side, Space};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

/// AH-11.12
const CUTPURSE_GOLD: u8 = 2;
/// AH-11.6
const CREW_SACKED: u8 = 2;

pub fn begin(play: &mut Play<impl Sink<Ahoy>>, winner: &Fighter, loser: &Fighter, space: Space) {
    play.push(Step::Victory(Victory {
        seat: winner.seat,
        figure: winner.figure,
        loser: loser.seat,
        beaten: loser.figure,
        space,
        stage: Aftermath::Choice,
        secret_weapon: winner.secret_weapon,
        spoils: None,
        landed: false,
    }));
}

/// AH-8.7
pub fn spoils(game: &Ahoy, victory: &Victory) -> Set<Spoils, u8> {
    let beat_yellow = game.faction(victory.loser).side() == Some(Side::Yellow);
    let both = |one, other| Set::only(one) | Set::only(other);
    match game.faction(victory.seat).side() {
        Some(Side::Blue) => {
            both(Spoils::Plunder, Spoils::HeavyDamage)
                | Set::only_if(Spoils::RemoveComrade, beat_yellow)
        }
        Some(Side::Yellow) => both(Spoils::Plunder, Spoils::PlaceComrade),
        None => both(Spoils::Escape, Spoils::Reward),
    }
}

pub fn offer(game: &Ahoy, table: &Table, victory: &Victory, moves: &mut MoveSet) {
    if victory.stage == Aftermath::Choice {
        moves.offer(spoils(game, victory), Move::Claim);
    } else {
        moves.offer_if(may_sack(table, victory), Move::Use(Card::Buccaneer));
    }
    moves.offer_pass();
}

/// AH-11.6
fn may_sack(table: &Table, victory: &Victory) -> bool {
    table.player(victory.seat).has(Card::Buccaneer) && !table.player(victory.loser).crew.is_empty()
}

/// AH-8.6: the damage that goes with an option, or with none.
pub fn points(table: &Table, victory: &Victory, spoils: Option<Spoils>) -> u8 {
    let has_gunner =
        victory.figure.is(Kind::Flagship) && table.player(victory.seat).has(Card::Gunner);
    let own = spoils.map_or(0, |spoils| if spoils == Spoils::HeavyDamage { 2 } else { 1 });
    own + u8::from(has_gunner) + u8::from(victory.secret_weapon)
}

pub fn choose(play: &mut Play<impl Sink<Ahoy>>, victory: Victory, chosen: Move) {
    let Victory { seat, loser, beaten, .. } = victory;
    if victory.stage == Aftermath::Buccaneer {
        play.push(Step::Victory(Victory { stage: Aftermath::Departure, ..victory }));
        if let Move::Use(card) = chosen {
            play.emit(Event::CrewUsed { seat, card });
            play.emit(Event::CardBoxed { seat, card });
            play.push(Step::Sack { seat, loser, left: CREW_SACKED });
        }
        return;
    }
    let spoils = if let Move::Claim(spoils) = chosen { Some(spoils) } else { None };
    if let Some(spoils) = spoils {
        play.emit(Event::VictoryClaimed { seat, spoils });
    }
    if victory.figure.is(Kind::Flagship) {
        play.uses(seat, Card::Gunner);
    }
    let points = points(play.table(), &victory, spoils);
    let landed = points > 0 && damage::would_land(play.game, play.table(), beaten);
    play.push(Step::Victory(Victory { stage: Aftermath::Loot, spoils, landed, ..victory }));
    damage::inflict(play, seat, beaten, points, Harm::Dealt);
}

pub fn sack(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, loser: Seat, left: u8, card: Card) {
    play.emit(Event::CardBoxed { seat: loser, card });
    if left > 1 {
        play.push(Step::Sack { seat, loser, left: left - 1 });
    }
}

pub fn resume(play: &mut Play<impl Sink<Ahoy>>, victory: Victory) {
    let seat = victory.seat;
    if victory.stage == Aftermath::Loot {
        play.push(Step::Victory(Victory { stage: Aftermath::Buccaneer, ..victory }));
        loot(play, &victory);
        if play.uses(seat, Card::Cutpurse) {
            play.gain_gold(seat, CUTPURSE_GOLD, Income::Crew);
        }
    } else if victory.landed {
        play.push(Step::Victory(Victory { landed: false, ..victory }));
        crew::prepare_shove(play, seat, victory.beaten);
    } else {
        match victory.spoils {
            Some(Spoils::Escape) => smuggler::bonus_steps(play, seat, Drive::Plain),
            Some(Spoils::Reward) => play.push(Step::Marker { seat }),
            _ => {}
        }
    }
}

/// The option's gold or Comrade.
fn loot(play: &mut Play<impl Sink<Ahoy>>, victory: &Victory) {
    let (Victory { seat, figure, loser, .. }, region) = (*victory, victory.space.region());
    match victory.spoils {
        Some(Spoils::Plunder) if play.table().player(loser).gold > 0 => {
            play.emit(Event::GoldPlundered { seat, loser, gold: 1 });
        }
        Some(Spoils::RemoveComrade) => play.push(Step::Dismiss { seat, region, left: 1 }),
        Some(Spoils::PlaceComrade) if !figure.is(Kind::Launcher) => {
            comrades::place(play, seat, region, 1)
        }
        Some(Spoils::PlaceComrade) if play.table().load(figure) > 0 => {
            play.emit(Event::ComradesLaunched { seat, figure, region, count: 1 });
        }
        _ => {}
    }
}
