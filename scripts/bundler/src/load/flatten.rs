//! Inlines a crate's module files into its root, and removes what `cfg` switches off.

use super::job::Job;
use super::{cfg_attr, parse, parse_in_edition_of, proconio_macros, read_source, stand_ins};
use crate::syntax::cfg::split_at_commas;
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{
    Token, Tokens, attribute_at, contains_word, from_stream, macro_arguments, range_of,
    split_attributes, tokens_of, walk, word_at, word_before,
};
use anyhow::{Result, anyhow, ensure};
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// The whole crate as one text. Every file that it reads is added to `files`.
pub fn flatten(job: &Job, files: &mut Vec<PathBuf>) -> Result<String> {
    let root = job.graph[job.id].target.src_path.as_std_path();
    let flat = FileReader::new(job, files).file(root, folder_of(root))?;
    Ok(flat.unwrap_or_default())
}

#[cfg(test)]
pub fn flatten_text(job: &Job, text: &str) -> Result<String> {
    let flat =
        FileReader::new(job, &mut Vec::new()).text(text.into(), "lib.rs".as_ref(), "".into())?;
    Ok(flat.unwrap_or_default())
}

struct FileReader<'a> {
    job: &'a Job<'a>,
    expands_proconio: bool,
    files: &'a mut Vec<PathBuf>,
    /// The files now being inlined into each other.
    open: Vec<PathBuf>,
    /// The bodies of the macros that declare modules, by their names.
    outlines: HashMap<String, String>,
}

impl<'a> FileReader<'a> {
    fn new(job: &'a Job, files: &'a mut Vec<PathBuf>) -> Self {
        Self {
            job,
            expands_proconio: proconio_macros::are_inlined_for(job.graph, job.id),
            files,
            open: Vec::new(),
            outlines: HashMap::new(),
        }
    }

    /// `None` if the file switches itself off. `modules` is where its submodules live.
    fn file(&mut self, path: &Path, modules: PathBuf) -> Result<Option<String>> {
        let stand_in = stand_ins::for_file(&self.job.graph[self.job.id], path);
        let text = stand_in.map_or_else(|| read_source(path), |text| Ok(text.into()))?;
        let real = path.canonicalize()?;
        ensure!(
            !self.open.contains(&real),
            "{} includes itself",
            path.display()
        );
        self.files.push(real.clone());
        self.open.push(real);
        let flat = self.text(text, path, modules);
        self.open.pop();
        flat
    }

    fn text(&mut self, text: String, path: &Path, modules: PathBuf) -> Result<Option<String>> {
        let (mut text, mut file) = parse_in_edition_of(&self.job.graph[self.job.id], text, path)?;
        while let Some(unfolded) = cfg_attr::unfold(&text, &file, self.job.config, &|call| {
            self.job.expand_procedural(call, &text, &file)
        }) {
            text = unfolded;
            file = parse(&text, path)?;
        }
        let mut flattener = Flattener {
            reader: self,
            path,
            edits: Edits::new(&text),
            explicit_paths: folder_of(path),
            modules,
            disabled: false,
            failure: None,
        };
        flattener.visit_file(&file);
        let flat = (!flattener.disabled).then(|| flattener.edits.apply());
        flattener.failure.map_or(Ok(flat), Err)
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().map(Path::to_owned).unwrap_or_default()
}

struct Flattener<'a, 'b> {
    reader: &'a mut FileReader<'b>,
    path: &'a Path,
    edits: Edits<'a>,
    /// The folders that `#[path]` and plain `mod name;` start from.
    explicit_paths: PathBuf,
    modules: PathBuf,
    /// Set by an attribute, and taken by the node that it stands on.
    disabled: bool,
    failure: Option<anyhow::Error>,
}

impl Flattener<'_, '_> {
    fn removable(&mut self, node: &impl Spanned, visit: impl FnOnce(&mut Self)) {
        if !self.disabled {
            visit(self);
            if std::mem::take(&mut self.disabled) {
                let range = self.edits.with_separator(node.span().byte_range());
                self.edits.remove_item(range);
            }
        }
    }

    /// Keeps the first error for the end, as a visitor cannot return one.
    fn text_of(&mut self, loaded: Result<Option<String>>) -> Option<String> {
        loaded.map_err(|it| self.failure.get_or_insert(it)).ok()?
    }

    fn replace_call(&mut self, call: &syn::ItemMacro, loaded: Result<Option<String>>) {
        let text = self.text_of(loaded).unwrap_or_default();
        self.edits.replace(call.span().byte_range(), text + "\n");
    }

