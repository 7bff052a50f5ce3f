//! Pandemic: Rising Tide. Rule ids refer to `docs/games/rising-tide-rules.md`.

mod agenda;
pub mod ai;
mod board;
mod cards;
mod checks;
mod components;
mod events;
mod moves;
mod nouns;
mod pieces;
#[cfg(test)]
mod python;
mod rules;
mod table;
mod text;
mod view;

use self::agenda::{Agenda, Phase, Step};
pub use self::components::RisingTide;
use self::components::{Components, Options};
use self::events::Event;
use self::moves::Move;
use self::nouns::Ending;
use self::rules::{decisions, goals, setup};
use self::table::Table;
use self::view::View;
use crate::engine::{
    self, Actor, Config, Game, MoveList, PerfectInformation, Refusal, Returns, Rng, Scores, Seat,
    Sink,
};

type State = engine::State<RisingTide>;
type Play<'a, S> = engine::Play<'a, RisingTide, S>;

/// The game has ended in the middle of a rule (RT-14.4).
struct Ended;
/// What a rule returns, so that `?` drops the rest of it once the game is over.
type Going = Result<(), Ended>;

impl<S: Sink<RisingTide>> Play<'_, S> {
    #[inline]
    fn enter(&mut self, phase: Phase) {
        self.agenda_mut().phase = phase;
    }

    /// Ends the move with a decision for `seat`, who is known to have a choice.
    #[inline]
    fn ask(&mut self, seat: Seat, step: Step) -> Going {
        self.wait_for(Actor::Seat(seat), step);
        Ok(())
    }

    #[inline]
    fn await_draw(&mut self, step: Step) -> Going {
        self.wait_for(Actor::Chance, step);
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> Going {
        self.emit(Event::GameEnded { ending });
        self.wait_for(Actor::Nobody, Step::Over);
        Err(Ended)
    }

    #[inline]
    fn wait_for(&mut self, actor: Actor, step: Step) {
        let agenda = self.agenda_mut();
        (agenda.actor, agenda.step) = (actor, step);
    }
}

/// The seat that is deciding; the active one during a draw.
#[inline]
fn decider(state: &State) -> Seat {
    state.actor().seat().unwrap_or(state.table().active)
}

impl RisingTide {
    /// All win or lose together, so every seat has the same figure.
    #[inline]
    fn for_each_seat<T: Copy + Default>(&self, figure: T) -> [T; engine::MAX_SEATS] {
        std::array::from_fn(|seat| if seat < self.players { figure } else { T::default() })
    }
}

impl Game for RisingTide {
    const ID: &'static str = "rising-tide";
    const REVISION: u32 = 1;

    type Config = Config<Options, Components>;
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

    fn side(&self, _seat: Seat) -> u8 {
        0
    }

    fn start(&self) -> State {
        let step = setup::opening_step(self, &self.first_table);
        State::new(
            self.first_table,
            Agenda { actor: Actor::Chance, phase: Phase::Setup { drawn: 0 }, step },
        )
    }

    #[inline]
    fn actor(agenda: &Agenda) -> Actor {
        agenda.actor
    }

    #[inline]
    fn list_moves(&self, state: &State, moves: &mut MoveList<Move>) {
        decisions::list(self, state, moves);
    }

    #[inline]
    fn sample_move(&self, state: &State, scratch: &mut MoveList<Move>, rng: &mut Rng) -> Move {
        decisions::sample(self, state, scratch, rng)
    }

    fn outcomes(&self, state: &State) -> Vec<(Move, u32)> {
        decisions::outcomes(self, state)
    }

    #[inline]
    fn sample_outcome(&self, state: &State, rng: &mut Rng) -> Move {
        decisions::sample_outcome(self, state, rng)
    }

    fn chance_source(&self, state: &State) -> String {
        let source = match state.agenda().step {
            Step::Role => "roles",
            Step::Objective => "objectives",
            Step::Failure => "failure deck",
            Step::Breach => "bottom of the failure deck",
            _ => "player deck",
        };
        source.to_owned()
    }

    #[inline]
    fn play(play: &mut Play<impl Sink<Self>>, chosen: Move) {
        // Either way the agenda says what comes next.
        let (Ok(()) | Err(Ended)) = decisions::carry_out(play, chosen);
    }

    #[inline(always)]
    fn play_at_random(
        play: &mut Play<impl Sink<Self>>,
        scratch: &mut MoveList<Move>,
        rng: &mut Rng,
    ) -> u64 {
        let (Ok(()) | Err(Ended)) = decisions::carry_out_at_random(play, scratch, rng);
        1
    }

    #[inline(always)]
    fn evolve(table: &mut Table, event: Event) {
        table.evolve(event);
    }

    /// The game has no score, so this counts the structures built or the objectives that hold.
    fn scores(&self, state: &State) -> Scores {
        self.for_each_seat(goals::met(self, state.table()).len() as i32)
    }

    fn returns(&self, state: &State) -> Returns {
        self.for_each_seat(state.table().ending.is_some_and(Ending::is_win).into())
    }

    fn view(&self, state: &State, _seat: Option<Seat>) -> View {
        View::of(self, state)
    }
}

/// RT-17.1: no player knows anything that the others do not.
impl PerfectInformation for RisingTide {}
