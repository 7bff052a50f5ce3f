//! The Python classes for networks and their training.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::classes::{Game, State};
use super::erased::AnyGame;
use super::faults::{SpringtideError, checked, guarded};
use crate::engine::Rng;
use crate::network::{self, HIDDEN, PlayerCounts, Shape, Tensors};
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

    fn units(&self, players: usize) -> usize {
        HIDDEN * self.weights.blocks_for(players).count()
    }

    fn widened(&self, game: &Game) -> Self {
        let mut weights = network::Network::clone(&self.weights);
        weights.widen(game.erased().shape());
        Self { weights: Arc::new(weights), stamp: self.stamp.clone() }
    }

    fn without_margins(&self) -> Self {
        let mut weights = network::Network::clone(&self.weights);
        weights.clear_margins();
        Self { weights: Arc::new(weights), stamp: self.stamp.clone() }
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
    general: Shape,
    /// The batch that has been played and not yet learned from, with its seed.
    waiting: Option<(Vec<Samples>, u128, Hyperparameters)>,
    losses: Vec<f64>,
    #[pyo3(get)]
    stamp: String,
}

#[pymethods]
impl Trainer {
    /// It starts from a checkpoint, a network, or else fresh weights with so many hidden units.
    #[new]
    fn new(line_ups: Vec<PyRef<Game>>, seed: u128, start: Start) -> PyResult<Self> {
        let line_ups: Vec<_> = line_ups.iter().map(|game| game.erased()).collect();
        let first = line_ups.first().ok_or_else(|| SpringtideError::new_err("no line-up"))?;
        let unstamped = |weights| (TrainingWeights::new(weights), String::new());
        let (mut weights, stamp) = match start {
            Start::Checkpoint(file) => checked(|| TrainingWeights::from_file(&file))?,
            Start::Network(network) => unstamped(network.get().weights.dequantised()),
            Start::Fresh(units, networks) => {
                let mut networks: Vec<_> =
                    networks.iter().map(|one| PlayerCounts::of(one)).collect();
                if networks.len() < 2 {
                    networks = vec![PlayerCounts::ALL];
                }
                let width = units.div_ceil(HIDDEN).max(1);
                let blocks: Vec<_> =
                    networks.into_iter().flat_map(|one| vec![one; width]).collect();
                let (shape, general) = (first.shape(), first.general_shape());
                unstamped(training::fresh_weights(shape, general, &blocks, &mut Rng::new(seed)))
            }
        };
        weights.widen(first.shape());
        line_ups
            .iter()
            .try_for_each(|game| require_shape(weights.averaged.shape(), game.shape()))?;
        let (general, weights) = (first.general_shape(), Box::new(weights));
        Ok(Self { line_ups, weights, general, waiting: None, losses: Vec::new(), stamp })
    }

    fn clear_margins(&mut self) {
        self.weights.current.clear_margins();
        self.weights.averaged.clear_margins();
    }

    fn checkpoint(&self, stamp: &str) -> Vec<u8> {
        self.weights.to_file(stamp)
    }

    fn network(&self, stamp: String) -> Network {
        Network { weights: Arc::new(self.weights.averaged.quantised()), stamp }
    }

    /// Plays a batch while it learns from the one before.
    fn train(
        &mut self,
        py: Python,
        batch: Batch,
        hyperparameters: Hyperparameters,
    ) -> PyResult<()> {
        let train = || {
            let (network, line_ups) = (self.playing_network(), self.line_ups.clone());
            let play = || batch.self_play(&line_ups, &network, &hyperparameters);
            let ((), games) =
                batch.threads().install(|| rayon::join(|| self.learn_waiting(), play));
            self.waiting = Some((games, batch.seed, hyperparameters));
        };
        py.detach(|| guarded(train))
    }

    /// Learns from the batch that waits, and gives the error of each batch since the last call.
    fn catch_up(&mut self, py: Python) -> PyResult<Vec<f64>> {
        py.detach(|| guarded(|| self.learn_waiting()))?;
        Ok(std::mem::take(&mut self.losses))
    }