    fn inline_expressions(&mut self, call: &[Token]) {
        let (FileReader { job, files, .. }, folder) = (&mut *self.reader, self.path.parent());
        job.environment
            .inline_expressions(call, folder, &mut self.edits, files);
    }

    /// Puts a module's file in place of its semicolon. Says whether the file switched itself off.
    fn inline_module(
        &mut self,
        name: &str,
        explicit: Option<String>,
        semicolon: Range<usize>,
        optional: bool,
    ) -> bool {
        let nested = self.modules.join(name);
        let candidates = match explicit.map(|path| self.explicit_paths.join(path)) {
            Some(file) => vec![(folder_of(&file), file)],
            None => vec![
                (nested.clone(), self.modules.join(format!("{name}.rs"))),
                (nested.clone(), nested.join("mod.rs")),
            ],
        };
        let loaded = match candidates.iter().find(|(_, file)| file.is_file()) {
            Some((modules, file)) => self.reader.file(file, modules.clone()),
            // Whether the judge's target needs it is not known here.
            None if optional => Ok(Some(format!(
                "compile_error!(\"no file for module `{name}`\");"
            ))),
            None => Err(anyhow!(
                "{}: no file for module `{name}` at {}",
                self.path.display(),
                candidates[0].1.display()
            )),
        };
        let body = self.text_of(loaded);
        self.edits.replace(
            semicolon,
            format!(" {{\n{}\n}}", body.as_deref().unwrap_or("").trim()),
        );
        body.is_none()
    }

    /// `mod name;` among a macro's arguments, as in `cfg_if!`.
    fn inline_module_in_macro(&mut self, tokens: &[Token], index: usize) {
        let is_module = word_at(tokens, index) == "mod" && word_at(tokens, index + 2) == ";";
        let Some(name) = tokens
            .get(index + 1)
            .and_then(Token::ident)
            .filter(|_| is_module)
        else {
            return;
        };
        let is_prefix = |at: &usize| {
            ["#", "pub"].contains(&word_at(tokens, *at))
                || ["#", "pub"].contains(&word_before(tokens, *at, 1))
        };
        let mut attributes = (0..index)
            .rev()
            .take_while(is_prefix)
            .filter_map(|at| attribute_at(tokens, at));
        let explicit = attributes.find_map(|(attribute, _)| explicit_path(attribute));
        self.inline_module(
            name.trim_start_matches("r#"),
            explicit,
            tokens[index + 2].range(),
            true,
        );
    }
}

/// Spells out what `local_inner_macros` means: `name!` in a body is `$crate::name!`.
fn qualify_inner_macros(definition: &[Token], edits: &mut Edits) {
    for arm in definition.split(|token| token.word() == ";") {
        walk(arm.get(2..).unwrap_or_default(), &mut |tokens, index| {
            if macro_arguments(tokens, index).is_some()
                && !["::", "$"].contains(&word_before(tokens, index, 1))
            {
                edits.insert(tokens[index].range().start, " $crate::");
            }
        });
    }
}

/// The body of a macro without arguments that says `mod name;`, whose file depends on the call.
fn outline_in(definition: &[Token]) -> Option<&Tokens> {
    let ([pattern, _, body] | [pattern, _, body, _]) = definition else {
        return None;
    };
    let body = body.inside()?;
    let has_module =
        (0..body.len()).any(|at| word_at(body, at) == "mod" && word_at(body, at + 2) == ";");
    (has_module && pattern.inside()?.is_empty()).then_some(body)
}

fn explicit_path(attribute: &[Token]) -> Option<String> {
    attribute
        .get(2)
        .filter(|_| word_at(attribute, 0) == "path")?
        .string()
}

macro_rules! removable_nodes {
    ($($visit:ident: $node:ident,)*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            self.removable(node, |this| visit::$visit(this, node));
        }
    )*};
}

