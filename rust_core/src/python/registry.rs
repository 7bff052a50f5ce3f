//! Loading a game by its name.

use std::sync::Arc;

use super::erased::{AnyGame, Loaded};
use crate::Playable;
use crate::engine::Refusal;
use crate::games::each_game;

type Loader = fn(&[u8]) -> Result<Arc<dyn AnyGame>, Refusal>;

const fn entry<G: Playable>() -> (&'static str, Loader) {
    (G::ID, Loaded::<G>::from_json)
}

const GAMES: &[(&str, Loader)] = &each_game!(entry);

pub fn load(id: &str, config: &[u8]) -> Result<Arc<dyn AnyGame>, Refusal> {
    let known = GAMES.iter().find(|(known, _)| *known == id);
    let (_, loader) = known.ok_or_else(|| format!("there is no game called {id:?}"))?;
    loader(config)
}
