//! Writes `cfg_if!` out as items with `#[cfg]`, which can then be decided and pruned one by one.

use crate::syntax::edits::Edits;
use crate::syntax::items::split;
use crate::syntax::path::ends_in;
use crate::syntax::tokens::{Token, attribute_at, from_stream, range_of, word_at};
use proc_macro2::Delimiter;
use syn::spanned::Spanned;

/// Leaves a call alone unless it has the usual form and nothing but items.
pub fn unfold(call: &syn::ItemMacro, edits: &mut Edits) {
    if call.attrs.is_empty()
        && ends_in(&call.mac.path, "cfg_if")
        && let Some(items) = as_items(&from_stream(call.mac.tokens.clone()), edits.text())
    {
        edits.replace(call.span().byte_range(), items);
    }
}

fn as_items(mut branches: &[Token], text: &str) -> Option<String> {
    let (mut items, mut passed) = (String::new(), String::new());
    while !branches.is_empty() {
        branches = &branches[usize::from(word_at(branches, 0) == "else")..];
        let mut own = "";
        if word_at(branches, 0) == "if" {
            let (attribute, length) = attribute_at(branches, 1)?;
            let predicate = attribute.get(1)?.inside().filter(|it| !it.is_empty())?;
            own = &text[range_of(predicate)];
            branches = &branches[1 + length..];
        }
        for item in split::<syn::Item>(branches.first()?.delimited(Delimiter::Brace)?)? {
            items += &format!(
                "#[cfg(all({passed}{own}))]\n{}\n",
                &text[range_of(&item.tokens)]
            );
        }
        passed += &format!("not(any({own})), ");
        branches = &branches[1..];
    }
    Some(items)
}
