//! AH-12 and AH-15.8: control, Fame and who wins.

use crate::engine::{Finite, Returns, Seat, Sink, share_win};
use crate::games::ahoy::cards::Cards;
use crate::games::ahoy::events::Event;
use crate::games::ahoy::nouns::{Camp, Figure, Kind, Region, Regions, Side};
use crate::games::ahoy::table::{Player, Table};
use crate::games::ahoy::{Ahoy, Play};

/// AH-12.1: each side's control in each region.
#[inline(always)]
pub fn control(game: &Ahoy, table: &Table) -> [[u16; 2]; Region::COUNT] {
    let mut control = [[0; 2]; Region::COUNT];
    let worth = Camp::ALL.map(|camp| u16::from(game.board(game.leader(camp)).comrades.control));
    for region in table.settled() {
        let comrades =
            |camp: Camp| u16::from(table.camp(camp).on_islands[region]) * worth[camp.index()];
        control[region.index()][Side::Yellow.index()] = Camp::all().map(comrades).sum();
    }
    for cutter in table.figures.of_kind(Kind::Cutter) {
        control[table.space(cutter).region().index()][Side::Yellow.index()] *= 2;
    }
    for figure in table.figures.on_map() {
        if let Some(side) = game.faction(game.owner(figure)).side() {
            // AH-17.17
            let united = if table.united { table.load(figure) } else { 0 };
            let region = table.space(figure).region();
            control[region.index()][side.index()] += u16::from(game.piece(figure).control + united);
        }
    }
    control
}

/// AH-12.2: the regions that each side controls.
#[inline(always)]
pub fn held(table: &Table, control: &[[u16; 2]; Region::COUNT]) -> [Regions; 2] {
    let is_held = |side: usize, region: Region| {
        control[region.index()][side] > control[region.index()][1 - side]
    };
    [0, 1].map(|side| table.map.regions().filter(|region| is_held(side, region)))
}

/// AH-12.2. Gives the regions that each side controls.
pub fn score_regions(play: &mut Play<impl Sink<Ahoy>>) -> [Regions; 2] {
    let control = control(play.game, play.table());
    let held = held(play.table(), &control);
    for region in held[0] | held[1] {
        let [blue, yellow] = control[region.index()];
        let side = if blue > yellow { Side::Blue } else { Side::Yellow };
        let fame = play.table().map.region(region).wealth;
        play.emit(Event::RegionScored { region, side, blue, yellow, fame });
    }
    held
}

/// AH-15.8
pub fn score_pledges(play: &mut Play<impl Sink<Ahoy>>, held: [Regions; 2]) {
    let (game, values) = (play.game, PledgeValues::new(play.game, play.table(), held));
    for seat in Seat::each(game.players).filter(|&seat| game.flagship(seat) >= Figure::Red) {
        let player = play.table().player(seat);
        let (blue, yellow) = (player.pledged_to_blue, player.pledged - player.pledged_to_blue);
        let fame = values.fame(player);
        play.emit(Event::PledgesScored { seat, blue, yellow, fame });
    }
}

/// AH-15.8: a pledge is worth 1 Fame for each region of its suit that its side controls.
///
/// A suit has two tiles, so this holds for each side the cards worth at least 1, and those worth 2.
#[derive(Clone, Copy, Default)]
pub struct PledgeValues([[Cards; 2]; 2]);

impl PledgeValues {
    #[inline(always)]
    pub fn new(game: &Ahoy, table: &Table, held: [Regions; 2]) -> Self {
        let worth = |regions: Regions| {
            regions.iter().fold([Cards::empty(); 2], |[one, two], region| {
                let cards = game.cards_of(table.suit(region));
                [one | cards, two | (one & cards)]
            })
        };
        Self([worth(held[0]), worth(held[1])])
    }

    #[inline(always)]
    pub fn fame(&self, player: &Player) -> u8 {
        let (to_blue, to_yellow) =
            (player.pledged_to_blue, player.pledged - player.pledged_to_blue);
        let [blue, yellow] = self.0;
        let worth = |level: usize| ((to_blue & blue[level]) | (to_yellow & yellow[level])).len();
        (worth(0) + worth(1)) as u8
    }

    /// For each side, the cards that are worth more if pledged to it than to the other.
    pub fn favoured(&self) -> [Cards; 2] {
        let [blue, yellow] = self.0;
        let better = |own: [Cards; 2], other: [Cards; 2]| (own[0] - other[0]) | (own[1] - other[1]);
        [better(blue, yellow), better(yellow, blue)]
    }
}

/// AH-12.6, AH-18.4
pub fn returns(game: &Ahoy, table: &Table) -> Returns {
    share_win(game, |seat| {
        let pooled = if game.teams { table.player(game.teammate(seat)).gold } else { 0 };
        (table.player(seat).fame, table.player(seat).gold + pooled)
    })
}
