//! What a seat knows, in the form that Python reads and writes.

use serde::{Deserialize, Serialize};

use super::agenda::Agenda;
use super::cards::{Cards, PlanPile, Slots};
use super::map::Laid;
use super::nouns::{Corner, Faction, Figure, Kind, Pip, Region, Side, Space, Tile};
use super::rules::setup;
use super::table::{
    MAX_DICE, MAX_PLAYERS, Marker, PlacedDie, Player, Rebels, SpentDie, Table, Turn,
};
use super::worlds::Worlds;
use super::{Ahoy, State};
use crate::engine::{Actor, Counts, Finite, Map, Refusal, Seat, Stack, ensure};

/// Supplies and decks are whatever a view of everything does not show.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(extend("constants" = super::python::constants())))]
pub struct View {
    /// 0 during setup.
    pub round: u8,
    pub turn: Turn,
    pub players: Vec<PlayerView>,
    /// Regions a, b, c and so on.
    pub regions: Vec<Laid>,
    /// A tile that waits to be laid.
    pub drawn: Option<Tile>,
    pub figures: Map<Figure, Space, { Figure::COUNT }>,
    /// The Comrades under each Launcher that has any.
    pub loads: Map<Figure, u8, { Figure::COUNT }>,
    pub whale_pod: Option<Region>,
    pub pod_tile: Map<Corner, Figure, { Corner::COUNT }>,
    pub range: Option<Pip>,
    /// Whether United We Stand was played this round.
    pub united: bool,
    pub market: Cards,
    /// The cards that were boxed face up.
    pub boxed: Cards,
    pub bank: u8,
    pub agenda: Agenda,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Player"))]
pub struct PlayerView {
    pub faction: Faction,
    /// Teammates both show their team's total.
    pub fame: u16,
    pub gold: u8,
    /// Those not yet placed.
    pub dice: Stack<Pip, MAX_DICE>,
    pub placed: Stack<PlacedDie, MAX_DICE>,
    pub spent: Stack<SpentDie, MAX_DICE>,
    pub set_aside: u8,
    pub damaged: Slots,
    pub crew: Cards,
    pub rebels: Option<RebelsView>,
    pub smuggling: Option<SmugglingView>,
}

/// A Yellow faction's Comrades and plans. Its deck is the plans that are not shown here.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Rebels"))]
pub struct RebelsView {
    pub supply: u8,
    pub ready: u8,
    pub on_islands: Counts<Region, { Region::COUNT }>,
    pub hand_size: u8,
    /// `None` when it is another seat's, and not empty.
    pub hand: Option<PlanPile>,
    pub played: PlanPile,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Smuggling"))]
pub struct SmugglingView {
    pub cargo: Cards,
    pub pledged: Cards,
    /// `None` when it is another seat's, until the game is over.
    pub pledged_to_blue: Option<Cards>,
    pub marker: Marker,
    /// During the present turn.
    pub bonus_moves: u8,
}

/// Every card that is in the Market or with a player.
pub fn cards_in_play(table: &Table) -> Cards {
    table.players.iter().fold(table.market, |all, one| all | one.crew | one.cargo | one.pledged)
}

impl View {
    pub fn of(game: &Ahoy, state: &State, viewer: Option<Seat>) -> Self {
        let table = state.table();
        let on_map = table.figures.on_map();
        let launchers = (on_map & Kind::Launcher.figures()).iter();
        let loads = launchers.map(|figure| (figure, table.load(figure)));
        Self {
            round: table.round,
            turn: table.turn,
            players: Seat::each(game.players)
                .map(|seat| PlayerView::of(game, state, seat, viewer))
                .collect(),
            regions: table.map.laid().to_vec(),
            drawn: table.drawn,
            figures: on_map.iter().map(|figure| (figure, table.space(figure))).collect(),
            loads: loads.filter(|&(_, load)| load > 0).collect(),
            whale_pod: table.whale_pod,
            pod_tile: Map::new(table.pod_tile),
            range: table.range,
            united: table.united,
            market: table.market,
            boxed: table.seen - cards_in_play(table),
            bank: table.bank,
            agenda: *state.agenda(),
        }
    }

    pub fn to_state(&self, game: &Ahoy) -> Result<State, Refusal> {
        let whole = self.to_worlds(game)?.sole();
        whole.ok_or_else(|| {
            "the view hides a hand or a pledge, so it is not a whole position".into()
        })
    }

