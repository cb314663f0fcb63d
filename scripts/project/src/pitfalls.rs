//! Mistakes in the use of ojkit's library that the compiler cannot see.

use crate::workspace::Binary;
use ojkit_base::shown;
use ojkit_base::terminal::warn;
use proc_macro2::{TokenStream, TokenTree};

struct Word {
    text: String,
    line: usize,
}

/// Warns if the solution buffers output, never flushes it, and prints or exits around the buffer.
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
    let is_buffered = has(&[output, "."]) || has(&["(", output, ","]) || has(&[",", output, ")"]);
    if !has(&["ojkit"]) || !is_buffered || has(&[output, ".", "flush"]) {
        return;
    }
    for (start, Word { line, .. }) in words.iter().enumerate() {
        let risk = match text[start..] {
            [name @ ("print" | "println"), "!", ..] => format!("`{name}!` overtakes"),
            // Any other status fails whatever was printed.
            ["exit", "(", "0", ..] => "`exit` loses".into(),
            _ => continue,
        };
        return warn(format!(
            "{}:{line}: {risk} what `{output}` still holds; call `{output}.flush()` before it",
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
