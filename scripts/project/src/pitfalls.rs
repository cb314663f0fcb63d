//! Mistakes in the use of ojkit's library that the compiler cannot see, or gives no full fix for.

use crate::workspace::Binary;
use ojkit_base::shown;
use ojkit_base::terminal::warn;
use proc_macro2::{TokenStream, TokenTree};

struct Word {
    text: String,
    line: usize,
}

/// Warns if the solution buffers output, never flushes it, and prints through std too.
pub fn warn_of_unflushed_output(binary: &Binary) {
    let path = binary.target.src_path.as_std_path();
    let source = std::fs::read_to_string(path).unwrap_or_default();
    let mut words = Vec::new();
    flatten(source.parse().unwrap_or_default(), &mut words);
    let text: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
    let has = |phrase: &[&str]| text.windows(phrase.len()).any(|part| part == phrase);
    let output = (0..text.len()).find_map(|start| match text[start..] {
        ["run", "(", "|", _, ",", name, "|", ..]
        | ["run", "(", "move", "|", _, ",", name, "|", ..]
        | [name, ":", "&", "mut", "Output", ..] => Some(name),
        _ => None,
    });
    let Some(output) = output else { return };
    let has_our_macros = has(&["macro_use", ")", "extern", "crate", "ojkit"]);
    let is_buffered = has(&[output, "."])
        || has(&["(", output, ","])
        || has(&[",", output, ")"])
        || has_our_macros && has(&["println", "!"]);
    if !has(&["ojkit"]) || !is_buffered || has(&[output, ".", "flush"]) {
        return;
    }
    let is_imported = |name| {
        has_our_macros && has(&["without_macros"])
            || has(&[name, ","])
            || has(&[name, ")"])
            || has(&[name, ";"])
    };
    for (start, Word { line, .. }) in words.iter().enumerate() {
        let advice = match text[start..] {
            ["stdout", "(", ")", ".", "flush" | "is_terminal", ..] => continue,
            ["std", ":", ":", "print" | "println", "!", ..] | ["stdout", "(", ")", ..] => {
                format!("call `{output}.flush()` before it")
            }
            [name @ ("print" | "println"), "!", ..] if !is_imported(name) => {
                "for one that does not, add `use ojkit::{print, println};`".into()
            }
            _ => continue,
        };
        return warn(format!(
            "{}:{line}: std's way to print overtakes what `{output}` still holds; {advice}",
            shown(path)
        ));
    }
}

fn flatten(tokens: TokenStream, words: &mut Vec<Word>) {
    for token in tokens {
        let line = token.span().start().line;
        let word = |text: &str| Word {
            text: text.into(),
            line,
        };
        match token {
            TokenTree::Group(group) => {
                words.push(word("("));
                flatten(group.stream(), words);
                words.push(word(")"));
            }
            other => words.push(word(&other.to_string())),
        }
    }
}
