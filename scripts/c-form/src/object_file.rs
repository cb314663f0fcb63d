//! Reads rustc's object file, and finds the sections that the entry point can reach.

use super::frames::Frames;
use super::section::{Class, Piece, Relocation, Section, Target};
use super::{before_panics, powers_of_five, symbols};
use anyhow::{Context, Result, bail, ensure};
use object::read::elf::{ElfFile64, ElfSection64};
use object::{
    Architecture, Endianness, Object, ObjectSection, ObjectSymbol, RelocationFlags,
    RelocationTarget, SectionIndex, SectionKind, SymbolIndex, SymbolKind,
};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

const FRAMES: &str = ".eh_frame";

pub struct Options {
    /// Whether a panic runs the destructors.
    pub unwinds: bool,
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
        let name = section.name()?;
        if name == FRAMES {
            let piece = Piece {
                section: section.index().0,
                start: 0,
            };
            reader
                .stand_ins
                .insert("FRAMES", Target::Section { piece, offset: 0 });
        }
        // std's own, with this priority, only remembers the command line.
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
        let table = self
            .file
            .section_by_name(FRAMES)
            .filter(|_| self.options.unwinds);
        let mut frames = table.as_ref().map(|it| self.frames(it)).transpose()?;
        seen.extend(frames.as_ref().map(|it| it.result.piece));
        while let Some(piece) = pending.pop() {
            let mut section = self.section(piece)?;
            let (mut tidies_up, mut for_unwinding) = (false, &[][..]);
            if let Some((frames, table)) = frames.as_mut().zip(table.as_ref()) {
                let known = frames.result.relocations.len();
                tidies_up = frames.keep(piece.section, |range| self.relocations(table, range))?;
                for_unwinding = &frames.result.relocations[known..];
            }
            if section.class == Class::Code {
                before_panics::blank(&mut section, self.stand_ins["panic"], tidies_up);
            }
            for relocation in section.relocations.iter().chain(for_unwinding) {
                if let Target::Section { piece, .. } = relocation.target {
                    pending.extend(seen.insert(piece).then_some(piece));
                }
            }
            sections.push(section);
        }
        sections.extend(frames.map(Frames::finish));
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
            relocations: self.relocations(&section, 0..usize::MAX)?,
        })
    }

    fn frames(&self, table: &ElfSection64<'a, '_>) -> Result<Frames<'a>> {
        let section_of = |(offset, relocation): (u64, object::Relocation)| {
            let RelocationTarget::Symbol(symbol) = relocation.target() else {
                return None;
            };
            let section = self.file.symbol_by_index(symbol).ok()?.section_index()?;
            Some((offset as usize, section.0))
        };
        let empty = Section {
            label: "tables for unwinding".into(),
            piece: Piece {
                section: table.index().0,
                start: 0,
            },
            class: Class::Data,
            size: 0,
            align: 8,
            bytes: Vec::new(),
            relocations: Vec::new(),
        };
        Frames::new(
            table.data()?,
            &table.relocations().filter_map(section_of).collect(),
            empty,
        )
    }

    fn relocations(
        &self,
        section: &ElfSection64,
        within: Range<usize>,
    ) -> Result<Vec<Relocation<'a>>> {
        let mut relocations = Vec::new();
        let all = section
            .relocations()
            .map(|(offset, it)| (offset as usize, it));
        for (offset, relocation) in all.filter(|(offset, _)| within.contains(offset)) {
            let (RelocationFlags::Elf { r_type: kind }, RelocationTarget::Symbol(symbol)) =
                (relocation.flags(), relocation.target())
            else {
                bail!("it has a relocation without a symbol");
            };
            let mut addend = relocation.addend();
            let target = self
                .target(symbol, &mut addend)
                .with_context(|| format!("in {}", describe(section)))?;
            relocations.push(Relocation {
                offset,
                kind,
                target,
                addend,
            });
        }
        Ok(relocations)
    }

    fn target(&self, symbol: SymbolIndex, addend: &mut i64) -> Result<Target<'a>> {
        let symbol = self.file.symbol_by_index(symbol)?;
        let (name, panic) = (symbol.name()?, self.stand_ins["panic"]);
        Ok(match symbol.section_index() {
            // That of C does all that is needed where nothing is caught, and is not in the file.
            _ if name == "rust_eh_personality" => Target::Import("__gcc_personality_v0"),
            None if self.options.unwinds && symbols::UNWINDER.contains(&name) => {
                Target::Import(name)
            }
            Some(SectionIndex(index)) if self.panicking.contains(&index) => panic,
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
