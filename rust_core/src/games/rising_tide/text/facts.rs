//! What the pictures of Rising Tide show that takes a rule to work out.

use std::collections::BTreeMap;

use serde::Serialize;

use super::prompts;
use crate::engine::Refusal;
use crate::games::rising_tide::RisingTide;
use crate::games::rising_tide::nouns::Objective;
use crate::games::rising_tide::rules::goals::{self, Task};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::view::View;

/// What the rules make of a view.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Facts {
    /// Where the turn stands, such as "before the draw".
    moment: String,
    /// RT-15.2: how each objective in play stands, unless it asks for a structure.
    objectives: BTreeMap<Objective, Progress>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Progress {
    /// The population, water cubes, stations or ports that the objective counts.
    count: usize,
    /// The dikes that its ring still lacks, if it asks for one.
    gaps: usize,
    is_met: bool,
}

impl Facts {
    pub fn of(game: &RisingTide, view: &View) -> Result<Self, Refusal> {
        let state = view.to_state(game)?;
        let progress = |objective| Some((objective, Progress::of(game, state.table(), objective)?));
        let objectives = view.objectives.iter().filter_map(progress).collect();
        Ok(Self { moment: prompts::moment(&state), objectives })
    }
}

impl Progress {
    fn of(game: &RisingTide, table: &Table, objective: Objective) -> Option<Self> {
        let regions = game.objective(objective).regions;
        let shortfall = goals::shortfall(game, table, objective);
        let water = table.water.total_on(regions);
        let (count, gaps) = match goals::task(objective) {
            Task::Build(_) => return None,
            Task::Populate => (table.population.total_on(regions), 0),
            Task::Dry { .. } => (water, shortfall - water),
            Task::Place(piece) => {
                ((table.pieces(piece) & game.regions_of(objective.colour())).len(), 0)
            }
        };
        Some(Self { count, gaps, is_met: shortfall == 0 })
    }
}
