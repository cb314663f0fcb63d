//! The outline of a program: only what steers it, and its statements as text.

use crate::code::Code;

#[derive(Clone)]
pub enum Step {
    Statement(Code),
    /// A `continue` or a `return`, which matters only if something follows it.
    Skip(Code),
    /// What ends a loop.
    Exit(Code),
    Loop(Branch),
    /// The branches of an `if`, or a block alone.
    Chain(Vec<Branch>),
    Match(Code, Vec<Branch>),
    Let(Box<Let>),
    Function(Branch),
}

#[derive(Clone)]
pub struct Branch {
    pub head: Code,
    pub body: Vec<Step>,
}

/// A `let` whose value is made with reads.
#[derive(Clone)]
pub struct Let {
    /// Up to the `=`.
    pub head: Code,
    /// What stays if the value is not needed.
    pub body: Vec<Step>,
    pub value: Value,
}

#[derive(Clone)]
pub enum Value {
    /// The expression that follows the body.
    After(Code),
    /// An expression that can stand in the place of the body.
    Instead(Code),
    Unknown,
}

/// One of a reader.
#[derive(Clone, PartialEq)]
pub struct Line {
    pub text: String,
    /// Where in the solution it comes from.
    pub origin: usize,
}

fn add(code: &Code, depth: usize, lines: &mut Vec<Line>) {
    lines.push(Line {
        text: "    ".repeat(depth) + code.text.trim_start(),
        origin: code.line,
    });
}

fn close(text: &str, depth: usize, lines: &mut Vec<Line>) {
    let origin = lines.last().map_or(0, |it| it.origin);
    let text = "    ".repeat(depth) + text;
    lines.push(Line { text, origin });
}

fn print_chain(branches: &[Branch], depth: usize, lines: &mut Vec<Line>) {
    for (at, Branch { head, body }) in branches.iter().enumerate() {
        let before = if at == 0 { "" } else { "} else " };
        let after = if head.text.is_empty() { "{" } else { " {" };
        add(&head.clone().around(before, after), depth, lines);
        print(body, depth + 1, lines);
    }
    close("}", depth, lines);
}

pub fn print(steps: &[Step], depth: usize, lines: &mut Vec<Line>) {
    for step in steps {
        match step {
            Step::Statement(code) | Step::Skip(code) | Step::Exit(code) => add(code, depth, lines),
            Step::Loop(branch) | Step::Function(branch) => {
                print_chain(std::slice::from_ref(branch), depth, lines)
            }
            Step::Chain(branches) => print_chain(branches, depth, lines),
            Step::Match(head, arms) => {
                add(&head.clone().around("", " {"), depth, lines);
                arms.chunks(1)
                    .for_each(|arm| print_chain(arm, depth + 1, lines));
                close("}", depth, lines);
            }
            Step::Let(it) => {
                add(&it.head.clone().around("", " {"), depth, lines);
                print(&it.body, depth + 1, lines);
                if let Value::After(value) = &it.value {
                    add(value, depth + 1, lines);
                }
                close("};", depth, lines);
            }
        }
    }
}
