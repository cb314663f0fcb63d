//! Reads what one item's code refers to. It works on tokens, so that the arguments and the
//! expansions of macros are read like any other code.

mod builtins;
mod calls;

use super::{Explorer, References};
use crate::index::{IndexedCrate, Indexer, NodeId, ScopeId};
use crate::resolve::{Found, Namespace, PRELUDE_2021, PreludeTrait, Target};
use crate::syntax::cfg::split_at_commas;
use crate::syntax::doubt::{Doubt, Trigger};
use crate::syntax::items::split;
use crate::syntax::operators::trait_names;
use crate::syntax::path::Path;
use crate::syntax::quiet;
use crate::syntax::tokens::{
    Name, Token, attribute_at, contains_word, group_at, split_attributes, starts_a_statement,
    word_at, word_before,
};
use calls::ReadCall;
use proc_macro2::Delimiter;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

const PLACE: &str =
    "it would give a place in the bundle; use it only within `eprintln!` or `panic!`";

pub struct Scanner<'p, 'a> {
    explorer: &'p mut Explorer<'a>,
    owner: NodeId,
    /// Holds the imports and the macros that the code declares for itself.
    scope: ScopeId,
    expands_macros: bool,
    expansions: usize,
    /// Resolved at the end, when all local imports are known.
    paths: Vec<(Path, Namespace)>,
    references: References,
    /// The variables that certainly hide any item of their name at this point.
    variables: Vec<Name>,
    /// The arguments of the calls that have been read, by their address. An argument that a macro
    /// repeats holds the very same calls each time.
    read_calls: HashMap<*const Token, ReadCall>,
    depth_limit: usize,
    /// The macros whose calls lead to the tokens being read.
    open_macros: Vec<Name>,
    /// Whether their values cannot change a verdict.
    is_quiet: bool,
}

impl<'p, 'a> Scanner<'p, 'a> {
    pub fn new(explorer: &'p mut Explorer<'a>, owner: NodeId, expands_macros: bool) -> Self {
        let scope = Indexer::new(&mut explorer.index).add_body(owner);
        Self {
            depth_limit: explorer.depth_limit(),
            read_calls: HashMap::new(),
            open_macros: calls::macros_around(&explorer.index, owner),
            is_quiet: explorer.index.is_for_debugging(owner),
            explorer,
            owner,
            scope,
            expands_macros,
            expansions: 0,
            paths: Vec::new(),
            references: References::within(scope),
            variables: Vec::new(),
        }
    }

    pub fn scan_owner(mut self) -> References {
        self.scan(&self.explorer.index[self.owner].tokens.clone(), 0);
        let mut seen = HashSet::new();
        let paths = std::mem::take(&mut self.paths);
        for (path, namespace) in paths.iter().filter(|&entry| seen.insert(entry)) {
            let mut found = self.explorer.resolve(self.scope, path, *namespace);
            for found in &found {
                if let Target::Sysroot(original) = &found.target
                    && path.name() != Some(original)
                {
                    self.scan_reflection(std::slice::from_ref(original));
                }
            }
            // A bare name is never a module or a crate here, though a variable may share its name.
            let index = &self.explorer.index;
            found.retain(|it| it.node().and_then(|it| index.module_scope(it)).is_none());
            let is_free_item = |found: &Found| found.node().is_some();
            if *namespace == Namespace::Value
                && (found.is_empty() || !found.iter().all(is_free_item))
            {
                self.references
                    .members
                    .extend(path.segments[1..].iter().cloned());
            }
            self.references.found.extend(found);
            self.references
                .usage
                .names
                .extend(path.segments.iter().cloned());
        }
        let (members, calls) = (
            &self.references.members,
            &self.references.calls_with_arguments,
        );
        let is_called =
            |it: &&PreludeTrait| members.contains(it.method) || calls.contains(it.method);
        for added in PRELUDE_2021.iter().filter(is_called) {
            let path = Path::single(added.name.into());
            let found = self.explorer.resolve(self.scope, &path, Namespace::Type);
            self.references.found.extend(found);
        }
        self.references
    }

