//! Generates each game's `nouns.py`, `agenda.py`, `events.py` and `view.py` from its Rust types.
//!
//! This is a test, so `schemars` is never part of the extension. It fails if a checked-in module
//! is stale, and `make types` has it write them afresh.
//!
//! A type joins in with `#[cfg_attr(test, derive(schemars::JsonSchema))]`, and its doc comments
//! become docstrings. These `schemars` attributes steer the result, and most games need none:
//!
//! | On | Attribute | Effect |
//! |---|---|---|
//! | a struct | `rename = "Player"` | The name of its class |
//! | a variant | `title = "Drawing"` | The name of its class; the tag stays |
//! | a struct | `extend("omit_defaults" = true)` | Fields at their defaults are not stored |
//! | a struct | `extend("noun" = true)` | It goes in `nouns.py`, though one module alone uses it |
//! | a struct | `extend("members" = "...")` | Python source for the end of its class |
//! | a noun | `extend("record" = "Whales")` | A map with such keys is a class with a field each |
//! | a noun | `extend("record_base" = "Whales")` | That class inherits from this one |
//! | the view | `extend("constants" = ...)` | A list of statements for the end of `nouns.py` |

mod modules;
pub mod source;
mod translate;

use std::path::{Path, PathBuf};
use std::{env, fs};

use schemars::{JsonSchema, SchemaGenerator};

use self::translate::Translator;
use crate::engine::Words;
use crate::games::each_game;

/// The path and the text of each of a game's modules.
fn generate<G>() -> Vec<(PathBuf, String)>
where
    G: Words<Agenda: JsonSchema, Event: JsonSchema, View: JsonSchema, Facts: JsonSchema>,
{
    let mut generator = SchemaGenerator::default();
    let roots = [
        ("agenda", generator.subschema_for::<G::Agenda>().to_value()),
        ("events", generator.subschema_for::<G::Event>().to_value()),
        ("view", generator.subschema_for::<G::View>().to_value()),
        ("view", generator.subschema_for::<G::Facts>().to_value()),
    ];
    let [(_, agenda), (_, event), (_, view), _] = &roots;
    let mut translator = Translator::new(generator.definitions(), agenda, event);
    let roots = roots.each_ref().map(|(module, schema)| (*module, translator.define(schema)));

    let package = G::ID.replace('-', "_");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../python/springtide/games");
    let modules =
        modules::write(&package, &translator.definitions, &roots, translator.constants(view));
    modules.map(|(name, text)| (folder.join(format!("{package}/{name}.py")), text)).into()
}

#[test]
fn the_generated_python_is_fresh() {
    let modules = each_game!(generate).into_iter().flatten();
    let stale = modules.filter(|(path, text)| fs::read_to_string(path).ok().as_ref() != Some(text));
    for (path, text) in stale {
        let may_write = env::var_os("SPRINGTIDE_WRITE_TYPES").is_some();
        assert!(may_write, "{} does not match the Rust types: run `make types`", path.display());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}
