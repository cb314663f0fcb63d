//! Turns `main` into steps, with each function that reads put in the place of its call.

use crate::changes::arguments_of;
use crate::code::{Code, bound_by, names_in, trees, word};
use crate::program::{Function, Program};
use crate::reads::{code_of, declaration, expression};
use crate::step::{Branch, Let, Step, Value};
use anyhow::{Result, anyhow, ensure};
use quote::ToTokens;
use std::collections::BTreeMap;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Pat, Stmt};

/// What becomes of a `continue` or a `return` that only leaves later reads out. Either the format is
/// so, or the solution knows its answer early. The samples tell which.
#[derive(Clone, Copy, PartialEq)]
pub enum Skips {
    Dropped,
    Kept,
}

/// The innermost loop.
#[derive(Clone, Copy, PartialEq)]
enum Rounds {
    NoLoop,
    WithoutReads,
    /// The input has all of them, also if the solution leaves early.
    Counted,
    /// Until a mark in the input, which the first way out tests.
    Open,
}

struct Outliner<'a> {
    program: &'a Program,
    skips: Skips,
    /// The functions being put in, and whether each needs a label for its `return`.
    calls: Vec<(&'a str, bool)>,
    /// Those that stay functions, as they call themselves.
    recursive: BTreeMap<&'a str, Vec<Step>>,
    rounds: Rounds,
    /// Whether the innermost branch has reads of its own.
    branch_reads: bool,
}

pub fn of(program: &Program, main: &Function, skips: Skips) -> Result<Vec<Step>> {
    let mut outliner = Outliner {
        program,
        skips,
        calls: Vec::new(),
        recursive: BTreeMap::new(),
        rounds: Rounds::NoLoop,
        branch_reads: false,
    };
    let steps = outliner.steps(&main.body)?;
    Ok(outliner
        .recursive
        .into_values()
        .flatten()
        .chain(steps)
        .collect())
}

