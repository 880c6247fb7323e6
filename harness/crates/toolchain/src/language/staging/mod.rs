//! What a language's `stage` function works with. It is given a [`Unit`], which is the user's
//! files, and fills in a [`Stage`], which is the folder that the compiler will be given.

mod imports;
mod inputs;
pub mod launch;
pub mod source;
mod stage;

pub use imports::Imports;
pub use inputs::BuildInputs;
pub use source::{SourceFile, Unit};
pub use stage::{Precompiled, Stage};
