//! Calls a Rust function. One trait implementation for each arity lets rustc infer the types.

use std::any::{type_name, Any};
use std::fmt::Write as _;
use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::io::FromRawFd;
use std::time::Instant;

/// The two lines that turn a request down.
type Refusal = String;

pub struct Request<'a> {
    json: &'a str,
    at: usize,
    /// What borrowed arguments point into. It is freed once the answer has been written.
    lent: Vec<Box<dyn Any>>,
}

impl<'a> Request<'a> {
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.json.as_bytes().get(self.at) == Some(&byte);
        self.at += found as usize;
        found
    }

    fn refuse(start: usize, wanted: &str) -> Refusal {
        format!("{}\n!{}\n", wanted, start)
    }

    /// Moves to the next item of a list, or past its end.
    fn has_item(&mut self) -> bool {
        if self.eat(b',') {
            self.eat(b' ');
        }
        !self.eat(b']')
    }

    fn parse<T: std::str::FromStr>(&mut self, wanted: &str) -> Result<T, Refusal> {
        let start = self.at;
        self.at += self.json[start..].bytes().take_while(|byte| !b",]".contains(byte)).count();
        let word = &self.json[start..self.at];
        // `5.0` is a fine integer.
        word.parse()
            .or_else(|_| word.trim_end_matches(".0").parse())
            .map_err(|_| Self::refuse(start, &format!("{} ({})", wanted, type_name::<T>())))
    }

    fn lend<T: 'static>(&mut self, value: T) -> &'static mut T {
        self.lent.push(Box::new(value));
        let kept: *mut T = self.lent.last_mut().unwrap().downcast_mut::<T>().unwrap();
        // SAFETY: the box outlives the call, and only this reference is used until it is freed.
        unsafe { &mut *kept }
    }
}

#[diagnostic::on_unimplemented(
    message = "the parameter type `{Self}` is not supported",
    note = "use integers, floats, bool, char, strings, and vectors or slices of those"
)]
pub trait Argument: Sized + 'static {
    fn read(request: &mut Request) -> Result<Self, Refusal>;
}

#[diagnostic::on_unimplemented(
    message = "the result type `{Self}` is not supported",
    note = "use integers, floats, bool, char, strings, and vectors or slices of those"
)]
pub trait Answer {
    fn write(&self, out: &mut String);
}

