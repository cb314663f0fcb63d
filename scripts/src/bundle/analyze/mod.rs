//! Finds the code that a solution can reach.
//!
//! There is no type checker here, so every question is answered with a superset: a path reaches
//! all that it might name, and a method call all methods of that name on types that are in use.

mod anchors;
mod calls;
mod globs;
mod impls;
mod index;
mod lookup;
mod program;
mod reach;
mod resolve;
mod scan;
mod textual;
mod traits;

pub use program::{Extern, Kind, NodeId, Program, ScopeId};
pub use reach::{Pruning, Reach};
pub use resolve::{Found, Namespace, Target};
