//! Reading and printing integers, against stock `input!` and `fmt`.

use crate::inputs;
use crate::library::worker;
use crate::measure::{compare, Basis, Side};
use ojkit::input::number;
use ojkit::prelude::*;
use proconio::input;

struct Way {
    name: &'static str,
    solve: fn(&mut Input, &mut Output) -> Result<()>,
}

const INTO_A_VEC: [Way; 3] = [
    Way {
        name: "read!, [u64; n]",
        solve: |input, output| {
            read!(input, n: usize, values: [u64; n]);
            print_sum(values, output)
        },
    },
    Way {
        name: "read!, one at a time, no SSE2",
        solve: |input, output| {
            read!(input, n: usize, values: [(u64,); n]);
            print_sum(values.into_iter().map(|(value,)| value), output)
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
        name: "Input::each_number",
        solve: |input, output| {
            read!(input, n: usize);
            let mut sum = 0;
            input.each_number(n, number("a value", 0..=u64::MAX), |value| sum += value)?;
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

const PRINTED: [Way; 2] = [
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
];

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
    let mut ways = INTO_A_VEC.iter().chain(&SUMMED).chain(&PRINTED);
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
