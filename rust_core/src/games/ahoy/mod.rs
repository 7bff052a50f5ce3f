//! Ahoy, with Rivals & Renegades. Rule ids refer to `docs/games/ahoy-rules.md`.
//!
//! Each kind of pending [`Step`] has a function that offers its moves and one that carries out
//! the choice. They lie side by side in the module of their rules, and `flow` joins them up.

mod agenda;
mod ai;
mod cards;
mod checks;
mod components;
mod events;
mod evolve;
mod game;
mod map;
mod moves;
mod nouns;
#[cfg(test)]
mod python;
mod rules;
mod secrets;
mod table;
mod text;
mod view;
mod worlds;

use self::agenda::{Agenda, Step};
use self::cards::Card;
use self::components::{Components, LineUp};
use self::events::{Event, Income};
pub use self::game::Ahoy;
use self::moves::Move;
use self::nouns::{Figure, Space};
use self::rules::move_set::MoveSet;
use self::rules::{chance, flow, playout, scoring, setup};
use self::table::Table;
use self::view::View;
use crate::engine::{
    self, Actor, Config, Finite, Game, MoveList, Refusal, Returns, Rng, Scores, Seat, Sink,
};

type State = engine::State<Ahoy>;
type Play<'a, S> = engine::Play<'a, Ahoy, S>;

impl<S: Sink<Ahoy>> Play<'_, S> {
    #[inline(always)]
    fn push(&mut self, step: Step) {
        self.agenda_mut().steps.push(step);
    }

    /// The seat whose turn it is.
    #[inline]
    fn active(&self) -> Seat {
        self.table().turn.seat
    }

    #[inline]
    fn flagship_space(&self, seat: Seat) -> Space {
        self.table().space(self.game.flagship(seat))
    }

    /// Whether the seat has this Crew, whose power is then on record as used.
    #[inline]
    fn uses(&mut self, seat: Seat, card: Card) -> bool {
        let has = self.table().player(seat).has(card);
        if has {
            self.emit(Event::CrewUsed { seat, card });
        }
        has
    }

    /// AH-1.4: the bank pays what it can.
    #[inline]
    fn gain_gold(&mut self, seat: Seat, gold: u8, source: Income) {
        let gold = gold.min(self.table().bank);
        if gold > 0 {
            self.emit(Event::GoldGained { seat, gold, source });
        }
    }

    /// AH-1.8
    #[inline]
    fn place(&mut self, figure: Figure, space: Space) {
        self.emit(Event::FigurePlaced { seat: self.game.owner(figure), figure, space });
    }
}

impl Game for Ahoy {
    const ID: &'static str = "ahoy";
    const REVISION: u32 = 1;

    type Config = Config<LineUp, Components>;
    type Table = Table;
    type Agenda = Agenda;
    type Event = Event;
    type Move = Move;
    type View = View;

    fn new(config: Self::Config) -> Result<Self, Refusal> {
        Self::assemble(config.options, config.components)
    }

    fn players(&self) -> usize {
        self.players
    }

    /// AH-18.1: teammates sit opposite each other.
    fn side(&self, seat: Seat) -> u8 {
        (if self.teams { seat.index() % 2 } else { seat.index() }) as u8
    }

    fn start(&self) -> State {
        let steps = [Step::StartingTile].into_iter().collect();
        State::new(setup::bare_table(self), Agenda { actor: Actor::Chance, steps })
    }

    #[inline]
    fn actor(agenda: &Agenda) -> Actor {
        agenda.actor
    }

    #[inline]
    fn list_moves(&self, state: &State, moves: &mut MoveList<Move>) {
        let mut offered = MoveSet::default();
        flow::offer(self, state, &mut offered);
        moves.extend(offered.iter(self));
    }

    #[inline]
    fn sample_move(&self, state: &State, _scratch: &mut MoveList<Move>, rng: &mut Rng) -> Move {
        flow::sample(self, state, rng)
    }

    fn outcomes(&self, state: &State) -> Vec<(Move, u32)> {
        chance::outcomes(self, state)
    }

    #[inline]
    fn sample_outcome(&self, state: &State, rng: &mut Rng) -> Move {
        chance::sample(self, state, rng)
    }

    fn chance_source(&self, state: &State) -> String {
        chance::source(state)
    }

    #[inline(always)]
    fn play(play: &mut Play<impl Sink<Self>>, chosen: Move) {
        flow::play(play, chosen);
    }

    #[inline(always)]
    fn play_at_random(
        play: &mut Play<impl Sink<Self>>,
        scratch: &mut MoveList<Move>,
        rng: &mut Rng,
    ) -> u64 {
        // The first move is asked for even if it is the only one, as it may be in a set position.
        engine::play_rarer_at_random(play, scratch, rng);
        1 + playout::play_to_the_end(play, rng)
    }

    #[inline(always)]
    fn evolve(table: &mut Table, event: Event) {
        table.evolve(event);
    }

    fn scores(&self, state: &State) -> Scores {
        let players = &state.table().players[..self.players];
        std::array::from_fn(|seat| players.get(seat).map_or(0, |player| player.fame.into()))
    }

    fn returns(&self, state: &State) -> Returns {
        scoring::returns(self, state.table())
    }

    fn view(&self, state: &State, seat: Option<Seat>) -> View {
        View::of(self, state, seat)
    }
}
