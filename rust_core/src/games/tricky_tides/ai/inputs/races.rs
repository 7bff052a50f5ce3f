//! The inputs about whether another ship could get first to what one ship is after.

use std::hint::select_unpredictable;

use super::errands::Errands;
use super::outlook::Outlook;
use super::prospects::Prospects;
use crate::engine::{Finite, Seat};
use crate::games::tricky_tides::nouns::{MAX_PLAYERS, Spaces};
use crate::games::tricky_tides::table::Table;
use crate::network::Writer;

pub const GAIN_INPUTS: usize = 6;

/// Where one seat's rivals could act.
#[derive(Default)]
pub struct Race {
    /// The orders that a rival could deliver before this seat acts, and after.
    sooner: Spaces,
    later: Spaces,
    /// The spaces that a rival could reach before this seat acts.
    crowded: Spaces,
    /// The orders that a rival could pay for already.
    payable: Spaces,
    /// The orders that the errands of quicker rivals are for, and those of the others.
    errands: [Spaces; 2],
}

impl Race {
    #[inline(always)]
    pub fn of(
        seat: Seat,
        all: &[Prospects; MAX_PLAYERS],
        errands: &[Errands; MAX_PLAYERS],
    ) -> Self {
        let (own, mut race) = (&all[seat.index()], Self::default());
        for rival in (1..MAX_PLAYERS).map(|steps| (seat.index() + steps) % MAX_PLAYERS) {
            let (theirs, is_quicker) = (&all[rival], all[rival].pace > own.pace);
            let first_there = select_unpredictable(is_quicker, theirs.reached, Spaces::empty());
            race.sooner |= first_there & theirs.outlook.lacking[0];
            race.later |= (theirs.reached - first_there) & theirs.outlook.lacking[0];
            race.crowded |= first_there;
            race.payable |= theirs.outlook.lacking[0];
            race.errands[usize::from(!is_quicker)] |= errands[rival].port;
        }
        race
    }

    #[inline(always)]
    pub fn write_deliveries(&self, table: &Table, own: &Prospects, inputs: &mut Writer) {
        let Outlook { lacking, worths, dearest, .. } = &own.outlook;
        for threatened in [self.sooner, self.later] {
            let is_at_risk = dearest.intersects(threatened);
            let fallback =
                if is_at_risk { worths.best((own.next & lacking[0]) - threatened).0 } else { 0 };
            inputs.flag(is_at_risk);
            inputs.one_of_if(is_at_risk, fallback / 3, 5);
            inputs.flag((lacking[0] | lacking[1]).intersects(threatened));
        }
        inputs.flag(((own.next & table.land) - self.crowded).is_empty());
    }

    /// Whether the cubes for its best errand could be gone, or the order.
    #[inline(always)]
    pub fn write_errands(&self, own: &Prospects, errands: &Errands, inputs: &mut Writer) {
        write_gain(errands.best(own.reached), errands.best(own.reached - self.crowded), inputs);
        for orders in [self.sooner | self.later, self.payable, self.errands[0], self.errands[1]] {
            inputs.flag(errands.port.intersects(orders));
        }
        inputs.flag(own.outlook.lacking[0].intersects(self.errands[0] | self.errands[1]));
    }
}

/// In steps of two points.
#[inline(always)]
pub fn write_gain(better: u8, worse: u8, inputs: &mut Writer) {
    inputs.at_least(better.saturating_sub(worse).div_ceil(2), GAIN_INPUTS);
}
