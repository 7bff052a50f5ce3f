//! A view as a row of numbers. `docs/observations.md` describes it.

use crate::engine::{Below, Finite, Seat, Set};
use crate::env::Observer;
use crate::games::rising_tide::agenda::{Phase, Step, Work};
use crate::games::rising_tide::board::{Border, Regions};
use crate::games::rising_tide::cards::{
    Cards, FailureDeck, Hand, MOST_KNOWN, MOST_STORMS, PlayerDeck,
};
use crate::games::rising_tide::nouns::{Card, Piece, Structure};
use crate::games::rising_tide::pieces::{Cubes, DikeCounts};
use crate::games::rising_tide::view::View;

pub fn write(view: &View, out: &mut Observer) {
    out.count("turn", view.turn);
    out.seat("active", Some(view.active));
    write_cubes("water", view.water, out);
    write_cubes("population", view.population, out);
    out.tally("dikes", DikeCounts::from(view.dikes));
    out.flags("ports", view.ports);
    out.flags("stations", view.stations);
    out.flags("structures", view.structures);
    out.flag("zuiderzee_closed", view.zuiderzee_closed);
    out.flags("objectives", view.objectives);
    out.within("supply", |out| {
        out.count("water", view.supply.water);
        out.count("dikes", view.supply.dikes);
        out.count("population", view.supply.population);
    });
    out.count("population_lost", view.population_lost);
    out.count("sea_level", view.sea_level);
    out.count("storms_begun", view.storms_begun);
    out.count("storms_waiting", view.storms_waiting);
    out.flag("sandbags", view.sandbags);
    out.flags("shielded", view.shielded);
    out.flags("ending", view.ending);
    out.within("deck", |out| write_deck(&view.deck, out));
    write_hand("discard", view.discard, out);
    out.within("failures", |out| write_failures(&view.failures, out));
    out.each_seat(|out, seat| {
        let player = &view.players[seat.index()];
        out.flags("role", player.role);
        out.flags("region", [player.region]);
        write_hand("hand", player.hand, out);
    });
    out.within("phase", |out| write_phase(view.agenda.phase, out));
    out.within("step", |out| write_step(view.agenda.step, out));
}

#[inline(always)]
fn write_cubes(name: &str, cubes: Cubes, out: &mut Observer) {
    out.layers(name, [1, 2, 3, 4].map(|count| cubes.at_least(count)));
}

#[inline(always)]
fn write_cards(name: &str, cards: Cards, out: &mut Observer) {
    out.layers(name, [cards.regions(), cards.pairs()]);
}

#[inline(always)]
fn write_hand(name: &str, hand: Hand, out: &mut Observer) {
    out.within(name, |out| {
        write_cards("regions", hand.regions, out);
        out.flags("events", hand.events);
    });
}

fn write_deck(deck: &PlayerDeck, out: &mut Observer) {
    out.count("size", deck.len());
    // Each known card's place from the top, from 1. Of two alike, the earlier one shows.
    let places = deck.known.iter().enumerate().map(|(above, &card)| (card, above as u8 + 1));
    out.counts("known", places.rev());
    let is_storm = |place: &Below<MOST_KNOWN>| deck.known.get(place.index()) == Some(&Card::Storm);
    out.flags(
        "known_storms",
        Below::all().take(deck.known.len()).filter(is_storm).collect::<Set<_>>(),
    );
    let piles = Below::<MOST_STORMS>::all().zip(deck.piles.iter().rev());
    out.counts("pile_cards", piles.clone().map(|(depth, pile)| (depth, pile.cards)));
    let storms = piles.map(|(depth, pile)| Set::<_>::only_if(depth, pile.storm));
    out.flags("pile_storm", storms.fold(Set::empty(), |all, one| all | one));
    write_cards("regions", deck.regions, out);
    out.count("event_slots", deck.event_slots);
    out.flags("unseen_events", deck.unseen_events);
}

fn write_failures(failures: &FailureDeck, out: &mut Observer) {
    out.within("layers", |out| {
        let mut from_the_top = failures.layers.iter().rev();
        for depth in 0..=MOST_STORMS {
            let layer = from_the_top.next().copied().unwrap_or_default();
            out.within(depth, |out| write_cards("", layer, out));
        }
    });
    write_cards("bottom", failures.bottom(), out);
    write_cards("discard", failures.discard, out);
}

fn write_phase(phase: Phase, out: &mut Observer) {
    let (left, drawn) = match phase {
        Phase::Actions { left } => (left, 0),
        Phase::Setup { drawn } | Phase::DikesFail { drawn } => (0, drawn),
        Phase::Pumps | Phase::BeforeDraw | Phase::Draw | Phase::Storms | Phase::BeforeFlow => {
            (0, 0)
        }
    };
    out.variants("type", [&phase]);
    out.count("left", left);
    out.count("drawn", drawn);
}

/// The fields of every kind of step. Those that the pending one lacks stay 0.
#[derive(Default)]
struct Details {
    seat: Option<Seat>,
    regions: Regions,
    /// The border that a dike is to be moved to.
    border: Option<Border>,
    card: Option<Card>,
    structure: Option<Structure>,
    piece: Option<Piece>,
    work: Option<Work>,
    by_event: bool,
    /// How many are left, or have been dealt.
    number: u8,
}

impl Details {
    fn of(step: Step) -> Self {
        use Step::*;
        let mut d = Self::default();
        match step {
            Deal { dealt: number } => d.number = number,
            Draw { left } | Reveal { left } | ShiftFrom { left } => d.number = left,
            WeakDike { region, left } | ShiftTo { source: region, left } => {
                (d.regions, d.number) = (Regions::only(region), left);
            }
            Stations { used } => d.regions = used.get(),
            Pay { structure, left } => (d.structure, d.number) = (Some(structure), left),
            Dike { work } => d.work = Some(work),
            DikeSource { work, border } => (d.work, d.border) = (Some(work), Some(border)),
            PieceSource { piece, region, by_event } => {
                (d.piece, d.regions, d.by_event) = (Some(piece), Regions::only(region), by_event);
            }
            Drain { by_event, left } => (d.by_event, d.number) = (by_event, left),
            Target { card } => d.card = Some(Card::Event(card)),
            Gather { region } => d.regions = Regions::only(region),
            Offer { partner, offered } => (d.seat, d.card) = (Some(partner), offered),
            Gift { receiver, left } => (d.seat, d.number) = (Some(receiver), left),
            Role | Objective | Failure | Breach | Action | Window | HandLimit | Populate | Over => {
            }
        }
        match d.work {
            Some(Work::Second { border }) => d.regions = border.sides().into_iter().collect(),
            Some(Work::Deltawerken { coast }) => d.regions = coast.get(),
            Some(Work::Normaliseringswerken { left } | Work::DeltaPlan { left }) => d.number = left,
            Some(Work::Beside { region } | Work::Plug { region }) => d.regions.insert(region),
            Some(Work::Action) | None => {}
        }
        d
    }
}

fn write_step(step: Step, out: &mut Observer) {
    let d = Details::of(step);
    out.variants("type", [&step]);
    out.variants("work", &d.work);
    out.seat("seat", d.seat);
    out.flags("regions", d.regions);
    out.flags("border", d.border);
    out.flags("card", d.card);
    out.flags("structure", d.structure);
    out.flags("piece", d.piece);
    out.flag("by_event", d.by_event);
    out.count("number", d.number);
}
