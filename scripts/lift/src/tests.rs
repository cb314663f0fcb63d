use super::{Line, lift};

fn joined(lines: &[Line]) -> String {
    Vec::from_iter(lines.iter().map(|it| it.text.trim())).join(" ")
}

/// With the lines of its undecided forks. `takes` stands for the samples.
fn lifted_with(source: &str, takes: impl Fn(&str) -> bool) -> String {
    match lift(source, Some(&|lines| takes(&joined(lines)))) {
        Ok(it) if it.undecided.is_empty() => joined(&it.lines),
        Ok(it) => format!("{} {:?}", joined(&it.lines), it.undecided),
        Err(error) => format!("error: {error}"),
    }
}

/// As the forks usually go.
fn lifted(main: &str) -> String {
    lifted_with(&format!("fn main() {{ {main} }}"), |_| false)
}

#[test]
fn only_the_reads_and_what_steers_them_stay() {
    let main = "proconio::input! { from &mut source, n: usize, // count
            mut a: [marker::Usize1; n], q: usize, }
        a.sort();
        let (pairs, best) = (n * (n - 1) / 2, a[0]);
        let mut seen = HashSet::new();
        input!(b: [Mint; pairs]);
        for i in 0..q {
            input! { kind: u8 }
            seen.insert(i);
            if kind == 1 { println!(\"{best}\") } else if kind == 2 { input! { x: i64 } } else { seen.clear() }
        }
        let n = 0;";
    assert_eq!(
        lifted(main),
        "read!(input, n: usize, mut a: [Usize1; n], q: usize); let pairs = n * (n - 1) / 2; \
         read!(input, b: [i64; pairs]); for i in 0..q { read!(input, kind: u8); \
         if kind == 1 { } else if kind == 2 { read!(input, x: i64); } }"
    );
}

#[test]
fn a_way_out_stays_only_if_it_ends_an_open_loop() {
    assert_eq!(
        lifted(
            "input!(n: u8); if n == 1 { return } for _ in 0..n { input!(a: u8); if a == 0 { exit(0) } if a == 1 { break } }"
        ),
        "read!(input, n: u8); for _ in 0..n { read!(input, a: u8); }"
    );
    assert_eq!(
        lifted("loop { input!(a: u8); if a == 0 { return } if is_solved(a) { break } }"),
        "loop { read!(input, a: u8); if a == 0 { return Ok(()); } }"
    );
}

#[test]
fn each_fork_goes_by_the_samples_or_is_named() {
    let source = "fn main() { for _ in 0..9 { input!(k: u8);
        if k == 1 { continue }
        if k == 2 { input!(x: u8); continue }
        if k == 3 { println!() } else { input!(y: u8) }
        if k == 4 { continue } } }";
    let start = "for _ in 0..9 { read!(input, k: u8);";
    let second = "if k == 2 { read!(input, x: u8); continue; }";
    assert_eq!(
        lifted_with(source, |it| it.contains("k == 1")
            && it.contains("k == 2")
            && !it.contains("k == 3")),
        format!("{start} if k == 1 {{ continue; }} {second} read!(input, y: u8); }}")
    );
    assert_eq!(
        lifted_with(source, |it| it.contains("k == 2")),
        format!("{start} {second} read!(input, y: u8); }} [2, 4]")
    );
    let unaided = lift(source, None).unwrap();
    assert!(joined(&unaided.lines).contains("k == 3") && unaided.undecided == [2, 3, 4]);
}

#[test]
fn a_loop_ends_by_the_condition_that_the_samples_need() {
    let flagged = "fn main() { let (mut i, mut ok) = (0, true); while ok && i < 9 { input!(x: u8); ok = x > 0; i += 1 } }";
    assert_eq!(
        lifted_with(flagged, |it| it.contains("i < 9")),
        "let mut i = 0; while i < 9 { read!(input, x: u8); i += 1; } [1]"
    );
    let marked = "fn main() { loop { input!(x: u8); if x > 9 { return } if x == 0 { break } } }";
    assert_eq!(
        lifted_with(marked, |it| it.contains("x == 0") && !it.contains("x > 9")),
        "loop { read!(input, x: u8); if x == 0 { break; } }"
    );
}

