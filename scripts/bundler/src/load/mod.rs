//! One text for each crate, with its modules inlined and `cfg` decided. Only here
//! are sources read.

mod cargo;
mod cfg_attr;
mod cfg_if;
mod cfg_select;
mod edition_2015;
mod flatten;
mod includes;
mod job;
mod procedural;
mod proconio_macros;
mod stand_ins;
#[cfg(test)]
mod tests;

pub use cargo::CargoLoader;

use crate::graph::{Crate, CrateId, Graph};
use crate::syntax::cfg::Config;
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{Token, Tokens, lex};
use anyhow::{Context, Result, anyhow};
use cargo_metadata::Edition;
use std::path::Path;
use std::rc::Rc;

/// All that later stages may ask for. Most crates of a package are never needed, so each is read
/// only when it is asked for.
pub trait Loader {
    fn graph(&self) -> &Graph;
    fn load(&self, krate: CrateId) -> Rc<Source>;

    /// The literal that a call such as `env!` gives in cargo's build of the crate, if that is known.
    fn evaluate(&self, _krate: CrateId, _name: &str, _arguments: &[Token]) -> Option<String> {
        None
    }
}

#[derive(Default)]
pub struct Source {
    pub text: String,
    pub tokens: Tokens,
    pub config: Config,
    /// Whether it could not be read, and so may define anything.
    pub is_unread: bool,
    /// Why it cannot be inlined, which matters only if the solution needs it.
    pub obstacles: Vec<String>,
}

impl Source {
    pub fn new(text: String, config: Config) -> Result<Self> {
        Ok(Self {
            tokens: lex(&text)?,
            text,
            config,
            ..Self::default()
        })
    }
}

/// Reads a source file the way rustc does: no byte-order mark, no shebang, no CRLF.
pub fn read_source(path: &Path) -> Result<String> {
    let text =
        std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let text = text
        .strip_prefix('\u{feff}')
        .unwrap_or(&text)
        .replace("\r\n", "\n");
    Ok(match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => {
            rest[rest.find('\n').unwrap_or(rest.len())..].into()
        }
        _ => text,
    })
}

/// Returns the text as well, as an old edition's is changed so that it parses.
fn parse_in_edition_of(krate: &Crate, text: String, path: &Path) -> Result<(String, syn::File)> {
    let is_2015 = krate.edition() == Edition::E2015;
    if !is_2015 && let Ok(file) = syn::parse_str(&text) {
        return Ok((text, file));
    }
    // If it cannot even be lexed, `parse` says where.
    let (tokens, mut edits) = (lex(&text).unwrap_or_default(), Edits::new(&text));
    edition_2015::mark_closure_objects(&tokens, &mut edits);
    if is_2015 {
        edition_2015::upgrade(
            &tokens,
            &|name| krate.dependencies.contains_key(name),
            &mut edits,
        );
    }
    let text = edits.apply();
    parse(&text, path).map(|file| (text, file))
}

fn parse(text: &str, path: &Path) -> Result<syn::File> {
    syn::parse_str(text).map_err(|error| {
        let at = error.span().start();
        anyhow!("{}:{}:{}: {error}", path.display(), at.line, at.column + 1)
    })
}
