//! What the planner has found so far: its best plan, and the worth of each first move.

use super::{Planner, Planning, Step, Worth};
use crate::engine::{Finite, Game};
use crate::search::MoveStatistics;

/// Taken from the utility of every move that does not start the best plan.
const RUNNER_UP: f64 = 1e-6;

/// The best whole plan that starts with some move.
pub struct Plan<G: Game> {
    /// But for the passes at its end.
    pub moves: Vec<G::Move>,
    /// The key of the position where it ends.
    pub end: u64,
    pub worth: Worth,
    /// With its correction, and less its restraints.
    pub utility: f32,
}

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
        let steps = self.first_steps().filter(|step| self.first_move(step).index() == first);
        match values.best_of(steps) {
            None => vec![G::Move::from_index(first)],
            first => values.follow(first),
        }
    }

    /// The best plan of each first step, best first, but none that ends as a better one does.
    pub fn rival_plans(&self, most: usize) -> Vec<Plan<G>> {
        let mut values = PlanValues::of(self);
        let mut found: Vec<_> =
            self.first_steps().filter_map(|one| values.best_of([one])).collect();
        found.sort_by(|(one, _), (other, _)| other.utility.total_cmp(&one.utility));
        let mut plans: Vec<Plan<G>> = Vec::new();
        for (value, step) in found {
            if plans.len() < most && plans.iter().all(|plan| plan.end != value.end) {
                let PlanValue { utility, worth, end, .. } = value;
                plans.push(Plan { moves: values.follow(Some((value, step))), end, worth, utility });
            }
        }
        plans
    }

    /// Each move is worth its best whole plan, or its best unfinished one if that is more. But
    /// once a round is complete, no such promise outranks the best whole plan that spends no
    /// reserve at once: a player who holds the reserve back must find that plan next in line.
    ///
    /// The restraint of the move itself is left for that player to weigh.
    pub fn root(&self) -> Vec<MoveStatistics> {
        let mut values = PlanValues::of(self);
        let mut hopes = PlanValues { counts_unfinished: true, ..PlanValues::of(self) };
        let is_restrained = |step: &Step| step.restraint > 0.0 && !self.starts_by_passing(step);
        let thrifty = values.best_of(self.first_steps().filter(|step| !is_restrained(step)));
        let best = thrifty.map(|(plan, _)| plan).filter(|_| self.is_as_wide_as(1));
        let mut reports: Vec<MoveStatistics> = Vec::new();
        for step in self.first_steps() {
            let planned =
                if is_restrained(step) { values.unrestrained(step) } else { values.step(step) };
            let is_best = planned.zip(best).is_some_and(|(plan, best)| !best.beats(&plan));
            let hope = hopes.unrestrained(step).expect("a step is at least an unfinished plan");
            let mut value = match planned {
                Some(plan) if is_best || step.end.is_some() || !hope.beats(&plan) => plan,
                _ => hope,
            };
            if let Some(best) = best.filter(|best| !is_best && value.beats(best)) {
                value = best;
            }
            let won = planned.filter(|plan| plan.worth.is_won());
            let report = MoveStatistics {
                id: self.first_move(step).index(),
                visits: 1,
                value: if won.is_some() { 1.0 } else { value.chance() },
                utility: f64::from(value.utility) - if is_best { 0.0 } else { RUNNER_UP },
                margin: Some(f64::from(value.worth.margin * G::POINTS_PER_UNIT)),
                plies: won.map(|plan| plan.length),
            };
            let merit = |one: &MoveStatistics| (one.plies.map(|plies| !plies), one.utility);
            match reports.iter_mut().find(|known| known.id == report.id) {
                Some(known) if merit(known) < merit(&report) => *known = report,
                Some(_) => {}
                None => reports.push(report),
            }
        }
        reports
    }

    fn first_steps(&self) -> impl Iterator<Item = &Step> {
        self.positions[0].all_steps().map(|step| &self.steps[step])
    }

    fn first_move(&self, step: &Step) -> G::Move {
        self.stepper.move_buffer[step.moves.start]
    }

    fn starts_by_passing(&self, step: &Step) -> bool {
        Some(self.first_move(step)) == self.first_pass
    }
}

/// The best way on from a step or a position.
#[derive(Clone, Copy)]
struct PlanValue {
    utility: f32,
    /// The part of the utility that comes from looking past the draw.
    correction: f32,
    worth: Worth,
    end: u64,
    /// Its moves.
    length: u16,
}

impl PlanValue {
    fn at(step: &Step) -> Self {
        let Step { utility, worth, end, .. } = *step;
        Self { utility, correction: 0.0, worth, end: end.unwrap_or_default(), length: 0 }
    }

    /// Of two equal plans the shorter wins, so that no pawn goes there and back.
    fn beats(&self, other: &Self) -> bool {
        (self.utility, other.length) > (other.utility, self.length)
    }

    fn chance(&self) -> f64 {
        let (chance, factor) = (f64::from(self.worth.chance), libm::exp(self.correction.into()));
        chance * factor / (chance * factor + (1.0 - chance))
    }
}

/// The best whole plan from each position, worked out once, however many ways lead there.
struct PlanValues<'a, G: Game> {
    planner: &'a Planner<G>,
    /// Whether a plan may also stop at a position that has yet to be expanded.
    counts_unfinished: bool,
    known: Vec<Option<Option<(PlanValue, &'a Step)>>>,
}

impl<'a, G: Game> PlanValues<'a, G> {
    fn of(planner: &'a Planner<G>) -> Self {
        Self { planner, counts_unfinished: false, known: vec![None; planner.positions.len()] }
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

    fn best_of(
        &mut self,
        steps: impl IntoIterator<Item = &'a Step>,
    ) -> Option<(PlanValue, &'a Step)> {
        let mut best: Option<(PlanValue, &Step)> = None;
        for step in steps {
            if let Some(plan) = self.step(step)
                && best.is_none_or(|(best, _)| plan.beats(&best))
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
            let place = step.onward.filter(|_| usize::from(plan.length) > step.moves.len());
            next = place.and_then(|place| self.best_step(place));
        }
        moves
    }

    /// No reserve is too dear for a win.
    fn step(&mut self, step: &Step) -> Option<PlanValue> {
        let plan = self.unrestrained(step)?;
        let restraint = if plan.worth.is_won() { 0.0 } else { step.restraint };
        Some(PlanValue { utility: plan.utility - restraint, ..plan })
    }

    fn unrestrained(&mut self, step: &Step) -> Option<PlanValue> {
        let here = step.end.map(|end| {
            let correction = self.planner.corrections.get(&end).copied().unwrap_or_default();
            PlanValue { utility: step.utility + correction, correction, ..PlanValue::at(step) }
        });
        let onward = step.onward.and_then(|place| self.best_step(place)).map(|(plan, _)| plan);
        let best = match (here, onward) {
            (Some(here), Some(onward)) if onward.beats(&here) => onward,
            _ => here.or(onward).or(self.counts_unfinished.then(|| PlanValue::at(step)))?,
        };
        Some(PlanValue { length: best.length + step.moves.len() as u16, ..best })
    }
}
