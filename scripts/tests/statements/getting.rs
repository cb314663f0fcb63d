//! The ways in which a page comes: from the userscript, from a file, and from the judge.

use crate::common::eventually;
use crate::common::listener::Listener;
use crate::common::stand_in::{StandIn, reply};
use crate::pages::{Page, import};
use crate::{ITS_READER, SUM, package};
use serde_json::json;

#[test]
fn the_listener_serves_the_userscript_and_takes_its_pages_alone() {
    let sandbox = package();
    let listener = Listener::start(&sandbox);
    let address = format!("http://127.0.0.1:{}", listener.port);
    let script = listener.ask("GET /ojkit.user.js", "", "");
    assert!(script.contains("==UserScript==") && script.contains(&format!("\"{address}/page\"")));
    eventually("its address", || {
        sandbox
            .read("../log")
            .contains(&format!("{address}/ojkit.user.js"))
    });

    let text = "The only line contains an integer $n$ ($1 \\le n \\le 9$).";
    let html = Page {
        text,
        sample: ["5", "1\n2\n"],
        ..Page::default()
    }
    .html();
    let post = |headers, html: &str| {
        let page = json!({"url": "https://codeforces.com/contest/9/problem/A", "html": html});
        listener.ask("POST /page", headers, &page.to_string())
    };
    assert!(post("Origin: https://codeforces.com\r\n", &html).starts_with("HTTP/1.1 403"));
    assert!(post("", "<p>Just a moment</p>").ends_with("a bot check"));
    assert!(post("", &html.repeat(2)).ends_with("the page of one"));
    assert!(!sandbox.path("testdata").exists());
    assert!(post("", &html).starts_with("HTTP/1.1 200"));
    eventually("the import", || {
        sandbox.read("../log").contains("1 sample(s)")
    });
    let stored = |name| sandbox.read(&format!("testdata/a_lamps/{name}"));
    assert_eq!(
        ["reader.rs", "sample-1.in", "sample-1.out"].map(stored),
        ["read!(input, n: usize in 1..=9);\n", "5\n", "1\n2\n"]
    );
    assert!(stored("problem.toml").ends_with("time_limit = 1.5\nmemory_limit = 256\n"));
}

#[test]
fn an_import_keeps_a_reader_and_gives_none_to_an_interactive_problem() {
    let sandbox = package();
    SUM.import(sandbox.write("testdata/app/reader.rs", "// mine"), "app")
        .exits(0);
    assert_eq!(sandbox.read("testdata/app/reader.rs"), "// mine");
    let talk = Page {
        output: "This is an interactive task. Print any guess.",
        ..SUM
    };
    talk.import(&sandbox, "talk").exits(0).never_says("reader");
    assert!(
        sandbox
            .read("testdata/talk/problem.toml")
            .ends_with("1024\ninteractive = true\n")
    );
    import(&sandbox, "login", "<form>")
        .exits(2)
        .says("login page");
    assert!(!sandbox.path("testdata/login").exists());
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_solution_that_exists_gets_its_reader_from_a_file_or_from_its_address() {
    let page = Page {
        output: "An error of $10^{-9}$ is allowed.",
        ..SUM
    }
    .html();
    let source = "use proconio::input;\nfn main() { input! { n: usize, _a: [u8; n] } }";
    let (sandbox, served) = (package(), page.clone());
    let server =
        StandIn::start(move |it| reply(if it.line.ends_with("c_a") { 200 } else { 403 }, &served));
    sandbox.configure("config.toml", "[judges.atcoder]\nhosts = ['127.0.0.1']");
    sandbox
        .write("src/main.rs", source)
        .write("page.html", page);
    let reader = |task: &str, sample: &str, flags: &str| {
        let _ = std::fs::remove_file(sandbox.path("testdata/app/reader.rs"));
        sandbox.write(
            "testdata/app/problem.toml",
            format!("url = '{}/contests/c/tasks/{task}'\n", server.address),
        );
        sandbox
            .write("testdata/app/sample.in", sample)
            .judge(&format!("reader app {flags}"))
    };
    for (task, flags) in [("c_a", ""), ("running", "--page page.html")] {
        reader(task, "2\r\n3 4", flags)
            .exits(0)
            .says("takes 1 of 1 cases");
        assert_eq!(sandbox.read("testdata/app/reader.rs"), ITS_READER);
        assert!(
            sandbox
                .read("testdata/app/problem.toml")
                .contains("float = 0.000000001")
        );
    }
    reader("c_a", "1\n5", "--page page.html")
        .exits(2)
        .says("of another problem");
    reader("running", "1\n5", "")
        .exits(0)
        .says("lifted from the solution");
    assert_eq!(sandbox.read("src/main.rs"), source);
}
