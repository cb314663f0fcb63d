//! What a solution's file declares.

use crate::code::{self, Names, as_expression, is_member, names_in, trees, walk, word};
use crate::step::Line;
use proc_macro2::TokenTree;
use std::collections::BTreeMap;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Pat, UseTree};

pub const READING_MACROS: &[&str] = &[
    "require",
    "input",
    "input_interactive",
    "read",
    "read_value",
];

/// A function, a method, or a closure in a variable.
pub struct Function {
    pub parameters: Vec<Pat>,
    /// Of those that are integers, by their positions.
    pub integer_types: BTreeMap<usize, String>,
    pub body: Expr,
}

#[derive(Default)]
pub struct Program {
    /// As they are called: `name`, `Type::name` or `.name`.
    pub functions: BTreeMap<String, Function>,
    /// Those of them that read, also through each other.
    pub readers: Names,
    /// What the `Input` is called.
    pub inputs: Names,
    pub mutable: Names,
    /// The forms of the fields of each `#[derive_readable]` struct.
    pub readables: BTreeMap<String, Vec<Vec<TokenTree>>>,
    /// What a reader may need, by the name that needs it.
    items: Vec<(String, Line)>,
    own_type: String,
}

impl Program {
    pub fn of(file: &syn::File) -> Self {
        let mut program = Self::default();
        program.visit_file(file);
        walk(
            &trees(file),
            &mut |tokens, at| match (&*word(tokens, at), tokens.get(at + 2)) {
                ("mut", _) => _ = program.mutable.insert(word(tokens, at + 1)),
                ("read" | "require", Some(TokenTree::Group(call)))
                    if word(tokens, at + 1) == "!" =>
                {
                    program.inputs.insert(word(&trees(&call.stream()), 0));
                }
                _ => {}
            },
        );
        program.inputs.remove("");
        loop {
            let reading = program
                .functions
                .iter()
                .filter(|(_, it)| program.reads(&trees(&it.body)));
            let readers = reading.map(|(name, _)| name.clone()).collect();
            if std::mem::replace(&mut program.readers, readers) == program.readers {
                return program;
            }
        }
    }

    pub fn reads(&self, tokens: &[TokenTree]) -> bool {
        self.has_read_by(tokens, READING_MACROS, true)
    }

    /// Unlike `require!`.
    pub fn takes_tokens(&self, tokens: &[TokenTree]) -> bool {
        self.has_read_by(tokens, &READING_MACROS[1..], false)
    }

    /// Whether it can stand in a reader as it is: it reads only with expressions, if at all.
    pub fn is_portable(&self, tokens: &[TokenTree]) -> bool {
        let mut others = 0;
        walk(tokens, &mut |tokens, at| {
            let is_value = matches!(tokens.get(at + 2), Some(TokenTree::Group(call)) if word(&trees(&call.stream()), 1) == "=");
            let is_macro = word(tokens, at + 1) == "!";
            let is_input =
                self.inputs.contains(&word(tokens, at)) && !is_macro && !is_member(tokens, at);
            let is_known = word(tokens, at + 1) == "=" || word(tokens, at + 2) == "is_empty";
            others += usize::from(
                is_macro && word(tokens, at) == "read" && !is_value || is_input && !is_known,
            );
        });
        others == 0 && !self.has_read_by(tokens, &["input", "input_interactive"], false)
    }

    /// By one of these macros, by a function that reads or, `with_input`, by a method of the input.
    fn has_read_by(&self, tokens: &[TokenTree], macros: &[&str], with_input: bool) -> bool {
        let mut found = false;
        walk(tokens, &mut |tokens, at| {
            let name = word(tokens, at);
            found |= if word(tokens, at + 1) == "!" && word(tokens, at + 2) != "=" {
                macros.contains(&&*name)
            } else if is_member(tokens, at) {
                self.readers.contains(&format!(".{name}"))
            } else {
                let owner = word(tokens, at.wrapping_sub(3));
                let owner = (word(tokens, at.wrapping_sub(1)) == ":").then_some(&*owner);
                let is_input = self.inputs.contains(&name) && word(tokens, at + 2) != "expect_end";
                self.reader_called(owner, &name).is_some()
                    || with_input && (is_input || name == "is_stdin_empty")
            };
        });
        found
    }

    pub fn calls_itself(&self, name: &str) -> bool {
        names_in(&trees(&self.functions[name].body)).contains(name)
    }

    /// `owner` is what stands before the name in a path.
    pub fn reader_called(&self, owner: Option<&str>, name: &str) -> Option<&String> {
        match owner {
            Some("Self") => self
                .readers
                .iter()
                .find(|it| it.ends_with(&format!("::{name}"))),
            Some(owner) if owner.starts_with(char::is_uppercase) => {
                self.readers.get(&format!("{owner}::{name}"))
            }
            _ => self.readers.get(name),
        }
    }

