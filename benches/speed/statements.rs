//! What the reading of a statement adds to an import, and `judge check`.

use crate::measure::{compare, Basis, Side};
use crate::tool::{judge_as_from_a_shell, package_of};

const STATEMENT: &str = r"<h3>Constraints</h3><li><var>2 \leq N \leq 2\times 10^5</var></li>
    <li><var>N-1 \leq M \leq 2\times 10^5</var></li><li><var>1 \leq U_i < V_i \leq N</var></li>
    <li><var>0 \leq A_i, W_j \leq 10^9</var></li><li>The graph is simple and connected.</li>
    <h3>Input</h3><pre>N M A_1 \ldots A_N U_1 V_1 W_1 \vdots U_M V_M W_M</pre>";

pub fn all() {
    let judge = judge_as_from_a_shell();
    let package = package_of(&judge, 2);
    let run =
        |name: &str, words: &str| (Side::new(name, &judge).args(words.split(' '))).within(&package);
    let import = |(name, statement)| {
        let sample = "<h3>Sample Input 1</h3><pre>2 1\n3 4\n1 2 5</pre>";
        let page = format!("<div id=\"task-statement\">{statement}{sample}</div>");
        std::fs::write(package.join(format!("{name}.html")), page).unwrap();
        run(
            name,
            &format!("download https://atcoder.jp/contests/c/tasks/{name} --page {name}.html"),
        )
    };
    let sides = [("samples_alone", ""), ("with_statement", STATEMENT)].map(import);
    compare("an import of one task", 11, Basis::Wall, &sides);
    compare(
        "a check of the template",
        5,
        Basis::Wall,
        &[run("check", "check example")],
    );
}
