//! AtCoder's samples, from a task's page or from a contest's page for printing.

use super::{Download, read_limits, statement};
use crate::web::html::{Document, Element, Tag};
use anyhow::{Result, bail, ensure};
use ojkit_problems::{Incoming, Problem, Sample};

pub fn contest_at(path: &str) -> Option<String> {
    match path.trim_matches('/').split('/').collect::<Vec<_>>()[..] {
        ["contests", name] | ["contests", name, "tasks" | "tasks_print"] => Some(name.into()),
        _ => None,
    }
}

pub fn task(download: &mut Download) -> Result<Incoming> {
    let page = download.get(&download.on_host(download.address.uri.path())?)?;
    match tasks(&page.page()).into_iter().next() {
        Some(task) => Ok(task.with(download.problem.clone())),
        None => bail!(
            "the page has no task, but may be a bot check: {}",
            page.summary()
        ),
    }
}

pub fn contest(download: &mut Download) -> Result<Vec<Incoming>> {
    let name = download.problem.contest.as_deref().unwrap_or_default();
    let path = format!("/contests/{name}/tasks");
    // Only the list has the ids: a task that two contests share is named after one of them.
    let list = download.get(&download.on_host(&path)?)?;
    let mut links = Vec::new();
    for link in list
        .page()
        .content()
        .tags()
        .map(|tag| tag.attribute("href"))
    {
        let id = link.strip_prefix(&format!("{path}/"));
        if id.is_some_and(|id| !id.is_empty() && !id.contains('/')) && !links.contains(&link) {
            links.push(link);
        }
    }
    ensure!(
        !links.is_empty(),
        "the page lists no tasks, but may be a bot check: {}",
        list.summary()
    );
    let tasks = tasks(
        &download
            .get(&download.on_host(&format!("{path}_print"))?)?
            .page(),
    );
    ensure!(
        tasks.len() == links.len(),
        "it lists {} tasks, but prints {}",
        links.len(),
        tasks.len()
    );
    let incoming = |(task, link): (Task, &String)| {
        Ok(task.with(
            download
                .judges
                .problem_at(&download.on_host(link)?.to_string()),
        ))
    };
    tasks.into_iter().zip(&links).map(incoming).collect()
}

#[derive(Default)]
struct Task {
    title: Option<String>,
    /// What stands between the title and the statement.
    limits: String,
    is_interactive: bool,
    samples: Vec<Sample>,
}

fn tasks(page: &Document) -> Vec<Task> {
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
            next.samples = statement::samples(content);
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

impl Task {
    fn with(self, mut problem: Problem) -> Incoming {
        problem.title = self.title;
        problem.interactive = self.is_interactive.then_some(true);
        read_limits(&self.limits, &mut problem);
        Incoming {
            problem,
            samples: self.samples,
        }
    }
}
