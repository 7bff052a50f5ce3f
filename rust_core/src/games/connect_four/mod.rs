//! Connect Four, the small reference game. Rule ids refer to `docs/games/connect-four.md`.

mod board;
mod checks;
mod events;
mod observation;
mod rules;
mod view;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use self::board::{Cells, Column, Row};
use self::events::{Event, Table};
use self::view::View;
use crate::engine::{
    self, Actor, Config, Finite, Game, MoveList, Observer, Refusal, Returns, Rng, Scores, Seat,
    Sink, move_table,
};

type State = engine::State<ConnectFour>;
type Play<'a, S> = engine::Play<'a, ConnectFour, S>;

move_table! {
    pub enum Move {
        Drop(column: Column) = "drop {column}",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Agenda {
    actor: Actor,
}

#[derive(Deserialize)]
pub struct Components {
    board: Board,
}

#[derive(Deserialize)]
struct Board {
    columns: usize,
    rows: u8,
}

pub struct ConnectFour {
    columns: usize,
    rows: u8,
    /// The whole board.
    cells: Cells,
}

impl Game for ConnectFour {
    const ID: &'static str = "connect-four";
    const REVISION: u32 = 1;
    /// With less, one bad start can hide a forced win for 100,000 simulations.
    const EXPLORATION: f64 = 1.0;

    /// The only option is `players`, which is always 2.
    type Config = Config<IgnoredAny, Components>;
    type Table = Table;
    type Agenda = Agenda;
    type Event = Event;
    type Move = Move;
    type View = View;
    type Worlds = State;

    fn new(config: Self::Config) -> Result<Self, Refusal> {
        let Board { columns, rows } = config.components.board;
        let mut cells = Cells::default();
        for column in Column::all().take(columns) {
            for row in Row::all().take(rows.into()) {
                cells = cells | Cells::only(column, row);
            }
        }
        Ok(Self { columns, rows, cells })
    }

    fn players(&self) -> usize {
        2
    }

    fn seat_name(&self, seat: Seat) -> String {
        ["Red", "Yellow"][seat.index()].to_owned()
    }

    fn start(&self) -> State {
        State::new(Table::default(), Agenda { actor: Actor::Seat(Seat::FIRST) })
    }

    #[inline]
    fn actor(agenda: &Agenda) -> Actor {
        agenda.actor
    }

    #[inline]
    fn list_options(&self, state: &State, options: &mut MoveList<Move>) {
        for column in Column::ALL {
            options.push_if(rules::is_open(self, state.table(), column), Move::Drop(column));
        }
    }

    /// Few columns are ever full, so drawing again is quicker than listing them.
    #[inline(always)]
    fn sample_option(&self, state: &State, _scratch: &mut MoveList<Move>, rng: &mut Rng) -> Move {
        loop {
            let column = Column::from_index(rng.below(self.columns));
            if rules::is_open(self, state.table(), column) {
                return Move::Drop(column);
            }
        }
    }

    fn outcomes(&self, _state: &State) -> Vec<(Move, u32)> {
        unreachable!("chance never acts")
    }

    fn sample_outcome(&self, _state: &State, _rng: &mut Rng) -> Move {
        unreachable!("chance never acts")
    }

    fn chance_source(&self, _state: &State) -> String {
        unreachable!("chance never acts")
    }

    #[inline(always)]
    fn play(play: &mut Play<impl Sink<Self>>, Move::Drop(column): Move) {
        let seat = play.state().actor().seat().expect("only a legal move is played");
        rules::drop_disc(play, seat, column);
    }

    #[inline(always)]
    fn evolve(table: &mut Table, event: Event) {
        table.evolve(event);
    }

    fn scores(&self, state: &State) -> Scores {
        std::array::from_fn(|seat| (state.table().winner == Some(Seat::from_index(seat))).into())
    }

    #[inline]
    fn returns(&self, state: &State) -> Returns {
        engine::share_win(self, |seat| state.table().winner == Some(seat))
    }

    fn describe(&self, state: &State, legal: Move) -> String {
        let Move::Drop(column) = legal;
        let mut after = *state;
        after.step(self, legal);
        let row = after.table().filled().height(column);
        let win = if after.table().winner.is_some() { ", which makes four in a line" } else { "" };
        format!("drop a disc to {column}{row}{win}")
    }

    fn explain(&self, _state: &State, Move::Drop(column): Move) -> Refusal {
        if column.index() < self.columns {
            format!("column {column} is full (CF-2.1)")
        } else {
            format!("this board has only {} columns (CF-1.1)", self.columns)
        }
    }

    fn admit(&self, table: &Table, event: &Event) -> Result<(), Refusal> {
        checks::admit(self, table, event)
    }

    fn check(&self, state: &State) -> Result<(), Refusal> {
        checks::check(self, state)
    }

    fn state_from(&self, view: &View) -> Result<State, Refusal> {
        view.to_state(self)
    }

    // There are no secrets.

    #[inline]
    fn has_secrets(&self) -> bool {
        false
    }

    fn view(&self, state: &State, _seat: Option<Seat>) -> View {
        View::of(self, state)
    }

    fn observe(&self, view: &View, out: &mut Observer) {
        observation::write(self, view, out);
    }

    fn worlds(&self, view: &View, _seat: Seat) -> State {
        view.to_state(self).expect("a view of a state shows a state")
    }

    #[inline]
    fn resample(&self, world: &State, _rng: &mut Rng) -> State {
        *world
    }

    #[inline]
    fn sees(&self, _state: &State, _chosen: Move, _seat: Seat) -> bool {
        true
    }

    fn redact(&self, event: Event, _seat: Seat) -> Event {
        event
    }
}
