//! What is known of problems and of judges, as plain data. It must not know the user's package, the
//! command line, running programs or the network.

pub mod incoming;
pub mod judges;
pub mod problem;
