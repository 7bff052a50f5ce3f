//! How each event changes the table.

use super::cards::{Card, Cards, Plan, Slot, Slots};
use super::events::Event;
use super::map::Laid;
use super::nouns::{Figure, Pip, Region, Regions, Side, Spaces};
use super::table::{Dice, PlacedDie, Player, Rebels, SpentDie, Table, Turn};
use crate::engine::{Finite, Seat, Stack};

impl Table {
    #[inline(always)]
    pub fn evolve(&mut self, event: Event) {
        match event {
            Event::RoundBegan { round } => self.round = round,
            Event::TurnBegan { seat, placements } => {
                self.turn = Turn { seat, placements, ..Turn::default() };
                self.players.iter_mut().for_each(|player| player.bonus_moves = 0);
            }
            Event::RegionScored { side, fame, .. } => {
                for player in &mut self.players {
                    player.gain_fame(u8::from(player.faction.side() == Some(side)) * fame);
                }
            }
            Event::RoundEnded { .. } => {
                self.united = false;
                self.players.iter_mut().for_each(Player::take_back_dice);
            }
            Event::PledgesScored { seat, fame, .. }
            | Event::CargoDelivered { seat, fame, .. }
            | Event::RewardTaken { seat, fame, .. } => self.seat(seat).gain_fame(fame),

            Event::TileDrawn { tile } => self.drawn = Some(tile),
            Event::TileLaid { tile, x, y, island, wealth } => {
                self.drawn = None;
                self.map.lay(Laid { tile, x, y, island, wealth });
            }
            Event::WealthRaised { region, wealth, .. } => self.map.set_wealth(region, wealth),

            Event::DieRolled { seat, value } => self.seat(seat).unplaced.add(value),
            Event::RangeRolled { value, .. } => self.range = Some(value),
            Event::DiePlaced { seat, slot, rolled, value, gold } => {
                self.make_placement(seat, rolled, gold);
                self.seat(seat).fill(slot, value);
            }
            Event::DieSpent { seat, card, rolled, value, gold } => {
                self.make_placement(seat, rolled, gold);
                self.seat(seat).spent.push(SpentDie { card, value });
            }
            Event::DieSetAside { seat, value } => {
                self.make_placement(seat, value, 0);
                self.seat(seat).set_aside += 1;
            }
            Event::DieLifted { seat, slot, value } => {
                self.seat(seat).empty(Slots::only(slot));
                self.seat(seat).unplaced.add(value);
            }
            Event::CostDieLifted { seat, card, value } => {
                self.seat(seat).spent.retain(|die| die.card != card);
                self.seat(seat).unplaced.add(value);
            }
            Event::CannonsLoaded { seat, slot, rolled, value, gold } => {
                self.pay(seat, gold);
                self.seat(seat).unplaced.take(rolled);
                self.seat(seat).fill(slot, value);
            }
            Event::CannonsRaised { seat, slot, value }
            | Event::CannonsFired { seat, slot, value, .. } => {
                let dice = self.seat(seat).placed.iter_mut();
                dice.filter(|die| die.slot == slot).for_each(|die| die.value = value);
            }
            Event::GoldGained { seat, gold, .. } => {
                self.bank -= gold;
                self.seat(seat).gold += gold;
            }
            Event::TreasureTrawled { seat, space, gold } => {
                self.bank -= gold;
                self.seat(seat).gold += gold;
                self.turn.trawled.insert(space);
            }
            Event::GoldPaid { seat, gold } => self.pay(seat, gold),
            Event::GoldGiven { seat: from, to, gold }
            | Event::GoldPlundered { seat: to, loser: from, gold } => {
                self.seat(from).gold -= gold;
                self.seat(to).gold += gold;
            }

            Event::FigurePlaced { figure, space, .. }
            | Event::FigureMoved { figure, space, .. } => {
                self.figures.put(figure, space);
            }
            Event::FigureRemoved { seat, figure } => {
                self.figures.take(figure);
                self.seat(seat).damaged -= Slot::of_ship(figure);
            }
            Event::PatrolJoinedPod { figure, corner, .. } => {
                self.pod_tile[corner.index()] = Some(figure);
            }
            Event::PatrolLeftPod { figure, space, .. } => {
                self.pod_tile[space.corner().index()] = None;
                self.figures.put(figure, space);
            }
            Event::PodMoved { region, .. } => self.whale_pod = Some(region),
            Event::SlotDamaged { seat, slot } => self.seat(seat).damaged.insert(slot),
            Event::SlotRepaired { seat, slot } => self.seat(seat).damaged.remove(slot),

            Event::CardDealt { card } => {
                self.market.insert(card);
                self.seen.insert(card);
            }
            Event::MarketBoxed { cards, .. } => self.market -= cards,
            Event::CrewRecruited { seat, card, gold } => {
                self.pay(seat, gold);
                self.market.remove(card);
                self.seat(seat).crew.insert(card);
            }
            Event::CrewUsed { card, .. } => {
                self.turn.used.insert(card);
                self.turn.flights =
                    self.turn.flights.saturating_add((card == Card::Aeronauts).into());
            }
            Event::CardBoxed { seat, card } => drop(self.seat(seat).give_up(card)),
            Event::CardStolen { seat, owner, card, as_cargo: true } => {
                self.seat(owner).give_up(card);
                self.seat(seat).cargo.insert(card);
            }
            Event::CardStolen { seat: to, owner: from, card, as_cargo: false }
            | Event::CrewPassed { seat: from, to, card } => {
                let damage = self.seat(from).give_up(card);
                self.seat(to).crew.insert(card);
                self.seat(to).damaged |= damage;
            }

            Event::ComradesGained { seat, count } => {
                self.camp_of(seat).supply -= count;
                self.camp_of(seat).ready += count;
            }
            Event::ComradesPlaced { seat, region, count } => {
                self.camp_of(seat).ready -= count;
                self.camp_of(seat).land(region, count);
            }
            Event::ComradesRemoved { seat, region, count } => {
                self.camp_of(seat).leave(region, count);
                self.camp_of(seat).supply += count;
            }
            Event::ComradeMoved { seat, origin, region } => {
                self.camp_of(seat).leave(origin, 1);
                self.camp_of(seat).land(region, 1);
            }
            Event::ComradesLaunched { seat, figure, region, count } => {
                match figure {
                    Figure::Shellfire => self.camp_of(seat).ready -= count,
                    launcher => *self.under(launcher) -= count,
                }
                self.camp_of(seat).land(region, count);
            }
            Event::LauncherLoaded { seat, figure, count } => {
                self.camp_of(seat).ready -= count;
                *self.under(figure) += count;
            }
            Event::LauncherReinforced { seat, figure, count } => {
                self.camp_of(seat).supply -= count;
                *self.under(figure) += count;
            }
            Event::LauncherUnloaded { seat, figure, count } => {
                *self.under(figure) -= count;
                self.camp_of(seat).supply += count;
            }
            Event::PlanDrawn { seat, plan } => {
                self.camp_of(seat).draw(plan.expect("a redacted event is not admitted"));
            }
            Event::PlanPlayed { seat, plan } => {
                self.camp_of(seat).discard(plan);
                self.united |= plan == Plan::UnitedWeStand;
            }

            Event::CargoSmuggled { seat, card } => {
                self.market.remove(card);
                self.seat(seat).cargo.insert(card);
            }
            Event::CargoPledged { seat, card, side } => {
                let player = self.seat(seat);
                player.cargo.remove(card);
                player.pledged.insert(card);
                player.pledged_to_blue |= Cards::only_if(card, side == Some(Side::Blue));
            }
            Event::MarkerMoved { seat, heading } => {
                let marker = &mut self.seat(seat).marker;
                *marker = marker.moved(heading).expect("the marker stays on the grid");
            }
            Event::BonusMoveBegan { seat } => {
                self.seat(seat).bonus_moves = self.player(seat).bonus_moves.saturating_add(1);
            }
            Event::ExchangeProposed { .. } => {
                self.turn.proposals = self.turn.proposals.saturating_add(1);
            }

            Event::FlagshipAnchored { .. }
            | Event::BattleBegan { .. }
            | Event::BattleCalledOff { .. }
            | Event::BattleDieRolled { .. }
            | Event::BattleWon { .. }
            | Event::VictoryClaimed { .. }
            | Event::ExchangeAnswered { .. } => {}
        }
    }

