//! AH-17: the Shellfire Rebellion. Its Enlist is in `market`.

use super::move_set::MoveSet;
use super::{comrades, damage, squad};
use crate::engine::{Seat, Sink};
use crate::games::ahoy::agenda::{Command, Drive, Jump, Purpose, Reach, Step};
use crate::games::ahoy::cards::Plan;
use crate::games::ahoy::events::Event;
use crate::games::ahoy::map::Point;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{
    Camp, Figure, Figures, Kind, Pip, Pips, Regions, Space, Spaces, Terrain,
};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play, State};

/// AH-17.3, AH-17.11, AH-17.12
const GAINED: u8 = 3;
/// AH-17.14 to AH-17.16
const LAUNCHERS_RALLIED: usize = 2;
const SCRAMBLE_STEPS: u8 = 2;
const SHOTS: u8 = 2;

#[inline]
fn launchers(table: &Table) -> Figures {
    table.figures.of_kind(Kind::Launcher)
}

#[inline]
fn fleet(table: &Table) -> Figures {
    launchers(table) | Figures::only(Figure::Shellfire)
}

/// AH-17.2
pub fn set_range(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, value: Pip) {
    play.emit(Event::RangeRolled { seat, value });
}

/// Puts Comrades from supply under a Launcher.
pub fn reinforce(play: &mut Play<impl Sink<Ahoy>>, figure: Figure, count: u8) {
    let count = count.min(play.table().camp(Camp::Shellfire).supply);
    if count > 0 {
        play.emit(Event::LauncherReinforced { seat: play.game.owner(figure), figure, count });
    }
}

/// AH-17.3, AH-17.4: the rider.
#[inline]
pub fn offer_loading(
    game: &Ahoy,
    state: &State,
    loaded: Figures,
    may_gain: bool,
    moves: &mut MoveSet,
) {
    let (table, rebels) = (state.table(), state.table().camp(Camp::Shellfire));
    let waiting = launchers(table) - loaded;
    if rebels.ready > 0 && !waiting.is_empty() {
        let around = table.map.surrounding(table.space(Figure::Shellfire));
        let near = waiting.filter(|launcher| around.contains(table.space(launcher)));
        moves.offer(squad::distinct(game, state, near), Move::Pick);
    }
    moves.offer_if(may_gain && rebels.supply > 0, Move::GainComrades);
    moves.offer_pass();
}

pub fn load(play: &mut Play<impl Sink<Ahoy>>, loaded: Figures, chosen: Move) {
    match chosen {
        Move::Pick(launcher) => {
            play.push(Step::Loading { loaded: loaded | Figures::only(launcher), may_gain: false });
            comrades::ask_load(play, Purpose::Load, launcher);
        }
        Move::GainComrades => comrades::gain(play, play.active(), GAINED),
        _ => {}
    }
}

fn tailwind(table: &Table, figure: Figure, value: Pip) -> Jump {
    let jump = Jump::new(table.turn.seat, figure, Reach::Tailwind);
    Jump { drive: Drive::Tailwind, value: Some(value), ..jump }
}

/// AH-17.4
pub fn offer_jumpers(game: &Ahoy, state: &State, value: Pip, moves: &mut MoveSet) {
    let table = state.table();
    let targets = game.tailwinds(&table.map, Pips::only(value));
    let able =
        fleet(table).filter(|figure| !(targets - Spaces::only(table.space(figure))).is_empty());
    moves.offer(squad::distinct(game, state, able), Move::Pick);
    moves.offer_pass();
}

pub fn pick_jumper(play: &mut Play<impl Sink<Ahoy>>, value: Pip, figure: Figure) {
    play.push(Step::Jump(tailwind(play.table(), figure, value)));
}

/// AH-17.5, AH-17.9
pub fn building_sites(game: &Ahoy, table: &Table, by_plan: bool) -> Spaces {
    let around = |figure| table.map.surrounding(table.space(figure));
    if squad::spare(game, table, table.turn.seat, Kind::Launcher).is_none() {
        Spaces::empty()
    } else if by_plan {
        fleet(table).iter().fold(Spaces::empty(), |sites, figure| sites | around(figure))
    } else {
        around(Figure::Shellfire) | Spaces::only(table.space(Figure::Shellfire))
    }
}

pub fn build(play: &mut Play<impl Sink<Ahoy>>, by_plan: bool, space: Space) {
    if let Some(launcher) = squad::spare(play.game, play.table(), play.active(), Kind::Launcher) {
        play.place(launcher, space);
        comrades::ask_load(
            play,
            if by_plan { Purpose::BuildPlan } else { Purpose::Build },
            launcher,
        );
    }
}

/// AH-17.7: the Islands that this figure can send a Comrade to.
#[inline]
fn launch_targets(table: &Table, figure: Figure) -> Regions {
    match table.range {
        Some(range) if comrades::aboard(table, figure) > 0 => {
            table.map.islands_at_range(table.space(figure), range.get())
        }
        _ => Regions::empty(),
    }
}

#[inline]
fn able_to_launch(table: &Table) -> Figures {
    fleet(table).filter(|figure| !launch_targets(table, figure).is_empty())
}

/// AH-17.7: each figure that can launch is asked in turn, the Flagship first.
pub fn begin_launch(play: &mut Play<impl Sink<Ahoy>>) {
    let waiting = able_to_launch(play.table());
    if !waiting.is_empty() {
        play.push(Step::Launch { waiting });
    }
}

