//! Blanks the instructions that only prepare a panic's message, which the C form never prints.
//! With them go their references, such as each `unwrap`'s to the `Debug` code of its error.

use super::object_file::{Relocation, Section, Target};
use iced_x86::{
    Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess,
    Register,
};
use std::collections::HashSet;
use std::ops::Range;

const NOP: u8 = 0x90;

/// What an instruction means for a run that ends in a panic.
enum Step {
    Panics,
    /// To a place in the same function.
    Jumps(u64),
    /// Changes only registers and the function's own variables.
    Prepares,
    Matters,
}

pub fn blank(function: &mut Section, panic: Target) {
    let instructions: Vec<_> = Decoder::new(64, &function.bytes, DecoderOptions::NONE)
        .into_iter()
        .collect();
    // After an unknown instruction, such as AVX's, the starts of the others are unknown too.
    if instructions.iter().any(Instruction::is_invalid) {
        return;
    }
    let mut reader = Reader {
        factory: InstructionInfoFactory::new(),
        into_stack: HashSet::new(),
        relocations: &function.relocations,
        panic,
    };
    let steps: Vec<_> = instructions.iter().map(|it| reader.step(it)).collect();
    // The places from which nothing but a panic follows.
    let mut doomed = HashSet::new();
    loop {
        let known = doomed.len();
        for (instruction, step) in instructions.iter().zip(&steps).rev() {
            let is_doomed = match step {
                Step::Panics => true,
                Step::Jumps(target) => doomed.contains(target),
                Step::Prepares => doomed.contains(&instruction.next_ip()),
                Step::Matters => false,
            };
            doomed.extend(is_doomed.then_some(instruction.ip()));
        }
        if doomed.len() == known {
            break;
        }
    }
    for (instruction, step) in instructions.iter().zip(&steps) {
        if matches!(step, Step::Prepares) && doomed.contains(&instruction.ip()) {
            let place = place_of(instruction);
            function
                .relocations
                .retain(|it| !place.contains(&it.offset));
            function.bytes[place].fill(NOP);
        }
    }
}

fn place_of(instruction: &Instruction) -> Range<usize> {
    instruction.ip() as usize..instruction.next_ip() as usize
}

struct Reader<'a> {
    factory: InstructionInfoFactory,
    /// The registers that have been pointed into the stack since the last call or jump.
    into_stack: HashSet<Register>,
    relocations: &'a [Relocation<'a>],
    panic: Target<'a>,
}

impl Reader<'_> {
    fn step(&mut self, instruction: &Instruction) -> Step {
        use FlowControl::{Call, IndirectBranch, IndirectCall, Next, UnconditionalBranch};
        if instruction.flow_control() == Next {
            return self.plain_step(instruction);
        }
        self.into_stack.clear();
        let place = place_of(instruction);
        let relocation = self
            .relocations
            .iter()
            .find(|it| place.contains(&it.offset));
        match (instruction.flow_control(), relocation) {
            (Call | IndirectCall | UnconditionalBranch | IndirectBranch, Some(relocation))
                if relocation.target == self.panic =>
            {
                Step::Panics
            }
            (UnconditionalBranch, None) => Step::Jumps(instruction.near_branch_target()),
            _ => Step::Matters,
        }
    }

    /// The stack's alignment must stay, and so must other memory, which may be flushed on the way out.
    fn plain_step(&mut self, instruction: &Instruction) -> Step {
        let info = self.factory.info(instruction);
        let writes = |access| {
            !matches!(
                access,
                OpAccess::Read | OpAccess::CondRead | OpAccess::NoMemAccess
            )
        };
        let is_stack = |register| register == Register::RSP || self.into_stack.contains(&register);
        let mut matters =
            (info.used_memory().iter()).any(|it| writes(it.access()) && !is_stack(it.base()));
        let gives_stack_address = match instruction.mnemonic() {
            Mnemonic::Lea => is_stack(instruction.memory_base()),
            Mnemonic::Mov => is_stack(instruction.op1_register()),
            _ => false,
        };
        for written in info
            .used_registers()
            .iter()
            .filter(|it| writes(it.access()))
        {
            let register = written.register().full_register();
            matters |= register == Register::RSP;
            match gives_stack_address {
                true => self.into_stack.insert(register),
                false => self.into_stack.remove(&register),
            };
        }
        if matters {
            Step::Matters
        } else {
            Step::Prepares
        }
    }
}
