//! A seat's view as a row of small numbers, for other people's learning algorithms.
//!
//! Unlike a network's [`Inputs`](crate::network::Inputs), it is written from the view alone, so it holds no
//! secret, and it states facts without judging them, so it outlasts any one network.

use std::fmt::Display;
use std::mem;

use strum::{IntoDiscriminant, VariantArray};

use super::flags::{Members, spread};
use crate::engine::{Actor, Counts, Finite, Game, Seat, Set, State, Word};

/// The most that a count shows. Every entry fits a signed byte.
const MOST: u8 = 127;
/// More entries than any game has.
const ROOM: usize = 1 << 14;
/// Seats are named by how far clockwise they sit from the observer.
const PLACES: [&str; Seat::COUNT] = ["own", "left1", "left2", "left3", "left4"];

pub trait Observation: Game {
    /// Writes a seat's view as numbers. It is given the view alone, so it cannot leak.
    fn observe(&self, view: &Self::View, out: &mut Observer);
}

/// One entry of a game's observations.
pub struct Entry {
    /// Such as `own.stock.food`.
    pub name: String,
    /// 1 for a yes or no.
    pub most: u8,
}

/// What each entry of this game's observations stands for.
pub fn layout<G: Observation>(game: &G) -> Vec<Entry> {
    let mut names = Names::default();
    write(game, &game.start(), Seat::FIRST, &mut [], Some(&mut names));
    names.entries
}

/// Fills `zeros`, which is as long as the [`layout`], with what `seat` knows.
#[inline]
pub fn observe<G: Observation>(game: &G, state: &State<G>, seat: Seat, zeros: &mut [u8]) {
    let unwritten = write(game, state, seat, zeros, None);
    assert_eq!(unwritten, 0, "an observation has changed its size");
}

/// Gives the number of values left over.
fn write<G: Observation>(
    game: &G,
    state: &State<G>,
    seat: Seat,
    values: &mut [u8],
    names: Option<&mut Names>,
) -> usize {
    let mut out = Observer { unclaimed: values, seat, players: game.players(), names };
    out.claim("seat", out.players, 1, &|number| number.to_string())[seat.index()] = 1;
    out.seat("actor", state.actor().seat());
    out.flag("is_over", state.actor() == Actor::Nobody);
    game.observe(&game.view(state, Some(seat)), &mut out);
    out.unclaimed.len()
}

#[derive(Default)]
struct Names {
    path: Vec<String>,
    entries: Vec<Entry>,
    /// Takes the values, which nobody reads.
    scrap: Vec<u8>,
}

/// The last part of an entry's name, from its place in its field.
type Label<'a> = &'a dyn Fn(usize) -> String;

impl Names {
    #[cold]
    #[inline(never)]
    fn add(&mut self, field: &str, size: usize, most: u8, label: Label) -> &mut [u8] {
        for label in (0..size).map(label) {
            let parts = self.path.iter().map(String::as_str).chain([field, &label]);
            let name = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".");
            self.entries.push(Entry { name: name.replace(" / ", "-").replace(' ', "_"), most });
        }
        self.scrap.resize(size, 0);
        &mut self.scrap
    }

    #[cold]
    #[inline(never)]
    fn enter(&mut self, name: impl Display) {
        self.path.push(name.to_string());
    }

    #[cold]
    #[inline(never)]
    fn leave(&mut self) {
        self.path.pop();
    }
}

/// Writes an observation. Each call claims the next few entries, so a loaded game must make the
/// same calls for every view and seat.
pub struct Observer<'a> {
    /// Empty while the layout is being listed, so that one test finds both that and an overrun.
    unclaimed: &'a mut [u8],
    seat: Seat,
    players: usize,
    /// Present only while the layout is being listed.
    names: Option<&'a mut Names>,
}

