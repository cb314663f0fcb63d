/* Unpacks a linked Rust program into executable memory, and runs it.
 *
 * This is both ANSI C and C++11, and includes no header. On the way out it loses its comments and
 * blanks, each name with an underscore inside becomes one letter, and each $NAME gets its value.
 * pack.rs makes the payload, and link.rs lays out the fix-ups. */

/* The addresses of the C library functions that the program calls. The first is mmap. */
__asm__(".pushsection .data\n.balign 8\nL:.quad $IMPORTS\n.popsection");
extern char *L[];

/* Numbers in the image, which lie anywhere and overlap. */
typedef int __attribute__((may_alias, aligned(1))) any_int;

/* The program's thread-local variables. */
__thread char thread_locals[$TLS_SIZE] __attribute__((aligned($TLS_ALIGN)));

/* LZMA's chances of a zero, out of 2048 and less 1024, so that they start at even odds. They lie at:
 *    0  six for each state, which tell the kind of packet     128  distance slots, by length
 *  384  the low bits of near distances                        512  the lowest four of far ones
 *  600  lengths of matches, and at 900 of repeats            1200  literals, by the byte before */
int chance_table[1200 + (768 << $CONTEXT_BITS)], spare_bits, spare_count, reversed_bits;
unsigned coder_range = -1, coder_value;
const char *next_digit = $PAYLOAD;

/* The digits are the 91 characters from ! to ~, less the quote, ? and \. */
int read_digit() {
    int at_byte = *next_digit++;
    return at_byte - 33 - (at_byte > 34) - (at_byte > 63) - (at_byte > 92);
}

/* Two digits hold 13 bits. */
void read_byte() {
    if (spare_count < 8) {
        spare_bits += read_digit() << spare_count;
        spare_bits += read_digit() * 91 << spare_count;
        spare_count += 13;
    }
    coder_value = coder_value << 8 | (spare_bits & 255);
    spare_bits >>= 8;
    spare_count -= 8;
}

/* Without a chance, the bit is one that was stored as it is. */
int decode_bit(int *this_chance) {
    unsigned coder_split, new_bit;
    if (coder_range < 1 << 24) coder_range <<= 8, read_byte();
    coder_split = this_chance ? (coder_range >> 11) * (*this_chance + 1024) : (coder_range >>= 1);
    new_bit = coder_value >= coder_split;
    coder_value -= coder_split & -new_bit;
    if (this_chance) {
        coder_range = new_bit ? coder_range - coder_split : coder_split;
        *this_chance += ((new_bit ? -993 : 1024) - *this_chance) >> 5;
    }
    return new_bit;
}

/* A number whose highest bit comes first. `reversed_bits` has it the other way round. */
int decode_tree(int *this_chance, int bit_count) {
    int bits_so_far = 1, at_byte;
    for (at_byte = reversed_bits = 0; at_byte < bit_count; at_byte++) {
        bits_so_far += bits_so_far + decode_bit(this_chance + bits_so_far);
        reversed_bits |= (bits_so_far & 1) << at_byte;
    }
    return bits_so_far - (1 << bit_count);
}

int decode_length(int *this_chance) {
    return !decode_bit(this_chance) ? 2 + decode_tree(this_chance + 8, 3)
        : !decode_bit(this_chance + 1) ? 10 + decode_tree(this_chance + 16, 3)
        : 18 + decode_tree(this_chance + 32, 8);
}

int main() {
    /* The last four distances, each less one. */
    int recent_distance[4] = {0}, at_byte = 0, coder_state = 0, match_length, bits_so_far, bit_count, new_bit, *this_chance;
    long thread_pointer;
    /* Readable, writable and executable (7); private and anonymous (34). */
    char *image_start = ((char *(*)(long, long, long, long, long, long)) * L)(0, $MEMORY_SIZE, 7, 34, -1, 0);

    for (bit_count = 5; bit_count--;) read_byte();
    while (at_byte < $IMAGE_SIZE) {
        this_chance = chance_table + coder_state * 6;
        if (!decode_bit(this_chance)) {
            /* A literal. After a match, the byte that would have come next guides it until they differ. */
            int is_guided = coder_state > 6, guide_byte = is_guided ? image_start[at_byte + ~*recent_distance] : 0;
            this_chance = chance_table + 1200 + 768 * (at_byte ? (image_start[at_byte - 1] & 255) >> (8 - $CONTEXT_BITS) : 0);
            for (bits_so_far = 1; bits_so_far < 256; bits_so_far += bits_so_far + new_bit, guide_byte *= 2) {
                bit_count = guide_byte >> 7 & 1;
                new_bit = decode_bit(this_chance + bits_so_far + is_guided * (256 << bit_count));
                is_guided &= new_bit == bit_count;
            }
            image_start[at_byte++] = bits_so_far;
            coder_state -= coder_state < 4 ? coder_state : coder_state < 10 ? 3 : 6;
            continue;
        }
        if (decode_bit(this_chance + 1)) {
            /* A recent distance again; `bit_count` says which. */
            for (bit_count = 0; bit_count < 3 && decode_bit(this_chance + 2 + bit_count);) bit_count++;
            match_length = bit_count || decode_bit(this_chance + 5) ? decode_length(chance_table + 900) : 1;
            coder_state = coder_state > 6 ? 11 : 8 + (match_length < 2);
            bits_so_far = recent_distance[bit_count];
        } else {
            match_length = decode_length(chance_table + 600);
            coder_state = coder_state > 6 ? 10 : 7;
            bits_so_far = new_bit = decode_tree(chance_table + 64 * (match_length < 5 ? match_length : 5), 6);
            if (new_bit > 3) {
                bit_count = new_bit / 2 - 1;
                bits_so_far = (2 + new_bit % 2) << bit_count;
                this_chance = chance_table + (new_bit < 14 ? 384 + bits_so_far - new_bit : 512);
                while (new_bit > 13 && bit_count > 4) bits_so_far += decode_bit(0) << --bit_count;
                decode_tree(this_chance, bit_count);
                bits_so_far += reversed_bits;
            }
            bit_count = 3;
        }
        for (; bit_count; bit_count--) recent_distance[bit_count] = recent_distance[bit_count - 1];
        for (*recent_distance = bits_so_far; match_length--; at_byte++) image_start[at_byte] = image_start[at_byte + ~bits_so_far];
    }

    /* Calls were stored with absolute targets, which repeat more often than relative ones. */
    for (at_byte = 0; at_byte < $CODE_SIZE; at_byte++)
        if (image_start[at_byte] == -24) {
            *(any_int *)(image_start + at_byte + 1) -= at_byte;
            at_byte += 4;
        }

    __asm__("mov %%fs:0,%0" : "=r"(thread_pointer));
    for (at_byte = $FIRST_FIXUP;;) {
        any_int *this_fixup = (any_int *)(image_start + at_byte);
        int fixup_kind = this_fixup[1] & 3, to_next = this_fixup[1] / 4;
        if (fixup_kind > 1) *(any_int *)(image_start + *this_fixup) += (long)thread_locals - thread_pointer;
        else *(char **)this_fixup = fixup_kind ? L[*this_fixup] : image_start + *this_fixup;
        if (!to_next) break;
        at_byte += to_next;
    }
    for (at_byte = 0; at_byte < $TLS_DATA_SIZE; at_byte++) thread_locals[at_byte] = image_start[$TLS_DATA + at_byte];
    return ((int (*)(void))image_start)();
}