    /// The playing half of `train`, for another process to do.
    fn self_play(
        &self,
        py: Python,
        batch: Batch,
        hyperparameters: Hyperparameters,
    ) -> PyResult<Vec<u8>> {
        let play = || batch.self_play(&self.line_ups, &self.playing_network(), &hyperparameters);
        let encode = || postcard::to_stdvec(&batch.threads().install(play));
        py.detach(|| checked(|| encode().map_err(|fault| fault.to_string())))
    }

    /// Takes what `self_play` gave for each part of a batch, to learn from it next.
    fn receive(
        &mut self,
        batch: Batch,
        hyperparameters: Hyperparameters,
        parts: Vec<PyBackedBytes>,
    ) -> PyResult<()> {
        checked(|| {
            self.learn_waiting();
            let mut games = Vec::new();
            for part in &parts {
                let played: Vec<Samples> = postcard::from_bytes(part)
                    .map_err(|fault| format!("these are not games of self-play: {fault}"))?;
                games.extend(played);
            }
            self.waiting = Some((games, batch.seed, hyperparameters));
            Ok(())
        })
    }

    fn contest(
        &self,
        py: Python,
        batch: Batch,
        challenger: &Network,
        holder: &Network,
        simulations: u64,
    ) -> PyResult<Vec<(f64, f64)>> {
        let shape = self.weights.averaged.shape();
        let networks = [challenger.fitting(shape)?, holder.fitting(shape)?];
        let play = || {
            batch.play(&self.line_ups, |game, round, rng| {
                game.contest(networks, round, simulations, rng).into()
            })
        };
        py.detach(|| guarded(|| batch.threads().install(play)))
    }
}

impl Trainer {
    /// This may use only what a checkpoint holds, since a cluster's workers have no more.
    fn playing_network(&self) -> Arc<network::Network> {
        Arc::new(self.weights.averaged.quantised())
    }

    fn learn_waiting(&mut self) {
        let Some((games, seed, hyperparameters)) = self.waiting.take() else { return };
        let Hyperparameters { rate, margin_weight, smoothing, decay, memory, .. } = hyperparameters;
        let (general, rng) = (self.general, &mut Rng::new(!seed));
        let descent = Descent { rate, margin_weight, smoothing, decay };
        self.losses.push(training::learn(&mut self.weights, general, &games, descent, rng));
        self.weights.update_average(memory);
    }
}

#[derive(FromPyObject)]
enum Start {
    Checkpoint(PyBackedBytes),
    Network(Py<Network>),
    /// The hidden units of each network, and the numbers of players that each is for.
    Fresh(usize, Vec<Vec<usize>>),
}

#[derive(FromPyObject)]
struct Hyperparameters {
    rate: f32,
    margin_weight: f32,
    smoothing: f32,
    decay: f32,
    memory: f32,
    lambda_: f32,
    exploring: f64,
    noise: f32,
    wandering: f64,
    whims: f64,
    simulations: u64,
    taught: bool,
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
    fn threads(&self) -> ThreadPool {
        ThreadPoolBuilder::new().num_threads(self.threads).build().expect("threads can be started")
    }

    fn self_play(
        &self,
        line_ups: &[Arc<dyn AnyGame>],
        network: &Arc<network::Network>,
        hyperparameters: &Hyperparameters,
    ) -> Vec<Samples> {
        let &Hyperparameters { lambda_: lambda, exploring, noise, wandering, whims, .. } =
            hyperparameters;
        let &Hyperparameters { simulations, taught, .. } = hyperparameters;
        let settings = SelfPlay { lambda, exploring, noise, wandering, whims, simulations, taught };
        self.play(line_ups, |game, _, rng| game.self_play(network, settings, rng))
    }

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
        (self.first..self.first + self.games).into_par_iter().with_max_len(1).map(one).collect()
    }
}
