//! The C form against the cargo build of the same program. Each form takes seconds, as std is
//! optimised with it, so most of these are among the slow tests.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod common;

use common::{Run, Sandbox, share_of};

fn program(main: &str) -> Sandbox {
    Sandbox::package("2021", &format!("//- src/main.rs\n{main}"))
}

/// Compares output and exit status, in both languages and all three kinds of linking.
#[track_caller]
fn behaves_the_same(main: &str, status: i32) -> Sandbox {
    let (sandbox, input) = (program(main), "7 -3 12 5\n");
    let expected = sandbox.run_cargo_build("app", input).exits(status).stdout;
    assert!(!expected.is_empty());
    sandbox
        .judge("bundle app --judge uva --no-check -o form.c")
        .exits(0);
    let ways = ["gcc -ansi", "g++ -std=c++11"]
        .into_iter()
        .flat_map(|compiler| {
            ["-fpie -pie", "-fno-pie -no-pie", "-static"]
                .map(|linking| format!("{compiler} {linking}"))
        });
    for way in share_of(3, ways) {
        let line = format!("{way} -O2 -pipe -DONLINE_JUDGE form.c -lm -o form");
        sandbox.run(&line).exits(0);
        let run = sandbox.run_on(&sandbox.path("form"), input);
        assert_eq!(run.exits(status).stdout, expected, "{way}");
    }
    sandbox
}

const NUMBERS: &str = "fn numbers() -> Vec<i64> {
    std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().map(|n| n.parse().unwrap()).collect()
}";

#[test]
fn floats_wide_integers_maps_and_sorting() {
    let main = r#"
use std::collections::{BTreeMap, HashMap};
static mut LARGE: [u8; 1 << 26] = [0; 1 << 26];
fn main() {
    let started = std::time::Instant::now();
    let mut numbers = numbers();
    let x = numbers[0] as f64;
    println!("{} {:.9} {:.4} {:e} {}", x.sqrt(), x.sin() * x.cos() + x.ln(), x.powf(1.5).floor(), x / 3.0, "2.5".parse::<f32>().unwrap());
    let wide = (numbers[2] as i128) << 100;
    println!("{} {} {}", wide / numbers[1] as i128, wide as u128 % numbers[3] as u128, wide as f64);
    let squares: HashMap<_, _> = numbers.iter().map(|&n| (n, n * n)).collect();
    println!("{:?}", squares.into_iter().collect::<BTreeMap<_, _>>());
    numbers.sort_by_key(|n| -n);
    unsafe { LARGE[numbers[0] as usize] = 1 };
    print!("{numbers:?} {} {} no final newline", unsafe { LARGE[12] }, started.elapsed().as_secs() < 1000);
}"#;
    behaves_the_same(&format!("{NUMBERS}{main}"), 0);
}

#[test]
#[ignore = "slow; CI runs it"]
fn thread_locals_start_initialised_and_are_dropped() {
    let main = r#"
use std::{cell::{Cell, RefCell}, io::{self, BufWriter, Write}};
#[repr(align(128))]
struct Aligned(Cell<u8>);
thread_local! {
    static COUNT: Cell<i64> = const { Cell::new(41) };
    static ALIGNED: Aligned = const { Aligned(Cell::new(0)) };
    static OUT: RefCell<BufWriter<io::Stdout>> = RefCell::new(BufWriter::new(io::stdout()));
}
fn main() {
    numbers().iter().for_each(|n| COUNT.set(COUNT.get() + n));
    let offset = ALIGNED.with(|aligned| std::hint::black_box(aligned.0.as_ptr()) as usize % 128);
    OUT.with_borrow_mut(|out| write!(out, "{} {offset}\nflushed by its destructor", COUNT.get()).unwrap());
}"#;
    behaves_the_same(&format!("{NUMBERS}{main}"), 0);
}

