//! `judge test` in a Cargo package.

use crate::common::{Sandbox, eventually, manifest};
use crate::{expect, is_running};

const PACKAGE: &str = r#"
//- src/bin/which.rs
fn main() { println!("{}", if cfg!(ONLINE_JUDGE) { "bundle" } else { "cargo" }) }
//- src/bin/always.rs
fn main() {}
//- testdata/which/a.in
//- testdata/which/a.out
cargo
"#;

#[test]
fn builds_bundles_and_helpers() {
    let sandbox = Sandbox::package("2021", PACKAGE);
    expect("AC", sandbox.judge("test")).says("always has no cases");
    expect("WA", sandbox.judge("test which --bundle")).says("found `bundle`");
    expect("AC", sandbox.judge("test which --bundle --checker always"));
    expect("AC", sandbox.judge("test which --command 'echo cargo'"));
    sandbox
        .write("testdata/always/problem.toml", "interactive = true")
        .write("testdata/always/a.in", "");
    expect("AC", sandbox.judge("test")).says("always compiles, but is not tested");
    std::fs::remove_dir_all(sandbox.path("testdata/always")).unwrap();
    sandbox.judge("test always").exits(2).says("no cases");
    sandbox
        .judge("test whcih")
        .exits(2)
        .says("did you mean `which`?");
}

#[test]
fn a_compile_error_never_runs_the_last_good_build() {
    let sandbox = Sandbox::package("2021", PACKAGE);
    sandbox.judge("test which").exits(0);
    sandbox.write("src/bin/which.rs", "fn main() { missing() }");
    expect("CE", sandbox.judge("test which")).says("cannot find function `missing`");
    assert_eq!(
        sandbox
            .judge("test which --bundle --json")
            .exits(1)
            .records()[0]["verdict"],
        "CE"
    );
}

#[test]
fn a_source_with_an_old_date_is_built() {
    let listing = "//- src/main.rs\nfn main() { print!(\"{}{}\", 0, app::WORD) }\n//- src/lib.rs\npub const WORD: &str = include_str!(\"word\");\n//- src/word\na";
    let sandbox = Sandbox::package("2021", listing);
    let shell = |script: &str| {
        sandbox
            .run(&format!("sh -c {}", shlex::try_quote(script).unwrap()))
            .exits(0)
    };
    let prints = |text: &str| assert_eq!(sandbox.judge("run app --release").exits(0).stdout, text);
    shell(
        "cp -r src whole; sed s/0/1/ src/main.rs > 1.rs; sed s/0/2/ src/main.rs > 2.rs; printf b > b",
    );
    // The tool has never seen this build.
    shell("cargo build --release; mv 1.rs src/main.rs");
    prints("1a");
    shell("cp -p b src/word; echo >> src/main.rs");
    prints("1b");
    shell("ln -sf ../2.rs src/main.rs");
    prints("2b");
    shell("sed s/2/3/ 2.rs > 3.rs; ln -sf ../3.rs src/main.rs");
    prints("3b");
    shell("rm src/main.rs; cp 2.rs src/main.rs; printf c > c; printf d > d; ln -sf ../c src/word");
    prints("2c");
    shell("ln -sf ../d src/word");
    prints("2d");
    shell("mv src aside; mv whole src");
    prints("0a");

    let date = |file| sandbox.path(file).metadata().unwrap().modified().unwrap();
    let built = date("target/release/app");
    prints("0a");
    assert_eq!(date("target/release/app"), built);

    shell("cp -p 3.rs src/main.rs");
    prints("3a");
    assert_eq!(date("src/main.rs"), date("3.rs"));
}

#[test]
fn packages_of_one_name_may_share_a_target_folder() {
    let sandbox = Sandbox::new("");
    for name in ["one", "two"] {
        sandbox
            .write(&format!("{name}/Cargo.toml"), manifest("app", "2021", ""))
            .write(
                &format!("{name}/src/lib.rs"),
                format!("pub const NAME: &str = {name:?};"),
            )
            .write(
                &format!("{name}/src/main.rs"),
                format!("fn main() {{ print!(\"{name} {{}}\", app::NAME) }}"),
            );
    }
    for name in ["one", "two", "one"] {
        let output = sandbox
            .judge_command("run app")
            .current_dir(sandbox.path(name))
            .output();
        assert_eq!(output.unwrap().stdout, format!("{name} {name}").as_bytes());
    }
}

#[test]
fn an_interrupted_build_is_no_compile_error_and_leaves_nothing_running() {
    let script = "fn main() {
        std::fs::write(\"new\", std::process::id().to_string()).unwrap();
        std::fs::rename(\"new\", \"pid\").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(600));
    }";
    let sandbox = Sandbox::package("2021", PACKAGE);
    sandbox.write("build.rs", script);
    for signal in ["INT", "TERM"] {
        let mut judge = sandbox.judge_in_background("test which");
        eventually("the build", || sandbox.path("pid").exists());
        assert_eq!(sandbox.signal(&mut judge, signal), Some(130));
        assert_eq!(sandbox.read("../log"), "");
        eventually("the build's end", || !is_running(&sandbox, "pid"));
        std::fs::remove_file(sandbox.path("pid")).unwrap();
    }
}

#[test]
fn watch_follows_all_that_the_verdict_depends_on() {
    let sandbox = Sandbox::package("2021", PACKAGE);
    let _judge = sandbox.judge_in_background("test which --watch --json");
    let settles_on = |outcome: &str, after: &str| {
        eventually(after, || {
            let log = sandbox.read("../log");
            let mut last = log.lines().rev();
            last.next().is_some_and(|line| line.starts_with("waiting"))
                && last.next().is_some_and(|line| line.contains(outcome))
        });
    };
    settles_on("AC", "the first run");
    sandbox.write(
        "src/bin/which.rs",
        "fn main() { print!(include_str!(\"word.txt\")) }",
    );
    settles_on("CE", "a saved source");
    sandbox.write("src/bin/word.txt", "new");
    settles_on("WA", "a new file");
    sandbox.write("src/bin/word.txt", "cargo");
    settles_on("AC", "an included file");
    sandbox.run("mv testdata ../stash").exits(0);
    settles_on("no cases", "a removed folder");
    sandbox.run("cp -r ../stash testdata").exits(0);
    settles_on("AC", "a restored folder");
    sandbox.write("testdata/which/a.out", "other\n");
    settles_on("WA", "an answer in the restored folder");
    sandbox.write(
        "testdata/which/problem.toml",
        "checker = \"sh ../../../check\"",
    );
    settles_on("FAIL", "new settings");
    sandbox.write("../check", "date > written-by-the-run; exit 0");
    settles_on("AC", "a checker that comes later");
    sandbox.write("../check", "exit 1");
    settles_on("WA", "a checker outside the package");
}
