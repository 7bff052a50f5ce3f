//! From the network's two outputs for each seat to winning chances and margins.

use crate::engine::{MAX_SEATS, Returns, STAGES, Standing};

/// For each seat: its edge in winning, and the points still to come.
pub type Outputs = [[f32; 2]; MAX_SEATS];

/// What a unit of margin is worth beside a whole win. It keeps a player that is safely ahead, or
/// hopelessly behind, playing for points.
const MARGIN_WEIGHT: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prediction {
    /// Each seat's expected return.
    pub chances: [f32; MAX_SEATS],
    /// Each seat's final points, less the mean of all seats; with only one side, that mean.
    pub margins: [f32; MAX_SEATS],
}

impl Prediction {
    #[inline]
    pub fn new(outputs: &Outputs, standing: &Standing, sharpness: &[f32; STAGES]) -> Self {
        let seats = 0..standing.players;
        let margins = margins(standing, |seat| standing.points[seat] + outputs[seat][1]);
        // A side's strength is the mean of its members'.
        let mut strengths = [0.0; MAX_SEATS];
        for seat in seats.clone() {
            let strength = outputs[seat][0] + sharpness[standing.stage] * margins[seat];
            strengths[usize::from(standing.sides[seat])] += strength * standing.share(seat);
        }
        let mut odds = [0.0; MAX_SEATS];
        // Players who are all on one side play against the game, whose strength is 0.
        let mut total = if standing.is_cooperative() { 1.0 } else { 0.0 };
        for side in seats.clone().filter(|&side| standing.has_side(side)) {
            odds[side] = libm::expf(strengths[side].clamp(-40.0, 40.0));
            total += odds[side];
        }
        let mut chances = [0.0; MAX_SEATS];
        for seat in seats {
            chances[seat] = odds[usize::from(standing.sides[seat])] / total;
        }
        Self { chances, margins }
    }

    /// The truth about a finished game.
    pub fn of_result(returns: Returns, standing: &Standing) -> Self {
        let margins = margins(standing, |seat| standing.points[seat]);
        Self { chances: returns.map(|result| result as f32), margins }
    }

    /// What a player maximises: its chance, and a little of its margin.
    #[inline]
    pub fn utility(&self, seat: usize) -> f32 {
        self.chances[seat] + MARGIN_WEIGHT * self.margins[seat]
    }

    #[inline]
    pub fn less(&self, other: &Self) -> Self {
        Self {
            chances: std::array::from_fn(|seat| self.chances[seat] - other.chances[seat]),
            margins: std::array::from_fn(|seat| self.margins[seat] - other.margins[seat]),
        }
    }

    /// `weight` of this prediction, and the rest of `other`.
    pub fn blend(&self, weight: f32, other: &Self) -> Self {
        let mix = |ours: [f32; MAX_SEATS], theirs: [f32; MAX_SEATS]| {
            std::array::from_fn(|seat| weight * ours[seat] + (1.0 - weight) * theirs[seat])
        };
        Self {
            chances: mix(self.chances, other.chances),
            margins: mix(self.margins, other.margins),
        }
    }
}

#[inline]
fn margins(standing: &Standing, points: impl Fn(usize) -> f32) -> [f32; MAX_SEATS] {
    let mut margins = [0.0; MAX_SEATS];
    let seated = &mut margins[..standing.players];
    for (seat, margin) in seated.iter_mut().enumerate() {
        *margin = points(seat);
    }
    let mean = seated.iter().sum::<f32>() / standing.players as f32;
    let is_cooperative = standing.is_cooperative();
    for margin in seated {
        *margin = if is_cooperative { mean } else { *margin - mean };
    }
    margins
}
