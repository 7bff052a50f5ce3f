//! TT-7.5 to TT-7.10: the four monsters' powers. None of them touches gold.

use super::{action, monsters};
use crate::engine::{Finite, Sink};
use crate::games::tricky_tides::agenda::{AfterDump, Step};
use crate::games::tricky_tides::events::Event;
use crate::games::tricky_tides::nouns::{
    self, EventCard, Good, Goods, Heading, Headings, Monster, Pair, Pairs, Space, Spaces,
};
use crate::games::tricky_tides::table::Table;
use crate::games::tricky_tides::{Play, TrickyTides, chart};

/// TT-7.9
pub const SPOUT_CUBES: u8 = 3;

/// TT-7.5: the goods on a space that a power may touch.
#[inline]
pub fn plain_goods(table: &Table, space: Space) -> Goods {
    table.cubes_on(space).plain().goods()
}

/// The islands that have a plain cube.
#[inline]
fn stocked(table: &Table) -> Spaces {
    Space::all().fold(Spaces::empty(), |stocked, space| {
        stocked | Spaces::only_if(space, !table.cubes_on(space).plain().is_empty())
    })
}

/// Those of `islands` on which the active monster could use its power.
#[inline]
pub fn usable_on(game: &TrickyTides, table: &Table, islands: Spaces) -> Spaces {
    let in_bag = table.bag.plain().goods();
    match table.active_monster() {
        Monster::Shark => islands & stocked(table),
        Monster::Octopus => {
            let stocked = stocked(table);
            islands.filter(|island| !Grasp::among(game, table, island, stocked).is_empty())
        }
        // With two goods in the bag, whatever lies on the island can be turned into one of them.
        Monster::Dragon if in_bag.len() > 1 => islands & stocked(table),
        Monster::Dragon => islands.filter(|island| !transformations(table, island).is_empty()),
        Monster::Whale if in_bag.is_empty() => Spaces::empty(),
        Monster::Whale => islands.filter(|island| !spout_headings(table, island).is_empty()),
    }
}

/// Starts a power that is usable where the monster stands.
pub fn begin(play: &mut Play<impl Sink<TrickyTides>>, moved: bool) {
    let (table, lair) = (play.table(), play.table().lair());
    match table.active_monster() {
        Monster::Shark => match plain_goods(table, lair).sole() {
            Some(good) => steal(play, moved, good),
            None => play.ask_activator(Step::Shark { moved }),
        },
        Monster::Octopus => {
            let Grasp { push, pull } = Grasp::of(play.game, table);
            match (push.sole(), pull.sole()) {
                (Some(target), _) if pull.is_empty() => offer_carry(play, moved, lair, target),
                (_, Some(source)) if push.is_empty() => offer_carry(play, moved, source, lair),
                _ => play.ask_activator(Step::Octopus { moved }),
            }
        }
        Monster::Dragon => match transformations(table, lair).sole() {
            Some(Pair(old, new)) => transform(play, moved, old, new),
            None => play.ask_activator(Step::Dragon { moved }),
        },
        Monster::Whale => play.draw(Step::WhaleDraw { moved }),
    }
}

/// TT-7.6
pub fn steal(play: &mut Play<impl Sink<TrickyTides>>, moved: bool, good: Good) {
    let seat = play.activator();
    play.emit(Event::SharkStole { seat, space: play.table().lair(), good });
    let then = if moved { AfterDump::FirstShip } else { AfterDump::MonsterMove };
    action::trim_hold(play, seat, then);
}

/// TT-7.7: the islands that the octopus can push a cube to, and pull one from.
pub struct Grasp {
    pub push: Spaces,
    pub pull: Spaces,
}

impl Grasp {
    #[inline]
    pub fn of(game: &TrickyTides, table: &Table) -> Self {
        Self::among(game, table, table.lair(), stocked(table))
    }

    #[inline]
    fn among(game: &TrickyTides, table: &Table, lair: Space, stocked: Spaces) -> Self {
        let adjacent = monsters::adjacent(game, table, lair);
        let push = if stocked.contains(lair) { adjacent } else { Spaces::empty() };
        Self { push, pull: adjacent & stocked }
    }