    fn scan(&mut self, tokens: &[Token], depth: usize) {
        let declarations = self.declare_local_items(tokens);
        let (mut index, outer_variables, mut declared) = (0, self.variables.len(), None);
        let (was_quiet, quiet) = (
            self.is_quiet,
            quiet::stretches(tokens, &self.krate().source.config),
        );
        while let Some(token) = tokens.get(index) {
            // A stretch starts at a macro's name, which may end a longer path.
            let last = Path::starting(&tokens[index..]).filter(|_| !quiet.is_empty());
            let last = index + last.map_or(0, |(_, length)| length - 1);
            self.is_quiet = was_quiet || quiet.iter().any(|it| it.contains(&last));
            self.references.impls.note(tokens, index);
            // Hygiene keeps variables and expansions apart, so this is for written code only.
            match token.word() {
                "let" if depth == 0 => declared = declared_variable(tokens, index),
                ";" => self.variables.extend(declared.take()),
                _ => {}
            }
            index += if let Some(&(_, length)) =
                declarations.iter().find(|(start, _)| *start == index)
            {
                length
            } else if let Some((attribute, length)) = attribute_at(tokens, index) {
                self.scan_attribute(attribute);
                length
            } else if let Some(inside) = token.inside() {
                self.scan_group(tokens, index, inside, depth)
            } else {
                self.scan_word(tokens, index, depth)
            };
        }
        self.variables.truncate(outer_variables);
        self.is_quiet = was_quiet;
    }

    fn quietly_if(&mut self, is_quiet: bool, read: impl FnOnce(&mut Self)) {
        let was_quiet = self.is_quiet;
        self.is_quiet |= is_quiet;
        read(self);
        self.is_quiet = was_quiet;
    }

    /// Indexes the imports, modules and macros that stand directly in `tokens`, and returns
    /// where each starts and how long it is.
    fn declare_local_items(&mut self, tokens: &[Token]) -> Vec<(usize, usize)> {
        let mut declared = Vec::new();
        for (start, token) in tokens.iter().enumerate() {
            let rest = &tokens[start..];
            let length = match (token.word(), word_at(rest, 1)) {
                ("use", _) | ("extern", "crate") => rest
                    .iter()
                    .position(|token| token.word() == ";")
                    .map(|end| end + 1),
                ("mod", _) => Some(3),
                ("macro_rules", "!") => Some(4),
                _ => None,
            };
            let Some(item) = length.and_then(|length| rest.get(..length)) else {
                continue;
            };
            // `macro_rules! name(..)` needs its semicolon to parse.
            let semicolon = rest
                .get(..item.len() + 1)
                .filter(|_| word_at(rest, item.len()) == ";");
            let mut candidates = [Some(item), semicolon].into_iter().flatten();
            if let Some(items) = candidates.find_map(split) {
                self.explorer
                    .grow(|indexer| indexer.add_local_items(items, self.scope, self.owner));
                declared.push((start, item.len()));
            }
        }
        declared
    }

    fn scan_attribute(&mut self, attribute: &[Token]) {
        match (
            word_at(attribute, 0),
            attribute.get(1).and_then(Token::inside),
        ) {
            ("derive" | "cfg_attr", Some(list)) => {
                split_at_commas(list).for_each(|part| self.scan_attribute(part))
            }
            ("cfg", Some(predicate)) => {
                // The item's own conditions apply to all of it.
                let mut own = split_attributes(&self.explorer.index[self.owner].tokens)
                    .0
                    .into_iter();
                let is_own = own.any(|own| own.as_ptr() == attribute.as_ptr());
                self.references.usage.varies_by_target |= !is_own && self.is_open(predicate);
            }
            (_, None)
                if contains_word(attribute, "include_str") || contains_word(attribute, "env") =>
            {
                self.quietly_if(true, |this| this.scan(attribute, 1))
            }
            ("link", Some(list)) => {
                let name = list.get(2).and_then(Token::string).unwrap_or_default();
                // Every Rust program links these anyway.
                if !["c", "m", "pthread", "dl", "kernel32"].contains(&name.as_str()) {
                    self.references
                        .obstacles
                        .insert(format!("links the native library `{name}`"));
                }
            }
            _ => {
                let Some((path, _)) = Path::starting(attribute) else {
                    return;
                };
                let found = self.explorer.resolve(self.scope, &path, Namespace::Macro);
                let procedural = found
                    .into_iter()
                    .filter(|found| matches!(found.target, Target::ProcMacro(_)));
                self.references.found.extend(procedural);
            }
        }
    }

    /// Returns how many tokens it has dealt with, as `scan_word` does.
    fn scan_group(
        &mut self,
        tokens: &[Token],
        index: usize,
        inside: &[Token],
        depth: usize,
    ) -> usize {
        // A captured path may go on after the capture, as in `$path!(..)` or `$module::item`.
        if tokens[index].specifier().is_some() && ["!", "::"].contains(&word_at(tokens, index + 1))
        {
            self.scan(&[inside, &tokens[index + 1..]].concat(), depth);
            return tokens.len() - index;
        }
        self.scan(inside, depth);
        1
    }

