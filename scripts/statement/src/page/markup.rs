//! Turns HTML into text in which control characters mark formulas, literals, blocks and headings.

use super::html::{Content, Node, Tag};

pub const FORMULA: [char; 2] = ['\u{1}', '\u{2}'];
pub const LITERAL: [char; 2] = ['\u{3}', '\u{4}'];
pub const PRE: [char; 2] = ['\u{5}', '\u{6}'];
pub const HEADING: [char; 2] = ['\u{e}', '\u{f}'];
/// What a browser has added to a page that was saved from it, and what only labels a section.
const UNREAD: [&str; 7] = [
    "katex-html",
    "MathJax",
    "MathJax_Preview",
    "MathJax_Display",
    "MathJax_SVG",
    "btn",
    "section-title",
];
const MOST_DEPTH: usize = 100;

struct Open<'a> {
    tag: &'a Tag,
    closer: String,
    is_read: bool,
}

pub fn of(content: Content) -> String {
    let (mut text, mut open) = (String::new(), Vec::<Open>::new());
    for node in content.nodes() {
        let is_read = open.last().is_none_or(|it| it.is_read);
        match node {
            Node::Start(tag) if tag.is("br") => text.push('\n'),
            Node::Start(tag) if open.len() < MOST_DEPTH && !tag.is("img") => {
                let is_unread = tag.is("mrow") || UNREAD.iter().any(|it| tag.has_class(it));
                let is_read = is_read && !is_unread;
                let [opener, closer] = if is_read { marks(tag) } else { <_>::default() };
                text += &opener;
                open.push(Open {
                    tag,
                    closer,
                    is_read,
                });
            }
            Node::End(name) => {
                let start = open.iter().rposition(|it| it.tag.is(name));
                text.extend(
                    open.drain(start.unwrap_or(open.len())..)
                        .rev()
                        .map(|it| it.closer),
                );
            }
            Node::Text(piece) if is_read => {
                let is_pre = open.iter().any(|it| it.tag.is("pre"));
                let is_blank = |c: char| c.is_control() || c.is_whitespace() || is_reserved(c);
                let piece = piece.replace(|c| is_blank(c) && !(is_pre && c == '\n'), " ");
                for (place, part) in piece.replace("$$$$$$", "$$$").split("$$$").enumerate() {
                    text.extend((place > 0).then_some(FORMULA[1 - place % 2]));
                    text += part;
                }
            }
            _ => {}
        }
    }
    text
}

/// Private characters stand for formulas later on, and rustc refuses those that turn the text's direction.
fn is_reserved(c: char) -> bool {
    matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn marks(tag: &Tag) -> [String; 2] {
    let is = |names: &[&str]| names.iter().any(|it| tag.is(it) || tag.has_class(it));
    match () {
        () if is(&["var", "tex-span", "script"]) => FORMULA.map(String::from),
        () if is(&["code", "tex-font-style-tt"]) => LITERAL.map(String::from),
        () if is(&["pre"]) => PRE.map(String::from),
        () if is(&["h3"]) => HEADING.map(String::from),
        () if is(&["sub"]) => ["_{", "}"].map(String::from),
        () if is(&["sup"]) => ["^{", "}"].map(String::from),
        () if is(&["p", "li", "div", "ul", "ol", "tr"]) => ["\n", "\n"].map(String::from),
        () => <_>::default(),
    }
}

pub fn without_marks(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}
