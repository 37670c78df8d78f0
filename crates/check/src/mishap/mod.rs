//! Messages for a run that gave no answer.

use crate::options::Options;
use crate::read::text;
use crate::report::{Fault, Stage};
use crate::runner::{End, Input, Run, Subject};

/// How many lines of error output are shown.
pub(crate) const ERROR_LINES: usize = 8;

const WINDOWS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;

/// Why a program stopped, going by what its runtime wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Complaint {
    LongInteger,
    DeepRecursion,
    HugeQuotient,
    FloatOverflow,
    IntegerOverflow,
    NoMemory,
    NoInput,
    NoArgument,
    NoModule,
    Python2,
    NoInterpreter,
    Denied,
    PastTheEnd,
}

/// The signs of each complaint, in lower case. The first that is found counts.
const SIGNS: [(Complaint, &[&str]); 13] = [
    (Complaint::LongInteger, &["integer string conversion"]),
    (
        Complaint::DeepRecursion,
        &[
            "recursionerror",
            "stackoverflow",
            "stack overflow",
            "call stack size",
            "stack level",
            "too much recursion",
            "overflowed its stack",
        ],
    ),
    (Complaint::HugeQuotient, &["integer division result too large"]),
    (
        Complaint::FloatOverflow,
        &["too large to convert to float", "result too large", "numerical result out of range"],
    ),
    (
        Complaint::IntegerOverflow,
        &["with overflow", "integer overflow", "long overflow", "overflowexception"],
    ),
    (
        Complaint::NoMemory,
        &[
            "memoryerror",
            "bad_alloc",
            "out of memory",
            "memory allocation of",
            "allocation size overflow",
            "allocation failed",
            "invalid string length",
            "map maximum size",
        ],
    ),
    (Complaint::NoInput, &["eoferror", "scanner.throwfor", "no line found"]),
    (Complaint::NoArgument, &["sys.argv[", "index 0 out of bounds for length 0"]),
    (
        Complaint::NoModule,
        &[
            "importerror",
            "no module named",
            "cannot find module",
            "cannot find package",
            "cannot import name",
        ],
    ),
    (Complaint::NoInterpreter, &["env: "]),
    (
        Complaint::Denied,
        &[
            "permission denied",
            "not permitted",
            "accessdenied",
            "eacces",
            " eperm",
            "name resolution",
            "filenotfound",
            "enoent",
        ],
    ),
    (Complaint::Python2, &["missing parentheses in call to", "name 'xrange'", "name 'raw_input'"]),
    (
        Complaint::PastTheEnd,
        &[
            "indexerror",
            "outofbounds",
            "out of bounds",
            "index out of range",
            "out_of_range",
            "stack smashing",
            "buffer overflow detected",
        ],
    ),
];

fn complaint(errors: &str) -> Option<Complaint> {
    let errors = errors.to_lowercase();
    let found = SIGNS.iter().find(|(_, signs)| signs.iter().any(|sign| errors.contains(sign)));
    found.map(|&(complaint, _)| complaint)
}

pub(crate) fn lacked_memory(run: &Run) -> bool {
    complaint(&text::decode(&run.error_output)) == Some(Complaint::NoMemory)
}

/// Whether it only stopped for want of a key press, after printing something as long as an answer.
pub(crate) fn paused(run: &Run, totals: usize) -> bool {
    matches!(run.end, End::Exited(_))
        && complaint(&text::decode(&run.error_output)) == Some(Complaint::NoInput)
        && run.output.iter().filter(|byte| byte.is_ascii_digit()).nth(totals - 1).is_some()
}

