//! Sums a scored run up, and holds it against the earlier ones.

use ojkit_base::{printable, shown};
use ojkit_problems::Goal;
use ojkit_runner::Score;
use ojkit_workflow::scores::{Entry, Past, Scores};
use std::cmp::Ordering;

const WORST_SHOWN: usize = 5;

pub fn summary(scores: &Scores) -> String {
    let lines = [
        ("score:", total(scores)),
        (
            "last run:",
            against(scores, |past| &past.last).map(|it| it + &change(scores)),
        ),
        (
            "best:",
            against(scores, |past| &past.best).map(|it| it + &mean_percent(scores)),
        ),
        ("worst:", worst(scores)),
        ("outputs:", Some(shown(&scores.outputs()))),
    ];
    let lines = lines.map(|(label, text)| text.map(|text| format!("{label:10}{text}")));
    Vec::from_iter(lines.into_iter().flatten()).join("\n")
}

fn total(scores: &Scores) -> Option<String> {
    let passed = scores.entries.iter().filter_map(|it| it.score.as_ref());
    let count = Some(passed.clone().count()).filter(|&count| count > 0)?;
    let mean = passed.clone().map(Score::value).sum::<f64>() / count as f64;
    let part = match scores.entries.len() {
        all if all == count => String::new(),
        all => format!(", of the {count} in {all} that passed"),
    };
    let better = match scores.goal {
        Goal::Max => "higher",
        Goal::Min => "lower",
    };
    Some(format!(
        "{} in total, {mean:.2} on average{part}; {better} is better",
        Score::total(passed)
    ))
}

/// `Greater` if the first is better. A failure is the worst.
fn compare(own: &Option<Score>, other: &Option<Score>, goal: Goal) -> Ordering {
    match (own, other) {
        (Some(own), Some(other)) => own.against(other, goal),
        _ => own.is_some().cmp(&other.is_some()),
    }
}

/// `None` if no input has been run before.
fn against(scores: &Scores, earlier: fn(&Past) -> &Option<Score>) -> Option<String> {
    let order = |entry: &Entry| {
        Some(compare(
            &entry.score,
            earlier(scores.past(entry)?),
            scores.goal,
        ))
    };
    let orders = Vec::from_iter(scores.entries.iter().filter_map(order));
    let [better, same, worse] = [Ordering::Greater, Ordering::Equal, Ordering::Less]
        .map(|wanted| orders.iter().filter(|&&it| it == wanted).count());
    let new = match scores.entries.len() - orders.len() {
        0 => String::new(),
        new => format!(", {new} new"),
    };
    (!orders.is_empty()).then(|| format!("{better} better, {worse} worse, {same} the same{new}"))
}

fn change(scores: &Scores) -> String {
    let pairs = scores.entries.iter().filter_map(|entry| {
        Some((
            entry.score.as_ref()?.value(),
            scores.past(entry)?.last.as_ref()?.value(),
        ))
    });
    let part = match pairs.clone().count() {
        count if count == scores.entries.len() => String::new(),
        count => format!(" of the {count} that passed both times"),
    };
    let sums = pairs.reduce(|a, b| (a.0 + b.0, a.1 + b.1));
    let percent = sums.map(|(now, before)| 100.0 * (now / before - 1.0));
    String::from_iter(percent.map(|it| format!("; the total{part} changes by {it:+.2}%")))
}

fn mean_percent(scores: &Scores) -> String {
    let all = Vec::from_iter(scores.entries.iter().filter_map(|it| scores.percent(it)));
    match all.len() {
        0 => String::new(),
        count => format!(
            "; {:.2}% of it on average",
            all.iter().sum::<f64>() / count as f64
        ),
    }
}

/// The failures, and then those furthest behind their best. If none is behind, it goes by the scores.
fn worst(scores: &Scores) -> Option<String> {
    let percent = |entry: &Entry| {
        entry
            .score
            .as_ref()
            .map_or(Some(0.0), |_| scores.percent(entry))
    };
    let behind = |entry: &Entry| percent(entry).unwrap_or(100.0).min(100.0);
    let mut entries = Vec::from_iter(&scores.entries);
    entries.sort_by(|a, b| {
        (behind(a).total_cmp(&behind(b))).then_with(|| compare(&a.score, &b.score, scores.goal))
    });
    let describe = |entry: &&Entry| {
        let how = match &entry.score {
            None => "failed".into(),
            Some(_) if behind(entry) < 100.0 => format!("{:.2}%", behind(entry)),
            Some(score) => score.to_string(),
        };
        format!("{} ({how})", printable(entry.case.as_bytes()))
    };
    let described = Vec::from_iter(entries.iter().take(WORST_SHOWN).map(describe));
    (entries.len() > 1).then(|| described.join(", "))
}
