//! Messages for a run that gave no answer.

use crate::options::Options;
use crate::read::text;
use crate::report::{Fault, Verdict};
use crate::runner::{End, Input, Run, Subject};

/// How many lines of error output are shown.
pub(crate) const ERROR_LINES: usize = 8;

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
    PastTheEnd,
}

/// The signs of each complaint, in lower case. The first that is found counts.
const SIGNS: [(Complaint, &[&str]); 12] = [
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
        &["no module named", "cannot find module", "cannot find package", "cannot import name"],
    ),
    (Complaint::NoInterpreter, &["env: "]),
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

/// A run that ended badly at `n`. `had_answered` is whether its output was right even so.
pub(crate) fn crashed(n: usize, run: &Run, subject: &Subject, had_answered: bool) -> Fault {
    let errors = text::decode(&run.error_output);
    let message = match &run.end {
        End::Exited(status) => format!("It ended with exit status {status}."),
        End::Signalled { description, .. } => format!("It was ended by {description}."),
        _ => "It threw an exception.".into(),
    };
    let complaint = match run.end {
        End::Signalled { is_memory_fault: true, .. } => {
            complaint(&errors).or(Some(Complaint::PastTheEnd))
        }
        _ => complaint(&errors),
    };
    let cause = complaint.and_then(|complaint| advice(complaint, n, subject, &errors));
    let last_words = headline(&errors).map(text::excerpt);
    let cause = match (had_answered, last_words) {
        (true, Some(words)) => Some(format!("Its answer was right, but then it crashed: {words}")),
        (true, None) if matches!(run.end, End::Exited(_)) => {
            Some("Its answer was right, but a program that succeeds must exit with 0.".into())
        }
        (true, None) => cause.or(Some("Its answer was right, but then it crashed.".into())),
        (false, _) => cause,
    };
    let is_doubtful = matches!(complaint, Some(Complaint::NoModule | Complaint::Python2));
    Fault { cause, is_doubtful, ..Fault::new(Verdict::Error, n, message) }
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
        Complaint::DeepRecursion if n <= 3 => "The recursion never reaches its base case.",
        Complaint::DeepRecursion => {
            "The recursion is too deep for the stack. Fill the table from the bottom up."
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
                "An array is sized for small n: it has room for {} dice, but not for {n}. Size it \
                 from n, and keep a large one off the stack.",
                n - 1
            ));
        }
        _ => return None,
    };
    Some(advice.into())
}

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
    Fault::new(Verdict::Error, n, message)
        .because("A loop prints without end, or prints far more than the answer.")
}

pub(crate) fn hung(n: usize, seconds: f64) -> Fault {
    Fault::new(Verdict::Error, n, format!("It did not finish in {seconds} s, and was stopped."))
        .because("A loop never ends, or the time limit is too short for it to start.")
}

pub(crate) fn hogged(n: usize, options: &Options) -> Fault {
    let message = match options.memory_limit {
        Some(bytes) => format!("It took over {} MB of memory, and was stopped.", bytes / 1_000_000),
        None => "It ran out of memory.".into(),
    };
    Fault::new(Verdict::Error, n, message)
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
mod tests {
    use super::*;
    use crate::runner::Time;

    fn cause(n: usize, end: End, errors: &str, had_answered: bool) -> String {
        let run = Run { error_output: errors.into(), ..Run::new(end, Time::wall(0.0)) };
        let subject = Subject::Program { input: Input::Standard, warm_up: 0.0 };
        crashed(n, &run, &subject, had_answered).cause.unwrap_or_default()
    }

    #[test]
    fn a_cause_needs_evidence_in_what_the_runtime_wrote() {
        for (n, errors, expected) in [
            (397, "OverflowError: (34, 'Result too large')", "does not fit a double"),
            (
                397,
                "OverflowError: integer division result too large for a float",
                "not a probability",
            ),
            (501, "ArrayIndexOutOfBoundsException: Index 501 out of bounds", "room for 500 dice"),
            (1, "  n = int(sys.argv[1])\nIndexError: list index out of range", "Put {n} in"),
            (1, "RecursionError: maximum recursion depth exceeded", "base case"),
        ] {
            assert!(cause(n, End::Exited(1), errors, false).contains(expected), "{errors}");
        }
        for errors in ["", "ZeroDivisionError", "IndexError: list index out of range"] {
            assert_eq!(cause(1, End::Exited(1), errors, false), "", "{errors}");
        }
    }

    #[test]
    fn a_memory_fault_after_right_answers_points_to_a_small_array() {
        let fault = || End::Signalled { description: "SIGSEGV".into(), is_memory_fault: true };
        assert!(cause(12, fault(), "", false).contains("sized for small n"));
        assert_eq!(cause(1, fault(), "", false), "");
    }

    #[test]
    fn a_crash_after_the_answer_is_itself_the_cause() {
        let errors = "Traceback (most recent call last):\n  File \"a.py\"\nZeroDivisionError: oops";
        assert!(
            cause(1, End::Exited(1), errors, true).ends_with("crashed: ZeroDivisionError: oops")
        );
    }

    #[test]
    fn a_long_trace_keeps_the_line_that_heads_it() {
        let errors = format!("java.lang.StackOverflowError\n{}", "\tat A.f(A.java:3)\n".repeat(99));
        assert_eq!(telling_lines(errors.as_bytes())[0], "java.lang.StackOverflowError");
    }
}
