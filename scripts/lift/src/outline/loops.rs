//! Loops, and the ways out of them.

use super::{Outliner, Rounds, obstacle};
use crate::code::{Code, as_expression, bound_by};
use crate::forks::Fork;
use crate::reads::code_of;
use crate::step::Step;
use anyhow::Result;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, Pat};

/// As `items.map(|item| …)`, which is a loop.
pub(super) fn is_iteration(call: &syn::ExprMethodCall) -> bool {
    let loops = [
        "map",
        "for_each",
        "try_for_each",
        "filter_map",
        "flat_map",
        "filter",
        "all",
        "any",
    ];
    loops.iter().any(|it| call.method == it)
        && matches!(call.args.first(), Some(Expr::Closure(it)) if it.inputs.len() == 1)
}

fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match condition {
        Expr::Binary(it) if matches!(it.op, BinOp::And(_)) => {
            [conjuncts(&it.left), conjuncts(&it.right)].concat()
        }
        _ => vec![condition],
    }
}

impl Outliner<'_> {
    pub(super) fn for_loop(
        &mut self,
        label: &str,
        pattern: &Pat,
        over: &Expr,
        body: &Expr,
    ) -> Result<Vec<Step>> {
        let before = format!("{label}for {} in ", code_of(self.program, pattern).text);
        let is_open = matches!(over, Expr::Range(it) if it.end.is_none());
        let head = Code {
            binds: bound_by(pattern),
            ..self.whole(over)?.around(&before, "")
        };
        self.any_loop(
            head,
            if is_open {
                Rounds::Open(Fork::FirstExit)
            } else {
                Rounds::Counted
            },
            body,
        )
    }

    pub(super) fn while_loop(&mut self, label: &str, it: &syn::ExprWhile) -> Result<Vec<Step>> {
        let (body, mut parts) = (as_expression(&it.body), conjuncts(&it.cond));
        if parts.len() > 1 && self.reads(&body) {
            parts.retain(|part| self.keeps(Fork::Condition, part));
        }
        let head = self.whole(&syn::parse2(quote::quote!(#(#parts)&&*))?)?;
        let rounds = match head.reads || head.text == "true" {
            true => Rounds::Open(Fork::FirstExit),
            false => Rounds::Counted,
        };
        let texts = Vec::from_iter(parts.iter().map(|it| code_of(self.program, it).text));
        let text = format!("{label}while {}", texts.join(" && "));
        self.any_loop(
            Code {
                text,
                line: it.span().start().line,
                ..head
            },
            rounds,
            &body,
        )
    }

    pub(super) fn iteration(&mut self, call: &syn::ExprMethodCall) -> Result<Vec<Step>> {
        let Expr::Closure(closure) = &call.args[0] else {
            return Err(obstacle(call));
        };
        let pattern = match &closure.inputs[0] {
            Pat::Type(typed) => &typed.pat,
            pattern => pattern,
        };
        let items = match &*call.receiver {
            Expr::Paren(range) => &range.expr,
            items => items,
        };
        self.for_loop("", pattern, items, &closure.body)
    }

    pub(super) fn any_loop(
        &mut self,
        head: Code,
        rounds: Rounds,
        body: &Expr,
    ) -> Result<Vec<Step>> {
        let rounds = if self.reads(body) {
            rounds
        } else {
            Rounds::WithoutReads
        };
        let outer = std::mem::replace(&mut self.rounds, rounds);
        let branch = self.branch(head, body)?;
        self.rounds = outer;
        Ok(vec![Step::Loop(branch)])
    }

    /// A `break`, a `continue`, a `return` or an `exit`, if the input's format may depend on it.
    pub(super) fn way_out(&mut self, it: &Expr) -> Option<Step> {
        let step = match (it, self.rounds) {
            (Expr::Continue(_), Rounds::WithoutReads) => Step::Skip,
            (Expr::Break(_), Rounds::WithoutReads) => Step::Exit,
            (Expr::Continue(_), _) => {
                (self.branch_reads || self.keeps(Fork::Condition, it)).then_some(Step::Skip)?
            }
            (_, Rounds::Open(fork)) => {
                self.rounds = Rounds::Open(Fork::LaterExit);
                self.keeps(fork, it).then_some(Step::Exit)?
            }
            (Expr::Return(_) | Expr::Call(_), Rounds::NoLoop)
                if self.branch_reads || self.keeps(Fork::Return, it) =>
            {
                Step::Skip
            }
            _ => return None,
        };
        let named = |label: &Option<syn::Lifetime>| {
            String::from_iter(label.iter().map(|it| format!(" {it}")))
        };
        let text = match (it, self.calls.last_mut()) {
            (Expr::Break(it), _) => format!("break{};", named(&it.label)),
            (Expr::Continue(it), _) => format!("continue{};", named(&it.label)),
            (Expr::Return(_), Some((_, needs_label))) => {
                *needs_label = true;
                format!("break 'call{};", self.calls.len())
            }
            _ => "return Ok(());".into(),
        };
        Some(step(Code::plain(text, it)))
    }
}
