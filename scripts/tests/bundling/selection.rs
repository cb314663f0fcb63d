//! Which program a command takes, and with which features: examples, `-p` and `--features`.

use crate::common::{Run, Sandbox, manifest};

fn printing(word: &str) -> String {
    format!("fn main() {{ println!(\"{word}\") }}")
}

fn add_case(sandbox: &Sandbox, testdata: &str, answer: &str) {
    sandbox
        .write(&format!("{testdata}/a.in"), "")
        .write(&format!("{testdata}/a.out"), format!("{answer}\n"));
}

fn judge_in(sandbox: &Sandbox, folder: &str, arguments: &str) -> Run {
    let mut command = sandbox.judge_command(arguments);
    command
        .current_dir(sandbox.path(folder))
        .output()
        .unwrap()
        .into()
}

/// Checks both cargo's build and the bundle.
#[track_caller]
fn prints(sandbox: &Sandbox, arguments: &str, expected: &str) {
    let built = sandbox.judge(&format!("run {arguments}")).exits(0);
    assert_eq!(built.stdout.trim_end(), expected);
    let source = sandbox
        .judge(&format!("bundle --no-check {arguments}"))
        .exits(0)
        .stdout;
    let bundled = sandbox.run_bundle(&source, "2021", "");
    assert_eq!(bundled.stdout.trim_end(), expected);
}

/// A workspace in `root`, whose members `one` and `two` each have a `main` with a case.
fn namesakes(root: &str) -> Sandbox {
    let sandbox = Sandbox::new("");
    let workspace = "[workspace]\nresolver = \"2\"\nmembers = [\"one\", \"old/two\"]";
    sandbox.write(&format!("{root}/Cargo.toml"), workspace);
    for (name, folder) in [("one", "one"), ("two", "old/two")] {
        sandbox
            .write(
                &format!("{root}/{folder}/Cargo.toml"),
                manifest(name, "2021", ""),
            )
            .write(&format!("{root}/{folder}/src/bin/main.rs"), printing(name));
        add_case(&sandbox, &format!("{root}/{folder}/testdata/main"), name);
    }
    sandbox
}

const FEATURES: &str = "[features]\ndefault = [\"local\"]\nlocal = []\nfast = []\nwide = []";

const SHOWS_FEATURES: &str = r#"fn main() {
    print!("with");
    if cfg!(feature = "local") { print!(" local") }
    if cfg!(feature = "fast") { print!(" fast") }
    if cfg!(feature = "wide") { print!(" wide") }
    println!();
}"#;

fn with_features() -> Sandbox {
    let sandbox = Sandbox::new("");
    sandbox
        .write("Cargo.toml", manifest("app", "2021", FEATURES))
        .write("src/main.rs", SHOWS_FEATURES);
    sandbox
}

#[test]
fn an_example_is_a_program_unless_a_bin_has_its_name() {
    let listing = r#"
//- src/lib.rs
pub fn word() -> &'static str { "example" }
//- examples/a.rs
fn main() { let idle = 1; println!("{}", app::word()) }
//- examples/plugin.rs
"#;
    let sandbox = Sandbox::new(listing);
    let plugin = "[[example]]\nname = \"plugin\"\ncrate-type = [\"lib\"]";
    sandbox.write("Cargo.toml", manifest("app", "2021", plugin));
    prints(&sandbox, "a", "example");
    sandbox.judge("run plugin").exits(2).says("no binary");
    add_case(&sandbox, "testdata/a", "example");
    sandbox
        .judge("test")
        .exits(0)
        .says("unused variable: `idle`");
    sandbox.judge("test --bundle").exits(0).says("1 passed");

    sandbox.write("src/bin/a.rs", printing("bin"));
    prints(&sandbox, "a", "bin");
    add_case(&sandbox, "testdata/a", "bin");
    sandbox.judge("test").exits(0).says("1 passed");
}

#[test]
fn examples_without_cases_are_passed_over() {
    let sandbox = Sandbox::package("2021", "//- examples/demo.rs\nfn main() { broken }");
    sandbox
        .write("src/main.rs", printing("same"))
        .write("examples/brute.rs", printing("same"));
    add_case(&sandbox, "testdata/app", "same");
    for arguments in ["test", "test --cases testdata/app"] {
        sandbox
            .judge(arguments)
            .exits(0)
            .says("1 passed")
            .never_says("demo");
    }
    sandbox
        .judge("stress app --gen brute --brute brute --runs 1")
        .exits(0)
        .says("no difference");
    add_case(&sandbox, "testdata/brute", "same");
    sandbox.judge("test").exits(0).says("2 passed");
}

