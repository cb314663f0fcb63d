//! A piece of the solution, on one line, with the names that it uses and makes.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::Expr;
use syn::spanned::Spanned;

pub type Names = BTreeSet<String>;

#[derive(Clone, Default)]
pub struct Code {
    pub text: String,
    /// In the solution.
    pub line: usize,
    pub uses: Names,
    pub binds: Names,
    /// Whether it has a read, and so has to stay.
    pub reads: bool,
    pub changes: Vec<Change>,
}

/// A part of some code that may change a variable.
#[derive(Clone)]
pub struct Change {
    pub variable: String,
    /// `None` if it hands out a reference, which is not followed.
    pub statement: Option<Code>,
}

impl Code {
    pub fn plain(text: impl Into<String>, place: &impl Spanned) -> Self {
        Self {
            text: text.into(),
            line: place.span().start().line,
            ..Self::default()
        }
    }

    pub fn around(mut self, before: &str, after: &str) -> Self {
        self.text = format!("{before}{}{after}", self.text);
        self
    }
}

pub fn as_expression(block: &syn::Block) -> Expr {
    let (attrs, label, block) = (Vec::new(), None, block.clone());
    Expr::Block(syn::ExprBlock {
        attrs,
        label,
        block,
    })
}

pub fn trees(syntax: &impl ToTokens) -> Vec<TokenTree> {
    syntax.to_token_stream().into_iter().collect()
}

/// Empty for a group, and beyond either end.
pub fn word(tokens: &[TokenTree], at: usize) -> String {
    match tokens.get(at) {
        None | Some(TokenTree::Group(_)) => String::new(),
        Some(token) => token.to_string(),
    }
}

/// Calls `visit` with every token, at any depth, as its sequence and its index there.
pub fn walk(tokens: &[TokenTree], visit: &mut impl FnMut(&[TokenTree], usize)) {
    for (at, token) in tokens.iter().enumerate() {
        visit(tokens, at);
        if let TokenTree::Group(group) = token {
            walk(&trees(&group.stream()), visit);
        }
    }
}

/// Whether the name at `at` is that of a method or a field.
pub fn is_member(tokens: &[TokenTree], at: usize) -> bool {
    word(tokens, at.wrapping_sub(1)) == "." && word(tokens, at.wrapping_sub(2)) != "."
}

pub fn names_in(tokens: &[TokenTree]) -> Names {
    let mut names = Names::new();
    walk(tokens, &mut |tokens, at| {
        if matches!(tokens[at], TokenTree::Ident(_)) && !is_member(tokens, at) {
            names.insert(word(tokens, at));
        }
    });
    names
}

/// The variables of a pattern.
pub fn bound_by(pattern: &impl ToTokens) -> Names {
    let tokens = trees(pattern);
    let untyped = tokens.split(|it| it.to_string() == ":").next();
    let is_path = tokens
        .windows(2)
        .any(|it| it.iter().all(|it| it.to_string() == ":"));
    let mut names = names_in(untyped.filter(|_| !is_path).unwrap_or(&tokens));
    names.retain(|it| !it.starts_with(char::is_uppercase) && !["mut", "ref", "_"].contains(&&**it));
    names
}

/// What stands in the place of so many tokens.
pub struct Respelling {
    pub length: usize,
    pub text: String,
}

pub type Respell<'a> = &'a dyn Fn(&[TokenTree], usize) -> Option<Respelling>;

/// With the source's own blanks, but without its comments and line ends.
pub fn print(tokens: &[TokenTree], respell: Respell) -> String {
    let (mut text, mut at, mut last) = (String::new(), 0, None::<Span>);
    while let Some(token) = tokens.get(at) {
        let is_apart = last.is_some_and(|last| last.end() != token.span().start());
        let is_chain = word(tokens, at) == "." && word(tokens, at + 1) != ".";
        if is_apart && !is_chain {
            text.push(' ');
        }
        let respelt = respell(tokens, at);
        at += respelt.as_ref().map_or(1, |it| it.length);
        last = Some(tokens[at - 1].span());
        text += &match (respelt, token) {
            (Some(it), _) => it.text,
            (None, TokenTree::Group(group)) => {
                let inside = print(&trees(&group.stream()), respell);
                match group.delimiter() {
                    Delimiter::Parenthesis => format!("({inside})"),
                    Delimiter::Bracket => format!("[{inside}]"),
                    _ => format!("{{ {inside} }}"),
                }
            }
            (None, token) => token.to_string(),
        };
    }
    text
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}
