//! `judge new` and `judge listen`.

mod common;

use common::{Background, Sandbox, eventually, manifest};
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;

fn package() -> Sandbox {
    Sandbox::package("2021", "//- src/main.rs\nfn main() {}\n")
}

#[test]
fn new_makes_a_solution_that_builds_and_keeps_the_manifest() {
    let sandbox = package();
    let before =
        format!("\u{feff}# Mine\n{}# The end", manifest("app", "2021", "")).replace('\n', "\r\n");
    sandbox.write("Cargo.toml", &before);
    sandbox
        .judge("new 1000-a --url https://atcoder.jp/contests/abc1/tasks/abc1_a?lang=en")
        .exits(0);
    assert!(sandbox.read("Cargo.toml").starts_with(&before));
    let settings = sandbox.read("testdata/1000-a/problem.toml");
    assert!(
        settings.starts_with("judge = \"atcoder\"\nid = \"abc1_a\"\ncontest = \"abc1\"\n"),
        "{settings}"
    );
    sandbox
        .write("testdata/1000-a/a.in", "5")
        .write("testdata/1000-a/a.out", "5");
    sandbox.judge("test 1000-a").exits(0);
}

#[test]
fn new_uses_the_users_template_and_keeps_an_address_as_text() {
    let sandbox = package();
    sandbox.write(
        "Cargo.toml",
        format!("bin = [] # inline\n{}", manifest("app", "2021", "")),
    );
    sandbox.configure("template.rs", "/* {{url}} */ fn main() { /* {{name}} */ }");
    sandbox.judge("new a --url 'x*/\"\ny'").exits(0);
    assert_eq!(
        sandbox.read("bin/a.rs"),
        "/* x%2A/%22%0Ay */ fn main() { /* a */ }"
    );
    sandbox
        .write("template.rs", "fn main() {}")
        .judge("new b")
        .exits(0);
    assert_eq!(sandbox.read("bin/b.rs"), "fn main() {}");
    sandbox.judge("test a").exits(2).says("no cases");
}

#[test]
fn new_keeps_the_other_binaries_of_a_2015_package() {
    let sandbox = Sandbox::package("2015", "//- src/bin/old.rs\nfn main() {}\n");
    sandbox.judge("new fresh").exits(0);
    sandbox.run("cargo check --bin old --bin fresh").exits(0);
}

#[test]
fn new_overwrites_nothing() {
    let sandbox = package();
    sandbox
        .write("bin/taken.rs", "mine")
        .write("testdata/kept/problem.toml", "# mine");
    let before = sandbox.read("Cargo.toml");
    for name in ["taken", "app", "APP", "../up", "'a b'", "''", "build"] {
        sandbox.judge(&format!("new {name}")).exits(2);
    }
    assert_eq!(
        [sandbox.read("bin/taken.rs"), sandbox.read("Cargo.toml")],
        ["mine", &before]
    );
    sandbox.judge("new kept").exits(0);
    assert_eq!(sandbox.read("testdata/kept/problem.toml"), "# mine");
}

struct Listener {
    port: u16,
    _judge: Background,
}

impl Listener {
    fn start(sandbox: &Sandbox) -> Self {
        let log = std::fs::File::create(sandbox.path("../log")).unwrap();
        let judge = sandbox
            .judge_command("listen --port 0")
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        let _judge = Background(judge);
        eventually("the listener", || sandbox.read("../log").contains("Ctrl-C"));
        let port = sandbox
            .read("../log")
            .split([':', ';'])
            .nth(1)
            .unwrap()
            .parse()
            .unwrap();
        Self { port, _judge }
    }

    /// Returns the status of the reply.
    fn post(&self, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        write!(
            stream,
            "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply[9..12].into()
    }
}

fn problem(title: &str, id: &str) -> String {
    json!({
        "name": title, "group": "Codeforces - Round", "url": format!("https://codeforces.com/contest/7/problem/{id}"),
        "interactive": false, "memoryLimit": 256, "timeLimit": 2500, "testType": "single",
        "tests": [{"input": "4\n", "output": "4\n"}, {"input": "6\n", "output": "6\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "b", "size": 6},
    })
    .to_string()
}

#[test]
fn a_whole_contest_arrives_at_once() {
    let sandbox = package();
    let listener = Listener::start(&sandbox);
    let titles = [
        ("A. Sum", "A"),
        ("A Sum!", "B"),
        ("../../up \"x\"\n[y]", "C"),
        ("Задача", "D"),
        ("Build", "E"),
    ];
    std::thread::scope(|scope| {
        for (title, id) in titles {
            let listener = &listener;
            scope.spawn(move || {
                assert_eq!(
                    listener.post("Origin: chrome-extension://abc\r\n", &problem(title, id)),
                    "200"
                )
            });
        }
    });
    eventually("five problems", || {
        sandbox.read("../log").matches("2 sample(s)").count() == 5
    });
    let settings = sandbox.read("testdata/d/problem.toml");
    for line in [
        "judge = \"codeforces\"",
        "id = \"D\"",
        "time_limit = 2.5",
        "memory_limit = 256",
    ] {
        assert!(settings.contains(line), "{settings}");
    }
    sandbox
        .judge("test a_sum a_sum_2 up_x_y d build_2")
        .exits(0)
        .says("10 passed");

    sandbox
        .write("bin/d.rs", "my work")
        .write("testdata/d/sample-1.out", "corrected");
    listener.post("", &problem("Задача", "D"));
    eventually("the repeat", || {
        sandbox.read("../log").matches("2 sample(s)").count() == 6
    });
    assert_eq!(
        [
            sandbox.read("bin/d.rs"),
            sandbox.read("testdata/d/sample-1.out")
        ],
        ["my work", "corrected"]
    );
    assert!(!sandbox.path("bin/d_2.rs").exists());
}

#[test]
fn refuses_web_pages_large_bodies_and_a_busy_port() {
    let sandbox = package();
    let listener = Listener::start(&sandbox);
    let _silent_client = TcpStream::connect(("127.0.0.1", listener.port)).unwrap();
    for origin in ["https://page.example", "http://localhost:8000", "null"] {
        assert_eq!(
            listener.post(&format!("Origin: {origin}\r\n"), &problem("Bad", "A")),
            "403"
        );
    }
    assert_eq!(
        listener.post("", &(problem("Bad", "A") + &" ".repeat(16 << 20))),
        "413"
    );
    assert_eq!(listener.post("", "{\"tests\": 1"), "400");
    assert_eq!(listener.post("", &problem("Good", "B")), "200");
    eventually("the good problem", || {
        sandbox.read("../log").contains("2 sample(s)")
    });
    assert_eq!(sandbox.path("bin").read_dir().unwrap().count(), 1);
    sandbox
        .judge(&format!("listen --port {}", listener.port))
        .exits(2)
        .says("in use");
}