impl Visit<'_> for Flattener<'_, '_> {
    removable_nodes! {
        visit_item: Item,
        visit_impl_item: ImplItem,
        visit_trait_item: TraitItem,
        visit_foreign_item: ForeignItem,
        visit_stmt: Stmt,
        visit_expr: Expr,
        visit_arm: Arm,
        visit_field: Field,
        visit_field_value: FieldValue,
        visit_field_pat: FieldPat,
        visit_variant: Variant,
        visit_fn_arg: FnArg,
        visit_bare_fn_arg: BareFnArg,
        visit_generic_param: GenericParam,
        visit_pat: Pat,
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        let config = self.reader.job.config;
        let range = || {
            attribute.pound_token.span.byte_range().start
                ..attribute.bracket_token.span.close().byte_range().end
        };
        if attribute.path().is_ident("doc") {
            // `#[doc = include_str!(..)]` would need its file.
            let is_text = matches!(&attribute.meta, syn::Meta::NameValue(doc) if matches!(doc.value, syn::Expr::Lit(_)));
            if !(self.reader.job.keep_docs && is_text) {
                self.edits.remove(range());
            }
            return;
        }
        let content = tokens_of(&attribute.meta);
        self.disabled |= config.disables(&content);
        let predicate = content
            .get(1)
            .and_then(Token::inside)
            .and_then(|list| split_at_commas(list).next());
        let needless = match (word_at(&content, 0), predicate) {
            ("cfg", Some(predicate)) => config.decide(predicate).known() == Some(true),
            ("cfg_attr", Some(predicate)) => config.decide(predicate).known() == Some(false),
            (name, _) => name == "path",
        };
        if needless {
            self.edits.remove(range());
        }
    }

    /// `(#[cfg(test)] a, b)` must stay a tuple, which `(b)` is not.
    fn visit_expr_tuple(&mut self, tuple: &syn::ExprTuple) {
        visit::visit_expr_tuple(self, tuple);
        let is_disabled = |element: &syn::Expr| {
            let tokens = tokens_of(element);
            split_attributes(&tokens)
                .0
                .iter()
                .any(|attribute| self.reader.job.config.disables(attribute))
        };
        if tuple.elems.len() > 1
            && !tuple.elems.trailing_punct()
            && tuple.elems.iter().rev().skip(1).all(is_disabled)
            && !tuple.elems.iter().all(is_disabled)
        {
            self.edits
                .insert(tuple.paren_token.span.close().byte_range().start, ",");
        }
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let name = module.ident.unraw().to_string();
        let explicit = module
            .attrs
            .iter()
            .find_map(|attribute| explicit_path(&tokens_of(&attribute.meta)));
        let Some(semicolon) = module.semi.filter(|_| module.content.is_none()) else {
            let folder = explicit.map_or_else(
                || self.modules.join(&name),
                |path| self.explicit_paths.join(path),
            );
            let outer_paths = std::mem::replace(&mut self.explicit_paths, folder.clone());
            let outer_modules = std::mem::replace(&mut self.modules, folder);
            visit::visit_item_mod(self, module);
            (self.explicit_paths, self.modules) = (outer_paths, outer_modules);
            return;
        };
        visit::visit_item_mod(self, module);
        if !self.disabled {
            let conditional = module
                .attrs
                .iter()
                .any(|attribute| attribute.path().is_ident("cfg"));
            let optional = conditional || !self.reader.job.graph[self.reader.job.id].is_authors();
            self.disabled =
                self.inline_module(&name, explicit, semicolon.span.byte_range(), optional);
        }
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        item.attrs
            .iter()
            .for_each(|attribute| self.visit_attribute(attribute));
        if self.disabled {
            return;
        }
        let arguments = from_stream(item.mac.tokens.clone());
        let environment = &self.reader.job.environment;
        if item.mac.path.is_ident("include")
            && let Some(file) = environment.constant_text(&arguments)
        {
            let file = folder_of(self.path).join(file);
            let included = self.reader.file(&file, folder_of(&file));
            return self.replace_call(item, included);
        }
        if let Some(name) = &item.ident
            && let Some(body) = outline_in(&arguments)
        {
            self.reader
                .outlines
                .insert(name.to_string(), self.edits.text()[range_of(body)].into());
        }
        if let Some(body) = item
            .mac
            .path
            .get_ident()
            .and_then(|name| self.reader.outlines.get(&name.to_string()))
            && arguments.is_empty()
        {
            let flat = self
                .reader
                .text(body.clone(), self.path, self.modules.clone());
            return self.replace_call(item, flat);
        }
        if item.ident.is_none() {
            walk(&arguments, &mut |tokens, index| {
                self.inline_module_in_macro(tokens, index)
            });
        }
        if item
            .attrs
            .iter()
            .any(|attribute| contains_word(&tokens_of(&attribute.meta), "local_inner_macros"))
        {
            qualify_inner_macros(&arguments, &mut self.edits);
        }
        self.inline_expressions(&tokens_of(item));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if !self.disabled {
            self.inline_expressions(&tokens_of(call));
        }
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        if self.reader.expands_proconio {
            proconio_macros::expand_fastout(&function.attrs, &function.block, &mut self.edits);
        }
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if self.reader.expands_proconio {
            proconio_macros::expand_fastout(&method.attrs, &method.block, &mut self.edits);
        }
        visit::visit_impl_item_fn(self, method);
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        visit::visit_item_struct(self, item);
        if self.reader.expands_proconio && !self.disabled {
            proconio_macros::expand_derive_readable(item, &mut self.edits);
        }
    }
}
