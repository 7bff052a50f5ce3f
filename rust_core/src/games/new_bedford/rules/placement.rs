//! NB-3, NB-4 and NB-7: where a worker may go, and what it starts there.

use std::hint::select_unpredictable;

use super::{building, round, selling, ships};
use crate::engine::{Finite, Rng, Seat, Set, Sink};
use crate::games::new_bedford::agenda::Step;
use crate::games::new_bedford::components::Edition;
use crate::games::new_bedford::events::Event;
use crate::games::new_bedford::moves::Move;
use crate::games::new_bedford::nouns::{Berth, Good, Ship, Site, Sites, Stock, Token};
use crate::games::new_bedford::table::{Player, Table};
use crate::games::new_bedford::{NewBedford, Play, State};

/// NB-D.2: one move of a turn, numbered so that all of them fit one bit set.
#[derive(Clone, Copy)]
pub struct Turn(usize);

pub type Turns = Set<Turn, u32>;

impl Turn {
    const PURCHASES: u64 = 0b11 << Site::COUNT;

    #[inline]
    fn site(self) -> Option<Site> {
        (self.0 < Site::COUNT).then(|| Site::from_index(self.0))
    }

    /// What a turn without a site buys.
    #[inline]
    fn good(self) -> Good {
        Good::from_index(self.0 - Site::COUNT)
    }
}

impl Finite for Turn {
    const COUNT: usize = Site::COUNT + 2;

    #[inline]
    fn index(self) -> usize {
        self.0
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self(index)
    }
}

impl From<Turn> for Move {
    #[inline]
    fn from(turn: Turn) -> Self {
        match turn.site() {
            Some(site) => Self::Place(site),
            None => Self::Purchase(turn.good()),
        }
    }
}

/// NB-D.2: the legal sites, and the two purchases of NB-3.3 if they are still open.
pub fn turns(game: &NewBedford, state: &State, seat: Seat, purchased: bool) -> Turns {
    candidates(game, state, seat, purchased).filter(|turn| is_open(game, state.table(), seat, turn))
}

/// One of the [`turns`], uniformly. It tests the needs of just the site that comes up.
#[inline(always)]
pub fn sample_turn(
    game: &NewBedford,
    state: &State,
    seat: Seat,
    purchased: bool,
    rng: &mut Rng,
) -> Turn {
    draw_open(game, state.table(), seat, candidates(game, state, seat, purchased), rng)
}

#[inline(always)]
fn draw_open(game: &NewBedford, table: &Table, seat: Seat, among: Turns, rng: &mut Rng) -> Turn {
    let turn = among.draw(rng);
    if is_open(game, table, seat, turn) {
        turn
    } else {
        draw_again(game, table, seat, among - Turns::only(turn), rng)
    }
}

// `black_box` keeps this from becoming a loop, out of which every site's test would be hoisted.
#[inline(never)]
fn draw_again(game: &NewBedford, table: &Table, seat: Seat, among: Turns, rng: &mut Rng) -> Turn {
    std::hint::black_box(draw_open(game, table, seat, among, rng))
}

/// In a playout: takes the turn that [`sample_turn`] would give.
#[inline(always)]
pub fn take_random_turn(
    play: &mut Play<impl Sink<NewBedford>>,
    seat: Seat,
    purchased: bool,
    rng: &mut Rng,
) {
    take_one_of(play, seat, candidates(play.game, play.state(), seat, purchased), rng);
}

#[inline(always)]
fn take_one_of(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, among: Turns, rng: &mut Rng) {
    let turn = among.draw(rng);
    // Each arm compiles to the rules of just its own sites, so the processor has one jump to guess.
    let was_open = match turn.site() {
        Some(site @ (Site::Farm | Site::Forest)) => place_if_open(play, seat, site),
        Some(Site::Warehouse) => place_if_open(play, seat, Site::Warehouse),
        Some(Site::GeneralStore) => place_if_open(play, seat, Site::GeneralStore),
        Some(Site::TownHall) => place_if_open(play, seat, Site::TownHall),
        Some(Site::Dockyard) => place_if_open(play, seat, Site::Dockyard),
        Some(Site::CityPier) => place_if_open(play, seat, Site::CityPier),
        Some(
            site @ (Site::Bank
            | Site::Schoolhouse
            | Site::Bakery
            | Site::Brickyard
            | Site::Chandlery),
        ) => place_if_open(play, seat, site),
        Some(site @ (Site::LumberMill | Site::Market)) => place_if_open(play, seat, site),
        Some(building) => place_if_open(play, seat, building),
        None => return purchase(play, seat, turn.good()),
    };
    if !was_open {
        take_another(play, seat, among - Turns::only(turn), rng);
    }
}