    #[inline]
    fn seat(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }

    #[inline]
    fn camp_of(&mut self, seat: Seat) -> &mut Rebels {
        &mut self.rebels[self.player(seat).faction.camp().index()]
    }

    #[inline]
    fn under(&mut self, launcher: Figure) -> &mut u8 {
        &mut self.loads[launcher.index() - Figure::Launcher1.index()]
    }

    #[inline]
    fn pay(&mut self, seat: Seat, gold: u8) {
        self.seat(seat).gold -= gold;
        self.bank += gold;
    }

    #[inline]
    fn make_placement(&mut self, seat: Seat, rolled: Pip, gold: u8) {
        self.pay(seat, gold);
        self.seat(seat).unplaced.take(rolled);
        self.turn.placements = self.turn.placements.saturating_sub(1);
        self.turn.trawled = Spaces::empty();
    }
}

impl Player {
    #[inline]
    fn gain_fame(&mut self, fame: u8) {
        self.fame = self.fame.saturating_add(fame.into());
    }

    #[inline]
    fn fill(&mut self, slot: Slot, value: Pip) {
        self.placed.push(PlacedDie { slot, value });
        self.filled.insert(slot);
    }

    fn empty(&mut self, slots: Slots) {
        self.placed.retain(|die| !slots.contains(die.slot));
        self.filled -= slots;
    }

    fn take_back_dice(&mut self) {
        (self.unplaced, self.set_aside) = (Dice::default(), 0);
        (self.placed, self.spent) = (Stack::default(), Stack::default());
        self.filled = Slots::empty();
    }

    /// AH-9.4: any die on the card is set aside. Gives the damage that was on it.
    fn give_up(&mut self, card: Card) -> Slots {
        let slots = Card::slots_of(Cards::only(card));
        let (damage, dice) = (self.damaged & slots, self.dice_rolled());
        self.empty(slots);
        self.spent.retain(|die| die.card != card);
        self.set_aside += (dice - self.dice_rolled()) as u8;
        self.damaged -= slots;
        self.crew.remove(card);
        self.cargo.remove(card);
        damage
    }
}

impl Rebels {
    #[inline]
    fn land(&mut self, region: Region, count: u8) {
        self.on_islands[region] += count;
        self.settled |= Regions::only_if(region, count > 0);
    }

    #[inline]
    fn leave(&mut self, region: Region, count: u8) {
        self.on_islands[region] -= count;
        self.settled -= Regions::only_if(region, self.on_islands[region] == 0);
    }

    #[inline]
    pub fn draw(&mut self, plan: Plan) {
        self.deck[plan] -= 1;
        self.hand[plan] += 1;
        self.held.insert(plan);
    }

    #[inline]
    fn discard(&mut self, plan: Plan) {
        self.hand[plan] -= 1;
        if self.hand[plan] == 0 {
            self.held.remove(plan);
            if self.deck[plan] == 0 {
                self.unplayed.remove(plan);
            }
        }
    }
}
