//! New Bedford. Rule ids refer to `docs/games/new-bedford-rules.md`.

mod agenda;
mod ai;
mod checks;
mod components;
mod events;
mod moves;
mod nouns;
#[cfg(test)]
mod python;
mod rules;
mod table;
mod text;
mod view;

use self::agenda::{Agenda, Step};
pub use self::components::NewBedford;
use self::components::{Components, Options};
use self::events::Event;
use self::moves::Move;
use self::nouns::Good;
use self::rules::{building, placement, returns, round, scoring, selling, ships, whaling};
use self::table::Table;
use self::view::View;
use crate::engine::{
    self, Actor, Below, Config, Finite, Game, MoveList, PerfectInformation, Refusal, Returns, Rng,
    Scores, Seat, Sink,
};

type State = engine::State<NewBedford>;
type Play<'a, S> = engine::Play<'a, NewBedford, S>;

impl<S: Sink<NewBedford>> Play<'_, S> {
    /// Ends the move with a decision for `seat`.
    #[inline]
    fn ask(&mut self, seat: Seat, step: Step) {
        self.wait_for(Actor::Seat(seat), step);
    }

    #[inline]
    fn wait_for(&mut self, actor: Actor, step: Step) {
        let agenda = self.agenda_mut();
        (agenda.actor, agenda.step) = (actor, step);
    }
}

/// The seat that is deciding; seat 0 during a draw, where no rule asks.
#[inline]
fn decider(state: &State) -> Seat {
    state.actor().seat().unwrap_or_default()
}

