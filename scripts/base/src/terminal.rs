//! Results on stdout; messages, questions and progress on stderr.

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::fmt::Display;
use std::io::Write;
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

/// A bar on stderr, if that is a terminal, which appears once the work has taken a while.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {msg}")
            .expect("the template is valid");
        Self(
            ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
                .with_style(style),
        )
    }

    pub fn advance(&self) {
        if self.0.is_hidden() && self.0.elapsed() > LONG_RUN {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(1);
    }

    /// Runs `work`, which may print, with the bar out of its way.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.suspend(work)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
