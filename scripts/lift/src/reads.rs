//! Spells a solution's code as a reader has it: `read!` for proconio's macros, and `input` for the input.

use crate::changes::changes_in;
use crate::code::{
    self, Code, Names, Respelling, bound_by, is_member, names_in, stream, trees, word,
};
use crate::program::Program;
use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::Expr;

/// With the names that it uses, but without its changes.
pub fn code_of(program: &Program, syntax: &impl ToTokens) -> Code {
    let tokens = trees(syntax);
    Code {
        uses: names_in(&tokens),
        reads: program.reads(&tokens),
        ..Code::plain(
            code::print(&tokens, &|tokens, at| respell(program, tokens, at)),
            syntax,
        )
    }
}

pub fn expression(program: &Program, it: &Expr) -> Code {
    let statement = |part: &Expr| code_of(program, part).around("", ";");
    Code {
        changes: changes_in(it, &program.mutable, &statement),
        ..code_of(program, it)
    }
}

fn respell(program: &Program, tokens: &[TokenTree], at: usize) -> Option<Respelling> {
    let (length, text) = match (&*word(tokens, at), tokens.get(at + 2)) {
        ("proconio" | "marker", _) if word(tokens, at + 1) == ":" => (3, String::new()),
        ("is_stdin_empty", _) => (1, "input.is_empty".into()),
        ("read_value", Some(TokenTree::Group(call))) => {
            let form = form(program, without_source(&trees(&call.stream())));
            (3, format!("read!(input => {form})"))
        }
        (name, _) if program.inputs.contains(name) && !is_member(tokens, at) => (1, "input".into()),
        _ => return None,
    };
    Some(Respelling { length, text })
}

/// What is no form of `read!` is read as one that takes the same tokens.
fn form(program: &Program, tokens: &[TokenTree]) -> String {
    code::print(tokens, &|tokens, at| {
        let name = word(tokens, at);
        let text = match (&*name, program.readables.get(&name)) {
            (_, Some(fields)) => {
                let forms = Vec::from_iter(fields.iter().map(|it| form(program, it)));
                format!("({},)", forms.join(", "))
            }
            ("usize1", _) => "Usize1".into(),
            ("chars", _) if !is_member(tokens, at) => "Chars".into(),
            _ if name.starts_with("ModInt") || name == "Mint" => "i64".into(),
            _ => return respell(program, tokens, at),
        };
        Some(Respelling { length: 1, text })
    })
}

fn is_comma(token: &TokenTree) -> bool {
    token.to_string() == ","
}

/// Without proconio's `from source,`.
fn without_source(arguments: &[TokenTree]) -> &[TokenTree] {
    match arguments.iter().position(is_comma) {
        Some(comma) if word(arguments, 0) == "from" && word(arguments, 1) != ":" => {
            &arguments[comma + 1..]
        }
        _ => arguments,
    }
}

/// A call of `input!`, or of `read!` with variables.
pub fn declaration(program: &Program, call: &syn::Macro, has_input: bool) -> Code {
    let arguments = trees(&call.tokens);
    let variables = if has_input {
        &arguments
    } else {
        without_source(&arguments)
    };
    let variables = variables.split(is_comma).skip(usize::from(has_input));
    let (mut text, mut uses, mut binds) = (String::from("read!(input"), Names::new(), Names::new());
    for variable in variables.filter(|it| !it.is_empty()) {
        let (pattern, rest) = variable.split_at(
            variable
                .len()
                .min(1 + usize::from(word(variable, 0) == "mut")),
        );
        uses.extend(&names_in(rest) - &binds);
        binds.extend(bound_by(&stream(pattern)));
        let pattern = code::print(pattern, &|_, _| None);
        text += &match word(rest, 0) == ":" {
            true => format!(", {pattern}: {}", form(program, &rest[1..])),
            false => format!(", {pattern} {}", form(program, rest)),
        };
    }
    Code {
        uses,
        binds,
        reads: true,
        ..Code::plain(text + ");", call)
    }
}
