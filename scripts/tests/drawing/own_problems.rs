//! The solutions of this repository, through their readers.

use crate::common::{Sandbox, share_of};
use std::path::Path;

/// It counts the parts by flooding, and then uses Euler's formula.
const FACES: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    while let (Some(_), Some(count)) = (words.next(), words.next()) {
        let edges = Vec::from_iter((0..count.parse().unwrap()).map(|_| [(); 2].map(|()| words.next().unwrap())));
        let mut left = std::collections::BTreeSet::from_iter(edges.concat());
        let (nodes, mut parts) = (left.len(), 0);
        while let Some(first) = left.pop_first() {
            let mut open = vec![first];
            while let Some(node) = open.pop() {
                open.extend(edges.iter().filter(|it| it.contains(&node)).flatten().filter(|it| left.remove(*it)));
            }
            parts += 1;
        }
        println!("{}", edges.len() + parts + 1 - nodes);
    }
}"#;

/// It searches the board after each move. White's stones are kept mirrored, so both go from top to bottom.
const HEX: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    while let (Some(size), Some(moves)) = (words.next(), words.next()) {
        let (size, mut stones, mut turn) = (size.parse::<i32>().unwrap(), [vec![], vec![]], 0);
        let mut answer = None;
        for number in 1..=moves.parse().unwrap() {
            match words.next().unwrap() {
                "swap-sides" => continue,
                "swap-pieces" => stones.swap(0, 1),
                cell => {
                    let (letters, row) = cell.split_at(cell.find(|it: char| it.is_ascii_digit()).unwrap());
                    let (row, column) = (row.parse::<i32>().unwrap(), letters.bytes().fold(0, |n, it| n * 26 + i32::from(it - 96)));
                    stones[turn].push(if turn == 0 { (row, column) } else { (column, row) });
                }
            }
            let mut reached = Vec::from_iter(stones[turn].iter().copied().filter(|it| it.0 == 1));
            for _ in &stones[turn] {
                let touches = |a: &(i32, i32), b: &(i32, i32)| [a.0 - b.0, a.1 - b.1, a.0 + a.1 - b.0 - b.1].iter().all(|it| it.abs() <= 1);
                reached = stones[turn].iter().copied().filter(|a| reached.iter().any(|b| touches(a, b))).collect();
            }
            if reached.iter().any(|it| it.0 == size) {
                answer.get_or_insert(format!("{} wins at move {number}", ["Black", "White"][turn]));
            }
            turn = 1 - turn;
        }
        println!("{}", answer.unwrap_or("No winner".into()));
    }
}"#;

/// With its own copy of the library, the solutions and their cases.
fn copy_of_the_checkout() -> Sandbox {
    let (sandbox, checkout) = (Sandbox::new(""), Path::new(ojkit::FOLDER));
    let folders = ["src", "bin", "testdata"].map(|it| walkdir::WalkDir::new(checkout.join(it)));
    for file in folders
        .into_iter()
        .flatten()
        .flatten()
        .filter(|it| it.path().is_file())
    {
        let name = file
            .path()
            .strip_prefix(checkout)
            .unwrap()
            .to_str()
            .unwrap();
        sandbox.write(name, std::fs::read(file.path()).unwrap());
    }
    let mut manifest =
        crate::common::manifest("ojkit", "2021", "itertools = '0.14'\nproconio = '0.5'");
    for name in ["count_the_faces", "hex_winner"] {
        manifest += &format!("[[bin]]\nname = '{name}'\npath = 'bin/{name}.rs'\n");
    }
    sandbox.write(
        "Cargo.toml",
        manifest + "[lints.rust]\nunexpected_cfgs = 'allow'",
    );
    sandbox
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_bug_in_the_union_find_is_found_through_either_problem() {
    let sandbox = copy_of_the_checkout();
    sandbox
        .write("src/bin/naive_count_the_faces.rs", FACES)
        .write("src/bin/naive_hex_winner.rs", HEX);
    let hunt = |name, flags| sandbox.judge(&format!("stress {name} --brute naive_{name} {flags}"));
    for name in ["count_the_faces", "hex_winner"] {
        hunt(name, "--seed 100 --runs 200")
            .exits(0)
            .says("no difference in 200 runs");
    }
    // Only a tree of three levels shows it.
    let (right, wrong) = (
        "if grandparent < 0 {",
        "if grandparent < 0 || parent != element {",
    );
    let library = sandbox.read("src/union_find.rs");
    assert!(library.contains(right));
    sandbox.write("src/union_find.rs", library.replace(right, wrong));
    for name in ["count_the_faces", "hex_winner"] {
        hunt(name, "")
            .exits(1)
            .says(&format!("saved as testdata/{name}/stress-1.in"));
        sandbox.judge(&format!("reader {name}")).exits(0);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn each_solution_can_be_hunted_and_passes_its_largest_inputs() {
    let folders = Path::new(ojkit::FOLDER)
        .join("testdata")
        .read_dir()
        .unwrap();
    let mut names =
        Vec::from_iter(folders.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    let sandbox = Sandbox::with_crates("none", "2021", "", "");
    for name in share_of(3, names) {
        for command in ["reader", "stress --runs 100", "test --largest"] {
            // A finding must not land in the checkout.
            let cases = sandbox.path(&name);
            sandbox
                .run(&format!(
                    "cp -rT '{}/testdata/{name}' '{}'",
                    ojkit::FOLDER,
                    cases.display()
                ))
                .exits(0);
            let mut judge =
                sandbox.judge_command(&format!("{command} {name} --cases '{}'", cases.display()));
            judge
                .current_dir(ojkit::FOLDER)
                .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1");
            crate::common::Run::from(judge.output().unwrap())
                .exits(0)
                .never_says("no input of");
        }
    }
}
