//! A problem's page.

use super::Task;
use super::samples::as_file;
use ojkit_problems::Sample;
use ojkit_statement::Statement;
use ojkit_statement::html::{Content, Document};

pub fn tasks(page: &Document) -> impl Iterator<Item = Task> {
    let statements = page
        .content()
        .find_all(|tag| tag.has_class("problem-statement"));
    statements.map(|it| task(it.content))
}

fn task(content: Content) -> Task {
    let part = |class| content.find(|tag| tag.has_class(class));
    let words = |class| part(class).map(Content::words).unwrap_or_default();
    let texts = |class| {
        let blocks = part("sample-test")
            .into_iter()
            .flat_map(move |it| it.find_all(move |tag| tag.has_class(class)));
        // Where each line is a `div`, the first starts a line too.
        blocks.filter_map(|it| {
            Some(as_file(
                it.content
                    .find(|tag| tag.is("pre"))?
                    .text()
                    .trim_start_matches('\n'),
            ))
        })
    };
    let mut outputs = texts("output");
    let sample = |input: String| Sample {
        input: input.into(),
        output: outputs.next().map(Vec::from),
    };
    let mut headings = content.find_all(|tag| tag.has_class("section-title"));
    Task {
        title: part("title").map(Content::words),
        limits: format!("{} {}", words("time-limit"), words("memory-limit"))
            .replace("per test", ""),
        is_interactive: headings.any(|it| it.content.words() == "Interaction")
            || content
                .words()
                .to_lowercase()
                .contains("this is an interactive problem"),
        samples: texts("input").map(sample).collect(),
        statement: Statement::of_codeforces(content),
    }
}
