//! Reads rustc's object file, and finds the sections that the entry point can reach.

use super::{before_panics, powers_of_five, symbols};
use anyhow::{Context, Result, bail, ensure};
use object::read::elf::{ElfFile64, ElfSection64};
use object::{
    Architecture, Endianness, Object, ObjectSection, ObjectSymbol, RelocationFlags,
    RelocationTarget, SectionIndex, SectionKind, SymbolIndex, SymbolKind, elf,
};
use std::collections::{BTreeSet, HashMap};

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
    section: usize,
    start: usize,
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
    /// A weak symbol that is absent, or a panic's location, which nothing reads any more.
    Nothing,
}

pub struct Options {
    pub keeps_locations: bool,
    /// If the solution cannot be opening files, only std's fallback for random numbers is.
    pub may_open_files: bool,
}

struct Reader<'a> {
    file: ElfFile64<'a, Endianness>,
    /// What `entry.rs.txt` defines, by the name after `ojkit_`.
    stand_ins: HashMap<&'a str, Target<'a>>,
    /// Sections that hold a function which only panics.
    panicking: BTreeSet<usize>,
    /// The section with std's table for parsing floats.
    powers_of_five: Option<Piece>,
    options: &'a Options,
}

/// The reachable sections, the entry point's first.
pub fn reachable_sections<'a>(object: &'a [u8], options: &'a Options) -> Result<Vec<Section<'a>>> {
    let file = ElfFile64::parse(object)
        .ok()
        .filter(|file: &ElfFile64| file.architecture() == Architecture::X86_64);
    let file =
        file.context("rustc made no x86-64 ELF object, which is all that the C form can hold")?;
    let mut reader = Reader {
        file,
        stand_ins: HashMap::new(),
        panicking: BTreeSet::new(),
        powers_of_five: None,
        options,
    };
    for symbol in reader.file.symbols() {
        let (name, Some(SectionIndex(section))) = (symbol.name()?, symbol.section_index()) else {
            continue;
        };
        let place = Target::Section {
            piece: Piece { section, start: 0 },
            offset: symbol.address() as usize,
        };
        reader
            .stand_ins
            .extend(name.strip_prefix("ojkit_").map(|name| (name, place)));
        reader
            .panicking
            .extend(symbols::only_panics(name).then_some(section));
    }
    let mut table = [[0; 2]; _];
    powers_of_five::fill(&mut table);
    let table: Vec<_> = table
        .as_flattened()
        .iter()
        .flat_map(|half| half.to_le_bytes())
        .collect();
    for section in reader.file.sections() {
        if section.data()? == table {
            let piece = Piece {
                section: section.index().0,
                start: 0,
            };
            reader.powers_of_five = Some(piece);
            reader
                .stand_ins
                .insert("POWERS_OF_FIVE", Target::Section { piece, offset: 0 });
        }
        // std's own, with this priority, only remembers the command line.
        let name = section.name()?;
        let is_hook = [
            ".init_array",
            ".fini_array",
            ".ctors",
            ".dtors",
            ".preinit_array",
        ]
        .iter()
        .any(|start| name.starts_with(start));
        ensure!(
            !is_hook || name == ".init_array.00099",
            "it has code in `{name}`, which the loader would not run"
        );
    }
    let sections = reader.reach("entry")?;
    let parses_floats = sections
        .iter()
        .any(|it| Some(it.piece) == reader.powers_of_five);
    match parses_floats {
        true => reader.reach("entry_with_floats"),
        false => Ok(sections),
    }
}

