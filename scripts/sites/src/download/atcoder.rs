//! AtCoder's samples, from a task's page or from a contest's page for printing.

use super::{Download, read_limits};
use crate::web::html::{Content, Document, Element, Tag};
use anyhow::{Result, bail, ensure};
use ojkit_problems::{Incoming, Problem, Sample};

/// The headings of an input and of its output. Most tasks have both languages.
const HEADINGS: [[&str; 2]; 2] = [["入力例", "出力例"], ["Sample Input", "Sample Output"]];

pub fn contest_at(path: &str) -> Option<String> {
    match path.trim_matches('/').split('/').collect::<Vec<_>>()[..] {
        ["contests", name] | ["contests", name, "tasks" | "tasks_print"] => Some(name.into()),
        _ => None,
    }
}

pub fn task(download: &mut Download) -> Result<Incoming> {
    let page = download.get(&download.on_host(download.address.uri.path())?)?;
    match tasks(&page.page()).first() {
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
    let incoming = |(task, link): (&Task, &String)| {
        Ok(task.with(
            download
                .judges
                .problem_at(&download.on_host(link)?.to_string()),
        ))
    };
    tasks.iter().zip(&links).map(incoming).collect()
}

#[derive(Default)]
struct Task {
    title: Option<String>,
    /// What stands between the title and the statement.
    limits: String,
    is_interactive: bool,
    blocks: Vec<Block>,
}

/// The first `pre` after a heading.
struct Block {
    heading: String,
    text: String,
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
            next.is_interactive = content.words().contains("This is an interactive");
            next.blocks = blocks(content);
            tasks.push(std::mem::take(&mut next));
        } else {
            next.limits += &content.words();
        }
    }
    tasks
}

fn blocks(statement: Content) -> Vec<Block> {
    // Old tasks have a paragraph for a heading, such as "入力例 1:".
    let is_label = |words: &str| {
        let label = words.trim_end_matches(|c: char| !c.is_alphabetic());
        HEADINGS.as_flattened().contains(&label)
    };
    let (mut blocks, mut heading) = (Vec::new(), None);
    let is_part = |tag: &Tag| tag.is("h3") || tag.is("pre") || tag.is("p");
    for Element { tag, content } in statement.find_all(is_part) {
        let words = content.words();
        if tag.is("pre") {
            let text = content.text();
            blocks.extend(heading.take().map(|heading| Block { heading, text }));
        } else if tag.is("h3") || is_label(&words) {
            heading = Some(words);
        }
    }
    blocks
}

impl Task {
    fn with(&self, mut problem: Problem) -> Incoming {
        problem.title = self.title.clone();
        problem.interactive = self.is_interactive.then_some(true);
        read_limits(&self.limits, &mut problem);
        let under = |heading: &str| -> Vec<_> {
            let blocks = self.blocks.iter().filter(|it| it.heading.contains(heading));
            blocks.map(|block| as_file(&block.text)).collect()
        };
        let languages = HEADINGS.map(|headings| headings.map(under));
        let is_whole =
            |[inputs, outputs]: &[Vec<_>; 2]| !inputs.is_empty() && inputs.len() == outputs.len();
        // Where the counts differ, pairing could put an answer with the wrong input.
        let [inputs, outputs] = languages.into_iter().find(is_whole).unwrap_or_default();
        let samples = inputs.into_iter().zip(outputs);
        Incoming {
            problem,
            samples: samples
                .map(|(input, output)| Sample::new(input, output))
                .collect(),
        }
    }
}

/// A browser shows no line break that directly follows `<pre>`, and old tasks indent `</pre>`.
fn as_file(text: &str) -> String {
    let text = text.strip_prefix('\n').unwrap_or(text);
    let (lines, last) = text.rsplit_once('\n').unwrap_or(("", text));
    match last.trim() {
        "" if lines.is_empty() => String::new(),
        "" => format!("{lines}\n"),
        _ => format!("{text}\n"),
    }
}
