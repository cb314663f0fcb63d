//! From a problem's page to its reader, its solution's reads and its comparison; and `judge check`.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;

mod answers;
mod getting;
mod pages;
mod readers;

use common::Sandbox;
use pages::Page;

const SUM: Page = Page {
    text: "$1 \\leq N \\leq 2 \\times 10^5$\n$1 \\leq A_i \\leq 10^9$",
    formats: "N\nA_1 \\ldots A_N",
    output: "Print the sum.",
    sample: ["2\n3 4\n", "7\n"],
};
const ITS_READER: &str = "read!(input, n: usize in 1..=2e5, a: [usize in 1..=1e9; n]);\n";

fn package() -> Sandbox {
    Sandbox::package("2021", "//- src/main.rs\nfn main() {}")
}

#[test]
#[ignore = "slow; CI runs it"]
fn check_finds_each_kind_of_fault_in_a_plain_solution() {
    let sandbox = Sandbox::with_crates(
        "checked",
        "2021",
        "proconio = '0.5'",
        "//- src/main.rs\nfn main() {}",
    );
    SUM.import(&sandbox, "checked_sum").exits(0);
    let imported = sandbox.read("bin/checked_sum.rs");
    let check = |sum: &str| {
        let solved = imported.replace("let _ = &a;", &format!("println!(\"{{}}\", {sum});"));
        sandbox.write("bin/checked_sum.rs", solved).judge("check a")
    };
    check("a[0]")
        .exits(1)
        .says("expected `7`, found `3`")
        .never_says("hunt");
    check("a[0] + a[1]")
        .exits(1)
        .says("cases:   1 passed")
        .says("index out of bounds")
        .never_says("largest");
    // It overflows only beyond the sizes of a hunt.
    check("a.iter().sum::<i64>() * 1_000_000 / 1_000_000")
        .exits(1)
        .says("hunt:    no panic")
        .says("multiply with overflow");
    let right = check("a.iter().sum::<i64>()")
        .exits(0)
        .says("1 passed, 2 unchecked")
        .says("largest: 7 passed");
    assert_eq!(right.stdout.lines().count(), 3);

    let settings = "testdata/checked_sum/problem.toml";
    sandbox.write(settings, sandbox.read(settings) + "brute = 'echo 7'\n");
    sandbox.judge("check a").exits(1).says("expected `7`");
}
