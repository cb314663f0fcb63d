//! A Rust file as one file of C, for judges that take no Rust. It must not know how the file was bundled.
//!
//! rustc compiles it with all of std into one object file. We keep what the entry point
//! reaches, link it, compress it, and wrap it in a loader.

mod before_panics;
pub mod check;
mod frames;
mod link;
mod loader;
mod object_file;
mod pack;
mod powers_of_five;
mod section;
mod symbols;
mod weights;

use anyhow::{Result, ensure};
use ojkit_base::terminal::{note, warn};
use ojkit_base::{Failure, grouped, scratch};
use std::collections::HashSet;
use std::process::{Command, Output};
use weights::Weights;

/// UVa states no limit. One user met a limit of 10,000 bytes; another had 27,011 accepted.
const REPORTED_LIMIT: usize = 10_000;
const LARGEST_KNOWN_ACCEPTED: usize = 27_000;

/// The judge counts unpacking as running time.
const MAX_IMAGE: usize = 4 << 20;

pub struct RustFile<'a> {
    pub name: &'a str,
    pub source: &'a str,
    /// Those of its code, as opposed to its comments and strings.
    pub identifiers: &'a HashSet<String>,
    /// Whether its author has written a destructor.
    pub has_destructors: bool,
    /// The crates in it, with their licences.
    pub credits: &'a [String],
    pub rustc: &'a Rustc<'a>,
}

pub struct CForm {
    pub source: String,
    pub weights: Weights,
}

/// Compiles a text as the file is compiled, with the flags that the second argument adds.
type Rustc<'a> = dyn Fn(&str, &dyn Fn(&mut Command)) -> Result<Output> + 'a;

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
    "-Ccodegen-units=1",
    "-Crelocation-model=pie",
    "-Awarnings",
    "--error-format=short",
];

/// Size becomes the goal too if the fast form is more than UVa is known to take.
pub fn translate(file: &RustFile, goal: Goal) -> Result<CForm, Failure> {
    let form = translate_for(file, goal)?;
    if goal == Goal::Speed && form.source.len() > LARGEST_KNOWN_ACCEPTED {
        let smaller = translate_for(file, Goal::Size)?;
        if smaller.source.len() < form.source.len() {
            note(format!(
                "built for speed, the C form has {} bytes, so it is built for size and may be slower",
                grouped(form.source.len())
            ));
            return Ok(smaller);
        }
    }
    Ok(form)
}

fn translate_for(file: &RustFile, goal: Goal) -> Result<CForm, Failure> {
    let name = file.name;
    let CForm { source, weights } = link_and_pack(file, goal)
        .map_err(|error| Failure::Refused(format!("{name} has no C form: {error:#}")))?;
    let credits: String = file
        .credits
        .iter()
        .map(|credit| format!(", {credit}"))
        .collect();
    let comment = format!(
        "Generated from Rust: this is the solution `{name}`, compiled to x86-64 and packed by ojkit.\n   \
         It holds parts of Rust's std (MIT OR Apache-2.0){credits}."
    );
    let comment = comment.replace("*/", "* /").replace('?', "");
    Ok(CForm {
        source: format!("/* {comment} */\n{source}"),
        weights,
    })
}

fn link_and_pack(file: &RustFile, goal: Goal) -> Result<CForm> {
    ensure!(
        !file.identifiers.contains("catch_unwind"),
        "it uses `catch_unwind`, but there a panic ends the program"
    );
    ensure!(
        !file.identifiers.contains("set_hook"),
        "it uses `set_hook`, but there a panic runs no hook"
    );
    let folder = scratch::folder()?;
    let source = format!(
        "{}{}mod ojkit_powers_of_five {{\n{}}}",
        file.source,
        include_str!("entry.rs.txt"),
        include_str!("powers_of_five.rs")
    );
    let level = match goal {
        Goal::Speed => "-Copt-level=3",
        Goal::Size => "-Copt-level=s",
    };
    // Unwinding takes room, and shows only if a destructor prints.
    let has_writers = ["BufWriter", "LineWriter"]
        .iter()
        .any(|&it| file.identifiers.contains(it));
    let unwinds = has_writers || file.has_destructors;
    ensure!(
        !(unwinds && file.identifiers.contains("panicking")),
        "it uses `thread::panicking`, but there that is never true"
    );
    let strategy = if unwinds {
        "-Cpanic=unwind"
    } else {
        "-Cpanic=abort"
    };
    let output = (file.rustc)(&source, &|command| {
        command
            .args(RUSTC_FLAGS)
            .args([level, strategy, "--target", TARGET, "--out-dir"])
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
        unwinds,
        may_open_files: file.identifiers.contains("fs"),
    };
    let sections = object_file::reachable_sections(&object, &options)?;
    let image = link::link(&sections)?;
    ensure!(
        image.bytes.len() <= MAX_IMAGE,
        "its code and initialised statics take {} bytes, which is too slow to unpack; fill large tables at run time",
        grouped(image.bytes.len())
    );
    Ok(CForm {
        source: loader::around(&image)?,
        weights: Weights::of(&sections),
    })
}

impl CForm {
    pub fn warn_of_size(&self) {
        let Self { source, weights } = self;
        let size = grouped(source.len());
        if source.len() > LARGEST_KNOWN_ACCEPTED {
            warn(format!(
                "{size} bytes is over 27,000, more than UVa is known ever to have accepted: expect a rejection. {weights}"
            ));
        } else if source.len() > REPORTED_LIMIT {
            warn(format!(
                "{size} bytes is over the 10,000 that one user reports as UVa's limit; 27,000 has been accepted"
            ));
        }
    }
}
