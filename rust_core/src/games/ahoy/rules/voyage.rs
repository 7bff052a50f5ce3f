//! AH-5: one figure's movement, from its first step to its anchoring.

use super::move_set::{MoveSet, draw_from_run};
use super::{battle, comrades, damage, exploring, squad};
use crate::engine::{Finite, Rng, Seat, Sink};
use crate::games::ahoy::agenda::{Drive, Harm, Jump, Leg, Reach, Step, Voyage};
use crate::games::ahoy::cards::{Card, Cards};
use crate::games::ahoy::events::{Event, Income, Way};
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{
    Direction, Directions, Faction, Figure, Figures, Kind, Pips, Space, Spaces, Terrain,
};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play, State};

impl Voyage {
    #[inline]
    pub fn new(seat: Seat, figure: Figure, drive: Drive, steps: u8) -> Self {
        let (foes, carried) = (Figures::empty(), Spaces::empty());
        Self { seat, figure, drive, leg: Leg::Helm, steps, heading: None, foes, carried }
    }

    #[inline]
    pub fn without_foe(self, foe: Figure) -> Self {
        Self { foes: self.foes - Figures::only(foe), ..self }
    }

    /// The Crew that steer it: they serve a Flagship only, and not one that is shoved (AH-11.20).
    #[inline]
    pub fn crew(&self, table: &Table) -> Cards {
        let is_crewed = self.figure.is(Kind::Flagship) & (self.drive != Drive::Shove);
        if is_crewed { table.player(self.seat).crew } else { Cards::empty() }
    }
}

impl Jump {
    /// A jump that must be made, and that no rider follows.
    #[inline]
    pub fn new(seat: Seat, figure: Figure, reach: Reach) -> Self {
        Self { seat, figure, drive: Drive::Plain, reach, value: None, optional: false }
    }

    /// AH-5.2
    #[inline(always)]
    pub fn targets(&self, game: &Ahoy, table: &Table) -> Spaces {
        let spaces = match self.reach {
            Reach::Tailwind => {
                game.tailwinds(&table.map, self.value.map_or(Pips::full(), Pips::only))
            }
            Reach::Fog => game.fog(&table.map),
            Reach::Anywhere => table.map.spaces(),
        };
        spaces - Spaces::only(table.space(self.figure))
    }
}

#[inline]
pub fn set_out(
    play: &mut Play<impl Sink<Ahoy>>,
    seat: Seat,
    figure: Figure,
    drive: Drive,
    steps: u8,
) {
    play.push(Step::Voyage(Voyage::new(seat, figure, drive, steps)));
}

/// AH-5.1: the directions in which a step stays on the map.
#[inline]
pub fn open_ways(game: &Ahoy, table: &Table, space: Space) -> Directions {
    Directions::full() - table.map.edges(space) - game.face(&table.map, space).sandbars
}

/// AH-5.1, AH-6.2: the directions in which a step is legal.
#[inline]
pub fn courses(game: &Ahoy, table: &Table, space: Space) -> Directions {
    open_ways(game, table, space) | exploring::ways(game, table, space)
}

#[inline]
pub fn needs_a_choice(voyage: &Voyage) -> bool {
    match voyage.leg {
        Leg::Helm => voyage.steps > 0 && voyage.drive != Drive::Surge,
        Leg::Landfall => false,
        Leg::Battles => !voyage.foes.is_empty(),
        Leg::Drift => true,
    }
}

