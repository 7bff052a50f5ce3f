//! Checks on untrusted positions: the invariants of AH-I, and an agenda that fits the table.

mod admit;
mod position;

use self::position::Position;
use super::agenda::{Jump, Layer, Step, Voyage};
use super::cards::{Action, Cards, Slot};
use super::events::Event;
use super::nouns::{Faction, Figure, Figures, Kind, Pips, Side, Suit};
use super::rules::{dice, flow};
use super::table::Table;
use super::view::View;
use super::{Ahoy, State};
use crate::engine::{Finite, Refusal, Seat, Set, Validation, ensure};

impl Validation for Ahoy {
    fn admit(&self, table: &Table, event: &Event) -> Result<(), Refusal> {
        admit::admit(self, table, event)
    }

    fn check(&self, state: &State) -> Result<(), Refusal> {
        check(self, state)
    }

    fn state_from(&self, view: &View) -> Result<State, Refusal> {
        view.to_state(self)
    }
}

pub fn check(game: &Ahoy, state: &State) -> Result<(), Refusal> {
    let table = state.table();
    ensure(table.round <= game.caps.rounds, "the round is past the last (AH-19.1)")?;
    ensure(table.turn.seat.index() < game.players, "the turn belongs to no seat")?;
    let gold: usize = table.players.iter().map(|player| usize::from(player.gold)).sum();
    let all_gold = gold + usize::from(table.bank) == usize::from(game.basics.gold_tokens);
    ensure(all_gold, "the gold does not add up (AH-I.1)")?;
    check_map(game, table)?;
    check_figures(game, table)?;
    check_cards(game, state)?;
    for seat in Seat::each(game.players) {
        check_dice(game, table, seat)?;
        check_comrades(game, table, seat)?;
        let shared =
            !game.teams || table.player(seat).fame == table.player(game.teammate(seat)).fame;
        ensure(shared, "teammates have different Fame (AH-18.4)")?;
    }
    check_agenda(game, state)
}

fn check_map(game: &Ahoy, table: &Table) -> Result<(), Refusal> {
    let (map, basics) = (&table.map, &game.basics);
    let tiles = map.laid().len() + usize::from(table.drawn.is_some());
    ensure(tiles <= basics.tiles_in_play, "the map has too many tiles (AH-I.8)")?;
    let is_new = table.drawn.is_none_or(|tile| !map.tiles().contains(tile));
    ensure(is_new, "the drawn tile is already on the map (AH-I.8)")?;
    let in_range = map.laid().iter().all(|laid| (1..=basics.wealth_max).contains(&laid.wealth));
    ensure(in_range, "a region's wealth is out of range (AH-I.8)")?;
    let is_laid = table.whale_pod.is_none_or(|region| map.regions().contains(region));
    ensure(
        is_laid && (table.settled() - map.regions()).is_empty(),
        "a piece is off the map (AH-I.4)",
    )
}

fn check_figures(game: &Ahoy, table: &Table) -> Result<(), Refusal> {
    let boards = || Seat::each(game.players).map(|seat| game.board(seat));
    let in_game = boards().fold(Figures::empty(), |all, board| all | board.fleet);
    let on_map = table.figures.on_map();
    ensure((on_map - in_game).is_empty(), "a figure is not in this game (AH-I.3)")?;
    let has_space = |figure| table.map.spaces().contains(table.space(figure));
    ensure(on_map.iter().all(has_space), "a figure is off the map (AH-I.4)")?;
    let on_island = |figure| table.map.island_at(table.space(figure)).is_some();
    let strongholds = table.figures.of_kind(Kind::Stronghold);
    ensure(strongholds.iter().all(on_island), "a Stronghold is not on an Island (AH-I.3)")?;
    let idle = Kind::Launcher.figures() - on_map;
    ensure(
        idle.iter().all(|launcher| table.load(launcher) == 0),
        "a Launcher in supply holds Comrades (AH-I.2)",
    )?;

    let blackfish = boards().find(|board| board.faction == Faction::Blackfish);
    let in_pod: Figures = table.pod_tile.into_iter().flatten().collect();
    let may_board =
        (blackfish.map_or(Figures::empty(), |board| board.fleet) & Figure::patrols()) - on_map;
    let fits = in_pod.len() == table.pod_corners().len() && (in_pod - may_board).is_empty();
    ensure(fits, "the Pod tile holds a figure that cannot be there (AH-I.3)")?;
    if table.round > 0 {
        let afloat = boards().all(|board| on_map.contains(board.flagship));
        ensure(afloat, "a Flagship is not on the map (AH-I.4)")?;
        let has_pod = table.whale_pod.is_some() == blackfish.is_some();
        ensure(has_pod, "the Whale Pod and the line-up disagree (AH-I.4)")?;
    }
    Ok(())
}

fn check_cards(game: &Ahoy, state: &State) -> Result<(), Refusal> {
    let table = state.table();
    let piles = table.players.iter().flat_map(|player| [player.crew, player.cargo, player.pledged]);
    let mut found = Cards::empty();
    for pile in piles.chain([table.market]) {
        ensure(!pile.intersects(found), "a card is in two places (AH-I.5)")?;
        found |= pile;
    }
    let in_deck = |suit| (table.seen & game.cards_of(suit)).len() <= game.suit_quota;
    ensure(Suit::all().all(in_deck), "more cards of a suit are out than the deck holds (AH-3.3)")?;
    ensure(table.market.len() <= game.basics.market_row, "the Market is too large (AH-I.5)")?;
    let is_jettisoning = state.agenda().steps.contains(&Step::Jettison);
    for player in &table.players {
        let limit = game.basics.cargo_limit + usize::from(is_jettisoning);
        let limit = if player.faction == Faction::Smuggler { limit } else { 0 };
        ensure(player.cargo.len() <= limit, "a player holds too much Cargo (AH-I.5)")?;
        let is_pledged = (player.pledged_to_blue - player.pledged).is_empty();
        ensure(is_pledged, "a card for Blue is not among the pledged (AH-I.10)")?;
    }
    Ok(())
}

