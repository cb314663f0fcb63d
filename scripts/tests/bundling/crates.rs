//! The real crates that contestants use.

use crate::common::{Sandbox, share_of};

const SORTED_GAPS: &str = r#"
//- src/main.rs
use itertools::Itertools;
use proconio::input;
fn main() {
    input! { n: usize, a: [i64; n] }
    println!("{}", a.iter().sorted().tuple_windows().map(|(x, y)| y - x).join(" "));
}
"#;

#[test]
fn proconio_and_itertools_fit_in_20000_bytes() {
    let sandbox = Sandbox::with_crates(
        "gaps",
        "2021",
        "proconio = \"0.6\"\nitertools = \"0.16\"",
        SORTED_GAPS,
    );
    let source = sandbox.bundles_faithfully("gaps", "", "2021", "3 9 1 4");
    assert!(source.len() <= 20_000, "{} bytes", source.len());
    assert!(
        [
            "proconio 0.6",
            "statiolake",
            "itertools 0.16",
            "Permission is hereby granted"
        ]
        .iter()
        .all(|notice| source.contains(notice))
    );
    assert_eq!(
        sandbox.run_bundle(&source, "2024", "3 9 1 4").stdout,
        "3 5\n"
    );
    assert_eq!(sandbox.judge("bundle gaps").stdout, source);
    // AtCoder has other versions, so both stay inlined.
    sandbox
        .judge("bundle gaps --judge atcoder")
        .exits(0)
        .says("mod proconio")
        .says("mod itertools");
}

const FASTOUT: &str = r#"
//- src/main.rs
use itertools::{iproduct, Itertools};
use proconio::marker::{Bytes, Chars, Usize1};
use proconio::{derive_readable, fastout, input};
#[derive_readable]
#[derive(Debug)]
struct Edge { from: Usize1, weight: i32 }
#[fastout]
fn main() {
    input! { n: usize, mut edges: [Edge; n], (word, raw): (Chars, Bytes), grid: [[u8; 2]; 1] }
    edges.reverse();
    for (edge, step) in iproduct!(&edges, 0..2) {
        match step {
            0 => println!("{edge:?}"),
            _ => print!("{} ", edge.from),
        }
    }
    println!();
    if n == 2 {
        return println!("{} {raw:?} {grid:?}", word.iter().unique().join("-"));
    }
    println!("not reached");
}
"#;

fn check_versions(proconio: &str, itertools: &str) -> (Sandbox, String) {
    let name = format!("fastout_{proconio}_{itertools}").replace('.', "_");
    let dependencies = format!(
        "proconio = {{ version = \"{proconio}\", features = [\"derive\"] }}\nitertools = \"{itertools}\""
    );
    let sandbox = Sandbox::with_crates(&name, "2021", &dependencies, FASTOUT);
    sandbox.bundles_faithfully(&name, "", "2021", "2 1 -5 3 7 aab xy 1 2");
    (sandbox, name)
}

#[test]
fn fastout_and_the_crates_that_a_judge_provides() {
    let (sandbox, name) = check_versions("0.5", "0.14");
    let bundle_for = |judge| {
        sandbox
            .judge(&format!("bundle {name} --judge {judge}"))
            .exits(0)
    };
    bundle_for("atcoder")
        .says("#[fastout]\nfn main")
        .never_says("mod proconio")
        .never_says("mod itertools");
    bundle_for("codingame")
        .says("mod proconio")
        .never_says("mod itertools");
    sandbox.configure("config.toml", "[judges.atcoder]\nfeatures = {}");
    bundle_for("atcoder")
        .says("mod proconio")
        .never_says("mod itertools");
}

