//! Expressions that read, and the functions that they call.

use super::loops::is_iteration;
use super::{Outliner, Rounds, block, last_name, obstacle, parts_of};
use crate::changes::arguments_of;
use crate::code::{Code, bound_by, names_in, trees, word};
use crate::reads::{code_of, declaration};
use crate::step::{Let, Step, Value};
use anyhow::{Result, ensure};
use syn::{BinOp, Expr};

fn binding(pattern: Code, value: Code) -> Step {
    let head = Code {
        uses: Default::default(),
        ..pattern.around("let ", " =")
    };
    let value = if value.reads {
        Value::Unknown
    } else {
        Value::Instead(value)
    };
    Step::Let(
        Let {
            head,
            body: Vec::new(),
            value,
        }
        .into(),
    )
}

impl<'a> Outliner<'a> {
    pub(super) fn callee(&self, it: &Expr) -> Option<&'a String> {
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
    pub(super) fn reading(&mut self, it: &Expr) -> Result<Vec<Step>> {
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
            // As in `values.push(read!(input => u8))`. A closure's changes are among its steps.
            _ if !self.has_closure(it) => steps.extend(self.lost_changes(it)),
            _ => {}
        }
        Ok(steps)
    }

    pub(super) fn has_closure(&self, it: &Expr) -> bool {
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
        let all = function.parameters.iter().zip(arguments);
        let passed = all.filter(|(parameter, it)| {
            code_of(self.program, parameter).text != code_of(self.program, it).text
                && !self.is_input(it)
        });
        let (passed, mut last_steps) = (Vec::from_iter(passed), Vec::new());
        for (at, &(parameter, argument)) in passed.iter().enumerate() {
            let (mut name, value) = (
                code_of(self.program, parameter),
                code_of(self.program, argument),
            );
            name.binds = bound_by(parameter);
            // As in `grid(m, n)` for `fn grid(n, m)`.
            if passed[at + 1..]
                .iter()
                .any(|(_, later)| !names_in(&trees(later)).is_disjoint(&name.binds))
            {
                let mut spare = Code::plain(format!("argument_{at}"), argument);
                spare.uses.insert(spare.text.clone());
                last_steps.push(binding(name, spare.clone()));
                name = Code {
                    binds: spare.uses.clone(),
                    ..spare
                };
            }
            steps.push(binding(name, value));
        }
        steps.append(&mut last_steps);
        self.calls.push((name, false));
        let outer = std::mem::replace(&mut self.rounds, Rounds::NoLoop);
        steps.extend(self.branch(Code::default(), &function.body)?.body);
        self.rounds = outer;
        let label = format!("'call{}:", self.calls.len());
        let needs_label = self.calls.pop().is_some_and(|(_, needs_label)| needs_label);
        Ok(block(if needs_label { &label } else { "" }, place, steps))
    }
}
