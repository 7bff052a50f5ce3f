//! NNUE-style inference. Positions met in a row differ in few inputs, so only those rows are added
//! to the accumulator or taken from it. It holds integers, so no answer depends on earlier ones.

use std::hint::black_box;
use std::sync::Arc;

use super::{
    Activation, Block, Changes, Features, HIDDEN, INPUT_SCALE, Inputs, Memo, Network, OUTPUT_SCALE,
    Outputs, Prediction, Row, Shape, key_of,
};
use crate::engine::{Actor, Game, MAX_SEATS, State};
use crate::simd::simd;

/// Evaluates the positions of one game with one network.
pub struct Inference {
    network: Arc<Network>,
    inputs: Box<Inputs>,
    accumulator: Accumulator,
    /// By their inputs. In a search, a quarter or more of the positions repeat an earlier one's.
    /// With a single block, looking them up costs more than it saves.
    known: Option<Memo<Prediction, 131_072>>,
}

/// The first layer's sums, and the inputs that they were made from.
struct Accumulator {
    blocks: Vec<Sums>,
    shared_on: Vec<u64>,
    seats_on: [Vec<u64>; MAX_SEATS],
    changes: Changes,
}

/// The sums of one block: what every seat is given, and what each has of its own.
struct Sums {
    everyone: Row<i16>,
    own: [Row<i16>; MAX_SEATS],
}

impl Inference {
    /// The network must have the game's [`Shape`].
    pub fn new(game: &impl Game, network: &Arc<Network>) -> Self {
        let Shape { shared, seat } = network.shape();
        let sums = |block: &Block<i16>| Sums { everyone: block.bias, own: Default::default() };
        let blocks: Vec<_> = network.blocks_for(game.players()).map(sums).collect();
        let known = (blocks.len() > 1).then(Memo::default);
        let accumulator = Accumulator {
            blocks,
            shared_on: vec![0; shared.div_ceil(64)],
            seats_on: std::array::from_fn(|_| vec![0; seat.div_ceil(64)]),
            changes: Changes::default(),
        };
        Self {
            network: Arc::clone(network),
            inputs: Box::new(Inputs::new(game)),
            accumulator,
            known,
        }
    }

    /// Another one with the same network.
    pub fn twin(&self, game: &impl Game) -> Self {
        Self::new(game, &self.network)
    }

    /// The inputs of the last position evaluated.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    pub fn predict<G: Features>(&mut self, game: &G, state: &State<G>) -> Prediction {
        self.predict_by(forward, game, state)
    }

    /// The same without vector instructions, for tests to compare with.
    pub fn predict_portably<G: Features>(&mut self, game: &G, state: &State<G>) -> Prediction {
        self.predict_by(plain_forward, game, state)
    }

    #[inline(always)]
    fn predict_by<G: Features>(
        &mut self,
        forward: impl Fn(&Network, &Inputs, &mut Accumulator) -> Prediction,
        game: &G,
        state: &State<G>,
    ) -> Prediction {
        game.inputs(state, &mut self.inputs);
        if state.actor() == Actor::Nobody {
            return Prediction::of_result(game.returns(state), &self.inputs.standing);
        }
        let Self { network, inputs, accumulator, known } = self;
        let Some(known) = known else { return forward(network, inputs, accumulator) };
        let (stage, points) =
            (inputs.standing.stage as u64, inputs.standing.points.map(f32::to_bits));
        let [a, b, c, d, e] = points.map(u64::from);
        let key = key_of([inputs.key(), a | b << 32, c | d << 32, e | stage << 32]);
        *known.get(key, |prediction| *prediction = forward(network, inputs, accumulator))
    }
}

simd! {
    fn forward(network: &Network, inputs: &Inputs, accumulator: &mut Accumulator) -> Prediction {
        plain_forward(network, inputs, accumulator)
    }
}

#[inline(always)]
fn plain_forward(network: &Network, inputs: &Inputs, accumulator: &mut Accumulator) -> Prediction {
    let (players, changes) = (inputs.standing.players, &mut accumulator.changes);
    changes.find(0, &mut accumulator.shared_on, inputs.shared.words());
    for seat in 0..players {
        changes.find(1 + seat, &mut accumulator.seats_on[seat], inputs.seats[seat].words());
    }
    let mut outputs = Outputs::default();
    let ceiling = (network.activation.ceiling() * INPUT_SCALE) as i16;
    for (block, sums) in network.blocks_for(players).zip(&mut accumulator.blocks) {
        sums.update(block, changes, players);
        for (output, own) in outputs[..players].iter_mut().zip(&sums.own) {
            let mut hidden = sums.everyone;
            for (unit, &own) in hidden.0.iter_mut().zip(&own.0) {
                *unit = unit.wrapping_add(own).max(0).min(ceiling);
            }
            if network.activation == Activation::Squared {
                hidden.0.iter_mut().for_each(|unit| *unit = square(*unit));
            }
            // Otherwise the compiler widens the weights once for all seats, and runs out of registers.
            let [logit, to_come] = black_box(&block.output);
            *output = [output[0] + dot(&hidden, logit), output[1] + dot(&hidden, to_come)];
        }
    }
    Prediction::new(&outputs, &inputs.standing, &network.sharpness)
}

impl Sums {
    #[inline(always)]
    fn update(&mut self, block: &Block<i16>, changes: &Changes, players: usize) {
        // These copies stay in registers.
        let mut everyone = self.everyone;
        for &(input, sign) in changes.shared() {
            add(&mut everyone, &block.shared[usize::from(input)], sign);
        }
        for seat in 0..players {
            let mut own = self.own[seat];
            for &(input, sign) in changes.of_seat(seat) {
                let [for_everyone, for_own] = &block.seat[usize::from(input)];
                add(&mut everyone, for_everyone, sign);
                add(&mut own, for_own, sign);
            }
            self.own[seat] = own;
        }
        self.everyone = everyone;
    }
}

/// Divided by [`INPUT_SCALE`]. As the high half of a product, this is one vector instruction.
#[inline(always)]
fn square(unit: i16) -> i16 {
    let scaled = u32::from((unit as u16) << 3);
    ((scaled * scaled) >> 16) as i16
}

#[inline(always)]
fn add(sums: &mut Row<i16>, row: &Row<i16>, sign: i16) {
    for unit in 0..HIDDEN {
        sums.0[unit] = sums.0[unit].wrapping_add(row.0[unit].wrapping_mul(sign));
    }
}

#[inline(always)]
fn dot(hidden: &Row<i16>, weights: &Row<i16>) -> f32 {
    let mut sum = 0i32;
    for unit in 0..HIDDEN {
        sum = sum.wrapping_add(i32::from(hidden.0[unit]) * i32::from(weights.0[unit]));
    }
    sum as f32 / (INPUT_SCALE * OUTPUT_SCALE)
}
