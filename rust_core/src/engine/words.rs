//! Phrases that the games' descriptions and refusals share.

use std::fmt::Display;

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
