//! Results on stdout; messages, questions and progress on stderr.

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::time::Duration;

pub const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const FAINT: Style = Style::new().dimmed();

/// A line on stderr, coloured only on a terminal. A closed stderr is no error.
pub fn stderr_line(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// A line on stdout, likewise.
pub fn stdout_line(line: impl Display) {
    let _ = writeln!(anstream::stdout(), "{line}");
}

pub fn note(message: impl Display) {
    stderr_line(format_args!("{FAINT}note:{FAINT:#} {message}"));
}

pub fn warn(message: impl Display) {
    stderr_line(format_args!("{DOUBTFUL}warning:{DOUBTFUL:#} {message}"));
}

pub fn error(error: impl Display) {
    stderr_line(format_args!("{BAD}error:{BAD:#} {error:#}"));
}

/// Writes a command's product to stdout as it is. A reader that has seen enough is no error.
pub fn stdout_bytes(product: &[u8]) -> anyhow::Result<()> {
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

/// A run that is shorter gets no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);

/// A pipe gets a line after a second, and then ever more rarely, down to this.
const RAREST_LINE: Duration = Duration::from_secs(15);

/// A bar on stderr, if that is a terminal, which appears once the work has taken a while.
pub struct Progress {
    bar: ProgressBar,
    /// When a pipe gets its next line, if it gets any.
    next_line: Option<Mutex<Duration>>,
}

impl Progress {
    /// For work that prints as it goes.
    pub fn new(total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{bar:30} {pos}/{len} {msg} {elapsed}",
            None => "{pos} {msg} {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style),
            next_line: None,
        }
    }

    /// For work that would be silent, so it also writes lines into a pipe.
    pub fn counting(what: &'static str, total: Option<u64>) -> Self {
        let mut progress = Self::new(total);
        progress.bar.set_message(what);
        progress.next_line =
            (!std::io::stderr().is_terminal()).then(|| Duration::from_secs(1).into());
        progress
    }

    pub fn advance(&self) {
        let (bar, elapsed) = (&self.bar, self.bar.elapsed());
        if bar.is_hidden() && elapsed > LONG_RUN {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(1);
        let Some(mut next_line) = self.next_line.as_ref().map(crate::lock) else {
            return;
        };
        // What came before the first step may have been a build.
        if bar.position() == 1 {
            *next_line += elapsed;
        }
        if elapsed >= *next_line {
            *next_line = elapsed + elapsed.min(RAREST_LINE);
            let total = bar
                .length()
                .map(|total| format!(" of {total}"))
                .unwrap_or_default();
            stderr_line(format_args!(
                "{}{total} {} in {} s",
                bar.position(),
                bar.message(),
                elapsed.as_secs()
            ));
        }
    }

    /// Runs `work`, which may print, with the bar out of its way.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        self.bar.suspend(work)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
