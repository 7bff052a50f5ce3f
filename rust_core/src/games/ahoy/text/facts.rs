//! What the pictures of Ahoy show that takes a rule to work out.

use serde::Serialize;

use crate::engine::{Finite, MoveList, Refusal, Rng, Seat};
use crate::games::ahoy::agenda::Step;
use crate::games::ahoy::cards::Slots;
use crate::games::ahoy::game::Face;
use crate::games::ahoy::map::Laid;
use crate::games::ahoy::moves::Move;
use crate::games::ahoy::nouns::{
    Corner, Direction, Directions, Pip, Regions, Space, Terrain, Tile,
};
use crate::games::ahoy::rules::{market, scoring};
use crate::games::ahoy::view::View;
use crate::games::ahoy::{Ahoy, State};

/// What the rules make of a view.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Facts {
    /// AH-12.1: Blue's and Yellow's in each region, were the round to end now.
    control: Vec<[u16; 2]>,
    /// AH-8.1: for each seat, whether a die lies on its Cannons.
    loaded: Vec<bool>,
    /// AH-3.3: how many cards the Market's deck still holds.
    deck: usize,
    /// The regions that the pending decision offers as a whole.
    regions: Regions,
    /// For each seat, the slots that it offers to damage, repair or empty.
    slots: Vec<Slots>,
    /// The edges of the map that it may cross.
    exits: Vec<Exit>,
    /// AH-6.1: the ways in which it may lay the drawn tile.
    layings: Vec<Laying>,
    /// AH-2.2: the tiles on the map as they lie, and the drawn tile turned each way.
    turnings: Vec<Turning>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Turning {
    tile: Tile,
    island: Corner,
    /// From the north-west corner to the south-east.
    faces: Vec<TurnedFace>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct TurnedFace {
    terrain: Terrain,
    treasure: u8,
    tailwind: Option<Pip>,
    arrow: Option<Direction>,
    sandbars: Directions,
}

impl Turning {
    fn of(game: &Ahoy, tile: Tile, island: Corner) -> Self {
        let face = |corner| {
            let &Face { terrain, treasure, tailwind, arrow, sandbars } =
                game.tile_face(tile, island, corner);
            TurnedFace { terrain, treasure, tailwind, arrow: arrow.first(), sandbars }
        };
        Self { tile, island, faces: Corner::all().map(face).collect() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Exit {
    space: Space,
    heading: Direction,
    /// Whether a new tile can be laid there.
    explores: bool,
    /// Whether Sea Witch can wrap round.
    wraps: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Laying {
    /// The tile's corner that the figure would enter.
    entered: Corner,
    laid: Laid,
}

impl Facts {
    pub fn of(game: &Ahoy, view: &View) -> Result<Self, Refusal> {
        // Nothing here depends on a plan or a pledge, so any world that fits the view will do.
        let state = view.to_worlds(game)?.draw(&mut Rng::new(0));
        let table = state.table();
        let mut facts = Self {
            control: scoring::control(game, table)[..table.map.laid().len()].to_vec(),
            loaded: Seat::each(game.players).map(|seat| table.player(seat).is_loaded()).collect(),
            deck: market::deck(game, table).total(),
            slots: vec![Slots::empty(); game.players],
            ..Self::default()
        };
        let on_the_map = table.map.laid().iter().map(|laid| (laid.tile, laid.island));
        let drawn =
            table.drawn.into_iter().flat_map(|tile| Corner::ALL.map(|island| (tile, island)));
        facts.turnings =
            on_the_map.chain(drawn).map(|(tile, island)| Turning::of(game, tile, island)).collect();
        if let Some(actor) = state.actor().seat() {
            let mut moves = MoveList::default();
            state.legal_moves(game, &mut moves);
            moves.iter().for_each(|&legal| facts.offer(game, &state, actor, legal));
        }
        Ok(facts)
    }

    fn offer(&mut self, game: &Ahoy, state: &State, actor: Seat, legal: Move) {
        let (table, step) = (state.table(), *state.agenda().top());
        let mover = match step {
            Step::Voyage(voyage) => Some(voyage.figure),
            Step::ShipCourse { figure, .. } => Some(figure),
            _ => None,
        };
        let here = mover.map(|figure| table.space(figure));
        match (legal, step, here) {
            (Move::Region(region), ..) => self.regions.insert(region),
            (Move::Damage(slot), Step::Damage { figure, .. }, _) => {
                self.slots[game.owner(figure).index()].insert(slot);
            }
            (Move::Repair(slot) | Move::Load(slot), ..) => self.slots[actor.index()].insert(slot),
            (Move::Step(heading), _, Some(space)) | (Move::Chart(heading, space), ..)
                if table.map.beyond(space, heading).is_none() =>
            {
                self.exit(space, heading).explores = true;
            }
            (Move::Wrap(heading), _, Some(space)) => self.exit(space, heading).wraps = true,
            (Move::Lay(entered, island), Step::Lay { space, heading, .. }, _) => {
                let (x, y) = table.map.site(space, heading, entered);
                let (tile, wealth) = (table.drawn.unwrap_or_default(), game.basics.wealth_start);
                self.layings.push(Laying { entered, laid: Laid { tile, x, y, island, wealth } });
                self.exit(space, heading).explores = true;
            }
            _ => {}
        }
    }

    fn exit(&mut self, space: Space, heading: Direction) -> &mut Exit {
        let known = self.exits.iter().position(|one| (one.space, one.heading) == (space, heading));
        let place = known.unwrap_or_else(|| {
            self.exits.push(Exit { space, heading, explores: false, wraps: false });
            self.exits.len() - 1
        });
        &mut self.exits[place]
    }
}
