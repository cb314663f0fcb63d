//! Tokens as rustc's macro matcher sees them: `::` and `'a` are one token each.

use super::CrateId;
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
    Group(Delimiter, Tokens),
    /// What a macro captured as `$name:expr` or the like, which other macros see as one token.
    Fragment(Specifier, Tokens),
    /// `$crate`, in the expansion of a macro of this crate.
    DollarCrate(CrateId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Specifier {
    Block,
    Expr,
    Expr2021,
    Ident,
    Item,
    Lifetime,
    Literal,
    Meta,
    Pat,
    PatParam,
    Path,
    Stmt,
    Tree,
    Type,
    Visibility,
}

/// `syn` knows no `$crate`, so it is shown an identifier that starts like this.
const DOLLAR_CRATE_FOR_SYN: &str = "__dollar_crate_";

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

/// A name as it can be written in any edition.
pub fn escaped(name: impl std::fmt::Display) -> String {
    match name.to_string() {
        name if name == "gen" => "r#gen".into(),
        name => name,
    }
}

/// The crate that an identifier from `syn` stands for, if it was `$crate` before.
pub fn dollar_crate_of(ident: &Ident) -> Option<CrateId> {
    let number = ident
        .to_string()
        .strip_prefix(DOLLAR_CRATE_FOR_SYN)?
        .parse();
    number.ok().map(CrateId)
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

    pub fn is_ident(&self) -> bool {
        matches!(self.kind, TokenKind::Ident(_) | TokenKind::DollarCrate(_))
    }

    pub fn starts_path(&self) -> bool {
        self.segment().is_some() || matches!(self.kind, TokenKind::DollarCrate(_))
    }

    /// As what it was captured, if it is a fragment.
    pub fn specifier(&self) -> Option<Specifier> {
        match self.kind {
            TokenKind::Fragment(specifier, _) => Some(specifier),
            _ => None,
        }
    }

    /// The text of an identifier or an operator; empty for any other token.
    pub fn word(&self) -> &str {
        match &self.kind {
            TokenKind::Ident(name) => name,
            TokenKind::Punct(operator) => operator,
            TokenKind::DollarCrate(_) => "$crate",
            _ => "",
        }
    }

    pub fn inside(&self) -> Option<&Tokens> {
        match &self.kind {
            TokenKind::Group(_, inside) | TokenKind::Fragment(_, inside) => Some(inside),
            _ => None,
        }
    }

    pub fn delimiter(&self) -> Option<Delimiter> {
        match self.kind {
            TokenKind::Group(delimiter, _) => Some(delimiter),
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
            TokenKind::Fragment(_, inside) if inside.len() == 1 => inside[0].string(),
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

/// What the group at `index` holds, if there is one with these brackets.
pub fn group_at(tokens: &[Token], index: usize, brackets: Delimiter) -> Option<&Tokens> {
    tokens.get(index)?.delimited(brackets)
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
    let length = 2 + usize::from(word_at(tokens, index + 1) == "!");
    let content = group_at(tokens, index + length - 1, Delimiter::Bracket)?;
    match &content[..] {
        [captured] if captured.specifier().is_some() => Some((captured.inside()?, length)),
        _ => Some((content, length)),
    }
}

/// The outer attributes at the start of an item, and the tokens after them.
pub fn split_attributes(mut tokens: &[Token]) -> (Vec<&Tokens>, &[Token]) {
    let mut attributes = Vec::new();
    while let Some((attribute, length)) = attribute_at(tokens, 0) {
        attributes.push(attribute);
        tokens = &tokens[length..];
    }
    (attributes, tokens)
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
    contains_phrase(tokens, &[word])
}

/// Whether these words follow each other anywhere, at any depth.
pub fn contains_phrase(tokens: &[Token], phrase: &[&str]) -> bool {
    let is_phrase = |run: &[Token]| run.iter().map(Token::word).eq(phrase.iter().copied());
    let mut groups = tokens.iter().filter_map(Token::inside);
    tokens.windows(phrase.len()).any(is_phrase)
        || groups.any(|inside| contains_phrase(inside, phrase))
}

pub fn ends_an_item(token: &Token) -> bool {
    token.word() == ";" || token.delimited(Delimiter::Brace).is_some()
}

pub fn starts_a_statement(tokens: &[Token], index: usize) -> bool {
    tokens[..index].last().is_none_or(ends_an_item)
}

pub fn tokens_of(syntax: &impl quote::ToTokens) -> Tokens {
    from_stream(syntax.to_token_stream())
}

pub fn lex(text: &str) -> anyhow::Result<Tokens> {
    let stream = text.parse().map_err(|error| anyhow::anyhow!("{error}"))?;
    Ok(from_stream(stream))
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
            TokenKind::Fragment(_, inside) => {
                push(Group::new(Delimiter::None, to_stream(inside)).into())
            }
            TokenKind::DollarCrate(krate) => {
                push(ident(&format!("{DOLLAR_CRATE_FOR_SYN}{}", krate.0)).into())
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
