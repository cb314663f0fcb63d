//! Lays the sections out as one position-independent image, and applies their relocations.
//!
//! What only the loader can know is left as a chain of eight-byte fix-ups: a 32-bit operand, then
//! 32 bits with the distance to the next fix-up (0 at the end) times 4, plus a `Fixup` kind.

use super::section::{Class, Piece, Relocation, Section, Target};
use anyhow::{Context, Result, bail, ensure};
use object::elf;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

/// The loader maps memory at the start of a page.
const MAX_ALIGN: usize = 4096;
/// `jmp *slot(%rip)`, for code that calls an import directly.
const JUMP: [u8; 2] = [0xff, 0x25];

#[derive(Default)]
pub struct Image {
    /// The entry point is at its start.
    pub bytes: Vec<u8>,
    pub code_size: usize,
    /// With the zeros that follow `bytes`.
    pub memory_size: usize,
    pub imports: Vec<String>,
    pub first_fixup: usize,
    /// The initial values of the thread-local variables, within `bytes`.
    pub tls_data: Range<usize>,
    pub tls_size: usize,
    pub tls_align: usize,
}

#[derive(Clone, Copy)]
enum Fixup {
    /// Becomes the address of this offset in the image.
    Address = 0,
    /// Becomes the address of this import.
    Import = 1,
    /// The 32 bits at this offset in the image get the place of the thread-local block added.
    ThreadLocal = 2,
}

/// The relocations that we can apply.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Absolute,
    Relative,
    RelativeToSlot,
    ThreadLocal,
}

fn kind_of(relocation: &Relocation) -> Result<Kind> {
    Ok(match relocation.kind {
        elf::R_X86_64_64 => Kind::Absolute,
        elf::R_X86_64_PC32 | elf::R_X86_64_PLT32 => Kind::Relative,
        elf::R_X86_64_GOTPCREL | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX => {
            Kind::RelativeToSlot
        }
        elf::R_X86_64_TPOFF32 => Kind::ThreadLocal,
        _ => bail!(
            "it needs x86-64 relocation {}, which the C form cannot apply",
            relocation.kind.0
        ),
    })
}

#[derive(Default)]
struct Linker<'a> {
    image: Image,
    starts: HashMap<Piece, usize>,
    /// For targets whose address is loaded from memory.
    slots: BTreeMap<Target<'a>, usize>,
    jumps: BTreeMap<Target<'a>, usize>,
    fixups: BTreeMap<usize, (Fixup, i64)>,
}

pub fn link(sections: &[Section]) -> Result<Image> {
    ensure!(
        sections.iter().all(|section| section.align <= MAX_ALIGN),
        "it has data aligned to more than {MAX_ALIGN} bytes"
    );
    let mut linker = Linker::default();
    let spare_fixups = linker.lay_out(sections)?;
    linker.relocate(sections, spare_fixups)?;
    linker.chain_fixups()?;
    Ok(linker.image)
}

impl<'a> Linker<'a> {
    fn append(&mut self, bytes: &[u8], align: usize) -> usize {
        let start = self.image.bytes.len().next_multiple_of(align);
        self.image.bytes.resize(start, 0);
        self.image.bytes.extend(bytes);
        start
    }

    fn place(&mut self, section: &Section) {
        let start = self.append(&section.bytes, section.align);
        self.starts.insert(section.piece, start);
    }

