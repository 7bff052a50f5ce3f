//! AH-8.1 to AH-8.5: who battles, and one battle up to its result.

use super::move_set::MoveSet;
use super::{damage, victory};
use crate::engine::{Actor, Finite, Seat, Set, Sink};
use crate::games::ahoy::agenda::{Battle, Clash, Command, Drive, Fighter, Harm, Step, Voyage};
use crate::games::ahoy::cards::{Action, Card, Plan, Plans};
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::{Move, Turned};
use crate::games::ahoy::nouns::{Camp, Faction, Figure, Figures, Kind, Pip, Space, Terrain};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

/// AH-17.15
const SCRAMBLE_BONUS: u8 = 2;

/// AH-8.1: whether the figure is loaded when `seat` plays it (AH-18.6).
#[inline]
pub fn is_loaded(table: &Table, seat: Seat, figure: Figure) -> bool {
    let always = Kind::Stronghold.figures() | Kind::Gunship.figures();
    always.contains(figure) | (table.player(seat).is_loaded() & (figure != Figure::Cutter))
}

/// AH-8.2: those that the figure must battle on entering this space.
#[inline(always)]
pub fn foes(game: &Ahoy, table: &Table, seat: Seat, figure: Figure, space: Space) -> Figures {
    let enemies = table.figures.at(space) & game.board(seat).enemies;
    if enemies.is_empty() || game.face(&table.map, space).terrain == Terrain::Fog {
        Figures::empty()
    } else if is_loaded(table, seat, figure) {
        enemies
    } else {
        enemies.filter(|enemy| is_loaded(table, game.owner(enemy), enemy))
    }
}

pub fn begin(play: &mut Play<impl Sink<Ahoy>>, mut voyage: Voyage, defender: Figure) {
    let (game, Voyage { seat, figure, .. }) = (play.game, voyage);
    let (enemy, space) = (game.owner(defender), play.table().space(defender));
    voyage = voyage.without_foe(defender);
    play.push(Step::Voyage(voyage));
    play.emit(Event::BattleBegan { seat, figure, enemy, defender, space });
    // AH-8.5, AH-11.11
    let fighter = |seat, figure, extra| Fighter {
        seat,
        figure,
        bonus: game.piece(figure).battle
            + u8::from(play.table().player(seat).has(Card::Fighters))
            + extra,
        roll: 0,
        dice_left: 1,
        secret_weapon: false,
    };
    let scramble = |is_scrambled| if is_scrambled { SCRAMBLE_BONUS } else { 0 };
    // A Smuggler's bonus move can attack a Launcher that the card has already moved (AH-8.8).
    let has_scrambled = play.agenda().steps.iter().any(|step| {
        matches!(step, Step::Squad(squad)
            if squad.command == Command::Scramble && squad.moved.contains(defender))
    });
    let attacker = fighter(seat, figure, scramble(voyage.drive == Drive::Scramble));
    let defender = fighter(enemy, defender, scramble(has_scrambled));
    play.push(Step::Battle(Battle {
        attacker,
        defender,
        space,
        stage: Clash::Emissary,
        planned: false,
    }));
}

impl Battle {
    #[inline]
    fn side_that(&self, test: impl Fn(&Fighter) -> bool) -> Option<&Fighter> {
        [&self.attacker, &self.defender].into_iter().find(|fighter| test(fighter))
    }

    #[inline]
    fn side_of(&mut self, seat: Seat) -> &mut Fighter {
        if self.attacker.seat == seat { &mut self.attacker } else { &mut self.defender }
    }

    #[inline]
    pub fn facing(&self, seat: Seat) -> &Fighter {
        if self.attacker.seat == seat { &self.defender } else { &self.attacker }
    }
}

impl Fighter {
    #[inline]
    pub fn total(&self) -> u16 {
        u16::from(self.bonus) + u16::from(self.roll)
    }
}

/// Who rolls the next die.
#[inline]
pub fn roller(battle: &Battle) -> &Fighter {
    if battle.attacker.dice_left > 0 { &battle.attacker } else { &battle.defender }
}

/// The side that has a choice at this stage, if either has.
#[inline(always)]
pub fn chooser<'a>(game: &Ahoy, table: &Table, battle: &'a Battle) -> Option<&'a Fighter> {
    let can_fire = |side: &&Fighter| side.figure != Figure::Cutter;
    match battle.stage {
        // AH-11.14
        Clash::Emissary => battle.side_that(|side| {
            let player = table.player(side.seat);
            player.has(Card::Emissary) && side.seat == table.turn.seat && player.gold > 0
        }),
        Clash::Plans => battle.side_that(|side| game.faction(side.seat) == Faction::Mollusk),
        Clash::AttackerFires => Some(&battle.attacker).filter(can_fire),
        Clash::DefenderFires => Some(&battle.defender).filter(can_fire),
        // AH-11.15
        Clash::Grogmaster => battle.side_that(|side| {
            table.player(side.seat).has(Card::Grogmaster)
                && side.figure.is(Kind::Flagship)
                && !damage::exposed(game, table, side.figure, Harm::Grogmaster).is_empty()
        }),
        Clash::Roll | Clash::Reroll => None,
    }
}

#[inline(always)]
pub fn actor(game: &Ahoy, table: &Table, battle: &Battle) -> Actor {
    match battle.stage {
        Clash::Roll | Clash::Reroll => Actor::Chance,
        _ => Actor::Seat(chooser(game, table, battle).unwrap_or(&battle.attacker).seat),
    }
}