#[test]
#[ignore = "slow; CI runs it"]
fn cube_roots_and_the_text_of_io_errors() {
    let main = r#"
fn main() {
    let step = numbers()[0] as f64;
    let values = (0..20_000).map(|n| n as f64).flat_map(|n| [n * n * n, -n / step, (step * n / 200.0).exp(), (-n / 27.0).exp()]);
    println!("{}", values.fold(0u64, |hash, x| hash.rotate_left(5) ^ x.cbrt().to_bits() ^ u64::from((x as f32).cbrt().to_bits())));
    let errors = [std::io::Error::other("mine"), std::io::Error::from_raw_os_error(2)];
    errors.iter().for_each(|error| println!("{error} {error:?}"));
}"#;
    behaves_the_same(&format!("{NUMBERS}{main}"), 0);
}

#[test]
#[ignore = "slow; CI runs it"]
fn floats_parse_alike_at_every_exponent_without_the_table_in_the_file() {
    let main = r#"
fn main() {
    let mut digits = numbers()[0] as u64;
    for exponent in -345..310 {
        digits = digits.wrapping_mul(0x9e37_79b9_7f4a_7c15) + 1;
        println!("{}", format!("{digits}e{exponent}").parse::<f64>().unwrap().to_bits());
    }
}"#;
    // The table alone would take 12,800.
    let size = behaves_the_same(&format!("{NUMBERS}{main}"), 0)
        .read("form.c")
        .len();
    assert!(size < 21_000, "{size}");
}

#[test]
#[ignore = "slow; CI runs it"]
fn every_kind_of_repetition_unpacks() {
    let main = r#"
static DATA: [u8; 200_000] = {
    let (mut data, mut at, mut state) = ([0; 200_000], 1, 1usize);
    let mut distances = [1; 5];
    while at < data.len() - 400 {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        let (which, mut length) = ((state >> 20) % 5, (state >> 30) % (4 << (state >> 61)) % 400);
        if which == 0 { distances[(state >> 12) % 5] = 1 + (state >> 40) % (2 << (state >> 8) % 18) % at; }
        while length > 0 { data[at] = data[at - distances[which]]; at += 1; length -= 1; }
        data[at] = (state >> 50) as u8;
        at += 1;
    }
    data
};
fn main() { println!("{}", std::hint::black_box(&DATA).iter().fold(0u64, |hash, &byte| hash.wrapping_mul(31) + byte as u64)); }"#;
    behaves_the_same(main, 0);
}