#[inline(never)]
fn take_another(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, among: Turns, rng: &mut Rng) {
    take_one_of(play, seat, among, rng);
    std::hint::black_box(()); // as in `draw_again`
}

#[inline(always)]
fn place_if_open(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, site: Site) -> bool {
    let is_open = needs_met(play.game, play.table(), seat, site);
    if is_open {
        place(play, seat, site);
    }
    is_open
}

/// The turns, and also sites whose needs may be unmet.
#[inline(always)]
fn candidates(game: &NewBedford, state: &State, seat: Seat, purchased: bool) -> Turns {
    let table = state.table();
    let player = table.player(seat);
    // Leaving out the commonest failures here, without a branch, saves most second draws.
    let mut sites = Site::common_spaces()
        - Sites::only_if(Site::GeneralStore, !player.stock.has_goods())
        - Sites::only_if(Site::CityPier, player.ships_that_are(Berth::Docked).is_empty())
        - Sites::only_if(
            Site::Dockyard,
            player.ships_that_are(Berth::Home).is_empty()
                | (player.stock[Good::Wood] < ships::wood_to_prepare(game, Site::Dockyard, true)),
        );
    if !round::is_inn_step(game, state) {
        sites |= free_buildings(game, table, player);
    }
    let on_sale = select_unpredictable(purchased, 0, Turn::PURCHASES);
    let purchases = select_unpredictable(player.stock.money >= game.purchase.price, on_sale, 0);
    Set::from_bits(sites.bits() | purchases)
}

/// Whether one of the [`candidates`] is legal.
#[inline(always)]
fn is_open(game: &NewBedford, table: &Table, seat: Seat, candidate: Turn) -> bool {
    candidate.site().is_none_or(|site| needs_met(game, table, seat, site))
}

/// NB-3.6: action buildings not yet used this round, and whose fee the player can pay.
#[inline]
fn free_buildings(game: &NewBedford, table: &Table, player: &Player) -> Sites {
    let can_pay = player.stock.money >= game.basics.building_fee;
    let within_means =
        player.buildings | Sites::from_bits(select_unpredictable(can_pay, table.built.bits(), 0));
    within_means - Site::victory_buildings() - table.occupied
}

/// NB-3.5
#[inline]
pub fn earns_bonus(table: &Table, site: Site) -> bool {
    site.is_common() & !table.occupied.contains(site)
}

/// NB-3.6: who is owed a fee.
#[inline(always)]
pub fn landlord(table: &Table, seat: Seat, site: Site) -> Option<Seat> {
    let is_rented =
        !site.is_common() && (table.built - table.player(seat).buildings).contains(site);
    if is_rented { table.owner(site) } else { None }
}

/// NB-3.7: whether the site's action can be carried out, with any fee set aside.
#[inline(always)]
pub fn needs_met(game: &NewBedford, table: &Table, seat: Seat, site: Site) -> bool {
    let player = table.player(seat);
    let bonus = earns_bonus(table, site);
    let has_ship = |berth| !player.ships_that_are(berth).is_empty();
    let has_wood = || player.stock[Good::Wood] >= ships::wood_to_prepare(game, site, bonus);
    let can_launch = || !ships::reach(game, table, seat, site, bonus).is_empty();
    match site {
        Site::GeneralStore | Site::Market => player.stock.has_goods(),
        Site::LumberMill => player.stock[Good::Wood] > 0,
        Site::TownHall | Site::Courthouse => {
            let mut stock = player.stock;
            if !site.is_common() && !player.buildings.contains(site) {
                stock.money = stock.money.saturating_sub(game.basics.building_fee);
            }
            !building::payable(game, table, stock, building::discount(game, site, bonus)).is_empty()
        }
        Site::Dockyard => has_ship(Berth::Home) & has_wood(),
        Site::CityPier | Site::Wharf => has_ship(Berth::Docked) & can_launch(),
        Site::DryDock => has_ship(Berth::Home) & has_wood() & can_launch(),
        Site::Lighthouse => !ships::guidable(table, seat).is_empty(),
        Site::Tavern => table.display[Token::EmptySea] > 0,
        Site::Tryworks => ships::can_use_tryworks(game, table, seat),
        Site::Cooperage => fullest_hold(player) > 0,
        Site::PostOffice => !player.buildings.contains(site),
        Site::Farm | Site::Forest | Site::Warehouse => true,
        Site::Bank | Site::Schoolhouse | Site::Bakery | Site::Brickyard => true,
        Site::Chandlery | Site::Inn => true,
        Site::CountingHouse | Site::Mansion | Site::MunicipalOffice | Site::SeamensBethel => false,
    }
}

