//! Fills an arm's body with what its pattern captured.

use super::matcher::{Bindings, Repeat, variables_in};
use super::{Repetition, Unsure};
use crate::syntax::tokens::{Token, TokenKind};

pub fn transcribe(body: &[Token], bindings: &Bindings) -> Result<Vec<Token>, Unsure> {
    let mut output = Vec::new();
    let level = Level {
        captures: vec![bindings],
        repeats: bindings.repeats.iter().collect(),
    };
    level.write(body, &mut output)?;
    Ok(output)
}

/// The variables in force within some rounds of some repetitions.
struct Level<'a> {
    captures: Vec<&'a Bindings<'a>>,
    /// The repetitions that have not been entered yet.
    repeats: Vec<&'a Repeat<'a>>,
}

impl Level<'_> {
    fn write(&self, mut body: &[Token], output: &mut Vec<Token>) -> Result<(), Unsure> {
        while let Some(first) = body.first() {
            if let Some(repetition) = Repetition::starting(body) {
                self.write_rounds(&repetition, output)?;
                body = &body[repetition.length..];
            } else if let Some(captured) = self.captured(body) {
                output.push(captured.clone());
                body = &body[2..];
            } else {
                let mut token = first.clone();
                if let TokenKind::Group(_, inside) | TokenKind::Fragment(_, inside) =
                    &mut token.kind
                {
                    let mut filled = Vec::new();
                    self.write(inside, &mut filled)?;
                    *inside = filled.into();
                }
                output.push(token);
                body = &body[1..];
            }
        }
        Ok(())
    }

    /// The value of a leading `$name`. An unknown name belongs to a macro that this one defines.
    fn captured(&self, body: &[Token]) -> Option<&Token> {
        let wanted = body.get(1).filter(|_| body[0].word() == "$")?.ident()?;
        let mut all = self.captures.iter().flat_map(|bindings| &bindings.captures);
        all.find(|(name, _)| *name == wanted)
            .map(|(_, token)| token)
    }

    fn write_rounds(&self, repetition: &Repetition, output: &mut Vec<Token>) -> Result<(), Unsure> {
        let used = variables_in(repetition.body);
        let (driving, waiting): (Vec<&Repeat>, Vec<_>) = self
            .repeats
            .iter()
            .partition(|repeat| repeat.variables.iter().any(|name| used.contains(name)));
        for round in 0..driving.first().ok_or(Unsure)?.rounds.len() {
            let mut inner = Level {
                captures: self.captures.clone(),
                repeats: waiting.clone(),
            };
            for repeat in &driving {
                let bindings = repeat.rounds.get(round).ok_or(Unsure)?;
                inner.captures.push(bindings);
                inner.repeats.extend(&bindings.repeats);
            }
            output.extend(repetition.separator.filter(|_| round > 0).cloned());
            inner.write(repetition.body, output)?;
        }
        Ok(())
    }
}
