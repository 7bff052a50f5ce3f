//! RT-4.12 and RT-4.13: placing dikes, ports and stations, for whatever reason.

use super::{goals, turn};
use crate::engine::{Finite, Seat, Sink};
use crate::games::rising_tide::agenda::{Step, Work};
use crate::games::rising_tide::board::{Border, LowRegions, Region, Regions};
use crate::games::rising_tide::events::Event;
use crate::games::rising_tide::moves::Move;
use crate::games::rising_tide::nouns::{Colour, EventCard, Piece, Role};
use crate::games::rising_tide::table::Table;
use crate::games::rising_tide::{Going, Play, RisingTide};

/// Whether the work may put a dike on `border`, if one is to be had.
#[inline]
pub fn may_dike(game: &RisingTide, table: &Table, work: Work, border: Border) -> bool {
    let touches = |region| border.touches(Regions::only(region));
    match work {
        Work::Action => touches(table.pawn(table.active)),
        Work::Second { border: first } => border == first,
        Work::Deltawerken { coast } => touches(Region::Noordzee) && border.touches(coast.get()),
        Work::Normaliseringswerken { .. } => border.touches(game.regions_of(Colour::Yellow)),
        Work::DeltaPlan { .. } => true,
        Work::Beside { region } => touches(region),
        Work::Plug { region } => touches(region) && table.dikes.on(border) == 0,
    }
}

/// RT-4.12, RT-13.12: where a dike for `border` can be taken from when the supply is empty.
pub fn dike_sources(table: &Table, work: Work, border: Border) -> impl Iterator<Item = Border> {
    let spared = match work {
        Work::Plug { region } => Regions::only(region),
        _ => Regions::empty(),
    };
    Border::all().filter(move |&source| {
        source != border && table.dikes.on(source) > 0 && !source.touches(spared)
    })
}

#[inline]
pub fn has_dike_for(table: &Table, work: Work, border: Border) -> bool {
    table.supply.dikes > 0 || dike_sources(table, work, border).next().is_some()
}

/// RT-4.12, RT-12.2
fn may_stop(game: &RisingTide, table: &Table, work: Work) -> bool {
    let may_forgo = table.supply.dikes == 0;
    match work {
        Work::Action => false,
        Work::Second { .. } | Work::Deltawerken { .. } | Work::Normaliseringswerken { .. } => true,
        Work::DeltaPlan { left } => may_forgo || left < game.amount(EventCard::DeltaPlan),
        Work::Beside { .. } | Work::Plug { .. } => may_forgo,
    }
}

#[inline]
pub fn list_dikes(game: &RisingTide, table: &Table, work: Work, moves: &mut impl Extend<Move>) {
    let is_open =
        |&border: &Border| may_dike(game, table, work, border) && has_dike_for(table, work, border);
    match work {
        Work::Second { border } => moves.extend(Some(border).filter(is_open).map(Move::Dike)),
        Work::Beside { region } | Work::Plug { region } => {
            let borders = region.shores().iter().map(|shore| region.border_with(shore));
            moves.extend(borders.filter(is_open).map(Move::Dike));
        }
        Work::DeltaPlan { .. } if table.supply.dikes > 0 => {
            moves.extend(Border::all().map(Move::Dike));
        }
        _ => moves.extend(Border::all().filter(is_open).map(Move::Dike)),
    }
    moves.extend(may_stop(game, table, work).then_some(Move::Stop));
}

#[inline]
pub fn place_dike(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    work: Work,
    border: Border,
) -> Going {
    if play.table().supply.dikes == 0 {
        return play.offer(seat, Step::DikeSource { work, border });
    }
    build_dike(play, seat, work, border, None)
}

#[inline]
pub fn build_dike(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    work: Work,
    border: Border,
    taken_from: Option<Border>,
) -> Going {
    play.emit(Event::DikeBuilt { seat, border, taken_from });
    goals::check(play)?;
    let rest = match work {
        Work::Action if play.table().plays(seat, Role::HydraulicEngineer) => {
            Work::Second { border }
        }
        Work::Action | Work::Second { .. } => return turn::open_window(play),
        Work::Deltawerken { coast } => {
            let done = border.sides().into_iter().collect();
            Work::Deltawerken { coast: LowRegions::among(coast.get() - done) }
        }
        Work::Normaliseringswerken { left: left @ 2.. } => {
            Work::Normaliseringswerken { left: left - 1 }
        }
        Work::DeltaPlan { left: left @ 2.. } => Work::DeltaPlan { left: left - 1 },
        Work::Plug { .. } => work,
        Work::Normaliseringswerken { .. } | Work::DeltaPlan { .. } | Work::Beside { .. } => {
            return turn::resume(play);
        }
    };
    play.offer(seat, Step::Dike { work: rest })
}

/// RT-13.12: the holder has something to decide only if the supply is too small.
pub fn plug(play: &mut Play<impl Sink<RisingTide>>, seat: Seat, region: Region) -> Going {
    let gaps = play.table().dikes.open_shores(region);
    if gaps.len() > play.table().supply.dikes.into() {
        return play.offer(seat, Step::Dike { work: Work::Plug { region } });
    }
    for shore in gaps {
        play.emit(Event::DikeBuilt { seat, border: region.border_with(shore), taken_from: None });
        goals::check(play)?;
    }
    turn::resume(play)
}

/// RT-4.13
pub fn place_piece(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    piece: Piece,
    region: Region,
    by_event: bool,
) -> Going {
    if play.table().pieces(piece).len() >= play.game.pieces.count(piece) {
        return play.offer(seat, Step::PieceSource { piece, region, by_event });
    }
    play.emit(Event::PieceBuilt { seat, piece, region, taken_from: None });
    after_piece(play, seat, region, by_event)
}

/// RT-13.7, RT-13.8: an event goes on with its dike.
pub fn after_piece(
    play: &mut Play<impl Sink<RisingTide>>,
    seat: Seat,
    region: Region,
    by_event: bool,
) -> Going {
    goals::check(play)?;
    if by_event {
        play.offer(seat, Step::Dike { work: Work::Beside { region } })
    } else {
        turn::open_window(play)
    }
}
