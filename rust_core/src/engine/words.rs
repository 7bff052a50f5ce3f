//! A game's moves and refusals in words, and the phrases that all games share.

use std::fmt::Display;

use serde::Serialize;

use super::{Game, Refusal, Seat, State};

/// These are cold paths, and may tell only what the actor knows.
pub trait Words: Game {
    /// What the pictures show that takes a rule to work out, such as who controls a region, so
    /// that Python never applies a rule. It is `()` if the view says it all.
    type Facts: Serialize + Default;

    /// It is given a view alone, so it cannot leak.
    fn facts(&self, _view: &Self::View) -> Result<Self::Facts, Refusal> {
        Ok(Self::Facts::default())
    }

    /// What the actor must do in this state. Every seat may be told.
    fn prompt(&self, state: &State<Self>) -> Prompt;

    /// What messages call a seat.
    fn seat_name(&self, seat: Seat) -> String;

    /// What a legal move does here.
    fn describe(&self, state: &State<Self>, legal: Self::Move) -> String;

    /// Why a move is not legal in this live state, ending with the rule's id in brackets.
    /// It completes the sentence "Red cannot play 'place bank': ...".
    fn explain(&self, state: &State<Self>, illegal: Self::Move) -> Refusal;
}

/// The pending decision or draw in words, which serve both to ask for a move and to refuse one.
pub struct Prompt {
    /// Such as "place a worker".
    pub task: String,
    /// The id of the rule that asks for it.
    pub rule: String,
    /// What else helps the one who decides, such as "2 actions left".
    pub note: Option<String>,
}

impl Prompt {
    pub fn new(task: impl Into<String>, rule: impl Into<String>) -> Self {
        Self { task: task.into(), rule: rule.into(), note: None }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    /// "take an action (2 actions left)".
    pub fn question(self) -> String {
        match self.note {
            Some(note) => format!("{} ({note})", self.task),
            None => self.task,
        }
    }
}

/// Refuses a move of the wrong kind: "Red must now place a worker (NB-3.4)".
pub fn awaited<G: Words>(game: &G, state: &State<G>) -> Refusal {
    let who = state.actor().seat().map_or("chance".to_owned(), |seat| game.seat_name(seat));
    let Prompt { task, rule, .. } = game.prompt(state);
    format!("{who} must now {task} ({rule})")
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
