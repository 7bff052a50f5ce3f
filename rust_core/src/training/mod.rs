//! Learning a network by self-play. `ai/training/` owns the schedule, the checkpoints and the
//! choice of which network to keep.

mod chooser;
mod learner;
mod samples;
mod self_play;
mod team_play;

pub use learner::{Descent, fresh_weights, learn};
pub use samples::Samples;
pub use self_play::{SelfPlay, contest, self_play};
