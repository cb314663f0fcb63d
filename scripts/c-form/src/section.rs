//! The pieces of code and data that an object file is made of.

use object::elf;

/// The groups in which sections are laid out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Code,
    Data,
    ThreadData,
    ThreadZeros,
    Zeros,
}

/// A whole section, or one string of a section that pools many.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub section: usize,
    pub start: usize,
}

pub struct Section<'a> {
    /// What it holds, for the author.
    pub label: String,
    pub piece: Piece,
    pub class: Class,
    pub size: usize,
    pub align: usize,
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation<'a>>,
}

pub struct Relocation<'a> {
    pub offset: usize,
    pub kind: elf::RelocationType,
    pub target: Target<'a>,
    pub addend: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target<'a> {
    Section {
        piece: Piece,
        offset: usize,
    },
    Import(&'a str),
    /// A weak symbol that is absent.
    Nothing,
}
