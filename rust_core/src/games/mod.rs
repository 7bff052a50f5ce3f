//! The games. Each has one folder, and one line in the registry of `python/registry.rs`.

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