fn check_dice(game: &Ahoy, table: &Table, seat: Seat) -> Result<(), Refusal> {
    let (board, player, slots) =
        (game.board(seat), table.player(seat), dice::slots(game, table, seat));
    ensure(player.dice_rolled() <= board.dice.into(), "a player has too many dice (AH-I.7)")?;
    let used = player.filled | player.damaged;
    ensure((used - slots).is_empty(), "something lies on a slot that the player lacks (AH-I.7)")?;
    let single = used.len() == player.placed.len() + player.damaged.len();
    ensure(single, "a slot holds two things (AH-I.7)")?;
    ensure(!player.damaged.contains(Slot::Repair), "a Repair slot is damaged (AH-I.7)")?;
    let paid_for: Cards = player.spent.iter().map(|die| die.card).collect();
    let on_crew = (paid_for & player.crew).len() == player.spent.len();
    ensure(on_crew, "a die lies on a card that is not the player's Crew (AH-I.7)")?;
    let sails: Pips = player.dice_on(Action::Sail).map(|die| die.value).collect();
    let differ =
        board.faction != Faction::Blackfish || sails.len() == player.dice_on(Action::Sail).count();
    ensure(differ, "two Blackfish Sail dice are equal (AH-I.7)")?;
    let ships = (board.fleet & table.figures.on_map()).filter(Figure::is_ship);
    let is_sound = |ship| !(board.ship_slots(ship) - player.damaged).is_empty();
    ensure(ships.iter().all(is_sound), "a ship on the map has no undamaged slot (AH-I.4)")
}

fn check_comrades(game: &Ahoy, table: &Table, seat: Seat) -> Result<(), Refusal> {
    let board = game.board(seat);
    if board.faction.side() != Some(Side::Yellow) {
        return Ok(());
    }
    let rebels = table.rebels(seat);
    let loads: usize = board.fleet.iter().map(|figure| usize::from(table.load(figure))).sum();
    let found =
        usize::from(rebels.supply) + usize::from(rebels.ready) + rebels.on_islands.total() + loads;
    ensure(
        found == usize::from(board.comrades.count),
        "a faction's Comrades do not add up (AH-I.2)",
    )
}

/// The order of the layers is what keeps the stack within its bound: see [`Layer`].
fn check_agenda(game: &Ahoy, state: &State) -> Result<(), Refusal> {
    let (table, steps) = (state.table(), &state.agenda().steps);
    let in_order = steps.first().is_some_and(|step| step.layer() == Layer::Phase)
        && steps.windows(2).all(|pair| may_lie_on(&pair[1], &pair[0]));
    ensure(in_order, "the pending steps are in an impossible order")?;
    let position = Position { game, table };
    let has_map = table.map.laid().len() >= game.starting_map.len();
    ensure(has_map || steps[..] == [Step::StartingTile], "the starting map is not laid (AH-I.8)")?;
    ensure(
        steps.iter().all(|step| position.allows(step)),
        "a pending step does not fit the table",
    )?;

    let mut movers = Set::<Seat, u8>::empty();
    for step in steps.iter().filter(|step| step.layer() == Layer::Movement) {
        let seat = mover(step).unwrap_or(table.turn.seat);
        let may_move = seat == table.turn.seat || game.faction(seat) == Faction::Smuggler;
        ensure(
            may_move && !movers.contains(seat),
            "a movement is pending that cannot be (AH-5.9)",
        )?;
        movers.insert(seat);
    }
    let is_laying = |step: &Step| matches!(step, Step::Lay { .. } | Step::Coast { .. });
    let tiles_due =
        usize::from(table.drawn.is_some()) + usize::from(steps.contains(&Step::TileDraw));
    ensure(
        tiles_due == usize::from(steps.iter().any(is_laying)),
        "a tile is drawn for no purpose, or none is",
    )?;
    let actor = flow::actor_for(game, table, state.agenda().top());
    ensure(actor == Some(state.actor()), "the pending step is not the actor's")
}

/// Only a voyage is ever interrupted by another movement, or by a step that can lead to one.
fn may_lie_on(upper: &Step, lower: &Step) -> bool {
    let may_move = upper.layer() == Layer::Movement
        || matches!(
            upper,
            Step::Battle(_) | Step::Victory(_) | Step::Marker { .. } | Step::Reward { .. }
        );
    match lower.layer() {
        Layer::Movement if may_move => matches!(lower, Step::Voyage(_)),
        layer => layer < upper.layer(),
    }
}

fn mover(step: &Step) -> Option<Seat> {
    match *step {
        Step::Voyage(Voyage { seat, .. })
        | Step::Jump(Jump { seat, .. })
        | Step::Harbor { seat }
        | Step::Reload { seat, .. }
        | Step::GunnersMate { seat } => Some(seat),
        _ => None,
    }
}
