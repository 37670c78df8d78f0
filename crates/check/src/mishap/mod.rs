//! Messages for a run that gave no answer.

use crate::options::Options;
use crate::read::text;
use crate::report::{Fault, Stage};
use crate::runner::{End, Input, Run, Subject};

/// How many lines of error output are shown.
pub(crate) const ERROR_LINES: usize = 8;

const WINDOWS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;

/// What runtimes write when memory runs out, and when the input does. Each of these constants is a
/// list of plain phrases, with `|` between them.
const NO_MEMORY: &str = "memoryerror|bad_alloc|out of memory|memory allocation of|\
    allocation size overflow|allocation failed|invalid string length|map maximum size";
const NO_INPUT: &str = "eoferror|scanner.throwfor|no line found";

/// What they write when the stack overflows.
const NO_STACK: &str = "recursionerror|stackoverflow|stack overflow|call stack size|stack level|\
    too much recursion|overflowed its stack";

/// What they write of a module that is missing, and of what the sandbox denies.
const NO_MODULE: &str =
    "importerror|no module named|cannot find module|cannot find package|cannot import name";
const NO_RIGHT: &str = "permission denied|not permitted|accessdenied|eacces| eperm|\
    name resolution|filenotfound|enoent|$display|headlessexception|getpwuid";

/// What they write of an index that is outside its array.
const PAST_THE_END: &str = "indexerror|outofbounds|out of bounds|index out of range|out_of_range|\
    stack smashing|buffer overflow detected";

/// Whether the error output of `run` has any of the `signs`, in either case.
fn says(run: &Run, signs: &str) -> bool {
    let errors = text::decode(&run.error_output).to_lowercase();
    signs.split('|').any(|sign| errors.contains(sign))
}

pub(crate) fn lacked_memory(run: &Run) -> bool {
    says(run, NO_MEMORY)
}

/// Whether it only stopped for want of a key press, after printing something as long as an answer.
pub(crate) fn paused(run: &Run, totals: usize) -> bool {
    matches!(run.end, End::Exited(_))
        && says(run, NO_INPUT)
        && run.output.iter().filter(|byte| byte.is_ascii_digit()).nth(totals - 1).is_some()
}

/// A run that ended badly at `n`. `had_answered` is whether its output was right even so.
pub(crate) fn crashed(n: usize, run: &Run, subject: &Subject, had_answered: bool) -> Fault {
    let message = match &run.end {
        End::Exited(status) => format!("It ended with exit status {status}."),
        End::Signalled { description, .. } => format!("It was ended by {description}."),
        _ => "It threw an exception.".into(),
    };
    let last_words = headline(&text::decode(&run.error_output)).map(text::excerpt);
    let fault = diagnose(Fault::new(Stage::Run, n, message), run, subject, last_words.as_deref());
    match last_words {
        _ if !had_answered || fault.stage != Stage::Run => fault,
        Some(words) => fault.because(format!("Its answer was right, but then it crashed: {words}")),
        None if matches!(run.end, End::Exited(_)) => {
            fault.because("Its answer was right, but a program that succeeds must exit with 0.")
        }
        None if fault.cause.is_none() => {
            fault.because("Its answer was right, but then it crashed.")
        }
        None => fault,
    }
}

