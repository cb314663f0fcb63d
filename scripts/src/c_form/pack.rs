//! Compresses the linked image by context mixing, straight into characters that are safe in a C
//! string. `loader.c` holds the decoder, which must mirror `Model` step by step.

/// Which of the last eight bytes each model looks at.
pub const MASKS: [u64; 8] = [
    0,
    0xff,
    0xfff0,
    0xf0ff,
    0xff00,
    0xff_00ff,
    0xff_ff00,
    0xff00_ffff,
];
pub const FIRST_WEIGHT: i32 = 14000;
pub const LEARNING_DIVISOR: i32 = 80000;
const BASE: u64 = 90;

pub struct Packed {
    pub text: String,
    pub table_bits: u32,
}

/// The first `code_size` bytes of `image` are machine code.
pub fn pack(image: &[u8], code_size: usize) -> Packed {
    let table_bits = (image.len().max(1) * 256).ilog2().min(24);
    let (mut model, mut coder) = (
        Model::new(table_bits),
        Coder {
            digits: Vec::new(),
            range: 1,
        },
    );
    for byte in with_absolute_calls(image, code_size) {
        for place in (0..8).rev() {
            let bit = i32::from(byte >> place & 1);
            let chance = model.predict((0x100 | usize::from(byte)) >> (place + 1));
            coder.encode(bit, chance);
            model.learn(bit, chance);
        }
        model.recent = model.recent << 8 | u64::from(byte);
    }
    // `-ansi` turns trigraphs on, so `?` is left out along with `"` and `\`.
    let alphabet: Vec<_> = ('#'..='~')
        .filter(|character| !"?\\".contains(*character))
        .collect();
    Packed {
        text: coder
            .digits
            .iter()
            .map(|&digit| alphabet[usize::from(digit)])
            .collect(),
        table_bits,
    }
}

/// Any byte that looks like a call counts as one; the loader undoes exactly the same ones.
fn with_absolute_calls(image: &[u8], code_size: usize) -> Vec<u8> {
    const CALL: u8 = 0xe8;
    let (mut image, mut at) = (image.to_vec(), 0);
    while at < code_size {
        if image[at] == CALL {
            let target = image[at + 1..]
                .first_chunk_mut()
                .expect("data follows the code");
            *target = u32::from_le_bytes(*target)
                .wrapping_add(at as u32)
                .to_le_bytes();
            at += 4;
        }
        at += 1;
    }
    image
}

struct Model {
    table: Vec<u16>,
    table_bits: u32,
    squash: Vec<i32>,
    stretch: Vec<i32>,
    weights: [[i32; 16]; MASKS.len()],
    recent: u64,
    /// What the last prediction used.
    slots: [usize; MASKS.len()],
    inputs: [i32; MASKS.len()],
}

impl Model {
    fn new(table_bits: u32) -> Self {
        let (mut squash, mut stretch, mut exponential) = (Vec::new(), Vec::new(), 2981.0);
        for logit in -2048..2048 {
            let chance = (65536.0 / (1.0 + exponential)) as i32;
            exponential *= 0.9961014;
            squash.push(chance);
            stretch.resize(chance as usize / 16 + 1, logit);
        }
        stretch.resize(4096, 2047);
        let (table, weights) = (vec![0; (1 << table_bits) + 256], [[0; 16]; MASKS.len()]);
        Self {
            table,
            table_bits,
            squash,
            stretch,
            weights,
            recent: 0,
            slots: [0; MASKS.len()],
            inputs: [0; MASKS.len()],
        }
    }

    /// A slot's 12-bit chance of a one, and how often it was seen.
    fn read(&self, slot: usize) -> (i32, usize) {
        (
            i32::from((self.table[slot] / 16) ^ 2048),
            usize::from(self.table[slot] & 15),
        )
    }

    /// The chance of a one, out of 65536. `bits` are the byte's earlier bits behind a leading one.
    fn predict(&mut self, bits: usize) -> i32 {
        let mut sum = 0;
        for (model, mask) in MASKS.iter().enumerate() {
            let context = (self.recent & mask).wrapping_mul(32) + model as u64 + 1;
            self.slots[model] = bits
                + (context.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.table_bits)) as usize;
            let (chance, count) = self.read(self.slots[model]);
            self.inputs[model] = self.stretch[chance as usize];
            sum += i64::from(self.weights[model][count] + FIRST_WEIGHT)
                * i64::from(self.inputs[model]);
        }
        self.squash[((sum >> 16).clamp(-2048, 2047) + 2048) as usize]
    }

    fn learn(&mut self, bit: i32, predicted: i32) {
        for (model, slot) in self.slots.into_iter().enumerate() {
            let (chance, count) = self.read(slot);
            self.weights[model][count] +=
                (bit * 65536 - predicted) * self.inputs[model] / LEARNING_DIVISOR;
            let chance = chance + (bit * 4095 - chance) * 2 / (count as i32 * 2 + 3);
            self.table[slot] = (chance as u16 ^ 2048) * 16 + (count as u16 + 1).min(15);
        }
    }
}

/// A range coder. `digits` is the low end of the range, as one long number.
struct Coder {
    digits: Vec<u8>,
    range: u64,
}

impl Coder {
    fn encode(&mut self, bit: i32, chance: i32) {
        while self.range < 1 << 32 {
            self.range *= BASE;
            self.digits.push(0);
        }
        let split = (self.range >> 16) * chance as u64;
        if bit == 1 {
            self.range = split;
            return;
        }
        self.range -= split;
        let (mut carry, mut digits) = (split, self.digits.iter_mut().rev());
        while let Some(digit) = digits.next().filter(|_| carry > 0) {
            carry += u64::from(*digit);
            (*digit, carry) = ((carry % BASE) as u8, carry / BASE);
        }
    }
}