pub fn offer_launch(table: &Table, waiting: Figures, moves: &mut MoveSet) {
    if let Some(figure) = waiting.first() {
        moves.offer(launch_targets(table, figure), Move::Island);
        moves.offer_pass();
    }
}

pub fn launch(play: &mut Play<impl Sink<Ahoy>>, mut waiting: Figures, chosen: Move) {
    let figure = waiting.first().expect("a listed launch has a figure");
    waiting.remove(figure);
    if !waiting.is_empty() {
        play.push(Step::Launch { waiting });
    }
    if let Move::Island(region) = chosen {
        play.push(Step::Muster { purpose: Purpose::Launch, figure, region });
    }
}

/// AH-14.12
pub fn is_playable(game: &Ahoy, table: &Table, plan: Plan) -> bool {
    match plan {
        Plan::Build => squad::spare(game, table, table.turn.seat, Kind::Launcher).is_some(),
        Plan::Hide => !game.fog(&table.map).is_empty(),
        Plan::Homecoming | Plan::Scramble => !launchers(table).is_empty(),
        Plan::ImmediateLaunch => !able_to_launch(table).is_empty(),
        Plan::Rally => !rallying_points(table).is_empty(),
        Plan::Sharpshooters => !in_the_sights(table).is_empty(),
        _ => plan == Plan::UnitedWeStand,
    }
}

pub fn play_plan(play: &mut Play<impl Sink<Ahoy>>, plan: Plan) {
    match plan {
        Plan::Build => play.push(Step::Build { by_plan: true }),
        Plan::Hide => hide(play),
        Plan::Homecoming => play.push(Step::Homecoming { returned: false }),
        Plan::ImmediateLaunch => begin_launch(play),
        Plan::Rally => play.push(Step::Rally { rallied: Figures::empty() }),
        Plan::Scramble => squad::begin(play, Command::Scramble, SCRAMBLE_STEPS),
        Plan::Sharpshooters => play.push(Step::Sharpshooters { removed: 0 }),
        // United We Stand acts when the round is scored.
        _ => {}
    }
}

/// AH-17.11
fn hide(play: &mut Play<impl Sink<Ahoy>>) {
    let seat = play.active();
    comrades::gain(play, seat, GAINED);
    let optional =
        play.game.face(&play.table().map, play.flagship_space(seat)).terrain == Terrain::Fog;
    play.push(Step::Jump(Jump { optional, ..Jump::new(seat, Figure::Shellfire, Reach::Fog) }));
}

/// AH-17.12: the Launcher to return, then what to do with 3 Comrades.
pub fn offer_homecoming(game: &Ahoy, state: &State, returned: bool, moves: &mut MoveSet) {
    let launchers = squad::distinct(game, state, launchers(state.table()));
    if returned {
        moves.offer(launchers, Move::Pick);
        moves.offer_if(true, Move::GainComrades);
    } else {
        moves.offer(launchers, Move::Remove);
    }
}

pub fn come_home(play: &mut Play<impl Sink<Ahoy>>, chosen: Move) {
    match chosen {
        Move::Remove(launcher) => {
            damage::remove(play, launcher);
            play.push(Step::Homecoming { returned: true });
        }
        Move::Pick(launcher) => reinforce(play, launcher, GAINED),
        _ => comrades::gain(play, play.active(), GAINED),
    }
}

/// AH-17.14: the Launchers on Islands, while there is a Comrade in supply.
fn rallying_points(table: &Table) -> Figures {
    let has_supply = table.camp(Camp::Shellfire).supply > 0;
    launchers(table)
        .filter(|launcher| has_supply && table.map.island_at(table.space(launcher)).is_some())
}

pub fn offer_rally(game: &Ahoy, state: &State, rallied: Figures, moves: &mut MoveSet) {
    moves.offer(squad::distinct(game, state, rallying_points(state.table()) - rallied), Move::Pick);
    moves.offer_pass();
}

pub fn rally(play: &mut Play<impl Sink<Ahoy>>, mut rallied: Figures, launcher: Figure) {
    rallied.insert(launcher);
    if rallied.len() < LAUNCHERS_RALLIED {
        play.push(Step::Rally { rallied });
    }
    comrades::ask_load(play, Purpose::Rally, launcher);
}

/// AH-17.16: the Patrols in a straight line from a Shellfire figure, at exactly the Range.
fn in_the_sights(table: &Table) -> Figures {
    let Some(range) = table.range else { return Figures::empty() };
    let point = |figure| Point::new(table.map.cell(table.space(figure)));
    let shooters = [Figure::Shellfire, Figure::Launcher1, Figure::Launcher2, Figure::Launcher3];
    // The Flagship stands in for a Launcher that is not on the map.
    let posts = shooters
        .map(|one| point(if launchers(table).contains(one) { one } else { Figure::Shellfire }));
    table.figures.patrols().filter(|patrol| {
        let target = point(patrol);
        posts.iter().fold(false, |is_hit, post| is_hit | post.is_at_range(target, range.get()))
    })
}

pub fn offer_shots(game: &Ahoy, state: &State, removed: u8, moves: &mut MoveSet) {
    moves.offer(squad::distinct(game, state, in_the_sights(state.table())), Move::Remove);
    moves.offer_pass_if(removed > 0);
}

pub fn shoot(play: &mut Play<impl Sink<Ahoy>>, removed: u8, patrol: Figure) {
    damage::remove(play, patrol);
    if removed < SHOTS - 1 {
        play.push(Step::Sharpshooters { removed: removed + 1 });
    }
}
