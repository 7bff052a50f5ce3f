//! Pieces of Python source, wrapped to the project's line length.

use serde::Serialize;

const LINE_LENGTH: usize = 100;
pub const INDENT: &str = "    ";

/// A noun, a text or a number, or a list or map of them, as Python writes it.
pub fn value(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("JSON can hold a noun")
}

/// `Sea = Literal["noordzee", "zuiderzee"]`
pub fn literal(name: &str, values: impl IntoIterator<Item = impl Serialize>) -> String {
    bracketed(&format!("{name} = Literal["), values.into_iter().map(value), "]")
}

/// `SEAS: tuple[Sea, ...] = get_args(Sea)`
pub fn all_of(name: &str, noun: &str) -> String {
    format!("{name}: tuple[{noun}, ...] = get_args({noun})\n")
}

/// `SUITS: dict[str, Monster] = {"O": "octopus"}`, where `declaration` is all before the `=`.
pub fn table(
    declaration: &str,
    rows: impl IntoIterator<Item = (impl Serialize, impl Serialize)>,
) -> String {
    let rows = rows.into_iter().map(|(key, entry)| format!("{}: {}", value(key), value(entry)));
    bracketed(&format!("{declaration} = {{"), rows, "}")
}

/// `Step = Lot | Draw`
pub(super) fn union(name: &str, classes: &[String]) -> String {
    let line = format!("{name} = {}", classes.join(" | "));
    if line.len() <= LINE_LENGTH {
        return line + "\n";
    }
    let others = classes[1..].iter().map(|class| format!("| {class}"));
    format!("{name} = (\n{})\n", filled(classes[..1].iter().cloned().chain(others)))
}

/// The names are laid out as isort has them.
pub(super) fn import(module: &str, names: &[&str]) -> String {
    let line = format!("from {module} import {}", names.join(", "));
    if line.len() <= LINE_LENGTH {
        return line + "\n";
    }
    format!("from {module} import (\n{INDENT}{},\n)\n", names.join(&format!(",\n{INDENT}")))
}

/// A doc comment as a docstring, without the brackets of rustdoc's links.
pub(super) fn docstring(comment: &str, indent: &str) -> String {
    let text = comment.replace("[`", "`").replace("`]", "`").replace('\\', r"\\");
    let text = text.strip_suffix('"').map_or(text.clone(), |rest| format!("{rest}\\\""));
    let text = format!(r#""""{}""""#, text.split_whitespace().collect::<Vec<_>>().join(" "));
    let options = textwrap::Options::new(LINE_LENGTH);
    textwrap::fill(&text, options.initial_indent(indent).subsequent_indent(indent)) + "\n"
}

fn bracketed(open: &str, items: impl Iterator<Item = String>, close: &str) -> String {
    let items: Vec<_> = items.collect();
    let line = format!("{open}{}{close}", items.join(", "));
    if line.len() <= LINE_LENGTH {
        return line + "\n";
    }
    format!("{open}\n{}{close}\n", filled(items.into_iter().map(|item| item + ",")))
}

/// Indented lines, which break only between items.
fn filled(items: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + item.len() <= LINE_LENGTH => {
                *line += &format!(" {item}")
            }
            _ => lines.push(format!("{INDENT}{item}")),
        }
    }
    lines.join("\n") + "\n"
}
