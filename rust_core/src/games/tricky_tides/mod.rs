//! TrickyTides.
