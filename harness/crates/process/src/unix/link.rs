//! The socket between the harness and a keeper, and what they say on it.
//!
//! The harness sends a line of JSON with the program's streams attached. The keeper sends a line
//! for each piece of [`News`], the last when the program is gone. Meanwhile the harness may send
//! single bytes, each an [`Order`].

use crate::news::{News, Order};
use crate::{Limits, Program};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

/// The three standard streams, and a driver's two.
pub const MOST_STREAMS: usize = 5;
const ATTACHMENT_SPACE: usize = rustix::cmsg_space!(ScmRights(MOST_STREAMS));

pub type Request = (Program, Limits);

/// Both are white space, so one that comes too late to matter is skipped before the next request.
const GO_ON: u8 = b' ';
const STOP: u8 = b'\n';

pub struct Link {
    pub socket: UnixStream,
    unread: Vec<u8>,
}

impl Link {
    pub fn new(socket: UnixStream) -> Self {
        Self { socket, unread: Vec::new() }
    }

    pub fn send(&mut self, message: &impl Serialize, streams: &[BorrowedFd]) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        let mut space = [MaybeUninit::uninit(); ATTACHMENT_SPACE];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        if !streams.is_empty() {
            attached.push(SendAncillaryMessage::ScmRights(streams));
        }
        let slices = [IoSlice::new(&line)];
        let sent = retry_on_intr(|| {
            rustix::net::sendmsg(&self.socket, &slices, &mut attached, SendFlags::empty())
        })?;
        self.socket.write_all(&line[sent..])
    }

    /// Sends a line only if there is room, so that a suspended harness cannot hold up its keeper.
    pub fn offer(&mut self, news: &News) -> io::Result<()> {
        let mut room = [PollFd::new(&self.socket, PollFlags::OUT)];
        let has_room = poll(&mut room, Some(&Timespec::default())) == Ok(1);
        if has_room { self.send(news, &[]) } else { Ok(()) }
    }

    pub fn order(&mut self, order: Order) -> io::Result<()> {
        self.socket.write_all(&[if order == Order::GoOn { GO_ON } else { STOP }])
    }

    /// A harness that has gone away wants its program stopped.
    pub fn await_order(&mut self) -> Order {
        let mut byte = [0];
        let goes_on = self.socket.read_exact(&mut byte).is_ok() && byte == [GO_ON];
        if goes_on { Order::GoOn } else { Order::Stop }
    }

    /// Whether more came in with the last message.
    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    /// Waits for a message.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut streams = Vec::new();
        loop {
            let stops = self.unread.len() - self.unread.trim_ascii_start().len();
            self.unread.drain(..stops);
            if let Some(end) = memchr::memchr(b'\n', &self.unread) {
                let message = serde_json::from_slice(&self.unread[..end])?;
                self.unread.drain(..=end);
                return Ok((message, streams));
            }
            let (mut block, mut space) = ([0; 1024], [MaybeUninit::uninit(); ATTACHMENT_SPACE]);
            let mut attached = RecvAncillaryBuffer::new(&mut space);
            let received = retry_on_intr(|| {
                let slices = &mut [IoSliceMut::new(&mut block)];
                rustix::net::recvmsg(&self.socket, slices, &mut attached, RecvFlags::empty())
            })?;
            if received.bytes == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            self.unread.extend_from_slice(&block[..received.bytes]);
            for attachment in attached.drain() {
                if let RecvAncillaryMessage::ScmRights(descriptors) = attachment {
                    streams.extend(descriptors);
                }
            }
        }
    }
}