impl Game for NewBedford {
    const ID: &'static str = "new-bedford";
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
        let table = Table { bag: self.full_bag, ..Table::default() };
        State::new(
            table,
            Agenda { actor: Actor::Seat(Seat::FIRST), turn: 0, step: Step::StartingMix },
        )
    }

    #[inline]
    fn actor(agenda: &Agenda) -> Actor {
        agenda.actor
    }

    #[inline]
    fn list_moves(&self, state: &State, moves: &mut MoveList<Move>) {
        let (table, seat) = (state.table(), decider(state));
        match state.agenda().step {
            Step::StartingMix => moves.extend(self.starting_mixes.iter().copied()),
            Step::Placement { purchased } => {
                let turns = placement::turns(self, state, seat, purchased);
                moves.extend(turns.iter().map(Move::from));
            }
            Step::WarehouseBonus => moves.extend(Good::ALL.map(Move::Bonus)),
            Step::Building { discount } => {
                let stock = table.player(seat).stock;
                let payable = building::payable(self, table, stock, discount.get());
                moves.extend(payable.iter().map(Move::Build));
            }
            Step::Discount { building, discount } => {
                let stock = table.player(seat).stock;
                moves.extend(building::savings(self, stock, building, discount.get()));
            }
            Step::Launch { site, bonus } => {
                moves.extend(ships::reach(self, table, seat, site, bonus).iter().map(Move::Launch));
            }
            Step::Sale(sale) => selling::list_amounts(self, table, seat, sale, moves),
            Step::Lighthouse => moves.extend(ships::guidable(table, seat).iter().map(Move::Guide)),
            Step::Tavern => moves.extend([Move::RemoveOne, Move::RemoveTwo]),
            Step::Tryworks => moves.extend(ships::batches(self, table, seat)),
            Step::Keep { whale, kept } => returns::list_counts(self, table, whale, kept, moves),
            Step::Lot { .. } => {
                moves.extend(returns::affordable(self, table, seat).iter().map(Move::BuyWhale));
                moves.push(Move::Pass);
            }
            Step::Pick { .. } => {
                moves.extend(table.whales_on_display().iter().map(Move::Take));
                moves.push(Move::Decline);
            }
            Step::Draw { .. } | Step::Over => {}
        }
    }

    #[inline(always)]
    fn sample_move(&self, state: &State, scratch: &mut MoveList<Move>, rng: &mut Rng) -> Move {
        let (table, seat) = (state.table(), decider(state));
        match state.agenda().step {
            Step::Placement { purchased } => {
                placement::sample_turn(self, state, seat, purchased, rng).into()
            }
            Step::Pick { .. } => whaling::sample_pick(table, rng).map_or(Move::Decline, Move::Take),
            Step::Sale(sale) => selling::sample_amount(self, table, seat, sale, rng),
            Step::WarehouseBonus => Move::Bonus(rng.choose(&Good::ALL)),
            Step::Building { discount } => {
                let stock = table.player(seat).stock;
                Move::Build(building::payable(self, table, stock, discount.get()).draw(rng))
            }
            Step::Launch { site, bonus } => {
                Move::Launch(ships::reach(self, table, seat, site, bonus).draw(rng))
            }
            Step::Keep { whale, kept } => {
                Move::Keep(whale, Below::new(returns::sample_count(self, table, whale, kept, rng)))
            }
            Step::StartingMix => rng.choose(&self.starting_mixes),
            _ => {
                state.list_moves(self, scratch);
                rng.choose(scratch)
            }
        }
    }

    fn outcomes(&self, state: &State) -> Vec<(Move, u32)> {
        state.table().bag.iter().map(|(token, count)| (Move::Draw(token), count.into())).collect()
    }

    #[inline]
    fn sample_outcome(&self, state: &State, rng: &mut Rng) -> Move {
        Move::Draw(state.table().bag.draw(rng))
    }

    fn chance_source(&self, _state: &State) -> String {
        "bag".to_owned()
    }

    #[inline(always)]
    fn play(play: &mut Play<impl Sink<Self>>, chosen: Move) {
        let seat = decider(play.state());
        match (chosen, play.agenda().step) {
            (Move::Start(food, wood, brick), _) => round::take_mix(play, seat, [food, wood, brick]),
            (Move::Place(site), _) => placement::place(play, seat, site),
            (Move::Purchase(good), _) => placement::purchase(play, seat, good),
            (Move::Bonus(good), _) => placement::take_warehouse_bonus(play, seat, good),
            (Move::Build(building), Step::Building { discount }) => {
                building::choose(play, seat, building, discount);
            }
            (Move::SaveOne(_) | Move::SaveTwo(..), Step::Discount { building, .. }) => {
                building::build(play, seat, building, Some(chosen));
            }
            (Move::Launch(space), Step::Launch { site, bonus }) => {
                ships::launch(play, seat, site, bonus, space);
            }
            (Move::SellTens(_, tens), Step::Sale(sale)) => {
                selling::fix_tens(play, seat, sale, tens)
            }
            (Move::Sell(_, count), Step::Sale(sale)) => {
                selling::sell(play, seat, sale, count.get())
            }
            (Move::Guide(ship), _) => ships::guide(play, seat, ship),
            (Move::RemoveOne, _) => placement::remove_empty_sea(play, seat, 1),
            (Move::RemoveTwo, _) => placement::remove_empty_sea(play, seat, 2),
            (Move::TryOut(ship, count), _) => ships::try_out(play, seat, ship, count.get()),
            (Move::Keep(whale, count), Step::Keep { kept, .. }) => {
                returns::keep(play, whale, count.get(), kept);
            }
            (Move::BuyWhale(whale), _) => returns::buy(play, seat, whale),
            (Move::Pass, Step::Lot { passes }) => returns::pass(play, seat, passes),
            (Move::Take(whale), Step::Pick { space, rank }) => {
                whaling::pick(play, space, rank, Some(whale));
            }
            (Move::Decline, Step::Pick { space, rank }) => whaling::pick(play, space, rank, None),
            (Move::Draw(token), Step::Draw { left }) => whaling::draw(play, token, left),
            _ => unreachable!("only a legal move is played"),
        }
    }

    /// These steps are nearly all of a game.
    #[inline(always)]
    fn play_at_random(
        play: &mut Play<impl Sink<Self>>,
        scratch: &mut MoveList<Move>,
        rng: &mut Rng,
    ) -> u64 {
        let mut turns = 0;
        while let Step::Placement { purchased } = play.agenda().step {
            placement::take_random_turn(play, decider(play.state()), purchased, rng);
            turns += 1;
        }
        let (game, table, seat) = (play.game, play.table(), decider(play.state()));
        match play.agenda().step {
            Step::Sale(sale) => selling::answer_at_random(play, seat, sale, rng),
            Step::Draw { left } => whaling::draw(play, table.bag.draw(rng), left),
            Step::Pick { space, rank } => {
                whaling::pick(play, space, rank, whaling::sample_pick(table, rng));
            }
            Step::WarehouseBonus => {
                placement::take_warehouse_bonus(play, seat, rng.choose(&Good::ALL));
            }
            Step::Building { discount } => {
                let payable =
                    building::payable(game, table, table.player(seat).stock, discount.get());
                building::choose(play, seat, payable.draw(rng), discount);
            }
            Step::Launch { site, bonus } => {
                let space = ships::reach(game, table, seat, site, bonus).draw(rng);
                ships::launch(play, seat, site, bonus, space);
            }
            Step::Discount { building, discount } => {
                let stock = table.player(seat).stock;
                let saving = building::sample_saving(game, stock, building, discount.get(), rng);
                building::build(play, seat, building, Some(saving));
            }
            Step::Keep { whale, kept } => {
                let count = returns::sample_count(game, table, whale, kept, rng);
                returns::keep(play, whale, count, kept);
            }
            Step::Lot { passes } => match returns::sample_purchase(game, table, seat, rng) {
                Some(whale) => returns::buy(play, seat, whale),
                None => returns::pass(play, seat, passes),
            },
            Step::Over => return turns,
            _ => engine::play_rarer_at_random(play, scratch, rng),
        }
        turns + 1
    }

    #[inline(always)]
    fn evolve(table: &mut Table, event: Event) {
        table.evolve(event);
    }

    fn scores(&self, state: &State) -> Scores {
        let players = &state.table().players[..self.players];
        std::array::from_fn(|seat| players.get(seat).map_or(0, |one| scoring::score(self, one)))
    }

    fn returns(&self, state: &State) -> Returns {
        let players = &state.table().players;
        engine::share_win(self, |seat| scoring::standing(self, &players[seat.index()]))
    }

    fn view(&self, state: &State, _seat: Option<Seat>) -> View {
        View::of(self, state)
    }
}

/// NB-C.2: there are no secrets.
impl PerfectInformation for NewBedford {}
