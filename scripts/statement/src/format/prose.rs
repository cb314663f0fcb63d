//! A format that is told in sentences: "Each of the next m lines contains two integers u and v".

use super::kinds::Kinds;
use super::{Part, rows};
use crate::formula::{self, Name, Term};
use crate::layout::{Sort, Variable};
use crate::page::{Sentence, pattern};
use itertools::{Itertools, chain, iproduct};
use regex_lite::Regex;
use std::sync::LazyLock;

const MOST_STEPS: usize = 20;

struct Grammar {
    remark: Regex,
    ordinal: Regex,
    /// Whether a sentence may bring values in.
    aside: Regex,
    tells: Regex,
    /// Where it starts to describe them.
    description: Regex,
    lines: Regex,
    /// A count, a noun, what that is of, and names.
    values: Regex,
    word: Regex,
    bare_names: Regex,
    /// What may stand between two matches of `values`.
    joint: Regex,
    cases: Regex,
}

#[rustfmt::skip]
static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar {
    remark: pattern(r" ?\(([^()]*)\)"),
    ordinal: pattern(r"# ?-? ?(?:th|st|nd|rd)\b|\b(?:line|edge|row|query) #"),
    aside: pattern(r"^(?:it is guar|it's guar|note\b|the (?:total )?sum|additional|if\b|all\b|no\b|each character|the string)"),
    tells: pattern(r"\b(?:lines?|rows?|follow\w*|then|next|input|first|second|third|last|nth|each|every|test ?case|contains?|given|by)\b"),
    description: pattern(r" ?[—–]| -+ |, (?:describing|the (?:number|amount|size|length|contents|indices|labels|initial))|,? (?:where|which (?:is|are|den|rep|desc|ind|mean)|denoting|representing|indicating|meaning)"),
    lines: pattern(r"(?:(consists? of|contains?|by|has|takes) (?:exactly )?)?(#) (?:(?:more|following|next|subsequent|other) )?(lines?|rows|queries|edges|operations)\b"),
    values: pattern(r"(?:(#|\bone|\ban?) )?(?:\b(?:single|only|more|other|distinct|different|unique|pairwise|positive|non-?negative|non-?zero|non-?empty|
        natural|real|even|odd|prime|binary|space-?separated|space|separated|lowercase|uppercase|capital|english|latin|integer|decimal),? )*
        \b(inter?gers?|numbers?|values?|elements|strings?|words?|characters?|symbols?|letters?|digits?)\b(?:( of [a-z ]*?)?[ :,]*((?:#&)+)|( of)\b)?"),
    word: pattern("^(?:string|word|char|symbol|letter)"),
    bare_names: pattern(r"\b(?:contains?|containing|consists? of|given|form|with)\b[a-z ]*?[ :]+((?:#&)+)"),
    joint: pattern(r"^[ ,]*(?:and |then |followed by )*(?:the )?$"),
    cases: pattern(r"(?:number|amount) of (?:[a-z]+ )?(?:test|cases|data ?sets|sets of|input|scenarios)|# test ?cases"),
});

#[derive(Clone)]
enum Step {
    /// The loop over the cases, which lasts to the end.
    Cases(Term),
    Lines(Term),
    /// With the place of their sentence.
    Values(usize, Vec<Part>),
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// It ends the lines before it, once those have values.
    Follows,
    Nests,
    Skipped,
}

/// The shape without what stands in brackets, and those remarks.
pub fn without_remarks(shape: &str) -> (String, Vec<&str>) {
    let remarks = GRAMMAR.remark.captures_iter(shape).flat_map(|it| it.get(1));
    let main = GRAMMAR.remark.replace_all(shape, "");
    (main.into(), remarks.map(|it| it.as_str()).collect())
}

/// Where "two integers u and v — the ends of a road" starts to describe.
pub fn head_of(text: &str) -> usize {
    let description = GRAMMAR.description.find(text);
    description.map_or(text.len(), |it| it.start())
}

/// The plain reading first, then those that differ from it in one or two steps.
pub fn drafts(sentences: &[Sentence], kinds: &Kinds) -> Vec<Vec<Part>> {
    let mut steps = Vec::new();
    (0..sentences.len()).for_each(|place| add_steps(&sentences[place..], place, &mut steps));
    steps.truncate(MOST_STEPS);
    // Of two sentences about the same values, the later one only describes them.
    let others = iproduct!(
        (0..steps.len()).rev(),
        [Choice::Follows, Choice::Nests, Choice::Skipped]
    );
    let is_bounded = |at: usize| sentences[at].relations(&sentences[at].shape).count() > 0;
    let others = others.filter(|&(at, choice)| match steps[at] {
        (Step::Cases(_), _) => false,
        // Without them, the samples could fit only by chance.
        (Step::Values(place, _), _) if choice == Choice::Skipped => !is_bounded(place),
        (_, own) => own != choice,
    });
    let word = vec![Part::Value(Variable::called(Name::plain("s")))];
    let (bodies, mut drafts) = (
        chain(kinds.in_sentences(), [word]).collect_vec(),
        Vec::new(),
    );
    for changes in others.powerset().take_while(|it| it.len() <= 2) {
        let mut steps = steps.clone();
        changes.into_iter().for_each(|(at, it)| steps[at].1 = it);
        steps.retain(|it| it.1 != Choice::Skipped);
        drafts.extend(
            bodies
                .iter()
                .map(|body| assemble(&mut &steps[..], false, body)),
        );
    }
    drafts.retain(|it| !it.is_empty());
    drafts
}

/// Takes the steps of one block. `fallback` is for lines of which no sentence tells the values.
fn assemble(steps: &mut &[(Step, Choice)], is_lines: bool, fallback: &[Part]) -> Vec<Part> {
    let mut parts = Vec::new();
    while let [(step, choice), rest @ ..] = steps {
        let is_over = !parts.is_empty() || matches!(step, Step::Lines(_));
        if is_lines && is_over && *choice == Choice::Follows {
            break;
        }
        *steps = rest;
        match step {
            Step::Values(_, values) => parts.extend(values.clone()),
            Step::Cases(count) | Step::Lines(count) => {
                let is_cases = matches!(step, Step::Cases(_));
                let body = Some(assemble(steps, !is_cases, fallback)).filter(|it| !it.is_empty());
                let body = body.unwrap_or(fallback.into());
                let is_loop = is_cases || matches!(body[..], [Part::Kinds(_)]);
                parts.push(Part::repeat(count.clone(), body, is_loop));
            }
        }
    }
    parts
}

/// Those of the first sentence.
fn add_steps(sentences: &[Sentence], place: usize, steps: &mut Vec<(Step, Choice)>) {
    let (grammar, sentence) = (&*GRAMMAR, &sentences[0]);
    let (main, _) = without_remarks(&sentence.shape);
    let mut text = grammar.ordinal.replace_all(&main, "nth").into_owned();
    if grammar.aside.is_match(&text) || !grammar.tells.is_match(&text) {
        return;
    }
    if let Some(found) = grammar.lines.captures(&text[..head_of(&text)])
        && let Some(count) = sentence.terms(&found[2]).and_then(|mut it| it.pop())
    {
        let is_summary = text.contains(if found.get(1).is_some() {
            "case"
        } else {
            "cases"
        });
        let is_repeated =
            matches!(steps.last(), Some((Step::Lines(it), Choice::Follows)) if *it == count);
        let choice = if is_summary || is_repeated {
            Choice::Skipped
        } else {
            Choice::Follows
        };
        steps.push((Step::Lines(count), choice));
        text = text.replacen(&found[0], "lines", 1);
    }
    let parts = values(sentences, &text).into_iter();
    let parts = Vec::from_iter(parts.map(|it| it.brought_in(Some(place))));
    steps.extend((!parts.is_empty()).then_some((Step::Values(place, parts), Choice::Follows)));
    if let Some((Step::Values(_, parts), _)) =
        steps.iter().rfind(|it| matches!(it.0, Step::Values(..)))
        && let Part::Value(count) = &parts[0]
        && grammar.cases.is_match(&sentence.shape)
        && !steps.iter().any(|it| matches!(it.0, Step::Cases(_)))
    {
        steps.push((Step::Cases(Term::Name(count.name.clone())), Choice::Follows));
    }
}

/// What `text`, which is the first sentence's, brings in.
fn values(sentences: &[Sentence], text: &str) -> Vec<Part> {
    let (grammar, sentence, head) = (&*GRAMMAR, &sentences[0], &text[..head_of(text)]);
    let (mut parts, mut end) = (Vec::new(), None);
    for found in grammar.values.captures_iter(head) {
        let whole = found.get(0).map_or(0..0, |it| it.range());
        if end.is_some_and(|end| !grammar.joint.is_match(&text[end..whole.start])) {
            break;
        }
        let terms = |group| sentence.terms(found.get(group)?.as_str());
        let names = terms(4).filter(|all| all.iter().all(Term::is_in_a_list));
        let one = (!found[2].ends_with('s')).then_some(Term::Number(1));
        let count = terms(1).and_then(|mut it| it.pop()).or(one);
        let (is_word, is_of) = (
            grammar.word.is_match(&found[2]),
            found.get(3).or(found.get(5)).is_some(),
        );
        // "The number of lines" is no value, and "a string of n letters" is not called n.
        if names.is_none() && (count.is_none() || is_of && !is_word) {
            continue;
        }
        let names = names.filter(|_| !(is_word && is_of)).unwrap_or_default();
        let mut new = declared(
            count,
            names,
            mentioned(sentences, &text[whole.end..], is_word),
        );
        if is_word && let [Part::Value(it)] = &mut new[..] {
            it.sort = Sort::Word;
        } else if found[0].contains("real ") {
            new.iter_mut()
                .for_each(|it| it.each_value(&|it| it.sort = Sort::Float));
        }
        parts.extend(new);
        end = Some(whole.end);
    }
    match grammar.bare_names.captures(head) {
        Some(found) if parts.is_empty() => {
            rows::fold(&sentence.terms(&found[1]).unwrap_or_default())
        }
        _ => parts,
    }
}

/// Names that values may have which the sentence has only counted so far.
fn mentioned(sentences: &[Sentence], rest: &str, is_word: bool) -> Vec<Name> {
    let formulas = sentences
        .iter()
        .take(2)
        .flat_map(|it| it.relations(&it.shape));
    let chains = formulas.flat_map(|it| formula::chains(it, &[])).flatten();
    let bounded = chains.flat_map(|mut it| it.lists.swap_remove(usize::from(it.lists.len() > 2)));
    let terms = chain(bounded, sentences[0].terms(rest).unwrap_or_default());
    let names = terms.filter_map(|term| match term {
        Term::Bars(inner) if is_word => inner.name().cloned(),
        Term::Name(name) if !is_word || !name.indices.is_empty() => Some(name),
        _ => None,
    });
    let names = names.filter(|it| !"ij".contains(&it.base));
    names.chain(is_word.then(|| Name::plain("s"))).collect()
}

fn declared(count: Option<Term>, names: Vec<Term>, mentioned: Vec<Name>) -> Vec<Part> {
    let Some(count) = count else {
        return rows::fold(&names);
    };
    let all = chain(names.clone(), mentioned.iter().cloned().map(Term::Name));
    if let (Some(wanted @ 0..=9), false) = (count.number(), names.contains(&Term::Dots))
        && let Some(scalars) = all.unique().collect_vec().get(..wanted as usize)
    {
        return rows::fold(scalars);
    }
    let is_element = |it: &&Name| !it.indices.is_empty() || it.base == "s";
    let mut elements = chain(
        names.iter().flat_map(Term::name),
        mentioned.iter().filter(is_element),
    );
    let name = Name::plain(elements.next().map_or("a", |it| &it.base));
    let body = vec![Part::Value(Variable::called(name))];
    let mut parts = rows::fold(&names);
    match &mut parts[..] {
        [Part::Repeat(rounds)] if rounds.body.len() == 1 => {
            (rounds.count, rounds.body) = (count, body)
        }
        [.., Part::Repeat(_)] => {}
        _ => parts = vec![Part::repeat(count, body, false)],
    }
    parts
}
