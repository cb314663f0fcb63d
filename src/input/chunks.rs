//! Cuts a stream into chunks of checked text that end between tokens, and counts its lines.

use super::is_blank;
use std::io::{self, ErrorKind};

/// Twice this is 10% slower for a solution whose own data nearly fits the cache.
const READ_SIZE: usize = 1 << 15;
/// Ends the text, so that a number's two words can be loaded from any place in it.
const PADDING: &str = "                 ";
pub const CTRL_Z: u8 = 0x1a;

type ReadFn<'a> = Box<dyn FnMut(&mut [u8]) -> io::Result<usize> + 'a>;

pub struct Chunks<'a> {
    read: ReadFn<'a>,
    /// The first `held` bytes are the start of a token that the last read cut in two.
    buffer: Vec<u8>,
    held: usize,
    text: String,
    /// Line ends before `text`.
    earlier_lines: u64,
    /// Whether the byte before `text` is CR, which a leading LF then completes.
    after_cr: bool,
    started: bool,
    ended: bool,
    /// What stands after `text`, if that cannot be read.
    fault: Option<&'static str>,
    /// Whether more was asked for than there is.
    exhausted: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(read: ReadFn<'a>) -> Self {
        Self {
            read,
            buffer: Vec::new(),
            held: 0,
            // The end of a line 0, so that the first line starts like any other.
            text: ["\n", PADDING].concat(),
            earlier_lines: 0,
            after_cr: false,
            started: false,
            ended: false,
            fault: None,
            exhausted: false,
        }
    }

    #[inline]
    pub fn padded(&self) -> &str {
        &self.text
    }

    #[inline]
    pub fn text(&self) -> &str {
        &self.text[..self.text.len() - PADDING.len()]
    }

    /// Why the input stopped early, once a read has got that far.
    pub fn fault(&self) -> Option<&'static str> {
        self.exhausted.then_some(self.fault?)
    }

    /// The line, from 1, that holds this offset of the text.
    pub fn line_at(&self, offset: usize) -> u64 {
        let before = &self.text.as_bytes()[..offset];
        (self.earlier_lines + line_ends(before, self.after_cr)).max(1)
    }

    /// Drops the first `used` bytes of the text, adds the next chunk, and says whether there was one.
    pub fn advance(&mut self, used: usize) -> bool {
        let dropped = &self.text.as_bytes()[..used];
        self.earlier_lines += line_ends(dropped, self.after_cr);
        self.after_cr = dropped.last().map_or(self.after_cr, |&last| last == b'\r');
        self.text.drain(..used);
        if self.ended {
            self.exhausted = true;
            return false;
        }
        let whole = self.fill();
        let mut bytes = &self.buffer[..whole];
        if !std::mem::replace(&mut self.started, true) {
            bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        }
        let (text, fault) = readable_start(bytes);
        if fault.is_some() {
            (self.fault, self.ended) = (fault, true);
        }
        self.text.truncate(self.text.len() - PADDING.len());
        self.text.push_str(text);
        self.text.push_str(PADDING);
        self.buffer.copy_within(whole..self.held, 0);
        self.held -= whole;
        true
    }

    /// Reads until a token is complete, and returns the length of the complete part.
    fn fill(&mut self) -> usize {
        loop {
            let start = self.held;
            if self.buffer.len() < start + READ_SIZE {
                self.buffer.resize(start + READ_SIZE, 0);
            }
            match (self.read)(&mut self.buffer[start..start + READ_SIZE]) {
                Ok(0) => {
                    self.ended = true;
                    return start;
                }
                Ok(length) => self.held += length,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(_) => {
                    (self.fault, self.ended) = (Some("input that cannot be read"), true);
                    return 0;
                }
            }
            let fresh = &self.buffer[start..self.held];
            if let Some(blank) = fresh.iter().rposition(|&byte| is_blank(byte)) {
                return start + blank + 1;
            }
        }
    }
}

fn is_stray_control(byte: u8) -> bool {
    (byte < b' ') & (byte.wrapping_sub(b'\t') > b'\r' - b'\t') & (byte != CTRL_Z)
}

/// The tokens before the first that is not text, and a description of that one.
fn readable_start(mut bytes: &[u8]) -> (&str, Option<&'static str>) {
    let mut fault = None;
    loop {
        // No early exit, so that the common case is vectorised.
        let stray = bytes
            .iter()
            .fold(0, |any, &b| any | u8::from(is_stray_control(b)));
        let bad = match std::str::from_utf8(bytes) {
            Ok(text) if stray == 0 => return (text, fault),
            Ok(_) => bytes.iter().take_while(|&&b| !is_stray_control(b)).count(),
            Err(error) => error.valid_up_to(),
        };
        fault = Some(match bytes[bad..] {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "UTF-16 text (save it as UTF-8)",
            [0, ..] => "a zero byte, as in UTF-16 text (save it as UTF-8)",
            [0x80..=0xff, ..] => "bytes that are not UTF-8 text",
            _ => "a control character",
        });
        let token = bytes[..bad].iter().rposition(|&byte| is_blank(byte));
        bytes = &bytes[..token.map_or(0, |blank| blank + 1)];
    }
}

/// Counts LF, CRLF and CR alike.
fn line_ends(bytes: &[u8], after_cr: bool) -> u64 {
    let ends_line = |byte, after_cr: bool| (byte == b'\r') | (byte == b'\n') & !after_cr;
    let Some((&first, rest)) = bytes.split_first() else {
        return 0;
    };
    let mut total = u64::from(ends_line(first, after_cr));
    // Blocks short enough to count in a byte, which is what vectorises well.
    for (block, before) in rest.chunks(224).zip(bytes.chunks(224)) {
        let mut ends = 0u8;
        for (&byte, &previous) in block.iter().zip(before) {
            ends += u8::from(ends_line(byte, previous == b'\r'));
        }
        total += u64::from(ends);
    }
    total
}
