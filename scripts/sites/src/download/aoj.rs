//! AOJ's samples and whole sets, from its data API.

use super::Download;
use super::full_set::{MAX_CASES, Names};
use anyhow::{Result, ensure};
use ojkit_base::terminal::Progress;
use ojkit_problems::{Incoming, Sample};
use serde::Deserialize;
use std::path::Path;

#[derive(Deserialize)]
struct Case {
    serial: u32,
    r#in: String,
    out: String,
}

pub fn problem(download: &mut Download) -> Result<Incoming> {
    let data = download.data_host()?;
    let url = data.and(&format!("/testcases/samples/{}", download.id()))?;
    let mut cases: Vec<Case> = download.get(&url)?.json()?;
    cases.sort_by_key(|case| case.serial);
    let sample = |case: Case| Sample::new(case.r#in, case.out);
    Ok(Incoming {
        problem: download.problem.clone(),
        samples: cases.into_iter().map(sample).collect(),
    })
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
