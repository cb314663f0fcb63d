//! {{name}} {{url}}

use ojkit::prelude::*;

fn main() -> ExitCode {
    // `output` is buffered: call `output.flush()` before `println!` or `process::exit`.
    run(|input, output| {
        read!(input, n: usize, values: [i64; n]);
        output.join(values.iter().sorted());
        Ok(())
    })
}
