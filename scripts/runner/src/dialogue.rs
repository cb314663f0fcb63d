//! Interactive problems: relays between solution and interactor, and records what they say.

use crate::checker::CheckerFiles;
use crate::verdict::{Ruling, Verdict};
use anyhow::Result;
use ojkit_base::process::{Finished, Limits, Running, keep_end};
use ojkit_base::{Program, lock};
use std::io::Write;
use std::process::{ChildStdin, Stdio};
use std::sync::{Arc, Mutex};

const TRANSCRIPT_KEPT: usize = 4096;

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
        for line in bytes[bytes.len().saturating_sub(TRANSCRIPT_KEPT)..]
            .split_inclusive(|&byte| byte == b'\n')
        {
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
        drop(transcript);
        // A listener that has left is no fault of the speaker's.
        self.listener
            .take_if(|listener| listener.write_all(bytes).is_err());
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
    let transcript = Arc::new(Mutex::new(Transcript::default()));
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
    let (solved, judged) = std::thread::scope(|scope| {
        let judged = scope.spawn(|| judging.finish());
        (
            solving.finish(),
            judged.join().expect("watching a process does not panic"),
        )
    });
    let (solved, judged, transcript) = (solved?, judged?, lock(&transcript));

    // When one side quits, the other usually fails too. The first to leave is the cause.
    let by_interactor = files.ruling("interactor", interactor, &judged);
    let interactor_decides = by_interactor.verdict != Verdict::Accepted
        && transcript.first_to_leave == Some(Speaker::Interactor);
    let ruling = match Ruling::on_ending(&solved) {
        Some(_) if interactor_decides => by_interactor,
        Some(failure) => failure.quoting("the interactor says", &judged.stderr),
        None => by_interactor,
    };
    let shown = if ruling.verdict == Verdict::Accepted {
        &[][..]
    } else {
        &transcript.text
    };
    Ok((solved, ruling.quoting("the end of the dialogue", shown)))
}
