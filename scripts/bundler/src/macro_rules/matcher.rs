//! Matches one arm's pattern against a call's arguments.

use super::{Repetition, Unsure};
use crate::syntax::tokens::{Name, Specifier, Token, TokenKind, walk, word_before};
use cargo_metadata::Edition;
use proc_macro2::{Delimiter, Span};

/// A pattern as a small program, run with backtracking. For a call that rustc accepts, that
/// finds the same match as rustc's own automaton.
pub struct Matcher(Vec<Step>);

enum Step {
    Token(Token),
    Group(Delimiter, Matcher),
    Fragment(Name, Specifier, Span),
    /// Go on; if that fails, resume at this step.
    Fork(usize),
    Jump(usize),
    /// A repetition of these variables begins.
    Begin(Vec<Name>),
    Round,
    End,
}

enum Event<'a> {
    Capture(&'a Name, Token),
    Begin(&'a [Name]),
    Round,
    End,
}

/// What the variables captured, at one level of repetition.
#[derive(Default)]
pub struct Bindings<'a> {
    pub captures: Vec<(&'a Name, Token)>,
    pub repeats: Vec<Repeat<'a>>,
}

pub struct Repeat<'a> {
    pub variables: &'a [Name],
    pub rounds: Vec<Bindings<'a>>,
}

/// Stops a repetition that matches nothing forever.
const MAX_STEPS: usize = 1 << 22;

/// The names that follow a `$`, at any depth.
pub fn variables_in(tokens: &[Token]) -> Vec<Name> {
    let mut names = Vec::new();
    walk(tokens, &mut |tokens, index| {
        names.extend(
            tokens[index]
                .ident()
                .filter(|_| word_before(tokens, index, 1) == "$")
                .cloned(),
        );
    });
    names
}

impl Matcher {
    pub fn compile(pattern: &[Token]) -> Option<Self> {
        let mut matcher = Self(Vec::new());
        matcher.append(pattern)?;
        Some(matcher)
    }

    fn append(&mut self, mut pattern: &[Token]) -> Option<()> {
        while let Some(first) = pattern.first() {
            if let Some(repetition) = Repetition::starting(pattern) {
                self.append_repetition(&repetition)?;
                pattern = &pattern[repetition.length..];
                continue;
            }
            let (step, length) = match (&first.kind, pattern) {
                (TokenKind::Punct("$"), [_, name, colon, specifier, ..]) if colon.word() == ":" => {
                    let kind = Specifier::named(specifier.word())?;
                    (
                        Step::Fragment(name.ident()?.clone(), kind, specifier.span),
                        4,
                    )
                }
                (TokenKind::Punct("$"), [_, _, ..]) | (TokenKind::Fragment(..), _) => {
                    return None;
                }
                (TokenKind::Group(delimiter, inside), _) => {
                    (Step::Group(*delimiter, Self::compile(inside)?), 1)
                }
                _ => (Step::Token(first.clone()), 1),
            };
            self.0.push(step);
            pattern = &pattern[length..];
        }
        Some(())
    }

    fn append_repetition(&mut self, repetition: &Repetition) -> Option<()> {
        self.0.push(Step::Begin(variables_in(repetition.body)));
        let mut exits = Vec::new();
        if repetition.operator != "+" {
            exits.push(self.0.len());
            self.0.push(Step::Fork(0));
        }
        let round = self.0.len();
        self.0.push(Step::Round);
        self.append(repetition.body)?;
        if repetition.operator != "?" {
            exits.push(self.0.len());
            self.0.push(Step::Fork(0));
            self.0
                .extend(repetition.separator.cloned().map(Step::Token));
            self.0.push(Step::Jump(round));
        }
        for exit in exits {
            self.0[exit] = Step::Fork(self.0.len());
        }
        self.0.push(Step::End);
        Some(())
    }

    pub fn bind(&self, input: &[Token], edition: Edition) -> Result<Option<Bindings<'_>>, Unsure> {
        let mut events = Vec::new();
        Ok(self.run(input, edition, &mut events)?.then(|| nest(events)))
    }

    fn run<'a>(
        &'a self,
        input: &[Token],
        edition: Edition,
        events: &mut Vec<Event<'a>>,
    ) -> Result<bool, Unsure> {
        let (mut step, mut rest) = (0, input);
        let mut forks = Vec::new();
        for _ in 0..MAX_STEPS {
            let current = self.0.get(step);
            step += 1;
            let mut log = |event| {
                events.push(event);
                Some(0)
            };
            let taken = match current {
                None if rest.is_empty() => return Ok(true),
                None => None,
                Some(Step::Token(wanted)) => rest
                    .first()
                    .filter(|found| same_token(wanted, found))
                    .map(|_| 1),
                Some(Step::Group(delimiter, matcher)) => {
                    match rest.first().and_then(|token| token.delimited(*delimiter)) {
                        Some(inside) => matcher.run(inside, edition, events)?.then_some(1),
                        None => None,
                    }
                }
                Some(Step::Fragment(name, specifier, span)) => {
                    specifier.length(rest, edition)?.inspect(|&length| {
                        events.push(Event::Capture(
                            name,
                            specifier.capture(&rest[..length], *span),
                        ))
                    })
                }
                Some(Step::Fork(other)) => {
                    forks.push((*other, rest, events.len()));
                    Some(0)
                }
                Some(Step::Jump(target)) => {
                    step = *target;
                    Some(0)
                }
                Some(Step::Begin(variables)) => log(Event::Begin(variables)),
                Some(Step::Round) => log(Event::Round),
                Some(Step::End) => log(Event::End),
            };
            if let Some(length) = taken {
                rest = &rest[length..];
            } else if let Some((other, earlier, logged)) = forks.pop() {
                (step, rest) = (other, earlier);
                events.truncate(logged);
            } else {
                return Ok(false);
            }
        }
        Err(Unsure)
    }
}

fn same_token(a: &Token, b: &Token) -> bool {
    match (&a.kind, &b.kind) {
        (TokenKind::Lifetime(a), TokenKind::Lifetime(b)) => a == b,
        (TokenKind::Literal(a), TokenKind::Literal(b)) => a.to_string() == b.to_string(),
        _ => !a.word().is_empty() && a.word() == b.word(),
    }
}

fn nest(events: Vec<Event>) -> Bindings {
    fn innermost<'s, 'a>(
        top: &'s mut Bindings<'a>,
        open: &'s mut [Repeat<'a>],
    ) -> &'s mut Bindings<'a> {
        open.last_mut()
            .and_then(|repeat| repeat.rounds.last_mut())
            .unwrap_or(top)
    }
    let (mut top, mut open) = (Bindings::default(), Vec::new());
    for event in events {
        match event {
            Event::Capture(name, token) => {
                innermost(&mut top, &mut open).captures.push((name, token))
            }
            Event::Begin(variables) => open.push(Repeat {
                variables,
                rounds: Vec::new(),
            }),
            Event::Round => open
                .last_mut()
                .expect("a round follows its beginning")
                .rounds
                .push(Bindings::default()),
            Event::End => {
                let finished = open.pop();
                innermost(&mut top, &mut open).repeats.extend(finished);
            }
        }
    }
    top
}
