//! From the network's two outputs for each seat to winning chances and margins.

use std::f32::consts::{LN_2, LOG2_E};

use super::{STAGES, Standing};
use crate::engine::{MAX_SEATS, Returns};

/// What it holds for an empty seat means nothing.
type PerSeat = [f32; MAX_SEATS];

/// For each seat: its logit of winning, and the points still to come.
pub type Outputs = [[f32; 2]; MAX_SEATS];

/// What a unit of margin is worth beside a whole win. It keeps a player that is safely ahead, or
/// hopelessly behind, playing for points.
pub const MARGIN_WEIGHT: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Prediction {
    /// Each seat's expected return.
    pub chances: PerSeat,
    /// Each seat's final points, less the mean of all seats; with only one side, that mean.
    pub margins: PerSeat,
}

impl Prediction {
    #[inline(always)]
    pub fn new(outputs: &Outputs, standing: &Standing, sharpness: &[f32; STAGES]) -> Self {
        let (sides, sharpness) = (&standing.sides, sharpness[standing.stage]);
        let margins = margins(standing, per_seat(|seat| standing.points[seat] + outputs[seat][1]));
        let mut strengths = per_seat(|seat| outputs[seat][0] + sharpness * margins[seat]);
        if sides.has_teams {
            // A side's strength is the mean of its members'.
            let own = strengths;
            strengths = per_seat(|seat| {
                let team = (0..MAX_SEATS).filter(|&other| sides.of[other] == sides.of[seat]);
                team.map(|member| own[member] * sides.shares[member]).sum()
            });
        }
        let odds: PerSeat = per_seat(
            #[inline(always)]
            |seat| exponential(strengths[seat]),
        );
        // Players who are all on one side play against the game, whose strength is 0.
        let rivals = if sides.is_cooperative { 1.0 } else { 0.0 };
        let total =
            (0..MAX_SEATS).map(|seat| odds[seat] * sides.shares[seat]).sum::<f32>() + rivals;
        Self { chances: per_seat(|seat| odds[seat] / total), margins }
    }

    /// The truth about a finished game.
    pub fn of_result(returns: Returns, standing: &Standing) -> Self {
        let margins = margins(standing, standing.points);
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
            chances: per_seat(|seat| self.chances[seat] - other.chances[seat]),
            margins: per_seat(|seat| self.margins[seat] - other.margins[seat]),
        }
    }

    /// This prediction, and `times` the other.
    #[inline(always)]
    pub fn plus(&self, times: f32, other: &Self) -> Self {
        Self {
            chances: per_seat(|seat| self.chances[seat] + times * other.chances[seat]),
            margins: per_seat(|seat| self.margins[seat] + times * other.margins[seat]),
        }
    }

    /// `weight` of this prediction, and the rest of `other`.
    #[inline]
    pub fn blend(&self, weight: f32, other: &Self) -> Self {
        let mix = |ours: PerSeat, theirs: PerSeat| {
            per_seat(|seat| weight * ours[seat] + (1.0 - weight) * theirs[seat])
        };
        Self {
            chances: mix(self.chances, other.chances),
            margins: mix(self.margins, other.margins),
        }
    }
}

/// As `std::array::from_fn`, which is too large to be inlined into vectorised code.
#[inline(always)]
fn per_seat(value: impl Fn(usize) -> f32) -> PerSeat {
    [value(0), value(1), value(2), value(3), value(4)]
}

#[inline(always)]
fn margins(standing: &Standing, points: PerSeat) -> PerSeat {
    let mean = per_seat(|seat| if seat < standing.players { points[seat] } else { 0.0 })
        .iter()
        .sum::<f32>()
        / standing.players as f32;
    per_seat(|seat| if standing.sides.is_cooperative { mean } else { points[seat] - mean })
}

/// `e` to a power between -40 and 40, to five digits. It is plain arithmetic, so that it is the
/// same on every processor, and several times quicker than `libm`.
#[inline(always)]
pub fn exponential(power: f32) -> f32 {
    // e^x = 2^n * e^r, where r is at most ln(2) / 2 in size.
    let power = power.clamp(-40.0, 40.0);
    let biased_n = (power * LOG2_E + 127.5) as i32;
    let r = power - (biased_n - 127) as f32 * LN_2;
    let series = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    series.iter().fold(0.0, |sum, term| sum * r + term) * f32::from_bits((biased_n as u32) << 23)
}
