/* Unpacks a linked Rust program into executable memory, and runs it.
 *
 * This is both ANSI C and C++11, and includes no header. On the way out it loses its comments and
 * blanks, each name with an underscore inside becomes one letter, and each $NAME gets its value.
 * The decoder mirrors pack.rs step by step; the fix-ups are laid out in link.rs. */

/* The addresses of the C library functions that the program calls. The first is mmap. */
__asm__(".pushsection .data\n.balign 8\nL:.quad $IMPORTS\n.popsection");
extern char *L[];

/* Numbers in the image, which lie anywhere and overlap. */
typedef int __attribute__((may_alias, aligned(1))) any_int;

/* The program's thread-local variables. */
__thread char thread_locals[$TLS_SIZE] __attribute__((aligned($TLS_ALIGN)));

/* For each context, a 12-bit chance of a one (stored with its top bit flipped, so that zero means
 * even odds) above a 4-bit count of how often it was seen. */
unsigned short context_table[(1 << $TABLE_BITS) + 256], *used_slot[$MODELS];
/* Which of the last eight bytes each model looks at. */
unsigned long model_mask[] = {$MASKS};
unsigned long recent_bytes, coder_range = 1, coder_value, coder_split;
/* The logistic function and its inverse, and the weights of each model by count. */
int squash_table[4096], stretch_table[4096], model_weight[$MODELS][16], model_input[$MODELS];
const char *next_digit = $PAYLOAD;

int main() {
    int at_byte, at_model, bits_so_far = 0, mixed_chance, new_bit;
    long weighted_sum, thread_pointer;
    double exponential_term = 2981;
    /* Readable, writable and executable (7); private and anonymous (34). */
    char *image_start = ((char *(*)(long, long, long, long, long, long)) * L)(0, $MEMORY_SIZE, 7, 34, -1, 0);

    for (at_byte = 0; at_byte < 4096; at_byte++) {
        squash_table[at_byte] = 65536 / (1 + exponential_term);
        exponential_term *= .9961014;
        while (bits_so_far <= squash_table[at_byte] / 16) stretch_table[bits_so_far++] = at_byte - 2048;
    }
    stretch_table[4095] = 2047;

    for (at_byte = 0; at_byte < $IMAGE_SIZE; at_byte++) {
        /* `bits_so_far` holds the byte's decoded bits behind a leading one. */
        for (bits_so_far = 1; bits_so_far < 256; bits_so_far += bits_so_far + new_bit) {
            for (weighted_sum = at_model = 0; at_model < $MODELS; at_model++) {
                used_slot[at_model] = context_table + bits_so_far +
                    (((recent_bytes & model_mask[at_model]) * 32 + at_model + 1) * 0x9E3779B97F4A7C15 >> (64 - $TABLE_BITS));
                model_input[at_model] = stretch_table[*used_slot[at_model] / 16 ^ 2048];
                weighted_sum += (model_weight[at_model][*used_slot[at_model] & 15] + $FIRST_WEIGHT) * (long)model_input[at_model];
            }
            weighted_sum >>= 16;
            mixed_chance = squash_table[weighted_sum > 2047 ? 4095 : weighted_sum < -2048 ? 0 : weighted_sum + 2048];

            /* A range coder whose digits are the 90 characters from # to ~, less ? and \. */
            for (; coder_range < 1L << 32; next_digit++) {
                coder_range *= 90;
                coder_value = coder_value * 90 + *next_digit - 35 - (*next_digit > 63) - (*next_digit > 92);
            }
            coder_split = (coder_range >> 16) * mixed_chance;
            new_bit = coder_value < coder_split;
            if (new_bit) coder_range = coder_split;
            else coder_value -= coder_split, coder_range -= coder_split;

            for (at_model = 0; at_model < $MODELS; at_model++) {
                int seen_count = *used_slot[at_model] & 15, old_chance = *used_slot[at_model] / 16 ^ 2048;
                model_weight[at_model][seen_count] += (new_bit * 65536 - mixed_chance) * model_input[at_model] / $LEARNING_DIVISOR;
                old_chance += (new_bit * 4095 - old_chance) * 2 / (seen_count * 2 + 3);
                *used_slot[at_model] = (old_chance ^ 2048) * 16 + seen_count + (seen_count < 15);
            }
        }
        image_start[at_byte] = bits_so_far;
        recent_bytes = recent_bytes << 8 | (bits_so_far & 255);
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
