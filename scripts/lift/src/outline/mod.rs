//! Turns `main` into steps, with each function that reads put in the place of its call.

mod calls;
mod loops;

use crate::code::{Code, as_expression, bound_by, names_in, trees, word};
use crate::forks::{Flipped, Fork};
use crate::program::{Function, Program};
use crate::reads::{code_of, expression};
use crate::step::{Branch, Let, Step, Value};
use anyhow::{Result, anyhow, ensure};
use loops::is_iteration;
use proc_macro2::LineColumn;
use quote::ToTokens;
use std::collections::BTreeMap;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Pat, Stmt};

/// The innermost loop.
#[derive(Clone, Copy, PartialEq)]
enum Rounds {
    NoLoop,
    WithoutReads,
    /// The input has all of them, also if the solution leaves early.
    Counted,
    /// Until a mark in the input, which one way out tests. With the next of those.
    Open(Fork),
}

struct Outliner<'a> {
    program: &'a Program,
    flipped: &'a Flipped,
    forks: BTreeMap<LineColumn, Fork>,
    /// The functions being put in, and whether each needs a label for its `return`.
    calls: Vec<(&'a str, bool)>,
    /// Those that stay functions, as they call themselves.
    recursive: BTreeMap<&'a str, Vec<Step>>,
    rounds: Rounds,
    /// Whether the innermost branch has reads of its own.
    branch_reads: bool,
}

pub struct Outline {
    pub steps: Vec<Step>,
    pub forks: BTreeMap<LineColumn, Fork>,
}

pub fn of(program: &Program, main: &Function, flipped: &Flipped) -> Result<Outline> {
    let mut outliner = Outliner {
        program,
        flipped,
        forks: BTreeMap::new(),
        calls: Vec::new(),
        recursive: BTreeMap::new(),
        rounds: Rounds::NoLoop,
        branch_reads: false,
    };
    let steps = outliner.steps(&main.body)?;
    let functions = outliner.recursive.into_values().flatten();
    Ok(Outline {
        steps: functions.chain(steps).collect(),
        forks: outliner.forks,
    })
}

fn obstacle(place: &impl Spanned) -> anyhow::Error {
    let line = place.span().start().line;
    anyhow!("line {line} reads inside a condition or a closure, or with a method of the input")
}

fn block(label: &str, place: &impl Spanned, body: Vec<Step>) -> Vec<Step> {
    let head = Code::plain(label, place);
    vec![Step::Chain(vec![Branch { head, body }])]
}

/// The expressions that stand directly in another.
fn parts_of(whole: &Expr) -> Vec<&Expr> {
    struct Parts<'e>(Vec<&'e Expr>);
    impl<'e> Visit<'e> for Parts<'e> {
        fn visit_expr(&mut self, part: &'e Expr) {
            self.0.push(part);
        }
    }
    let mut parts = Parts(Vec::new());
    visit::visit_expr(&mut parts, whole);
    parts.0
}

fn last_name(path: &syn::Path) -> String {
    String::from_iter(path.segments.last().map(|it| it.ident.to_string()))
}

impl<'a> Outliner<'a> {
    fn reads(&self, syntax: &impl ToTokens) -> bool {
        self.program.reads(&trees(syntax))
    }

    fn keeps(&mut self, fork: Fork, place: &impl Spanned) -> bool {
        let place = place.span().start();
        self.forks.insert(place, fork);
        fork.is_usually_kept() != self.flipped.contains(&place)
    }

    /// For what stays as it is, if it stays.
    fn whole(&self, it: &Expr) -> Result<Code> {
        ensure!(self.program.is_portable(&trees(it)), obstacle(it));
        let mut code = expression(self.program, it);
        for part in parts_of(it).into_iter().chain([it]) {
            if let Expr::Let(it) = part {
                code.binds.extend(bound_by(&it.pat));
            }
        }
        Ok(code)
    }