#[test]
#[ignore = "slow; CI runs it"]
fn recursion_goes_deeper_than_the_judges_stack_allows() {
    let sandbox = program(
        "use std::hint::black_box;
        fn depth(n: u32) -> u32 { let frame = [n as u8; 100]; if n == 0 { 0 } else { depth(n - 1) + black_box(&frame).len() as u32 } }
        fn main() { println!(\"{}\", depth(black_box(200_000)) + black_box(vec![0u8; 250 << 20])[0] as u32) }",
    );
    sandbox
        .judge("bundle app --judge uva --no-check -o form.c")
        .exits(0);
    sandbox.run("gcc -ansi -O2 form.c -o form").exits(0);
    // The second leaves no room for the whole stack beside the heap.
    for limits in ["ulimit -s 8192", "ulimit -s 8192; ulimit -v 400000"] {
        let run = sandbox.run(&format!("sh -c '{limits}; ./form'")).exits(0);
        assert_eq!(run.stdout, "20000000\n");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn what_only_a_panic_would_print_is_left_out() {
    let main = include_str!("../../benches/programs/a_plus_b.rs");
    for flags in ["", "--minify"] {
        let form = program(main).judge(&format!("bundle app --judge uva --no-check {flags}"));
        let size = form.exits(0).stdout.len();
        assert!(size < 12_000, "{size} {flags}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_fast_form_that_is_too_large_gives_way_to_a_small_one() {
    let sandbox = program(
        "fn sorted<const N: usize>() -> u32 { let mut rows = std::hint::black_box(vec![[1; N]]); rows.sort(); rows[0][0] }
        fn main() { println!(\"{:.2}\", (sorted::<2>() + sorted::<3>() + sorted::<5>() + sorted::<6>()) as f64) }",
    );
    let bundle = |flags| {
        sandbox
            .judge(&format!("bundle app --judge uva --no-check {flags}"))
            .exits(0)
    };
    let small = bundle("--minify").never_says("built for speed").stdout;
    assert_eq!(bundle("").says("so it is built for size").stdout, small);
}

#[test]
#[ignore = "slow; CI runs it"]
fn exit_statuses() {
    behaves_the_same(
        "fn main() { print!(\"partial\"); std::process::exit(3) }",
        3,
    );
    behaves_the_same(
        "fn main() -> std::process::ExitCode { println!(\"a\"); 7.into() }",
        7,
    );
    behaves_the_same("fn main() -> Result<(), u8> { println!(\"a\"); Err(1) }", 1);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_panic_and_functions_named_like_stds() {
    let main = r#"
mod core { pub mod panicking { #[inline(never)] pub fn panic_fmt(n: i64) { println!("mine {n}") } } }
static LOOKS_LIKE_A_LOCATION: (&str, u32, u32) = ("bundle/main.rs", 1, 2);
fn main() {
    let numbers = numbers();
    core::panicking::panic_fmt(numbers[0]);
    println!("{:?}", std::hint::black_box(&LOOKS_LIKE_A_LOCATION));
    print!("before");
    println!("{}", numbers[numbers[2] as usize]);
}"#;
    behaves_the_same(&format!("{NUMBERS}{main}"), 101);
}

#[test]
#[ignore = "slow; CI runs it"]
fn constants_are_never_taken_for_a_panics_place() {
    let main = r#"
static PLACES: &[(&str, u32, u32)] = &[("library/a.rs", 1, 2)];
fn main() { println!("{:?}", std::hint::black_box((PLACES, &("bundle/main.rs", 3u32, 4u32), &("/rustc/b.rs", 5u64)))) }"#;
    behaves_the_same(main, 0);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_panic_flushes_writers_and_runs_destructors() {
    let buffered = r#"
use std::io::Write;
#[inline(never)]
fn deeper(numbers: &[i64], at: usize, out: &mut impl Write) -> i64 {
    let text = format!("{at}");
    writeln!(out, "{}", numbers[at]).unwrap();
    deeper(numbers, at + 1, out) + std::hint::black_box(text).len() as i64
}
fn main() { deeper(&numbers(), 0, &mut std::io::BufWriter::new(std::io::stdout().lock())); }"#;
    let own = r#"
struct Lines(Vec<i64>);
impl Drop for Lines { fn drop(&mut self) { println!("{:?}", self.0) } }
fn main() {
    let (mut first, moved) = (Lines(vec![]), Lines(vec![1]));
    let numbers = numbers();
    if numbers[0] > 0 { drop(moved) }
    let _last = Lines(vec![2]);
    numbers.into_iter().for_each(|n| first.0.push(100 / (n - 12)));
}"#;
    for main in [buffered, own] {
        let form = behaves_the_same(&format!("{NUMBERS}{main}"), 101).read("form.c");
        // What only a panic's message needs is left out here too.
        assert!(form.len() < 21_000, "{}", form.len());
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn raw_descriptors_are_not_files() {
    let main = r#"
use std::{collections::HashSet, fs::File, io::Write, os::fd::FromRawFd};
fn main() { writeln!(unsafe { File::from_raw_fd(1) }, "{}", numbers().iter().collect::<HashSet<_>>().len()).unwrap() }"#;
    behaves_the_same(&format!("{NUMBERS}{main}"), 0);
}

#[test]
#[ignore = "slow; CI runs it"]
fn what_it_cannot_do_is_refused() {
    for (main, cause) in share_of(
        3,
        [
            (
                "fn main() { std::panic::set_hook(Box::new(|_| {})) }",
                "set_hook",
            ),
            (
                "struct A; impl Drop for A { fn drop(&mut self) { print!(\"{}\", std::thread::panicking()) } } fn main() { A; }",
                "thread::panicking",
            ),
            (
                "static TABLE: [i8; 5 << 20] = [-1; 5 << 20]; fn main() { std::hint::black_box(&TABLE); }",
                "too slow to unpack",
            ),
            (
                "fn main() { std::thread::spawn(|| println!()).join().unwrap() }",
                "threads",
            ),
            (
                "fn main() { println!(\"{}\", std::fs::read(\"data\").is_ok()) }",
                "open no file",
            ),
            (
                "fn main() { println!(\"{}\", std::fs::File::create(\"data\").is_ok()) }",
                "open no file",
            ),
            (
                "fn main() { let _ = std::panic::catch_unwind(|| panic!()); }",
                "catch_unwind",
            ),
            (
                "extern \"C\" { fn getuid() -> u32; } fn main() { println!(\"{}\", unsafe { getuid() }) }",
                "`getuid`",
            ),
            (
                "#[used] #[link_section = \".init_array\"] static EARLY: fn() = main; fn main() {}",
                ".init_array",
            ),
            (
                "fn main() { unsafe { std::arch::asm!(\".long {}\", sym main) } }",
                "relocation 10",
            ),
        ],
    ) {
        let refusal = program(main)
            .judge("bundle app --judge uva --no-check")
            .exits(1)
            .says(cause);
        assert_eq!(refusal.stdout, "");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn it_is_handed_over_only_if_it_passes_the_cases() {
    let sandbox = program("fn main() { println!(\"1\") }");
    sandbox
        .write("testdata/app/a.in", "")
        .write("testdata/app/a.out", "1\n");
    let source = sandbox.judge("bundle app --judge uva").exits(0).stdout;
    assert!(source.starts_with("/* Generated from Rust: this is the solution `app`"));
    assert_eq!(sandbox.judge("bundle app --judge uva").stdout, source);
    sandbox.write("testdata/app/a.out", "2\n");
    assert_eq!(
        sandbox
            .judge("bundle app --judge uva")
            .exits(1)
            .says("WA on case a")
            .stdout,
        ""
    );
    sandbox
        .judge("test app --bundle --judge uva")
        .exits(1)
        .says("WA");
}

#[test]
#[ignore = "slow; CI runs it"]
fn large_forms_get_a_warning() {
    let mut state = 1u32;
    let noise = std::iter::repeat_with(|| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    });
    let noise: Vec<_> = noise.take(30_000).collect();
    let sandbox = program("fn main() { std::hint::black_box(include_bytes!(\"noise\")); }");
    let bundle_with = |bytes| {
        sandbox
            .write("src/noise", &noise[..bytes])
            .judge("bundle app --judge uva --no-check")
            .exits(0)
    };
    bundle_with(1).never_says("warning:");
    bundle_with(10_000).says("over the 10,000");
    bundle_with(30_000)
        .says("over 27,000")
        .says("before packing:\n     30,");
}

#[test]
#[ignore = "slow; CI runs it"]
fn without_gcc_the_rust_bundle_is_checked_and_that_is_said() {
    let sandbox = program("fn main() { println!(\"1\") }");
    sandbox
        .write("testdata/app/a.in", "")
        .write("tools/.keep", "");
    let link = "for tool in cargo rustc cc ld; do ln -s $(command -v $tool) tools; done";
    sandbox.run(&format!("sh -c '{link}'")).exits(0);
    let bundle_expecting = |answer| {
        let mut command = sandbox
            .write("testdata/app/a.out", answer)
            .judge_command("bundle app --judge uva");
        command.env("PATH", sandbox.path("tools")).env_remove("CC");
        Run::from(command.output().unwrap()).says("there is no gcc; the Rust bundle")
    };
    bundle_expecting("1\n")
        .exits(0)
        .says("/* Generated from Rust")
        .never_says("ANSI C");
    bundle_expecting("2\n").exits(1).says("WA on case a");
}

#[test]
fn a_missing_target_comes_with_the_command_that_adds_it() {
    let sandbox = program("fn main() {}");
    let script = "#!/bin/sh\ncase \"$*\" in *--target*) set -- \"$@\" --sysroot=empty;; esac\nexec rustc \"$@\"";
    sandbox
        .write("other-rustc", script)
        .run("chmod +x other-rustc")
        .exits(0);
    sandbox
        .configure(
            "config.toml",
            &format!("[judges.uva]\ncompiler = {:?}", sandbox.path("other-rustc")),
        )
        .judge("bundle app --judge uva")
        .exits(1)
        .says("rustup target add x86_64-unknown-linux-gnu");
}