impl Observer<'_> {
    #[inline(always)]
    pub fn flag(&mut self, name: &str, is_on: bool) {
        self.claim(name, 1, 1, &|_| String::new())[0] = is_on.into();
    }

    #[inline(always)]
    pub fn count(&mut self, name: &str, count: impl Into<usize>) {
        self.claim(name, 1, MOST, &|_| String::new())[0] = capped(count);
    }

    /// A flag for each `K`, on for the members. An `Option` gives one or none.
    #[inline(always)]
    pub fn flags<M: Members<Kind: Display>>(&mut self, name: &str, members: M) {
        members.mark(self.claim(name, M::Kind::COUNT, 1, &label::<M::Kind>));
    }

    /// A flag for each label, from the lowest bit up.
    #[inline(always)]
    pub fn bits(&mut self, labels: &[&str], bits: u64) {
        spread([bits], self.claim("", labels.len(), 1, &|place| labels[place].to_owned()));
    }

    /// A flag for each variant of an enum, on for those of the members.
    #[inline(always)]
    pub fn variants<'m, E>(&mut self, name: &str, members: impl IntoIterator<Item = &'m E>)
    where
        E: IntoDiscriminant<Discriminant: VariantArray + PartialEq + Display> + 'm,
    {
        let all = E::Discriminant::VARIANTS;
        let flags = self.claim(name, all.len(), 1, &|index| all[index].to_string());
        for member in members.into_iter().map(E::discriminant) {
            let index = all.iter().position(|variant| *variant == member);
            flags[index.expect("every variant is listed")] = 1;
        }
    }

    /// A count for each `K`, which is 0 for those not listed.
    #[inline(always)]
    pub fn counts<K: Finite + Display>(
        &mut self,
        name: &str,
        listed: impl IntoIterator<Item = (K, u8)>,
    ) {
        let counts = self.claim(name, K::COUNT, MOST, &label::<K>);
        listed.into_iter().for_each(|(kind, count)| counts[kind.index()] = capped(count));
    }

    /// As [`Observer::counts`], and quicker, from a count for every kind.
    #[inline(always)]
    pub fn tally<K: Finite + Display, const N: usize>(&mut self, name: &str, tally: Counts<K, N>) {
        let counts = self.claim(name, K::COUNT, MOST, &label::<K>);
        for (kind, count) in counts[..N].iter_mut().enumerate() {
            *count = tally[K::from_index(kind)].min(MOST);
        }
    }

    /// For each `K`, a count of the sets that have it.
    #[inline(always)]
    pub fn layers<K: Finite + Display, W: Word, const N: usize>(
        &mut self,
        name: &str,
        sets: [Set<K, W>; N],
    ) {
        spread(sets.map(Set::bits), self.claim(name, K::COUNT, MOST, &label::<K>));
    }

    /// A flag for each seat, clockwise from the observer.
    #[inline(always)]
    pub fn seat(&mut self, name: &str, seat: Option<Seat>) {
        let place = seat.unwrap_or(self.seat).places_after(self.seat, self.players);
        self.claim(name, self.players, 1, &|place| PLACES[place].to_owned())[place] =
            seat.is_some().into();
    }

    /// Puts `name` before the names of what `write` writes.
    #[inline(always)]
    pub fn within(&mut self, name: impl Display, write: impl FnOnce(&mut Self)) {
        if let Some(names) = &mut self.names {
            names.enter(name);
        }
        write(self);
        if let Some(names) = &mut self.names {
            names.leave();
        }
    }

    /// The entries that `write` writes, to hand to [`Observer::repeat`]. It must name no seat.
    pub fn record(write: impl FnOnce(&mut Observer)) -> Vec<u8> {
        let mut values = [0; ROOM];
        let mut out =
            Observer { unclaimed: &mut values, seat: Seat::FIRST, players: 0, names: None };
        write(&mut out);
        let written = ROOM - out.unclaimed.len();
        values[..written].to_vec()
    }

    /// Copies what was `recorded` of `write`, which is run only to name the entries.
    #[inline(always)]
    pub fn repeat(&mut self, recorded: &[u8], write: impl FnOnce(&mut Self)) {
        if self.names.is_some() {
            return write(self);
        }
        self.claim("", recorded.len(), MOST, &|_| String::new()).copy_from_slice(recorded);
    }

    /// Writes a part for each seat, clockwise from the observer.
    #[inline(always)]
    pub fn each_seat(&mut self, mut write: impl FnMut(&mut Self, Seat)) {
        for (seat, place) in self.seat.round_the_table(self.players).zip(PLACES) {
            self.within(place, |out| write(out, seat));
        }
    }

    #[inline(always)]
    fn claim(&mut self, name: &str, size: usize, most: u8, label: Label) -> &mut [u8] {
        if self.unclaimed.len() < size {
            let names = self.names.as_mut().expect("an observation has changed its size");
            return &mut names.add(name, size, most, label)[..size];
        }
        let (claimed, rest) = mem::take(&mut self.unclaimed).split_at_mut(size);
        self.unclaimed = rest;
        claimed
    }
}

#[inline]
fn capped(count: impl Into<usize>) -> u8 {
    count.into().min(MOST.into()) as u8
}

fn label<K: Finite + Display>(index: usize) -> String {
    K::from_index(index).to_string()
}
