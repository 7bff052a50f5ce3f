//! What a position is worth to a team.

use crate::network::Prediction;

/// The log-odds level off at this distance from 0 and 1, where a network knows them least well.
const DOUBT: f32 = 0.003;
/// What a unit of margin is worth in log-odds. It decides once those have levelled off.
const MARGIN_WEIGHT: f32 = 0.3;
/// The utility of a game that has been won, and less that of one that has been lost.
const SETTLED: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    pub chance: f32,
    /// What the team can expect to have in hand at the end, or to fall short by.
    pub margin: f32,
}

impl Worth {
    pub fn of(prediction: &Prediction) -> Self {
        Self { chance: prediction.chances[0], margin: prediction.margins[0] }
    }

    pub fn is_won(self) -> bool {
        self.chance == 1.0
    }

    /// What the planner maximises. Any win beats any hope, and any hope beats a loss.
    #[inline]
    pub fn utility(self) -> f32 {
        if self.is_won() {
            SETTLED
        } else if self.chance == 0.0 {
            MARGIN_WEIGHT * self.margin - SETTLED
        } else {
            self.smooth_utility()
        }
    }

    /// The same without the leaps at a win and a loss, for a mean over several games.
    #[inline]
    pub fn smooth_utility(self) -> f32 {
        let doubt = DOUBT;
        libm::logf((self.chance + doubt) / (1.0 - self.chance + doubt))
            + MARGIN_WEIGHT * self.margin
    }

    /// This worth, and `times` the other.
    #[inline]
    pub fn plus(self, times: f32, other: Self) -> Self {
        Self {
            chance: self.chance + times * other.chance,
            margin: self.margin + times * other.margin,
        }
    }
}
