//! Many games stepped together, each of which starts again when it ends.

use super::observation::{Observation, observe};
use crate::engine::{Actor, Finite, Game, MoveList, Rng, State};

/// Every game in it waits for a seat's decision: draws and rolls are made on the way.
pub struct Batch<G: Game> {
    states: Vec<State<G>>,
    /// One for each game, so that none depends on how the others are played.
    generators: Vec<Rng>,
    /// The ids of each game's legal moves.
    legal: Vec<Vec<u16>>,
    observation_size: usize,
}

/// Where a batch stands, with a row for each game.
#[derive(Default)]
pub struct Rows {
    /// By the seat that is to act.
    pub observations: Vec<u8>,
    /// 1 for each legal move.
    pub masks: Vec<u8>,
    pub actors: Vec<u8>,
    /// Each seat's, in a game that has just ended, and else 0.
    pub returns: Vec<f32>,
    /// 1 if the game has just ended. The other rows then show the next one.
    pub ended: Vec<u8>,
}

impl<G: Observation> Batch<G> {
    pub fn new(game: &G, games: usize, observation_size: usize, seed: u128) -> (Self, Rows) {
        const { assert!(G::Move::COUNT <= u16::MAX as usize) };
        let generator = |number| Rng::new(seed.wrapping_add(number as u128));
        let mut batch = Self {
            states: vec![game.start(); games],
            generators: (0..games).map(generator).collect(),
            legal: vec![Vec::new(); games],
            observation_size,
        };
        let rows = batch.advance(game, |_, _| {});
        (batch, rows)
    }

    pub fn state(&self, number: usize) -> State<G> {
        self.states[number]
    }

    pub fn random_moves(&self, rng: &mut Rng) -> Vec<i64> {
        self.legal.iter().map(|legal| rng.choose(legal).into()).collect()
    }

    /// Makes a move in each game, by its id in `table`. If any is illegal, none is made, and the
    /// error is the number of the first such game.
    pub fn step(&mut self, game: &G, table: &[G::Move], ids: &[i64]) -> Result<Rows, usize> {
        assert_eq!(ids.len(), self.states.len(), "each game needs one move");
        let is_illegal = |(legal, &id): (&Vec<u16>, &i64)| {
            !u16::try_from(id).is_ok_and(|id| legal.contains(&id))
        };
        match self.legal.iter().zip(ids).position(is_illegal) {
            Some(number) => Err(number),
            None => Ok(self.advance(game, |number, state| {
                state.step(game, table[ids[number] as usize]);
            })),
        }
    }

    /// Each game's rows are cleared and filled in one go, while they are in the cache.
    fn advance(&mut self, game: &G, mut decide: impl FnMut(usize, &mut State<G>)) -> Rows {
        let (games, players) = (self.states.len(), game.players());
        let mut rows = Rows {
            observations: Vec::with_capacity(games * self.observation_size),
            masks: Vec::with_capacity(games * G::Move::COUNT),
            actors: Vec::with_capacity(games),
            returns: vec![0.0; games * players],
            ended: vec![0; games],
        };
        let mut moves = MoveList::default();
        for (number, state) in self.states.iter_mut().enumerate() {
            decide(number, state);
            let seat = loop {
                match state.actor() {
                    Actor::Seat(seat) => break seat,
                    Actor::Chance => {
                        state.step(game, game.sample_outcome(state, &mut self.generators[number]));
                    }
                    Actor::Nobody => {
                        assert_eq!(rows.ended[number], 0, "a game ended before any decision");
                        rows.ended[number] = 1;
                        let returns = game.returns(state).map(|share| share as f32);
                        rows.returns[number * players..][..players]
                            .copy_from_slice(&returns[..players]);
                        *state = game.start();
                    }
                }
            };
            rows.actors.push(seat.index() as u8);
            observe(game, state, seat, new_row(&mut rows.observations, self.observation_size));
            state.list_moves(game, &mut moves);
            let (legal, mask) = (&mut self.legal[number], new_row(&mut rows.masks, G::Move::COUNT));
            legal.clear();
            legal.extend(moves.iter().map(|candidate| candidate.index() as u16));
            legal.iter().for_each(|&id| mask[usize::from(id)] = 1);
        }
        rows
    }
}

#[inline]
fn new_row(rows: &mut Vec<u8>, size: usize) -> &mut [u8] {
    let start = rows.len();
    rows.resize(start + size, 0);
    &mut rows[start..]
}
