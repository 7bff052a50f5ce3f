//! Whether a pending step, which may be forged, could be pending on this table.

use crate::engine::{Finite, Seat};
use crate::games::ahoy::Ahoy;
use crate::games::ahoy::agenda::{Command, Drive, Leg, Purpose, Step, Voyage};
use crate::games::ahoy::nouns::{Faction, Figure, Figures, Kind, Region, Space};
use crate::games::ahoy::rules::{exploring, victory};
use crate::games::ahoy::table::Table;

pub struct Position<'a> {
    pub game: &'a Ahoy,
    pub table: &'a Table,
}

impl Position<'_> {
    fn is_seated(&self, seat: Seat) -> bool {
        seat.index() < self.game.players
    }

    fn plays(&self, seat: Seat, faction: Faction) -> bool {
        self.is_seated(seat) && self.game.faction(seat) == faction
    }

    fn is_yellow(&self, seat: Seat) -> bool {
        self.plays(seat, Faction::Mollusk) || self.plays(seat, Faction::Shellfire)
    }

    fn has_region(&self, region: impl Into<Option<Region>>) -> bool {
        region.into().is_none_or(|region| self.table.map.regions().contains(region))
    }

    fn has_space(&self, space: Space) -> bool {
        self.has_region(space.region())
    }

    fn has_figure(&self, figure: Figure) -> bool {
        self.table.figures.on_map().contains(figure)
    }

    /// Whether the seat can be playing this figure: its own, or a Patrol (AH-18.6).
    fn commands(&self, seat: Seat, figure: Figure) -> bool {
        self.is_seated(seat) && {
            let board = self.game.board(seat);
            (board.fleet | (Figure::patrols() - board.enemies)).contains(figure)
        }
    }

    fn may_move(&self, seat: Seat, figure: Figure, drive: Drive) -> bool {
        let is_convinced = drive == Drive::Peaceful && Figure::patrols().contains(figure);
        let has_rider = matches!(drive, Drive::Sail | Drive::Tailwind);
        (self.commands(seat, figure) || (is_convinced && seat == self.table.turn.seat))
            && (self.table.figures.on_map() - Kind::Stronghold.figures()).contains(figure)
            && (!has_rider || seat == self.table.turn.seat)
    }

    fn allows_voyage(&self, voyage: &Voyage) -> bool {
        let is_passive = voyage.steps == 0 && matches!(voyage.leg, Leg::Helm | Leg::Drift);
        let may_battle = voyage.leg == Leg::Battles && voyage.drive != Drive::Peaceful;
        self.may_move(voyage.seat, voyage.figure, voyage.drive)
            && (voyage.foes - (self.table.figures.on_map() & self.game.board(voyage.seat).enemies))
                .is_empty()
            && (may_battle || voyage.foes.is_empty())
            && (voyage.drive != Drive::Shove || is_passive)
    }

    /// Whether all that the step names exists, and belongs to a faction that has such a step.
    pub fn allows(&self, step: &Step) -> bool {
        use Step::*;
        let (game, table, active) = (self.game, self.table, self.table.turn.seat);
        let is_active = |faction| self.plays(active, faction);
        let is_launcher = |figure: Figure| figure.is(Kind::Launcher) && self.has_figure(figure);
        let is_in_play = table.round > 0;
        match *step {
            Over | Turn | TurnEnd => is_in_play,
            NextRound => {
                is_in_play
                    && table.round < game.caps.rounds
                    && table.players.iter().all(|one| one.dice_rolled() == 0)
            }
            StartingTile => {
                !is_in_play
                    && table.map.laid().len() < game.starting_map.len()
                    && self.are_unrolled(Seat::FIRST)
            }
            ActionRoll { seat } => {
                self.is_seated(seat)
                    && table.player(seat).dice_rolled() < game.board(seat).dice.into()
                    && (seat.left(game.players) == Seat::FIRST
                        || self.are_unrolled(seat.left(game.players)))
            }
            Preparation { seats_done } => usize::from(seats_done) <= game.players,
            StartingSpace { seat } => self.is_seated(seat) && !is_in_play,
            FirstLauncher { seat } | RangeRoll { seat } => self.plays(seat, Faction::Shellfire),
            PlanDraw { seat, .. } => self.is_yellow(seat),
            Wealth { seat, .. } | Redeal { seat } => self.is_seated(seat),
            Refill => true,
            _ if !is_in_play => false,

            Placement { .. } | Cost { .. } | Steal => true,
            Convince { origin, region, .. } => self.has_region(origin) && self.has_region(region),
            Target { seat, .. }
            | GunnersMate { seat }
            | Shove { seat, .. }
            | Harbor { seat }
            | Reload { seat, .. }
            | Repair { seat, .. } => self.is_seated(seat),
            Sack { seat, loser, .. } => self.is_seated(seat) && self.is_seated(loser),

            Squad(squad) => {
                squad.steps > 0
                    && match squad.command {
                        Command::Order => is_active(Faction::Bluefin),
                        Command::WhaleSong => is_active(Faction::Blackfish),
                        Command::Aim | Command::Scramble => is_active(Faction::Shellfire),
                        Command::Official => true,
                    }
            }
            Voyage(ref voyage) => self.allows_voyage(voyage),
            Jump(jump) => {
                self.may_move(jump.seat, jump.figure, jump.drive) && jump.drive != Drive::Shove
            }
            TileDraw => exploring::has_tiles_left(game, table),
            Lay { seat, space, heading } => {
                self.is_seated(seat) && self.has_space(space) && table.map.has_room(space, heading)
            }

            Battle(battle) => {
                let (attacker, defender) = (battle.attacker, battle.defender);
                [attacker, defender]
                    .iter()
                    .all(|side| self.commands(side.seat, side.figure) && side.dice_left <= 2)
                    && game.board(attacker.seat).enemies.contains(game.flagship(defender.seat))
                    && self.has_space(battle.space)
            }
            Victory(won) => {
                self.commands(won.seat, won.figure)
                    && self.commands(won.loser, won.beaten)
                    && self.has_space(won.space)
                    && won.spoils.is_none_or(|spoils| victory::spoils(game, &won).contains(spoils))
            }
            Damage { seat, figure, .. } => {
                self.is_seated(seat)
                    && self.has_figure(figure)
                    && (figure.is(Kind::Flagship) || figure.is_ship())
            }

            Deploy { .. } | Fortify => is_active(Faction::Bluefin),
            Garrison { space, .. } => {
                is_active(Faction::Bluefin)
                    && self.has_space(space)
                    && table.map.island_at(space).is_some()
            }
            Pod { seat, .. } => self.plays(seat, Faction::Blackfish),
            Surge | Migrate { .. } | Drop => is_active(Faction::Blackfish),

            Muster { purpose, figure, region } => {
                self.has_region(region)
                    && match purpose {
                        Purpose::Assemble => is_active(Faction::Mollusk),
                        Purpose::Launch if figure == Figure::Shellfire => {
                            is_active(Faction::Shellfire)
                        }
                        _ => is_active(Faction::Shellfire) && is_launcher(figure),
                    }
            }
            Dismiss { seat, region, .. } => self.is_seated(seat) && self.has_region(region),
            Enlist { region } => self.is_yellow(active) && self.has_region(region),

            Landing | Inspire { .. } => is_active(Faction::Mollusk),
            Evacuation { origin: region } | SneakAttack { region, .. } => {
                is_active(Faction::Mollusk) && self.has_region(region)
            }
            Commission { figure } => is_active(Faction::Mollusk) && figure.is_ship(),
            ShipCourse { figure, .. } => {
                is_active(Faction::Mollusk) && figure.is_ship() && self.has_figure(figure)
            }

            Loading { .. }
            | Tailwind { .. }
            | Build { .. }
            | Homecoming { .. }
            | Rally { .. }
            | Sharpshooters { .. } => is_active(Faction::Shellfire),
            Launch { waiting } => {
                is_active(Faction::Shellfire)
                    && (waiting - Figures::only(Figure::Shellfire)).iter().all(is_launcher)
            }

            Negotiate { .. } | Jettison | Pledge { .. } => is_active(Faction::Smuggler),
            Marker { seat } | Reward { seat } | Coast { seat } => {
                self.plays(seat, Faction::Smuggler)
            }
            Offer { .. } | Answer { .. } => game.teams,
        }
    }

    /// Whether no seat from this one to the last has rolled yet.
    fn are_unrolled(&self, from: Seat) -> bool {
        self.table.players[from.index()..].iter().all(|player| player.dice_rolled() == 0)
    }
}
