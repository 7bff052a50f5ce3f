//! The Python classes for networks and their training.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::classes::{Game, State};
use super::erased::AnyGame;
use super::faults::{SpringtideError, checked, guarded};
use crate::engine::{Instructions, Rng};
use crate::network::{self, Pupil, Shape, Tensors};
use crate::training::{self, Descent, Samples, SelfPlay};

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

    #[staticmethod]
    fn instructions() -> Vec<&'static str> {
        Instructions::available().into_iter().map(Instructions::name).collect()
    }

    fn to_file(&self, stamp: &str) -> Vec<u8> {
        self.weights.to_file(stamp)
    }

    #[pyo3(signature = (states, instructions=None))]
    fn predict(
        &self,
        states: Vec<PyRef<State>>,
        instructions: Option<&str>,
    ) -> PyResult<Vec<(Vec<f32>, Vec<f32>)>> {
        let mut available = Instructions::available().into_iter();
        let chosen = available.rfind(|one| instructions.is_none_or(|name| name == one.name()));
        let chosen = chosen.ok_or_else(|| SpringtideError::new_err("no such instructions here"))?;
        let Some(first) = states.first() else { return Ok(Vec::new()) };
        let players = first.0.players();
        let mut reader = first.0.reader(chosen, self.fitting(first.0.shape())?);
        guarded(|| {
            let predictions = states.iter().map(|state| state.0.predict(&mut reader));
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
    pupil: Box<Pupil>,
    #[pyo3(get)]
    stamp: String,
}

#[pymethods]
impl Trainer {
    #[new]
    fn new(line_ups: Vec<PyRef<Game>>, seed: u128, checkpoint: Option<&[u8]>) -> PyResult<Self> {
        let line_ups: Vec<_> = line_ups.iter().map(|game| game.erased()).collect();
        let first = line_ups.first().ok_or_else(|| SpringtideError::new_err("no line-up"))?;
        let (pupil, stamp) = match checkpoint {
            Some(file) => checked(|| Pupil::from_file(file))?,
            None => {
                let (shape, general) = (first.shape(), first.general_shape());
                (
                    Pupil::new(training::fresh_weights(shape, general, &mut Rng::new(seed))),
                    String::new(),
                )
            }
        };
        line_ups.iter().try_for_each(|game| require_shape(pupil.steady.shape(), game.shape()))?;
        Ok(Self { line_ups, pupil: Box::new(pupil), stamp })
    }

    fn checkpoint(&self, stamp: &str) -> Vec<u8> {
        self.pupil.to_file(stamp)
    }

    fn network(&self, stamp: String) -> Network {
        Network { weights: Arc::new(self.pupil.steady.quantised()), stamp }
    }

    fn train(&mut self, py: Python, batch: Batch, lesson: Lesson) -> PyResult<f64> {
        let train = || {
            let games = self.play_games(&batch, &lesson);
            self.learn_from(&games, &batch, &lesson)
        };
        py.detach(|| guarded(train))
    }

    /// The first half of `train`, for another process to do.
    fn self_play(&self, py: Python, batch: Batch, lesson: Lesson) -> PyResult<Vec<u8>> {
        let play = || postcard::to_stdvec(&self.play_games(&batch, &lesson));
        py.detach(|| checked(|| play().map_err(|fault| fault.to_string())))
    }

    /// The second half of `train`, from what `self_play` gave for each part of the batch.
    fn learn(
        &mut self,
        py: Python,
        batch: Batch,
        lesson: Lesson,
        parts: Vec<PyBackedBytes>,
    ) -> PyResult<f64> {
        let learn = || {
            let mut games = Vec::new();
            for part in &parts {
                let played: Vec<Samples> = postcard::from_bytes(part)
                    .map_err(|fault| format!("these are not games of self-play: {fault}"))?;
                games.extend(played);
            }
            Ok(self.learn_from(&games, &batch, &lesson))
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
        let shape = self.pupil.steady.shape();
        let networks = [challenger.fitting(shape)?, holder.fitting(shape)?];
        let play =
            || batch.play(&self.line_ups, |game, lap, rng| game.contest(networks, lap, rng).into());
        py.detach(|| guarded(play))
    }
}

impl Trainer {
    /// This may use only what a checkpoint holds, since a cluster's workers have no more.
    fn play_games(&self, batch: &Batch, lesson: &Lesson) -> Vec<Samples> {
        let &Lesson { lambda_, exploring, noise, wandering, taught, credit, width, .. } = lesson;
        let settings =
            SelfPlay { lambda: lambda_, exploring, noise, wandering, taught, credit, width };
        let network = Arc::new(self.pupil.steady.quantised());
        batch.play(&self.line_ups, |game, _, rng| game.self_play(&network, settings, rng))
    }

    fn learn_from(&mut self, games: &[Samples], batch: &Batch, lesson: &Lesson) -> f64 {
        let general = self.line_ups[0].general_shape();
        let rng = &mut Rng::new(!batch.seed);
        let descent =
            Descent { rate: lesson.rate, smoothing: lesson.smoothing, decay: lesson.decay };
        let loss = training::learn(&mut self.pupil.latest, general, games, descent, rng);
        self.pupil.settle(lesson.memory);
        loss
    }
}

#[derive(FromPyObject)]
struct Lesson {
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
        let next = AtomicUsize::new(self.first);
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let one = |number: usize| {
                let rng = &mut Rng::new(self.seed.wrapping_add(number as u128));
                (
                    number,
                    play(line_ups[number % line_ups.len()].as_ref(), number / line_ups.len(), rng),
                )
            };
            numbers
                .take_while(|&number| number < self.first + self.games)
                .map(one)
                .collect::<Vec<_>>()
        };
        let mut results = std::thread::scope(|scope| {
            let others: Vec<_> = (1..self.threads).map(|_| scope.spawn(work)).collect();
            let mut results = work();
            for other in others {
                results.extend(other.join().expect("a game could not be played"));
            }
            results
        });
        results.sort_unstable_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
