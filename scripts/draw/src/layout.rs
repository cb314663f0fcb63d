//! Where lines break: learned from the samples, for each two sites that follow each other.

use crate::trace::{Key, Site, Token, Trace, is_inside, parent_of, place_of};
use ojkit::drawing::Sort;
use std::collections::BTreeMap;
use std::fmt::Write;

/// It stands for the end of the input.
const END: &str = "";

#[derive(Default)]
pub struct Layout(BTreeMap<Pair, Evidence>);

/// `after` is the outermost array that starts there, if one does.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    before: Key,
    after: Key,
}

#[derive(Default)]
struct Evidence {
    /// How often each number of line ends was seen.
    seen: BTreeMap<usize, usize>,
    /// The sites whose last value has always been the length at which the line broke.
    widths: Vec<Key>,
}

#[derive(Clone, Copy)]
enum Gap {
    LineEnds(usize),
    /// A line has as many tokens as this site says, as where a grid is read value by value.
    Width(usize),
}

impl Evidence {
    fn usual(&self) -> usize {
        let usual = self.seen.iter().max_by_key(|(_, times)| **times);
        usual.map_or(1, |(line_ends, _)| *line_ends)
    }
}

fn is_empty_array(trace: &Trace, token: &Token) -> bool {
    trace.site_of(token).sort == Sort::Array && token.magnitude() == 0
}

impl Layout {
    pub fn learn(&mut self, trace: &Trace, text: &str) {
        let lines = text.lines().enumerate();
        let mut lines =
            lines.flat_map(|(number, line)| line.split_ascii_whitespace().map(move |_| number));
        let (mut before, mut opened): (Option<&Site>, _) = (None, None);
        let (mut line, mut on_line, mut latest) = (0, 0, BTreeMap::new());
        for token in &trace.tokens {
            let site = trace.site_of(token);
            if is_empty_array(trace, token) {
                before = None;
            } else if site.sort == Sort::Array {
                opened.get_or_insert(site);
            }
            let Some(next_line) = site.is_text().then(|| lines.next()).flatten() else {
                continue;
            };
            let (line_ends, after) = (next_line - line, opened.take().unwrap_or(site));
            if let Some(before) = before.replace(site) {
                let pair = Pair {
                    before: before.key.clone(),
                    after: after.key.clone(),
                };
                let evidence = self.0.entry(pair).or_insert_with(|| Evidence {
                    widths: latest.keys().cloned().collect(),
                    ..Evidence::default()
                });
                *evidence.seen.entry(line_ends).or_default() += 1;
                (evidence.widths)
                    .retain(|key| (latest.get(key) == Some(&on_line)) == (line_ends > 0));
            }
            (line, on_line) = (next_line, if line_ends > 0 { 1 } else { on_line + 1 });
            if site.is_integer() && site.is_outermost() {
                latest.insert(site.key.clone(), token.magnitude());
            }
        }
        if let Some(before) = before {
            let pair = Pair {
                before: before.key.clone(),
                after: END.into(),
            };
            self.0.entry(pair).or_default();
        }
    }

    /// The sites after which the samples break lines by no rule that is known.
    pub fn irregular(&self) -> impl Iterator<Item = &Key> {
        let is_irregular =
            |it: &Evidence| it.seen.contains_key(&0) && it.seen.len() > 1 && it.widths.is_empty();
        self.0
            .iter()
            .filter(move |(_, it)| is_irregular(it))
            .map(|(pair, _)| &pair.before)
    }

    fn evidence(&self, before: &str, after: &str) -> Option<&Evidence> {
        self.0.get(&Pair {
            before: before.into(),
            after: after.into(),
        })
    }

    /// Whether a loop over a line of its own lies between them, which leaves an empty line.
    fn skips_a_line(&self, before: &str, after: &str) -> bool {
        let breaks = |before, after| {
            self.evidence(before, after)
                .is_some_and(|it| it.usual() > 0)
        };
        self.0.iter().any(|(pair, evidence)| {
            let is_row =
                pair.before == pair.after && evidence.usual() == 0 && evidence.seen.len() == 1;
            is_row && breaks(before, &pair.after) && breaks(&pair.after, after)
        })
    }

