//! Ahoy.
