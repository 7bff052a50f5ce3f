//! Connect Four, the small reference game. Rule ids refer to `docs/games/connect-four.md`.

mod ai;
mod board;
mod checks;
mod events;
mod rules;
mod text;
mod view;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use self::board::{Cells, Column, Row};
use self::events::{Event, Table};
use self::view::View;
use crate::engine::{
    self, Actor, Config, Finite, Game, MoveList, PerfectInformation, Refusal, Returns, Rng, Scores,
    Seat, Sink, move_table,
};

type State = engine::State<ConnectFour>;
type Play<'a, S> = engine::Play<'a, ConnectFour, S>;

move_table! {
    pub enum Move {
        Drop(column: Column) = "drop {column}",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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

    /// The only option is `players`, which is always 2.
    type Config = Config<IgnoredAny, Components>;
    type Table = Table;
    type Agenda = Agenda;
    type Event = Event;
    type Move = Move;
    type View = View;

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

    fn start(&self) -> State {
        State::new(Table::default(), Agenda { actor: Actor::Seat(Seat::FIRST) })
    }

    #[inline]
    fn actor(agenda: &Agenda) -> Actor {
        agenda.actor
    }

    #[inline]
    fn list_moves(&self, state: &State, moves: &mut MoveList<Move>) {
        for column in Column::ALL {
            moves.push_if(rules::is_open(self, state.table(), column), Move::Drop(column));
        }
    }

    /// Few columns are ever full, so drawing again is quicker than listing them.
    #[inline(always)]
    fn sample_move(&self, state: &State, _scratch: &mut MoveList<Move>, rng: &mut Rng) -> Move {
        loop {
            let column = Column::from_index(rng.below(self.columns));
            if rules::is_open(self, state.table(), column) {
                return Move::Drop(column);
            }
        }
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

    fn view(&self, state: &State, _seat: Option<Seat>) -> View {
        View::of(self, state)
    }
}

impl PerfectInformation for ConnectFour {}