#[test]
fn an_iterator_that_stops_early_reads_on() {
    let main = "if (0..9).all(|_| read!(input => u8) > 0) { output.line(1) }";
    assert_eq!(lifted(main), "for _ in 0..9 { read!(input => u8); }");
}

#[test]
fn a_call_may_be_a_condition_and_may_swap_its_arguments() {
    let main = "fn grid(n: usize, m: usize) -> bool { input!(a: [[u8; m]; n]); true }
        input!(n: usize, m: usize);
        println!(\"{}\", if grid(m, n) { 1 } else { 0 })";
    assert_eq!(
        lifted(main),
        "read!(input, n: usize, m: usize); let argument_0 = m; let m = n; let n = argument_0; read!(input, a: [[u8; m]; n]);"
    );
}

#[test]
fn functions_and_closures_that_read_are_put_in() {
    let source = "const MOST: usize = 9; const UNUSED: u8 = 0;
        fn size() -> usize { input!(n: usize); n + 1 }
        struct Case;
        impl Case { fn new(width: usize) -> Self { let rows: Vec<_> = (0..MOST).map(|_| { input!(row: [u8; width]); row }).collect(); Case } }
        fn solve() { let w = size(); let _ = Vec::<u8>::new(); println!(\"{}\", Case::new(w).answer()) }
        fn main() { std::thread::Builder::new().spawn(solve).unwrap().join().unwrap() }";
    assert_eq!(
        lifted_with(source, |_| false),
        "const MOST: usize = 9; let w = { read!(input, n: usize); n + 1 }; let width = w; \
         for _ in 0..MOST { read!(input, row: [u8; width]); }"
    );
}

#[test]
fn the_state_behind_a_condition_stays_without_its_output() {
    let main = "run(|from, output| { let mut stack = vec![]; let mut sum = 0;
        while !from.is_empty() {
            read!(from, kind in 1..=2u8);
            require!(from, kind == 1 || !stack.is_empty());
            match kind { 1 => stack.push(kind), _ => { sum += 1; output.line(stack.pop().unwrap() + stack.len()) } }
        }
        from.expect_end() })";
    assert_eq!(
        lifted(main),
        "let mut stack = vec![]; while !input.is_empty() { read!(input, kind in 1..=2u8); \
         require!(input, kind == 1 || !stack.is_empty()); match kind { 1 => { stack.push(kind); } _ => { stack.pop(); } } }"
    );
}

#[test]
fn a_recursive_function_stays_one() {
    let source = "fn area(input: &mut Input, seen: &mut Vec<u8>, side: u64) -> Result<u64> {
            read!(input, kind: char);
            if kind != 'p' { return Ok(side * side) }
            (0..4).map(|_| area(input, seen, side / 2)).sum()
        }
        fn main() { run(|input, output| { output.line(area(input, &mut vec![], 32)?) }) }";
    assert_eq!(
        lifted_with(source, |it| it.contains("return")),
        "fn area(input: &mut Input, side: u64) -> Result<()> { read!(input, kind: char); if kind != 'p' { return Ok(()); } \
         for _ in 0..4 { area(input, side / 2)?; } Ok(()) } area(input, 32)?;"
    );
}

#[test]
fn what_cannot_be_followed_is_named() {
    for (main, cause) in [
        ("println!()", "comes to no `input!`"),
        (
            "read!(input, n: u8);\nlet name = input.line()?;",
            "line 2 reads inside",
        ),
        (
            "fn a() { input!(n: u8); b() } fn b() { a() } a()",
            "`a` reads, and is called by",
        ),
        (
            "input!(mut a: [usize; 2]); for x in a.iter_mut() { *x += 1 } input!(b: [u8; a[0]]);",
            "changes `a` through a reference",
        ),
        (
            "let a: Vec<_> = (0..2).map(|_| { input!(x: usize); x }).collect(); input!(b: [u8; a[0]]);",
            "makes `a` while it reads",
        ),
    ] {
        assert!(lifted(main).contains(cause), "{}", lifted(main));
    }
}
