//! Files as people save them read like clean ones, and pipes behave.

mod common;

use common::{answer, command, sample, solutions, Case};
use std::io::{BufRead, BufReader, Write};

fn reads_like_the_sample(rewrite: impl Fn(&str) -> String) {
    for solution in solutions() {
        let Case {
            input, expected, ..
        } = sample(&solution);
        assert_eq!(answer(&solution, rewrite(&input)), expected, "{solution}");
    }
}

#[test]
fn crlf_and_cr_line_ends() {
    reads_like_the_sample(|text| text.replace('\n', "\r\n"));
    reads_like_the_sample(|text| text.replace('\n', "\r"));
}

#[test]
fn a_byte_order_mark() {
    reads_like_the_sample(|text| format!("\u{feff}{text}"));
}

#[test]
fn tabs_blank_lines_and_trailing_blanks() {
    reads_like_the_sample(|text| text.replace(' ', "\t"));
    reads_like_the_sample(|text| format!("\n{}", text.replace('\n', "\n\n")));
    reads_like_the_sample(|text| text.replace('\n', " \t \n"));
}

#[test]
fn no_final_newline() {
    reads_like_the_sample(|text| text.trim_end().into());
}

#[test]
fn a_trailing_ctrl_z() {
    reads_like_the_sample(|text| format!("{text}\x1a"));
    reads_like_the_sample(|text| format!("{}\x1a", text.trim_end()));
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    for solution in solutions() {
        let mut child = command(&solution).spawn().unwrap();
        drop(child.stdout.take());
        let input = sample(&solution).input;
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), vec![]),
            "{solution}"
        );
    }
}

#[test]
fn each_answer_comes_before_the_next_case_is_typed() {
    let mut child = command("count_the_faces").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (graph, faces) in [("1 1\nA A\n", "2"), ("2 1\nAB\n", "1"), ("0 0\n", "1")] {
        stdin.write_all(graph.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), faces);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
