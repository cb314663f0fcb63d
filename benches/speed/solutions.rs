//! The solutions against the C++ baselines, against their bundles, and on larger inputs.

use crate::forms::{self, Goal};
use crate::inputs::{self, InputFile};
use crate::measure::{checkout, compare, scratch, succeed, Basis, Side};
use crate::{integers, library};
use std::path::Path;
use std::process::Command;

const ROUNDS: usize = 11;

fn ours(name: &str) -> Side {
    Side::new(
        name,
        Path::new(env!("CARGO_BIN_EXE_hex_winner")).with_file_name(name),
    )
}

pub fn baseline(file: &str) -> Side {
    baseline_with(file, &[])
}

pub fn baseline_with(file: &str, flags: &[&str]) -> Side {
    let source = checkout().join("benches").join(file);
    let program = scratch(&format!("{file}.bin"));
    succeed(
        Command::new("g++")
            .args(flags)
            .args(["-O2", "-o"])
            .args([&program, &source]),
    );
    Side::new(file, program)
}

fn against_baselines(title: &str, name: &str, input: &Path, baselines: &[&str]) {
    let sides = [
        ours(name),
        forms::bundled(checkout(), name),
        forms::in_c(checkout(), name, Goal::Speed),
    ]
    .into_iter()
    .chain(baselines.iter().map(|file| baseline(file)));
    compare(
        title,
        ROUNDS,
        Basis::SameOutput,
        &sides.map(|side| side.reading(input)).collect::<Vec<_>>(),
    );
}

pub fn faces() {
    let baselines = ["count_the_faces_tuned.cpp", "count_the_faces_typical.cpp"];
    against_baselines(
        "100,000 graphs",
        "count_the_faces",
        &inputs::graphs(100_000),
        &baselines,
    );
}

pub fn hex() {
    against_baselines(
        "600 boards of 200 x 200",
        "hex_full_board",
        &inputs::full_boards(600, 200),
        &["hex_full_board.cpp"],
    );
}

pub fn games() {
    for (title, count, size) in [
        ("20,000 full games of size 11", 20_000, 11),
        ("one full game of size 2048", 1, 2048),
    ] {
        let input = inputs::full_games(count, size);
        against_baselines(title, "hex_winner", &input, &["hex_winner_tuned.cpp"]);
    }
}

pub fn queries() {
    against_baselines(
        "200,000 vertices and 2,000,000 random queries",
        "unionfind",
        &inputs::queries(200_000, 2_000_000),
        &["unionfind_tuned.cpp"],
    );
}

fn on_each(side: &Side, inputs: [(&str, InputFile); 2]) {
    let sides = inputs
        .iter()
        .map(|(label, input)| side.clone().called(label).reading(input));
    compare(&side.name, 5, Basis::Cpu, &sides.collect::<Vec<_>>());
}

pub fn growth() {
    use inputs::{
        full_boards, full_games, graphs, integers, one_graph,
        position_without_a_cut_stone as position, two_move_games as games,
    };
    let (faces, full_board) = (ours("count_the_faces"), ours("hex_full_board"));
    on_each(
        &faces,
        [
            ("100,000 graphs", graphs(100_000)),
            ("1,000,000 graphs", graphs(1_000_000)),
        ],
    );
    on_each(
        &faces,
        [
            ("2 million edges", one_graph(2_000_000)),
            ("20 million edges", one_graph(20_000_000)),
        ],
    );
    on_each(
        &full_board,
        [
            ("600 boards", full_boards(600, 200)),
            ("6,000 boards", full_boards(6000, 200)),
        ],
    );
    on_each(
        &full_board,
        [
            ("600 of 200 x 200", full_boards(600, 200)),
            ("600 of 632 x 632", full_boards(600, 632)),
        ],
    );
    on_each(
        &ours("hex_winner"),
        [
            ("20,000 games, N = 11", games(20_000, 11)),
            ("20,000 games, N = 4096", games(20_000, 4096)),
        ],
    );
    on_each(
        &ours("hex_winner"),
        [
            ("a full 1295 x 1295 board", full_games(1, 1295)),
            ("a full 4096 x 4096 board", full_games(1, 4096)),
        ],
    );
    on_each(
        &ours("hex_position"),
        [
            ("474 x 474, no cut stone", position(474)),
            ("1500 x 1500, no cut stone", position(1500)),
        ],
    );
    on_each(
        &integers::reader(),
        [
            ("6 million integers", integers(6_000_000)),
            ("60 million integers", integers(60_000_000)),
        ],
    );
    library::union_find_growth();
}