#[inline]
pub fn offer(game: &Ahoy, state: &State, voyage: &Voyage, moves: &mut MoveSet) {
    let table = state.table();
    let (space, crew) = (table.space(voyage.figure), voyage.crew(table));
    let wraps =
        if crew.contains(Card::SeaWitch) { table.map.edges(space) } else { Directions::empty() };
    match voyage.leg {
        Leg::Helm => {
            moves.offer(courses(game, table, space), Move::Step);
            moves.offer(wraps, Move::Wrap);
            moves.offer_if(voyage.heading.is_some(), Move::Stop);
        }
        Leg::Battles => moves.offer(squad::distinct(game, state, voyage.foes), Move::Attack),
        Leg::Drift => {
            // AH-5.5, AH-11.5, AH-11.24, AH-11.26
            let face = game.face(&table.map, space);
            let is_steered = face.terrain == Terrain::Fog || crew.contains(Card::SeaDog);
            let pull = if is_steered { Directions::full() } else { face.arrow };
            let ways = pull
                & match voyage.drive {
                    Drive::Shove => open_ways(game, table, space),
                    _ => courses(game, table, space),
                };
            moves.offer(ways, Move::Step);
            moves.offer(wraps & pull, Move::Wrap);
            moves.offer_pass_if(is_steered || ways.is_empty());
        }
        Leg::Landfall => {}
    }
}

/// Whether a figure at the helm has two moves that are quick to find.
#[inline(always)]
pub fn is_surely_open(game: &Ahoy, table: &Table, voyage: &Voyage) -> bool {
    let ways = open_ways(game, table, table.space(voyage.figure));
    voyage.leg == Leg::Helm && ways.len() + usize::from(voyage.heading.is_some()) > 1
}

/// One of the moves at the helm, uniformly. Room to explore is costly to test, so that is done
/// only for a step that is drawn.
#[inline(always)]
pub fn sample_helm(game: &Ahoy, table: &Table, voyage: &Voyage, rng: &mut Rng) -> Move {
    let space = table.space(voyage.figure);
    let (edges, none) = (table.map.edges(space), Directions::empty());
    let shores = if exploring::has_tiles_left(game, table) { edges } else { none };
    let wraps = if voyage.crew(table).contains(Card::SeaWitch) { edges } else { none };
    let mut steps = open_ways(game, table, space) | shores;
    loop {
        // Steps, wraps and stopping have neighbouring ids, so they fit one group.
        let others = wraps.bits() | u64::from(voyage.heading.is_some()) << Direction::COUNT;
        let members = steps.bits() | others << Direction::COUNT;
        let first = Move::Step(Direction::default());
        match draw_from_run::<{ 2 * Direction::COUNT + 1 }>(game, first, members, rng) {
            Move::Step(heading)
                if edges.contains(heading) && !table.map.has_room(space, heading) =>
            {
                steps.remove(heading)
            }
            legal => return legal,
        }
    }
}

#[inline(always)]
pub fn choose(play: &mut Play<impl Sink<Ahoy>>, mut voyage: Voyage, chosen: Move) {
    let from = play.table().space(voyage.figure);
    if voyage.leg == Leg::Drift {
        note_steering(play, &voyage, from, chosen);
    }
    let (heading, wraps) = match chosen {
        Move::Step(heading) => (heading, false),
        Move::Wrap(heading) => (heading, true),
        Move::Attack(defender) => return battle::begin(play, voyage, defender),
        Move::Stop => return anchor(play, &voyage),
        _ => return carry_on(play, voyage),
    };
    voyage.heading = Some(heading);
    let way = if voyage.leg == Leg::Drift {
        voyage = Voyage { carried: voyage.carried | Spaces::only(from), ..voyage };
        Way::Current
    } else {
        (voyage.steps, voyage.carried) = (voyage.steps - 1, Spaces::empty());
        Way::Step
    };
    match play.table().map.beyond(from, heading) {
        Some(space) => enter(play, voyage, space, way),
        None if wraps => {
            play.emit(Event::CrewUsed { seat: voyage.seat, card: Card::SeaWitch });
            enter(play, voyage, play.table().map.far_side(from, heading.opposite()), Way::Wrap);
        }
        None => {
            // AH-5.4: exploring halts it.
            play.push(Step::Voyage(Voyage { leg: Leg::Landfall, steps: 0, ..voyage }));
            play.push(Step::Lay { seat: voyage.seat, space: from, heading });
            play.push(Step::TileDraw);
        }
    }
}

