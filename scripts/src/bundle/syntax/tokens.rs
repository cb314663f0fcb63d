//! Tokens as rustc's macro matcher sees them: `::` and `'a` are one token each.

use proc_macro2::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use std::ops::Range;
use std::rc::Rc;

pub type Name = Rc<str>;
pub type Tokens = Rc<[Token]>;

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TokenKind {
    Ident(Name),
    Lifetime(Name),
    Punct(&'static str),
    Literal(Literal),
    /// Without a delimiter it is a fragment that a macro captured. Its span is then that of the
    /// specifier (`expr`, `ty`, ...), which is how its kind survives a trip through `syn`.
    Group(Delimiter, Tokens),
}

/// Longest first, so that the first match is the one that the lexer makes.
pub const OPERATORS: &[&str] = &[
    "<<=", ">>=", "...", "..=", "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..", "+", "-", "*", "/", "%", "^", "!",
    "&", "|", "=", "<", ">", "@", ".", ",", ";", ":", "#", "$", "?", "~", "'",
];

/// Words that never start a path.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "_", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do",
    "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// An identifier's name. It keeps its `r#` only where that tells it from a keyword.
pub fn name_of(ident: &Ident) -> Name {
    let text = ident.to_string();
    match text.strip_prefix("r#") {
        Some(plain) if !KEYWORDS.contains(&plain) => plain.into(),
        _ => text.into(),
    }
}

impl Token {
    pub fn ident(&self) -> Option<&Name> {
        match &self.kind {
            TokenKind::Ident(name) => Some(name),
            _ => None,
        }
    }

    /// An identifier that can be part of a path.
    pub fn segment(&self) -> Option<&Name> {
        self.ident().filter(|name| !KEYWORDS.contains(&&***name))
    }

    /// The text of an identifier or an operator; empty for any other token.
    pub fn word(&self) -> &str {
        match &self.kind {
            TokenKind::Ident(name) => name,
            TokenKind::Punct(operator) => operator,
            _ => "",
        }
    }

    pub fn inside(&self) -> Option<&Tokens> {
        match &self.kind {
            TokenKind::Group(_, inside) => Some(inside),
            _ => None,
        }
    }

    pub fn delimited(&self, wanted: Delimiter) -> Option<&Tokens> {
        match &self.kind {
            TokenKind::Group(delimiter, inside) if *delimiter == wanted => Some(inside),
            _ => None,
        }
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        match &self.kind {
            TokenKind::Literal(literal) => match syn::Lit::new(literal.clone()) {
                syn::Lit::Str(string) => Some(string.value()),
                _ => None,
            },
            TokenKind::Group(Delimiter::None, inside) if inside.len() == 1 => inside[0].string(),
            _ => None,
        }
    }

    pub fn range(&self) -> Range<usize> {
        self.span.byte_range()
    }

    /// How many of `proc_macro2`'s trees make up this token.
    pub fn tree_count(&self) -> usize {
        match self.kind {
            TokenKind::Punct(operator) => operator.len(),
            TokenKind::Lifetime(_) => 2,
            _ => 1,
        }
    }
}

/// The word at `index`; empty if there is none, also for an index that wrapped below zero.
pub fn word_at(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", Token::word)
}

/// The word `distance` tokens before `index`.
pub fn word_before(tokens: &[Token], index: usize, distance: usize) -> &str {
    word_at(tokens, index.wrapping_sub(distance))
}

/// The arguments, if `name ! (arguments)` starts at `index`.
pub fn macro_arguments(tokens: &[Token], index: usize) -> Option<&Tokens> {
    let is_call = word_at(tokens, index + 1) == "!" && tokens[index].segment().is_some();
    tokens.get(index + 2).filter(|_| is_call)?.inside()
}

/// The content and the token count of the attribute that starts at `index`, if one does.
pub fn attribute_at(tokens: &[Token], index: usize) -> Option<(&Tokens, usize)> {
    if word_at(tokens, index) != "#" {
        return None;
    }
    let length = if word_at(tokens, index + 1) == "!" {
        3
    } else {
        2
    };
    Some((
        tokens
            .get(index + length - 1)?
            .delimited(Delimiter::Bracket)?,
        length,
    ))
}

/// The text that these tokens cover. There must be at least one.
pub fn range_of(tokens: &[Token]) -> Range<usize> {
    tokens[0].range().start..tokens[tokens.len() - 1].range().end
}

/// Calls `visit` with every token, at any depth, as its sequence and its index there.
pub fn walk(tokens: &[Token], visit: &mut impl FnMut(&[Token], usize)) {
    for (index, token) in tokens.iter().enumerate() {
        visit(tokens, index);
        if let Some(inside) = token.inside() {
            walk(inside, visit);
        }
    }
}

pub fn contains_word(tokens: &[Token], word: &str) -> bool {
    let within = |token: &Token| {
        token
            .inside()
            .is_some_and(|inside| contains_word(inside, word))
    };
    tokens
        .iter()
        .any(|token| token.word() == word || within(token))
}

pub fn tokens_of(syntax: &impl quote::ToTokens) -> Tokens {
    from_stream(syntax.to_token_stream())
}

pub fn from_stream(stream: TokenStream) -> Tokens {
    let trees: Vec<_> = stream.into_iter().collect();
    let mut tokens = Vec::with_capacity(trees.len());
    let mut rest = &trees[..];
    while let Some(first) = rest.first() {
        let kind = match rest {
            [TokenTree::Punct(quote), TokenTree::Ident(name), ..] if quote.as_char() == '\'' => {
                TokenKind::Lifetime(name.to_string().into())
            }
            _ => match first {
                TokenTree::Ident(ident) => TokenKind::Ident(name_of(ident)),
                TokenTree::Literal(literal) => TokenKind::Literal(literal.clone()),
                TokenTree::Group(group) => {
                    TokenKind::Group(group.delimiter(), from_stream(group.stream()))
                }
                TokenTree::Punct(_) => TokenKind::Punct(leading_operator(rest)),
            },
        };
        let mut token = Token {
            kind,
            span: first.span(),
        };
        let (used, after) = rest.split_at(token.tree_count());
        if let [_, .., last] = used {
            token.span = token.span.join(last.span()).unwrap_or(token.span);
        }
        tokens.push(token);
        rest = after;
    }
    tokens.into()
}

fn leading_operator(trees: &[TokenTree]) -> &'static str {
    let mut joined = String::new();
    for tree in trees.iter().take(3) {
        let TokenTree::Punct(punct) = tree else { break };
        joined.push(punct.as_char());
        if punct.spacing() == Spacing::Alone {
            break;
        }
    }
    let found = OPERATORS
        .iter()
        .find(|operator| joined.starts_with(**operator));
    found.expect("every punctuation character is listed")
}

pub fn to_stream(tokens: &[Token]) -> TokenStream {
    let mut trees = Vec::new();
    for token in tokens {
        let mut push = |mut tree: TokenTree| {
            tree.set_span(token.span);
            trees.push(tree);
        };
        let ident = |name: &str| match name.strip_prefix("r#") {
            Some(keyword) => Ident::new_raw(keyword, token.span),
            None => Ident::new(name, token.span),
        };
        match &token.kind {
            TokenKind::Ident(name) => push(ident(name).into()),
            TokenKind::Literal(literal) => push(literal.clone().into()),
            TokenKind::Group(delimiter, inside) => {
                push(Group::new(*delimiter, to_stream(inside)).into())
            }
            TokenKind::Lifetime(name) => {
                push(Punct::new('\'', Spacing::Joint).into());
                push(ident(name).into());
            }
            TokenKind::Punct(operator) => {
                for (index, character) in operator.char_indices() {
                    let last = index + 1 == operator.len();
                    let spacing = if last { Spacing::Alone } else { Spacing::Joint };
                    push(Punct::new(character, spacing).into());
                }
            }
        }
    }
    trees.into_iter().collect()
}
