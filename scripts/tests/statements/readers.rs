//! What a statement gives for its input.

use crate::common::Sandbox;
use crate::pages::{Page, import};
use crate::{ITS_READER, SUM, package};

struct Problem {
    title: &'static str,
    page: Page<'static>,
    reader: &'static str,
}

fn problems() -> impl Iterator<Item = (String, Problem)> {
    let all = include_str!("pages.txt")
        .split("\n=== ")
        .skip(1)
        .map(|problem| {
            let (title, parts) = problem.split_once('\n').unwrap();
            let [text, formats, input, reader] = Vec::from_iter(parts.split("---\n"))[..] else {
                panic!("{title} needs four parts")
            };
            let page = Page {
                text,
                formats: formats.trim(),
                output: "Print it.",
                sample: [input, ""],
            };
            Problem {
                title,
                page,
                reader,
            }
        });
    (1..).map(|number| format!("told_{number}")).zip(all)
}

#[test]
fn each_sentence_is_stated_or_stands_as_a_comment() {
    let sandbox = package();
    for (name, problem) in problems() {
        problem
            .page
            .import(&sandbox, &name)
            .exits(0)
            .says("from the statement");
        assert_eq!(
            sandbox.read(&format!("testdata/{name}/reader.rs")),
            problem.reader,
            "{}",
            problem.title
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_readers_take_their_samples_and_draw_what_the_solutions_read() {
    let library = format!(
        "proconio = '0.5'\nojkit = {{ path = {:?}, default-features = false }}",
        ojkit::FOLDER
    );
    let sandbox = Sandbox::with_crates("told", "2021", &library, "");
    // Guesses from one sample would tie all of them together.
    let problems = || problems().filter(|(_, it)| !it.reader.contains("f64"));
    // All in one program, as each build takes a second.
    let templates = [
        "pub fn main() {\n    {{reads}}\n}".into(),
        include_str!("../../../template.rs")
            .replace("#[macro_use]\nextern crate ojkit;", "use ojkit::read;")
            .replace("fn main", "pub fn main"),
    ];
    let (mut modules, mut calls, mut reader, mut sample) =
        <(String, String, String, String)>::default();
    for (style, template) in ["plain", "ours"].into_iter().zip(templates) {
        let scratch = package();
        scratch.write("template.rs", template);
        let unknown = Page {
            formats: "?",
            ..SUM
        };
        for (name, page) in problems()
            .map(|(name, it)| (name, it.page))
            .chain([("unknown".into(), unknown)])
        {
            page.import(&scratch, &name).exits(0);
            modules += &format!(
                "mod {style}_{name} {{\n{}\n}}\n",
                scratch.read(&format!("bin/{name}.rs"))
            );
            calls += &format!(
                "{}{style}_{name}::main{};\n",
                if style == "ours" { "let _ = " } else { "" },
                if style == "ours" { "" } else { "()" }
            );
        }
    }
    for (_, problem) in problems() {
        reader += &format!("{{\n{}}}\n", problem.reader);
        sample += problem.page.sample[0];
    }
    sandbox
        .write(
            "src/main.rs",
            format!("#![deny(warnings)]\n{modules}fn main() {{\n{calls}}}"),
        )
        .write("testdata/told/reader.rs", reader)
        .write("testdata/told/sample.in", sample);
    sandbox
        .judge("reader told")
        .exits(0)
        .says("takes 1 of 1 cases");
    sandbox
        .judge("stress told --runs 30")
        .exits(0)
        .never_says("guessed");
}

#[test]
fn the_reads_follow_the_template() {
    let (_, tree) = problems().nth(1).unwrap();
    let variables = "n: usize, uvw: [(Usize1, Usize1, i64); n - 1], p: [usize; n]";
    let sandbox = package();
    for (name, template, code) in [
        (
            "marked",
            "#![allow(unused)]\r\nuse proconio::{input, marker::*};\r\n\t{{reads}}\r\n",
            format!("\tinput! {{ {variables} }}\n"),
        ),
        (
            "bare",
            "use proconio::input; // marker::Usize1\n  {{reads}}",
            format!(
                "  use proconio::marker::Usize1;\n  input! {{ {variables} }}\n  let _ = (&uvw, &p);"
            ),
        ),
        (
            "ours",
            "run(|input, output| {{reads}}",
            format!("read!(input, {variables});\nlet _ = (&uvw, &p, &output);"),
        ),
        ("none", "fn main() {}", "fn main() {}".into()),
    ] {
        tree.page
            .import(sandbox.write("template.rs", template), name)
            .exits(0);
        let source = sandbox.read(&format!("bin/{name}.rs"));
        assert!(source.ends_with(&code), "{source}");
    }
}

#[test]
fn a_format_that_misses_a_sample_gives_no_reader_and_only_the_sure_reads() {
    let sandbox = package();
    sandbox.write(
        "template.rs",
        "#![allow(unused)] use proconio::input; {{reads}}",
    );
    for (name, input, reads) in [
        ("longer", "2\n3 4\n5\n", "input! { n: usize, a: [i64; n] }"),
        ("wider", "2\n3 4 5\n", "input! { n: i64 }"),
        ("beyond", "2\n3 0\n", "input! { n: i64 }"),
        ("other", "2 3\n", "input! {  }"),
    ] {
        let page = Page {
            sample: [input, "7\n"],
            ..SUM
        };
        page.import(&sandbox, name)
            .exits(0)
            .says("does not fit the samples");
        assert!(!sandbox.path(&format!("testdata/{name}/reader.rs")).exists());
        assert_eq!(sandbox.read(&format!("testdata/{name}/sample-1.in")), input);
        assert!(
            sandbox.read(&format!("bin/{name}.rs")).ends_with(reads),
            "{name}"
        );
    }
}

#[test]
fn a_page_that_a_browser_has_rendered_and_saved_is_the_same() {
    let sandbox = package();
    let katex = SUM.html()
        .replace("<var>", r#"<var><span class="katex"><math><semantics><mrow><mi>x</mi></mrow><annotation>"#)
        .replace("</var>", r#"</annotation></semantics></math><span class="katex-html"><span>x</span></span></span></var>"#);
    let text = "The first line contains an integer [n] ([1 \\le n \\le 2 \\cdot 10^5]).\nThe next contains [n] integers [a_i] ([1 \\le a_i \\le 10^9]).";
    let mathjax = Page {
        text,
        formats: "",
        ..SUM
    }
    .html()
    .replace(
        '[',
        r#"<span class="MathJax"><nobr><span>x</span></nobr></span><script type="math/tex">"#,
    )
    .replace(']', "</script>");
    for (name, html) in [("katex", katex), ("mathjax", mathjax)] {
        import(
            &sandbox,
            name,
            format!("\u{feff}{}", html.replace('\n', "\r\n")),
        )
        .exits(0);
        assert_eq!(
            sandbox.read(&format!("testdata/{name}/reader.rs")),
            ITS_READER
        );
        assert_eq!(
            sandbox.read(&format!("testdata/{name}/sample-1.in")),
            SUM.sample[0]
        );
    }
}

#[test]
fn a_formula_or_a_page_beyond_the_limits_still_gives_its_samples() {
    let sandbox = package();
    let deep = |opener: &str, closer: &str, depth| {
        format!(
            "$N \\leq {}9{}$",
            opener.repeat(depth),
            closer.repeat(depth)
        )
    };
    for (name, text, has_reader) in [
        ("braces", deep("{", "}", 1000), true),
        ("powers", deep("9^{", "}", 90), true),
        ("fractions", deep("\\frac{N}{", "}", 70), true),
        ("long", deep("(", ")", 1_000_000), false),
    ] {
        let text = &format!("{}\n{text}", SUM.text);
        Page { text, ..SUM }
            .import(&sandbox, name)
            .exits(0)
            .says("1 sample(s)");
        let reader = std::fs::read_to_string(sandbox.path(&format!("testdata/{name}/reader.rs")));
        assert_eq!(
            reader
                .is_ok_and(|it| it.starts_with(&format!("{ITS_READER}// Not stated here: N <= "))),
            has_reader,
            "{name}"
        );
    }
}