fn obstacle(place: &impl Spanned) -> anyhow::Error {
    let line = place.span().start().line;
    anyhow!("line {line} reads in a way that only the solution itself can follow")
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

/// As `items.map(|item| …)`, which is a loop.
fn is_iteration(call: &syn::ExprMethodCall) -> bool {
    let loops = ["map", "for_each", "try_for_each", "filter_map", "flat_map"];
    loops.iter().any(|it| call.method == it)
        && matches!(call.args.first(), Some(Expr::Closure(it)) if it.inputs.len() == 1)
}

fn last_name(path: &syn::Path) -> String {
    String::from_iter(path.segments.last().map(|it| it.ident.to_string()))
}

impl<'a> Outliner<'a> {
    fn reads(&self, syntax: &impl ToTokens) -> bool {
        self.program.reads(&trees(syntax))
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
        let body = |it: &syn::Block| {
            Expr::Block(syn::ExprBlock {
                attrs: Vec::new(),
                label: None,
                block: it.clone(),
            })
        };
        Ok(match it {
            Expr::Block(inner) => block(
                label(&inner.label).trim(),
                it,
                self.statements(&inner.block.stmts)?,
            ),
            Expr::Unsafe(inner) => self.steps(&body(&inner.block))?,
            Expr::If(_) => {
                let (mut branches, mut next) = (Vec::new(), Some(it));
                while let Some(Expr::If(it)) = next {
                    branches.push(self.branch(
                        self.whole(&it.cond)?.around("if ", ""),
                        &body(&it.then_branch),
                    )?);
                    next = it.else_branch.as_ref().map(|(_, it)| &**it);
                }
                branches.extend(
                    next.map(|it| self.branch(Code::plain("", it), it))
                        .transpose()?,
                );
                vec![Step::Chain(branches)]
            }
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
            Expr::ForLoop(it) => {
                self.for_loop(&label(&it.label), &it.pat, &it.expr, &body(&it.body))?
            }
            Expr::While(it) => {
                let head = self.whole(&it.cond)?;
                let rounds = if head.reads || head.text == "true" {
                    Rounds::Open
                } else {
                    Rounds::Counted
                };
                self.any_loop(
                    head.around(&format!("{}while ", label(&it.label)), ""),
                    rounds,
                    &body(&it.body),
                )?
            }
            Expr::Loop(it) => self.any_loop(
                Code::plain(label(&it.label) + "loop", it),
                Rounds::Open,
                &body(&it.body),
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

    fn for_loop(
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
                Rounds::Open
            } else {
                Rounds::Counted
            },
            body,
        )
    }

    fn iteration(&mut self, call: &syn::ExprMethodCall) -> Result<Vec<Step>> {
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

    fn any_loop(&mut self, head: Code, rounds: Rounds, body: &Expr) -> Result<Vec<Step>> {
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
    fn way_out(&mut self, it: &Expr) -> Option<Step> {
        let may_skip = self.skips == Skips::Kept || self.branch_reads;
        let step = match (it, self.rounds) {
            (Expr::Continue(_), rounds) if may_skip || rounds == Rounds::WithoutReads => Step::Skip,
            (Expr::Continue(_), _) => return None,
            (Expr::Break(_), Rounds::WithoutReads) => Step::Exit,
            (_, Rounds::Open) => {
                self.rounds = Rounds::Counted;
                Step::Exit
            }
            (Expr::Return(_) | Expr::Call(_), Rounds::NoLoop) if may_skip => Step::Skip,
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

    fn callee(&self, it: &Expr) -> Option<&'a String> {
        match it {
            Expr::Call(call) => self.callee(&call.func),
            Expr::MethodCall(call) => self.program.readers.get(&format!(".{}", call.method)),
            Expr::Path(it) => {
                let owner = it
                    .path
                    .segments
                    .iter()
                    .nth_back(1)
                    .map(|it| it.ident.to_string());
                self.program
                    .reader_called(owner.as_deref(), &last_name(&it.path))
            }
            _ => None,
        }
    }

    /// For an expression that has reads, and is neither a loop nor a branch.
    fn reading(&mut self, it: &Expr) -> Result<Vec<Step>> {
        let runs_once = |name: String| ["run", "spawn"].contains(&&*name);
        let (parts, is_frame) = match it {
            Expr::Macro(call) => return self.macro_call(it, &call.mac),
            Expr::MethodCall(call) if !self.reads(&call.receiver) && is_iteration(call) => {
                return self.iteration(call);
            }
            Expr::MethodCall(call) => (parts_of(it), runs_once(call.method.to_string())),
            Expr::Call(call) => {
                let is_frame =
                    matches!(&*call.func, Expr::Path(it) if runs_once(last_name(&it.path)));
                (call.args.iter().collect(), is_frame)
            }
            // Whether its right side runs is a branch of its own.
            Expr::Binary(it)
                if matches!(it.op, BinOp::And(_) | BinOp::Or(_)) && self.reads(&it.right) =>
            {
                return Err(obstacle(it));
            }
            Expr::Closure(_) | Expr::Path(_) => return Err(obstacle(it)),
            _ => (parts_of(it), false),
        };
        let (callee, mut steps) = (self.callee(it), Vec::new());
        for part in parts
            .into_iter()
            .filter(|it| self.program.reads(&trees(it)))
        {
            steps.extend(match (part, self.callee(part)) {
                (Expr::Closure(it), _) if is_frame => self.steps(&it.body)?,
                (Expr::Path(_), Some(name)) if is_frame => self.call(name, &[], part)?,
                _ if callee.is_some() && self.is_input(part) => Vec::new(),
                _ => self.steps(part)?,
            });
        }
        match (it, callee) {
            (
                Expr::Call(syn::ExprCall { args, .. })
                | Expr::MethodCall(syn::ExprMethodCall { args, .. }),
                Some(name),
            ) => steps.extend(self.call(name, &Vec::from_iter(args), it)?),
            _ if steps.is_empty() => return Err(obstacle(it)),
            // As in `values.push(read!(input => u8))`, whose change is lost.
            _ => {
                let mut rest = expression(self.program, it);
                rest.reads = false;
                rest.changes.iter_mut().for_each(|it| it.statement = None);
                rest.changes.retain(|_| {
                    !is_frame
                        && matches!(it, Expr::Assign(_) | Expr::Binary(_) | Expr::MethodCall(_))
                        && !self.has_closure(it)
                });
                steps.extend((!rest.changes.is_empty()).then_some(Step::Statement(rest)));
            }
        }
        Ok(steps)
    }

    fn has_closure(&self, it: &Expr) -> bool {
        matches!(it, Expr::Closure(_)) || parts_of(it).into_iter().any(|it| self.has_closure(it))
    }

    fn is_input(&self, it: &Expr) -> bool {
        names_in(&trees(it))
            .iter()
            .all(|name| name == "mut" || self.program.inputs.contains(name))
    }

    fn macro_call(&mut self, it: &Expr, call: &syn::Macro) -> Result<Vec<Step>> {
        let code = match &*last_name(&call.path) {
            "input" | "input_interactive" => declaration(self.program, call, false),
            "read" if word(&trees(&call.tokens), 1) != "=" => declaration(self.program, call, true),
            "read" | "read_value" | "require" => code_of(self.program, it).around("", ";"),
            _ => {
                let arguments = arguments_of(call).ok_or_else(|| obstacle(it))?;
                let steps = arguments.iter().map(|it| self.steps(it));
                return Ok(steps.collect::<Result<Vec<_>>>()?.concat());
            }
        };
        Ok(vec![Step::Statement(code)])
    }

    /// The function keeps only its integer parameters, and gives no value.
    fn recursive_call(
        &mut self,
        name: &'a str,
        arguments: &[&Expr],
        place: &Expr,
    ) -> Result<Vec<Step>> {
        let function = &self.program.functions[name];
        let (mut head, mut call) = (
            format!("fn {name}(input: &mut Input"),
            Code::plain(format!("{name}(input"), place),
        );
        for (&at, kind) in &function.integer_types {
            let argument = self.whole(arguments.get(at).ok_or_else(|| obstacle(place))?)?;
            head += &format!(
                ", {}: {kind}",
                code_of(self.program, &function.parameters[at]).text
            );
            call.text += &format!(", {}", argument.text);
            call.uses.extend(argument.uses);
        }
        if !self.recursive.contains_key(name) {
            self.recursive.insert(name, Vec::new());
            let outer = (
                std::mem::take(&mut self.calls),
                std::mem::replace(&mut self.rounds, Rounds::NoLoop),
            );
            let head = Code::plain(head + ") -> Result<()>", &function.body);
            let branch = self.branch(head, &function.body)?;
            (self.calls, self.rounds) = outer;
            self.recursive.insert(name, vec![Step::Function(branch)]);
        }
        call.reads = true;
        Ok(vec![Step::Statement(call.around("", ")?;"))])
    }

    fn call(&mut self, name: &'a str, arguments: &[&Expr], place: &Expr) -> Result<Vec<Step>> {
        if self.program.calls_itself(name) {
            return self.recursive_call(name, arguments, place);
        }
        ensure!(
            !self.calls.iter().any(|(open, _)| *open == name),
            "`{name}` reads, and is called by a function that it calls"
        );
        let (function, mut steps) = (&self.program.functions[name], Vec::new());
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            let (head, value) = (
                code_of(self.program, parameter).text,
                code_of(self.program, argument),
            );
            if head != value.text && !self.is_input(argument) {
                let head = Code {
                    binds: bound_by(parameter),
                    ..Code::plain(format!("let {head} ="), argument)
                };
                let value = if value.reads {
                    Value::Unknown
                } else {
                    Value::Instead(value)
                };
                steps.push(Step::Let(
                    Let {
                        head,
                        body: Vec::new(),
                        value,
                    }
                    .into(),
                ));
            }
        }
        self.calls.push((name, false));
        let outer = std::mem::replace(&mut self.rounds, Rounds::NoLoop);
        steps.extend(self.branch(Code::default(), &function.body)?.body);
        self.rounds = outer;
        let label = format!("'call{}:", self.calls.len());
        let needs_label = self.calls.pop().is_some_and(|(_, needs_label)| needs_label);
        Ok(block(if needs_label { &label } else { "" }, place, steps))
    }
}
