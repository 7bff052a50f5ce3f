//! Checks on untrusted events: the table must have all that one takes, and room for what it adds.

use crate::engine::{Finite, Refusal, Seat, ensure};
use crate::games::ahoy::Ahoy;
use crate::games::ahoy::cards::Card;
use crate::games::ahoy::events::Event;
use crate::games::ahoy::map::Laid;
use crate::games::ahoy::nouns::{Faction, Figure, Kind, Pip, Region, Side};
use crate::games::ahoy::table::Table;

pub fn admit(game: &Ahoy, table: &Table, event: &Event) -> Result<(), Refusal> {
    let has = |enough| ensure(enough, "an event takes something that is not there");
    let has_room = |room| ensure(room, "an event puts something where there is no room");
    let player = |seat: Seat| {
        let seated = table.players[..game.players].get(seat.index());
        seated.ok_or_else(|| format!("seat {seat} is not in this game"))
    };
    let on_side = |seat, side| {
        ensure(player(seat)?.faction.side() == side, "an event names the wrong faction")
    };
    let rebels = |seat| on_side(seat, Some(Side::Yellow)).map(|()| table.rebels(seat));
    let pays = |seat, gold| ensure(player(seat)?.gold >= gold, "a player pays more than held");
    let places = |seat, die: Pip, gold| {
        has(player(seat)?.unplaced.values().contains(die)).and(pays(seat, gold))
    };
    let holds = |seat, card: Card| has((player(seat)?.crew | player(seat)?.cargo).contains(card));
    let is_laid =
        |region: Region| ensure(table.map.regions().contains(region), "a region is not on the map");
    let owns = |seat, figure: Figure| {
        player(seat).and_then(|_| has(game.board(seat).fleet.contains(figure)))
    };
    let launcher = |seat, figure: Figure| owns(seat, figure).and(has(figure.is(Kind::Launcher)));
    match *event {
        Event::RoundBegan { .. }
        | Event::RoundEnded { .. }
        | Event::RegionScored { .. }
        | Event::TileDrawn { .. } => Ok(()),
        Event::TurnBegan { seat, .. }
        | Event::PledgesScored { seat, .. }
        | Event::RangeRolled { seat, .. }
        | Event::CannonsRaised { seat, .. }
        | Event::CannonsFired { seat, .. }
        | Event::SlotDamaged { seat, .. }
        | Event::SlotRepaired { seat, .. }
        | Event::FlagshipAnchored { seat, .. }
        | Event::BattleCalledOff { seat }
        | Event::BattleDieRolled { seat, .. }
        | Event::VictoryClaimed { seat, .. }
        | Event::CrewUsed { seat, .. }
        | Event::ExchangeProposed { seat, .. }
        | Event::ExchangeAnswered { seat, .. } => player(seat).map(drop),
        Event::BattleBegan { seat, enemy: other, .. }
        | Event::BattleWon { seat, loser: other, .. } => player(seat).and(player(other)).map(drop),

        Event::TileLaid { tile, x, y, island, wealth } => {
            table.map.admit(&Laid { tile, x, y, island, wealth })
        }
        Event::WealthRaised { seat, region, .. } | Event::PodMoved { seat, region } => {
            player(seat).and(is_laid(region))
        }

        Event::DieRolled { seat, .. } => {
            has_room(player(seat)?.dice_rolled() < game.board(seat).dice.into())
        }
        Event::DiePlaced { seat, rolled, gold, .. }
        | Event::DieSpent { seat, rolled, gold, .. }
        | Event::CannonsLoaded { seat, rolled, gold, .. } => places(seat, rolled, gold),
        Event::DieSetAside { seat, value } => places(seat, value, 0),
        Event::DieLifted { seat, slot, value } => has(player(seat)?.die_in(slot) == Some(value)),
        Event::CostDieLifted { seat, card, value } => {
            has(player(seat)?.die_spent_on(card) == Some(value))
        }
        Event::GoldGained { seat, gold, .. } | Event::TreasureTrawled { seat, gold, .. } => {
            player(seat).and(has(table.bank >= gold))
        }
        Event::GoldPaid { seat, gold } => pays(seat, gold),
        Event::GoldGiven { seat: from, to, gold }
        | Event::GoldPlundered { seat: to, loser: from, gold } => player(to).and(pays(from, gold)),

        Event::FigurePlaced { seat, figure, .. } | Event::PatrolJoinedPod { seat, figure, .. } => {
            owns(seat, figure).and(has(table.supply().contains(figure)))
        }
        Event::FigureMoved { seat, figure, .. } | Event::FigureRemoved { seat, figure } => {
            player(seat).and(has(table.figures.on_map().contains(figure)))
        }
        Event::PatrolLeftPod { seat, figure, space } => {
            player(seat).and(has(table.pod_tile[space.corner().index()] == Some(figure)))
        }

        Event::CardDealt { card } => has(!table.seen.contains(card)),
        Event::MarketBoxed { seat, cards } => player(seat).and(has(table.market == cards)),
        Event::CrewRecruited { seat, card, gold } => {
            has(table.market.contains(card)).and(pays(seat, gold))
        }
        Event::CardBoxed { seat, card } => holds(seat, card),
        Event::CardStolen { seat: to, owner: from, card, .. }
        | Event::CrewPassed { seat: from, to, card } => player(to).and(holds(from, card)),

        Event::ComradesGained { seat, count } => has(rebels(seat)?.supply >= count),
        Event::ComradesPlaced { seat, count, .. } => has(rebels(seat)?.ready >= count),
        Event::ComradesRemoved { seat, region, count } => {
            has(rebels(seat)?.on_islands[region] >= count)
        }
        Event::ComradeMoved { seat, origin, .. } => has(rebels(seat)?.on_islands[origin] > 0),
        Event::ComradesLaunched { seat, figure: Figure::Shellfire, count, .. } => {
            has(player(seat)?.faction == Faction::Shellfire && rebels(seat)?.ready >= count)
        }
        Event::ComradesLaunched { seat, figure, count, .. }
        | Event::LauncherUnloaded { seat, figure, count } => {
            launcher(seat, figure).and(has(table.load(figure) >= count))
        }
        Event::LauncherLoaded { seat, figure, count } => {
            launcher(seat, figure).and(has(rebels(seat)?.ready >= count))
        }
        Event::LauncherReinforced { seat, figure, count } => {
            launcher(seat, figure).and(has(rebels(seat)?.supply >= count))
        }
        Event::PlanDrawn { plan: None, .. } | Event::CargoPledged { side: None, .. } => {
            Err("an event has had its secret removed, so it cannot be folded".to_owned())
        }
        Event::PlanDrawn { seat, plan: Some(plan) } => has(rebels(seat)?.deck[plan] > 0),
        Event::PlanPlayed { seat, plan } => has(rebels(seat)?.hand[plan] > 0),

        Event::CargoSmuggled { seat, card } => {
            on_side(seat, None).and(has(table.market.contains(card)))
        }
        Event::CargoDelivered { seat, card, .. } | Event::CargoPledged { seat, card, .. } => {
            has(player(seat)?.cargo.contains(card))
        }
        Event::MarkerMoved { seat, heading } => {
            on_side(seat, None).and(has_room(player(seat)?.marker.moved(heading).is_some()))
        }
        Event::RewardTaken { seat, .. } | Event::BonusMoveBegan { seat } => on_side(seat, None),
    }
}
