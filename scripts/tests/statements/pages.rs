//! Pages in the judges' markup, from a short notation.

use crate::common::{Run, Sandbox};

/// In its text, `$` is around a formula and a backtick around a literal.
#[derive(Clone, Copy, Default)]
pub struct Page<'a> {
    pub text: &'a str,
    /// AtCoder's, with a blank line between. Without any, the page is one of Codeforces.
    pub formats: &'a str,
    pub output: &'a str,
    pub sample: [&'a str; 2],
}

fn around(text: &str, mark: char, [opener, closer]: [&str; 2]) -> String {
    let parts = text.split(mark).enumerate();
    String::from_iter(parts.map(|(place, it)| match place % 2 {
        0 => it.into(),
        _ => format!("{opener}{it}{closer}"),
    }))
}

impl Page<'_> {
    pub fn html(self) -> String {
        let [input, answer] = self.sample;
        let marked = |text: &str, formula, literal| {
            let lines = text
                .lines()
                .map(|it| format!("<p>{}</p>", it.replace('<', "&lt;")));
            around(
                &around(&String::from_iter(lines), '$', formula),
                '`',
                literal,
            )
        };
        if self.formats.is_empty() {
            let [text, output] = [self.text, self.output].map(|it| {
                marked(
                    it,
                    ["$$$"; 2],
                    [r#"<span class="tex-font-style-tt">"#, "</span>"],
                )
            });
            let lines = String::from_iter(
                input
                    .lines()
                    .map(|it| format!(r#"<div class="test-example-line">{it}</div>"#)),
            );
            return format!(
                r#"<div class="problem-statement"><div class="header"><div class="title">A. Lamps</div>
                <div class="time-limit"><div class="property-title">time limit per test</div>1.5 seconds</div>
                <div class="memory-limit"><div class="property-title">memory limit per test</div>256 megabytes</div></div><div><p>A story.</p></div>
                <div class="input-specification"><div class="section-title">Input</div>{text}</div>
                <div class="output-specification"><div class="section-title">Output</div>{output}</div>
                <div class="sample-test"><div class="input"><div class="title">Input</div><pre>{lines}</pre></div>
                <div class="output"><div class="title">Output</div><pre>{}</pre></div></div></div>"#,
                answer.replace('\n', "<br />")
            );
        }
        let [text, output] = [self.text, self.output]
            .map(|it| marked(it, ["<var>", "</var>"], ["<code>", "</code>"]));
        let formats = self.formats.split("\n\n").map(|it| {
            format!(
                "<pre><var>{}</var></pre>",
                it.replace('\n', "</var>\n<var>")
            )
        });
        let [constraints, format, print, given, wanted] = match text.is_ascii() {
            true => [
                "Constraints",
                "Input",
                "Output",
                "Sample Input 1",
                "Sample Output 1",
            ],
            false => ["制約", "入力", "出力", "入力例 1", "出力例 1"],
        };
        format!(
            r#"<span class="h2">A - Lamps</span><p>Time Limit: 2 sec / Memory Limit: 1024 MiB</p><div id="task-statement">
            <h3>{constraints}</h3>{text}<h3>{format}</h3>{}<h3>{print}</h3>{output}
            <h3>{given}</h3><pre>{input}</pre><h3>{wanted}</h3><pre>{answer}</pre></div>"#,
            String::from_iter(formats)
        )
    }

    pub fn import(self, sandbox: &Sandbox, name: &str) -> Run {
        import(sandbox, name, self.html())
    }
}

pub fn import(sandbox: &Sandbox, name: &str, html: impl AsRef<[u8]>) -> Run {
    sandbox.write("../page.html", html);
    sandbox.judge(&format!(
        "download https://atcoder.jp/contests/c/tasks/{name} {name} --page ../page.html"
    ))
}