    fn scan_word(&mut self, tokens: &[Token], index: usize, depth: usize) -> usize {
        let Some((path, length)) = Path::starting(&tokens[index..]) else {
            self.references
                .usage
                .names
                .extend(trait_names(tokens[index].word()).map(Name::from));
            return 1;
        };
        let (before, after) = (
            word_before(tokens, index, 1),
            word_at(tokens, index + length),
        );
        let name = &path.segments[0];
        if is_constant_condition(&path, tokens, index..index + length) {
            self.references
                .usage
                .conditions
                .extend(path.name().cloned());
        }
        if ![".", "fn"].contains(&before) && !self.is_quiet {
            self.scan_reflection(&path.segments);
        }
        if path.is_global() && !self.names_a_crate(&path) {
            // It continues `<T>` or `Type::<T>`.
            self.references.members.extend(path.segments);
            return length;
        }
        let arguments = tokens
            .get(index + length + 1)
            .and_then(Token::inside)
            .filter(|_| after == "!");
        if before == "." {
            match group_at(tokens, index + 1, Delimiter::Parenthesis) {
                // A `cfg` or a repetition may leave nothing of an argument.
                Some(list)
                    if list
                        .first()
                        .is_some_and(|it| !["#", "$"].contains(&it.word())) =>
                {
                    self.references.calls_with_arguments.insert(name.clone());
                }
                None if after != "::" => {}
                _ => _ = self.references.members.insert(name.clone()),
            }
        } else if let Some(arguments) = arguments {
            self.scan_call(&path, &tokens[index..index + length + 2], arguments, depth);
            return length + 2;
        } else if before == "fn" || before == "const" && after == ":" {
            // A member of an impl that we cannot prune must stay in its trait.
            self.references.declared.push(name.clone());
            let is_owner =
                depth == 0 && self.explorer.index[self.owner].name.as_ref() == Some(name);
            self.references
                .members
                .extend((!is_owner).then(|| name.clone()));
        } else {
            // `name:` declares a variable or a field, unless it bounds a type.
            let declares = after == ":" && name.starts_with(char::is_lowercase)
                || before == "mut" && word_before(tokens, index, 2) == "let";
            let is_variable =
                length == 1 && (declares || depth == 0 && self.variables.contains(name));
            self.paths
                .extend((!is_variable).then(|| (path.clone(), Namespace::Value)));
            self.paths.push((path, Namespace::Type));
        }
        length
    }

    fn is_open(&self, predicate: &[Token]) -> bool {
        let config = &self.krate().source.config;
        config.decide(predicate).known().is_none()
    }

    fn names_a_crate(&self, path: &Path) -> bool {
        path.segments.len() > 1 && self.krate().externs.contains_key(&path.segments[0])
    }

    fn krate(&self) -> &IndexedCrate {
        &self.explorer.index[self.explorer.index[self.scope].krate]
    }

    /// The functions of std that tell how the program was put together.
    fn scan_reflection(&mut self, path: &[Name]) {
        let (reason, trigger) = match path {
            [.., last] if ["type_name", "type_name_of_val"].contains(&&**last) => {
                ("a type has another path in a bundle", Trigger::OwnType)
            }
            [.., owner, last] if [&**owner, &**last] == ["Location", "caller"] => {
                (PLACE, Trigger::Always)
            }
            [.., last] if &**last == "set_hook" => (
                "the hook would be told a place in the bundle; put it under `#[cfg(not(ONLINE_JUDGE))]`",
                Trigger::Always,
            ),
            _ => return,
        };
        let item = self.explorer.item_of(self.owner);
        self.doubt(Doubt::new(item, &path.join("::"), reason).only_with(trigger));
    }

    fn doubt(&mut self, doubt: Doubt) {
        self.references.doubts.insert(doubt);
    }
}

fn is_constant_condition(path: &Path, tokens: &[Token], place: Range<usize>) -> bool {
    let ends_condition = |next: &Token| {
        ["&&", "||"].contains(&next.word()) || next.delimited(Delimiter::Brace).is_some()
    };
    path.name()
        .is_some_and(|name| !name.contains(char::is_lowercase))
        && ["if", "while", "match", "!", "&&", "||"].contains(&word_before(tokens, place.start, 1))
        && tokens.get(place.end).is_some_and(ends_condition)
}

/// The variable of a plain `let mut name` statement, unless an item after it could look past it.
fn declared_variable(tokens: &[Token], index: usize) -> Option<Name> {
    let has_items = || {
        ["fn", "use", "const", "static"]
            .iter()
            .any(|word| contains_word(&tokens[index..], word))
    };
    let is_certain =
        starts_a_statement(tokens, index) && word_at(tokens, index + 1) == "mut" && !has_items();
    tokens
        .get(index + 2)
        .filter(|_| is_certain)?
        .ident()
        .cloned()
}
