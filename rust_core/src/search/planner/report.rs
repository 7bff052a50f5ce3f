//! What the planner has found so far: its best plan, and the worth of each first move.

use super::{Planner, Step, log_odds};
use crate::engine::{Finite, Game};
use crate::search::MoveStatistics;

/// Taken from the utility of every move that does not start the best plan.
const RUNNER_UP: f64 = 1e-6;

impl<G: Game> Planner<G> {
    /// The moves of the best whole plan so far, but for the passes at its end.
    pub fn best_plan(&self) -> Vec<G::Move> {
        let (mut plan, mut worths) = (Vec::new(), Worths::of(self));
        let mut place = Some(0);
        while let Some((worth, step)) = place.and_then(|place| worths.best_step(place)) {
            plan.extend(&self.stepper.trail[step.moves.clone()]);
            place = step.onward.filter(|_| !step.ends_plan || worth.chance > step.judged);
        }
        plan
    }

    /// Each move's value is that of its best whole plan, or what it looked like at first if that is
    /// more. But once a round is complete, no such promise outranks the best whole plan that spends
    /// no reserve at once: a player who holds the reserve back must find that plan next in line.
    pub fn root(&self) -> Vec<MoveStatistics> {
        let mut worths = Worths::of(self);
        let steps: Vec<_> = self.positions[0].all_steps().map(|step| &self.steps[step]).collect();
        let first_move = |step: &Step| self.stepper.trail[step.moves.start];
        let thrifty = steps.iter().filter(|step| !self.reserves.contains(&first_move(step)));
        let plans = thrifty.filter_map(|step| worths.step(step));
        let best = plans.reduce(|best, plan| if plan > best { plan } else { best });
        let best = best.filter(|_| self.is_as_wide_as(1));
        let mut reports: Vec<MoveStatistics> = Vec::new();
        for step in steps {
            let planned = worths.step(step);
            let chance = planned.map_or(step.judged, |plan| plan.chance.max(step.judged));
            let (value, utility) = match (best, planned) {
                (None, _) => (chance, log_odds(chance)),
                (Some(best), Some(plan)) if plan >= best => (plan.chance, log_odds(plan.chance)),
                (Some(best), _) => {
                    let chance = chance.min(best.chance);
                    (chance, log_odds(chance) - RUNNER_UP)
                }
            };
            let id = first_move(step).index();
            let report = MoveStatistics { id, visits: 1, value: value.into(), utility };
            match reports.iter_mut().find(|known| known.id == id) {
                Some(known) if known.utility < utility => *known = report,
                Some(_) => {}
                None => reports.push(report),
            }
        }
        reports
    }
}

/// The best way on from a step or a position.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Worth {
    chance: f32,
    /// Less for each move, so that of two equal plans the shorter wins.
    brevity: i32,
}

/// The best whole plan from each position, worked out once, however many ways lead there.
struct Worths<'a, G: Game> {
    planner: &'a Planner<G>,
    known: Vec<Option<Option<(Worth, &'a Step)>>>,
}

impl<'a, G: Game> Worths<'a, G> {
    fn of(planner: &'a Planner<G>) -> Self {
        Self { planner, known: vec![None; planner.positions.len()] }
    }

    fn best_step(&mut self, place: usize) -> Option<(Worth, &'a Step)> {
        if let Some(known) = self.known[place] {
            return known;
        }
        let mut best: Option<(Worth, &Step)> = None;
        let (steps, position) = (&self.planner.steps, &self.planner.positions[place]);
        for step in position.all_steps() {
            let step = &steps[step];
            if let Some(worth) = self.step(step)
                && best.is_none_or(|(best, _)| worth > best)
            {
                best = Some((worth, step));
            }
        }
        self.known[place] = Some(best);
        best
    }

    fn step(&mut self, step: &Step) -> Option<Worth> {
        let here = step.ends_plan.then_some(Worth { chance: step.judged, brevity: 0 });
        let onward = step.onward.and_then(|place| self.best_step(place)).map(|(worth, _)| worth);
        let best = if onward > here { onward } else { here }?;
        Some(Worth { brevity: best.brevity - step.moves.len() as i32, ..best })
    }
}