    fn statements(&mut self, statements: &[Stmt]) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        for statement in statements {
            steps.extend(match statement {
                Stmt::Item(_) => Vec::new(),
                Stmt::Expr(it, _) => self.steps(it)?,
                Stmt::Local(it) => self.local(it)?,
                Stmt::Macro(syn::StmtMacro { mac, .. }) => {
                    let (attrs, mac) = (Vec::new(), mac.clone());
                    self.steps(&Expr::Macro(syn::ExprMacro { attrs, mac }))?
                }
            });
        }
        Ok(steps)
    }

    fn local(&mut self, local: &syn::Local) -> Result<Vec<Step>> {
        let head = Code {
            binds: bound_by(&local.pat),
            ..Code::plain(
                format!("let {}", code_of(self.program, &local.pat).text),
                local,
            )
        };
        let Some(init) = &local.init else {
            return Ok(vec![Step::Statement(head.around("", ";"))]);
        };
        let value = &*init.expr;
        let is_named = |name: &String| {
            self.program.inputs.contains(name) || self.program.readers.contains(name)
        };
        if head.binds.iter().any(is_named) {
            return Ok(Vec::new());
        }
        // Of `let (a, b) = (x, y)`, one half may be all that is needed.
        if let (Pat::Tuple(patterns), Expr::Tuple(values)) = (&local.pat, value)
            && patterns.elems.len() == values.elems.len()
            && !self.reads(value)
            && names_in(&trees(value)).is_disjoint(&head.binds)
        {
            let statement = |(pattern, value)| {
                let before = format!("let {} = ", code_of(self.program, pattern).text);
                let value = expression(self.program, value).around(&before, ";");
                Step::Statement(Code {
                    binds: bound_by(pattern),
                    ..value
                })
            };
            return Ok(patterns
                .elems
                .iter()
                .zip(&values.elems)
                .map(statement)
                .collect());
        }
        if !self.reads(value) {
            let whole = code_of(self.program, local).text;
            let code = Code {
                text: whole,
                binds: head.binds,
                line: head.line,
                ..expression(self.program, value)
            };
            return Ok(vec![Step::Statement(code)]);
        }
        let (body, value) = (self.steps(value)?, self.value_of(value));
        // The value may name the variables of its block.
        let body = match (&value, &body[..]) {
            (Value::After(_), [Step::Chain(only)]) => only[0].body.clone(),
            _ => body,
        };
        let head = head.around("", " =");
        Ok(vec![Step::Let(Let { head, body, value }.into())])
    }

    fn value_of(&self, it: &Expr) -> Value {
        if let Ok(code) = self.whole(it) {
            return Value::Instead(code);
        }
        let last = match (it, self.callee(it)) {
            (Expr::Try(it), _) => return self.value_of(&it.expr),
            (Expr::Block(it), _) => it.block.stmts.last(),
            (_, Some(name)) if !self.program.calls_itself(name) => {
                match &self.program.functions[name].body {
                    Expr::Block(it) => it.block.stmts.last(),
                    _ => None,
                }
            }
            _ => None,
        };
        match last {
            Some(Stmt::Expr(last, None)) if !self.reads(last) => Value::After(match last {
                Expr::Call(it) if word(&trees(&it.func), 0) == "Ok" => {
                    code_of(self.program, &it.args)
                }
                _ => code_of(self.program, last),
            }),
            _ => Value::Unknown,
        }
    }

    /// For an expression whose value is not needed.
    fn steps(&mut self, it: &Expr) -> Result<Vec<Step>> {
        let label = |it: &Option<syn::Label>| {
            String::from_iter(it.iter().map(|it| format!("{}: ", it.name)))
        };
        Ok(match it {
            Expr::Block(inner) => block(
                label(&inner.label).trim(),
                it,
                self.statements(&inner.block.stmts)?,
            ),
            Expr::Unsafe(inner) => self.steps(&as_expression(&inner.block))?,
            // As in `if solve() { … }`, where only the condition reads.
            Expr::If(syn::ExprIf { cond: head, .. })
            | Expr::Match(syn::ExprMatch { expr: head, .. })
                if self.reads(head)
                    && (self.has_closure(head) || !self.program.is_portable(&trees(head)))
                    && parts_of(it).iter().filter(|it| self.reads(it)).count() == 1 =>
            {
                [self.steps(head)?, self.lost_changes(it)].concat()
            }
            Expr::If(choice) => self.choice(it, choice)?,
            Expr::Match(it) => {
                let arms = it.arms.iter().map(|arm| {
                    let guard = arm
                        .guard
                        .as_ref()
                        .map(|(_, it)| code_of(self.program, it).around(" if ", ""));
                    let guard = guard.unwrap_or_default();
                    let text = format!("{}{} =>", code_of(self.program, &arm.pat).text, guard.text);
                    let binds = bound_by(&arm.pat);
                    self.branch(
                        Code {
                            uses: &guard.uses - &binds,
                            binds,
                            ..Code::plain(text, &arm.pat)
                        },
                        &arm.body,
                    )
                });
                let arms = arms.collect::<Result<_>>()?;
                vec![Step::Match(
                    self.whole(&it.expr)?.around("match ", ""),
                    arms,
                )]
            }
            Expr::ForLoop(it) => self.for_loop(
                &label(&it.label),
                &it.pat,
                &it.expr,
                &as_expression(&it.body),
            )?,
            Expr::While(it) => self.while_loop(&label(&it.label), it)?,
            Expr::Loop(it) => self.any_loop(
                Code::plain(label(&it.label) + "loop", it),
                Rounds::Open(Fork::FirstExit),
                &as_expression(&it.body),
            )?,
            Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) => {
                let value = parts_of(it).into_iter().map(|it| self.steps(it));
                let mut steps = value.collect::<Result<Vec<_>>>()?.concat();
                steps.extend(self.way_out(it));
                steps
            }
            Expr::Call(call) if matches!(&*call.func, Expr::Path(it) if last_name(&it.path) == "exit") => {
                Vec::from_iter(self.way_out(it))
            }
            Expr::MethodCall(call) if call.method == "for_each" && is_iteration(call) => {
                self.iteration(call)?
            }
            _ if self.reads(it) => self.reading(it)?,
            _ => vec![Step::Statement(expression(self.program, it))],
        })
    }

    fn choice(&mut self, whole: &Expr, first: &syn::ExprIf) -> Result<Vec<Step>> {
        let (mut conditions, mut bodies, mut next) = (Vec::new(), Vec::new(), Some(whole));
        while let Some(Expr::If(it)) = next {
            conditions.push(self.whole(&it.cond)?.around("if ", ""));
            bodies.push(as_expression(&it.then_branch));
            next = it.else_branch.as_ref().map(|(_, it)| &**it);
        }
        bodies.extend(next.cloned());
        let reading = Vec::from_iter(
            bodies
                .iter()
                .filter(|it| self.program.takes_tokens(&trees(it))),
        );
        if let [only] = reading[..]
            && !conditions.iter().any(|it| it.reads)
            && !self.keeps(Fork::Condition, &first.if_token)
        {
            return self.steps(only);
        }
        let heads = conditions
            .into_iter()
            .chain(next.map(|it| Code::plain("", it)));
        let branches = heads
            .zip(&bodies)
            .map(|(head, body)| self.branch(head, body));
        Ok(vec![Step::Chain(branches.collect::<Result<_>>()?)])
    }

    /// For code that has reads, and cannot stay as it is: no later read may depend on what it changes.
    fn lost_changes(&self, it: &Expr) -> Vec<Step> {
        let mut code = expression(self.program, it);
        code.reads = false;
        code.changes.iter_mut().for_each(|it| it.statement = None);
        vec![Step::Statement(code)]
    }

    fn branch(&mut self, head: Code, body: &Expr) -> Result<Branch> {
        let reads = self.reads(body);
        let outer = std::mem::replace(&mut self.branch_reads, reads);
        let body = match body {
            Expr::Block(it) if it.label.is_none() => self.statements(&it.block.stmts)?,
            _ => self.steps(body)?,
        };
        self.branch_reads = outer;
        Ok(Branch { head, body })
    }
}
