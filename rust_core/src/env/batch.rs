//! Many games stepped together, each of which starts again when it ends.

use std::hint::black_box;
use std::sync::Mutex;
use std::{iter, thread};

use super::observation::{Observation, observe};
use super::spares::{Buffer, Spares};
use crate::engine::{Actor, Finite, Game, MoveList, Returns, Rng, Seat, State};

/// With fewer games than this, a thread would take too long to start to be worth it.
const GAMES_FOR_A_THREAD: usize = 512;
/// The games that a thread takes at a time.
const SHARE: usize = 64;

/// Every game in it waits for a seat's decision: draws and rolls are made on the way.
pub struct Batch<G: Game> {
    slots: Vec<Slot<G>>,
    threads: usize,
    observation_size: usize,
    observations: Spares,
    masks: Spares,
}

/// One game after another.
struct Slot<G: Game> {
    state: State<G>,
    /// Its own, so that no game depends on how the others are played.
    rng: Rng,
    /// The ids of the legal moves.
    legal: Vec<u16>,
}

/// Where a batch stands, with a row for each game.
pub struct Rows {
    /// By the seat that is to act.
    pub observations: Buffer,
    /// 1 for each legal move.
    pub masks: Buffer,
    pub actors: Vec<u8>,
    /// Each seat's, in a game that has just ended, and else 0.
    pub returns: Vec<f32>,
    /// 1 if the game has just ended. The other rows then show the next one.
    pub ended: Vec<u8>,
}

/// Some games in a row, with their part of the [`Rows`].
struct Share<'a, G: Game> {
    first: usize,
    slots: &'a mut [Slot<G>],
    observations: &'a mut [u8],
    masks: &'a mut [u8],
    actors: &'a mut [u8],
    returns: &'a mut [f32],
    ended: &'a mut [u8],
}

impl<G: Observation> Batch<G> {
    /// No row depends on the number of `threads`.
    pub fn new(
        game: &G,
        games: usize,
        observation_size: usize,
        seed: u128,
        threads: usize,
    ) -> (Self, Rows) {
        const { assert!(G::Move::COUNT <= u16::MAX as usize) };
        let state = game.start();
        let slot = |number| Slot {
            state,
            rng: Rng::new(seed.wrapping_add(number as u128)),
            legal: Vec::new(),
        };
        let mut batch = Self {
            slots: (0..games).map(slot).collect(),
            threads: threads.min(games / GAMES_FOR_A_THREAD),
            observation_size,
            observations: Spares::new(games * observation_size),
            masks: Spares::new(games * G::Move::COUNT),
        };
        let rows = batch.advance(game, &|_| None);
        (batch, rows)
    }

    pub fn state(&self, number: usize) -> State<G> {
        self.slots[number].state
    }

    /// Puts positions in some rows, which keep their own luck.
    pub fn set(&mut self, game: &G, states: impl IntoIterator<Item = (usize, State<G>)>) -> Rows {
        states.into_iter().for_each(|(number, state)| self.slots[number].state = state);
        self.advance(game, &|_| None)
    }

    /// The generator of each row.
    pub fn luck(&mut self) -> impl Iterator<Item = &mut Rng> {
        self.slots.iter_mut().map(|slot| &mut slot.rng)
    }

    pub fn random_moves(&self, rng: &mut Rng) -> Vec<i64> {
        self.slots.iter().map(|slot| rng.choose(&slot.legal).into()).collect()
    }

    /// Makes a move in each game, by its id in `table`. If any is illegal, none is made, and the
    /// error is the number of the first such game.
    pub fn step(&mut self, game: &G, table: &[G::Move], ids: &[i64]) -> Result<Rows, usize> {
        assert_eq!(ids.len(), self.slots.len(), "each game needs one move");
        let is_illegal = |(slot, &id): (&Slot<G>, &i64)| {
            !u16::try_from(id).is_ok_and(|id| slot.legal.contains(&id))
        };
        match self.slots.iter().zip(ids).position(is_illegal) {
            Some(number) => Err(number),
            None => Ok(self.advance(game, &|number| Some(table[ids[number] as usize]))),
        }
    }