/// AH-14.5 to AH-14.7: the plans that this battle allows now.
pub fn timely_plans(battle: &Battle) -> Plans {
    let has_weapon = battle.attacker.secret_weapon || battle.defender.secret_weapon;
    Plan::for_battle()
        - Plans::only_if(Plan::CloseCall, battle.planned)
        - Plans::only_if(Plan::SecretWeapon, has_weapon)
}

#[inline(always)]
pub fn might_take_a_plan(game: &Ahoy, table: &Table, battle: &Battle) -> bool {
    battle.stage == Clash::Plans
        && chooser(game, table, battle).is_some()
        && table.camp(Camp::Mollusk).might_hold().intersects(timely_plans(battle))
}

#[inline(always)]
pub fn offer(game: &Ahoy, table: &Table, battle: &Battle, moves: &mut MoveSet) {
    moves.offer_pass();
    let Some(side) = chooser(game, table, battle) else { return };
    match battle.stage {
        Clash::Emissary => moves.offer_if(true, Move::Use(Card::Emissary)),
        Clash::Plans => {
            moves.offer(table.camp(Camp::Mollusk).held & timely_plans(battle), Move::Plan)
        }
        Clash::Grogmaster => moves.offer_if(true, Move::Use(Card::Grogmaster)),
        _ => {
            // AH-8.4
            let shots = table.player(side.seat).dice_on(Action::Cannons).fold(0, |shots, die| {
                shots | die.value.below().bits() << (Pip::COUNT * die.value.index())
            });
            moves.offer(Set::<Turned>::from_bits(shots), Move::Fire);
        }
    }
}

#[inline(always)]
pub fn choose(play: &mut Play<impl Sink<Ahoy>>, mut battle: Battle, chosen: Move) {
    if let Move::Roll(value) = chosen {
        return roll(play, battle, value);
    }
    let seat = chooser(play.game, play.table(), &battle).unwrap_or(&battle.attacker).seat;
    match chosen {
        Move::Use(Card::Emissary) => {
            play.emit(Event::CrewUsed { seat, card: Card::Emissary });
            play.emit(Event::GoldGiven { seat, to: battle.facing(seat).seat, gold: 1 });
            return play.emit(Event::BattleCalledOff { seat });
        }
        Move::Use(card) => {
            play.emit(Event::CrewUsed { seat, card });
            let side = battle.side_of(seat);
            (side.roll, side.dice_left) = (0, 1 + u8::from(side.secret_weapon));
            play.push(Step::Battle(Battle { stage: Clash::Reroll, ..battle }));
            return damage::inflict(play, seat, play.game.flagship(seat), 1, Harm::Grogmaster);
        }
        Move::Plan(plan) => return play_plan(play, battle, seat, plan),
        Move::Fire(die) => fire(play, battle.side_of(seat), die),
        _ if battle.stage == Clash::Grogmaster => return resolve(play, &battle),
        _ => {}
    }
    battle.stage = Clash::from_index(battle.stage.index() + 1);
    play.push(Step::Battle(battle));
}

fn play_plan(play: &mut Play<impl Sink<Ahoy>>, mut battle: Battle, seat: Seat, plan: Plan) {
    play.emit(Event::PlanPlayed { seat, plan });
    let side = battle.side_of(seat);
    match plan {
        Plan::SecretWeapon => (side.secret_weapon, side.dice_left) = (true, 2),
        Plan::WeaponsCache => {
            side.bonus = side.bonus.saturating_add(play.table().rebels(seat).ready)
        }
        _ => return play.emit(Event::BattleCalledOff { seat }),
    }
    play.push(Step::Battle(Battle { planned: true, ..battle }));
}

/// AH-8.4
fn fire(play: &mut Play<impl Sink<Ahoy>>, side: &mut Fighter, Turned { rolled, value }: Turned) {
    let (seat, bonus) = (side.seat, rolled.get() - value.get());
    let die = play.table().player(seat).dice_on(Action::Cannons).find(|die| die.value == rolled);
    let slot = die.expect("a listed die is on Cannons").slot;
    play.emit(Event::CannonsFired { seat, slot, value, bonus });
    side.bonus = side.bonus.saturating_add(bonus);
}

#[inline(always)]
fn roll(play: &mut Play<impl Sink<Ahoy>>, mut battle: Battle, value: Pip) {
    let seat = roller(&battle).seat;
    play.emit(Event::BattleDieRolled { seat, value });
    let side = battle.side_of(seat);
    side.roll = side.roll.saturating_add(value.get());
    side.dice_left = side.dice_left.saturating_sub(1);
    if roller(&battle).dice_left > 0 {
        play.push(Step::Battle(battle));
    } else if battle.stage == Clash::Roll {
        play.push(Step::Battle(Battle { stage: Clash::Grogmaster, ..battle }));
    } else {
        resolve(play, &battle);
    }
}

/// AH-8.3: the attacker wins ties. AH-5.4: it is halted either way.
fn resolve(play: &mut Play<impl Sink<Ahoy>>, battle: &Battle) {
    let (attacker, defender) = (&battle.attacker, &battle.defender);
    if let Some(Step::Voyage(voyage)) = play.agenda_mut().steps.last_mut() {
        voyage.steps = 0;
    }
    play.uses(attacker.seat, Card::Fighters);
    play.uses(defender.seat, Card::Fighters);
    let (winner, loser) = if attacker.total() >= defender.total() {
        (attacker, defender)
    } else {
        (defender, attacker)
    };
    let (total, against) = (winner.total(), loser.total());
    let (seat, figure) = (winner.seat, winner.figure);
    play.emit(Event::BattleWon { seat, figure, total, loser: loser.seat, against });
    victory::begin(play, winner, loser, battle.space);
}
