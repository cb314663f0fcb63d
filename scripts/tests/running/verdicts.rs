//! Each verdict, and what must not happen to the runner or the machine on the way.

use crate::common::{Background, Run, Sandbox, eventually};
use crate::{expect, is_running, one_case, test_script};

fn test_rust(main: &str, flags: &str) -> Run {
    let sandbox = one_case();
    sandbox
        .write("program.rs", format!("use std::hint::black_box;\n{main}"))
        .run("rustc -O program.rs")
        .exits(0);
    sandbox.judge(&format!("test --command ./program --cases cases {flags}"))
}

#[test]
fn accepted_with_figures_in_json() {
    let main = "fn main() { black_box(vec![1u8; 50 << 20]); println!(\"3\") }";
    let records = test_rust(main, "--json").exits(0).records();
    let [record] = &records[..] else {
        panic!("{records:?}")
    };
    let text = ["problem", "case", "verdict"].map(|key| record[key].as_str().unwrap());
    assert_eq!(text, ["cases", "a", "AC"]);
    assert!(record["cpu_ms"].is_u64() && record["wall_ms"].is_u64());
    assert!(
        (50_000..60_000).contains(&record["memory_kb"].as_u64().unwrap()),
        "{record}"
    );
}

#[test]
fn wrong_answer_shows_the_first_difference() {
    let sandbox = one_case();
    sandbox.write("cases/a.out", "1\n2\n3\n4\n");
    let run = expect("WA", test_script(&sandbox, "printf '1\\n2\\n9\\n4\\n'", ""));
    run.says("line 3: expected `3`, found `9`")
        .says("2 | 2")
        .never_says("\x1b");
}

#[test]
fn a_missing_answer_is_not_a_pass() {
    let sandbox = Sandbox::new("//- cases/a.in\n1\n");
    expect("UNCHECKED", test_script(&sandbox, "", ""));
    expect("UNCHECKED", test_script(&sandbox, "", "--checker true"));
}

#[test]
fn busy_and_sleeping_programs_run_out_of_time() {
    for script in [
        "while :; do :; done",
        "sleep 600",
        "exec >&- 2>&-; sleep 600",
        "yes >&2",
    ] {
        expect("TLE", test_script(&one_case(), script, "--time-limit 0.2"));
    }
}

#[test]
fn memory_over_the_limit_is_never_a_runtime_error() {
    for main in [
        "fn main() { loop { black_box(vec![1u8; 1 << 20]).leak(); } }",
        "fn main() { black_box(vec![1u8; 70 << 20]); println!(\"3\") }",
        "fn main() { black_box(vec![1u8; 1 << 60]); }",
        "fn main() { let frame = [1u8; 100]; black_box(&frame); main(); black_box(&frame); }",
    ] {
        expect("MLE", test_rust(main, "--memory-limit 64"));
    }
    expect(
        "MLE",
        test_script(&one_case(), "tail /dev/zero & wait", "--memory-limit 64"),
    );
}

