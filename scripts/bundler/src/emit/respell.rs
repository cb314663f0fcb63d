//! Rewrites the words whose meaning depends on the crate they stand in: `crate`, `$crate`,
//! `::dependency`, `extern crate` and `cfg`. It works on tokens, and so inside macros too.

use super::layout::Layout;
use crate::graph::{CrateId, SOLUTION};
use crate::index::{Extern, Index, Kind};
use crate::reach::Reach;
use crate::syntax::cfg::{Predicate, split_at_commas};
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
    let place = Place {
        sites: &[krate],
        in_attribute: false,
        in_macro: false,
    };
    speller.sequence(&index[krate].source.tokens, place)?;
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

#[derive(Clone, Copy)]
struct Place<'a> {
    /// The crates in which these tokens are compiled: for an exported macro, its callers.
    sites: &'a [CrateId],
    in_attribute: bool,
    /// In the definition or the arguments of a macro that may pass them to `cfg`.
    in_macro: bool,
}

impl Speller<'_, '_, '_> {
    fn sequence(&mut self, tokens: &[Token], place: Place) -> Result<()> {
        for (index, token) in tokens.iter().enumerate() {
            match token.word() {
                "crate" => {
                    let is_callers =
                        word_before(tokens, index, 1) != "$" && word_at(tokens, index + 1) == "::";
                    ensure!(
                        !is_callers || place.sites.len() == 1,
                        "a macro of {} says `crate::`, which differs between the crates that call it; did it mean `$crate::`?",
                        self.index.graph[self.krate].label()
                    );
                    self.crate_keyword(tokens, index, place);
                }
                "::" => self.global_path(tokens, index, place),
                "cfg" | "cfg_attr" | "feature" => self.condition(tokens, index, place)?,
                word if word.starts_with("target_") => self.condition(tokens, index, place)?,
                "pub" => self.visibility(tokens, index, place),
                _ => {}
            }
            let Some(inside) = token.inside() else {
                continue;
            };
            let called = index
                .checked_sub(2)
                .filter(|&name| macro_arguments(tokens, name).is_some())
                .map(|name| tokens[name].word());
            let mut inner = place;
            if word_before(tokens, index, 3) == "macro_rules" {
                inner.sites = self
                    .callers
                    .get(word_before(tokens, index, 1))
                    .map_or(place.sites, Vec::as_slice);
                inner.in_macro = true;
            }
            inner.in_macro |= called.is_some_and(|name| self.index.macros_named(name).count() > 0);
            inner.in_attribute |= (1..=2).any(|back| {
                index >= back
                    && attribute_at(tokens, index - back)
                        .is_some_and(|(_, length)| length == back + 1)
            });
            // What `stringify!` holds is output, not code.
            if called != Some("stringify") || contains_word(inside, "$") {
                self.sequence(inside, inner)?;
            }
        }
        Ok(())
    }

    /// The one crate that `crate` means here.
    fn site(&self, place: Place) -> CrateId {
        match place.sites {
            [only] => *only,
            _ => self.krate,
        }
    }

    fn crate_keyword(&mut self, tokens: &[Token], index: usize, place: Place) {
        let (meant, start) = match word_before(tokens, index, 1) {
            "extern" => return self.extern_crate(tokens, index - 1),
            "$" => (self.krate, index - 1),
            _ if ["::", "as"].contains(&word_at(tokens, index + 1)) => (self.site(place), index),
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

    fn visibility(&mut self, tokens: &[Token], index: usize, place: Place) {
        if self.layout.reexports_macros && word_at(tokens, index + 1) == "use" {
            self.edits.replace(tokens[index].range(), "pub(crate)");
        }
        // Left as it is, `pub(crate)` would let a private method shadow one that the solution calls.
        let restriction = group_at(tokens, index + 1, Delimiter::Parenthesis);
        let Some(inside) = restriction else { return };
        if word_at(inside, usize::from(word_at(inside, 0) == "in")) != "crate" || inside.len() > 2 {
            return;
        }
        match place.sites {
            [site] => {
                if let Some(module) = self.layout.modules.get(site) {
                    self.edits
                        .replace(range_of(inside), format!("in crate::{module}"));
                }
            }
            _ => self.doubts.push(Doubt::at(
                &self.index[self.krate].source.text,
                &self.index[self.krate].source.tokens,
                range_of(&tokens[index..index + 2]),
                "this opens the item to the whole file, as several crates call the macro",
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

    fn global_path(&mut self, tokens: &[Token], index: usize, place: Place) {
        let previous = tokens.get(index.wrapping_sub(1));
        let continues_a_path = previous.is_some_and(|token| token.segment().is_some());
        let name = word_at(tokens, index + 1);
        let leads_on = ["::", "as", ";"].contains(&word_at(tokens, index + 2))
            && word_at(tokens, index + 3) != "<";
        let external = [self.site(place), self.krate]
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

    fn condition(&mut self, tokens: &[Token], index: usize, place: Place) -> Result<()> {
        let list = group_at(tokens, index + 1, Delimiter::Parenthesis);
        let call = macro_arguments(tokens, index).filter(|_| tokens[index].word() == "cfg");
        let predicate = match tokens[index].word() {
            "cfg" | "cfg_attr" => {
                let list = list
                    .filter(|list| place.in_attribute || place.in_macro && self.names_a_flag(list));
                call.or(list).and_then(|list| split_at_commas(list).next())
            }
            _ => tokens
                .get(index..index + 3)
                .filter(|test| place.in_macro && self.is_cfg_test(test, place)),
        };
        let Some(predicate) = predicate else {
            return Ok(());
        };
        let mut decisions = place
            .sites
            .iter()
            .map(|site| self.index[*site].source.config.simplify(predicate));
        let decision = decisions.next().flatten();
        ensure!(
            decisions.all(|other| other.map(|other| other.to_string())
                == decision.as_ref().map(Predicate::to_string)),
            "a macro of {} tests a feature that differs between the crates that call it",
            self.index.graph[self.krate].label()
        );
        match decision {
            Some(Predicate::Known(value))
                if call.is_some() && word_before(tokens, index, 1) != "::" =>
            {
                self.edits
                    .replace(range_of(&tokens[index..index + 3]), value.to_string());
            }
            Some(decision) => self
                .edits
                .replace(range_of(predicate), decision.to_string()),
            None => {}
        }
        Ok(())
    }

    fn names_a_flag(&self, predicate: &[Token]) -> bool {
        let flags = &self.index[self.krate].source.config.set;
        flags.iter().any(|flag| contains_word(predicate, flag))
    }

    /// Whether `name = "value"` among a macro's tokens can only be meant for `cfg`.
    fn is_cfg_test(&self, test: &[Token], place: Place) -> bool {
        let declared = &self.index.graph[self.site(place)].package.features;
        test[1].word() == "="
            && test[2]
                .string()
                .is_some_and(|value| test[0].word() != "feature" || declared.contains_key(&value))
    }
}
