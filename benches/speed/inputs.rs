//! Seeded inputs. Each is written straight to a file, which is removed after use.

use crate::measure::scratch;
use fastrand::Rng;
use std::fs::File;
use std::io::{BufWriter, Result, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

pub struct InputFile(PathBuf);

impl std::ops::Deref for InputFile {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Drop for InputFile {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.0);
    }
}

fn make(
    name: String,
    write: impl FnOnce(&mut BufWriter<File>, &mut Rng) -> Result<()>,
) -> InputFile {
    let path = scratch(&name);
    let mut file = BufWriter::new(File::create(&path).unwrap());
    write(&mut file, &mut Rng::with_seed(1))
        .and_then(|()| file.flush())
        .unwrap();
    InputFile(path)
}

fn graph(file: &mut impl Write, random: &mut Rng, nodes: usize, edges: usize) -> Result<()> {
    let mut names: Vec<_> = (b'A'..=b'Z').chain(b'a'..=b'z').collect();
    random.shuffle(&mut names);
    writeln!(file, "{nodes} {edges}")?;
    (0..edges).try_for_each(|_| {
        file.write_all(&[
            names[random.usize(..nodes)],
            b' ',
            names[random.usize(..nodes)],
            b'\n',
        ])
    })
}

/// Graphs of 1 to 52 nodes and 0 to 3N edges.
pub fn graphs(count: usize) -> InputFile {
    make(format!("graphs-{count}"), |file, random| {
        (0..count).try_for_each(|_| {
            let nodes = random.usize(1..=52);
            let edges = random.usize(..=3 * nodes);
            graph(file, random, nodes, edges)
        })
    })
}

pub fn one_graph(edges: usize) -> InputFile {
    make(format!("graph-{edges}"), |file, random| {
        graph(file, random, 52, edges)
    })
}

fn board(file: &mut impl Write, size: usize, mut cell: impl FnMut(usize) -> u8) -> Result<()> {
    writeln!(file, "{size}")?;
    (0..size).try_for_each(|_| {
        file.write_all(&(0..size).map(&mut cell).chain([b'\n']).collect::<Vec<_>>())
    })
}

pub fn full_boards(count: usize, size: usize) -> InputFile {
    make(format!("boards-{count}-{size}"), |file, random| {
        (0..count).try_for_each(|_| board(file, size, |_| b"bw"[random.usize(..2)]))?;
        writeln!(file, "0")
    })
}

/// Red holds the left half of the board, so no single stone cuts its connection.
pub fn position_without_a_cut_stone(size: usize) -> InputFile {
    make(format!("position-{size}"), |file, _| {
        writeln!(file, "1")?;
        board(file, size, |column| b"RB"[2 * column / size])
    })
}

/// The letters of a column, which counts from 1.
fn column_name(mut number: usize) -> String {
    let mut letters = String::new();
    while number > 0 {
        letters.insert(0, char::from(b'a' + ((number - 1) % 26) as u8));
        number = (number - 1) / 26;
    }
    letters
}

/// Games that fill their boards in random order.
pub fn full_games(count: usize, size: usize) -> InputFile {
    make(format!("full-games-{count}-{size}"), |file, random| {
        let mut cells: Vec<_> = (0..size * size).collect();
        (0..count).try_for_each(|_| {
            random.shuffle(&mut cells);
            writeln!(file, "{size} {}", cells.len())?;
            cells.iter().try_for_each(|cell| {
                writeln!(file, "{}{}", column_name(cell % size + 1), cell / size + 1)
            })
        })
    })
}

pub fn pairs(count: usize, range: RangeInclusive<i128>) -> InputFile {
    make(format!("pairs-{count}"), |file, random| {
        writeln!(file, "{count}")?;
        let mut value = || random.i128(range.clone());
        (0..count).try_for_each(|_| writeln!(file, "{} {}", value(), value()))
    })
}

/// Library Checker's Unionfind, with each query's type and vertices random.
pub fn queries(vertices: usize, count: usize) -> InputFile {
    make(format!("queries-{count}"), |file, random| {
        writeln!(file, "{vertices} {count}")?;
        (0..count).try_for_each(|_| {
            let (u, v) = (random.usize(..vertices), random.usize(..vertices));
            writeln!(file, "{} {u} {v}", random.u8(..2))
        })
    })
}

pub fn two_move_games(count: usize, size: usize) -> InputFile {
    make(format!("games-{count}-{size}"), |file, random| {
        for _ in 0..count {
            let mut column = || column_name(random.usize(1..=size));
            let (first, second, row) = (column(), column(), random.usize(1..size));
            writeln!(
                file,
                "{size} 2\n{first}{row} {second}{}",
                random.usize(row + 1..=size)
            )?;
        }
        Ok(())
    })
}

/// Their count, then integers from 0 to 10^9, ten to a line.
pub fn integers(count: usize) -> InputFile {
    make(format!("integers-{count}"), |file, random| {
        writeln!(file, "{count}")?;
        (1..=count).try_for_each(|place| {
            write!(
                file,
                "{}{}",
                random.u32(..=1_000_000_000),
                [" ", "\n"][usize::from(place % 10 == 0)]
            )
        })
    })
}

pub fn knapsack(items: usize, capacity: usize) -> InputFile {
    make(format!("knapsack-{items}"), |file, random| {
        writeln!(file, "{items} {capacity}")?;
        (0..items)
            .try_for_each(|_| writeln!(file, "{} {}", random.usize(1..1000), random.u32(1..1000)))
    })
}
