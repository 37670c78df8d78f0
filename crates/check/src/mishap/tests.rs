//! Causes, from what a runtime wrote.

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
        (397, "OverflowError: integer division result too large for a float", "not a probability"),
        (501, "ArrayIndexOutOfBoundsException: Index 501 out of bounds", "and not with 500"),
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
fn the_status_by_which_windows_reports_a_stack_overflow_is_explained() {
    assert!(cause(900, End::Exited(-1_073_741_571), "", false).contains("The stack overflowed"));
}

#[test]
fn what_a_program_lacks_here_is_not_its_fault() {
    let subject = Subject::Program { input: Input::Standard, warm_up: 0.0 };
    for errors in [
        "_tkinter.TclError: no display name and no $DISPLAY environment variable",
        "Exception in thread \"main\" java.awt.HeadlessException",
        "AttributeError: module 'math' has no attribute 'sumprod'",
        "Error: Main method not found in class Main",
    ] {
        let run = Run { error_output: errors.into(), ..Run::new(End::Exited(1), Time::wall(0.0)) };
        assert_eq!(crashed(1, &run, &subject, false).stage, Stage::Machine, "{errors}");
    }
    assert_eq!([true, false].map(|it| hung(1, 5.0, it).stage), [Stage::Machine, Stage::Run]);
}

#[test]
fn a_crash_after_the_answer_is_itself_the_cause() {
    let errors = "Traceback (most recent call last):\n  File \"a.py\"\nZeroDivisionError: oops";
    assert!(cause(1, End::Exited(1), errors, true).ends_with("crashed: ZeroDivisionError: oops"));
}

#[test]
fn a_long_trace_keeps_the_line_that_heads_it() {
    let errors = format!("java.lang.StackOverflowError\n{}", "\tat A.f(A.java:3)\n".repeat(99));
    assert_eq!(telling_lines(errors.as_bytes())[0], "java.lang.StackOverflowError");
}
