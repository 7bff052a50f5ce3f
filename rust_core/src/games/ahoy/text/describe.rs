//! What a legal move does here, in words.

use super::prompts::wording;
use super::words::{self, counted, listed, located, name, title};
use crate::engine::{Finite, Seat};
use crate::games::ahoy::agenda::{Battle, Drive, Leg, Purpose, Step, Victory, Voyage};
use crate::games::ahoy::cards::{Action, Card, Cards, Spoils};
use crate::games::ahoy::moves::{Move, Turned};
use crate::games::ahoy::nouns::{Corner, Direction, Faction, Figure, Region, Space};
use crate::games::ahoy::rules::{battle, blackfish, crew, dice, victory};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, State};

struct Scene<'a> {
    game: &'a Ahoy,
    table: &'a Table,
    seat: Seat,
    step: Step,
}

pub fn describe(game: &Ahoy, state: &State, legal: Move) -> String {
    let (table, step) = (state.table(), *state.agenda().top());
    Scene { game, table, seat: state.actor().seat().unwrap_or(table.turn.seat), step }
        .describe(legal)
}

impl Scene<'_> {
    fn describe(&self, legal: Move) -> String {
        let Self { game, table, seat, step } = *self;
        match legal {
            Move::Act(action) => format!("{}: {}", title(action), self.action(action)),
            Move::Die(die) => self.die(die),
            Move::SetAside(die) => {
                format!("Set a {die} aside for the round, since no die fits a slot")
            }
            Move::Recruit(card) => self.recruit(card),
            Move::Smuggle(card) => {
                format!(
                    "Take {} as Cargo, to deliver on a {} Island",
                    words::card(card),
                    game.card(card).deliver
                )
            }
            Move::Deliver(card) => {
                let fame = game.basics.delivery_fame;
                format!(
                    "Deliver {}: {fame} Fame, 1 more wealth here, a reward and a pledge",
                    words::card(card)
                )
            }
            Move::Use(card) => format!("Use {}", self.power(card)),
            Move::Plan(plan) => format!("Play {}: {}", title(plan), game.plan_text(plan)),
            Move::Exchange => {
                format!("Propose an exchange of gold and Crew to {}", self.teammate())
            }
            Move::EndTurn => "End the turn".to_owned(),

            Move::Step(heading) => self.step(heading),
            Move::Wrap(heading) => {
                let to = table.map.far_side(table.space(game.flagship(seat)), heading.opposite());
                format!(
                    "Sea Witch: leave the map to the {heading}, and come back on {}",
                    self.entry(to)
                )
            }
            Move::To(space) if step == Step::Surge => {
                format!("Surge to {}, clearing each Island entered", self.space(space))
            }
            Move::To(space) => format!("Jump to {}", self.entry(space)),
            Move::Stop => format!("Stop on {}", self.space(table.space(self.mover()))),
            Move::Chart(heading, space) => {
                format!("Lay the tile against the {heading} side of {space}")
            }
            Move::Lay(entered, island) => self.laying(entered, island),
            Move::Pick(figure) => self.pick(figure),
            Move::Place(space) => self.place(space),
            Move::Remove(figure) => format!("Remove {}", located(table, figure)),
            Move::Region(region) => self.region(region),
            Move::Pod(corner) => {
                let is_veteran = matches!(step, Step::Pod { veteran: true, .. });
                let patrol = blackfish::recruit(game, table, seat, is_veteran).map(words::figure);
                format!("Put {} on the {corner} space of the Pod tile", patrol.unwrap_or_default())
            }
            Move::Drop(corner) => {
                let patrol = table.pod_tile[corner.index()].map(words::figure).unwrap_or_default();
                format!(
                    "Place {patrol} on {}",
                    self.space(table.whale_pod.unwrap_or_default().space(corner))
                )
            }

            Move::Attack(figure) => format!("Battle {} next", located(table, figure)),
            Move::Broadside(space) => format!(
                "Gunner's Mate: battle {} on {space}",
                self.foes(game.flagship(seat), space)
            ),
            Move::Fire(Turned { rolled, value }) => {
                let bonus = rolled.get() - value.get();
                format!("Turn the {rolled} on Cannons down to {value}, for +{bonus} in this battle")
            }
            Move::Claim(spoils) => match step {
                Step::Victory(victory) => self.spoils(&victory, spoils),
                _ => title(spoils),
            },
            Move::Hit(figure) => format!("Deal 1 damage to {}", located(table, figure)),
            Move::Shove(heading) => {
                let to = table.map.beyond(table.space(self.mover()), heading).unwrap_or_default();
                format!("Shove {} {heading} to {}", words::figure(self.mover()), self.space(to))
            }
            Move::Damage(slot) => {
                format!(
                    "Block {}'s slot {} with damage",
                    name(game, game.owner(self.mover())),
                    title(slot)
                )
            }
            Move::Repair(slot) => format!("Remove the damage from {}", title(slot)),
            Move::Load(slot) => {
                format!("Move the die on {} to Cannons, which frees its slot", title(slot))
            }
            Move::LoadCost(card) => {
                format!("Move the die that paid for {} to Cannons", words::card(card))
            }

            Move::Island(region) => self.island(region),
            Move::Comrades(count) => self.comrades(count.get()),
            Move::Comrade(camp) => {
                let verb = if matches!(step, Step::Convince { .. }) { "Move" } else { "Remove" };
                format!("{verb} a {} Comrade", title(camp))
            }
            Move::PlaceComrades => "Place up to 2 Ready Comrades on this Island".to_owned(),
            Move::GainComrades => {
                let count = if step == Step::Landing { 2 } else { 3 };
                format!(
                    "Make {} from supply Ready",
                    counted(table.rebels(seat).supply.min(count), "Comrade")
                )
            }

            Move::Box(card) if step == Step::Jettison => {
                format!(
                    "Box {}, which is bound for a {} Island",
                    words::card(card),
                    game.card(card).deliver
                )
            }
            Move::Box(card) => format!("Box {}", self.power(card)),
            Move::Steal(card) => {
                format!("Take as Crew {}'s {}", self.holder(card), self.power(card))
            }
            Move::StealCargo(card) => {
                let (owner, suit) = (self.holder(card), game.card(card).deliver);
                format!(
                    "Take {owner}'s {} as Cargo, to deliver on a {suit} Island",
                    words::card(card)
                )
            }
            Move::Marker(heading) => {
                let marker = table.player(seat).marker.moved(heading).unwrap_or_default();
                format!("Move the marker {heading}, for {}", words::reward(game.reward(marker)))
            }
            Move::TakeReward => {
                format!("Take {}", words::reward(game.reward(table.player(seat).marker)))
            }
            Move::Pay(gold) => format!("Pay {gold} gold for {gold} Fame"),
            Move::Pledge(side) => {
                let Step::Pledge { card } = step else { return title(side) };
                let (side, suit) = (title(side), game.card(card).suit);
                format!(
                    "Pledge it to {side} in secret: 1 Fame for each {suit} region that {side} controls at the end"
                )
            }
            Move::Trade(card) => {
                format!("Add to the exchange {}'s {}", self.holder(card), self.power(card))
            }
            Move::Give(gold) => format!("Propose: {}", self.terms(table.turn.seat, gold.get(), 0)),
            Move::Ask(gold) => format!("Propose: {}", self.terms(table.turn.seat, 0, gold.get())),
            Move::Accept => {
                let Step::Answer { gives, asks, .. } = step else { return "Accept".to_owned() };
                format!("Accept: {}", self.terms(table.turn.seat, gives, asks))
            }
            Move::Redeal => "Box the whole Market and deal a new one".to_owned(),
            Move::Pass => wording(&step).pass.to_owned(),

            Move::Roll(value) => match step {
                Step::Battle(ref battle) => self.battle_roll(battle, value.get()),
                _ => format!("The die shows {value}"),
            },
            Move::Tile(tile) => format!("The tile is {tile}"),
            Move::Deal(card) => format!("{} joins the Market", words::card(card)),
            Move::Draw(plan) => format!("The plan is {}", title(plan)),
        }
    }

    fn battle_roll(&self, battle: &Battle, value: u8) -> String {
        format!("{} rolls {value}", name(self.game, battle::roller(battle).seat))
    }

    fn action(&self, action: Action) -> &str {
        if let Some(card) = action.card() {
            return &self.game.card(card).text;
        }
        match (action, self.game.faction(self.seat)) {
            (Action::Sail, Faction::Bluefin) => {
                "the Flagship takes 1 or 2 steps, and may leave a Patrol"
            }
            (Action::Sail, Faction::Blackfish) => {
                "add a Patrol to the Pod tile; the Flagship takes 1 or 2 steps"
            }
            (Action::Sail, Faction::Mollusk) => {
                "1 or 2 steps; on an Island, place or gain 2 Comrades"
            }
            (Action::Sail, Faction::Shellfire) => {
                "1 or 2 steps; load nearby Launchers, or on an Island gain 3 Comrades"
            }
            (Action::Sail, Faction::Smuggler) => "the Flagship takes 1 or 2 steps",
            (Action::Tailwind, Faction::Bluefin) => {
                "jump to the die's tailwind face, and you may leave a Patrol"
            }
            (Action::Tailwind, Faction::Blackfish) => {
                "add a Veteran to the Pod tile; jump to the die's tailwind face"
            }
            (Action::Tailwind, Faction::Shellfire) => {
                "the Flagship or a Launcher jumps to the die's tailwind face"
            }
            (Action::Tailwind, _) => "the Flagship may jump to a space that shows the die's face",
            (Action::Cannons, Faction::Blackfish) => {
                "add a Veteran to the Pod tile; your figures battle all they meet"
            }
            (Action::Cannons, _) => {
                "your figures battle all they meet, and can fire the die's pips"
            }
            (Action::Repair, _) => "remove up to 2 damage",
            (Action::Order, _) => "up to 4 Patrols take 1 step each",
            (Action::Bombard, _) => "remove every Comrade from the Island of the Flagship's region",
            (Action::Deploy, _) => "place a Patrol on or beside the Flagship",
            (Action::Migrate, _) => {
                "the Whale Pod moves up to a region for each pip, dropping a Patrol in each"
            }
            (Action::Surge, _) => {
                "the Flagship rushes to a Patrol in a straight line, clearing Islands of Comrades"
            }
            (Action::WhaleSong, _) => "1 or 2 Patrols take 1 or 2 steps each",
            (Action::Assemble, _) => {
                "place up to 4 Ready Comrades on the Island of the Flagship's region"
            }
            (Action::Inspire, _) => "place 1 Ready Comrade on each of up to 4 Islands",
            (Action::Rally, _) => "if the Flagship is on an Island, gain 4 Comrades",
            (Action::Cutter | Action::Gunship, _) => {
                "the ship sails, or jumps to the die's tailwind face"
            }
            (Action::Build, _) => "place a Launcher on or around the Flagship, and load it",
            (Action::Aim, _) => "1 or 2 Launchers each take up to a step for each pip",
            (Action::FullSail, _) => "the Flagship takes up to a step for each pip",
            _ => "on an Island, recruit any card free, and a second by removing a Comrade there",
        }
    }

    fn die(&self, die: Turned) -> String {
        let place = match self.step {
            Step::Placement { action } => title(action),
            Step::Cost { card } => words::card(card),
            _ => title(Action::Cannons),
        };
        match dice::price(self.table.player(self.seat), die) {
            0 => format!("Put the {} on {place}", die.rolled),
            gold => {
                format!("Pay {gold} gold to put the {} on {place} as a {}", die.rolled, die.value)
            }
        }
    }

    fn power(&self, card: Card) -> String {
        format!("{}: {}", words::card(card), self.game.card(card).text)
    }

    fn recruit(&self, card: Card) -> String {
        let printed = self.game.card(card);
        let cost = match self.step {
            Step::Turn if printed.die => "For a die".to_owned(),
            Step::Turn => format!("For {} gold", printed.gold),
            Step::Negotiate { second: true } => "By removing a Comrade here".to_owned(),
            _ => "At no cost".to_owned(),
        };
        format!("{cost}, recruit {}", self.power(card))
    }

    fn holder(&self, card: Card) -> &'static str {
        name(self.game, crew::holder(self.game, self.table, card).unwrap_or(self.seat))
    }

    fn teammate(&self) -> &'static str {
        name(self.game, self.game.teammate(self.seat))
    }

    fn terms(&self, proposer: Seat, gives: u8, asks: u8) -> String {
        let cards = match self.step {
            Step::Offer { cards } | Step::Answer { cards, .. } => cards,
            _ => Cards::empty(),
        };
        let parcel = |seat: Seat, gold: u8| {
            let crew = (cards & self.table.player(seat).crew).iter().map(words::card);
            let things = crew.chain((gold > 0).then(|| format!("{gold} gold")));
            format!("{} gives {}", name(self.game, seat), listed(things, "and"))
        };
        format!("{}; {}", parcel(proposer, gives), parcel(self.game.teammate(proposer), asks))
    }

    /// The figure that the step is about.
    fn mover(&self) -> Figure {
        match self.step {
            Step::Voyage(Voyage { figure, .. })
            | Step::ShipCourse { figure, .. }
            | Step::Shove { figure, .. }
            | Step::Damage { figure, .. }
            | Step::Muster { figure, .. } => figure,
            Step::Jump(jump) => jump.figure,
            Step::Launch { waiting } => waiting.first().unwrap_or_default(),
            _ => self.game.flagship(self.seat),
        }
    }

    fn space(&self, space: Space) -> String {
        words::space(self.game, self.table, space)
    }

    fn foes(&self, figure: Figure, space: Space) -> String {
        let foes = battle::foes(self.game, self.table, self.seat, figure, space);
        listed(foes.iter().map(words::figure), "and")
    }

    /// A space that the mover would enter, with any battles there.
    fn entry(&self, space: Space) -> String {
        let is_peaceful = matches!(self.step, Step::Voyage(Voyage { drive: Drive::Peaceful, .. }));
        if is_peaceful
            || battle::foes(self.game, self.table, self.seat, self.mover(), space).is_empty()
        {
            return self.space(space);
        }
        format!("{}, to battle {}", self.space(space), self.foes(self.mover(), space))
    }

    fn step(&self, heading: Direction) -> String {
        let is_drift = matches!(self.step, Step::Voyage(Voyage { leg: Leg::Drift, .. }));
        let verb = if is_drift { "Drift" } else { "Step" };
        match self.table.map.beyond(self.table.space(self.mover()), heading) {
            Some(space) => format!("{verb} {heading} to {}", self.entry(space)),
            None => format!("{verb} {heading} off the map, to explore and halt there"),
        }
    }

    fn laying(&self, entered: Corner, island: Corner) -> String {
        let tile = self.table.drawn.unwrap_or_default();
        let face = |corner| words::terrain(self.game.tile_face(tile, island, corner));
        let others = Corner::all().filter(|&corner| corner != entered);
        let others: Vec<_> = others.map(|corner| format!("{corner} {}", face(corner))).collect();
        format!("The cell becomes {entered} ({}); {}", face(entered), others.join("; "))
    }

    fn pick(&self, figure: Figure) -> String {
        let verb = match self.step {
            Step::Loading { .. } => "Put Ready Comrades under",
            Step::Homecoming { .. } => "Put 3 Comrades from supply under",
            Step::Rally { .. } => "Put Comrades from supply under",
            Step::Tailwind { .. } => "Jump",
            _ => "Move",
        };
        format!("{verb} {}", located(self.table, figure))
    }

    fn place(&self, space: Space) -> String {
        let what = match self.step {
            Step::StartingSpace { .. } => "Start",
            Step::Deploy { .. } => "Place a Patrol",
            Step::Fortify => "Turn 2 Patrols into a Stronghold",
            _ => "Place a Launcher",
        };
        format!("{what} on {}", self.space(space))
    }

    fn region(&self, region: Region) -> String {
        let (suit, wealth) = (self.table.suit(region), self.table.map.region(region).wealth);
        match self.step {
            Step::Wealth { .. } => {
                format!("Raise the wealth of region {region} ({suit}) to {}", wealth + 1)
            }
            Step::Migrate { .. } => {
                format!("Move the Whale Pod to region {region} ({suit}, wealth {wealth})")
            }
            _ => format!("Attack the Patrols in region {region} ({suit}, wealth {wealth})"),
        }
    }

    fn island(&self, region: Region) -> String {
        let what = match self.step {
            Step::Convince { origin: None, .. } => "Move Comrades from".to_owned(),
            Step::Convince { .. } => "Move them to".to_owned(),
            Step::Enlist { .. } => "Enlist through".to_owned(),
            Step::Evacuation { origin: None } => "Evacuate".to_owned(),
            Step::Commission { figure } => {
                format!(
                    "Trade {} for {} on",
                    counted(self.game.ship(figure).comrades, "Comrade"),
                    words::figure(figure)
                )
            }
            Step::Launch { .. } => format!("Launch from {} to", words::figure(self.mover())),
            _ => "Send a Comrade to".to_owned(),
        };
        format!("{what} {}", words::island(self.table, region))
    }

    fn comrades(&self, count: u8) -> String {
        let comrades = counted(count, "Comrade");
        let Step::Muster { purpose, figure, region } = self.step else { return comrades };
        match purpose {
            Purpose::Assemble => {
                format!("Place {comrades} on {}", words::island(self.table, region))
            }
            Purpose::Launch => {
                format!("Launch {comrades} to {}", words::island(self.table, region))
            }
            _ => format!("Put {comrades} under {}", words::figure(figure)),
        }
    }

    fn spoils(&self, victory: &Victory, spoils: Spoils) -> String {
        let extra = match spoils {
            Spoils::Plunder => ", and take 1 gold from the loser",
            Spoils::HeavyDamage => "",
            Spoils::RemoveComrade => ", and remove 1 Comrade from this region's Island",
            Spoils::PlaceComrade => ", and put 1 Comrade on this region's Island",
            Spoils::Escape => ", and take 1 or 2 steps at once",
            Spoils::Reward => ", and move your reward marker",
        };
        let points = victory::points(self.table, victory, Some(spoils));
        format!("Deal {points} damage to {}{extra}", words::figure(victory.beaten))
    }
}
