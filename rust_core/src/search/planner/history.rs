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
pub struct History(FxHashMap<usize, MoveScore>);

impl History {
    /// Takes the id and the log-odds of each move that was tried in one position.
    pub fn note(&mut self, tried: &[(usize, f64)]) {
        let best = tried.iter().fold(f64::MIN, |best, &(_, odds)| odds.max(best));
        for &(id, odds) in tried {
            let shortfall = best - odds;
            let score = self.0.entry(id).or_insert(MoveScore { tries: 0.0, shortfall });
            score.tries += 1.0;
            score.shortfall = score.shortfall.min(shortfall);
        }
    }

    pub fn is_poor(&self, id: usize) -> bool {
        self.0.get(&id).is_some_and(|seen| seen.shortfall * seen.tries * seen.tries > PATIENCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_poor_the_sooner_the_worse_it_does_and_never_after_it_has_been_best() {
        let (mut history, mut poor) = (History::default(), Vec::new());
        history.note(&[(0, 0.0)]);
        for _ in 0..4 {
            history.note(&[(0, -5.0), (1, 1.0), (2, 0.9), (3, 0.5), (4, -1.0)]);
            poor.push((0..6).filter(|&id| history.is_poor(id)).collect::<Vec<_>>());
        }
        assert_eq!(poor, [vec![4], vec![3, 4], vec![3, 4], vec![2, 3, 4]]);
    }
}
