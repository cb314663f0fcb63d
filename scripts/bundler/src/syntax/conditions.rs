//! Finds the places where the compiler reads a `cfg` predicate.

use super::cfg::split_at_commas;
use super::tokens::{Token, attribute_at, macro_arguments, walk, word_at};
use proc_macro2::Delimiter;

/// Calls `visit` with each predicate of `#[cfg]`, `#[cfg_attr]`, `cfg!` and `cfg_select!`, at any depth.
pub fn each_predicate(tokens: &[Token], visit: &mut impl FnMut(&[Token])) {
    walk(tokens, &mut |tokens, at| {
        if let Some((attribute, _)) = attribute_at(tokens, at) {
            return in_attribute(attribute, visit);
        }
        match (tokens[at].word(), macro_arguments(tokens, at)) {
            ("cfg", Some(list)) => split_at_commas(list).take(1).for_each(&mut *visit),
            ("cfg_select", Some(arms)) => choices(arms)
                .filter_map(|choice| choice.predicate)
                .for_each(&mut *visit),
            _ => {}
        }
    });
}

fn in_attribute(attribute: &[Token], visit: &mut impl FnMut(&[Token])) {
    match attribute {
        [captured] if captured.specifier().is_some() => {
            in_attribute(captured.inside().map_or(&[], |it| it), visit)
        }
        [name, list] if ["cfg", "cfg_attr"].contains(&name.word()) => {
            let mut parts = list.inside().into_iter().flat_map(|it| split_at_commas(it));
            parts.next().map(&mut *visit);
            parts.for_each(|inner| in_attribute(inner, visit));
        }
        _ => {}
    }
}

/// An arm of `cfg_select!`.
pub struct Choice<'a> {
    /// `None` for `_`.
    pub predicate: Option<&'a [Token]>,
    /// With its braces, if it has any.
    pub body: &'a [Token],
}

pub fn choices(mut arms: &[Token]) -> impl Iterator<Item = Choice<'_>> {
    std::iter::from_fn(move || {
        let arrow = arms.iter().position(|token| token.word() == "=>")?;
        let (predicate, rest) = (&arms[..arrow], &arms[arrow + 1..]);
        let length = match rest.first()?.delimited(Delimiter::Brace) {
            Some(_) => 1,
            // An expression may hold commas, so it ends at the last one before the next arm.
            None => match rest.iter().position(|token| token.word() == "=>") {
                Some(next) => rest[..next].iter().rposition(|it| it.word() == ",")?,
                None => rest.len() - usize::from(word_at(rest, rest.len() - 1) == ","),
            },
        };
        arms = &rest[length + usize::from(word_at(rest, length) == ",")..];
        Some(Choice {
            predicate: Some(predicate).filter(|it| !it.is_empty() && it[0].word() != "_"),
            body: &rest[..length],
        })
    })
}
