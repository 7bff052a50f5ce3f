//! A game's moves and refusals in words, and the phrases that all games share.

use std::fmt::Display;

use super::{Game, Refusal, Seat, State};

/// These are cold paths, and may tell only what the actor knows.
pub trait Words: Game {
    /// What messages call a seat.
    fn seat_name(&self, seat: Seat) -> String;

    /// What a legal move does here.
    fn describe(&self, state: &State<Self>, legal: Self::Move) -> String;

    /// Why a move is not legal in this live state, ending with the rule's id in brackets.
    /// It completes the sentence "Red cannot play 'place bank': ...".
    fn explain(&self, state: &State<Self>, illegal: Self::Move) -> Refusal;
}

/// "1 point", "2 points".
pub fn counted(count: impl Display, thing: &str) -> String {
    let count = count.to_string();
    format!("{count} {thing}{}", if count == "1" { "" } else { "s" })
}

/// "a, b or c", with `joint` as the last joining word; "nothing" for no things.
pub fn listed(things: impl IntoIterator<Item = impl Display>, joint: &str) -> String {
    let mut things: Vec<String> = things.into_iter().map(|thing| thing.to_string()).collect();
    match things.pop() {
        None => "nothing".to_owned(),
        Some(only) if things.is_empty() => only,
        Some(last) => format!("{} {joint} {last}", things.join(", ")),
    }
}

/// "Town Hall" for a noun that displays as "town hall".
pub fn titled(noun: impl Display) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    noun.to_string().split(' ').map(capitalised).collect::<Vec<_>>().join(" ")
}
