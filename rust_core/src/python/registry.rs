//! The one place that knows each game by name.

use std::sync::Arc;

use super::erased::{AnyGame, Loaded};
use crate::engine::Refusal;
use crate::{Playable, games};

type Loader = fn(&[u8]) -> Result<Arc<dyn AnyGame>, Refusal>;

const fn entry<G: Playable>() -> (&'static str, Loader) {
    (G::ID, Loaded::<G>::from_json)
}

const GAMES: &[(&str, Loader)] = &[
    #[cfg(feature = "new-bedford")]
    entry::<games::new_bedford::NewBedford>(),
    #[cfg(feature = "tricky-tides")]
    entry::<games::tricky_tides::TrickyTides>(),
    #[cfg(feature = "rising-tide")]
    entry::<games::rising_tide::RisingTide>(),
    #[cfg(feature = "ahoy")]
    entry::<games::ahoy::Ahoy>(),
    #[cfg(feature = "connect-four")]
    entry::<games::connect_four::ConnectFour>(),
];

pub fn load(id: &str, config: &[u8]) -> Result<Arc<dyn AnyGame>, Refusal> {
    let known = GAMES.iter().find(|(known, _)| *known == id);
    let (_, loader) = known.ok_or_else(|| format!("there is no game called {id:?}"))?;
    loader(config)
}