    fn advance(&mut self, game: &G, decision: &Decisions<G>) -> Rows {
        let (games, players) = (self.slots.len(), game.players());
        let mut rows = Rows {
            observations: self.observations.take(),
            masks: self.masks.take(),
            actors: vec![0; games],
            returns: vec![0.0; games * players],
            ended: vec![0; games],
        };
        let mut slots = self.slots.chunks_mut(SHARE).enumerate();
        let mut observations = rows.observations.chunks_mut(SHARE * self.observation_size);
        let mut masks = rows.masks.chunks_mut(SHARE * G::Move::COUNT);
        let mut actors = rows.actors.chunks_mut(SHARE);
        let mut returns = rows.returns.chunks_mut(SHARE * players);
        let mut ended = rows.ended.chunks_mut(SHARE);
        let shares = Mutex::new(iter::from_fn(|| {
            let (number, slots) = slots.next()?;
            Some(Share {
                first: number * SHARE,
                slots,
                observations: observations.next()?,
                masks: masks.next()?,
                actors: actors.next()?,
                returns: returns.next()?,
                ended: ended.next()?,
            })
        }));
        let work = || {
            iter::from_fn(|| shares.lock().ok()?.next())
                .for_each(|share| share.advance(game, decision));
        };
        // The threads end with the step: a standing pool would hang in a process that has forked.
        thread::scope(|scope| {
            for _ in 1..self.threads {
                // If the system has no thread to give, the others take its shares.
                thread::Builder::new().spawn_scoped(scope, work).ok();
            }
            work();
        });
        rows
    }
}

/// The move to make in a game, by the game's number.
type Decisions<'a, G> = dyn Fn(usize) -> Option<<G as Game>::Move> + Sync + 'a;

impl<G: Observation> Share<'_, G> {
    /// Each game's rows are cleared and filled in one go, while they are in the cache.
    fn advance(self, game: &G, decision: &Decisions<G>) {
        let players = game.players();
        let observations = self.observations.chunks_mut(self.observations.len() / self.slots.len());
        let rows = observations.zip(self.masks.chunks_mut(G::Move::COUNT));
        let mut moves = MoveList::default();
        for (number, (slot, (observation, mask))) in self.slots.iter_mut().zip(rows).enumerate() {
            if let Some(chosen) = decision(self.first + number) {
                slot.state.step(game, chosen);
            }
            let (seat, returns) = slot.reach_decision(game);
            if let Some(returns) = returns {
                self.ended[number] = 1;
                let returns = returns.map(|share| share as f32);
                self.returns[number * players..][..players].copy_from_slice(&returns[..players]);
            }
            self.actors[number] = seat.index() as u8;
            clear(observation);
            observe(game, &slot.state, seat, observation);
            slot.state.list_moves(game, &mut moves);
            clear(mask);
            slot.legal.clear();
            slot.legal.extend(moves.iter().map(|legal| {
                let id = legal.index();
                mask[id] = 1;
                id as u16
            }));
        }
    }
}

/// In pieces, because for longer runs `memset` turns to a string instruction that is slow to start
/// and holds up the writes that follow it.
#[inline(never)]
fn clear(row: &mut [u8]) {
    black_box(row).chunks_mut(1024).for_each(|piece| piece.fill(0));
}

impl<G: Game> Slot<G> {
    /// Gives the seat that is to act, and the returns if a game ended on the way.
    #[inline]
    fn reach_decision(&mut self, game: &G) -> (Seat, Option<Returns>) {
        let Self { state, rng, .. } = self;
        let mut returns = None;
        loop {
            match state.actor() {
                Actor::Seat(seat) => return (seat, returns),
                Actor::Chance => state.step(game, game.sample_outcome(state, rng)),
                Actor::Nobody => {
                    assert!(returns.is_none(), "a game ended before any decision");
                    returns = Some(game.returns(state));
                    *state = game.start();
                }
            }
        }
    }
}
