//! Calls the function of the student.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt::Write;
use std::time::Instant;

unsafe extern "C" {
    /// The processor's clock, which on Unix counts microseconds.
    fn clock() -> std::os::raw::c_long;
}

/// What a solution may return.
pub trait Answer {
    /// A lone number is a status or a count, and the answer is what was printed.
    const IS_LIST: bool = true;

    fn write(&self, separator: char, text: &mut String);
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Answer for $number {
            const IS_LIST: bool = false;

            fn write(&self, _: char, text: &mut String) {
                write!(text, "{:?}", self).unwrap();
            }
        }
    )*};
}
numbers!(() bool f32 f64 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! lists {
    ($([$($parameters:tt)*] $list:ty,)*) => {$(
        impl<$($parameters)*> Answer for $list {
            fn write(&self, separator: char, text: &mut String) {
                for element in self.iter() {
                    element.write(' ', text);
                    text.push(separator);
                }
            }
        }
    )*};
}
lists! {
    [T: Answer] Vec<T>,
    [T: Answer] VecDeque<T>,
    [T: Answer] Box<[T]>,
    [T: Answer, const N: usize] [T; N],
    [K: Answer, V: Answer] BTreeMap<K, V>,
    [K: Answer, V: Answer] HashMap<K, V>,
}

impl<T: Answer> Answer for &T {
    fn write(&self, separator: char, text: &mut String) {
        T::write(self, separator, text);
    }
}

impl<A: Answer, B: Answer> Answer for (A, B) {
    fn write(&self, _: char, text: &mut String) {
        self.0.write(' ', text);
        text.push(' ');
        self.1.write(' ', text);
    }
}

impl Answer for String {
    fn write(&self, _: char, text: &mut String) {
        text.push_str(self);
    }
}

pub fn run<A: Answer>(call: impl FnOnce(usize, usize) -> A) {
    let words: Vec<String> = std::env::args().collect();
    let (n, faces) = (words[1].parse().unwrap(), words[2].parse().unwrap());
    // SAFETY: `clock` takes nothing, and touches no memory of ours.
    let processor = || unsafe { clock() } as f64 / 1e6;

    let (before, start) = (processor(), Instant::now());
    let answer = std::hint::black_box(call(n, faces));
    let mut text = format!("{} {}\n", start.elapsed().as_secs_f64(), processor() - before);
    if A::IS_LIST && words[4] == "answer" {
        answer.write('\n', &mut text);
    }
    std::fs::write(&words[3], text).unwrap();
}
