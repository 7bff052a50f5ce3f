//! What a co-operative game tells the planner about its decisions.

/// The part that a pending decision plays in a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice<Move> {
    /// Its options are searched.
    Main,
    /// A chance to spend a reserve, which is usually passed.
    Window { pass: Move },
    /// It finishes an earlier choice, and the best-looking option is good enough.
    Detail,
    /// A detail before which nothing has changed that a judge could see.
    Blind,
}

impl<Move> Choice<Move> {
    #[inline]
    pub fn pass(self) -> Option<Move> {
        match self {
            Self::Window { pass } => Some(pass),
            Self::Main | Self::Detail | Self::Blind => None,
        }
    }
}
