//! The Python classes for networks and their training.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::classes::{Game, State};
use super::erased::AnyGame;
use super::faults::{SpringtideError, checked, guarded};
use crate::engine::Rng;
use crate::network::{self, Shape, Tensors};
use crate::training::{self, Descent, Samples, SelfPlay, TrainingWeights};

#[pyclass(frozen, module = "springtide._core")]
pub struct Network {
    weights: Arc<network::Network>,
    #[pyo3(get)]
    stamp: String,
}

impl Network {
    /// The weights, if they have a row for each of these inputs.
    pub fn fitting(&self, shape: Shape) -> PyResult<&Arc<network::Network>> {
        require_shape(self.weights.shape(), shape).map(|()| &self.weights)
    }
}

fn require_shape(found: Shape, wanted: Shape) -> PyResult<()> {
    if found == wanted {
        Ok(())
    } else {
        Err(SpringtideError::new_err("the network does not have this game's inputs"))
    }
}

#[pymethods]
impl Network {
    #[new]
    fn new(file: &[u8]) -> PyResult<Self> {
        let (weights, stamp) = checked(|| Tensors::from_file(file))?;
        Ok(Self { weights: Arc::new(weights), stamp })
    }

    fn to_file(&self, stamp: &str) -> Vec<u8> {
        self.weights.to_file(stamp)
    }

    #[pyo3(signature = (states, portable=false))]
    fn predict(
        &self,
        states: Vec<PyRef<State>>,
        portable: bool,
    ) -> PyResult<Vec<(Vec<f32>, Vec<f32>)>> {
        let Some(first) = states.first() else { return Ok(Vec::new()) };
        let players = first.0.players();
        let mut inference = first.0.inference(self.fitting(first.0.shape())?);
        guarded(|| {
            let predictions = states.iter().map(|state| state.0.predict(&mut inference, portable));
            predictions
                .map(|p| (p.chances[..players].to_vec(), p.margins[..players].to_vec()))
                .collect()
        })
    }
}

#[pyclass(module = "springtide._core")]
pub struct Trainer {
    /// Games are played in these in turn.
    line_ups: Vec<Arc<dyn AnyGame>>,
    /// Boxed, since Python does not align its objects as the rows need.
    weights: Box<TrainingWeights>,
    #[pyo3(get)]
    stamp: String,
}

#[pymethods]
impl Trainer {
    #[new]
    fn new(line_ups: Vec<PyRef<Game>>, seed: u128, checkpoint: Option<&[u8]>) -> PyResult<Self> {
        let line_ups: Vec<_> = line_ups.iter().map(|game| game.erased()).collect();
        let first = line_ups.first().ok_or_else(|| SpringtideError::new_err("no line-up"))?;
        let (weights, stamp) = match checkpoint {
            Some(file) => checked(|| TrainingWeights::from_file(file))?,
            None => {
                let (shape, general) = (first.shape(), first.general_shape());
                (
                    TrainingWeights::new(training::fresh_weights(
                        shape,
                        general,
                        &mut Rng::new(seed),
                    )),
                    String::new(),
                )
            }
        };
        line_ups
            .iter()
            .try_for_each(|game| require_shape(weights.averaged.shape(), game.shape()))?;
        Ok(Self { line_ups, weights: Box::new(weights), stamp })
    }

    fn checkpoint(&self, stamp: &str) -> Vec<u8> {
        self.weights.to_file(stamp)
    }

    fn network(&self, stamp: String) -> Network {
        Network { weights: Arc::new(self.weights.averaged.quantised()), stamp }
    }

    fn train(
        &mut self,
        py: Python,
        batch: Batch,
        hyperparameters: Hyperparameters,
    ) -> PyResult<f64> {
        let train = || {
            let games = self.play_games(&batch, &hyperparameters);
            self.learn_from(&games, &batch, &hyperparameters)
        };
        py.detach(|| guarded(train))
    }

