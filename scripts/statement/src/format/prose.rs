//! A format that is told in sentences: "Each of the next m lines contains two integers u and v".

use super::kinds::Kinds;
use super::{Part, rows};
use crate::formula::{self, Name, Relation, Term};
use crate::layout::{Sort, Variable};
use crate::page::{Sentence, pattern};
use itertools::Itertools;
use regex_lite::Regex;
use std::sync::LazyLock;

const MOST_STEPS: usize = 20;

struct Grammar {
    remark: Regex,
    ordinal: Regex,
    aside: Regex,
    tells: Regex,
    description: Regex,
    lines: Regex,
    values: Regex,
    bare_names: Regex,
    joint: Regex,
    cases: Regex,
    arm: Regex,
}

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let adjectives = "single|only|more|other|distinct|different|unique|pairwise|positive|non-?negative|non-?zero|non-?empty|natural|\
        real|even|odd|prime|binary|space-?separated|space|separated|lowercase|uppercase|capital|english|latin|integer|decimal";
    let nouns = "inter?gers?|numbers?|values?|elements|strings?|words?|characters?|symbols?|letters?|digits?";
    Grammar {
        remark: pattern(r" ?\(([^()]*)\)"),
        ordinal: pattern(r"# ?-? ?(?:th|st|nd|rd)\b|\b(?:line|edge|row|query) #"),
        aside: pattern(
            r"^(?:it is guar|it's guar|note\b|the (?:total )?sum|additional|if\b|all\b|no\b|each character|the string)",
        ),
        tells: pattern(
            r"\b(?:lines?|rows?|follow\w*|then|next|input|first|second|third|last|nth|each|every|test ?case|contains?|given|by)\b",
        ),
        description: pattern(
            r" ?[—–]| -+ |,? (?:where|which (?:is|are|den|rep|desc|ind|mean)|denoting|representing|indicating|meaning)",
        ),
        lines: pattern(
            r"(?:(consists? of|contains?|by|has|takes) (?:exactly )?)?(#) (?:(?:more|following|next|subsequent|other) )?(lines?|rows|queries|edges|operations)\b",
        ),
        values: pattern(&format!(
            r"(?:(#|\bone|\ban?) )?(?:\b(?:{adjectives}),? )*\b({nouns})\b(?:( of [a-z ]*?)?[ :,]*((?:#&)+)|( of)\b)?"
        )),
        bare_names: pattern(
            r"\b(?:contains?|containing|consists? of|given|form|with)\b[a-z ]*?[ :]+((?:#&)+)",
        ),
        joint: pattern(r"^[ ,]*(?:and |then |followed by )*(?:the )?$"),
        cases: pattern(
            r"(?:number|amount) of (?:[a-z]+ )?(?:test|cases|data ?sets|sets of|input|scenarios)|# test ?cases",
        ),
        arm: pattern(r"\b(?:if|when|for) (%)"),
    }
});

#[derive(Clone)]
enum Step {
    /// The loop over the cases, which lasts to the end.
    Cases(Term),
    Lines(Term),
    Values(Vec<Part>),
    Arm(Part),
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// It ends the repeat before it, once that has a body.
    Follows,
    Nests,
    Skipped,
}

/// The shape without what stands in brackets, and those remarks.
pub fn without_remarks(shape: &str) -> (String, Vec<&str>) {
    let remarks = GRAMMAR
        .remark
        .captures_iter(shape)
        .filter_map(|it| Some(it.get(1)?.as_str()));
    (
        GRAMMAR.remark.replace_all(shape, "").into(),
        remarks.collect(),
    )
}

/// Where "two integers u and v — the ends of a road" starts to describe.
pub fn head_of(text: &str) -> usize {
    GRAMMAR
        .description
        .find(text)
        .map_or(text.len(), |it| it.start())
}

/// The plain reading first, then those that differ from it in one or two steps.
pub fn drafts(sentences: &[Sentence], kinds: &Kinds) -> Vec<Vec<Part>> {
    let mut steps = Vec::new();
    for place in 0..sentences.len() {
        add_steps(sentences, place, &mut steps);
    }
    steps.truncate(MOST_STEPS);
    let others =
        (0..steps.len()).cartesian_product([Choice::Follows, Choice::Nests, Choice::Skipped]);
    let others = others
        .filter(|&(at, choice)| steps[at].1 != choice && !matches!(steps[at].0, Step::Cases(_)));
    let bodies = Vec::from_iter(
        kinds
            .in_sentences()
            .into_iter()
            .chain([vec![Part::value(Name::plain("s"))]]),
    );
    let mut drafts = Vec::new();
    for changes in others.powerset().take_while(|it| it.len() <= 2) {
        let mut steps = steps.clone();
        changes
            .into_iter()
            .for_each(|(at, choice)| steps[at].1 = choice);
        drafts.extend(bodies.iter().map(|body| assemble(&steps, body)));
    }
    drafts.retain(|it| !it.is_empty());
    drafts
}

