//! Stops a build of the Python package that would leave out `springtide.ai`.
//!
//! pip needs no link to `ai/` (see `build_backend/`), but maturin by itself and editable installs do.

use std::{env, path::Path, process};

const AI_PACKAGE: &str = "../python/springtide/ai/__init__.py";

const REMEDY: &str = "\
python/springtide/ai must be a symbolic link to ai/, and this copy of Springtide has no such link.
Install with `pip install .`, which needs none, or run `make`, which makes it. On Windows, you can
also turn on Developer Mode and clone again with `git clone -c core.symlinks=true`.";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_PYTHON").is_none() {
        return;
    }
    println!("cargo::rerun-if-changed={AI_PACKAGE}");
    if !Path::new(AI_PACKAGE).is_file() {
        eprintln!("{REMEDY}");
        process::exit(1);
    }
}
