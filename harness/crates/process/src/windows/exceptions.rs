//! The exit codes that tell of a crash. They are NTSTATUS values.

use crate::Ending;
use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_BREAKPOINT, STATUS_DLL_INIT_FAILED, STATUS_DLL_NOT_FOUND,
    STATUS_ENTRYPOINT_NOT_FOUND, STATUS_HEAP_CORRUPTION, STATUS_ILLEGAL_INSTRUCTION,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_INTEGER_OVERFLOW, STATUS_INVALID_IMAGE_FORMAT,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

/// Fails with the cause if the system could not load the program, which is no fault of its code.
pub fn ending(code: i32) -> Result<Ending, &'static str> {
    match code {
        STATUS_DLL_NOT_FOUND => Err("a DLL that it needs is not on PATH"),
        STATUS_ENTRYPOINT_NOT_FOUND | STATUS_INVALID_IMAGE_FORMAT => {
            Err("PATH leads to another version of a DLL that it needs")
        }
        STATUS_DLL_INIT_FAILED => Err("a DLL that it needs failed to start"),
        // Not every negative code, as programs do return -1.
        _ if code as u32 >> 16 == 0xC000 || code == STATUS_BREAKPOINT => {
            Ok(Ending::Signalled(code))
        }
        _ => Ok(Ending::Exited(code)),
    }
}

impl Ending {
    pub fn may_be_stack_overflow(self) -> bool {
        self == Self::Signalled(STATUS_STACK_OVERFLOW)
    }

    /// Nothing tells a kill from an exit here.
    pub fn is_kill(self) -> bool {
        false
    }
}

pub fn describe_signal(code: i32) -> String {
    let meaning = match code {
        STATUS_ACCESS_VIOLATION => "access violation: a bad index or pointer",
        STATUS_STACK_OVERFLOW => "stack overflow: the recursion is endless, or too deep",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "division by zero",
        STATUS_INTEGER_OVERFLOW => "overflow in a division",
        STATUS_ILLEGAL_INSTRUCTION | STATUS_BREAKPOINT => {
            "illegal instruction, often from a missing `return`"
        }
        STATUS_HEAP_CORRUPTION => "heap corruption: a write out of bounds, or a second free",
        STATUS_STACK_BUFFER_OVERRUN => "aborted",
        _ => "crashed",
    };
    format!("{meaning} ({code:#010X})")
}