impl<'a> Reader<'a> {
    fn reach(&self, entry: &str) -> Result<Vec<Section<'a>>> {
        let Some(&Target::Section {
            piece: entry,
            offset: 0,
        }) = self.stand_ins.get(entry)
        else {
            bail!("the object file has no entry point");
        };
        let (mut sections, mut seen, mut pending) =
            (Vec::new(), BTreeSet::from([entry]), vec![entry]);
        while let Some(piece) = pending.pop() {
            let mut section = self.section(piece)?;
            if section.class == Class::Code {
                before_panics::blank(&mut section, self.stand_ins["panic"]);
            }
            for relocation in &section.relocations {
                if let Target::Section { piece, .. } = relocation.target {
                    pending.extend(seen.insert(piece).then_some(piece));
                }
            }
            sections.push(section);
        }
        // The compiler's order keeps similar code together, which packs better.
        sections.sort_by_key(|section| (section.class, section.piece != entry, section.piece));
        Ok(sections)
    }

    fn section(&self, piece: Piece) -> Result<Section<'a>> {
        let section = self.file.section_by_index(SectionIndex(piece.section))?;
        let class = match section.kind() {
            _ if Some(piece) == self.powers_of_five => Class::Zeros,
            SectionKind::Text => Class::Code,
            SectionKind::Data
            | SectionKind::ReadOnlyData
            | SectionKind::ReadOnlyDataWithRel
            | SectionKind::ReadOnlyString => Class::Data,
            SectionKind::Tls => Class::ThreadData,
            SectionKind::UninitializedTls => Class::ThreadZeros,
            SectionKind::UninitializedData => Class::Zeros,
            _ => bail!(
                "it needs the section `{}`, of a kind that the loader does not know",
                section.name()?
            ),
        };
        let (mut bytes, mut size) = (section.data()?, section.size() as usize);
        if pools_strings(&section) {
            bytes = bytes[piece.start..]
                .split_inclusive(|&byte| byte == 0)
                .next()
                .unwrap_or_default();
            size = bytes.len();
        }
        let mut relocations = Vec::new();
        for (offset, relocation) in section.relocations() {
            let (RelocationFlags::Elf { r_type: kind }, RelocationTarget::Symbol(symbol)) =
                (relocation.flags(), relocation.target())
            else {
                bail!("it has a relocation without a symbol");
            };
            let mut addend = relocation.addend();
            let target = self
                .target(symbol, &mut addend)
                .with_context(|| format!("in {}", describe(&section)))?;
            relocations.push(Relocation {
                offset: offset as usize,
                kind,
                target,
                addend,
            });
        }
        Ok(Section {
            label: match class {
                Class::Code => describe(&section),
                _ => "constants and statics".into(),
            },
            piece,
            class,
            size,
            align: section.align().max(1) as usize,
            bytes: bytes.into(),
            relocations,
        })
    }

    fn target(&self, symbol: SymbolIndex, addend: &mut i64) -> Result<Target<'a>> {
        let symbol = self.file.symbol_by_index(symbol)?;
        let (name, panic) = (symbol.name()?, self.stand_ins["panic"]);
        Ok(match symbol.section_index() {
            Some(SectionIndex(index)) if self.panicking.contains(&index) => panic,
            Some(index) if !self.options.keeps_locations && self.is_location(index).is_some() => {
                Target::Nothing
            }
            Some(index) => {
                let (section, mut offset, mut start) = (
                    self.file.section_by_index(index)?,
                    symbol.address() as usize,
                    0,
                );
                if pools_strings(&section) {
                    // As for every linker, it is then the addend that tells which string is meant.
                    if symbol.kind() == SymbolKind::Section {
                        offset = usize::try_from(std::mem::take(addend))?;
                    }
                    let before = section
                        .data()?
                        .get(..offset)
                        .context("it points outside a pool of strings")?;
                    start = before
                        .iter()
                        .rposition(|&byte| byte == 0)
                        .map_or(0, |end| end + 1);
                }
                Target::Section {
                    piece: Piece {
                        section: index.0,
                        start,
                    },
                    offset: offset - start,
                }
            }
            None if self.stand_ins.contains_key(name) => self.stand_ins[name],
            None if symbols::only_panics(name)
                || name == "open64" && !self.options.may_open_files =>
            {
                panic
            }
            None if symbols::is_importable(name) => Target::Import(name),
            None if symbol.is_weak() => Target::Nothing,
            None => bail!("it calls `{name}`: {}", symbols::objection(name)),
        })
    }

    /// A `Location` is an unnamed constant: a path from the compiler, its length, a line and a column.
    fn is_location(&self, index: SectionIndex) -> Option<()> {
        let section = self.file.section_by_index(index).ok()?;
        let [(0, pointer)] = &section.relocations().collect::<Vec<_>>()[..] else {
            return None;
        };
        let RelocationTarget::Symbol(symbol) = pointer.target() else {
            return None;
        };
        let symbol = self.file.symbol_by_index(symbol).ok()?;
        let strings = self
            .file
            .section_by_index(symbol.section_index()?)
            .ok()?
            .data()
            .ok()?;
        let length = u64::from_le_bytes(*section.data().ok()?.get(8..)?.first_chunk()?);
        let path = strings
            .get((symbol.address() as i64 + pointer.addend()) as usize..)?
            .get(..length as usize)?;
        let is_compilers = matches!(path, b"bundle/main.rs" | br"bundle\main.rs")
            || path.ends_with(b".rs")
                && ["/rustc/", "/rust/", "library/"]
                    .iter()
                    .any(|start| path.starts_with(start.as_bytes()));
        (section.size() == 24 && section.name().ok()?.contains(".Lanon.") && is_compilers)
            .then_some(())
    }
}

/// The function that a section holds, if its name tells.
fn describe(section: &ElfSection64) -> String {
    let name = section.name().unwrap_or_default();
    name.find("._")
        .and_then(|start| symbols::demangled(&name[start + 1..]))
        .unwrap_or(name.into())
}

fn pools_strings(section: &ElfSection64) -> bool {
    section
        .name()
        .is_ok_and(|name| name.starts_with(".rodata.str1."))
}
