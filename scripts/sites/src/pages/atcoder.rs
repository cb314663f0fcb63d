//! A task's page, or a contest's page for printing.

use super::{Task, samples};
use ojkit_statement::Statement;
use ojkit_statement::html::{Document, Element, Tag};

pub fn tasks(page: &Document) -> Vec<Task> {
    let is_title = |tag: &Tag| tag.is("h2") || tag.has_class("h2");
    let is_statement = |tag: &Tag| tag.attribute("id") == "task-statement";
    let (mut tasks, mut next) = (Vec::new(), Task::default());
    let is_part = |tag: &Tag| is_title(tag) || is_statement(tag) || tag.is("p");
    for Element { tag, content } in page.content().find_all(is_part) {
        if is_title(tag) {
            next = Task {
                // A link to the editorial follows it.
                title: Some(content.before("a").words()),
                ..Task::default()
            };
        } else if is_statement(tag) {
            next.samples = samples::of(content);
            next.statement = Statement::of_atcoder(content);
            next.is_interactive = is_interactive(&content.words(), !next.samples.is_empty());
            tasks.push(std::mem::take(&mut next));
        } else {
            next.limits += &content.words();
        }
    }
    tasks
}

/// A task without samples needs only to mention it.
fn is_interactive(words: &str, has_samples: bool) -> bool {
    let sure = [
        "is an interactive",
        "is interactive",
        "インタラクティブな問題です",
        "インタラクティブ問題です",
        "インタラクティブ形式の問題です",
    ];
    let hints = ["interactive", "インタラクティブ", "リアクティブ", "flush"];
    let words = words.to_lowercase();
    let has_any = |phrases: &[&str]| phrases.iter().any(|it| words.contains(it));
    has_any(&sure) || !has_samples && has_any(&hints)
}
