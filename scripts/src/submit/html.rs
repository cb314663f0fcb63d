//! The little that we need to read from a judge's pages.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

fn tokens(html: &str) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    // Reads what a `<script>` holds as text, not as tags.
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

pub struct Tag(StartTag<()>);

impl Tag {
    pub fn is(&self, name: &str) -> bool {
        *self.0.name == name.as_bytes()
    }

    /// Empty if the tag has no such attribute.
    pub fn attribute(&self, name: &str) -> String {
        self.0
            .attributes
            .get(name.as_bytes())
            .map(|value| String::from_utf8_lossy(value).into_owned())
            .unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Element {
    pub tags: Vec<Tag>,
    pub text: String,
}

impl Element {
    fn add(&mut self, token: Token) {
        let in_code = self
            .tags
            .last()
            .is_some_and(|tag| ["script", "style", "title"].iter().any(|name| tag.is(name)));
        match token {
            Token::String(text) if !in_code => self.text += &String::from_utf8_lossy(&text),
            Token::StartTag(tag) => {
                let tag = Tag(tag);
                self.text.extend(
                    ["br", "p", "div", "li", "td"]
                        .iter()
                        .any(|name| tag.is(name))
                        .then_some('\n'),
                );
                self.tags.push(tag);
            }
            Token::EndTag(_) if in_code => drop(self.tags.pop()),
            _ => {}
        }
    }

    /// Its text on one line.
    pub fn words(&self) -> String {
        self.text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

pub fn document(html: &str) -> Element {
    let mut whole = Element::default();
    tokens(html).for_each(|token| whole.add(token));
    whole
}

pub fn text(html: &str) -> String {
    document(html).words()
}

/// What the first element that is `wanted` holds.
pub fn find(html: &str, wanted: impl Fn(&Tag) -> bool) -> Option<Element> {
    let mut tokens = tokens(html);
    let start = tokens.find_map(|token| match token {
        Token::StartTag(tag) => Some(Tag(tag)).filter(&wanted),
        _ => None,
    })?;
    let (mut element, mut depth) = (Element::default(), 1);
    for token in tokens {
        match &token {
            Token::StartTag(tag) if tag.name == start.0.name => depth += 1,
            Token::EndTag(tag) if tag.name == start.0.name => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            break;
        }
        element.add(token);
    }
    Some(element)
}
