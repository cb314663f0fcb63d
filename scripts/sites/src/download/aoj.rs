//! AOJ's samples, from its data API.

use super::Download;
use crate::web::url::Url;
use anyhow::Result;
use ojkit_problems::{Incoming, Sample};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    serial: u32,
    r#in: String,
    out: String,
}

pub fn problem(download: &mut Download) -> Result<Incoming> {
    let data = Url::configured(&download.address.judge.samples_address, "samples_address")?;
    let url = data.and(&format!("/testcases/samples/{}", download.id()))?;
    let mut cases: Vec<Case> = download.get(&url)?.json()?;
    cases.sort_by_key(|case| case.serial);
    let sample = |case: Case| Sample::new(case.r#in, case.out);
    Ok(Incoming {
        problem: download.problem.clone(),
        samples: cases.into_iter().map(sample).collect(),
    })
}
