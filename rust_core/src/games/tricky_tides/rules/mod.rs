//! The rules, under the rulebook's headings.

pub mod action;
pub mod legal_moves;
pub mod monsters;
pub mod payment;
pub mod picking;
pub mod powers;
pub mod round;
pub mod sailing;
pub mod scoring;
pub mod setup;
pub mod trick;
