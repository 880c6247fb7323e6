//! A job object: a program and all that it starts, counted and killed as one.

use super::checked;
use std::io;
use std::os::windows::io::{
    AsHandle, AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle, RawHandle,
};
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_VM_READ,
};

const MOST_LISTED: usize = 256;

pub struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED],
}

impl Job {
    pub fn new() -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Its limit on memory is not used: that counts pages that were asked for and never touched.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the new handle is ours alone, and `limits` is the struct of that class.
        unsafe {
            let job = owned(CreateJobObjectW(null(), null()))?;
            let limits = (&raw const limits).cast();
            checked(SetInformationJobObject(job.as_raw_handle(), class, limits, size))?;
            Ok(Self(job))
        }
    }

    pub fn admit(&self, process: BorrowedHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle())
        })
    }

    /// Starts to end the job's processes, and does not wait for them.
    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// The CPU time of all its processes, living and dead.
    pub fn cpu(&self) -> Duration {
        let mut sums = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: it is the struct of that class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut sums) };
        Duration::from_nanos((sums.TotalUserTime + sums.TotalKernelTime) as u64 * 100)
    }

    /// The ids of its living processes.
    pub fn members(&self) -> Vec<u32> {
        let mut members = Members { assigned: 0, listed: 0, ids: [0; MOST_LISTED] };
        // SAFETY: it is the struct of that class, whose list may be of any length.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut members) };
        members.ids.iter().take(members.listed as usize).map(|&id| id as u32).collect()
    }

    /// The highest peak among its living processes.
    pub fn peak(&self) -> u64 {
        let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ;
        // SAFETY: the new handle is ours alone.
        let open = |id| unsafe { owned(OpenProcess(rights, 0, id)) };
        self.members()
            .into_iter()
            .flat_map(open)
            .map(|process| peak(process.as_handle()))
            .max()
            .unwrap_or(0)
    }

    /// Leaves `answer` as it is on failure.
    ///
    /// # Safety
    /// `T` must be the plain struct that goes with `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let answer = std::ptr::from_mut(answer).cast();
        let size = size_of::<T>() as u32;
        // SAFETY: it writes at most `size` bytes.
        unsafe {
            QueryInformationJobObject(self.0.as_raw_handle(), class, answer, size, null_mut())
        };
    }
}

/// A process's peak working set, which is what other systems call resident memory.
pub fn peak(process: BorrowedHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: it writes at most `size` bytes.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.PeakWorkingSetSize as u64
}

/// # Safety
/// The handle must be null, or have no other owner.
pub unsafe fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: the caller guarantees that.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}
