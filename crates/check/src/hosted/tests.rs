//! What an interpreter is asked to do, and what is made of its replies.

use super::*;
use crate::runner::{End, Time};

/// Answers each order with the end, the output and the error output that a function gives.
struct Pretence<Reply>(Reply);

impl<Reply: Fn(&Order) -> (End, &'static str, &'static str)> Interpreter for Pretence<Reply> {
    fn run(&self, order: &Order) -> Outcome {
        let (end, output, errors) = self.0(order);
        let run = Run::new(end, Time::wall(0.001));
        let run = Run { output: output.into(), error_output: errors.into(), ..run };
        Outcome { run, wrote: Vec::new(), delay: 1.0, filled_stack: false }
    }

    fn now(&self) -> f64 {
        0.0
    }

    fn tick(&self) -> f64 {
        1e-4
    }
}

fn check(name: &str, text: &str, interpreter: &dyn Interpreter) -> Report {
    let options = Options { max_n: Some(1), ..Options::default() };
    check_script((name, text), None, &options, interpreter).unwrap().remove(0)
}

#[test]
fn a_program_has_n_in_its_arguments_only_if_it_looks_there() {
    for (text, last_argument) in [("fileinput.input()", "run"), ("sys.argv[1]", "1")] {
        let python = Pretence(|order: &Order| match order.purpose {
            Purpose::Checking(_) if order.arguments.last().unwrap() == last_argument => {
                (End::Finished, "[1, 1, 1, 1, 1, 1]", "")
            }
            _ => (End::Finished, "", ""),
        });
        assert_eq!(check("a.py", text, &python).largest_n_checked, 1, "{text}");
    }
}

#[test]
fn a_syntax_error_is_the_authors_only_if_the_file_has_it_without_our_driver() {
    for (fails_alone, stage) in [(true, Stage::Build), (false, Stage::Driver)] {
        let node = Pretence(|order: &Order| match order.files {
            [_, _driver] => (End::Exited(1), "", "dicesum_own0.js:1: SyntaxError: oops"),
            _ if fails_alone => (End::Exited(1), "", "dicesum_own0.cjs:1: SyntaxError: oops"),
            _ => (End::Finished, "", ""),
        });
        assert_eq!(check("a.js", "function f(n) {}", &node).stage(), Some(stage));
    }
}
