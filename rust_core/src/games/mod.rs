//! The games. Each has one folder, and one line in the registry below.

#[cfg(feature = "ahoy")]
pub mod ahoy;
#[cfg(feature = "connect-four")]
pub mod connect_four;
#[cfg(feature = "new-bedford")]
pub mod new_bedford;
#[cfg(feature = "rising-tide")]
pub mod rising_tide;
#[cfg(feature = "tricky-tides")]
pub mod tricky_tides;

/// The registry: the one place that knows each game by name. It lists `$entry::<Game>()` for each.
#[cfg(any(test, feature = "python"))]
macro_rules! each_game {
    ($entry:ident) => {
        [
            #[cfg(feature = "new-bedford")]
            $entry::<$crate::games::new_bedford::NewBedford>(),
            #[cfg(feature = "tricky-tides")]
            $entry::<$crate::games::tricky_tides::TrickyTides>(),
            #[cfg(feature = "rising-tide")]
            $entry::<$crate::games::rising_tide::RisingTide>(),
            #[cfg(feature = "ahoy")]
            $entry::<$crate::games::ahoy::Ahoy>(),
            #[cfg(feature = "connect-four")]
            $entry::<$crate::games::connect_four::ConnectFour>(),
        ]
    };
}
#[cfg(any(test, feature = "python"))]
pub(crate) use each_game;
