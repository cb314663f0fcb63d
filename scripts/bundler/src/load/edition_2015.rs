//! Rewrites edition 2015 as 2018, before anything parses it. It works on tokens, and so inside
//! macros too.

use crate::syntax::edits::Edits;
use crate::syntax::tokens::{Token, TokenKind, group_at, walk, word_at, word_before};
use proc_macro2::Delimiter;

/// `is_crate` tells the names of other crates.
pub fn upgrade(tokens: &[Token], is_crate: &dyn Fn(&str) -> bool, edits: &mut Edits) {
    walk(tokens, &mut |tokens, at| match tokens[at].word() {
        "use" => root_import(&tokens[at + 1..], is_crate, edits),
        // `pub(in path)` starts at the root, as an import does.
        "in" if at == 0 => root_import(&tokens[1..], is_crate, edits),
        "::" if starts_a_path(tokens, at) => {
            let is_own = |name: &str| !is_crate(name) && !is_sysroot(name);
            let next = tokens.get(at + 1).and_then(Token::segment);
            if next.is_some_and(|name| is_own(name)) {
                edits.insert(tokens[at].range().start, "crate");
            }
        }
        "trait" => name_parameters(&tokens[at..], edits),
        word @ ("async" | "await" | "dyn" | "try") if is_a_name(tokens, at) => {
            edits.replace(tokens[at].range(), format!("r#{word}"));
        }
        _ => {}
    });
}

/// `syn` reads any trait object without `dyn`, which edition 2018 allows too, but for `Box<Fn()>`.
pub fn mark_closure_objects(tokens: &[Token], edits: &mut Edits) {
    walk(tokens, &mut |tokens, at| {
        let takes_arguments = group_at(tokens, at + 1, Delimiter::Parenthesis).is_some();
        let follows_pointer = ["<", "&", "mut", "const"].contains(&word_before(tokens, at, 1))
            || word_before(tokens, at, 2) == "&"
                && matches!(tokens[at - 1].kind, TokenKind::Lifetime(_))
            || word_before(tokens, at, 1) == "="
                && tokens.iter().any(|token| token.word() == "type");
        if ["Fn", "FnMut", "FnOnce"].contains(&tokens[at].word())
            && takes_arguments
            && follows_pointer
        {
            edits.insert(tokens[at].range().start, "dyn ");
        }
    });
}

fn is_sysroot(name: &str) -> bool {
    ["std", "core", "alloc"].contains(&name)
}

fn root_import(tree: &[Token], is_crate: &dyn Fn(&str) -> bool, edits: &mut Edits) {
    let Some(first) = tree.first() else { return };
    let start = first.range().start;
    match (first.word(), first.delimited(Delimiter::Brace)) {
        (_, Some(group)) => {
            for entry in group.split(|token| token.word() == ",") {
                root_import(entry, is_crate, edits);
            }
        }
        ("::", _)
            if tree
                .get(1)
                .is_some_and(|next| !next.is_ident() && next.word() != "$") =>
        {
            edits.insert(start, "crate")
        }
        ("self" | "super" | "crate", _) => {}
        (name, _) if is_sysroot(name) => {}
        (name, _) if is_crate(name) => edits.insert(start, "::"),
        (name, _) if name == "*" || first.segment().is_some() => edits.insert(start, "crate::"),
        _ => {}
    }
}

/// Whether the `::` at `at` has nothing before it that it continues, as `a` or `<T>` would be.
fn starts_a_path(tokens: &[Token], at: usize) -> bool {
    if at == 0 {
        return true;
    }
    if tokens[at - 1].starts_path() || word_before(tokens, at, 2) == "$" {
        return false;
    }
    let mut depth = 0;
    for before in (0..at).rev() {
        depth -= angle_depth(&tokens[before]);
        if depth <= 0 {
            return before + 1 == at || ["impl", "for"].contains(&word_before(tokens, before, 1));
        }
        if tokens[before].word() == ";" {
            break;
        }
    }
    // The `>` before it compares.
    true
}

/// How many angle brackets a token opens.
fn angle_depth(token: &Token) -> i32 {
    match token.word() {
        "<" => 1,
        "<<" => 2,
        ">" => -1,
        ">>" => -2,
        _ => 0,
    }
}

/// `dyn` is a keyword even in 2015 where a trait follows it.
fn is_a_name(tokens: &[Token], at: usize) -> bool {
    let starts_a_bound = tokens.get(at + 1).is_some_and(|next| {
        next.starts_path()
            || ["for", "$"].contains(&next.word())
            || matches!(next.kind, TokenKind::Lifetime(_))
    });
    word_at(tokens, at) != "dyn" || !starts_a_bound
}

/// A trait's methods could leave their parameters without names, as in `fn add(self, u8);`.
fn name_parameters(from_trait: &[Token], edits: &mut Edits) {
    let Some(body) = from_trait
        .iter()
        .find_map(|token| token.delimited(Delimiter::Brace))
    else {
        return;
    };
    // What follows a `fn` pointer's `fn` is no name.
    for at in
        (0..body.len()).filter(|&at| word_at(body, at) == "fn" && !word_at(body, at + 1).is_empty())
    {
        let Some(list) = outside_angles(&body[at..])
            .find_map(|at_list| body[at + at_list].delimited(Delimiter::Parenthesis))
        else {
            continue;
        };
        let commas = outside_angles(list).filter(|&at| list[at].word() == ",");
        let mut start = 0;
        for end in commas.chain([list.len()]) {
            let parameter = list.get(start..end).unwrap_or_default();
            let is_named = parameter
                .iter()
                .any(|token| [":", "self"].contains(&token.word()));
            // A macro's repetition may hold whole parameters.
            let is_repetition = word_at(parameter, 0) == "$" && word_at(parameter, 1).is_empty();
            if !parameter.is_empty() && !is_named && !is_repetition {
                edits.insert(parameter[0].range().start, "_: ");
            }
            start = end + 1;
        }
    }
}

/// The indices of the tokens that are not within `<..>`.
fn outside_angles(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&at| {
        depth += angle_depth(&tokens[at]);
        depth == 0
    })
}
