//! Splits tokens into items. `syn` is shown each item's outline only, which is quick, and leaves
//! the tokens as they are: a trip through it would lose what a macro has captured.

use super::tokens::{
    Specifier, Token, TokenKind, Tokens, attribute_at, ends_an_item, group_at, to_stream,
};
use proc_macro2::Delimiter;
use syn::parse::Parse;

pub struct Item<Syntax> {
    /// Without what the braces of a function, a module, a trait, an impl or a macro hold.
    pub outline: Syntax,
    pub tokens: Tokens,
}

/// The items of a file, a module, a trait or an impl. `None` if `body` holds anything else.
pub fn split<Syntax: Parse>(body: &[Token]) -> Option<Vec<Item<Syntax>>> {
    let body = unwrapped(&body[inner_attributes(body).len()..]);
    let (mut items, mut start) = (Vec::new(), 0);
    for (end, last) in body.iter().enumerate() {
        if ends_an_item(last)
            && let Ok(outline) = syn::parse2(to_stream(&outline(&body[start..=end])))
        {
            let tokens = body[start..=end].into();
            items.push(Item { outline, tokens });
            start = end + 1;
        } else if last.word() == ";" {
            return None;
        }
    }
    (start == body.len()).then_some(items)
}

/// The `#![..]` at the start of a body.
pub fn inner_attributes(body: &[Token]) -> &[Token] {
    let mut end = 0;
    while let Some((_, 3)) = attribute_at(body, end) {
        end += 3;
    }
    &body[..end]
}

/// What a crate's `#![recursion_limit]` says.
pub fn recursion_limit(krate: &[Token]) -> Option<usize> {
    inner_attributes(krate)
        .iter()
        .filter_map(Token::inside)
        .find_map(|content| match &content[..] {
            [name, _, limit] if name.word() == "recursion_limit" => limit.string()?.parse().ok(),
            _ => None,
        })
}

/// A module, a trait or an impl without the items that it holds, and then those items.
pub fn without_members(item: &[Token]) -> (Tokens, &[Token]) {
    let body = group_at(item, item.len().wrapping_sub(1), Delimiter::Brace);
    let body = body.map_or(&[][..], |body| &body[..]);
    let mut own = item.to_vec();
    if let Some(TokenKind::Group(_, inside)) = own.last_mut().map(|last| &mut last.kind) {
        *inside = inner_attributes(body).into();
    }
    (own.into(), body)
}

/// Spells out the fragments that make up an item's own structure, as in `$vis fn f() $block`.
fn unwrapped(tokens: &[Token]) -> Vec<Token> {
    use Specifier::{Block, Item, Path, Stmt, Visibility};
    let mut plain = Vec::with_capacity(tokens.len());
    for token in tokens {
        match &token.kind {
            TokenKind::Fragment(Block | Item | Path | Stmt | Visibility, inside) => {
                plain.extend(unwrapped(inside));
            }
            _ => plain.push(token.clone()),
        }
    }
    plain
}

fn outline(item: &[Token]) -> Vec<Token> {
    let mut outline = item.to_vec();
    let is_enum = item.iter().any(|token| token.word() == "enum");
    if let Some(TokenKind::Group(_, body)) = outline.last_mut().map(|last| &mut last.kind)
        && !is_enum
    {
        *body = Tokens::default();
    }
    outline
}