    #[inline]
    fn is_empty(&self) -> bool {
        (self.push | self.pull).is_empty()
    }
}

pub fn offer_carry(
    play: &mut Play<impl Sink<TrickyTides>>,
    moved: bool,
    source: Space,
    target: Space,
) {
    match plain_goods(play.table(), source).sole() {
        Some(good) => carry(play, moved, source, target, good),
        None => play.ask_activator(Step::Carry { moved, source, target }),
    }
}

pub fn carry(
    play: &mut Play<impl Sink<TrickyTides>>,
    moved: bool,
    source: Space,
    target: Space,
    good: Good,
) {
    play.emit(Event::OctopusCarried { source, target, good });
    monsters::after_power(play, moved);
}

/// TT-7.8: a good on the island, and another in the bag.
#[inline]
pub fn transformations(table: &Table, island: Space) -> Pairs<Good, Good> {
    nouns::exchanges(plain_goods(table, island), table.bag.plain().goods())
}

/// TT-7.8: how many cubes change.
#[inline]
pub fn transformed(table: &Table, old: Good, new: Good) -> u8 {
    table.cubes_on(table.lair()).count(old).min(table.bag.count(new))
}

pub fn transform(play: &mut Play<impl Sink<TrickyTides>>, moved: bool, old: Good, new: Good) {
    let (space, count) = (play.table().lair(), transformed(play.table(), old, new));
    play.emit(Event::DragonTransformed { space, old, new, count });
    monsters::after_power(play, moved);
}

/// TT-7.9: the islands on which the second and third cubes land, if they do.
#[inline]
pub fn landings(table: &Table, from: Space, heading: Heading) -> [Option<Space>; 2] {
    let step = |from| chart::step(from, heading, table.is_under(EventCard::EdgeOfTheWorld));
    let first = step(from);
    [first, first.and_then(step)].map(|space| space.and_then(|space| table.ashore(space)))
}

/// TT-7.10
#[inline]
pub fn spout_headings(table: &Table, from: Space) -> Headings {
    Heading::MAIN.into_iter().fold(Headings::empty(), |legal, heading| {
        legal | Headings::only_if(heading, landings(table, from, heading) != [None, None])
    })
}

/// TT-7.9, TT-7.10: the whale draws three cubes, or as many as there are.
pub fn draw_for_whale(play: &mut Play<impl Sink<TrickyTides>>, moved: bool, good: Good) {
    play.emit(Event::WhaleDrew { good });
    let table = play.table();
    if table.spout.total() < SPOUT_CUBES && !table.bag.plain().is_empty() {
        return play.draw(Step::WhaleDraw { moved });
    }
    match table.spout.goods().sole() {
        Some(good) => drop_at_home(play, moved, good),
        None => play.ask_activator(Step::WhaleDrop { moved }),
    }
}

pub fn drop_at_home(play: &mut Play<impl Sink<TrickyTides>>, moved: bool, good: Good) {
    let lair = play.table().lair();
    play.emit(Event::WhaleSpouted { good, island: Some(lair) });
    if play.table().spout.is_empty() {
        return monsters::after_power(play, moved);
    }
    match spout_headings(play.table(), lair).sole() {
        Some(heading) => aim(play, moved, heading),
        None => play.ask_activator(Step::WhaleHeading { moved }),
    }
}

pub fn aim(play: &mut Play<impl Sink<TrickyTides>>, moved: bool, heading: Heading) {
    play.emit(Event::WhaleAimed { heading });
    match play.table().spout.goods().sole() {
        Some(good) => spout(play, moved, heading, good),
        None => play.ask_activator(Step::WhaleSpout { moved, heading }),
    }
}

/// TT-7.9: `good` falls on the first space of the line, and the last cube on the second.
pub fn spout(play: &mut Play<impl Sink<TrickyTides>>, moved: bool, heading: Heading, good: Good) {
    let [near, far] = landings(play.table(), play.table().lair(), heading);
    play.emit(Event::WhaleSpouted { good, island: near });
    if let Some(good) = play.table().spout.goods().first() {
        play.emit(Event::WhaleSpouted { good, island: far });
    }
    monsters::after_power(play, moved);
}
