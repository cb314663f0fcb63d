//! A Rust solution as one file of C, for judges that take no Rust.
//!
//! rustc compiles the bundle with all of std into one object file. We keep what the entry point
//! reaches, link it, compress it, and wrap it in a loader.

mod before_panics;
pub mod check;
mod link;
mod loader;
mod object_file;
mod pack;
mod powers_of_five;
mod symbols;

use crate::bundle::Bundle;
use crate::report::{Refusal, grouped, note, warn};
use crate::scratch;
use anyhow::{Result, ensure};

/// UVa states no limit. One user met a limit of 10,000 bytes; another had 27,011 accepted.
const REPORTED_LIMIT: usize = 10_000;
const LARGEST_KNOWN_ACCEPTED: usize = 27_000;

/// The judge counts unpacking as running time.
const MAX_IMAGE: usize = 4 << 20;

/// What rustc optimises for.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Speed,
    Size,
}

/// Nothing is linked, so any host with this target's std can make the form.
const TARGET: &str = "x86_64-unknown-linux-gnu";

/// Without `link` among the outputs rustc skips LTO, and without `pie` thread-locals need
/// relocations that we cannot apply.
const RUSTC_FLAGS: &[&str] = &[
    "--crate-type=staticlib",
    "--emit=link,obj",
    "-Clto=fat",
    "-Cpanic=abort",
    "-Ccodegen-units=1",
    "-Crelocation-model=pie",
    "-Awarnings",
    "--error-format=short",
];

/// Size becomes the goal too if the fast form is more than UVa is known to take.
pub fn translate(bundle: &Bundle, name: &str, goal: Goal) -> Result<String> {
    let form = translate_for(bundle, name, goal)?;
    if goal == Goal::Speed && form.len() > LARGEST_KNOWN_ACCEPTED {
        let smaller = translate_for(bundle, name, Goal::Size)?;
        if smaller.len() < form.len() {
            note(format!(
                "built for speed, the C form has {} bytes, so it is built for size and may be slower",
                grouped(form.len())
            ));
            return Ok(smaller);
        }
    }
    Ok(form)
}

fn translate_for(bundle: &Bundle, name: &str, goal: Goal) -> Result<String> {
    let code = link_and_pack(bundle, goal)
        .map_err(|error| Refusal(format!("{name} has no C form: {error:#}")))?;
    let credits: String = bundle
        .credits
        .iter()
        .map(|credit| format!(", {credit}"))
        .collect();
    let comment = format!(
        "Generated from Rust: this is the solution `{name}`, compiled to x86-64 and packed by ojkit.\n   \
         It holds parts of Rust's std (MIT OR Apache-2.0){credits}."
    );
    Ok(format!(
        "/* {} */\n{code}",
        comment.replace("*/", "* /").replace('?', "")
    ))
}

fn link_and_pack(bundle: &Bundle, goal: Goal) -> Result<String> {
    ensure!(
        !bundle.mentions("catch_unwind"),
        "it uses `catch_unwind`, but there a panic ends the program"
    );
    ensure!(
        !bundle.mentions("set_hook"),
        "it uses `set_hook`, but there a panic runs no hook"
    );
    let folder = scratch::folder()?;
    let source = format!(
        "{}{}mod ojkit_powers_of_five {{\n{}}}",
        bundle.source,
        include_str!("entry.rs.txt"),
        include_str!("powers_of_five.rs")
    );
    let level = match goal {
        Goal::Speed => "-Copt-level=3",
        Goal::Size => "-Copt-level=s",
    };
    let output = bundle
        .compiler
        .run(&source, bundle.compiler.edition, |command| {
            command
                .args(RUSTC_FLAGS)
                .args([level, "--target", TARGET, "--out-dir"])
                .arg(folder.path());
        })?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        !errors.contains("can't find crate for `std`"),
        "rustc lacks the judge's target: run `rustup target add {TARGET}`"
    );
    ensure!(output.status.success(), "rustc failed:\n{errors}");
    let object = std::fs::read(folder.path().join("main.o"))?;
    let options = object_file::Options {
        keeps_locations: bundle.mentions("caller"),
        may_open_files: bundle.mentions("fs"),
    };
    let image = link::link(&object_file::reachable_sections(&object, &options)?)?;
    ensure!(
        image.bytes.len() <= MAX_IMAGE,
        "its code and initialised statics take {} bytes, which is too slow to unpack; fill large tables at run time",
        grouped(image.bytes.len())
    );
    Ok(loader::write(&image)?)
}

pub fn warn_of_size(source: &str) {
    let size = grouped(source.len());
    if source.len() > LARGEST_KNOWN_ACCEPTED {
        warn(format!(
            "{size} bytes is over 27,000, more than UVa is known ever to have accepted: expect a rejection"
        ));
    } else if source.len() > REPORTED_LIMIT {
        warn(format!(
            "{size} bytes is over the 10,000 that one user reports as UVa's limit; 27,000 has been accepted"
        ));
    }
}