#[test]
#[ignore = "slow; CI runs it"]
fn every_supported_version() {
    for (proconio, itertools) in share_of(
        3,
        [
            ("0.4", "0.11"),
            ("0.4", "0.12"),
            ("0.5", "0.13"),
            ("0.6", "0.15"),
            ("0.6", "0.16"),
        ],
    ) {
        check_versions(proconio, itertools);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn ac_library() {
    let listing = r#"
//- src/main.rs
use ac_library::{convolution, Dsu, FenwickTree, Max, MfGraph, ModInt, ModInt998244353 as Mint, Segtree};
fn main() {
    let mut sets = Dsu::new(3);
    sets.merge(0, 2);
    let tree = Segtree::<Max<i32>>::from(vec![3, 9, 4]);
    let mut sums = FenwickTree::new(3, 0i64);
    sums.add(1, 5);
    let mut network = MfGraph::new(2);
    network.add_edge(0, 1, 7u32);
    ModInt::set_modulus(11);
    println!("{:?} {} {} {}", sets.groups(), tree.prod(..), sums.sum(..), network.flow(0, 1));
    println!("{:?} {}", convolution(&[Mint::new(2); 70], &[Mint::new(3).inv(); 70])[9], ModInt::new(7).pow(5) / 3);
    println!("{:?}", ac_library::suffix_array("banana"));
}
"#;
    Sandbox::with_crates("acl", "2021", "ac-library-rs = \"0.2\"", listing)
        .bundles_faithfully("acl", "", "2021", "");
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_num_family() {
    let listing = r#"
//- src/bin/integers.rs
use num_integer::{Integer, Roots};
fn main() { println!("{} {} {:?} {}", 12u64.lcm(&18), num_integer::gcd(-4, 6), 7i32.div_mod_floor(&-2), 99u64.sqrt()) }
//- src/bin/big.rs
use num::{BigInt, Complex, Rational64};
fn main() { println!("{} {} {}", BigInt::from(3).pow(90) / 7, Rational64::new(2, 6) + 1, Complex::new(1.0, 2.0).powi(2)) }
"#;
    let sandbox = Sandbox::with_crates(
        "numbers",
        "2021",
        "num = \"0.4\"\nnum-integer = \"0.1\"",
        listing,
    );
    sandbox.bundles_faithfully("integers", "", "2021", "");
    sandbox.bundles_faithfully("big", "", "2021", "");
}

#[test]
#[ignore = "slow; CI runs it"]
fn rand() {
    let program = |generator: &str, range: &str| {
        format!(
            "use rand::{{prelude::*, rngs::{generator}}};
            fn main() {{
                let mut random = {generator}::seed_from_u64(1);
                let mut items = [1, 2, 3, 4, 5];
                items.shuffle(&mut random);
                println!(\"{{items:?}} {{}} {{}}\", random.{range}(0..1000), random.{range}(0.0..1.0));
            }}"
        )
    };
    for (version, features, range) in share_of(
        3,
        [
            ("0.8", "\"small_rng\"", "gen_range"),
            ("0.9", "", "random_range"),
            ("0.10", "", "random_range"),
        ],
    ) {
        let name = format!("rand_{}", &version[2..]);
        let sandbox = Sandbox::with_crates(
            &name,
            "2021",
            &format!("rand = {{ version = \"{version}\", features = [{features}] }}"),
            "",
        );
        sandbox.write("src/main.rs", program("SmallRng", range));
        sandbox.bundles_faithfully(&name, "", "2021", "");
        sandbox
            .judge(&format!("bundle {name} --judge library-checker"))
            .exits(0);
        sandbox.write("src/main.rs", program("StdRng", range));
        sandbox.bundles_faithfully(&name, "", "2021", "");

        sandbox.write(
            "src/main.rs",
            "fn main() { println!(\"{}\", rand::random::<u64>()) }",
        );
        let bundle = sandbox.judge(&format!("bundle {name} --judge codeforces"));
        let source = bundle.exits(0).says("not for cryptography").stdout;
        let draw = || sandbox.run_bundle(&source, "2021", "").exits(0).stdout;
        assert_ne!(draw(), draw());
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_crates_of_atcoders_older_setup() {
    let listing = r#"
//- src/main.rs
use rand::{Rng, SeedableRng};
fn main() {
    proconio::input! { n: usize, a: [i64; n] }
    let dice = [rand::thread_rng().gen_range(1, 7), rand_pcg::Pcg32::from_entropy().gen_range(1, 7)];
    let seeded: u64 = rand::rngs::StdRng::seed_from_u64(1).gen();
    let places: indexmap::IndexSet<_> = a.into_iter().collect();
    println!("{:?} {} {}", places, dice.iter().all(|die| (1..7).contains(die)), seeded);
}
"#;
    let dependencies =
        "proconio = \"0.3\"\nrand = \"0.7\"\nrand_pcg = \"0.2\"\nindexmap = \"=1.3.2\"";
    Sandbox::with_crates("older_setup", "2018", dependencies, listing).bundles_faithfully(
        "older_setup",
        "",
        "2021",
        "3 5 1 5",
    );
}
