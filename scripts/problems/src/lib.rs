//! What is known of problems and of judges, as plain data. It must not know the user's package, the
//! command line, running programs or the network.

mod incoming;
mod judges;
mod problem;

pub use incoming::{Incoming, Sample};
pub use judges::address::Address;
pub use judges::{Edition, Judge, Judges, Language, Numbers, Protocol, Samples};
pub use problem::{CheckerStyle, Compare, Problem, check_seconds, check_tolerance};
