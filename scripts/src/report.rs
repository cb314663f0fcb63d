//! Messages on stderr, and the error that sets exit status 1.

use anstyle::{AnsiColor, Style};
use std::fmt::{self, Display};
use std::io::Write;

pub const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const FAINT: Style = Style::new().dimmed();

/// A bundle or a submission was turned down. Any other error is one of usage or set-up.
#[derive(Debug)]
pub struct Refusal(pub String);

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// A line on stderr, coloured only on a terminal. A closed stderr is no error.
pub fn say(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// A line on stdout, likewise.
pub fn show(line: impl Display) {
    let _ = writeln!(anstream::stdout(), "{line}");
}

pub fn note(message: impl Display) {
    say(format_args!("{FAINT}note:{FAINT:#} {message}"));
}

pub fn warn(message: impl Display) {
    say(format_args!("{DOUBTFUL}warning:{DOUBTFUL:#} {message}"));
}

pub fn error(error: &anyhow::Error) {
    say(format_args!("{BAD}error:{BAD:#} {error:#}"));
}

/// 12345 as "12,345".
pub fn grouped(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}

/// Text from a program or a server, made safe for a terminal: control characters and bytes that
/// are not UTF-8 appear as escapes.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' | '\t' => text.push(character),
                _ if character.is_control() || character == '\u{feff}' => {
                    text.extend(character.escape_default())
                }
                _ => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

/// Suggests the name that is closest to a mistyped one, or else lists all.
pub fn alternatives<'a>(mistyped: &str, names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.collect();
    let likeness = |name: &str| strsim::jaro_winkler(mistyped, name);
    match names
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(closest) if likeness(closest) > 0.8 => format!("did you mean `{closest}`?"),
        Some(_) => format!("the choices are {}", names.join(", ")),
        None => "there are none".into(),
    }
}

/// Writes a command's product to stdout as it is. A reader that has seen enough is no error.
pub fn print(product: &[u8]) -> anyhow::Result<()> {
    let mut stdout = std::io::stdout();
    match stdout.write_all(product).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(anyhow::anyhow!("cannot write to stdout: {error}"))
        }
        _ => Ok(()),
    }
}

/// Asks on stderr, and returns the line that is typed. It is empty at the end of input.
pub fn ask(question: &str) -> anyhow::Result<String> {
    let _ = write!(std::io::stderr(), "{question}");
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().into())
}
