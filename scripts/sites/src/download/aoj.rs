//! AOJ's samples and whole sets, from its two APIs.

use super::Download;
use super::case_names::{MAX_CASES, Names};
use crate::pages;
use crate::web::url::Url;
use anyhow::{Context, Result, ensure};
use ojkit_base::path_segment;
use ojkit_base::terminal::Progress;
use ojkit_problems::{Incoming, Sample};
use ojkit_statement::html::Document;
use serde::Deserialize;
use std::path::Path;

#[derive(Deserialize)]
struct Case {
    serial: u32,
    r#in: String,
    out: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct InArena {
    /// Its letter.
    id: String,
    problem_id: String,
}

#[derive(Deserialize)]
struct Description {
    html: String,
}

fn api(download: &Download, path: &str) -> Result<Url> {
    Url::configured(&download.address.judge.address, "address")?.and(path)
}

/// An arena's address has only a letter.
pub fn identify(download: &mut Download) -> Result<()> {
    if let Some(arena) = &download.problem.contest {
        let url = api(
            download,
            &format!("/arenas/{}/problems", path_segment(arena)),
        )?;
        let problems: Vec<InArena> = download.get(&url)?.json()?;
        let found = problems
            .into_iter()
            .find(|it| it.id.eq_ignore_ascii_case(&download.id));
        download.id = found.context("the arena has no such problem")?.problem_id;
    }
    Ok(())
}

pub fn problem(download: &mut Download) -> Result<Incoming> {
    let data = download.data_host()?;
    let url = data.and(&format!("/testcases/samples/{}", download.id()))?;
    let cases = download.find(&url)?.map(|reply| reply.json()).transpose()?;
    let mut cases: Vec<Case> = cases.unwrap_or_default();
    cases.sort_by_key(|case| case.serial);
    let samples = match cases.is_empty() {
        true => in_statement(download)?,
        false => cases
            .into_iter()
            .map(|it| Sample::new(it.r#in, it.out))
            .collect(),
    };
    Ok(Incoming::new(download.problem.clone(), samples))
}

fn in_statement(download: &mut Download) -> Result<Vec<Sample>> {
    let mut samples = None;
    for language in ["ja", "en"] {
        let url = api(
            download,
            &format!("/resources/descriptions/{language}/{}", download.id()),
        )?;
        if samples.as_ref().is_none_or(Vec::is_empty)
            && let Some(reply) = download.find(&url)?
        {
            let Description { html } = reply.json()?;
            samples = Some(pages::samples::of(Document::parse(&html).content()));
        }
    }
    samples.context("it has no statement: the problem is unknown, or not public yet")
}

#[derive(Deserialize)]
struct Listing {
    headers: Vec<Header>,
}

#[derive(Deserialize)]
struct Header {
    serial: u32,
    name: Option<String>,
}

/// Takes each file by itself, as the API's JSON cuts a large one short.
pub fn full_set(download: &mut Download, folder: &Path) -> Result<()> {
    let base = download
        .data_host()?
        .and(&format!("/testcases/{}", download.id()))?;
    let Listing { mut headers } = download.get(&base.and("/header")?)?.json()?;
    ensure!(!headers.is_empty(), "it lists no cases");
    ensure!(
        headers.len() <= MAX_CASES,
        "it lists over {MAX_CASES} cases"
    );
    headers.sort_by_key(|header| header.serial);
    let progress = Progress::counting("cases", Some(headers.len() as u64));
    let (mut names, draft) = (Names::default(), folder.join(".draft"));
    for Header { serial, name } in headers {
        let stem = names.stem_for(
            &name
                .filter(|it| !it.is_empty())
                .unwrap_or(serial.to_string()),
        );
        for side in ["in", "out"] {
            let path = folder.join(format!("{stem}.{side}"));
            if !path.exists() {
                // Nothing would show if two halves did not belong together.
                let _ = std::fs::remove_file(&draft);
                let url = base.and(&format!("/{serial}/{side}"))?;
                download.ask(&url, |session| session.get_into(&url, &draft, false))?;
                std::fs::rename(&draft, path)?;
            }
        }
        progress.advance();
    }
    Ok(())
}
