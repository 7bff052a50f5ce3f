//! The stack of pending steps as a row of numbers.

use crate::engine::Seat;
use crate::env::Observer;
use crate::games::ahoy::agenda::{
    Aftermath, Agenda, Battle, Command, Drive, Fighter, Harm, Leg, Purpose, Reach, Step,
};
use crate::games::ahoy::cards::{Action, Cards, Slot, Spoils};
use crate::games::ahoy::nouns::{Direction, Figure, Figures, Pip, Region, Regions, Space, Spaces};

/// The fields of every kind of step. Each holds the value of the topmost step that has it, so a
/// battle's `drive` is that of the movement that led to it.
#[derive(Default)]
struct Details {
    seat: Option<Seat>,
    loser: Option<Seat>,
    figure: Option<Figure>,
    /// The foes, or those beaten, moved, loaded, waiting or rallied.
    figures: Figures,
    space: Option<Space>,
    carried: Spaces,
    origin: Option<Region>,
    /// The region in question, or those raised or visited.
    regions: Regions,
    cards: Cards,
    action: Option<Action>,
    slot: Option<Slot>,
    heading: Option<Direction>,
    value: Option<Pip>,
    drive: Option<Drive>,
    leg: Option<Leg>,
    reach: Option<Reach>,
    command: Option<Command>,
    aftermath: Option<Aftermath>,
    spoils: Option<Spoils>,
    cause: Option<Harm>,
    purpose: Option<Purpose>,
    battle: Option<Battle>,
    secret_weapon: bool,
    /// A step's own yes or no, such as `optional` or `rider`.
    flag: bool,
    /// A step's own count, such as `left` or `points`.
    number: u8,
    steps: u8,
    asks: u8,
}

impl Details {
    fn add(&mut self, step: Step) {
        use Step::*;
        let d = self;
        match step {
            ActionRoll { seat }
            | StartingSpace { seat }
            | FirstLauncher { seat }
            | RangeRoll { seat }
            | Redeal { seat }
            | GunnersMate { seat }
            | Harbor { seat }
            | Marker { seat }
            | Reward { seat }
            | Coast { seat } => d.seat = Some(seat),
            Preparation { seats_done: number } | Sharpshooters { removed: number } => {
                d.number = number;
            }
            PlanDraw { seat, left: number } | Repair { seat, repaired: number } => {
                (d.seat, d.number) = (Some(seat), number);
            }
            Wealth { seat, raised } => {
                (d.seat, d.regions) = (Some(seat), Regions::from_iter(raised))
            }
            Placement { action } => d.action = Some(action),
            Cost { card } | Pledge { card } => d.cards = Cards::only(card),
            Convince { origin, region, moved } => {
                (d.origin, d.regions, d.number) = (origin, Regions::from_iter(region), moved);
            }
            Target { seat, card } => (d.seat, d.cards) = (Some(seat), Cards::only(card)),
            Shove { seat, figure } => (d.seat, d.figure) = (Some(seat), Some(figure)),
            Sack { seat, loser, left } => {
                (d.seat, d.loser, d.number) = (Some(seat), Some(loser), left)
            }
            Squad(squad) => {
                (d.command, d.number, d.figures) = (Some(squad.command), squad.steps, squad.moved);
            }
            Voyage(voyage) => {
                (d.seat, d.figure) = (Some(voyage.seat), Some(voyage.figure));
                (d.drive, d.leg, d.steps) = (Some(voyage.drive), Some(voyage.leg), voyage.steps);
                (d.heading, d.figures, d.carried) = (voyage.heading, voyage.foes, voyage.carried);
            }
            Jump(jump) => {
                (d.seat, d.figure, d.drive) =
                    (Some(jump.seat), Some(jump.figure), Some(jump.drive));
                (d.reach, d.value, d.flag) = (Some(jump.reach), jump.value, jump.optional);
            }
            Lay { seat, space, heading } => {
                (d.seat, d.space, d.heading) = (Some(seat), Some(space), Some(heading));
            }
            Reload { seat, slot, card } => {
                (d.seat, d.slot, d.cards) = (Some(seat), slot, Cards::from_iter(card));
            }
            Battle(battle) => (d.battle, d.space) = (Some(battle), Some(battle.space)),
            Victory(won) => {
                (d.seat, d.loser, d.space) = (Some(won.seat), Some(won.loser), Some(won.space));
                (d.figure, d.figures) = (Some(won.figure), Figures::only(won.beaten));
                (d.aftermath, d.spoils) = (Some(won.stage), won.spoils);
                (d.secret_weapon, d.flag) = (won.secret_weapon, won.landed);
            }
            Damage { seat, figure, points, cause } => {
                (d.seat, d.figure, d.number, d.cause) =
                    (Some(seat), Some(figure), points, Some(cause));
            }
            Deploy { rider: flag }
            | Build { by_plan: flag }
            | Homecoming { returned: flag }
            | Negotiate { second: flag } => d.flag = flag,
            Garrison { space, left } => (d.space, d.number) = (Some(space), left),
            Pod { seat, veteran } => (d.seat, d.flag) = (Some(seat), veteran),
            Migrate { left, visited } => (d.number, d.regions) = (left, visited),
            Muster { purpose, figure, region } => {
                (d.purpose, d.figure, d.regions) =
                    (Some(purpose), Some(figure), Regions::only(region));
            }
            Dismiss { seat, region, left } => {
                (d.seat, d.regions, d.number) = (Some(seat), Regions::only(region), left);
            }
            Enlist { region } => d.regions = Regions::from_iter(region),
            Inspire { visited } => d.regions = visited,
            Evacuation { origin } => d.origin = origin,
            SneakAttack { region, removed } => {
                (d.regions, d.number) = (Regions::from_iter(region), removed);
            }
            Commission { figure } => d.figure = Some(figure),
            ShipCourse { figure, value } => (d.figure, d.value) = (Some(figure), Some(value)),
            Loading { loaded, may_gain } => (d.figures, d.flag) = (loaded, may_gain),
            Tailwind { value } => d.value = Some(value),
            Launch { waiting: figures } | Rally { rallied: figures } => d.figures = figures,
            Offer { cards } => d.cards = cards,
            Answer { cards, gives, asks } => (d.cards, d.number, d.asks) = (cards, gives, asks),
            Over | StartingTile | Turn | TurnEnd | NextRound | Refill | Steal | TileDraw
            | Fortify | Surge | Drop | Landing | Jettison => {}
        }
    }

