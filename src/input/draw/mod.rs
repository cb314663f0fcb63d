//! A drawing run: each read makes its value up, and writes it into a trace for `judge`. The value
//! then goes through the read's usual checks. docs/architecture.md has the formats.
//!
//! A site is one value in the source: a call of `read!`, and a path through its arrays and tuples.

mod collections;
mod graphs;
mod hooks;
mod numbers;
mod plan;
mod stated;
mod values;
mod words;

pub use collections::Elements;

use super::Input;
use crate::drawing::{Ending, Guess, Lack, Phase, Setting, Sort};
use plan::{Given, Plan};
use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};
use std::fs::File;
use std::io::{self, Read, Write as _};
use std::iter::repeat;
use std::panic::Location;
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::{Duration, Instant};
use values::{Random, Span};

/// What follows a broken constraint is of use only while it reads.
const PATIENCE_AFTER_A_FAULT: Duration = Duration::from_millis(200);

/// It is shared with the thread that watches for a program that hangs.
static DRAWER: Mutex<Option<Drawer>> = Mutex::new(None);

fn with_drawer<T>(work: impl FnOnce(&mut Drawer) -> T) -> T {
    let mut drawer = DRAWER.lock().unwrap_or_else(PoisonError::into_inner);
    work(drawer.as_mut().expect("the drawing has started"))
}

#[derive(Default)]
struct Site {
    key: String,
    setting: Setting,
    guess: Arc<Guess<usize>>,
    /// Where its given values are, the next one last.
    given: Vec<usize>,
    /// The values that a form has settled for its next reads, likewise.
    settled: Vec<i128>,
    phases: Vec<Phase>,
    /// Its number in the trace and a blank, from its first read on.
    label: String,
    reads: usize,
    last: Option<i128>,
}

struct Drawer {
    plan: Plan,
    next_given: usize,
    random: Random,
    place: &'static Location<'static>,
    /// The address of `place`, then the next value's ordinal at each depth.
    path: Vec<usize>,
    sites_by_path: BTreeMap<Vec<usize>, usize>,
    /// Of the elements being read, from the outermost.
    positions: Vec<values::Position>,
    recent: [i128; 8],
    /// The letters of each, by how the source spells it.
    alphabets: BTreeMap<String, Arc<[char]>>,
    marks: words::Marks,
    /// How often the element that is being read has been taken back.
    retries: usize,
    last_site: Option<usize>,
    named_sites: usize,
    /// What `is_empty` has said since the last value.
    has_more: Option<bool>,
    /// For each `require!`: the values before its last call, and its calls since the last value.
    conditions: BTreeMap<usize, (usize, usize)>,
    has_fault: bool,
    values: usize,
    /// When the watching thread last saw `values` change, and to what.
    last_seen: (Instant, usize),
    bytes: usize,
    /// Drawn, and yet to be read.
    text: String,
    trace: String,
    file: File,
}

/// Ends the trace when it is dropped, also by a panic.
pub struct Drawing(());

impl Drop for Drawing {
    fn drop(&mut self) {
        if let Some(mut drawer) = DRAWER.lock().unwrap_or_else(PoisonError::into_inner).take() {
            drawer.note_now(format_args!("end {:?}", Ending::Returned));
        }
    }
}

/// Stands in for stdin, which only a read that cannot be drawn gets to.
struct NoText;

impl Read for NoText {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        with_drawer(|drawer| drawer.stop(Ending::WantsText))
    }
}

/// If `judge` has asked for it. A reader starts one drawing after another.
pub fn start(input: &mut Input) -> Option<Drawing> {
    let folder = std::path::PathBuf::from(std::env::var_os("OJKIT_DRAW")?);
    let mut file = File::create(folder.join("trace")).ok()?;
    let plan = std::fs::read_to_string(folder.join("plan")).ok();
    let Some(plan) = plan.and_then(|text| Plan::parse(&text)) else {
        let _ = writeln!(file, "end {:?}", Ending::UnknownPlan);
        std::process::exit(0);
    };
    *DRAWER.lock().ok()? = Some(Drawer {
        next_given: 0,
        random: Random(plan.seed),
        plan,
        place: Location::caller(),
        path: Vec::new(),
        sites_by_path: BTreeMap::new(),
        positions: Vec::new(),
        recent: [0; 8],
        alphabets: BTreeMap::new(),
        marks: words::Marks::default(),
        retries: 0,
        last_site: None,
        named_sites: 0,
        has_more: None,
        conditions: BTreeMap::new(),
        has_fault: false,
        values: 0,
        last_seen: (Instant::now(), 0),
        bytes: 0,
        text: String::new(),
        trace: String::new(),
        file,
    });
    input.reader = Some(Box::new(NoText));
    input.checks.is_drawn = true;
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| drop(std::thread::spawn(watch)));
    Some(Drawing(()))
}

/// Saves the trace of a program that may be killed, and ends one that has stopped reading.
fn watch() {
    loop {
        std::thread::sleep(Duration::from_millis(20));
        if let Some(drawer) = &mut *DRAWER.lock().unwrap_or_else(PoisonError::into_inner) {
            drawer.flush();
            let patience = match drawer.has_fault {
                true => PATIENCE_AFTER_A_FAULT,
                false => drawer.plan.patience,
            };
            let (since, values) = drawer.last_seen;
            if drawer.values != values {
                drawer.last_seen = (Instant::now(), drawer.values);
            } else if since.elapsed() > patience {
                drawer.stop(Ending::Idle);
            }
        }
    }
}

impl Drawer {
    fn flush(&mut self) {
        let _ = self.file.write_all(self.trace.as_bytes());
        self.trace.clear();
    }

