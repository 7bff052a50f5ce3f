//! Tricky Tides. Rule ids refer to `docs/games/tricky-tides-rules.md`.

mod agenda;
mod ai;
mod chart;
mod checks;
mod components;
mod cubes;
mod events;
mod guesses;
mod moves;
mod nouns;
#[cfg(test)]
mod python;
mod rules;
mod secrets;
mod sightings;
mod table;
mod text;
mod view;
mod worlds;

use self::agenda::{AfterDump, Agenda, Step};
pub use self::components::TrickyTides;
use self::components::{Components, Options};
use self::events::Event;
use self::moves::Move;
use self::nouns::{EventCard, Orders};
use self::rules::legal_moves::Source;
use self::rules::{action, legal_moves, monsters, powers, round, sailing, scoring, setup, trick};
use self::table::Table;
use self::view::View;
use crate::engine::{
    self, Actor, Config, Game, MoveList, Refusal, Returns, Rng, Scores, Seat, Sink,
};

type State = engine::State<TrickyTides>;
type Play<'a, S> = engine::Play<'a, TrickyTides, S>;

impl<S: Sink<TrickyTides>> Play<'_, S> {
    /// Ends the move with a decision for `seat`.
    #[inline]
    fn ask(&mut self, seat: Seat, step: Step) {
        self.wait_for(Actor::Seat(seat), step);
    }

    #[inline]
    fn ask_activator(&mut self, step: Step) {
        self.ask(self.activator(), step);
    }

    /// Ends the move with a draw.
    #[inline]
    fn draw(&mut self, step: Step) {
        self.wait_for(Actor::Chance, step);
    }

    #[inline]
    fn wait_for(&mut self, actor: Actor, step: Step) {
        let agenda = self.agenda_mut();
        (agenda.actor, agenda.step) = (actor, step);
    }

    /// The seat that steers the monster, while one is active.
    #[inline]
    fn activator(&self) -> Seat {
        self.table().activator.unwrap_or_default()
    }
}

/// The seat that is deciding; seat 0 during a draw, where no rule asks.
#[inline]
fn decider(state: &State) -> Seat {
    state.actor().seat().unwrap_or_default()
}

impl Game for TrickyTides {
    const ID: &'static str = "tricky-tides";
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

    fn start(&self) -> State {
        let mut table =
            Table { bag: self.all_cubes, order_deck: Orders::full(), ..Table::default() };
        for player in &mut table.players[..self.players] {
            player.anchors = self.basics.anchors;
        }
        let step = Step::Sighting { seat: Seat::FIRST };
        State::new(table, Agenda { actor: Actor::Chance, turn: 0, step })
    }

    #[inline]
    fn actor(agenda: &Agenda) -> Actor {
        agenda.actor
    }

    #[inline]
    fn list_moves(&self, state: &State, moves: &mut MoveList<Move>) {
        legal_moves::list(self, state, moves);
    }

    #[inline(always)]
    fn sample_move(&self, state: &State, scratch: &mut MoveList<Move>, rng: &mut Rng) -> Move {
        legal_moves::sample(self, state, scratch, rng)
    }

    fn outcomes(&self, state: &State) -> Vec<(Move, u32)> {
        legal_moves::outcomes(self, state)
    }

    #[inline(always)]
    fn sample_outcome(&self, state: &State, rng: &mut Rng) -> Move {
        legal_moves::sample_outcome(self, state, rng)
    }

    fn chance_source(&self, state: &State) -> String {
        Source::of(state).name().to_owned()
    }

