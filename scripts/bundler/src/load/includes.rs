//! Replaces `include_str!`, `env!` and their kin, which look at the author's machine, by values.

use crate::syntax::cfg::split_at_commas;
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{Token, macro_arguments, range_of, walk, word_before};
use cargo_metadata::{BuildScript, Package};
use proc_macro2::Literal;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Where the variables come from that are set while a crate compiles.
pub struct Environment<'a> {
    pub package: &'a Package,
    pub script: Option<&'a BuildScript>,
    pub target: &'a BTreeMap<String, String>,
}

impl Environment<'_> {
    fn variable(&self, name: &str) -> Option<String> {
        let mut from_script = self.script.iter().flat_map(|script| &script.env);
        let from_script = from_script
            .rfind(|(known, _)| known == name)
            .map(|(_, value)| value);
        from_script
            .or(self.target.get(name))
            .cloned()
            .or_else(|| package_variable(name, self.package))
    }

    /// A folder of this machine, which may name a file to inline but never goes into a bundle.
    fn folder(&self, name: &str) -> Option<String> {
        match name {
            "CARGO_MANIFEST_DIR" => Some(self.package.manifest_path.parent()?.to_string()),
            "OUT_DIR" => Some(self.script?.out_dir.to_string()),
            _ => None,
        }
    }
}

/// What cannot be replaced stays, and is reported later if the solution turns out to need it.
pub fn inline(
    tokens: &[Token],
    folder: &Path,
    environment: &Environment,
    edits: &mut Edits,
    files: &mut Vec<PathBuf>,
) {
    walk(tokens, &mut |tokens, index| {
        let Some(arguments) = macro_arguments(tokens, index) else {
            return;
        };
        let mut file = || {
            let path = folder
                .join(constant_text(arguments, environment)?)
                .canonicalize()
                .ok()?;
            files.push(path.clone());
            Some(path)
        };
        let variable = || {
            environment
                .variable(&arguments.first()?.string()?)
                .map(|text| Literal::string(&text))
        };
        let value = match tokens[index].word() {
            "include_str" => (file().and_then(|path| std::fs::read_to_string(path).ok()))
                .map(|text| Literal::string(&text).to_string()),
            "include_bytes" => (file().and_then(|path| std::fs::read(path).ok()))
                .map(|bytes| Literal::byte_string(&bytes).to_string()),
            "include" => (file().and_then(|path| super::read_source(&path).ok()))
                .filter(|text| syn::parse_str::<syn::Expr>(text).is_ok())
                .map(|text| format!("({text}\n)")),
            "env" => variable().map(|text| text.to_string()),
            "option_env" => variable().map(|text| format!("Some({text})")),
            _ => None,
        };
        if let Some(value) = value {
            // The call may be spelled `::std::env!(..)`.
            let is_prefix = |&distance: &usize| {
                ["::", "std", "core"].contains(&word_before(tokens, index, distance))
            };
            let start = index - (1..=3).take_while(is_prefix).count();
            edits.replace(range_of(&tokens[start..index + 3]), value);
        }
    });
}

/// The value of a string literal, or of `concat!` and `env!` calls that stand for one.
pub fn constant_text(expression: &[Token], environment: &Environment) -> Option<String> {
    let expression = split_at_commas(expression).next()?;
    let Some(arguments) = macro_arguments(expression, 0) else {
        return expression[0].string();
    };
    match (expression[0].word(), arguments.first()?.string()) {
        ("concat", _) => split_at_commas(arguments)
            .map(|part| constant_text(part, environment))
            .collect(),
        ("env", Some(name)) => environment
            .folder(&name)
            .or_else(|| environment.variable(&name)),
        _ => None,
    }
}

fn package_variable(name: &str, package: &Package) -> Option<String> {
    Some(match name.strip_prefix("CARGO_PKG_")? {
        "NAME" => package.name.to_string(),
        "VERSION" => package.version.to_string(),
        "VERSION_MAJOR" => package.version.major.to_string(),
        "VERSION_MINOR" => package.version.minor.to_string(),
        "VERSION_PATCH" => package.version.patch.to_string(),
        "AUTHORS" => package.authors.join(":"),
        "DESCRIPTION" => package.description.clone().unwrap_or_default(),
        "REPOSITORY" => package.repository.clone().unwrap_or_default(),
        _ => return None,
    })
}
