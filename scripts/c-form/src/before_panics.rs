//! Blanks the instructions that only prepare a panic's message, which the C form never prints.
//! With them go their references, such as each `unwrap`'s to the `Debug` code of its error.

use super::section::{Relocation, Section, Target};
use iced_x86::{
    Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess,
    Register,
};
use std::collections::{HashMap, HashSet};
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

/// If the function `tidies_up` while a panic unwinds, its variables must stay as they are.
pub fn blank(function: &mut Section, panic: Target, tidies_up: bool) {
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
    // The places from which nothing but a panic follows, with the registers that are still read then.
    let (mut doomed, mut needless) = (HashMap::<u64, HashSet<Register>>::new(), Vec::new());
    loop {
        let known = doomed.len();
        for (instruction, step) in instructions.iter().zip(&steps).rev() {
            let needed = match step {
                _ if doomed.contains_key(&instruction.ip()) => None,
                Step::Panics => Some(HashSet::new()),
                Step::Jumps(target) => doomed.get(target).cloned(),
                Step::Prepares => doomed.get(&instruction.next_ip()).cloned(),
                Step::Matters => None,
            };
            let Some(mut needed) = needed else { continue };
            if matches!(step, Step::Prepares)
                && (!tidies_up || sets_an_argument(instruction, &needed))
            {
                needless.push(instruction);
            } else {
                let used = reader.factory.info(instruction).used_registers().iter();
                needed.extend(used.map(|it| it.register().full_register()));
            }
            doomed.insert(instruction.ip(), needed);
        }
        if doomed.len() == known {
            break;
        }
    }
    for instruction in needless {
        let place = place_of(instruction);
        function
            .relocations
            .retain(|it| !place.contains(&it.offset));
        function.bytes[place].fill(NOP);
    }
}

/// Whether it only fills a register that a call may overwrite, and that nothing `needed` reads.
fn sets_an_argument(instruction: &Instruction, needed: &HashSet<Register>) -> bool {
    use Register::{R8, R9, RCX, RDI, RDX, RSI};
    let target = instruction.op0_register().full_register();
    [Mnemonic::Lea, Mnemonic::Mov].contains(&instruction.mnemonic())
        && [RDI, RSI, RDX, RCX, R8, R9].contains(&target)
        && !needed.contains(&target)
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
