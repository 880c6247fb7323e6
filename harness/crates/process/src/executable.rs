//! The size of the stack that an executable's own header asks for.
//!
//! Windows gives a program just that, and macOS gives more than 64 MB in no other way.

use std::fs::File;
use std::io::Read;
use std::path::Path;

fn head(path: &Path) -> Option<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(1 << 14).read_to_end(&mut head)).ok()?;
    Some(head)
}

/// A little-endian number of some bytes.
fn number(head: &[u8], at: usize, size: usize) -> Option<u64> {
    let bytes = head.get(at..at.checked_add(size)?)?;
    Some(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

/// `SizeOfStackReserve`, in the optional header of a Portable Executable.
#[cfg(windows)]
pub struct Reserve {
    pub offset: usize,
    /// 4 bytes in a 32-bit program, and 8 in a 64-bit one.
    pub width: usize,
    pub bytes: u64,
}

/// Go grows stacks of its own, and will not start on a large one of the system's.
#[cfg(windows)]
pub fn is_go(path: &Path) -> bool {
    head(path).is_some_and(|head| memchr::memmem::find(&head, b"Go build ID").is_some())
}

#[cfg(windows)]
pub fn stack_reserve(path: &Path) -> Option<Reserve> {
    let head = head(path).filter(|head| head.starts_with(b"MZ"))?;
    let signature = number(&head, 0x3C, 4)? as usize;
    head.get(signature..).filter(|rest| rest.starts_with(b"PE\0\0"))?;
    let optional = signature + 24;
    let (offset, width) = (optional + 72, if number(&head, optional, 2)? == 0x20B { 8 } else { 4 });
    Some(Reserve { offset, width, bytes: number(&head, offset, width)? })
}

/// `stacksize` in the `LC_MAIN` command of a 64-bit Mach-O file, if that sets it.
#[cfg(unix)]
pub fn mach_o_stack(path: &Path) -> Option<u64> {
    const LC_MAIN: u64 = 0x8000_0028;
    let head = head(path).filter(|head| number(head, 0, 4) == Some(0xFEED_FACF))?;
    let next = |at: &usize| Some(at + number(&head, at + 4, 4).filter(|size| *size > 0)? as usize);
    let mut commands = std::iter::successors(Some(32), next).take(number(&head, 16, 4)? as usize);
    let main = commands.find(|at| number(&head, *at, 4) == Some(LC_MAIN))?;
    number(&head, main + 16, 8).filter(|size| *size > 0)
}
