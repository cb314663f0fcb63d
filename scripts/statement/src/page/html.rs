//! The little that we need to read from a judge's pages.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const UNSEEN: [&str; 3] = ["script", "style", "title"];
const LINE_STARTERS: [&str; 5] = ["br", "p", "div", "li", "td"];
/// Of all that one search finds, in bytes. Elements within each other would take quadratic time.
const MOST_FOUND: usize = 40 << 20;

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

    /// In a page that was saved from a browser, MathJax has moved each formula into a script.
    fn is_unseen(&self) -> bool {
        UNSEEN.iter().any(|name| self.is(name)) && !self.attribute("type").starts_with("math/tex")
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.attribute("class").split(' ').any(|it| it == class)
    }
}

pub(super) enum Node {
    Start(Tag),
    End(String),
    Text(String),
}

pub struct Document(Vec<Node>);

impl Document {
    pub fn parse(html: &str) -> Self {
        let mut emitter = DefaultEmitter::default();
        // Reads what a `<script>` holds as text, not as tags.
        emitter.naively_switch_states(true);
        let mut nodes = Vec::new();
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            let is_unseen = matches!(nodes.last(), Some(Node::Start(tag)) if tag.is_unseen());
            nodes.push(match token {
                Token::StartTag(tag) => Node::Start(Tag(tag)),
                Token::EndTag(tag) => Node::End(String::from_utf8_lossy(&tag.name).into()),
                Token::String(text) if !is_unseen => {
                    Node::Text(String::from_utf8_lossy(&text).into())
                }
                _ => continue,
            });
        }
        Self(nodes)
    }

    pub fn content(&self) -> Content<'_> {
        Content(&self.0)
    }
}

/// What a document or an element holds.
#[derive(Clone, Copy)]
pub struct Content<'a>(&'a [Node]);

pub struct Element<'a> {
    pub tag: &'a Tag,
    pub content: Content<'a>,
}

impl<'a> Content<'a> {
    pub(super) fn nodes(self) -> &'a [Node] {
        self.0
    }

    pub fn tags(self) -> impl Iterator<Item = &'a Tag> {
        self.0.iter().filter_map(|node| match node {
            Node::Start(tag) => Some(tag),
            _ => None,
        })
    }

    /// The elements that are `wanted`, at any depth, in the order in which they start.
    pub fn find_all(self, wanted: impl Fn(&Tag) -> bool) -> impl Iterator<Item = Element<'a>> {
        let elements = self
            .0
            .iter()
            .enumerate()
            .filter_map(move |(place, node)| match node {
                Node::Start(tag) if wanted(tag) => Some(Element {
                    tag,
                    content: Self(&self.0[place + 1..]).up_to_the_end_of(tag),
                }),
                _ => None,
            });
        elements.scan(MOST_FOUND, |room, element| {
            let sizes = element.content.0.iter().map(|node| match node {
                Node::Text(text) => text.len(),
                _ => 8,
            });
            *room = room.checked_sub(sizes.sum())?;
            Some(element)
        })
    }

    /// What the first element that is `wanted` holds.
    pub fn find(self, wanted: impl Fn(&Tag) -> bool) -> Option<Self> {
        Some(self.find_all(wanted).next()?.content)
    }

    fn up_to_the_end_of(self, Tag(start): &Tag) -> Self {
        let mut depth = 1;
        let end = self.0.iter().position(|node| {
            match node {
                Node::Start(Tag(tag)) if tag.name == start.name => depth += 1,
                Node::End(name) if name.as_bytes() == *start.name => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        Self(&self.0[..end.unwrap_or(self.0.len())])
    }

    /// What comes before the first such tag.
    pub fn before(self, name: &str) -> Self {
        let is_it = |node: &Node| matches!(node, Node::Start(tag) if tag.is(name));
        Self(self.0.split(is_it).next().unwrap_or_default())
    }

    pub fn text(self) -> String {
        let pieces = self.0.iter().map(|node| match node {
            Node::Text(text) => text,
            Node::Start(tag) if LINE_STARTERS.iter().any(|name| tag.is(name)) => "\n",
            _ => "",
        });
        pieces.collect()
    }

    /// Its text on one line.
    pub fn words(self) -> String {
        self.text().split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