/// A run that ended badly at `n`. `had_answered` is whether its output was right even so.
pub(crate) fn crashed(n: usize, run: &Run, subject: &Subject, had_answered: bool) -> Fault {
    let errors = text::decode(&run.error_output);
    let message = match &run.end {
        End::Exited(status) => format!("It ended with exit status {status}."),
        End::Signalled { description, .. } => format!("It was ended by {description}."),
        _ => "It threw an exception.".into(),
    };
    let complaint = match run.end {
        End::Exited(WINDOWS_STACK_OVERFLOW) => Some(Complaint::DeepRecursion),
        End::Signalled { is_memory_fault: true, .. } => {
            complaint(&errors).or(Some(Complaint::PastTheEnd))
        }
        _ => complaint(&errors),
    };
    let cause = complaint.and_then(|complaint| advice(complaint, n, subject, &errors));
    let last_words = headline(&errors).map(text::excerpt);
    let stage = match complaint {
        Some(Complaint::NoModule | Complaint::Python2 | Complaint::Denied) => Stage::Machine,
        Some(Complaint::NoInput) => Stage::Entry,
        _ => Stage::Run,
    };
    let cause = match (had_answered && stage == Stage::Run, last_words) {
        (true, Some(words)) => Some(format!("Its answer was right, but then it crashed: {words}")),
        (true, None) if matches!(run.end, End::Exited(_)) => {
            Some("Its answer was right, but a program that succeeds must exit with 0.".into())
        }
        (true, None) => cause.or(Some("Its answer was right, but then it crashed.".into())),
        (false, _) => cause,
    };
    Fault { cause, ..Fault::new(stage, n, message) }
}

fn advice(complaint: Complaint, n: usize, subject: &Subject, errors: &str) -> Option<String> {
    let input = match subject {
        Subject::Program { input, .. } => Some(*input),
        Subject::Function { .. } => None,
    };
    let advice = match complaint {
        Complaint::LongInteger => {
            "Python prints no integer of over 4300 digits. Call sys.set_int_max_str_digits(0)."
        }
        Complaint::DeepRecursion if n <= 3 => {
            "The stack overflowed: a recursion never reaches its base case, or a local array is huge."
        }
        Complaint::DeepRecursion => {
            "The stack overflowed: the recursion is too deep, or a local array too large. Fill \
             the table from the bottom up, and keep it on the heap."
        }
        Complaint::HugeQuotient => {
            "One integer divided by another is past 1.8e308, so it is not a probability. Divide \
             the ways by the number of rolls, or keep them whole with //."
        }
        Complaint::FloatOverflow => {
            "The number of rolls does not fit a double. Divide by the faces after each die instead."
        }
        Complaint::IntegerOverflow if n > 3 => {
            "An integer overflowed. Use big integers, or work with probabilities."
        }
        Complaint::NoMemory if n > 3 => {
            "It ran out of memory. Only the last row of the table is needed."
        }
        Complaint::NoInput if input == Some(Input::Arguments) => how_n_arrives(Input::Arguments),
        Complaint::NoInput if input.is_some() => {
            "It asked for more input than there is. It gets n alone."
        }
        Complaint::NoArgument if n == 1 && input == Some(Input::Standard) => {
            how_n_arrives(Input::Standard)
        }
        Complaint::NoModule => {
            let words = text::excerpt(headline(errors)?);
            return Some(format!("It imports something that is not installed here. {words}"));
        }
        Complaint::Python2 => PYTHON_2,
        Complaint::Denied => DENIED,
        // `env` prints a carriage return either as \r, or raw, which decoding turns into a newline.
        Complaint::NoInterpreter if n == 1 && errors.contains("No such file") => {
            if errors.contains("\\r") || errors.contains("\n: No such") {
                CARRIAGE_RETURN
            } else {
                "The interpreter on its #! line is not installed, or is not on the PATH."
            }
        }
        Complaint::PastTheEnd if n > 3 => {
            return Some(format!(
                "It goes outside an array with {n} dice, and not with {}. If an array is sized for \
                 small n, size it from n.",
                n - 1
            ));
        }
        _ => return None,
    };
    Some(advice.into())
}

pub(crate) const DENIED: &str = "It needs something outside its own files. A checked file has no \
    other files, no network, no other processes and none of your environment.";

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

pub(crate) fn flooded(n: usize, most_bytes: u64) -> Fault {
    let message = format!("It wrote over {} MB, and was stopped.", most_bytes / 1_000_000);
    Fault::new(Stage::Run, n, message)
        .because("A loop prints without end, or prints far more than the answer.")
}

pub(crate) fn hung(n: usize, seconds: f64) -> Fault {
    Fault::new(Stage::Run, n, format!("It did not finish in {seconds} s, and was stopped."))
        .because("A loop never ends, or the time limit is too short for it to start.")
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
