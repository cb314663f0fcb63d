//! Library Checker's examples, from the storage that its own pages read.

use super::Download;
use crate::web::url::Url;
use anyhow::{Context, Result, ensure};
use ojkit_base::path_segment;
use ojkit_problems::{Incoming, Problem, Sample, check_seconds};
use serde::Deserialize;

const MAX_EXAMPLES: u32 = 50;

#[derive(Deserialize)]
struct Description {
    title: Option<String>,
    time_limit: f64,
    testcases_version: String,
    overall_version: String,
}

#[derive(Deserialize)]
struct Info {
    tests: Vec<Generator>,
}

#[derive(Deserialize)]
struct Generator {
    name: String,
    number: u32,
}

pub fn problem(download: &mut Download) -> Result<Incoming> {
    let (judge, id) = (download.address.judge, download.id());
    let api = Url::configured(&judge.address, "address")?;
    let storage = download.data_host()?;
    let description: Description = download
        .get(&api.and(&format!("/problems/{id}"))?)?
        .json()?;

    let version = path_segment(&description.overall_version);
    let info = download.get(&storage.and(&format!("/v4/files/{id}/{version}/{id}/info.toml"))?)?;
    let info: Info =
        toml_edit::de::from_str(&info.text()).context("its info.toml is not as expected")?;
    let examples = info.tests.iter().find(|test| test.name == "example.in");
    let count = examples.map_or(0, |examples| examples.number);
    ensure!(
        count <= MAX_EXAMPLES,
        "it claims {count} examples, and {MAX_EXAMPLES} is the most"
    );

    let version = path_segment(&description.testcases_version);
    let mut file = |number: u32, kind: &str| {
        let path = format!("/v4/examples/{id}/{version}/{kind}/example_{number:02}.{kind}");
        anyhow::Ok(download.get(&storage.and(&path)?)?.body)
    };
    let samples =
        (0..count).map(|number| Ok(Sample::new(file(number, "in")?, file(number, "out")?)));
    let samples = samples.collect::<Result<_>>()?;
    let problem = Problem {
        title: description.title,
        time_limit: check_seconds(description.time_limit).ok(),
        ..download.problem.clone()
    };
    Ok(Incoming::new(problem, samples))
}