/// Puts Barrelman or Sea Dog on record, if the choice needed one.
fn note_steering(play: &mut Play<impl Sink<Ahoy>>, voyage: &Voyage, from: Space, chosen: Move) {
    let face = play.game.face(&play.table().map, from);
    let (card, was_needed) = match (chosen, face.terrain) {
        (_, Terrain::Fog) => (Card::Barrelman, chosen != Move::Pass),
        (Move::Step(heading) | Move::Wrap(heading), _) => {
            (Card::SeaDog, !face.arrow.contains(heading))
        }
        _ => (Card::SeaDog, true),
    };
    if was_needed && voyage.crew(play.table()).contains(card) {
        play.emit(Event::CrewUsed { seat: voyage.seat, card });
    }
}

#[inline]
pub fn resume(play: &mut Play<impl Sink<Ahoy>>, voyage: Voyage) {
    let from = play.table().space(voyage.figure);
    let ahead = voyage.heading.and_then(|heading| play.table().map.beyond(from, heading));
    match (voyage.leg, ahead) {
        (Leg::Battles, _) => meet_terrain(play, voyage),
        (Leg::Landfall, Some(space)) => {
            let way = if voyage.carried.is_empty() { Way::Step } else { Way::Current };
            enter(play, voyage, space, way);
        }
        (Leg::Helm, Some(space)) if voyage.steps > 0 => surge_into(play, voyage, space),
        _ => anchor(play, &voyage),
    }
}

#[inline(always)]
pub fn offer_jumps(game: &Ahoy, table: &Table, jump: &Jump, moves: &mut MoveSet) {
    moves.offer(jump.targets(game, table), Move::To);
    moves.offer_pass_if(jump.optional);
}

#[inline(always)]
pub fn jump(
    play: &mut Play<impl Sink<Ahoy>>,
    seat: Seat,
    figure: Figure,
    drive: Drive,
    space: Space,
) {
    enter(play, Voyage::new(seat, figure, drive, 0), space, Way::Jump);
}

/// AH-11.20
pub fn shove(play: &mut Play<impl Sink<Ahoy>>, figure: Figure, heading: Direction) {
    let ahead = play.table().map.beyond(play.table().space(figure), heading);
    interrupt(play, figure);
    let voyage = Voyage::new(play.game.owner(figure), figure, Drive::Shove, 0);
    enter(play, voyage, ahead.expect("a shove stays on the map"), Way::Shove);
}

/// AH-5.3
#[inline(always)]
fn enter(play: &mut Play<impl Sink<Ahoy>>, mut voyage: Voyage, space: Space, way: Way) {
    let Voyage { seat, figure, drive, .. } = voyage;
    play.emit(Event::FigureMoved { seat, figure, space, way });
    if !matches!(drive, Drive::Peaceful | Drive::Shove) {
        voyage.foes = battle::foes(play.game, play.table(), seat, figure, space);
    }
    if voyage.foes.is_empty() {
        meet_terrain(play, voyage);
    } else {
        play.push(Step::Voyage(Voyage { leg: Leg::Battles, ..voyage }));
    }
}

/// AH-5.3, the third stage.
#[inline(always)]
fn meet_terrain(play: &mut Play<impl Sink<Ahoy>>, voyage: Voyage) {
    if voyage.drive == Drive::Broadside {
        return;
    }
    let space = play.table().space(voyage.figure);
    let face = play.game.face(&play.table().map, space);
    if voyage.drive == Drive::Trawler
        && face.treasure > 0
        && !play.table().turn.trawled.contains(space)
    {
        let gold = face.treasure.min(play.table().bank);
        play.emit(Event::TreasureTrawled { seat: voyage.seat, space, gold });
    }
    let may_carry = match face.terrain {
        Terrain::Wreckage => return strike_wreckage(play, voyage),
        Terrain::Current => true,
        Terrain::Fog => voyage.crew(play.table()).contains(Card::Barrelman),
        _ => false,
    };
    if may_carry && !voyage.carried.contains(space) {
        play.push(Step::Voyage(Voyage { leg: Leg::Drift, ..voyage }));
    } else {
        carry_on(play, voyage);
    }
}

