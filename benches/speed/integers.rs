//! Reading and printing integers, against stock `input!` and `fmt`.

use crate::inputs;
use crate::library::worker;
use crate::measure::{compare, Basis, Side};
use crate::solutions::baseline_with;
use ojkit::{prelude::*, println};
use proconio::input;

struct Way {
    name: &'static str,
    solve: fn(&mut Input, &mut Output) -> Result<()>,
}

const INTO_A_VEC: [Way; 2] = [
    Way {
        name: "read!, [u64; n]",
        solve: |input, output| {
            read!(input, n: usize, values: [u64; n]);
            print_sum(values, output)
        },
    },
    Way {
        name: "stock input!, [u64; n]",
        solve: |_, output| {
            input! { n: usize, values: [u64; n] }
            print_sum(values, output)
        },
    },
];

const SUMMED: [Way; 2] = [
    Way {
        name: "read!, one at a time",
        solve: |input, output| {
            read!(input, n: usize);
            let mut sum = 0;
            for _ in 0..n {
                read!(input, value: u64);
                sum += value;
            }
            print_sum([sum], output)
        },
    },
    Way {
        name: "stock input!, one at a time",
        solve: |_, output| {
            input! { n: usize }
            print_sum((0..n).map(|_| proconio::read_value!(u64)), output)
        },
    },
];

const PRINTED: [Way; 3] = [
    Way {
        name: "Output::line",
        solve: |_, output| {
            random_values().for_each(|value| output.line(value));
            Ok(())
        },
    },
    Way {
        name: "writeln!",
        solve: |_, output| {
            random_values().for_each(|value| writeln!(output, "{value}"));
            Ok(())
        },
    },
    Way {
        name: "println!",
        solve: |input, _| {
            read!(input, _: usize);
            random_values().for_each(|value| println!("{value}"));
            Ok(())
        },
    },
];

macro_rules! sums_of {
    ($Type:tt) => {
        Way {
            name: concat!("read! and output.line, ", stringify!($Type)),
            solve: |input, output| {
                for _ in 0..read!(input => usize) {
                    read!(input, a: $Type, b: $Type);
                    output.line(a + b);
                }
                Ok(())
            },
        }
    };
}

const SUMS: [Way; 2] = [sums_of!(u64), sums_of!(i128)];

const COUNT: usize = 6_000_000;

fn random_values() -> impl Iterator<Item = u32> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..COUNT).map(move |_| random.u32(..=1_000_000_000))
}

fn print_sum(values: impl IntoIterator<Item = u64>, output: &mut Output) -> Result<()> {
    output.line(values.into_iter().sum::<u64>());
    Ok(())
}

pub fn work(name: &str) {
    let mut ways = INTO_A_VEC
        .iter()
        .chain(&SUMMED)
        .chain(&PRINTED)
        .chain(&SUMS);
    let way = ways.find(|way| way.name == name).unwrap();
    assert_eq!(run(way.solve), ExitCode::SUCCESS);
}

pub fn reader() -> Side {
    worker(INTO_A_VEC[0].name, &[])
}

pub fn read_and_print() {
    let input = inputs::integers(COUNT);
    for (work, ways) in [
        ("into a Vec", &INTO_A_VEC[..]),
        ("summed as they are read", &SUMMED),
        ("printed", &PRINTED),
    ] {
        let sides = ways.iter().map(|way| worker(way.name, &[]).reading(&input));
        let title = format!("6 million integers, {work}");
        compare(&title, 11, Basis::SameOutput, &sides.collect_vec());
    }
}

/// Library Checker's two "Many A + B", at their largest values.
pub fn sums() {
    let wide = 10i128.pow(37);
    for (way, count, range, flags) in [
        (&SUMS[0], 1_000_000, 0..=10i128.pow(18), &[][..]),
        (&SUMS[1], 500_000, -wide..=wide, &["-DWIDE"]),
    ] {
        let input = inputs::pairs(count, range);
        let sides = [
            worker(way.name, &[]),
            baseline_with("many_sums_tuned.cpp", flags),
        ];
        let sides = sides.map(|side| side.reading(&input));
        compare(&format!("{count} sums"), 21, Basis::SameOutput, &sides);
    }
}
