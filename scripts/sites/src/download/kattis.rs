//! Kattis's archive of samples, and the limits on the problem's page.

use super::Download;
use crate::pages::read_limits;
use crate::web::for_display;
use anyhow::{Context, Result, ensure};
use ojkit_base::path_segment;
use ojkit_base::terminal::warn;
use ojkit_problems::{Incoming, Sample};
use std::io::{Cursor, Read};
use zip::ZipArchive;

const MAX_UNPACKED: u64 = 64 << 20;
const MAX_FILES: usize = 1000;

pub fn problem(download: &mut Download) -> Result<Incoming> {
    let page = match &download.problem.contest {
        // A contest's problem may be public nowhere else.
        Some(contest) => download.on_host(&format!(
            "/contests/{}/problems/{}",
            path_segment(contest),
            download.id()
        ))?,
        None => download.on_host(&format!("/problems/{}", download.id()))?,
    };
    let mut samples = Vec::new();
    if let Some(reply) = download.find(&page.and("/file/statement/samples.zip")?)? {
        let archive = ZipArchive::new(Cursor::new(&reply.body[..]))
            .with_context(|| format!("it sent no archive, but: {}", reply.summary()))?;
        samples = unpack(archive)?;
    }
    let mut problem = download.problem.clone();
    match download.get(&page).map(|reply| reply.page()) {
        Ok(page) => {
            let page = page.content();
            // In a contest, a line such as "Problem B" comes first.
            problem.title = page.find(|tag| tag.is("h1")).map(|title| {
                let text = title.text();
                let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
                Vec::from_iter(lines).join(" - ")
            });
            read_limits(&page.words(), &mut problem);
            let mut headings = page.find_all(|tag| tag.is("h2"));
            let is_interactive = headings.any(|heading| heading.content.words() == "Interaction");
            problem.interactive = is_interactive.then_some(true);
        }
        Err(error) if samples.is_empty() => return Err(error),
        Err(error) => warn(for_display(&format!("the limits are unknown: {error:#}"))),
    }
    ensure!(
        !samples.is_empty() || problem.time_limit.is_some(),
        "the page has no problem, but may be a bot check"
    );
    Ok(Incoming::new(problem, samples))
}

/// The names in the archive only pair and order the files.
fn unpack(mut archive: ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Sample>> {
    ensure!(
        archive.len() <= MAX_FILES,
        "its archive has over {MAX_FILES} files"
    );
    let names = archive.file_names().map(|name| Ok(name?.to_string()));
    let names: Vec<_> = names.collect::<Result<_>>()?;
    let mut stems: Vec<_> = names
        .iter()
        .filter_map(|name| name.strip_suffix(".in"))
        .filter(|stem| names.contains(&format!("{stem}.ans")))
        .collect();
    // 2 comes before 10.
    stems.sort_by_key(|&stem| (stem.len(), stem));
    let mut room = MAX_UNPACKED;
    let mut read = |name: String| {
        let mut content = Vec::new();
        let size = archive
            .by_name(&name)?
            .take(room + 1)
            .read_to_end(&mut content)?;
        room = room
            .checked_sub(size as u64)
            .context("its archive unpacks to over 64 MB")?;
        anyhow::Ok(content)
    };
    let sample = |stem| {
        Ok(Sample::new(
            read(format!("{stem}.in"))?,
            read(format!("{stem}.ans"))?,
        ))
    };
    stems.into_iter().map(sample).collect()
}
