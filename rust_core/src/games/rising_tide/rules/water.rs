//! RT-5.2, RT-8 and RT-9: degrading, floods, flow and the reach of a station.

use super::turn;
use crate::engine::{Sink, Stack};
use crate::games::rising_tide::agenda::{Phase, Step};
use crate::games::rising_tide::board::{Border, Region, Regions};
use crate::games::rising_tide::events::Event;
use crate::games::rising_tide::nouns::Ending;
use crate::games::rising_tide::pieces::{CAPACITY, Cubes, DEEPEST, Dikes};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{Going, Play, RisingTide};

/// RT-8.1: degrades a region `times` over, then goes on with the turn.
#[inline]
pub fn degrade(play: &mut Play<impl Sink<RisingTide>>, region: Region, times: u8) -> Going {
    for left in (1..=times).rev() {
        let table = play.table();
        let closed = table.dikes.closed_shores(region);
        if let Some(shore) = closed.sole() {
            play.emit(Event::DikeBroke { border: region.border_with(shore) });
        } else if !closed.is_empty() {
            return play.ask(table.active, Step::WeakDike { region, left });
        } else if !table.water.at_least(CAPACITY).contains(region) {
            add(play, region, 1, |_| Event::WaterSeeped { region })?;
        } else {
            // RT-2.7: nothing floods in setup. RT-7.3: one card starts at most one flood.
            if !is_setup(play) {
                flood(play, region)?;
            }
            break;
        }
    }
    turn::after_failure(play)
}

#[inline]
pub fn break_dike(
    play: &mut Play<impl Sink<RisingTide>>,
    border: Border,
    region: Region,
    left: u8,
) -> Going {
    play.emit(Event::DikeBroke { border });
    degrade(play, region, left - 1)
}

/// RT-8.2
fn flood(play: &mut Play<impl Sink<RisingTide>>, origin: Region) -> Going {
    let mut queue: Stack<Region, 32> = [origin].into_iter().collect();
    let mut unmarked = play.table().low_regions() - Regions::only(origin);
    let mut done = 0;
    while let Some(&source) = queue.get(done) {
        play.emit(Event::RegionFlooded { region: source, chain: done > 0 });
        let reached = play.table().dikes.open_shores(source) & unmarked;
        let full = reached & play.table().water.at_least(CAPACITY);
        for region in reached - full {
            add(play, region, 1, |_| Event::FloodSpilled { source, region })?;
        }
        full.iter().for_each(|region| queue.push(region));
        unmarked -= full;
        done += 1;
    }
    Ok(())
}

/// RT-9.1, RT-13.11: the regions that flow can add to.
#[inline]
pub fn receivers(table: &Table) -> Regions {
    table.low_regions() - table.shielded.map_or(Regions::empty(), Regions::only)
}

/// One pass of RT-9.1: the receivers that spaces with `depth` cubes fill to one less. Deeper
/// spaces may count as sources too, since an earlier pass has left nothing for them to fill.
#[inline(always)]
pub fn filled_by_pass(dikes: &Dikes, water: &Cubes, receivers: Regions, depth: u8) -> Regions {
    (dikes.open_to(water.at_least(depth)) & receivers) - water.at_least(depth - 1)
}

/// RT-9.1
#[inline]
pub fn flow(play: &mut Play<impl Sink<RisingTide>>) -> Going {
    let receivers = receivers(play.table());
    for depth in [DEEPEST, 3, 2] {
        let sources = play.table().water.at_least(depth);
        if sources.is_empty() {
            continue;
        }
        for region in filled_by_pass(&play.table().dikes, &play.table().water, receivers, depth) {
            let source =
                (play.table().dikes.open_shores(region) & sources).first().unwrap_or(region);
            fill(play, region, depth - 1, |cubes| Event::WaterFlowed { source, region, cubes })?;
        }
    }
    Ok(())
}

/// Brings a space that has fewer up to `depth` cubes.
#[inline(always)]
pub fn fill(
    play: &mut Play<impl Sink<RisingTide>>,
    region: Region,
    depth: u8,
    event: impl Fn(u8) -> Event,
) -> Going {
    add(play, region, depth - play.table().water.on(region), event)
}

/// Places cubes from the supply. `event` tells of as many as are placed.
#[inline(always)]
fn add(
    play: &mut Play<impl Sink<RisingTide>>,
    region: Region,
    cubes: u8,
    event: impl Fn(u8) -> Event,
) -> Going {
    let table = play.table();
    if cubes > table.supply.water || table.population.at_least(1).contains(region) {
        return add_with_losses(play, region, cubes, event);
    }
    play.emit(event(cubes));
    Ok(())
}

/// RT-14.2, RT-14.4, RT-15.5: places cubes up to the one that ends the game, if one does.
#[cold]
fn add_with_losses(
    play: &mut Play<impl Sink<RisingTide>>,
    region: Region,
    wanted: u8,
    event: impl Fn(u8) -> Event,
) -> Going {
    let table = play.table();
    let people = table.population.on(region);
    let room = if people == 0 { wanted } else { CAPACITY - people - table.water.on(region) };
    let fatal_loss = play.game.basics.population_loss_limit - table.population_lost;
    let cubes = wanted.min(table.supply.water).min(room + fatal_loss);
    let count = cubes.saturating_sub(room);
    if cubes > 0 {
        play.emit(event(cubes));
    }
    if count > 0 {
        play.emit(Event::PopulationLost { region, count });
    }
    if count == fatal_loss {
        play.end(Ending::PopulationLost)
    } else if cubes < wanted && !is_setup(play) {
        play.end(Ending::OutOfWater)
    } else {
        // RT-2.9: in setup, a cube that the supply lacks is left unplaced.
        Ok(())
    }
}

#[inline]
fn is_setup(play: &Play<impl Sink<RisingTide>>) -> bool {
    matches!(play.agenda().phase, Phase::Setup { .. })
}

/// RT-5.2: the regions that a station can pump, given the `wet` ones.
#[inline(always)]
pub fn reach(dikes: &Dikes, wet: Regions, station: Region) -> Regions {
    let mut reach = Regions::empty();
    let mut newest = Regions::only(station) & wet;
    while !newest.is_empty() {
        reach |= newest;
        newest = (dikes.open_to(newest) & wet) - reach;
    }
    reach
}