    /// Returns where the room for `Fixup::ThreadLocal` entries starts.
    fn lay_out(&mut self, sections: &[Section<'a>]) -> Result<usize> {
        let of_class = |class| {
            sections
                .iter()
                .filter(move |section| section.class == class)
        };
        of_class(Class::Code).for_each(|section| self.place(section));
        // The loader needs mmap, and at least one fix-up.
        self.import("mmap");
        self.slots.insert(Target::Import("mmap"), 0);
        let mut thread_local_uses = 0;
        for relocation in sections.iter().flat_map(|section| &section.relocations) {
            match (kind_of(relocation)?, relocation.target) {
                (Kind::ThreadLocal, _) => thread_local_uses += 1,
                (Kind::RelativeToSlot, target) => _ = self.slots.insert(target, 0),
                (Kind::Relative, target @ Target::Import(_))
                    if !self.jumps.contains_key(&target) =>
                {
                    let jump = self.append(&[&JUMP[..], &[0; 4]].concat(), 1);
                    self.jumps.insert(target, jump);
                    self.slots.insert(target, 0);
                }
                _ => {}
            }
        }
        self.image.code_size = self.image.bytes.len();
        of_class(Class::Data).for_each(|section| self.place(section));
        let first_slot = self.append(&vec![0; 8 * self.slots.len()], 8);
        self.slots
            .values_mut()
            .zip((first_slot..).step_by(8))
            .for_each(|(slot, place)| *slot = place);
        let spare_fixups = self.append(&vec![0; 8 * thread_local_uses], 8);

        let thread_locals = || of_class(Class::ThreadData).chain(of_class(Class::ThreadZeros));
        self.image.tls_align = thread_locals()
            .map(|section| section.align)
            .fold(8, usize::max);
        let tls_start = self.append(&[], self.image.tls_align);
        let mut end = tls_start;
        for section in thread_locals() {
            let start = end.next_multiple_of(section.align);
            if section.class == Class::ThreadData {
                self.append(&section.bytes, section.align);
            }
            self.starts.insert(section.piece, start);
            end = start + section.size;
        }
        (self.image.tls_data, self.image.tls_size) =
            (tls_start..self.image.bytes.len(), end - tls_start);

        self.image.memory_size = self.image.bytes.len();
        for section in of_class(Class::Zeros) {
            let start = self.image.memory_size.next_multiple_of(section.align);
            self.starts.insert(section.piece, start);
            self.image.memory_size = start + section.size;
        }
        Ok(spare_fixups)
    }

    fn import(&mut self, name: &str) -> i64 {
        let imports = &mut self.image.imports;
        if !imports.iter().any(|known| known == name) {
            imports.push(name.into());
        }
        imports.iter().take_while(|known| *known != name).count() as i64
    }

    fn address(&self, target: Target) -> Option<i64> {
        match target {
            Target::Section { piece, offset } => Some((self.starts[&piece] + offset) as i64),
            Target::Import(_) => self.jumps.get(&target).map(|&jump| jump as i64),
            Target::Nothing => None,
        }
    }

    fn write(&mut self, place: usize, value: i64) -> Result<()> {
        let value = i32::try_from(value).context("its static data spans more than 2 GB")?;
        self.image.bytes[place..place + 4].copy_from_slice(&value.to_le_bytes());
        Ok(())
    }

    /// Makes the eight bytes at `place` point to `target`.
    fn point(&mut self, place: usize, target: Target, addend: i64) -> Result<()> {
        let fixup = match target {
            Target::Import(name) if addend != 0 => bail!("it points into the middle of `{name}`"),
            Target::Import(name) => Some((Fixup::Import, self.import(name))),
            _ => self
                .address(target)
                .map(|address| (Fixup::Address, address + addend)),
        };
        self.fixups.extend(fixup.map(|fixup| (place, fixup)));
        Ok(())
    }

    fn relocate(&mut self, sections: &[Section<'a>], mut spare_fixup: usize) -> Result<()> {
        for (target, slot) in self.slots.clone() {
            self.point(slot, target, 0)?;
            if let Some(&jump) = self.jumps.get(&target) {
                self.write(
                    jump + JUMP.len(),
                    slot as i64 - (jump + JUMP.len() + 4) as i64,
                )?;
            }
        }
        for section in sections {
            for relocation in &section.relocations {
                let (target, addend) = (relocation.target, relocation.addend);
                let place = self.starts[&section.piece] + relocation.offset;
                let from_here = |address: i64| address + addend - place as i64;
                match kind_of(relocation)? {
                    Kind::Absolute => self.point(place, target, addend)?,
                    Kind::Relative => {
                        self.write(place, self.address(target).map_or(0, from_here))?
                    }
                    Kind::RelativeToSlot => {
                        self.write(place, from_here(self.slots[&target] as i64))?
                    }
                    Kind::ThreadLocal => {
                        let address = self
                            .address(target)
                            .context("it uses a thread-local variable of the C library")?;
                        self.write(place, address + addend - self.image.tls_data.start as i64)?;
                        self.fixups
                            .insert(spare_fixup, (Fixup::ThreadLocal, place as i64));
                        spare_fixup += 8;
                    }
                }
            }
        }
        Ok(())
    }

    fn chain_fixups(&mut self) -> Result<()> {
        let mut next = None;
        for (place, (kind, operand)) in std::mem::take(&mut self.fixups).into_iter().rev() {
            self.write(place, operand)?;
            self.write(
                place + 4,
                next.map_or(0, |next| 4 * (next - place) as i64) + kind as i64,
            )?;
            next = Some(place);
        }
        self.image.first_fixup = next.expect("mmap has a fix-up");
        Ok(())
    }
}
