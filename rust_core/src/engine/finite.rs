//! Types with a fixed, numbered list of values: a game's nouns and its moves.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A type whose values are numbered from 0 to `COUNT - 1`.
pub trait Finite: Copy {
    const COUNT: usize;

    fn index(self) -> usize;

    /// # Panics
    /// May panic unless `index < COUNT`.
    fn from_index(index: usize) -> Self;

    fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::from_index)
    }
}

/// A whole number below `N` (at most 256), checked when it is decoded.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "u8", into = "u8")]
pub struct Below<const N: usize>(u8);

impl<const N: usize> Below<N> {
    pub const fn new(number: u8) -> Self {
        debug_assert!((number as usize) < N);
        Self(number)
    }

    /// The number, if it is below `N`.
    pub fn checked(number: u8) -> Option<Self> {
        (usize::from(number) < N).then_some(Self(number))
    }

    pub const fn get(self) -> u8 {
        self.0
    }
}

impl<const N: usize> Finite for Below<N> {
    const COUNT: usize = N;

    fn index(self) -> usize {
        self.0.into()
    }

    fn from_index(index: usize) -> Self {
        Self::new(index as u8)
    }
}

impl<const N: usize> TryFrom<u8> for Below<N> {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        Self::checked(number).ok_or_else(|| format!("{number} is not between 0 and {}", N - 1))
    }
}

impl<const N: usize> From<Below<N>> for u8 {
    fn from(number: Below<N>) -> u8 {
        number.0
    }
}

impl<const N: usize> fmt::Display for Below<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Declares a [`Finite`] enum of named things.
///
/// Logs store each value as its id, such as `"town_hall"`. Notation shows the id with spaces for
/// underscores. The first value is the default, which fills unused slots.
macro_rules! noun {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $id:literal),+ $(,)? }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        // Left to itself, schemars would list the values that have doc comments apart.
        #[cfg_attr(test, schemars(extend("type" = "string", "enum" = [$($id),+])))]
        $(#[$meta])*
        #[repr(u8)]
        $vis enum $name {
            $($(#[$doc])* #[serde(rename = $id)] $variant),+
        }

        impl $name {
            pub const ALL: [Self; [$($id),+].len()] = [$(Self::$variant),+];

            pub const fn id(self) -> &'static str {
                // An array in place would be built on the stack at every call.
                const IDS: &[&str] = &[$($id),+];
                IDS[self as usize]
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl $crate::engine::Finite for $name {
            const COUNT: usize = Self::ALL.len();

            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            // This compiles to a range check, where indexing `ALL` would wait for a load as well.
            #[inline]
            #[allow(non_upper_case_globals)]
            fn from_index(index: usize) -> Self {
                $(const $variant: usize = $name::$variant as usize;)+
                match index {
                    $($variant => Self::$variant,)+
                    _ => panic!("nothing has this index"),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&self.id().replace('_', " "))
            }
        }
    };
}
pub(crate) use noun;

/// Declares a game's fixed table of moves: a [`Finite`] enum that displays as its notation.
///
/// Each line gives a kind of move, its [`Finite`] parts and a format string that uses them all:
/// `Sell(count: Below<60>, good: Good) = "sell {count} {good}"`. Ids follow the order written.
macro_rules! move_table {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident {
            $($(#[$doc:meta])* $kind:ident $(($($part:ident: $type:ty),+))? = $notation:literal),+
            $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8, align(4))]
        $vis enum $name {
            $($(#[$doc])* $kind $(($($type),+))?),+
        }

        // The last kind leaves the running offsets unread, and a kind without parts unchanged.
        // A table of one kind always matches.
        #[allow(unused_assignments, unused_mut, irrefutable_let_patterns)]
        impl $crate::engine::Finite for $name {
            const COUNT: usize = 0 $(+ 1 $($(* <$type as $crate::engine::Finite>::COUNT)+)?)+;

            #[inline(always)]
            fn index(self) -> usize {
                let mut first = 0;
                $(
                    if let Self::$kind $(($($part),+))? = self {
                        let mut offset = 0;
                        $($(offset = offset * <$type>::COUNT + $part.index();)+)?
                        return first + offset;
                    }
                    first += 1 $($(* <$type>::COUNT)+)?;
                )+
                unreachable!("every kind of move is listed")
            }

            fn from_index(mut index: usize) -> Self {
                $(
                    let mut size = 1 $($(* <$type>::COUNT)+)?;
                    if index < size {
                        $($(
                            size /= <$type>::COUNT;
                            let $part = <$type>::from_index(index / size);
                            index %= size;
                        )+)?
                        return Self::$kind $(($($part),+))?;
                    }
                    index -= size;
                )+
                panic!("no move has this id")
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$kind $(($($part),+))? => write!(f, $notation $($(, $part = $part)+)?)),+
                }
            }
        }
    };
}
pub(crate) use move_table;

#[cfg(test)]
mod tests {
    use super::*;

    noun! { enum Sail { Jib = "jib", MainSail = "main_sail" } }

    move_table! {
        enum Order {
            Wait = "wait",
            Reef(sail: Sail, turns: Below<3>) = "reef {sail} {turns}",
            Furl(sail: Sail) = "furl {sail}",
        }
    }

    #[test]
    fn moves_are_numbered_in_the_order_written() {
        assert_eq!(Order::COUNT, 1 + 6 + 2);
        assert_eq!(Order::from_index(5).to_string(), "reef main sail 1");
        assert_eq!(Order::Furl(Sail::Jib).index(), 7);
        assert!(Order::all().map(Order::index).eq(0..9));
    }

    #[test]
    fn a_number_out_of_range_is_refused_when_decoded() {
        assert_eq!(serde_json::from_str::<Below<3>>("2").unwrap().get(), 2);
        assert!(serde_json::from_str::<Below<3>>("3").is_err());
    }
}