/// `fallback` is for lines of which no sentence tells the values.
fn assemble(steps: &[(Step, Choice)], fallback: &[Part]) -> Vec<Part> {
    let mut open = vec![(Step::Cases(Term::Dots), Vec::new())];
    let close = |open: &mut Vec<(Step, Vec<Part>)>| {
        let Some((step @ (Step::Cases(_) | Step::Lines(_)), body)) = open.pop() else {
            return;
        };
        let body = if body.is_empty() {
            fallback.into()
        } else {
            body
        };
        let is_loop =
            matches!(step, Step::Cases(_)) || body.iter().any(|it| matches!(it, Part::Arm { .. }));
        if let (Step::Cases(count) | Step::Lines(count), Some((_, parent))) =
            (step, open.last_mut())
        {
            parent.push(Part::repeat(count, body, is_loop));
        }
    };
    for (step, choice) in steps
        .iter()
        .filter(|(_, choice)| *choice != Choice::Skipped)
    {
        let ends = |body: &[Part]| {
            *choice == Choice::Follows && (!body.is_empty() || matches!(step, Step::Lines(_)))
        };
        while open
            .last()
            .is_some_and(|(last, body)| matches!(last, Step::Lines(_)) && ends(body))
        {
            close(&mut open);
        }
        match (step, open.last_mut()) {
            (Step::Values(parts), Some((_, body))) => body.extend(parts.clone()),
            (Step::Arm(arm), Some((_, body))) => body.push(arm.clone()),
            _ => open.push((step.clone(), Vec::new())),
        }
    }
    while open.len() > 1 {
        close(&mut open);
    }
    open.swap_remove(0).1
}

fn add_steps(sentences: &[Sentence], place: usize, steps: &mut Vec<(Step, Choice)>) {
    let (grammar, sentence) = (&*GRAMMAR, &sentences[place]);
    let mut text = grammar
        .ordinal
        .replace_all(&without_remarks(&sentence.shape).0, "nth")
        .into_owned();
    let condition = grammar
        .arm
        .captures(&text)
        .and_then(|it| tag_in(sentence.relations(&it[1]).next()?));
    let is_arm = condition.is_some() && text.starts_with("if ");
    if !is_arm && (grammar.aside.is_match(&text) || !grammar.tells.is_match(&text)) {
        return;
    }
    let has_cases = steps.iter().any(|(it, _)| matches!(it, Step::Cases(_)));
    let lines = grammar
        .lines
        .captures(&text[..head_of(&text)])
        .and_then(|it| {
            let is_summary = it.get(1).is_some() && text.contains("case") || text.contains("cases");
            Some((
                sentence.terms(&it[2])?.pop()?,
                it.get(2)?.start()..it.get(3)?.end(),
                is_summary,
            ))
        });
    if let Some((count, range, is_summary)) = lines {
        let is_repeated =
            matches!(steps.last(), Some((Step::Lines(last), Choice::Follows)) if *last == count);
        let choice = if is_summary || is_repeated {
            Choice::Skipped
        } else {
            Choice::Follows
        };
        steps.push((Step::Lines(count), choice));
        text.replace_range(range, "lines");
    }
    let mut parts = values(&sentences[place..], &text, head_of(&text));
    parts.iter_mut().for_each(|it| it.bring_in(Some(place)));
    let last = steps.iter().rev().find_map(|(step, _)| {
        if let Step::Values(it) = step {
            Some(it)
        } else {
            None
        }
    });
    let count = match if parts.is_empty() {
        last.map_or(&[][..], |it| it)
    } else {
        &parts
    } {
        [Part::Value(first), ..] if !has_cases && grammar.cases.is_match(&sentence.shape) => {
            Some(first.name.clone())
        }
        _ => None,
    };
    match condition.filter(|_| is_arm) {
        Some((kind, tag)) => steps.push((
            Step::Arm(Part::Arm {
                kind,
                tag,
                body: parts,
            }),
            Choice::Nests,
        )),
        None if parts.is_empty() => {}
        None => steps.push((Step::Values(parts), Choice::Follows)),
    }
    steps.extend(count.map(|it| (Step::Cases(Term::Name(it)), Choice::Follows)));
}

