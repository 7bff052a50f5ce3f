//! RisingTide.