#[test]
fn programs_of_one_name_need_a_package_or_a_folder() {
    let sandbox = namesakes(".");
    for command in [
        "test",
        "run",
        "bundle",
        "add",
        "submit",
        "stress --gen true",
    ] {
        sandbox
            .judge(&format!("{command} main"))
            .exits(2)
            .says("main -p one")
            .says("main -p two");
        sandbox
            .judge(&format!("{command} main -p twoo"))
            .exits(2)
            .says("no package `twoo`; did you mean `two`?");
    }
    sandbox
        .judge("run MAIN")
        .exits(2)
        .says("main -p one")
        .says("main -p two");
    sandbox
        .judge("test --command true --cases one/testdata/main -p three")
        .exits(2)
        .says("no package `three`");
    prints(&sandbox, "main -p one", "one");
    prints(&sandbox, "main --package two", "two");
    for (folder, flags, expected) in [
        ("one/src", "", "one\n"),
        ("old", "", "two\n"),
        ("one", "-p two", "two\n"),
    ] {
        let run = judge_in(&sandbox, folder, &format!("run main {flags}"));
        assert_eq!(run.exits(0).stdout, expected);
    }
    sandbox
        .judge_on("add main extra -p two", "7\n")
        .exits(0)
        .says("judge test main -p two --accept");
    assert_eq!(sandbox.read("old/two/testdata/main/extra.in"), "7\n");
}

#[test]
fn a_whole_workspace_is_tested_with_each_packages_own_checker() {
    // The target folder lies outside, where other workspaces might use it too.
    let sandbox = namesakes("all");
    for (name, folder) in [("one", "all/one"), ("two", "all/old/two")] {
        let checker = format!(
            "fn main() {{
                let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
                std::process::exit((output.trim() != {name:?}).into())
            }}"
        );
        sandbox
            .write(&format!("{folder}/src/bin/check.rs"), checker)
            .write(
                &format!("{folder}/testdata/main/problem.toml"),
                "checker = \"check\"",
            );
    }
    let date = || {
        sandbox
            .path("all/one/src/bin/main.rs")
            .metadata()
            .unwrap()
            .modified()
            .unwrap()
    };
    let written = date();
    for _ in 0..2 {
        let records = judge_in(&sandbox, "all", "test --json").exits(0).records();
        let problems: Vec<_> = records.iter().map(|record| &record["problem"]).collect();
        assert_eq!(problems, ["one/main", "two/main"]);
    }
    // A source that each run redates would start `--watch` again without end.
    assert_eq!(date(), written);
}

#[test]
fn a_root_package_comes_before_its_members() {
    let sandbox = namesakes(".");
    let workspace = sandbox.read("Cargo.toml");
    sandbox
        .write("Cargo.toml", manifest("root", "2021", &workspace))
        .write("src/lib.rs", "")
        .write("one/src/bin/only.rs", printing("only"));
    prints(&sandbox, "only", "only");
    sandbox.judge("run main").exits(2).says("main -p two");
    judge_in(&sandbox, "old/two", "run only")
        .exits(2)
        .says("no binary `only`");
    sandbox
        .judge("run only -p two")
        .exits(2)
        .says("`two` has no binary `only`");
    sandbox.write("src/bin/main.rs", printing("root"));
    prints(&sandbox, "main", "root");
}

#[test]
fn features_reach_every_build() {
    let sandbox = with_features();
    prints(&sandbox, "app", "with local");
    prints(&sandbox, "app --no-default-features", "with");
    prints(&sandbox, "app -F fast,wide", "with local fast wide");
    prints(
        &sandbox,
        "app --features ' fast  app/wide' --no-default-features -F local",
        "with local fast wide",
    );
    add_case(&sandbox, "testdata/app", "with fast");
    for command in ["test", "test --bundle", "submit --judge cses --dry-run"] {
        sandbox
            .judge(&format!("{command} app --no-default-features -F fast"))
            .exits(0)
            .says("1 passed");
    }
}