/// Of `t = 1`.
fn tag_in(tex: &str) -> Option<(Name, String)> {
    let chain = formula::chains(tex, &[])?
        .pop()
        .filter(|it| it.relations == [Relation::Equal])?;
    Some((
        chain.lists[0][0].name()?.clone(),
        chain.lists[1][0].number()?.to_string(),
    ))
}

/// What `text`, which is the first sentence's, brings in before its description starts at `head`.
fn values(sentences: &[Sentence], text: &str, head: usize) -> Vec<Part> {
    let (grammar, sentence) = (&*GRAMMAR, &sentences[0]);
    let (mut parts, mut end) = (Vec::new(), None);
    for found in grammar.values.captures_iter(&text[..head]) {
        let (whole, noun) = (found.get(0).map_or(0..0, |it| it.range()), &found[2]);
        let terms = |group| found.get(group).and_then(|it| sentence.terms(it.as_str()));
        let names = terms(4)
            .filter(|all| {
                all.iter()
                    .all(|it| matches!(it, Term::Name(_) | Term::Dots))
            })
            .unwrap_or_default();
        let count = terms(1)
            .and_then(|mut it| it.pop())
            .or((!noun.ends_with('s')).then_some(Term::Number(1)));
        if end.is_some_and(|end| !grammar.joint.is_match(&text[end..whole.start])) {
            break;
        }
        let is_word = ["string", "word", "char", "symbol", "letter"]
            .iter()
            .any(|it| noun.starts_with(it));
        let is_about = found.get(3).or(found.get(5)).is_some();
        // "The number of lines" is no value.
        if !is_word && is_about && names.is_empty() || count.is_none() && names.is_empty() {
            continue;
        }
        let names = if is_word && is_about {
            Vec::new()
        } else {
            names
        };
        let mut new = declared(
            count,
            names,
            mentioned(sentences, &text[whole.end..], is_word),
        );
        if let (true, [Part::Value(it)]) = (is_word, &mut new[..]) {
            it.sort = Sort::Word;
        }
        parts.extend(new);
        end = Some(found.get(4).or(found.get(2)).map_or(0, |it| it.end()));
    }
    let bare = || sentence.terms(&grammar.bare_names.captures(&text[..head])?[1]);
    if parts.is_empty() {
        rows::fold(&bare().unwrap_or_default())
    } else {
        parts
    }
}

/// Names that values may have which the sentence has only counted so far.
fn mentioned(sentences: &[Sentence], rest: &str, is_word: bool) -> Vec<Name> {
    let listed = sentences[0].terms(rest).unwrap_or_default();
    let formulas = sentences
        .iter()
        .take(2)
        .flat_map(|it| it.relations(&it.shape));
    let chains = formulas.flat_map(|it| formula::chains(it, &[]).unwrap_or_default());
    let bounded = chains.flat_map(|it| {
        it.lists[usize::from(it.lists.len() > 2)..(it.lists.len() - 1).max(1)].concat()
    });
    let names = bounded.chain(listed).filter_map(|term| match term {
        Term::Bars(inner) if is_word => inner.name().cloned(),
        _ => term
            .name()
            .filter(|it| !is_word || !it.indices.is_empty())
            .cloned(),
    });
    let names = names.filter(|it| !["i", "j"].contains(&it.base.as_str()));
    names.chain(is_word.then(|| Name::plain("s"))).collect()
}

fn declared(count: Option<Term>, mut names: Vec<Term>, mentioned: Vec<Name>) -> Vec<Part> {
    let Some(count) = count else {
        return rows::fold(&names);
    };
    match count.number() {
        Some(wanted @ ..=9) if !names.contains(&Term::Dots) => {
            for name in mentioned.iter().cloned().map(Term::Name) {
                names.extend((!names.contains(&name)).then_some(name));
            }
            if names.len() as i128 >= wanted {
                return rows::fold(&names[..wanted.max(0) as usize]);
            }
        }
        _ => {}
    }
    let listed = names.iter().filter_map(Term::name);
    let name = listed
        .chain(mentioned.iter().filter(|it| !it.indices.is_empty()))
        .next();
    let base = name.map_or(
        if mentioned.last() == Some(&Name::plain("s")) {
            "s"
        } else {
            "a"
        },
        |it| &it.base,
    );
    let body = vec![Part::Value(Variable {
        name: Name::plain(base),
        ..Variable::default()
    })];
    match &rows::fold(&names)[..] {
        [
            Part::Repeat {
                first, body: row, ..
            },
        ] if row.len() == 1 => vec![Part::Repeat {
            first: first.clone(),
            count,
            body,
            is_loop: false,
        }],
        all @ [.., Part::Repeat { .. }] => all.into(),
        _ => vec![Part::repeat(count, body, false)],
    }
}
