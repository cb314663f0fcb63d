//! AtCoder's samples, from a task's page or from a contest's page for printing.

use super::Download;
use crate::pages::{Task, tasks_on};
use anyhow::{Result, bail, ensure};
use ojkit_problems::Incoming;

pub fn contest_at(path: &str) -> Option<String> {
    match path.trim_matches('/').split('/').collect::<Vec<_>>()[..] {
        ["contests", name] | ["contests", name, "tasks" | "tasks_print"] => Some(name.into()),
        _ => None,
    }
}

pub fn task(download: &mut Download) -> Result<Incoming> {
    let page = download.get(&download.on_host(download.address.uri.path())?)?;
    match tasks_on(&page.page()).into_iter().next() {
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
    let tasks = tasks_on(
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
