//! A contestant's package that depends on ojkit alone, built by cargo and bundled.

mod common;

use common::{Run, Sandbox};
use std::path::Path;

fn package(name: &str, source: &str) -> Sandbox {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let dependency = format!("ojkit = {{ path = {checkout:?} }}");
    let sandbox = Sandbox::with_crates(name, "2021", &dependency, "");
    sandbox.write("src/main.rs", source);
    sandbox
}

fn solution(name: &str, body: &str) -> Sandbox {
    let main = format!(
        "fn main() -> ExitCode {{\n    run(|input, output| {{\n{body}\n    Ok(())\n    }})\n}}"
    );
    package(name, &format!("use ojkit::prelude::*;\n{main}"))
}

#[test]
fn the_manual_solves_network_connections() {
    let manual = include_str!("../../docs/library.md");
    let mut blocks = manual.split("```rust,no_run\n").skip(1);
    let block = blocks
        .find(|block| block.starts_with("//! UVa 793"))
        .unwrap();
    let sandbox = package("network", block.split("```").next().unwrap());
    let input = "3\r\n\r\n3\r\nc 1 2\r\nq 1 2\r\nq 1 3\r\n \r\n1\r\n\r\n2\r\nq 1 2";
    let source = sandbox.bundles_faithfully("network", "", "2021", input);
    let answers = sandbox.run_bundle(&source, "2021", input).stdout;
    assert_eq!(answers, "1,1\n\n0,0\n\n0,1\n");
}

#[test]
fn every_form_of_read_and_of_output_survives_bundling() {
    let body = r#"
        struct Point(i32, i32);
        impl Readable for Point {
            type Output = Self;
            fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self {
                Point(i32::read(source), i32::read(source))
            }
        }
        read!(input, n in 1..=9usize, mut a: [u128; n], e: [(Usize1, [f64]); 1], s: Chars, p: Point);
        a.reverse();
        output.join(&a);
        output.join(s.iter().sorted());
        output.join([0u8; 0]);
        output.line(format_args!("{e:?}"));
        output.line(p.0 * p.1);
        output.line(input.line()?);
        output.flush();
        println!("in order");
        output.line(iproduct!(0..2, 0..3).count());
        output.flush();
        if n == 2 { std::process::exit(0) }"#;
    let sandbox = solution("forms", body);
    let input = "2 7 99999999999999999999 3 1 0.5 cab -4 5 two words\n";
    let source = sandbox.bundles_faithfully("forms", "", "2021", input);
    assert_eq!(
        sandbox.run_bundle(&source, "2024", input).stdout,
        "99999999999999999999 7\na b c\n\n[(2, [0.5])]\n-20\ntwo words\nin order\n6\n"
    );
    let bad = sandbox.run_cargo_build("forms", "1 1 1 0 a\n1 x").exits(2);
    assert_eq!(bad.stderr, "line 2: expected `p` (Point), found `x`\n");
}

#[test]
fn unreadable_text_is_named_where_it_passes_for_the_end() {
    let body = "match input.line()? {
        \"peek\" => while input.peek().is_some() { output.line(input.token(\"\")?) },
        \"line\" => while let Ok(line) = input.line() { output.line(line) },
        _ => output.line(String::read(input) + &String::read(input)),
    }";
    let sandbox = solution("unreadable", body);
    let program = sandbox.cargo_build("unreadable");
    for (way, status) in [("peek", 2), ("line", 2), ("proconio", 101)] {
        sandbox.write("input", [way.as_bytes(), b"\nok\ncaf\xe9\n"].concat());
        let input = std::fs::File::open(sandbox.path("input")).unwrap();
        Run::from(sandbox.command(&program).stdin(input).output().unwrap())
            .exits(status)
            .says("line 3: expected text, found bytes that are not UTF-8");
    }
}

#[test]
fn output_that_would_be_lost_or_late_gets_a_warning() {
    let test = |body| {
        let sandbox = solution("unflushed", body);
        sandbox
            .write("testdata/unflushed/1.in", "")
            .write("testdata/unflushed/1.out", "1\n");
        sandbox.judge("test unflushed")
    };
    test("output.line(1);\nif input.is_empty() { std::process::exit(0) }")
        .says("main.rs:5: `exit` loses what `output` still holds; call `output.flush()`");
    test("writeln!(output, \"1\"); print!(\" \");").says("`print!` overtakes");
    test("output.line(1); output.flush(); print!(\"\");")
        .exits(0)
        .never_says("still holds");
    test("println!(\"1\"); // output.line(1)")
        .exits(0)
        .never_says("still holds");
}
