//! Judge profiles, refusals, and where the bundle goes.

use crate::common::{Sandbox, manifest};

const SIMPLE: &str = r#"
//- src/main.rs
fn main() { println!("{}", app::text()) }
//- src/lib.rs
/// A comment that takes up a good deal of room, which is what minifying is there to win back.
pub fn text() -> &'static str { "ééééééééééééééééééééééééééééééééééééééééééééééééééé" }
//- template.rs
//- bin/draft.rs
//- src/spare.rs
// Not part of any crate yet.
"#;

#[test]
fn too_large_is_a_refusal_that_says_what_weighs_most() {
    let sandbox = Sandbox::package("2021", SIMPLE);
    let source = sandbox.judge("bundle app").exits(0).stdout;
    let limit = source.chars().count();
    let rows = format!("[judges.tiny]\nsize_limit = 300\n[judges.dmoj]\nsize_limit = {limit}");
    sandbox.configure(
        "config.toml",
        &format!("\u{feff}{}", rows.replace('\n', "\r\n")),
    );
    let refusal = sandbox
        .judge("bundle app --judge tiny -o out.rs")
        .exits(1)
        .says("too large");
    assert!(
        refusal.stderr.find("app 0.1.0").unwrap() < refusal.stderr.find("the solution").unwrap()
    );
    assert!(refusal.stdout.is_empty() && !sandbox.path("out.rs").exists());
    sandbox.judge("bundle app --judge tiny --minify").exits(0);
    sandbox
        .judge("bundle app --judge dmoj")
        .exits(0)
        .says("characters")
        .says("/// A comment");
    sandbox
        .judge("judges")
        .exits(0)
        .says("tiny")
        .says("proconio 0.5.0");
}

#[test]
fn mistakes_in_names_and_in_the_config_are_explained() {
    let sandbox = Sandbox::package("2021", SIMPLE);
    sandbox
        .judge("bundle apps")
        .exits(2)
        .says("did you mean `app`?");
    sandbox
        .judge("bundle app --judge atcodr")
        .exits(2)
        .says("did you mean `atcoder`?");
    sandbox.configure("config.toml", "[judges.cses]\nsize_limt = 1");
    sandbox
        .judge("judges")
        .exits(2)
        .says("config.toml")
        .says("size_limt");
    Sandbox::new("")
        .judge("bundle app")
        .exits(2)
        .says("no Cargo package");
}

#[test]
fn code_that_does_not_compile_is_refused_with_its_own_file_and_line() {
    let sandbox = Sandbox::package("2021", SIMPLE);
    sandbox
        .write("out.rs", "earlier")
        .write("src/lib.rs", "\npub fn text() -> u8 { \"\" }");
    sandbox
        .judge("bundle app -o out.rs")
        .exits(1)
        .says("src/lib.rs:2");
    sandbox.write("src/lib.rs", "\n\npub fn text( -> u8 {}");
    sandbox
        .judge("bundle app -o out.rs --no-check")
        .exits(1)
        .says("src/lib.rs:3");
    assert_eq!(sandbox.read("out.rs"), "earlier");
}

#[track_caller]
fn is_not_overwritten(sandbox: &Sandbox, file: &str) {
    let before = sandbox.read(file);
    sandbox
        .judge(&format!("bundle app --no-check -o {file}"))
        .exits(2)
        .says("not overwritten");
    assert_eq!(sandbox.read(file), before);
}

#[test]
fn no_source_is_overwritten() {
    let sandbox = Sandbox::package("2021", SIMPLE);
    for file in [
        "src/main.rs",
        "src/../src/lib.rs",
        "src/spare.rs",
        "bin/draft.rs",
        "template.rs",
        "Cargo.toml",
    ] {
        is_not_overwritten(&sandbox, file);
    }
    sandbox
        .judge("bundle app --no-check -o missing/out.rs")
        .exits(2)
        .says("no folder");
    sandbox.write("out.rs", "earlier");
    assert_eq!(sandbox.judge("bundle app -o out.rs").exits(0).stdout, "");
    assert_eq!(sandbox.read("out.rs"), sandbox.judge("bundle app").stdout);
}

#[test]
fn nor_is_a_source_that_this_program_does_not_load() {
    let listing = r#"
//- src/main.rs
fn main() { std::hint::black_box("out.rs"); }
//- src/bin/other.rs
#[path = "../../helper.rs"] mod helper;
const TABLE: &str = include_str!("../../table.txt");
fn main( {
//- helper.rs
mod outer { pub mod inner; }
//- outer/inner.rs
//- table.txt
//- ../dep/root.rs
#[cfg(feature = "more")] mod more;
//- ../dep/more.rs
//- ../deep/src/lib.rs
//- ../deep/src/spare.rs
//- ../dep/examples/demo.rs
"#;
    let sandbox = Sandbox::new(listing);
    let dep = "deep = { path = '../deep', optional = true }\n[features]\nmore = []\n[lib]\npath = 'root.rs'";
    sandbox
        .write("Cargo.toml", manifest("app", "2021", "dep.path = '../dep'"))
        .write("../dep/Cargo.toml", manifest("dep", "2021", dep))
        .write("../deep/Cargo.toml", manifest("deep", "2021", ""));
    for file in [
        "helper.rs",
        "outer/inner.rs",
        "table.txt",
        "../dep/more.rs",
        "../deep/src/spare.rs",
        "../dep/examples/demo.rs",
    ] {
        is_not_overwritten(&sandbox, file);
    }
    for file in ["out.rs", "../dep/out.rs", "src/bin/sent.rs"].repeat(2) {
        sandbox
            .judge(&format!("bundle app --no-check -o {file}"))
            .exits(0);
    }
    sandbox
        .write(
            "src/bin/sent.rs",
            sandbox.read("src/bin/sent.rs") + "// edited",
        )
        .judge("bundle app --no-check -o src/bin/sent.rs")
        .exits(2);
}

#[test]
#[cfg(target_os = "linux")]
fn copy_uses_the_desktops_clipboard_command() {
    let sandbox = Sandbox::package("2021", SIMPLE);
    sandbox
        .judge("bundle app --no-check --copy")
        .exits(2)
        .says("nothing was copied");
    let run: crate::common::Run = sandbox
        .with_desktop(sandbox.judge_command("bundle app --no-check --copy"))
        .output()
        .unwrap()
        .into();
    assert_eq!(run.exits(0).stdout, sandbox.read("clipboard"));
}