    fn note(&mut self, line: impl Display) {
        let _ = write!(self.trace, "{line}");
        self.end_line();
    }

    fn end_line(&mut self) {
        self.trace.push('\n');
        if self.trace.len() > self.plan.buffer {
            self.flush();
        }
    }

    fn note_now(&mut self, line: impl Display) {
        self.note(line);
        self.flush();
    }

    fn stop(&mut self, ending: Ending) -> ! {
        self.stop_with(ending, "")
    }

    fn stop_with(&mut self, ending: Ending, details: &str) -> ! {
        self.note_now(format_args!("end {ending:?} {details}"));
        std::process::exit(0)
    }

    fn stop_for_room(&mut self, site: usize, reason: impl Display) -> ! {
        let label = &self.plan.sites[site].label;
        self.stop_with(Ending::NoRoom, &format!("{label}{reason}"))
    }

    fn move_to(&mut self, place: &'static Location<'static>) {
        self.place = place;
        self.path.clear();
        self.path.extend([place as *const _ as usize, 0]);
        self.positions.clear();
    }

    /// The site of the next value, which then counts as passed.
    fn next_site(&mut self) -> usize {
        let site = self.coming_site();
        *self.ordinal() += 1;
        site
    }

    fn coming_site(&mut self) -> usize {
        let site = self.sites_by_path.get(&self.path).copied();
        site.unwrap_or_else(|| {
            let ordinals: Vec<_> = self.path[1..].iter().map(usize::to_string).collect();
            let site = self.site(format!("{}#{}", self.place, ordinals.join(".")));
            self.sites_by_path.insert(self.path.clone(), site);
            site
        })
    }

    /// Of the next value, in its call or its element.
    fn ordinal(&mut self) -> &mut usize {
        self.path.last_mut().expect("`read!` tells its place")
    }

    fn site(&mut self, key: String) -> usize {
        let sites = &mut self.plan.sites;
        sites
            .iter()
            .position(|it| it.key == key)
            .unwrap_or_else(|| {
                sites.push(Site {
                    key,
                    setting: self.plan.usual,
                    ..Site::default()
                });
                sites.len() - 1
            })
    }

    fn describe(&mut self, site: usize, name: &str, sort: Sort, span: Span, lack: Lack) {
        let Site { key, label, .. } = &mut self.plan.sites[site];
        if label.is_empty() {
            *label = format!("{} ", self.named_sites);
            self.named_sites += 1;
            let (Span { least, most }, name) = (span, on_one_line(name));
            let line = format!("site {sort:?} {lack:?} {least} {most} {name}\t{key}");
            self.note(line);
        }
    }

    /// The site's next given value. Those of other sites before it are passed over, so that the
    /// rest stays in step when a length has changed.
    fn take_given(&mut self, site: usize) -> Given {
        if let Some(tokens) = &mut self.plan.verbatim {
            return match tokens.pop() {
                Some(token) => Given::Verbatim(token),
                None => self.stop(Ending::RanOut),
            };
        }
        if self.retries > 0 {
            return self.given_for_a_retry(site);
        }
        while let Some(at) = self.plan.sites[site].given.pop() {
            if at >= self.next_given {
                self.next_given = at + 1;
                return std::mem::take(&mut self.plan.given[at]);
            }
        }
        Given::Nothing
    }

    /// What `take_given` will give for so many reads.
    fn coming_given(&self, site: usize, count: usize) -> Vec<Given> {
        let places = self.plan.sites[site].given.iter().rev();
        let given = places.filter(|&&at| at >= self.next_given);
        let given = given.map(|&at| self.plan.given[at].clone());
        given.chain(repeat(Given::Nothing)).take(count).collect()
    }

    fn make_room(&mut self, values: usize, bytes: usize) {
        if self.values.saturating_add(values) > self.plan.most_values
            || self.bytes.saturating_add(bytes) > self.plan.most_bytes
        {
            self.stop(Ending::TooLarge);
        }
    }

    /// Writes a value into the trace alone.
    fn record(&mut self, site: usize, value: &str) {
        self.make_room(1, 0);
        self.values += 1;
        self.trace += &self.plan.sites[site].label;
        self.trace += value;
        self.end_line();
    }

    fn emit_integer(&mut self, site: usize, value: i128) {
        // Printing 128 bits is slow.
        match i64::try_from(value) {
            Ok(short) => self.emit(site, short),
            Err(_) => self.emit(site, value),
        }
    }

    /// Writes a value into the trace, and into the text that the read will take.
    fn emit(&mut self, site: usize, value: impl Display) {
        let mut text = std::mem::take(&mut self.text);
        let start = text.len();
        let _ = write!(text, "{value}");
        self.record(site, &text[start..]);
        text.push(' ');
        self.bytes += text.len() - start;
        (self.text, self.last_site, self.has_more) = (text, Some(site), None);
    }

    /// The run goes on, so that one run finds each fault of a long loop. After a wrong count it
    /// might never end.
    fn note_unmet(&mut self, condition: &str, repeats: usize, is_first_call: bool) {
        let (place, condition) = (self.place, on_one_line(condition));
        self.note(format_args!("unmet {repeats} {condition}\t{place}"));
        self.has_fault = true;
        let last = self.last_site.map(|site| &self.plan.sites[site].setting);
        if is_first_call && self.plan.gives_up_early
            || last.map_or(true, |setting| setting.is_decisive)
        {
            self.stop(Ending::Unmet);
        }
    }
}

fn on_one_line(code: &str) -> String {
    code.replace(['\n', '\t'], " ")
}