    fn write(&self, out: &mut Observer) {
        out.seat("seat", self.seat);
        out.seat("loser", self.loser);
        out.flags("figure", self.figure);
        out.flags("figures", self.figures);
        out.flags("space", self.space);
        out.flags("carried", self.carried);
        out.flags("origin", self.origin);
        out.flags("regions", self.regions);
        out.flags("cards", self.cards);
        out.flags("action", self.action);
        out.flags("slot", self.slot);
        out.flags("heading", self.heading);
        out.flags("value", self.value);
        out.flags("drive", self.drive);
        out.flags("leg", self.leg);
        out.flags("reach", self.reach);
        out.flags("command", self.command);
        out.flags("aftermath", self.aftermath);
        out.flags("spoils", self.spoils);
        out.flags("cause", self.cause);
        out.flags("purpose", self.purpose);
        out.flag("secret_weapon", self.secret_weapon);
        out.flag("flag", self.flag);
        out.count("number", self.number);
        out.count("steps", self.steps);
        out.count("asks", self.asks);
    }
}

pub fn write(agenda: &Agenda, out: &mut Observer) {
    let mut details = Details::default();
    agenda.steps.iter().for_each(|&step| details.add(step));
    out.within("step", |out| {
        out.variants("type", [agenda.top()]);
        out.variants("beneath", agenda.steps.iter().rev().skip(1));
        details.write(out);
    });
    let battle = details.battle;
    out.within("battle", |out| {
        out.flags("stage", battle.map(|battle| battle.stage));
        out.flag("planned", battle.is_some_and(|battle| battle.planned));
        out.within("attacker", |out| write_fighter(battle.map(|battle| battle.attacker), out));
        out.within("defender", |out| write_fighter(battle.map(|battle| battle.defender), out));
    });
}

fn write_fighter(fighter: Option<Fighter>, out: &mut Observer) {
    out.seat("seat", fighter.map(|fighter| fighter.seat));
    out.flags("figure", fighter.map(|fighter| fighter.figure));
    out.count("bonus", fighter.map_or(0, |fighter| fighter.bonus));
    out.count("roll", fighter.map_or(0, |fighter| fighter.roll));
    out.count("dice_left", fighter.map_or(0, |fighter| fighter.dice_left));
    out.flag("secret_weapon", fighter.is_some_and(|fighter| fighter.secret_weapon));
}
