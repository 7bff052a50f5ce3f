//! What the planner has found so far: its best plan, and the worth of each first move.

use super::{Planner, Planning, Step, log_odds};
use crate::engine::{Finite, Game};
use crate::search::MoveStatistics;

/// Taken from the utility of every move that does not start the best plan.
const RUNNER_UP: f64 = 1e-6;

impl<G: Planning> Planner<G> {
    /// The moves of the best whole plan so far, but for the passes at its end.
    pub fn best_plan(&self) -> Vec<G::Move> {
        let mut values = PlanValues::of(self);
        let first = values.best_step(0);
        values.follow(first)
    }

    /// The same among the plans that start with this move; the move alone if none is whole yet.
    pub fn plan_from(&self, first: usize) -> Vec<G::Move> {
        let mut values = PlanValues::of(self);
        let starts_so = |step: &&Step| self.stepper.move_buffer[step.moves.start].index() == first;
        let steps = self.positions[0].all_steps().map(|step| &self.steps[step]).filter(starts_so);
        match values.best_of(steps) {
            None => vec![G::Move::from_index(first)],
            first => values.follow(first),
        }
    }

    /// Each move's value is that of its best whole plan, or what it looked like at first if that is
    /// more. But once a round is complete, no such promise outranks the best whole plan that spends
    /// no reserve at once: a player who holds the reserve back must find that plan next in line.
    pub fn root(&self) -> Vec<MoveStatistics> {
        let mut values = PlanValues::of(self);
        let steps: Vec<_> = self.positions[0].all_steps().map(|step| &self.steps[step]).collect();
        let first_move = |step: &Step| self.stepper.move_buffer[step.moves.start];
        let thrifty = steps.iter().filter(|step| !self.reserves.contains(&first_move(step)));
        let plans = thrifty.filter_map(|step| values.step(step));
        let best = plans.reduce(|best, plan| if plan > best { plan } else { best });
        let best = best.filter(|_| self.is_as_wide_as(1));
        let mut reports: Vec<MoveStatistics> = Vec::new();
        for step in steps {
            let planned = values.step(step);
            let chance = planned.map_or(step.value, |plan| plan.chance.max(step.value));
            let (value, utility) = match (best, planned) {
                (None, _) => (chance, log_odds(chance)),
                (Some(best), Some(plan)) if plan >= best => (plan.chance, log_odds(plan.chance)),
                (Some(best), _) => {
                    let chance = chance.min(best.chance);
                    (chance, log_odds(chance) - RUNNER_UP)
                }
            };
            let id = first_move(step).index();
            let plies = planned.filter(|plan| plan.chance == 1.0).map(|won| -won.brevity as u16);
            let report =
                MoveStatistics { id, visits: 1, value: value.into(), utility, margin: None, plies };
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
struct PlanValue {
    chance: f32,
    /// Less for each move, so that of two equal plans the shorter wins.
    brevity: i32,
}

/// The best whole plan from each position, worked out once, however many ways lead there.
struct PlanValues<'a, G: Game> {
    planner: &'a Planner<G>,
    known: Vec<Option<Option<(PlanValue, &'a Step)>>>,
}

impl<'a, G: Game> PlanValues<'a, G> {
    fn of(planner: &'a Planner<G>) -> Self {
        Self { planner, known: vec![None; planner.positions.len()] }
    }

    fn best_step(&mut self, place: usize) -> Option<(PlanValue, &'a Step)> {
        if let Some(known) = self.known[place] {
            return known;
        }
        let (steps, position) = (&self.planner.steps, &self.planner.positions[place]);
        let best = self.best_of(position.all_steps().map(|step| &steps[step]));
        self.known[place] = Some(best);
        best
    }

    fn best_of(&mut self, steps: impl Iterator<Item = &'a Step>) -> Option<(PlanValue, &'a Step)> {
        let mut best: Option<(PlanValue, &Step)> = None;
        for step in steps {
            if let Some(plan) = self.step(step)
                && best.is_none_or(|(best, _)| plan > best)
            {
                best = Some((plan, step));
            }
        }
        best
    }

    /// The moves of this step, and of the best plan after it.
    fn follow(&mut self, mut next: Option<(PlanValue, &'a Step)>) -> Vec<G::Move> {
        let mut moves = Vec::new();
        while let Some((plan, step)) = next {
            moves.extend(&self.planner.stepper.move_buffer[step.moves.clone()]);
            let place = step.onward.filter(|_| !step.ends_plan || plan.chance > step.value);
            next = place.and_then(|place| self.best_step(place));
        }
        moves
    }

    fn step(&mut self, step: &Step) -> Option<PlanValue> {
        let here = step.ends_plan.then_some(PlanValue { chance: step.value, brevity: 0 });
        let onward = step.onward.and_then(|place| self.best_step(place)).map(|(plan, _)| plan);
        let best = if onward > here { onward } else { here }?;
        Some(PlanValue { brevity: best.brevity - step.moves.len() as i32, ..best })
    }
}
