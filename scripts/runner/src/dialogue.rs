//! Interactive problems: relays between solution and interactor, and records what they say.

use crate::checker::CheckerFiles;
use crate::verdict::{Ruling, Verdict};
use anyhow::Result;
use ojkit_base::process::{Finished, Limits, Resource, Running, keep_end};
use ojkit_base::terminal::stdout_bytes;
use ojkit_base::{Program, lock};
use std::io::Write;
use std::process::{ChildStdin, Stdio};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

const TRANSCRIPT_KEPT: usize = 4096;
/// How long an interactor gets for its last words, once the solution has failed.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// The least time that an interactor gets to take in one pipe's worth of text.
const LEAST_LAG: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
struct Transcript {
    /// Only the end of it, each line marked with its speaker.
    text: Vec<u8>,
    /// Who is in the middle of a line.
    speaking: Option<Speaker>,
    first_to_leave: Option<Speaker>,
    /// Since when the interactor has not taken what the solution has said.
    lags_since: Option<Instant>,
    /// Whether all of it is printed as it is said.
    is_shown: bool,
}

struct Relay {
    speaker: Speaker,
    listener: Option<ChildStdin>,
    transcript: Arc<Mutex<Transcript>>,
}

impl Relay {
    fn pass_on(&mut self, bytes: &[u8]) {
        let mut transcript = lock(&self.transcript);
        let mut marked = Vec::new();
        let unwanted = match transcript.is_shown {
            true => 0,
            false => bytes.len().saturating_sub(TRANSCRIPT_KEPT),
        };
        for line in bytes[unwanted..].split_inclusive(|&byte| byte == b'\n') {
            if transcript.speaking != Some(self.speaker) {
                marked.extend(transcript.speaking.map(|_| b'\n'));
                marked.extend(if self.speaker == Speaker::Solution {
                    b"solution:   "
                } else {
                    b"interactor: "
                });
            }
            marked.extend(line);
            transcript.speaking = (!line.ends_with(b"\n")).then_some(self.speaker);
        }
        keep_end(&mut transcript.text, &marked, TRANSCRIPT_KEPT);
        if transcript.is_shown {
            let _ = stdout_bytes(&marked);
        }
        drop(transcript);
        self.note_lag(Some(Instant::now()));
        // A listener that has left is no fault of the speaker's.
        self.listener
            .take_if(|listener| listener.write_all(bytes).is_err());
        self.note_lag(None);
    }

    fn note_lag(&self, since: Option<Instant>) {
        if self.speaker == Speaker::Solution {
            lock(&self.transcript).lags_since = since;
        }
    }
}

impl Drop for Relay {
    /// Runs before the listener's stdin closes, so the order recorded is that of cause and effect.
    fn drop(&mut self) {
        lock(&self.transcript)
            .first_to_leave
            .get_or_insert(self.speaker);
    }
}

pub fn interact(
    solution: &Program,
    interactor: &Program,
    files: &CheckerFiles,
    limits: Limits,
    is_shown: bool,
) -> Result<(Finished, Ruling)> {
    let limits = Limits {
        waiting: limits.time,
        ..limits
    };
    let patient = Limits {
        waiting: limits.time * 20,
        ..limits.for_helpers()
    };
    let mut judging = Running::start(&files.command(interactor), Stdio::piped(), patient)?;
    let mut solving = match Running::start(solution, Stdio::piped(), limits) {
        Ok(solving) => solving,
        Err(error) => return judging.abandon().and(Err(error)),
    };
    solving.talk_with(&mut judging);
    if is_shown {
        solving.copy_stderr(std::io::stderr());
        judging.copy_stderr(std::io::stderr());
    }
    let transcript = Arc::new(Mutex::new(Transcript {
        is_shown,
        ..Transcript::default()
    }));
    let relay = |speaker, listener| {
        let mut relay = Relay {
            speaker,
            listener,
            transcript: transcript.clone(),
        };
        move |bytes: &[u8]| relay.pass_on(bytes)
    };
    solving.read_stdout(relay(Speaker::Solution, judging.take_stdin()));
    judging.read_stdout(relay(Speaker::Interactor, solving.take_stdin()));
    // A solution that floods its interactor is blocked, so it uses no time of its own.
    let most_lag = LEAST_LAG.max(limits.time + limits.waiting);
    let lags = || {
        lock(&transcript)
            .lags_since
            .is_some_and(|it| it.elapsed() > most_lag)
    };
    let (failed_at, mut has_flooded, mut is_cut_off) = (OnceLock::new(), false, false);
    let (solved, judged) = std::thread::scope(|scope| {
        let judged = scope.spawn(|| {
            judging.wait(|| {
                is_cut_off = failed_at
                    .get()
                    .is_some_and(|it: &Instant| it.elapsed() > LAST_WORDS);
                is_cut_off.then_some(Resource::Time)
            });
            judging.finish()
        });
        let exceeded = solving.wait(|| {
            has_flooded = lags();
            has_flooded.then_some(Resource::Time)
        });
        let note_failure = || _ = failed_at.set(Instant::now());
        exceeded.inspect(|_| note_failure());
        let solved = solving.finish();
        if !solved.as_ref().is_ok_and(|run| run.code() == Some(0)) {
            note_failure();
        }
        (
            solved,
            judged.join().expect("watching a process does not panic"),
        )
    });
    let (solved, judged, transcript) = (solved?, judged?, lock(&transcript));

    // When one side quits, the other usually fails too. The first to leave is the cause.
    let by_interactor = files.ruling("interactor", interactor, &judged);
    let interactor_decides = by_interactor.verdict != Verdict::Accepted
        && !is_cut_off
        && transcript.first_to_leave == Some(Speaker::Interactor);
    let ruling = match Ruling::on_ending(&solved) {
        Some(_) if interactor_decides => by_interactor,
        Some(mut failure) => {
            if has_flooded {
                failure.explanation += ", as it prints far more than the interactor reads";
            }
            failure.quoting("the interactor says", &judged.stderr)
        }
        None => by_interactor,
    };
    let shown = if is_shown || ruling.verdict == Verdict::Accepted {
        &[][..]
    } else {
        &transcript.text
    };
    Ok((solved, ruling.quoting("the end of the dialogue", shown)))
}
