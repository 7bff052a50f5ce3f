//! What the generated Python has beyond the types of the events and the view.

use super::nouns::{Site, Token};
use super::text::words;
use crate::python_types::source::table;

pub fn constants() -> Vec<String> {
    vec![
        table("SITE_NAMES: dict[str, str]", Site::ALL.map(|site| (site, words::title(site)))),
        table("TOKEN_NAMES: dict[str, str]", Token::ALL.map(|token| (token, words::token(token)))),
    ]
}