#[test]
fn an_unknown_feature_is_wrong_usage() {
    let sandbox = with_features();
    add_case(&sandbox, "testdata/app", "with local");
    for command in [
        "test",
        "test --watch",
        "test --command app",
        "run",
        "bundle",
        "submit",
        "stress --gen true",
    ] {
        sandbox
            .judge(&format!("{command} app -F fsat"))
            .exits(2)
            .says("`app` has no feature `fsat`; did you mean `fast`?");
    }
}

#[test]
fn optional_dependencies_of_a_member_are_bundled() {
    let listing = r#"
//- src/lib.rs
//- member/src/bin/asks.rs
fn main() { println!("{}", extra::word()) }
//- member/src/bin/requires.rs
fn main() { println!("{}", extra::word()) }
//- extra/src/lib.rs
#[cfg(feature = "deep")]
pub use deep::word;
#[cfg(not(feature = "deep"))]
pub fn word() -> &'static str { "extra" }
//- deep/src/lib.rs
pub fn word() -> &'static str { "deep" }
"#;
    let member = r#"extra = { path = "../extra", optional = true }
[features]
more = ["dep:extra"]
[[bin]]
name = "requires"
required-features = ["more"]"#;
    for resolver in [1, 2] {
        let sandbox = Sandbox::new(listing);
        let workspace = format!(
            "[workspace]\nresolver = \"{resolver}\"\nmembers = [\"member\"]\nexclude = [\"extra\", \"deep\"]"
        );
        let deep = r#"deep = { path = "../deep", optional = true }"#;
        sandbox
            .write("Cargo.toml", manifest("root", "2021", &workspace))
            .write("member/Cargo.toml", manifest("member", "2021", member))
            .write("extra/Cargo.toml", manifest("extra", "2021", deep))
            .write("deep/Cargo.toml", manifest("deep", "2021", ""));
        prints(&sandbox, "requires", "extra");
        prints(&sandbox, "asks -p member -F more", "extra");
        prints(&sandbox, "asks -p member -F more,extra/deep", "deep");
        sandbox
            .judge("run asks -F extra/steep")
            .exits(2)
            .says("steep");
    }
}

#[test]
fn features_stay_within_the_solutions_package() {
    let sandbox = namesakes(".");
    sandbox
        .write("one/Cargo.toml", manifest("one", "2021", FEATURES))
        .write("one/src/bin/main.rs", SHOWS_FEATURES)
        .write("one/src/bin/near.rs", SHOWS_FEATURES);
    add_case(&sandbox, "one/testdata/main", "with local fast");
    sandbox.judge("test -F fast").exits(0).says("2 passed");
    sandbox
        .judge("test -F slow")
        .exits(2)
        .says("none of these packages");
    sandbox
        .judge("test -p two -F fast")
        .exits(2)
        .says("`two` has no feature");

    sandbox
        .write("old/two/Cargo.toml", manifest("two", "2021", FEATURES))
        .write("old/two/src/bin/far.rs", SHOWS_FEATURES);
    let stress = "stress main -p one --no-default-features -F fast --gen near --runs 1";
    sandbox.judge(&format!("{stress} --brute near")).exits(0);
    sandbox.judge(&format!("{stress} --brute far")).exits(1);
    assert_eq!(
        sandbox.read("one/testdata/main/stress-1.out"),
        "with local\n"
    );
}

#[cfg(unix)]
#[test]
fn watch_keeps_the_package_and_the_features() {
    let sandbox = namesakes(".");
    sandbox
        .write("one/Cargo.toml", manifest("one", "2021", FEATURES))
        .write("one/examples/shows.rs", SHOWS_FEATURES);
    let _judge = sandbox.judge_in_background("test -p one -F wide --watch");
    let settles_on = |totals: &str| {
        let ending = format!("{totals}\nwaiting for changes; Ctrl-C ends\n");
        crate::common::eventually(totals, || sandbox.read("../log").ends_with(&ending));
    };
    settles_on("1 passed, 0 failed");
    add_case(&sandbox, "one/testdata/shows", "with local wide");
    settles_on("2 passed, 0 failed");
    sandbox.write("one/examples/shows.rs", printing("other"));
    settles_on("1 passed, 1 failed (1 WA)");
}
