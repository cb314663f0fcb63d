//! How answers are compared.

use crate::common::Sandbox;
use crate::pages::Page;
use crate::{SUM, package};

#[test]
fn the_statement_sets_the_comparison() {
    let sandbox = package();
    let (float, case, many) = (
        "float = 0.000001",
        "compare = \"ignore-case\"",
        "many_answers = true",
    );
    for (number, (output, wanted)) in [
        (
            "Any output with an absolute or relative error of at most $10^{-6}$ is accepted.",
            Some(float),
        ),
        (
            "真の値との絶対誤差または相対誤差が $10 ^ {−6}$ 以下なら正解となる。",
            Some(float),
        ),
        ("An error of up to 0.000001 is allowed.", Some(float)),
        ("You may print each letter in any case.", Some(case)),
        ("判定は大文字と小文字を区別しない。", Some(case)),
        (
            "If there are several answers, print any of them.",
            Some(many),
        ),
        ("答えが複数ある場合、どれを出力してもよい。", Some(many)),
        (
            "The judge is case-sensitive. In any case, print $x \\cdot 10^{-6}$.",
            None,
        ),
        (
            "If there are several answers, print the smallest one.",
            None,
        ),
    ]
    .into_iter()
    .enumerate()
    {
        Page { output, ..SUM }
            .import(&sandbox, &format!("p{number}"))
            .exits(0);
        let settings = sandbox.read(&format!("testdata/p{number}/problem.toml"));
        let set = Vec::from_iter(
            [float, case, many]
                .into_iter()
                .filter(|it| settings.contains(it)),
        );
        assert_eq!(set, Vec::from_iter(wanted), "{output}");
    }
}

#[test]
fn of_many_right_answers_another_is_unchecked_and_may_be_submitted() {
    let sandbox = package();
    let page = Page {
        output: "Print any pair.",
        sample: [SUM.sample[0], "Yes\n1 6\n"],
        ..SUM
    };
    page.import(&sandbox, "app").exits(0);
    for (output, verdict) in [
        ("Yes 1 6", "AC"),
        ("Yes 2 5", "UNCHECKED"),
        ("No", "WA"),
        ("", "WA"),
    ] {
        let run = sandbox.judge(&format!("test app --json --command 'echo {output}'"));
        assert_eq!(run.records()[0]["verdict"], verdict);
    }
    sandbox.write("src/main.rs", r#"fn main() { println!("Yes\n2 5") }"#);
    sandbox
        .judge("test app")
        .exits(1)
        .says("| 1 6")
        .says("| 2 5");
    sandbox
        .judge("submit app --dry-run")
        .exits(0)
        .says("| 1 6")
        .says("0 passed, 1 unchecked, as many answers are right");
    sandbox
        .judge_on("submit app", "n\n")
        .says("UNCHECKED")
        .never_says("--force");
    // A difference must not pass for none.
    sandbox
        .write("gen.sh", "echo 1 $1")
        .judge("stress app --gen 'sh gen.sh' --brute 'echo Yes 1 6'")
        .exits(1)
        .says("may be no fault");
}

#[test]
fn an_answer_that_spells_yes_in_mixed_ways_takes_any_case() {
    let sandbox = Sandbox::new(
        "//- mixed/1.in\n//- mixed/1.out\nYES\nno\n//- even/1.in\n//- even/1.out\nYES\nNO\n",
    );
    let test = |flags: &str| sandbox.judge(&format!("test --command 'echo Yes No' {flags}"));
    test("--cases mixed").exits(0);
    test("--cases mixed --compare tokens").exits(1);
    test("--cases even").exits(1);
}
