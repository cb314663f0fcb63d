//! Gives the variables of each function names of one letter.

use crate::syntax::edits::Edits;
use anyhow::Result;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

pub fn shortened(code: &str) -> Result<String> {
    let mut functions = Functions {
        code,
        edits: Edits::new(code),
    };
    functions.visit_file(&syn::parse_file(code)?);
    Ok(functions.edits.apply())
}

struct Functions<'a> {
    code: &'a str,
    edits: Edits<'a>,
}

impl Visit<'_> for Functions<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.shorten(&function.sig, &function.block);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.shorten(&function.sig, &function.block);
    }
}

impl Functions<'_> {
    /// A name stays if any of its places is unexplained, as in a macro call or a string.
    fn shorten(&mut self, signature: &syn::Signature, body: &syn::Block) {
        let mut uses = Uses::default();
        uses.visit_signature(signature);
        uses.visit_block(body);
        let start = signature.paren_token.span.open().byte_range().start;
        let words = words(
            self.code,
            start..body.brace_token.span.close().byte_range().end,
        );
        let mut letters = ('a'..='z')
            .map(String::from)
            .filter(|it| !words.contains_key(&**it));
        for (name, places) in &words {
            let is_variable = |place| uses.bindings.contains(place) || uses.values.contains(place);
            let is_explained = |place| is_variable(place) != uses.members.contains(place);
            if name.len() > 1
                && name.starts_with(char::is_lowercase)
                && uses.bindings.contains(&places[0])
                && places.iter().all(is_explained)
                && let Some(letter) = letters.next()
            {
                for &place in places.iter().filter(|place| is_variable(place)) {
                    self.edits.replace(place..place + name.len(), &letter);
                }
            }
        }
    }
}

/// Where each word starts.
fn words(code: &str, range: Range<usize>) -> BTreeMap<&str, Vec<usize>> {
    let (mut words, mut place) = (BTreeMap::<_, Vec<_>>::new(), range.start);
    let ends_word = |c: char| !c.is_alphanumeric() && c != '_';
    for piece in code[range].split_inclusive(ends_word) {
        words
            .entry(piece.trim_end_matches(ends_word))
            .or_default()
            .push(place);
        place += piece.len();
    }
    words
}

/// Offsets of names. The `x` of `Point { x }` is both a member and a variable.
#[derive(Default)]
struct Uses {
    bindings: HashSet<usize>,
    values: HashSet<usize>,
    members: HashSet<usize>,
}

fn place(name: &impl Spanned) -> usize {
    name.span().byte_range().start
}

impl Visit<'_> for Uses {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.bindings.insert(place(&pattern.ident));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr_path(&mut self, value: &syn::ExprPath) {
        if value.qself.is_none() {
            self.values.extend(value.path.get_ident().map(place));
        }
    }

    /// What is called may be a function of the variable's name, as in `let gcd = gcd(a, b)`.
    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        call.args
            .iter()
            .for_each(|argument| self.visit_expr(argument));
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.members.insert(place(&call.method));
        visit::visit_expr_method_call(self, call);
    }

    fn visit_member(&mut self, member: &syn::Member) {
        self.members.insert(place(member));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_are_plainly_variables_change() {
        let code = r#"fn f(a: u8, length: u8, shown: u8, field: u8, checked: u8) {
            let (guard, é) = (guard(length..a.length), a.length()); let None = length;
            println!("{shown}"); assert!(checked); S { field, length: length }; }"#;
        let expected = r#"fn f(a: u8, b: u8, shown: u8, field: u8, checked: u8) {
            let (guard, c) = (guard(b..a.length), a.length()); let None = b;
            println!("{shown}"); assert!(checked); S { field, length: b }; }"#;
        assert_eq!(shortened(code).unwrap(), expected);
    }
}
