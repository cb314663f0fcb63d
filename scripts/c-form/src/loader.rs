//! Fills in `loader.c` and minifies it.

use super::link::Image;
use super::pack;

const LINE_LENGTH: usize = 500;

pub fn around(image: &Image) -> std::io::Result<String> {
    let packed = pack::pack(&image.bytes, image.code_size)?;
    let lines = packed
        .text
        .as_bytes()
        .chunks(LINE_LENGTH)
        .map(|line| format!("\n\"{}\"", String::from_utf8_lossy(line)));
    let values = [
        ("$IMPORTS", image.imports.join(",")),
        ("$TLS_SIZE", image.tls_size.max(1).to_string()),
        ("$TLS_ALIGN", image.tls_align.to_string()),
        ("$TLS_DATA_SIZE", image.tls_data.len().to_string()),
        ("$TLS_DATA", image.tls_data.start.to_string()),
        ("$MEMORY_SIZE", image.memory_size.to_string()),
        ("$IMAGE_SIZE", image.bytes.len().to_string()),
        ("$CODE_SIZE", image.code_size.to_string()),
        ("$FIRST_FIXUP", image.first_fixup.to_string()),
        ("$CONTEXT_BITS", packed.context_bits.to_string()),
        // Last, since it may hold anything that looks like a name.
        ("$PAYLOAD", lines.collect()),
    ];
    let fill = |code: String, (name, value): &(&str, String)| code.replace(name, value);
    Ok(values.iter().fold(minify(include_str!("loader.c")), fill) + "\n")
}

/// Enough for `loader.c`, which has no preprocessor lines and no operators that could merge.
fn minify(mut code: &str) -> String {
    let is_word = |c: char| c.is_ascii_alphanumeric() || "_$".contains(c);
    let (mut output, mut names) = (String::new(), Vec::new());
    while let Some(first) = code.chars().next() {
        let length = match first {
            '/' if code.starts_with("/*") => code.find("*/").map_or(code.len(), |end| end + 2),
            '"' => code[1..].find('"').map_or(code.len(), |end| end + 2),
            _ if is_word(first) => code.find(|c| !is_word(c)).unwrap_or(code.len()),
            _ => first.len_utf8(),
        };
        let token;
        (token, code) = code.split_at(length);
        if first.is_whitespace() || token.starts_with("/*") {
            continue;
        }
        if is_word(first) && output.ends_with(is_word) {
            output.push(' ');
        }
        if first.is_ascii_lowercase() && token.contains('_') && token != "may_alias" {
            let known = names.iter().position(|name| *name == token);
            let number = known.unwrap_or_else(|| {
                names.push(token);
                names.len() - 1
            });
            output.extend(('a'..='z').chain('A'..'L').nth(number));
        } else {
            output += token;
        }
    }
    output
}