/// NB-3.3
#[inline(always)]
pub fn purchase(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, good: Good) {
    let deal = play.game.purchase;
    play.emit(Event::GoodsPurchased { seat, good, count: deal.amount, money: deal.price });
    play.ask(seat, Step::Placement { purchased: true });
}

/// NB-3.4: place the worker, pay the fee, start the action.
#[inline(always)]
pub fn place(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, site: Site) {
    let game = play.game;
    let bonus = earns_bonus(play.table(), site);
    play.emit(Event::WorkerPlaced { seat, site, bonus });
    let landlord = landlord(play.table(), seat, site);
    if let Some(owner) = landlord {
        play.emit(Event::FeePaid { seat, owner, money: game.basics.building_fee });
    }
    match site {
        Site::Warehouse if bonus => play.ask(seat, Step::WarehouseBonus),
        Site::Farm | Site::Forest | Site::Warehouse | Site::Bank | Site::Schoolhouse => {
            collect(play, seat, harvest(game, site, bonus));
        }
        Site::Bakery | Site::Brickyard | Site::Chandlery => {
            collect(play, seat, harvest(game, site, bonus));
        }
        Site::Cooperage => collect(play, seat, cooperage_pay(game, play.table().player(seat))),
        Site::GeneralStore | Site::LumberMill | Site::Market => {
            selling::begin(play, seat, site, bonus);
        }
        Site::TownHall | Site::Courthouse => {
            building::begin(play, seat, building::discount(game, site, bonus));
        }
        Site::Dockyard => {
            ships::prepare(play, seat, site, bonus);
            round::end_turn(play, seat);
        }
        Site::CityPier | Site::Wharf | Site::DryDock => {
            ships::begin_launch(play, seat, site, bonus)
        }
        Site::Lighthouse => ships::begin_guiding(play, seat),
        Site::Tavern if play.table().display[Token::EmptySea] > 1 => play.ask(seat, Step::Tavern),
        Site::Tavern => remove_empty_sea(play, seat, 1),
        Site::Tryworks if game.edition == Edition::Retail => ships::begin_trying_out(play, seat),
        Site::Tryworks => {
            play.emit(Event::AllowanceGranted { seat, count: game.tile(site).limit });
            round::end_turn(play, seat);
        }
        Site::PostOffice => {
            let owner = landlord.expect("the Post Office's owner cannot use it");
            play.emit(Event::PostOfficeTaken { seat, owner });
            round::end_turn(play, seat);
        }
        Site::Inn => round::end_turn(play, seat),
        Site::CountingHouse | Site::Mansion | Site::MunicipalOffice | Site::SeamensBethel => {
            unreachable!("a victory building takes no worker")
        }
    }
}

/// What a site that simply gives things gives, with the Farm's or the Forest's bonus.
#[inline]
pub fn harvest(game: &NewBedford, site: Site, bonus: bool) -> Stock {
    game.tile(site).harvests[usize::from(bonus)]
}

/// NB-4.3: the Warehouse's yield with its bonus.
#[inline]
pub fn warehouse_harvest(game: &NewBedford, good: Good) -> Stock {
    let tile = game.tile(Site::Warehouse);
    let mut gain = tile.gain;
    gain.gain(Stock::of(good, tile.bonus));
    gain
}

#[inline(always)]
pub fn take_warehouse_bonus(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, good: Good) {
    collect(play, seat, warehouse_harvest(play.game, good));
}

/// NB-7.12
pub fn cooperage_pay(game: &NewBedford, player: &Player) -> Stock {
    Stock::dollars(fullest_hold(player) * game.tile(Site::Cooperage).money)
}

fn fullest_hold(player: &Player) -> u16 {
    player.hold(Ship::A).total().max(player.hold(Ship::B).total()) as u16
}

/// NB-7.6
pub fn remove_empty_sea(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, count: u8) {
    let money = play.game.tile(Site::Tavern).payout[usize::from(count) - 1];
    play.emit(Event::EmptySeaRemoved { seat, count, money });
    round::end_turn(play, seat);
}

#[inline(always)]
fn collect(play: &mut Play<impl Sink<NewBedford>>, seat: Seat, gain: Stock) {
    play.emit(Event::StockGained { seat, gain });
    round::end_turn(play, seat);
}
