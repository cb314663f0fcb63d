//! `judge download`, against stand-ins on loopback. No test contacts a judge.

#[path = "../common/mod.rs"]
mod common;

mod samples;
mod whole_sets;

use common::stand_in::{Reply, Request, StandIn, reply};
use common::{Run, Sandbox};
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

/// A package, and a site that counts as this judge's.
struct Site {
    sandbox: Sandbox,
    server: StandIn,
}

impl Site {
    fn of(judge: &str, pages: Vec<(&'static str, Reply)>) -> Self {
        Self::answering(judge, move |request| {
            let page = pages
                .iter()
                .find(|(path, _)| request.line == format!("GET {path}"));
            page.map_or(reply(404, ""), |(_, reply)| reply.clone())
        })
    }

    fn answering(judge: &str, answer: impl FnMut(&Request) -> Reply + Send + 'static) -> Self {
        let server = StandIn::start(answer);
        let sandbox = Sandbox::package("2021", "//- src/main.rs\nfn main() {}");
        let address = &server.address;
        sandbox.configure(
            "config.toml",
            &format!(
                "[judges.{judge}]\nhosts = [\"127.0.0.1\"]\naddress = \"{address}/api\"\nsamples_address = \"{address}/data\""
            ),
        );
        Self { sandbox, server }
    }

    /// `arguments` starts with the address's path.
    fn download(&self, arguments: &str) -> Run {
        self.sandbox
            .judge(&format!("download {}{arguments}", self.server.address))
    }

    #[track_caller]
    fn has_samples(&self, name: &str, samples: &[[&str; 2]]) {
        for (number, sample) in (1..).zip(samples) {
            let read = |kind| {
                self.sandbox
                    .read(&format!("testdata/{name}/sample-{number}.{kind}"))
            };
            assert_eq!(&["in", "out"].map(read), sample);
        }
        let files = std::fs::read_dir(self.sandbox.path(&format!("testdata/{name}")));
        assert_eq!(files.unwrap().count(), 2 * samples.len() + 1);
    }

    #[track_caller]
    fn has_settings(&self, name: &str, lines: &[&str]) {
        let text = self.sandbox.read(&format!("testdata/{name}/problem.toml"));
        assert!(lines.iter().all(|line| text.contains(line)), "{text}");
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        self.download(arguments)
            .exits(1)
            .says(cause)
            .says("judge listen");
        assert!(!self.sandbox.path("testdata").exists() && !self.sandbox.path("bin").exists());
    }
}

fn zip(files: &[(&str, &str)]) -> Reply {
    reply(200, zipped(files))
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
