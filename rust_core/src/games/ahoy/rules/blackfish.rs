//! AH-16: the Blackfish Brigade.

use super::move_set::MoveSet;
use super::squad;
use crate::engine::{Finite, Seat, Sink};
use crate::games::ahoy::agenda::{Drive, Step, Voyage};
use crate::games::ahoy::events::Event;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{
    Corner, Corners, Direction, Figure, Kind, Pip, Region, Regions, Space, Spaces,
};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play};

/// AH-16.2: the Patrol that goes on the Pod tile. A normal one stands in for a Veteran.
#[inline]
pub fn recruit(game: &Ahoy, table: &Table, seat: Seat, veteran: bool) -> Option<Figure> {
    let wanted = squad::spare(game, table, seat, Kind::Veteran).filter(|_| veteran);
    wanted.or_else(|| squad::spare(game, table, seat, Kind::Patrol))
}

#[inline]
pub fn offer_pod_spaces(
    game: &Ahoy,
    table: &Table,
    seat: Seat,
    veteran: bool,
    moves: &mut MoveSet,
) {
    if recruit(game, table, seat, veteran).is_some() {
        moves.offer(Corners::full() - table.pod_corners(), Move::Pod);
    }
}

pub fn fill_pod(play: &mut Play<impl Sink<Ahoy>>, seat: Seat, veteran: bool, corner: Corner) {
    if let Some(figure) = recruit(play.game, play.table(), seat, veteran) {
        play.emit(Event::PatrolJoinedPod { seat, figure, corner });
    }
}

/// The spaces in a straight line from this one, as far as a Sandbar or the edge of the map.
fn line(
    game: &Ahoy,
    table: &Table,
    from: Space,
    heading: Direction,
) -> impl Iterator<Item = Space> {
    let next = move |&space: &Space| {
        let is_barred = game.face(&table.map, space).sandbars.contains(heading);
        table.map.beyond(space, heading).filter(|_| !is_barred)
    };
    std::iter::successors(next(&from), next)
}

/// AH-16.5
pub fn surge_targets(game: &Ahoy, table: &Table) -> Spaces {
    let from = table.space(game.flagship(table.turn.seat));
    let patrolled: Spaces =
        table.figures.patrols().iter().map(|patrol| table.space(patrol)).collect();
    Direction::all().flat_map(|heading| line(game, table, from, heading)).collect::<Spaces>()
        & patrolled
}

pub fn surge(play: &mut Play<impl Sink<Ahoy>>, target: Space) {
    let (seat, map) = (play.active(), &play.table().map);
    let ((x, y), to) = (map.cell(play.flagship_space(seat)), map.cell(target));
    let (east, south) = (to.0 - x, to.1 - y);
    let heading =
        Direction::all().find(|heading| heading.offset() == (east.signum(), south.signum()));
    let voyage =
        Voyage::new(seat, play.game.flagship(seat), Drive::Surge, (east + south).unsigned_abs());
    play.push(Step::Voyage(Voyage { heading, ..voyage }));
}

/// AH-16.6
pub fn begin_migration(play: &mut Play<impl Sink<Ahoy>>, value: Pip) {
    let visited = play.table().whale_pod.into_iter().collect();
    play.push(Step::Migrate { left: value.get(), visited });
}

pub fn offer_migration(table: &Table, visited: Regions, moves: &mut MoveSet) {
    if let Some(region) = table.whale_pod {
        moves.offer(table.map.bordering(region) - visited, Move::Region);
        moves.offer_pass();
    }
}

pub fn migrate(play: &mut Play<impl Sink<Ahoy>>, left: u8, visited: Regions, region: Region) {
    play.emit(Event::PodMoved { seat: play.active(), region });
    if left > 1 {
        play.push(Step::Migrate { left: left - 1, visited: visited | Regions::only(region) });
    }
    play.push(Step::Drop);
}

pub fn offer_drops(table: &Table, moves: &mut MoveSet) {
    moves.offer(table.pod_corners(), Move::Drop);
    moves.offer_pass();
}

pub fn drop_patrol(play: &mut Play<impl Sink<Ahoy>>, corner: Corner) {
    if let (Some(figure), Some(region)) =
        (play.table().pod_tile[corner.index()], play.table().whale_pod)
    {
        play.emit(Event::PatrolLeftPod {
            seat: play.active(),
            figure,
            space: region.space(corner),
        });
    }
}
