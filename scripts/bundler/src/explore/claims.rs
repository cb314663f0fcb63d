//! What the emitted text must be like for an expansion to keep its meaning. A macro's text stands
//! once, but `cfg!` and `env!` take their values from each place of call.

use crate::graph::CrateId;
use crate::index::{Index, Written};
use crate::syntax::cfg::{Config, split_at_commas};
use crate::syntax::conditions::each_predicate;
use crate::syntax::doubt::{Doubt, Item};
use crate::syntax::tokens::{Specifier, Token, contains_word, lex, to_stream, walk, word_at};

#[derive(Clone)]
pub struct Claim {
    /// `None` if the tokens stand in no one place.
    pub place: Option<Written>,
    pub kind: Kind,
    /// Who is told what, if it cannot be met.
    pub krate: CrateId,
    pub doubt: Doubt,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    /// The place must become this text.
    Becomes(String),
    /// As `Becomes`, but another call's value will do.
    MayBecome(String),
    /// It cannot stay as it is, and no text is known that would do.
    Goes,
    /// It is printed as it is written.
    Stays,
}

impl Kind {
    /// What the place is to become.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Becomes(text) | Self::MayBecome(text) => Some(text),
            Self::Goes | Self::Stays => None,
        }
    }
}

/// Reads the predicates that are compiled in one crate.
pub struct Conditions<'a> {
    index: &'a Index<'a>,
    krate: CrateId,
    config: &'a Config,
    item: Item,
    pub claims: Vec<Claim>,
}

impl<'a> Conditions<'a> {
    pub fn new(index: &'a Index, krate: CrateId, item: Item) -> Self {
        Self {
            index,
            krate,
            config: &index[krate].source.config,
            item,
            claims: Vec::new(),
        }
    }

    pub fn read_code(mut self, tokens: &[Token]) -> Vec<Claim> {
        each_predicate(tokens, &mut |predicate| self.read(predicate, false));
        self.claims
    }

    /// For a macro that cannot be expanded, which may test whatever looks like a condition.
    pub fn read_arguments(mut self, arguments: &[Token]) -> Vec<Claim> {
        walk(arguments, &mut |tokens, at| {
            let length = if word_at(tokens, at + 1) == "=" { 3 } else { 1 };
            if let Some(test) = tokens.get(at..at + length)
                && self.config.sets(test)
            {
                self.read(test, false);
            }
        });
        self.claims
    }

    /// `is_whole` if a macro has taken it as a predicate, and so takes any other in its place.
    pub fn read(&mut self, predicate: &[Token], is_whole: bool) {
        match predicate {
            [only] if only.specifier() == Some(Specifier::Meta) => {
                return self.read(only.inside().map_or(&[], |it| it), true);
            }
            [] => return,
            _ => {}
        }
        let place = self.index.written(predicate).filter(|place| {
            let text = self.index.text_at(place);
            let is_bare_name = predicate.len() == 1 && !is_whole && !self.is_in_a_test(place);
            !is_bare_name && !lex(text).is_ok_and(|it| contains_word(&it, "$"))
        });
        match (place, predicate) {
            (Some(place), _) => {
                let text = self.config.simplify(predicate).map(|it| it.to_string());
                let text = text.unwrap_or_else(|| self.index.text_at(&place).into());
                let reason = "it differs between the crates that call the macro";
                self.claim(Some(place), Kind::Becomes(text), predicate, reason);
            }
            (None, [_, operands])
                if operands.specifier().is_none() && operands.inside().is_some() =>
            {
                let operands = operands.inside().map_or(&[][..], |it| it);
                split_at_commas(operands).for_each(|operand| self.read(operand, false));
            }
            // What is not set for the crate is not set for the bundle either.
            (None, [.., last]) if self.config.sets(predicate) => {
                let last = last.inside().map_or(std::slice::from_ref(last), |it| it);
                let reason = "a macro puts this test together; pass it whole, as a `meta`";
                self.claim(self.index.written(last), Kind::Goes, predicate, reason);
            }
            _ => {}
        }
    }

    /// Whether a name is written as a predicate. Elsewhere a macro may expect a name there.
    fn is_in_a_test(&self, place: &Written) -> bool {
        let (mut tokens, mut owner) = (&self.index[place.krate].source.tokens, "");
        while let Some(at) = tokens
            .iter()
            .position(|it| place.range.start < it.range().end)
            && let Some(inside) = tokens[at].inside()
        {
            let mut before = tokens[..at].iter().rev().map(Token::word);
            (tokens, owner) = (inside, before.find(|&word| word != "!").unwrap_or(""));
        }
        ["cfg", "cfg_attr", "cfg_select", "all", "any", "not"].contains(&owner)
    }

    fn claim(&mut self, place: Option<Written>, kind: Kind, code: &[Token], reason: &str) {
        let code = format!("cfg({})", to_stream(code));
        self.claims.push(Claim {
            place,
            kind,
            krate: self.krate,
            doubt: Doubt::new(self.item.clone(), &code, reason),
        });
    }
}
