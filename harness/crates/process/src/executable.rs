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
    // The offsets and the magic number are those of Microsoft's "PE Format".
    const SIGNATURE_POINTER: usize = 0x3C;
    const SIGNATURE_AND_FILE_HEADER: usize = 24;
    const STACK_RESERVE: usize = 72;
    const MAGIC_OF_64_BITS: u64 = 0x20B;
    let signature = number(&head, SIGNATURE_POINTER, 4)? as usize;
    if !head.get(signature..)?.starts_with(b"PE\0\0") {
        return None;
    }
    let optional = signature + SIGNATURE_AND_FILE_HEADER;
    let offset = optional + STACK_RESERVE;
    let width = if number(&head, optional, 2)? == MAGIC_OF_64_BITS { 8 } else { 4 };
    Some(Reserve { offset, width, bytes: number(&head, offset, width)? })
}

/// `stacksize` in the `LC_MAIN` command of a 64-bit Mach-O file, if that sets it.
#[cfg(unix)]
pub fn mach_o_stack(path: &Path) -> Option<u64> {
    const LC_MAIN: u64 = 0x8000_0028;
    const MH_MAGIC_64: u64 = 0xFEED_FACF;
    const HEADER_SIZE: usize = 32;
    // The offsets of `ncmds` in the header, and of `cmdsize` and `stacksize` in a command.
    const COMMAND_COUNT: usize = 16;
    const COMMAND_SIZE: usize = 4;
    const STACK_SIZE: usize = 16;
    let head = head(path).filter(|head| number(head, 0, 4) == Some(MH_MAGIC_64))?;
    let next = |at: &usize| {
        Some(at + number(&head, at + COMMAND_SIZE, 4).filter(|size| *size > 0)? as usize)
    };
    let count = number(&head, COMMAND_COUNT, 4)? as usize;
    let mut commands = std::iter::successors(Some(HEADER_SIZE), next).take(count);
    let main = commands.find(|at| number(&head, *at, 4) == Some(LC_MAIN))?;
    number(&head, main + STACK_SIZE, 8).filter(|size| *size > 0)
}
