//! A history heuristic: how each move has fared beside its alternatives, wherever in one search it
//! was tried.

use rustc_hash::FxHashMap;

/// A move is poor once its least shortfall, times the square of its tries, is more than this.
const PATIENCE: f64 = 1.5;

#[derive(Clone, Copy)]
struct MoveScore {
    tries: f64,
    /// The least by which it has fallen short of the best move beside it.
    shortfall: f64,
}

#[derive(Default)]
pub struct History {
    scores: FxHashMap<usize, MoveScore>,
    /// The id and the utility of each move tried in the position in hand.
    tried: Vec<(usize, f64)>,
}

impl History {
    pub fn try_move(&mut self, id: usize, utility: f64) {
        self.tried.push((id, utility));
    }

    /// Scores the moves that were tried in one position against each other.
    pub fn compare_tried(&mut self) {
        let best = self.tried.iter().fold(f64::MIN, |best, &(_, utility)| utility.max(best));
        for (id, utility) in self.tried.drain(..) {
            let shortfall = best - utility;
            let score = self.scores.entry(id).or_insert(MoveScore { tries: 0.0, shortfall });
            score.tries += 1.0;
            score.shortfall = score.shortfall.min(shortfall);
        }
    }

    pub fn is_poor(&self, id: usize) -> bool {
        self.scores.get(&id).is_some_and(|seen| seen.shortfall * seen.tries * seen.tries > PATIENCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_poor_the_sooner_the_worse_it_does_and_never_after_it_has_been_best() {
        let (mut history, mut poor) = (History::default(), Vec::new());
        history.try_move(0, 0.0);
        history.compare_tried();
        for _ in 0..4 {
            for (id, odds) in [-5.0, 1.0, 0.9, 0.5, -1.0].into_iter().enumerate() {
                history.try_move(id, odds);
            }
            history.compare_tried();
            poor.push((0..6).filter(|&id| history.is_poor(id)).collect::<Vec<_>>());
        }
        assert_eq!(poor, [vec![4], vec![3, 4], vec![3, 4], vec![2, 3, 4]]);
    }
}