    #[inline(always)]
    fn play(play: &mut Play<impl Sink<Self>>, chosen: Move) {
        let seat = decider(play.state());
        match (chosen, play.agenda().step) {
            (Move::Port(space), _) => setup::choose_port(play, seat, space),
            (Move::Play(card), _) => trick::play_card(play, seat, card),

            (Move::Power, _) => powers::begin(play, false),
            (Move::Swim(space), Step::Monster) => monsters::move_first(play, space),
            (Move::Swim(space), _) => monsters::move_last(play, space),
            (Move::Take(good), Step::Shark { moved }) => powers::steal(play, moved, good),
            (Move::Push(target), Step::Octopus { moved }) => {
                powers::offer_carry(play, moved, play.table().lair(), target);
            }
            (Move::Pull(source), Step::Octopus { moved }) => {
                powers::offer_carry(play, moved, source, play.table().lair());
            }
            (Move::Carry(good), Step::Carry { moved, source, target }) => {
                powers::carry(play, moved, source, target, good);
            }
            (Move::Turn(old, new), Step::Dragon { moved }) => {
                powers::transform(play, moved, old, new);
            }
            (Move::Drop(good), Step::WhaleDrop { moved }) => {
                powers::drop_at_home(play, moved, good)
            }
            (Move::Spout(heading), Step::WhaleHeading { moved }) => {
                powers::aim(play, moved, heading);
            }
            (Move::Drop(good), Step::WhaleSpout { moved, heading }) => {
                powers::spout(play, moved, heading, good);
            }

            (Move::Sail(space), _) => sailing::sail(play, seat, space),
            (Move::Stay, _) => sailing::stay(play, seat),
            (Move::Anchor, _) => sailing::anchor(play, seat),
            (Move::Rob(victim, good), _) => sailing::rob(play, seat, victim.seat(), good),
            (Move::Swap(given, taken), _) => sailing::swap(play, seat, given, taken),
            (Move::Decline, Step::Swap) => sailing::decline(play, seat, EventCard::DocksideSwap),
            (Move::Decline, _) => sailing::decline(play, seat, EventCard::Privateers),

            (Move::PickUp(good), _) => action::pick_up(play, seat, good),
            (Move::Deliver, _) => action::deliver(play, seat),
            (Move::Pass, _) => action::pass(play, seat),
            (Move::Pay(payment), _) => action::pay(play, seat, payment.cubes()),
            (Move::Dump(good), Step::Dump { then }) => action::dump(play, seat, good, then),
            (Move::Dump(good), _) => action::dump(play, seat, good, AfterDump::Action),

            (Move::DealSighting(sighting), Step::Sighting { seat }) => {
                setup::deal_sighting(play, seat, sighting);
            }
            (Move::Draw(good), Step::StartingCube { seat }) => {
                setup::draw_starting_cube(play, seat, good);
            }
            (Move::Draw(good), Step::Fill { space }) => round::fill(play, space, good),
            (Move::Draw(good), Step::Harvest { space }) => round::harvest(play, space, good),
            (Move::Draw(good), Step::WhaleDraw { moved }) => {
                powers::draw_for_whale(play, moved, good);
            }
            (Move::Draw(good), Step::Flotsam) => sailing::find_flotsam(play, good),
            (Move::Lay(island), _) => setup::lay_island(play, island),
            (Move::Reveal(event), _) => round::reveal_event(play, event),
            (Move::Post(order), Step::FirstOrder { space }) => {
                setup::post_order(play, space, order)
            }
            (Move::Post(order), _) => action::replace_order(play, order),
            (Move::Deal(card), Step::Deal { seat, left }) => round::deal(play, seat, left, card),
            _ => unreachable!("only a legal move is played"),
        }
    }

    /// Without monsters, these steps are nearly all of a game.
    #[inline(always)]
    fn play_at_random(
        play: &mut Play<impl Sink<Self>>,
        scratch: &mut MoveList<Move>,
        rng: &mut Rng,
    ) -> u64 {
        let (game, table, seat) = (play.game, play.table(), decider(play.state()));
        match play.agenda().step {
            Step::Card => trick::play_card(play, seat, legal_moves::sample_card(table, seat, rng)),
            Step::Sail => match legal_moves::sample_course(game, table, seat, rng) {
                Move::Sail(space) => sailing::sail(play, seat, space),
                Move::Stay => sailing::stay(play, seat),
                _ => sailing::anchor(play, seat),
            },
            Step::Action => match legal_moves::sample_action(game, table, seat, rng) {
                Move::PickUp(good) => action::pick_up(play, seat, good),
                Move::Deliver => action::deliver(play, seat),
                _ => action::pass(play, seat),
            },
            Step::Dump { then } => {
                action::dump(play, seat, legal_moves::sample_dump(table, seat, rng), then);
            }
            Step::Deal { seat, left } => {
                round::deal(play, seat, left, legal_moves::sample_deal(table, rng));
            }
            Step::Fill { space } => round::fill(play, space, table.bag.draw(rng)),
            _ => engine::play_rarer_at_random(play, scratch, rng),
        }
        1
    }

    #[inline(always)]
    fn evolve(table: &mut Table, event: Event) {
        table.evolve(event);
    }

    fn scores(&self, state: &State) -> Scores {
        let is_over = state.agenda().step == Step::Over;
        let score = if is_over { scoring::final_score } else { scoring::public_score };
        let players = &state.table().players[..self.players];
        std::array::from_fn(|seat| players.get(seat).map_or(0, |player| score(self, player)))
    }

    fn returns(&self, state: &State) -> Returns {
        engine::share_win(self, |seat| scoring::standing(self, state.table().player(seat)))
    }

    fn view(&self, state: &State, seat: Option<Seat>) -> View {
        View::of(self, state, seat)
    }
}