macro_rules! plain {
    ($wanted:expr, $($kind:ty),*) => {$(
        impl Argument for $kind {
            fn read(request: &mut Request) -> Result<Self, Refusal> {
                request.parse($wanted)
            }
        }
        impl Answer for $kind {
            fn write(&self, out: &mut String) {
                write!(out, "{:?}", self).unwrap();
            }
        }
    )*};
}
plain!("an integer", i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
plain!("a number", f32, f64);
plain!("true or false", bool);

impl Argument for String {
    fn read(request: &mut Request) -> Result<Self, Refusal> {
        if !request.eat(b'"') {
            return Err(Request::refuse(request.at, "a string"));
        }
        let mut text = String::new();
        loop {
            let rest = &request.json[request.at..];
            let plain = rest.bytes().position(|byte| byte == b'"' || byte == b'\\').unwrap();
            text.push_str(&rest[..plain]);
            request.at += plain;
            if request.eat(b'"') {
                return Ok(text);
            }
            request.at += 2;
            text.push(match rest.as_bytes()[plain + 1] {
                b'n' => '\n',
                b't' => '\t',
                b'r' => '\r',
                b'b' => '\x08',
                b'f' => '\x0c',
                b'u' => {
                    request.at += 4;
                    u8::from_str_radix(&rest[plain + 4..plain + 6], 16).unwrap() as char
                }
                other => other as char,
            });
        }
    }
}

impl Argument for char {
    fn read(request: &mut Request) -> Result<Self, Refusal> {
        let start = request.at;
        let character = String::read(request).ok().and_then(|text| text.parse().ok());
        character.ok_or_else(|| Request::refuse(start, "a string of one character"))
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(request: &mut Request) -> Result<Self, Refusal> {
        if !request.eat(b'[') {
            return Err(Request::refuse(request.at, "a list"));
        }
        let mut items = Vec::with_capacity(8);
        while request.has_item() {
            items.push(T::read(request)?);
        }
        Ok(items)
    }
}

impl<T: Argument, const N: usize> Argument for [T; N] {
    fn read(request: &mut Request) -> Result<Self, Refusal> {
        let start = request.at;
        std::convert::TryInto::try_into(Vec::read(request)?)
            .map_err(|_| Request::refuse(start, &format!("a list of {} items", N)))
    }
}

macro_rules! borrowed {
    ($([$($generic:ident)?] $reference:ty => $owner:ty),*) => {$(
        impl<$($generic: Argument)?> Argument for $reference {
            fn read(request: &mut Request) -> Result<Self, Refusal> {
                let owner = <$owner>::read(request)?;
                Ok(request.lend(owner))
            }
        }
    )*};
}
borrowed!(
    [T] &'static T => T,
    [T] &'static mut T => T,
    [T] &'static [T] => Vec<T>,
    [T] &'static mut [T] => Vec<T>,
    [] &'static str => String
);

impl Answer for () {
    fn write(&self, out: &mut String) {
        out.push_str("null");
    }
}

impl Answer for str {
    fn write(&self, out: &mut String) {
        out.push('"');
        for character in self.chars() {
            match character {
                '"' | '\\' => out.extend(['\\', character]),
                '\0'..='\x1f' => write!(out, "\\u{:04x}", character as u32).unwrap(),
                _ => out.push(character),
            }
        }
        out.push('"');
    }
}

impl<T: Answer> Answer for [T] {
    fn write(&self, out: &mut String) {
        out.push('[');
        for (index, item) in self.iter().enumerate() {
            out.push_str(if index > 0 { ", " } else { "" });
            item.write(out);
        }
        out.push(']');
    }
}

macro_rules! written_as {
    ($([$($generics:tt)*] $kind:ty, $value:ident => $other:expr;)*) => {$(
        impl<$($generics)*> Answer for $kind {
            fn write(&self, out: &mut String) {
                let $value = self;
                Answer::write($other, out)
            }
        }
    )*};
}
written_as! {
    [] String, text => text.as_str();
    [] char, character => &character.to_string();
    [T: Answer] Vec<T>, items => &items[..];
    [T: Answer, const N: usize] [T; N], items => &items[..];
    [T: Answer + ?Sized] &T, inner => *inner;
    [T: Answer + ?Sized] &mut T, inner => &**inner;
    [A: Answer, B: Answer] (A, B), pair => &[&pair.0 as &dyn Answer, &pair.1];
}

pub trait Function<Arguments> {
    type Output;
    fn call(&self, arguments: Arguments) -> Self::Output;
}

pub trait Arguments: Sized {
    fn read(request: &mut Request) -> Result<Self, Refusal>;
}

macro_rules! arities {
    () => { arities!(@one); };
    ($first:ident $($kind:ident)*) => { arities!(@one $first $($kind)*); arities!($($kind)*); };
    (@one $($kind:ident)*) => {
        impl<Callee: Fn($($kind),*) -> Output, Output, $($kind),*> Function<($($kind,)*)> for Callee {
            type Output = Output;
            #[allow(non_snake_case)] // Each argument goes by the name of its type.
            fn call(&self, ($($kind,)*): ($($kind,)*)) -> Output {
                self($($kind),*)
            }
        }
        impl<$($kind: Argument),*> Arguments for ($($kind,)*) {
            fn read(request: &mut Request) -> Result<Self, Refusal> {
                let miscount = || format!("{}\n#\n", <[&str]>::len(&[$(stringify!($kind)),*]));
                request.at = 1;
                let arguments = ($(
                    if request.has_item() { $kind::read(request)? } else { return Err(miscount()) },
                )*);
                if request.has_item() { Err(miscount()) } else { Ok(arguments) }
            }
        }
    };
}
arities!(A B C D E F G H I J K L);

fn answer<A: Arguments, F: Function<A>>(
    function: &F,
    line: &str,
    out: &mut String,
) -> Result<(), Refusal>
where
    F::Output: Answer,
{
    let (repeats, json) = line.split_once(' ').unwrap();
    let mut request = Request { json, at: 0, lent: Vec::new() };
    let copies = (0..repeats.parse::<usize>().unwrap()).map(|_| A::read(&mut request));
    let mut copies = copies.collect::<Result<Vec<A>, Refusal>>()?;
    let mut results = Vec::with_capacity(copies.len());

    let started = Instant::now();
    for arguments in copies.drain(..) {
        results.push(black_box(function.call(black_box(arguments))));
    }
    let elapsed = started.elapsed();

    results[results.len() - 1].write(out);
    writeln!(out, "\n{}", elapsed.as_nanos()).unwrap();
    Ok(())
}

pub fn serve<A: Arguments, F: Function<A>>(function: F)
where
    F::Output: Answer,
{
    // SAFETY: the harness opens these two for the driver alone.
    let (requests, mut answers) = unsafe { (File::from_raw_fd(3), File::from_raw_fd(4)) };
    let mut requests = BufReader::with_capacity(1 << 16, requests);
    let (mut line, mut out, mut flushed) = (String::new(), String::new(), Instant::now());
    while requests.read_line(&mut line).unwrap() > 0 {
        if let Err(refusal) = answer(&function, &line, &mut out) {
            out.push_str(&refusal);
        }
        // A write costs more than a small call, so answers go out together while work is waiting.
        if !requests.buffer().contains(&b'\n') || flushed.elapsed().as_millis() >= 1 {
            answers.write_all(out.as_bytes()).unwrap();
            out.clear();
            flushed = Instant::now();
        }
        line.clear();
    }
}