/// `fault`, with the first cause that the end of its `run` shows, and the stage of that cause.
fn diagnose(fault: Fault, run: &Run, subject: &Subject, last_words: Option<&str>) -> Fault {
    let (n, says) = (fault.n, |signs| says(run, signs));
    let input = if let Subject::Program { input, .. } = *subject { Some(input) } else { None };
    let is_memory_fault = matches!(run.end, End::Signalled { is_memory_fault: true, .. });
    // With this many dice, a fault may come of their number. With fewer it is a plain bug.
    let has_grown = n > 3;

    if says("integer string conversion") {
        fault.because(
            "Python prints no integer of over 4300 digits. Call sys.set_int_max_str_digits(0).",
        )
    } else if says(NO_STACK) || matches!(run.end, End::Exited(WINDOWS_STACK_OVERFLOW)) {
        fault.because(if has_grown {
            "The stack overflowed: the recursion is too deep, or a local array too large. Fill \
             the table from the bottom up, and keep it on the heap."
        } else {
            "The stack overflowed: a recursion never reaches its base case, or a local array is huge."
        })
    } else if says("integer division result too large") {
        fault.because(
            "One integer divided by another is past 1.8e308, so it is not a probability. Divide \
             the ways by the number of rolls, or keep them whole with //.",
        )
    } else if says("too large to convert to float|result too large|numerical result out of range") {
        fault.because(
            "The number of rolls does not fit a double. Divide by the faces after each die instead.",
        )
    } else if has_grown && says("with overflow|integer overflow|long overflow|overflowexception") {
        fault.because("An integer overflowed. Use big integers, or work with probabilities.")
    } else if has_grown && says(NO_MEMORY) {
        fault.because("It ran out of memory. Only the last row of the table is needed.")
    } else if says(NO_INPUT) {
        let cause = input.map(|input| match input {
            Input::Arguments => how_n_arrives(input).into(),
            _ => "It asked for more input than there is. It gets n alone.".into(),
        });
        Fault { stage: Stage::Entry, cause, ..fault }
    } else if (n, input) == (1, Some(Input::Standard))
        && says("sys.argv[|index 0 out of bounds for length 0")
    {
        fault.because(how_n_arrives(Input::Standard))
    } else if let Some(words) = last_words.filter(|_| says(NO_MODULE)) {
        fault.for_want_of(format!("It imports something that is not installed here. {words}"))
    } else if n == 1 && says("env: ") && says("no such file") {
        // `env` prints a carriage return either as \r, or raw, which decoding turns into a newline.
        fault.because(if says("\\r|\n: no such") {
            CARRIAGE_RETURN
        } else {
            "The interpreter on its #! line is not installed, or is not on the PATH."
        })
    } else if says(NO_RIGHT) {
        fault.for_want_of(format!("It needs something outside its own files. {CONFINED}"))
    } else if says("missing parentheses in call to|name 'xrange'|name 'raw_input'") {
        fault.for_want_of(PYTHON_2)
    } else if says("attributeerror: module '|main method not found|main method is not static") {
        fault.for_want_of("It may be written for another version of its language, or of a library.")
    } else if has_grown && (is_memory_fault || says(PAST_THE_END)) {
        fault.because(format!(
            "It goes outside an array with {n} dice, and not with {}. If an array is sized for \
             small n, size it from n.",
            n - 1
        ))
    } else {
        fault
    }
}

pub(crate) const CONFINED: &str = "A checked file has no other files, no network, no other \
    processes, no display and none of your environment.";

pub(crate) const PYTHON_2: &str =
    "It is written in Python 2. In Python 3, write print(x), and // to divide whole numbers.";

pub(crate) const CARRIAGE_RETURN: &str = "Its #! line ends in a carriage return, as lines do on \
    Windows, and that is taken as part of the interpreter's name. Save it with LF line endings.";

/// How to give n to a program that has not found it.
pub(crate) fn how_n_arrives(input: Input) -> &'static str {
    match input {
        Input::Standard => {
            "It is given n on its standard input. Put {n} in its arguments to pass it there."
        }
        Input::Arguments => {
            "It is given n in its arguments. Without {n} there, n goes to its standard input."
        }
        Input::AsItAsks => "Read n from the standard input, or write a function that takes n.",
    }
}

pub(crate) fn flooded(most_bytes: u64) -> Fault {
    let message = format!("It wrote over {} MB, and was stopped.", most_bytes / 1_000_000);
    Fault::new(Stage::Run, 1, message)
        .because("A loop prints without end, or prints far more than the answer.")
}

/// `had_answered` is whether its output was right even so.
pub(crate) fn hung(n: usize, seconds: f64, had_answered: bool) -> Fault {
    let fault =
        Fault::new(Stage::Run, n, format!("It did not finish in {seconds} s, and was stopped."));
    if had_answered {
        fault.for_want_of("Its answer was right, but then it went on, as if to pause.")
    } else {
        fault.because("A loop never ends, or the time limit is too short for it to start.")
    }
}

pub(crate) fn hogged(n: usize, options: &Options) -> Fault {
    let message = match options.memory_limit {
        Some(bytes) => format!("It took over {} MB of memory, and was stopped.", bytes / 1_000_000),
        None => "It ran out of memory.".into(),
    };
    Fault::new(Stage::Run, n, message)
}

/// The line of `errors` that says what went wrong. Python puts it last, and the others before a
/// trace.
fn headline(errors: &str) -> Option<&str> {
    let names_an_error = |line: &&str| {
        !line.starts_with(char::is_whitespace)
            && ["Error", "Exception", "panic"].iter().any(|word| line.contains(word))
    };
    let last = || errors.lines().rfind(|line| !line.trim().is_empty());
    errors.lines().rfind(names_an_error).or_else(last)
}

/// The last few lines of `error_output`. A long trace is cut so as to keep the line that heads it.
pub(crate) fn telling_lines(error_output: &[u8]) -> Vec<String> {
    let errors = text::decode(error_output);
    let lines: Vec<&str> = errors.lines().filter(|line| !line.trim().is_empty()).collect();
    let heading = lines.iter().rposition(|&line| Some(line) == headline(&errors));
    let first = lines.len().saturating_sub(ERROR_LINES).min(heading.unwrap_or(0));
    lines[first..].iter().take(ERROR_LINES).map(|line| text::excerpt(line)).collect()
}

#[cfg(test)]
mod tests;
