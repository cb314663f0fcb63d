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
    /// For work that prints as it goes. A total of 0, for one that is not known, shows no bar.
    pub fn new(total: u64) -> Self {
        Self::styled("{bar:30} {pos}/{len} {elapsed}", Some(total))
    }

    /// For work that would be silent, so it also writes lines into a pipe.
    pub fn counting(what: &'static str, total: Option<u64>) -> Self {
        let mut progress =
            total.map_or_else(|| Self::styled("{pos} {msg} {elapsed}", None), Self::new);
        progress.bar.set_message(what);
        progress.next_line =
            (!std::io::stderr().is_terminal()).then(|| Duration::from_secs(1).into());
        progress
    }

    fn styled(template: &str, total: Option<u64>) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style),
            next_line: None,
        }
    }

    pub fn advance(&self) {
        let (bar, elapsed) = (&self.bar, self.bar.elapsed());
        if bar.is_hidden() && elapsed > LONG_RUN && bar.length() != Some(0) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(1);
        if let Some(mut next_line) = self.next_line.as_ref().map(crate::lock)
            && elapsed >= *next_line
        {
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