    /// The first half of `train`, for another process to do.
    fn self_play(
        &self,
        py: Python,
        batch: Batch,
        hyperparameters: Hyperparameters,
    ) -> PyResult<Vec<u8>> {
        let play = || postcard::to_stdvec(&self.play_games(&batch, &hyperparameters));
        py.detach(|| checked(|| play().map_err(|fault| fault.to_string())))
    }

    /// The second half of `train`, from what `self_play` gave for each part of the batch.
    fn learn(
        &mut self,
        py: Python,
        batch: Batch,
        hyperparameters: Hyperparameters,
        parts: Vec<PyBackedBytes>,
    ) -> PyResult<f64> {
        let learn = || {
            let mut games = Vec::new();
            for part in &parts {
                let played: Vec<Samples> = postcard::from_bytes(part)
                    .map_err(|fault| format!("these are not games of self-play: {fault}"))?;
                games.extend(played);
            }
            Ok(self.learn_from(&games, &batch, &hyperparameters))
        };
        py.detach(|| checked(learn))
    }

    fn contest(
        &self,
        py: Python,
        batch: Batch,
        challenger: &Network,
        holder: &Network,
    ) -> PyResult<Vec<(f64, f64)>> {
        let shape = self.weights.averaged.shape();
        let networks = [challenger.fitting(shape)?, holder.fitting(shape)?];
        let play = || {
            batch.play(&self.line_ups, |game, round, rng| game.contest(networks, round, rng).into())
        };
        py.detach(|| guarded(play))
    }
}

impl Trainer {
    /// This may use only what a checkpoint holds, since a cluster's workers have no more.
    fn play_games(&self, batch: &Batch, hyperparameters: &Hyperparameters) -> Vec<Samples> {
        let &Hyperparameters {
            lambda_, exploring, noise, wandering, taught, credit, width, ..
        } = hyperparameters;
        let settings =
            SelfPlay { lambda: lambda_, exploring, noise, wandering, taught, credit, width };
        let network = Arc::new(self.weights.averaged.quantised());
        batch.play(&self.line_ups, |game, _, rng| game.self_play(&network, settings, rng))
    }

    fn learn_from(
        &mut self,
        games: &[Samples],
        batch: &Batch,
        hyperparameters: &Hyperparameters,
    ) -> f64 {
        let general = self.line_ups[0].general_shape();
        let rng = &mut Rng::new(!batch.seed);
        let descent = Descent {
            rate: hyperparameters.rate,
            smoothing: hyperparameters.smoothing,
            decay: hyperparameters.decay,
        };
        let loss = training::learn(&mut self.weights.current, general, games, descent, rng);
        self.weights.update_average(hyperparameters.memory);
        loss
    }
}

#[derive(FromPyObject)]
struct Hyperparameters {
    rate: f32,
    smoothing: f32,
    decay: f32,
    memory: f32,
    lambda_: f32,
    exploring: f64,
    noise: f32,
    wandering: f64,
    taught: bool,
    credit: f32,
    width: u64,
}

#[derive(FromPyObject)]
struct Batch {
    /// The number of its first game, counted over the whole run.
    first: usize,
    games: usize,
    seed: u128,
    threads: usize,
}

impl Batch {
    /// Plays each game with its own generator, so the results are the same on any number of
    /// threads. `play` is also told how often the line-up has come round before.
    fn play<T: Send>(
        &self,
        line_ups: &[Arc<dyn AnyGame>],
        play: impl Fn(&dyn AnyGame, usize, &mut Rng) -> T + Sync,
    ) -> Vec<T> {
        let one = |number: usize| {
            let rng = &mut Rng::new(self.seed.wrapping_add(number as u128));
            play(line_ups[number % line_ups.len()].as_ref(), number / line_ups.len(), rng)
        };
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build();
        let numbers = (self.first..self.first + self.games).into_par_iter().with_max_len(1);
        pool.expect("threads can be started").install(|| numbers.map(one).collect())
    }
}
