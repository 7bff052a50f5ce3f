//! AH-5.10: choosing among figures, and moving several in one action.

use super::move_set::MoveSet;
use super::voyage;
use crate::engine::{Seat, Sink};
use crate::games::ahoy::agenda::{Command, Drive, Squad, Step};
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{Figure, Figures, Kind, Spaces};
use crate::games::ahoy::table::Table;
use crate::games::ahoy::{Ahoy, Play, State};

impl Command {
    /// AH-11.17, AH-13.2, AH-16.4, AH-17.6, AH-17.15: the fewest and the most figures it moves.
    #[inline]
    pub fn size(self) -> (usize, usize) {
        match self {
            Self::Order => (0, 4),
            Self::WhaleSong | Self::Aim => (1, 2),
            Self::Official => (0, 2),
            Self::Scramble => (0, 3),
        }
    }

    /// AH-18.5: Patrols of either Blue faction obey.
    #[inline]
    pub fn figures(self) -> Figures {
        match self {
            Self::Order | Self::WhaleSong | Self::Official => Figure::patrols(),
            Self::Aim | Self::Scramble => Kind::Launcher.figures(),
        }
    }
}

#[inline]
pub fn begin(play: &mut Play<impl Sink<Ahoy>>, command: Command, steps: u8) {
    play.push(Step::Squad(Squad { command, steps, moved: Figures::empty() }));
}

#[inline]
pub fn offer(game: &Ahoy, state: &State, squad: &Squad, moves: &mut MoveSet) {
    let waiting = (squad.command.figures() & state.table().figures.on_map()) - squad.moved;
    moves.offer(distinct(game, state, waiting), Move::Pick);
    moves.offer_pass_if(squad.command.size().0 == 0 || !squad.moved.is_empty());
}

#[inline]
pub fn pick(play: &mut Play<impl Sink<Ahoy>>, mut squad: Squad, figure: Figure) {
    squad.moved.insert(figure);
    // AH-17.15: Scramble stays pending under its last Launcher, since its bonus lasts as long.
    if squad.moved.len() < squad.command.size().1 || squad.command == Command::Scramble {
        play.push(Step::Squad(squad));
    }
    let drive = match squad.command {
        Command::Official => Drive::Peaceful,
        Command::Scramble => Drive::Scramble,
        Command::Order | Command::WhaleSong | Command::Aim => Drive::Plain,
    };
    voyage::set_out(play, play.active(), figure, drive, squad.steps);
}

/// The next figure of this kind in the seat's supply.
#[inline]
pub fn spare(game: &Ahoy, table: &Table, seat: Seat, kind: Kind) -> Option<Figure> {
    (game.board(seat).fleet & kind.figures() & table.supply()).first()
}

/// One figure for each group of these that cannot be told apart: the one with the lowest number.
#[inline]
pub fn distinct(game: &Ahoy, state: &State, figures: Figures) -> Figures {
    let (mut seen, mut is_crowded) = (Spaces::empty(), false);
    for figure in figures {
        let space = state.table().space(figure);
        is_crowded |= seen.contains(space);
        seen.insert(space);
    }
    if !is_crowded {
        return figures;
    }
    let (mut rest, mut kept) = (figures, Figures::empty());
    while let Some(figure) = rest.first() {
        kept.insert(figure);
        rest -= alike(game, state, figure) | Figures::only(figure);
    }
    kept
}

/// Those with the same owner, kind, space and load, and the same part in every pending step.
pub fn alike(game: &Ahoy, state: &State, figure: Figure) -> Figures {
    let table = state.table();
    let kin = game.board(game.owner(figure)).fleet & figure.kind().figures();
    let mut alike = kin & table.figures.at(table.space(figure));
    if alike.sole().is_some() {
        return alike;
    }
    let mut split = |marked: Figures| {
        alike = if marked.contains(figure) { alike & marked } else { alike - marked };
    };
    for step in state.agenda().steps.iter() {
        match *step {
            Step::Squad(Squad { moved, .. }) => split(moved),
            Step::Voyage(voyage) => {
                [voyage.foes, Figures::only(voyage.figure)].into_iter().for_each(&mut split)
            }
            _ => {}
        }
    }
    alike.filter(|other| table.load(other) == table.load(figure))
}
