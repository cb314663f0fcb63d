//! Replaces `cfg_select!` by the arm that it takes, which an older judge can compile too.

use crate::syntax::cfg::Config;
use crate::syntax::conditions::choices;
use crate::syntax::path::ends_in;
use crate::syntax::tokens::{from_stream, range_of};
use proc_macro2::Delimiter;

/// The arm's code. `None` for another macro, or if the choice depends on the judge's machine.
pub fn chosen<'a>(call: &syn::Macro, text: &'a str, config: &Config) -> Option<&'a str> {
    let arms = ends_in(&call.path, "cfg_select").then(|| from_stream(call.tokens.clone()))?;
    for choice in choices(&arms).filter(|choice| !choice.body.is_empty()) {
        if choice
            .predicate
            .map_or(Some(true), |it| config.decide(it).known())?
        {
            let range = range_of(choice.body);
            let brace = usize::from(choice.body[0].delimited(Delimiter::Brace).is_some());
            return Some(&text[range.start + brace..range.end - brace]);
        }
    }
    None
}