    pub fn to_worlds(&self, game: &Ahoy) -> Result<Worlds, Refusal> {
        ensure(self.players.len() == game.players, "the view has another number of players")?;
        let mut table = Table {
            round: self.round,
            turn: self.turn,
            drawn: self.drawn,
            whale_pod: self.whale_pod,
            pod_tile: Corner::ALL.map(|corner| self.pod_tile.get(corner)),
            range: self.range,
            united: self.united,
            market: self.market,
            bank: self.bank,
            ..setup::bare_table(game)
        };
        for laid in &self.regions {
            table.map.admit(laid)?;
            table.map.lay(*laid);
        }
        self.figures.iter().for_each(|(figure, space)| table.figures.put(figure, space));
        for (figure, load) in self.loads.iter() {
            ensure(figure.is(Kind::Launcher), "only a Launcher holds Comrades (AH-I.2)")?;
            table.loads[figure.index() - Figure::Launcher1.index()] = load;
        }
        let (mut hidden_plans, mut hidden_pledges) = ([0; 2], [Cards::empty(); MAX_PLAYERS]);
        for (seat, player) in Seat::each(game.players).zip(&self.players) {
            let (board, side) = (game.board(seat), player.faction.side());
            let is_seated = player.faction == board.faction
                && player.rebels.is_some() == (side == Some(Side::Yellow))
                && player.smuggling.is_some() == side.is_none();
            ensure(is_seated, "the view has another faction in a seat")?;
            table.players[seat.index()] = player.to_player();
            if let Some(rebels) = &player.rebels {
                let camp = board.faction.camp().index();
                table.rebels[camp] = rebels.to_rebels(board.plans)?;
                hidden_plans[camp] = if rebels.hand.is_none() { rebels.hand_size } else { 0 };
                let is_drawable =
                    usize::from(hidden_plans[camp]) <= table.rebels[camp].deck.total();
                ensure(is_drawable, "a hand has more plans than are left")?;
            }
            if let Some(SmugglingView { pledged, pledged_to_blue: None, .. }) = player.smuggling {
                hidden_pledges[seat.index()] = pledged;
            }
        }
        ensure(!self.boxed.intersects(cards_in_play(&table)), "a boxed card is in play (AH-I.5)")?;
        table.seen = self.boxed | cards_in_play(&table);
        Ok(Worlds::new(State::new(table, self.agenda), hidden_plans, hidden_pledges))
    }
}

impl PlayerView {
    fn of(game: &Ahoy, state: &State, seat: Seat, viewer: Option<Seat>) -> Self {
        let (player, rebels) = (state.table().player(seat), state.table().rebels(seat));
        let (side, is_own) = (player.faction.side(), viewer.is_none_or(|viewer| viewer == seat));
        let is_over = state.actor() == Actor::Nobody;
        let plans = game.board(seat).plans;
        Self {
            faction: player.faction,
            fame: player.fame,
            gold: player.gold,
            dice: player.unplaced.iter().collect(),
            placed: player.placed,
            spent: player.spent,
            set_aside: player.set_aside,
            damaged: player.damaged,
            crew: player.crew,
            rebels: (side == Some(Side::Yellow)).then(|| RebelsView {
                supply: rebels.supply,
                ready: rebels.ready,
                on_islands: rebels.on_islands,
                hand_size: rebels.hand.total() as u8,
                hand: (is_own || rebels.held.is_empty()).then_some(rebels.hand),
                played: PlanPile::from_fn(|plan| {
                    plans[plan] - rebels.deck[plan] - rebels.hand[plan]
                }),
            }),
            smuggling: side.is_none().then(|| SmugglingView {
                cargo: player.cargo,
                pledged: player.pledged,
                pledged_to_blue: (is_own || is_over || player.pledged.is_empty())
                    .then_some(player.pledged_to_blue),
                marker: player.marker,
                bonus_moves: player.bonus_moves,
            }),
        }
    }

    fn to_player(&self) -> Player {
        let mut player = Player {
            faction: self.faction,
            fame: self.fame,
            gold: self.gold,
            placed: self.placed,
            spent: self.spent,
            set_aside: self.set_aside,
            filled: self.placed.iter().map(|die| die.slot).collect(),
            damaged: self.damaged,
            crew: self.crew,
            ..Player::default()
        };
        self.dice.iter().for_each(|&pip| player.unplaced.add(pip));
        if let Some(smuggling) = &self.smuggling {
            (player.cargo, player.pledged) = (smuggling.cargo, smuggling.pledged);
            player.pledged_to_blue = smuggling.pledged_to_blue.unwrap_or_default();
            (player.marker, player.bonus_moves) = (smuggling.marker, smuggling.bonus_moves);
        }
        player
    }
}

impl RebelsView {
    fn to_rebels(&self, mut deck: PlanPile) -> Result<Rebels, Refusal> {
        const PROBLEM: &str = "a faction's plans do not add up (AH-I.6)";
        let hand = self.hand.unwrap_or_default();
        ensure(self.hand.is_none() || hand.total() == usize::from(self.hand_size), PROBLEM)?;
        ensure(deck.covers(self.played), PROBLEM)?;
        deck -= self.played;
        let unplayed = deck.kinds();
        ensure(deck.covers(hand) && deck.total() >= self.hand_size.into(), PROBLEM)?;
        deck -= hand;
        let Self { supply, ready, on_islands, .. } = *self;
        let (settled, held) = (on_islands.kinds(), hand.kinds());
        Ok(Rebels { supply, ready, on_islands, settled, hand, deck, held, unplayed })
    }
}