#[test]
fn the_stack_may_grow_and_untouched_memory_is_free() {
    let main =
        "fn dive(n: u32) { let frame = [1u8; 1000]; if n > 0 { dive(n - 1) } black_box(&frame); }
        fn main() { black_box(vec![0u8; 1 << 30]); dive(100_000); println!(\"3\") }";
    expect("AC", test_rust(main, "--memory-limit 256"));
}

#[test]
fn pages_that_forks_share_count_once() {
    let main = "extern \"C\" { fn fork() -> i32; }
        fn main() {
            let _held = black_box(vec![1u8; 40 << 20]);
            let is_parent = unsafe { fork() != 0 && fork() != 0 };
            std::thread::sleep(std::time::Duration::from_millis(200));
            if is_parent { println!(\"3\") }
        }";
    expect("AC", test_rust(main, "--memory-limit 100"));
}

#[test]
fn endless_output() {
    expect("OLE", test_script(&one_case(), "yes", ""));
}

#[test]
fn runtime_errors_name_the_cause() {
    expect("RE", test_script(&one_case(), "echo 3; kill -SEGV $$", "")).says("SIGSEGV");
    expect(
        "RE",
        test_script(
            &one_case(),
            "seq 100000 >&2; echo last words >&2; exit 7",
            "",
        ),
    )
    .says("status 7")
    .says("last words");
    expect("RE", test_rust("fn main() { panic!(\"my message\") }", "")).says("my message");
}

#[test]
fn ignoring_a_large_input_and_flooding_stderr_block_nothing() {
    let sandbox = one_case();
    sandbox.write("cases/a.in", "1 ".repeat(1 << 20));
    expect(
        "AC",
        test_script(&sandbox, "head -c 70000000 /dev/zero >&2; echo 3", ""),
    );
}

#[test]
fn children_that_hold_stdout_are_killed_and_cause_no_tle() {
    let sandbox = one_case();
    let script = "sleep 600 & echo $! > child
        setsid sh -c 'echo $$ > escaped; exec sleep 600' &
        until [ -s escaped ]; do sleep 0.01; done; echo 3";
    expect("AC", test_script(&sandbox, script, ""));
    assert!(!is_running(&sandbox, "child") && !is_running(&sandbox, "escaped"));
}

#[test]
fn ctrl_c_kills_the_whole_group_and_leaves_no_files() {
    let sandbox = one_case();
    sandbox
        .write("cases/a.in", "needs a clean copy\r\n")
        .write("temporary/.keep", "");
    sandbox.write(
        "solution.sh",
        "sleep 600 & echo $! > new; mv new child; wait",
    );
    let mut command =
        sandbox.judge_command("test --command 'sh solution.sh' --cases cases --time-limit 600");
    let mut judge = Background(
        command
            .env("TMPDIR", sandbox.path("temporary"))
            .spawn()
            .unwrap(),
    );
    eventually("the program to start", || sandbox.path("child").exists());
    sandbox
        .run(&format!("sh -c 'kill -INT {}'", judge.0.id()))
        .exits(0);
    assert_eq!(judge.0.wait().unwrap().code(), Some(130));
    assert!(!is_running(&sandbox, "child"));
    assert_eq!(sandbox.path("temporary").read_dir().unwrap().count(), 1);
}

#[test]
fn words_on_stderr_make_no_mle() {
    for script in [
        "echo MemoryError >&2; exit 1",
        "echo 'std::bad_alloc' >&2; kill -ABRT $$",
        "echo 'memory allocation of 99999999999999 bytes failed' >&2; exit 1",
        "echo 'memory allocation of 5 bytes failed' >&2; kill -ABRT $$",
    ] {
        expect("RE", test_script(&one_case(), script, ""));
    }
}

#[test]
fn waiting_for_a_processor_is_not_charged() {
    let sandbox = one_case();
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status
        .split_once("Cpus_allowed_list:")
        .unwrap()
        .1
        .trim_start();
    let processor = allowed.split(|c: char| !c.is_ascii_digit()).next().unwrap();
    let mut hog = sandbox.command("taskset");
    let _hog = Background(
        hog.args(["-c", processor, "sh", "-c", "while :; do :; done"])
            .spawn()
            .unwrap(),
    );
    // Beside the hog, this gets about a seventieth of the processor.
    let starved = format!("nice -n 19 taskset -c {processor} sh");
    sandbox.write("work.sh", "for i in $(seq 40); do /bin/true; done");
    sandbox.write("interactor.sh", "sh work.sh; echo go; read reply");
    let with_children = format!("{starved} work.sh; echo 3");
    expect(
        "AC",
        test_script(&sandbox, &with_children, "--time-limit 0.5"),
    );
    let slow_partner = format!("--time-limit 0.25 --interactor '{starved} interactor.sh'");
    expect(
        "AC",
        test_script(&sandbox, "read go; echo 3", &slow_partner),
    );
    expect(
        "TLE",
        test_script(&sandbox, "sleep 600", "--time-limit 0.25"),
    );
}
