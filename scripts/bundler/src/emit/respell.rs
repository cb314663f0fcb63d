//! Rewrites the words whose meaning depends on the crate they stand in: `crate`, `$crate`,
//! `::dependency` and `extern crate`. It works on tokens, and so inside macros too.

use super::layout::Layout;
use crate::graph::{CrateId, SOLUTION};
use crate::index::{Extern, Index, Kind};
use crate::reach::Reach;
use crate::syntax::doubt::Doubt;
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{
    Name, Token, attribute_at, contains_word, ends_an_item, group_at, macro_arguments, range_of,
    word_at, word_before,
};
use anyhow::{Result, ensure};
use proc_macro2::Delimiter;
use std::collections::HashMap;

pub fn respell(
    index: &Index,
    reach: &Reach,
    layout: &Layout,
    krate: CrateId,
    edits: &mut Edits,
) -> Result<Vec<Doubt>> {
    let mut callers = HashMap::new();
    for node in index.nodes_in(krate) {
        if let (Kind::Macro(id), Some(name)) = (&index[node].kind, &index[node].name)
            && let Some(crates) = reach.callers.get(id).filter(|_| index[*id].exported)
        {
            callers.insert(name.clone(), crates.iter().copied().collect());
        }
    }
    let mut speller = Speller {
        index,
        layout,
        krate,
        callers: &callers,
        edits,
        doubts: Vec::new(),
    };
    speller.sequence(&index[krate].source.tokens, &[krate])?;
    Ok(speller.doubts)
}

struct Speller<'a, 'p, 'e> {
    index: &'a Index<'p>,
    layout: &'a Layout,
    krate: CrateId,
    /// Where each exported macro expands.
    callers: &'a HashMap<Name, Vec<CrateId>>,
    edits: &'a mut Edits<'e>,
    doubts: Vec<Doubt>,
}

/// The crates in which some tokens are compiled: for an exported macro, its callers.
type Sites<'a> = &'a [CrateId];

impl Speller<'_, '_, '_> {
    fn sequence(&mut self, tokens: &[Token], sites: Sites) -> Result<()> {
        for (index, token) in tokens.iter().enumerate() {
            match token.word() {
                "crate" => {
                    let is_callers =
                        word_before(tokens, index, 1) != "$" && word_at(tokens, index + 1) == "::";
                    ensure!(
                        !is_callers || sites.len() == 1,
                        "a macro of {} says `crate::`, which differs between the crates that call it; did it mean `$crate::`?",
                        self.index.graph[self.krate].label()
                    );
                    self.crate_keyword(tokens, index, sites);
                }
                "::" => self.global_path(tokens, index, sites),
                "pub" => self.visibility(tokens, index, sites),
                _ => {}
            }
            let Some(inside) = token.inside() else {
                continue;
            };
            let called = index
                .checked_sub(2)
                .filter(|&name| macro_arguments(tokens, name).is_some())
                .map(|name| tokens[name].word());
            let mut inner = sites;
            if word_before(tokens, index, 3) == "macro_rules" {
                inner = self
                    .callers
                    .get(word_before(tokens, index, 1))
                    .map_or(sites, Vec::as_slice);
            }
            // What `stringify!` holds is output, not code.
            if called != Some("stringify") || contains_word(inside, "$") {
                self.sequence(inside, inner)?;
            }
        }
        Ok(())
    }

    /// The one crate that `crate` means here.
    fn site(&self, sites: Sites) -> CrateId {
        match sites {
            [only] => *only,
            _ => self.krate,
        }
    }

    fn crate_keyword(&mut self, tokens: &[Token], index: usize, sites: Sites) {
        let (meant, start) = match word_before(tokens, index, 1) {
            "extern" => return self.extern_crate(tokens, index - 1),
            "$" => (self.krate, index - 1),
            _ if ["::", "as"].contains(&word_at(tokens, index + 1)) => (self.site(sites), index),
            _ => return,
        };
        if let Some(path) = self
            .layout
            .path_to(Extern::Crate(meant))
            .filter(|_| meant != SOLUTION)
        {
            self.edits.replace(range_of(&tokens[start..=index]), path);
        }
    }

    fn visibility(&mut self, tokens: &[Token], index: usize, sites: Sites) {
        if self.layout.reexports_macros && word_at(tokens, index + 1) == "use" {
            self.edits.replace(tokens[index].range(), "pub(crate)");
        }
        // Left as it is, `pub(crate)` would let a private method shadow one that the solution calls.
        let restriction = group_at(tokens, index + 1, Delimiter::Parenthesis);
        let Some(inside) = restriction else { return };
        if word_at(inside, usize::from(word_at(inside, 0) == "in")) != "crate" || inside.len() > 2 {
            return;
        }
        match sites {
            [site] => {
                if let Some(module) = self.layout.modules.get(site) {
                    self.edits
                        .replace(range_of(inside), format!("in crate::{module}"));
                }
            }
            // A wider type or import can only fail to compile. A method or a field can shadow another.
            _ if ["struct", "enum", "union", "type", "trait", "mod", "use"].contains(&word_at(tokens, index + 2)) => {}
            _ => self.doubts.push(Doubt::at(
                &self.index[self.krate].source.text,
                &self.index[self.krate].source.tokens,
                range_of(&tokens[index..index + 2]),
                "several crates call the macro, so this would open to the whole file; write `pub`, or nothing",
            )),
        }
    }

    fn extern_crate(&mut self, tokens: &[Token], start: usize) {
        let name = word_at(tokens, start + 2);
        if name == "$" {
            return self
                .edits
                .replace(range_of(&tokens[start..start + 2]), "use");
        }
        let external = match self.index.graph[self.krate].dependencies.get(name) {
            Some(&dependency) => Extern::Crate(dependency),
            None if name == "self" => Extern::Crate(self.krate),
            None => Extern::Sysroot("std"),
        };
        let Some(path) = self.layout.path_to(external) else {
            return;
        };
        // The macros that it brought are imported one by one where they are used.
        for at in (0..start)
            .rev()
            .take_while(|&at| !ends_an_item(&tokens[at]))
        {
            if attribute_at(tokens, at)
                .is_some_and(|(attribute, _)| word_at(attribute, 0) == "macro_use")
            {
                self.edits.remove(range_of(&tokens[at..at + 2]));
            }
        }
        if let Extern::Crate(_) = external {
            let alias = if word_at(tokens, start + 3) == "as" {
                String::new()
            } else {
                format!(" as {name}")
            };
            self.edits.replace(
                range_of(&tokens[start..start + 3]),
                format!("use {path}{alias}"),
            );
        }
    }

    fn global_path(&mut self, tokens: &[Token], index: usize, sites: Sites) {
        let previous = tokens.get(index.wrapping_sub(1));
        let continues_a_path = previous.is_some_and(|token| token.segment().is_some());
        let name = word_at(tokens, index + 1);
        let leads_on = ["::", "as", ";"].contains(&word_at(tokens, index + 2))
            && word_at(tokens, index + 3) != "<";
        let external = [self.site(sites), self.krate]
            .iter()
            .find_map(|krate| self.index[*krate].externs.get(name));
        if let Some(path) = external
            .filter(|_| leads_on && !continues_a_path)
            .and_then(|&external| self.layout.path_to(external))
            && path.strip_prefix("::") != Some(name)
        {
            self.edits
                .replace(range_of(&tokens[index..index + 2]), format!(" {path}"));
        }
    }
}
