//! Cuts `.eh_frame` down to the functions that are kept. The C library's unwinder reads it after a panic.

use super::section::{Relocation, Section};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::ops::Range;

/// A record starts with its length, and then its distance from the common record that it builds on.
const DISTANCE: usize = 4;
/// Then comes the address of its function.
const FUNCTION: usize = 8;

pub struct Frames<'a> {
    bytes: &'a [u8],
    /// Where the record starts, by its function's section.
    records: HashMap<usize, usize>,
    /// Where each record stands in the result.
    copied: HashMap<usize, usize>,
    pub result: Section<'a>,
}

impl<'a> Frames<'a> {
    /// `sections` tells, by its offset, the section that each relocation points to.
    pub fn new(
        bytes: &'a [u8],
        sections: &HashMap<usize, usize>,
        result: Section<'a>,
    ) -> Result<Self> {
        let mut frames = Self {
            bytes,
            records: HashMap::new(),
            copied: HashMap::new(),
            result,
        };
        let mut start = 0;
        while start < bytes.len() {
            let function = sections.get(&(start + FUNCTION));
            frames
                .records
                .extend(function.map(|&section| (section, start)));
            start = frames.record_at(start)?.end;
        }
        Ok(frames)
    }

    fn number(&self, at: usize) -> Result<usize> {
        let bytes = self.bytes.get(at..).and_then(<[u8]>::first_chunk);
        Ok(u32::from_le_bytes(*bytes.context("its `.eh_frame` is cut short")?) as usize)
    }

    fn record_at(&self, start: usize) -> Result<Range<usize>> {
        Ok(start..start + DISTANCE + self.number(start)?)
    }

    /// Keeps the record of the function in this section. Says whether it has code to run while unwinding.
    pub fn keep(
        &mut self,
        section: usize,
        relocations: impl Fn(Range<usize>) -> Result<Vec<Relocation<'a>>>,
    ) -> Result<bool> {
        let Some(&own) = self.records.get(&section) else {
            return Ok(false);
        };
        let common = own + DISTANCE - self.number(own + DISTANCE)?;
        for start in [common, own] {
            if !self.copied.contains_key(&start) {
                let (record, place) = (self.record_at(start)?, self.result.bytes.len());
                self.copied.insert(start, place);
                self.result.bytes.extend(&self.bytes[record.clone()]);
                for mut relocation in relocations(record)? {
                    relocation.offset = relocation.offset - start + place;
                    self.result.relocations.push(relocation);
                }
            }
        }
        let place = self.copied[&own] + DISTANCE;
        let distance = (place - self.copied[&common]) as u32;
        self.result.bytes[place..place + 4].copy_from_slice(&distance.to_le_bytes());
        // Only such a function's common record names a routine for that.
        Ok(!relocations(self.record_at(common)?)?.is_empty())
    }

    pub fn finish(mut self) -> Section<'a> {
        self.result.bytes.extend([0; 4]);
        self.result.size = self.result.bytes.len();
        self.result
    }
}