    fn line_ends(&self, before: &Site, after: &Site) -> usize {
        let (from, to) = (&before.key, &after.key);
        if let Some(evidence) = self.evidence(from, to) {
            return evidence.usual();
        }
        if self.skips_a_line(from, to) {
            return 2;
        }
        // The samples lack this pair, but may show either of them beside another, in one role.
        let is_repeat = |pair: &Pair| {
            pair.before == pair.after
                || parent_of(&pair.before).is_some()
                    && parent_of(&pair.before) == parent_of(&pair.after)
        };
        let pair = Pair {
            before: from.clone(),
            after: to.clone(),
        };
        let mut others = self
            .0
            .iter()
            .filter(|(other, _)| !is_repeat(other) && !is_repeat(&pair));
        let alike = others.clone().find(|(other, _)| other.after == *to);
        if let Some((_, evidence)) =
            alike.or_else(|| others.find(|(other, _)| other.before == *from))
        {
            return evidence.usual();
        }
        let starts_an_element = parent_of(to).is_some() && to.ends_with(".0");
        let is_plain_list = from == to && after.sort != Sort::Word;
        let is_new_line = place_of(from) != place_of(to)
            || after.is_first()
            || from == to && after.is_outermost()
            || after.sort == Sort::Array
            || parent_of(from) != parent_of(to)
            || starts_an_element && !is_plain_list
            || after.sort == Sort::Word && after.is_outermost();
        usize::from(is_new_line)
    }

    /// `known` has the sites of the arrays that are empty here.
    pub fn render(&self, trace: &Trace, known: &[Site]) -> String {
        let count = trace.sites.len();
        let last_field = |array: &Site| {
            let all = known.iter().chain(&trace.sites);
            all.filter(|it| is_inside(&it.key, &array.key) && it.is_text())
                .max_by_key(|it| &it.key)
        };
        // After an empty array, the text goes on as after a full one.
        let stand_ins: Vec<_> = trace
            .sites
            .iter()
            .map(|site| last_field(site).unwrap_or(site))
            .collect();
        let is_row = |array: usize| {
            let field = stand_ins[array];
            let is_list = *field.key == format!("{}.0", trace.sites[array].key);
            let is_inner = |site: &Site| is_inside(&site.key, &trace.sites[array].key);
            !known.iter().chain(&trace.sites).any(is_inner)
                || is_list && self.line_ends(field, field) == 0
        };
        let rows: Vec<_> = (0..count).map(is_row).collect();
        let gap = |before: usize, after: usize| {
            let (before, after) = (stand_ins[before], &trace.sites[after]);
            let varied = self
                .evidence(&before.key, &after.key)
                .filter(|it| it.seen.len() > 1);
            let is_width =
                |site: &Site| varied.is_some_and(|it| it.widths.last() == Some(&site.key));
            let width = trace.sites.iter().position(is_width);
            width.map_or_else(|| Gap::LineEnds(self.line_ends(before, after)), Gap::Width)
        };
        let (mut gaps, mut latest) = (vec![None; count * count], vec![0; count]);
        let (mut text, mut before, mut opened, mut on_line) = (String::new(), None, None, 0);
        for token in &trace.tokens {
            let (site, is_empty) = (trace.site_of(token), is_empty_array(trace, token));
            if site.sort == Sort::Array {
                opened.get_or_insert(token.site);
            }
            if !site.is_text() && !is_empty {
                continue;
            }
            let after = opened.take().unwrap_or(token.site);
            if let Some(before) = before.replace(token.site) {
                let line_ends =
                    match *gaps[before * count + after].get_or_insert_with(|| gap(before, after)) {
                        Gap::LineEnds(line_ends) => line_ends,
                        Gap::Width(site) => usize::from(latest[site] == on_line),
                    };
                match line_ends {
                    0 if !is_empty => text.push(' '),
                    1.. if !is_empty || rows[token.site] => {
                        text.extend(std::iter::repeat_n('\n', line_ends));
                        on_line = 0;
                    }
                    _ => {}
                }
            }
            if !is_empty {
                let _ = write!(text, "{}", token.value);
                (latest[token.site], on_line) = (token.integer().unwrap_or(0), on_line + 1);
            }
        }
        let last = before.map_or(END, |site| &stand_ins[site].key);
        let lacks_a_line = self.evidence(last, END).is_none() && self.skips_a_line(last, END);
        text + if lacks_a_line { "\n\n" } else { "\n" }
    }
}