    /// The imports, constants, types and functions that these lines name, also through each other.
    pub fn items_for(&self, lines: &[Line]) -> Vec<Line> {
        let names = |line: &Line| {
            let words = line
                .text
                .split(|it: char| !it.is_alphanumeric() && it != '_');
            Vec::from_iter(words.map(String::from))
        };
        let mut needed = Names::from_iter(lines.iter().flat_map(names));
        loop {
            let is_needed =
                |(name, _): &&(String, Line)| needed.contains(name) && !self.readers.contains(name);
            let items = Vec::from_iter(self.items.iter().filter(is_needed).map(|it| it.1.clone()));
            let known = needed.len();
            needed.extend(items.iter().flat_map(names));
            if needed.len() == known {
                return items;
            }
        }
    }

    fn add_function(&mut self, name: String, signature: &syn::Signature, block: &syn::Block) {
        let pattern = |parameter: &syn::FnArg| match parameter {
            syn::FnArg::Typed(it) => Some((*it.pat).clone()),
            syn::FnArg::Receiver(_) => None,
        };
        let integer = |(at, parameter): (usize, &syn::FnArg)| {
            let name = trees(parameter).pop()?.to_string();
            let bits = name.strip_prefix(['i', 'u'])?;
            let is_integer = bits == "size" || bits.parse::<u8>().is_ok();
            (is_integer && !trees(parameter).iter().any(|it| it.to_string() == "&"))
                .then_some((at, name))
        };
        self.functions.entry(name).or_insert(Function {
            parameters: signature.inputs.iter().filter_map(pattern).collect(),
            integer_types: signature
                .inputs
                .iter()
                .enumerate()
                .filter_map(integer)
                .collect(),
            body: as_expression(block),
        });
    }

    fn add_item(&mut self, name: String, text: String, place: &impl Spanned) {
        let origin = place.span().start().line;
        if !self.items.iter().any(|(_, it)| it.text == text) {
            self.items.push((name, Line { text, origin }));
        }
    }

    /// A reader has the prelude already, and of other crates only std, ojkit and itertools.
    fn add_imports(&mut self, path: &str, tree: &UseTree) {
        let name = match tree {
            UseTree::Path(it) if it.ident == "prelude" => return,
            UseTree::Path(it) => {
                return self.add_imports(&format!("{path}{}::", it.ident), &it.tree);
            }
            UseTree::Group(it) => return it.items.iter().for_each(|it| self.add_imports(path, it)),
            UseTree::Name(it) if it.ident == "self" => return,
            UseTree::Name(it) => it.ident.to_string(),
            UseTree::Rename(it) => it.rename.to_string(),
            // It may serve any statement that is no read.
            UseTree::Glob(_) => "let".into(),
        };
        let is_at_hand = ["std::", "core::", "itertools::", "ojkit::"]
            .iter()
            .any(|it| path.starts_with(it));
        if is_at_hand && !READING_MACROS.contains(&&*name) {
            self.add_item(
                name,
                format!("use {path}{};", code::print(&trees(tree), &|_, _| None)),
                tree,
            );
        }
    }
}

impl Visit<'_> for Program {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Use(it) => return self.add_imports("", &it.tree),
            Item::Mod(it) if it.ident == "tests" => return,
            Item::Const(it) => it.ident.to_string(),
            Item::Type(it) => it.ident.to_string(),
            Item::Enum(it) => it.ident.to_string(),
            Item::Struct(it)
                if it
                    .attrs
                    .iter()
                    .any(|it| names_in(&trees(it)).contains("derive_readable")) =>
            {
                let forms = it.fields.iter().map(|field| trees(&field.ty)).collect();
                self.readables.insert(it.ident.to_string(), forms);
                return;
            }
            Item::Struct(it) => it.ident.to_string(),
            Item::Impl(it) => {
                self.own_type = word(&trees(&it.self_ty), 0);
                self.own_type.clone()
            }
            Item::Fn(it) => {
                self.add_function(it.sig.ident.to_string(), &it.sig, &it.block);
                it.sig.ident.to_string()
            }
            _ => return visit::visit_item(self, item),
        };
        // An impl for a type of std's would be pulled in by every mention of that.
        let is_own = !matches!(item, Item::Impl(_))
            || self
                .items
                .iter()
                .any(|(it, line)| *it == name && !line.text.starts_with("use "));
        if is_own {
            self.add_item(name, code::print(&trees(item), &|_, _| None), item);
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item_fn(&mut self, it: &syn::ImplItemFn) {
        let name = match it.sig.receiver() {
            Some(_) => format!(".{}", it.sig.ident),
            None => format!("{}::{}", self.own_type, it.sig.ident),
        };
        self.add_function(name, &it.sig, &it.block);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if let (Pat::Ident(name), Some(Expr::Closure(it))) =
            (&local.pat, local.init.as_ref().map(|it| &*it.expr))
        {
            self.functions
                .entry(name.ident.to_string())
                .or_insert(Function {
                    parameters: it.inputs.iter().cloned().collect(),
                    integer_types: BTreeMap::new(),
                    body: (*it.body).clone(),
                });
        }
        visit::visit_local(self, local);
    }
}
