//! The copy of the code that rustc's lints are shown. It is changed so that they see more.

use crate::compiler::is_in_source;
use crate::syntax::blocks::block_after;
use crate::syntax::tokens::{Token, macro_arguments, walk, word_at, word_before};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use std::ops::Range;

/// The lint of a block's temporaries only holds them against its variables. This variable stands for
/// whatever the rest of the statement may print.
pub const PROBE: &str = "__probe";
const PROBE_VALUE: &str = "None::<::std::io::BufWriter<::std::io::Stdout>>";

#[derive(Default)]
pub struct Specimen {
    /// By their places in the code.
    changes: Vec<Change>,
}

struct Change {
    range: Range<usize>,
    text: String,
}

impl Specimen {
    /// A probe is reported at the start of its block's statements.
    pub fn new(code: &[Token], probed: &[&Range<usize>]) -> Self {
        let mut specimen = Self::default();
        for block in probed {
            specimen.insert(block.start, format!("let {PROBE} = {PROBE_VALUE};"));
        }
        walk(code, &mut |tokens, at| match tokens[at].word() {
            "vec" if macro_arguments(tokens, at).is_some() => specimen.adopt(tokens, at),
            "if" | "while" => specimen.unchain(tokens, at),
            _ => {}
        });
        specimen
    }

    /// Unless that text is replaced already.
    fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        let at = self
            .changes
            .partition_point(|it| it.range.end <= range.start);
        if self
            .changes
            .get(at)
            .is_none_or(|next| range.end <= next.range.start)
        {
            // In minified code it could run into the token before it.
            let text = format!(" {}", text.into());
            self.changes.insert(at, Change { range, text });
        }
    }

    fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// No lint reports a temporary that a macro of std's makes.
    fn adopt(&mut self, tokens: &[Token], name: usize) {
        let before = word_before(tokens, name, 1);
        let after = tokens.get(name + 3);
        let is_borrowed = ["&", "mut", "match", "==", "!="].contains(&before)
            || after
                .is_some_and(|it| it.inside().is_some() || [".", "==", "!="].contains(&it.word()));
        if is_borrowed && before != "::" {
            self.insert(tokens[name].range().start, "::std::convert::identity(");
            self.insert(tokens[name + 2].range().end, ")");
        }
    }

    /// `if a && let b = c {}` does not compile before edition 2024, but one `if` in another does.
    fn unchain(&mut self, tokens: &[Token], keyword: usize) {
        let (mut links, mut lets, mut at) = (Vec::new(), 0, keyword + 1);
        let body = loop {
            // A pattern may have braces and `&&` of its own.
            if word_at(tokens, at) == "let" {
                lets += 1;
                at += tokens[at..]
                    .iter()
                    .take_while(|it| it.word() != "=")
                    .count()
                    + 1;
            }
            let Some(body) = block_after(tokens, at) else {
                return;
            };
            let Some(link) = (at + 1..body.start).find(|&it| tokens[it].word() == "&&") else {
                break body;
            };
            links.push(link);
            at = link + 1;
        };
        if lets > 0 {
            for link in links {
                self.replace(tokens[link].range(), "{ if ");
                self.insert(tokens[body.end - 1].range().end, "else { loop {} } }");
            }
        }
    }

    pub fn of(&self, code: &str) -> String {
        let (mut text, mut done) = (String::new(), 0);
        for change in &self.changes {
            text.extend([&code[done..change.range.start], &change.text]);
            done = change.range.end;
        }
        text + &code[done..]
    }

    /// Makes its offsets those of the code.
    pub fn trace_back(&self, diagnostic: &mut Diagnostic) {
        diagnostic
            .spans
            .iter_mut()
            .for_each(|it| self.trace_span(it));
        diagnostic
            .children
            .iter_mut()
            .for_each(|it| self.trace_back(it));
    }

    fn trace_span(&self, span: &mut DiagnosticSpan) {
        if is_in_source(span) {
            span.byte_start = self.origin_of(span.byte_start as usize) as u32;
            span.byte_end = self.origin_of(span.byte_end as usize) as u32;
        }
        if let Some(call) = &mut span.expansion {
            self.trace_span(&mut call.span);
        }
    }

    fn origin_of(&self, mut offset: usize) -> usize {
        for Change { range, text } in &self.changes {
            if offset < range.start + text.len() {
                return offset.min(range.start);
            }
            offset = offset + range.len() - text.len();
        }
        offset
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tokens::lex;

    #[test]
    fn minified_code_still_parses_and_keeps_its_offsets() {
        let code = "fn f(){if a&&let Some(b)=c&&b==vec![]&&d{S{e:vec![1].len(),last}}}";
        let specimen = Specimen::new(&lex(code).unwrap(), &[]);
        let shown = specimen.of(code);
        syn::parse_file(&shown).unwrap();
        assert!(!shown.contains("&&") && shown.matches("identity").count() == 2);
        let last = |text: &str| text.find("last").unwrap();
        assert_eq!(specimen.origin_of(last(&shown)), last(code));
    }
}
