//! The rules, under the rulebook's headings.

pub mod battle;
pub mod blackfish;
pub mod bluefin;
pub mod chance;
pub mod comrades;
pub mod crew;
pub mod damage;
pub mod dice;
pub mod exploring;
pub mod flow;
pub mod harbor;
pub mod market;
pub mod mollusk;
pub mod move_set;
pub mod playout;
pub mod round;
pub mod scoring;
pub mod setup;
pub mod shellfire;
pub mod smuggler;
pub mod squad;
pub mod teams;
pub mod turn;
pub mod victory;
pub mod voyage;