/// AH-2.4, AH-7.3, AH-14.9
fn strike_wreckage(play: &mut Play<impl Sink<Ahoy>>, voyage: Voyage) {
    let (figure, is_shoved) = (voyage.figure, voyage.drive == Drive::Shove);
    play.push(Step::Voyage(Voyage { leg: Leg::Helm, ..voyage }));
    if !figure.is(Kind::Veteran) && (is_shoved || !figure.is_ship()) {
        damage::inflict(play, play.game.owner(figure), figure, 1, Harm::Wreckage);
    }
}

/// AH-16.5: one space of a Surge.
fn surge_into(play: &mut Play<impl Sink<Ahoy>>, mut voyage: Voyage, space: Space) {
    play.emit(Event::FigureMoved {
        seat: voyage.seat,
        figure: voyage.figure,
        space,
        way: Way::Surge,
    });
    voyage.steps -= 1;
    match play.game.face(&play.table().map, space).terrain {
        Terrain::Wreckage => return strike_wreckage(play, voyage),
        Terrain::Island => comrades::clear_island(play, space.region()),
        _ => {}
    }
    carry_on(play, voyage);
}

#[inline(always)]
fn carry_on(play: &mut Play<impl Sink<Ahoy>>, voyage: Voyage) {
    if voyage.steps > 0 {
        play.push(Step::Voyage(Voyage { leg: Leg::Helm, ..voyage }));
    } else {
        anchor(play, &voyage);
    }
}

/// AH-5.7
#[inline(always)]
fn anchor(play: &mut Play<impl Sink<Ahoy>>, voyage: &Voyage) {
    if !voyage.figure.is(Kind::Flagship) || voyage.drive == Drive::Shove {
        return;
    }
    let (seat, space) = (voyage.seat, play.table().space(voyage.figure));
    let face = play.game.face(&play.table().map, space);
    play.emit(Event::FlagshipAnchored { seat, space });
    // A Trawler has collected on entering.
    if voyage.drive != Drive::Trawler {
        play.gain_gold(seat, face.treasure, Income::Treasure);
    }
    let finds_gold = match face.terrain {
        Terrain::Wreckage => play.uses(seat, Card::Diver),
        Terrain::Harbor => {
            play.push(Step::Harbor { seat });
            play.uses(seat, Card::Merchant)
        }
        _ => false,
    };
    play.gain_gold(seat, finds_gold.into(), Income::Crew);
    // AH-13.1, AH-14.0, AH-17.3, AH-17.4
    let on_island = face.terrain == Terrain::Island;
    match (play.game.faction(seat), voyage.drive) {
        (Faction::Bluefin, Drive::Sail | Drive::Tailwind) => {
            play.push(Step::Deploy { rider: true })
        }
        (Faction::Mollusk, Drive::Sail) if on_island => play.push(Step::Landing),
        (Faction::Shellfire, Drive::Sail | Drive::Tailwind) => {
            let may_gain = on_island && voyage.drive == Drive::Sail;
            play.push(Step::Loading { loaded: Figures::empty(), may_gain });
        }
        _ => {}
    }
}

/// AH-5.9, AH-8.2: the figure is leaving its space by another effect than its own movement.
/// That movement is over, and no attacker has it on its list any more.
pub fn interrupt(play: &mut Play<impl Sink<Ahoy>>, figure: Figure) {
    let steps = &mut play.agenda_mut().steps;
    let mut own = None;
    for (depth, step) in steps.iter_mut().enumerate() {
        if let Step::Voyage(voyage) = step {
            *voyage = voyage.without_foe(figure);
            own = own.or((voyage.figure == figure).then_some(depth));
        }
    }
    if let Some(depth) = own {
        steps[depth..].rotate_left(1);
        steps.pop();
    }
}
