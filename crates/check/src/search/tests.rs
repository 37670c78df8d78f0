//! The search, against make-believe programs that report their own time, so no test waits.

use std::time::Duration;

use dicesum::registry;
use dicesum_growth::Class;

use super::*;
use crate::mark::Passed;
use crate::report::Verdict;
use crate::runner::Input;

const START_UP: f64 = 0.02;

/// The right answer, each probability written by `show`.
fn answer(dice: Dice, show: impl Fn(f64) -> String) -> String {
    let row = registry::find("recurrence").unwrap().float(dice);
    row.iter().map(|probability| show(probability) + "\n").collect()
}

fn right(dice: Dice) -> String {
    answer(dice, |probability| format!("{probability:.12}"))
}

/// A program that prints `output` and takes `seconds`.
struct Pretence<'a> {
    output: &'a dyn Fn(Dice) -> String,
    seconds: &'a dyn Fn(f64) -> f64,
    time_limit: f64,
    clock: f64,
}

impl Runner for Pretence<'_> {
    fn subject(&self) -> Subject {
        Subject::Program { input: Input::Standard, warm_up: 0.0 }
    }

    fn run(&mut self, dice: Dice, progress: Progress) -> Result<Run, Error> {
        let seconds = (self.seconds)(dice.count() as f64);
        self.clock += seconds.min(self.time_limit);
        let finished = Run::new(End::Finished, Time::wall(seconds));
        Ok(match progress {
            _ if seconds > self.time_limit => Run::new(End::OutOfTime, Time::wall(self.time_limit)),
            Progress::Timing(_) => finished,
            _ => Run { output: (self.output)(dice).into(), ..finished },
        })
    }

    fn now(&self) -> f64 {
        self.clock
    }
}

/// Checks a program that prints `output` and takes `seconds`. Also gives the sum of its times.
fn check(
    options: &Options,
    output: impl Fn(Dice) -> String,
    seconds: impl Fn(f64) -> f64,
) -> (Report, f64) {
    let time_limit = options.time_limit.as_secs_f64();
    let mut program = Pretence { output: &output, seconds: &seconds, time_limit, clock: 0.0 };
    (examine(&mut program, options).unwrap(), program.clock)
}

fn up_to(max_n: usize) -> Options {
    Options { max_n: Some(max_n), ..Options::default() }
}

fn check_output(options: &Options, output: impl Fn(Dice) -> String) -> Report {
    check(options, output, |_| START_UP).0
}

fn wrong_if(is_wrong: impl Fn(usize) -> bool) -> impl Fn(Dice) -> String {
    move |dice| right(dice).replacen("0.", if is_wrong(dice.count()) { "9." } else { "0." }, 1)
}

#[test]
fn a_fault_at_one_small_size_is_found() {
    let report = check_output(&Options::default(), wrong_if(|n| n == 37));
    assert_eq!((report.verdict(), report.largest_n_checked), (Verdict::Wrong, 36));
}

#[test]
fn a_fault_between_two_rungs_is_narrowed_to_its_first_n() {
    for first in [65, 91, 92, 397] {
        let report = check_output(&Options::default(), wrong_if(|n| n >= first));
        assert_eq!((report.fault.unwrap().n, report.largest_n_checked), (first, first - 1));
    }
}

#[test]
fn max_n_itself_is_tried_and_nothing_above_it() {
    let report = check_output(&up_to(100), wrong_if(|n| n > 100));
    assert_eq!((report.largest_n_checked, report.stop), (100, Stop::MaxN));
    assert_eq!(report.verdict(), Verdict::Correct);
}

#[test]
fn running_out_of_time_is_a_result_and_the_class_is_named() {
    for (class, largest) in [(Class::Exponential, 9), (Class::Cubic, 128), (Class::Quadratic, 724)]
    {
        let seconds = |n: f64| match class {
            Class::Exponential => START_UP + 1e-7 * 6_f64.powf(n),
            Class::Cubic => START_UP + 2e-6 * n.powi(3),
            _ => START_UP + 5e-6 * n * n,
        };
        let (report, total) = check(&up_to(100_000), right, seconds);
        assert_eq!((report.verdict(), report.largest_n_checked), (Verdict::Correct, largest));
        assert_eq!(report.growth.class, class);
        assert!(total < 60.0);
    }
}

#[test]
fn an_exponential_is_named_though_start_up_hides_all_but_one_size() {
    let options = Options { time_limit: Duration::from_secs(1), ..Options::default() };
    let (report, _) = check(&options, right, |n| 0.3 + 1e-7 * 6_f64.powf(n));
    assert_eq!(report.growth.class, Class::Exponential);
    assert_eq!(report.growth.timings.last().unwrap().0, 8);
}

#[test]
fn a_program_that_is_slow_to_start_is_still_checked_in_a_minute() {
    let (report, total) = check(&Options::default(), right, |_| 3.0);
    assert_eq!((report.stop, report.growth.class), (Stop::TotalTime, Class::Inconclusive));
    assert!(total < 60.0 && report.largest_n_checked > 16);
}

#[test]
fn a_hang_at_a_few_dice_is_an_error_and_at_many_a_remark() {
    let hangs_from = |first: f64| {
        check(&Options::default(), right, |n| if n < first { START_UP } else { f64::INFINITY }).0
    };
    assert_eq!(hangs_from(1.0).verdict(), Verdict::Error);
    assert_eq!(hangs_from(4.0).verdict(), Verdict::Error);
    let late = hangs_from(30.0);
    assert_eq!((late.verdict(), late.growth.class), (Verdict::Correct, Class::Inconclusive));
    assert!(late.remarks.iter().any(|remark| remark.contains("leaps at n = 30")));
}

#[test]
fn sizes_too_coarse_to_judge_are_not_counted_as_checked() {
    // The likeliest total has probability 0.2336/√n, which is two units of 0.01 at n = 136.
    let report = check_output(&up_to(400), |dice| answer(dice, |it| format!("{it:.2}")));
    assert_eq!((report.verdict(), report.largest_n_checked), (Verdict::Correct, 128));
    assert!(report.remarks.iter().any(|remark| remark.contains("Past n = 128")));

    let report = check_output(&up_to(20), |dice| answer(dice, |it| format!("{it:.1}")));
    assert_eq!((report.verdict(), report.largest_n_checked), (Verdict::Error, 0));
}

#[test]
fn zeros_are_held_to_the_precision_that_the_program_showed_before() {
    for zero in ["0.0", "0", "NaN"] {
        let output = |dice: Dice| match dice.count() {
            ..397 => right(dice),
            _ => answer(dice, |_| zero.into()),
        };
        let fault = check_output(&Options::default(), output).fault.unwrap();
        assert_eq!((fault.verdict(), fault.n), (Verdict::Wrong, 397));
        assert!(fault.cause.unwrap().contains("as a double it is infinite"));
    }
}

#[test]
fn lost_tails_get_a_remark() {
    // 6⁻⁸ rounds to 0.000001, and 6⁻⁹ to 0.000000.
    let report = check_output(&up_to(12), |dice| answer(dice, |it| format!("{it:.6}")));
    assert!(report.remarks[0].starts_with("By n = 9 the tails are lost,"));
    assert!(report.remarks[0].ends_with("too small for the decimals that it prints."));

    let cut_off = |it: f64| format!("{:.15}", if it < 1e-9 { 0.0 } else { it });
    let report = check_output(&up_to(12), |dice| answer(dice, cut_off));
    assert!(report.remarks[0].ends_with("the total 12, whose probability is 4.59e-10."));

    let report = check_output(&up_to(30), |dice| answer(dice, |it| format!("{it:e}")));
    assert_eq!(report.remarks, [""; 0]);
}

#[test]
fn a_tolerance_that_the_normal_curve_would_meet_gets_a_remark() {
    let is_rough = |faces, max_n, decimals: usize| {
        let output = |dice| answer(dice, |it| format!("{it:.decimals$}"));
        let report = check_output(&Options { faces, ..up_to(max_n) }, output);
        report.remarks.iter().any(|remark| remark.contains("the normal curve would pass"))
    };
    assert!(is_rough(6, 3, 2) && is_rough(4, 6, 2));
    // With enough dice the normal curve passes at three decimals too, but by then it is ruled out.
    assert!(!is_rough(6, 64, 3) && !is_rough(6, 64, 4));
}

#[test]
fn a_tolerance_replaces_the_rule_in_both_directions() {
    let verdict = |tolerance, error: f64, decimals: usize| {
        let output = |dice| answer(dice, |it| format!("{:.decimals$}", it + error));
        check_output(&Options { tolerance, ..up_to(3) }, output).verdict()
    };
    assert_eq!(verdict(None, 1e-5, 12), Verdict::Wrong);
    assert_eq!(verdict(Some(1e-4), 1e-5, 12), Verdict::Correct);
    assert_eq!(verdict(None, 0.0, 3), Verdict::Correct);
    assert_eq!(verdict(Some(1e-6), 0.0, 3), Verdict::Wrong);
}

#[test]
fn a_program_that_ignores_n_is_told_how_n_arrives() {
    let fault = check_output(&up_to(9), |_| right(Dice::new(1, 6).unwrap())).fault.unwrap();
    assert_eq!(fault.n, 2);
    assert!(fault.cause.unwrap().contains("Put {n} in its arguments"));
}

#[test]
fn a_fixed_answer_is_named_for_its_n_and_any_other_gets_no_guess() {
    let cause =
        |output: &dyn Fn(Dice) -> String| check_output(&up_to(9), output).fault.unwrap().cause;
    let of = |n| right(Dice::new(n, 6).unwrap());
    assert!(cause(&|_| of(2)).unwrap().starts_with("This is the answer for n = 2, at every n"));
    assert_eq!(
        cause(&|dice| of(dice.count() + 1)).unwrap(),
        "This is the answer for n = 2, not 1."
    );
    assert_eq!(cause(&|_| "Hello".into()), None);

    let report = check_output(&Options { faces: 8, ..up_to(9) }, |dice| of(dice.count()));
    assert!(report.fault.unwrap().cause.unwrap().contains("6 faces, not 8"));
}

#[test]
fn each_kind_of_harm_within_the_tolerance_gets_its_own_remark() {
    let remark = |max_n, show: fn(f64) -> String| {
        let report = check_output(&up_to(max_n), |dice| answer(dice, show));
        assert_eq!(report.verdict(), Verdict::Correct);
        report.remarks.concat()
    };
    // 6⁻¹² is the first probability under 1e-9.
    let tenth = remark(20, |it| format!("{:.6e}", if it < 1e-9 { it / 10.0 } else { it }));
    assert!(tenth.starts_with("By n = 12, values under 1e-9 are wrong"), "{tenth}");
    // Of 6²⁴ ≈ 4.7e18 rolls, 1 and 24 make the two lowest totals, and 300 the third.
    let negative = remark(24, |it| format!("{:e}", it - 1e-17));
    assert!(negative.starts_with("At n = 24 it printed 4 negative probabilities"), "{negative}");
    assert!(remark(9, |it| format!("{it:.2}")).starts_with("Two decimals cannot tell it from"));
    // From 416 dice, the least likely totals are zero in any double.
    assert_eq!(remark(450, |it| format!("{it:e}")), "");
}

#[test]
fn a_row_built_on_a_subnormal_start_is_named() {
    let output = |dice: Dice| {
        let n = dice.count() as i32;
        // The start as a double holds it, over its true value, with both scaled up by 2²⁰⁰.
        let scaled = 6_f64.powi(-n / 2) * 2_f64.powi(200) * 6_f64.powi(-n - -n / 2);
        let error = scaled / 2_f64.powi(200) * 2_f64.powi(200) / scaled;
        answer(dice, |it| format!("{:.11e}", it * error))
    };
    let fault = check_output(&up_to(412), output).fault.unwrap();
    assert_eq!(fault.n, 407);
    assert!(fault.cause.unwrap().contains("subnormal"));
}

#[test]
fn a_check_stops_once_the_class_is_plain() {
    let (report, total) = check(&Options::default(), right, |n| START_UP + 2e-6 * n * n);
    assert_eq!((report.stop, report.growth.class), (Stop::Settled, Class::Quadratic));
    assert!(report.largest_n_checked >= 512 && total < 15.0, "{total}");

    let (report, total) = check(&Options::default(), right, |n| START_UP + 1e-7 * 6_f64.powf(n));
    assert_eq!((report.stop, report.growth.class), (Stop::Settled, Class::Exponential));
    assert!(total < 2.0, "{total}");
}

#[test]
fn the_fit_is_the_line_that_the_class_was_read_from() {
    let fit = |work: fn(f64) -> f64| {
        check(&Options::default(), right, |n| START_UP + work(n)).0.growth.fit.unwrap()
    };
    let square = fit(|n| 2e-6 * n * n);
    assert!((square.rate - 2.0).abs() < 0.01 && square.range.0 < 2.0 && 2.0 < square.range.1);
    assert!((fit(|n| 1e-7 * 6_f64.powf(n)).rate - 6.0).abs() < 0.01);
}

#[test]
fn a_mark_is_lost_only_on_evidence() {
    let options = Options {
        require_n: Some(500),
        require_growth: Some(Class::Quadratic),
        ..Options::default()
    };
    let passed = |output: &dyn Fn(Dice) -> String, work: fn(f64) -> f64| {
        let report = check(&options, output, |n| START_UP + work(n)).0;
        (report.mark(&options).passed, report.largest_n_checked)
    };
    let quadratic = |n| 2e-7 * n * n;
    let (mark, largest) = passed(&right, quadratic);
    assert!(mark == Passed::Yes && largest > 500, "timing goes past the required n");
    assert_eq!(passed(&right, |n| 1e-9 * n.powi(3)).0, Passed::No);
    assert_eq!(passed(&right, |n| 1e-7 * 6_f64.powf(n)), (Passed::No, 9));
    assert_eq!(passed(&wrong_if(|n| n >= 499), quadratic), (Passed::No, 498));

    // A faster machine would pass the first, and the second lies between two classes.
    assert_eq!(passed(&right, |n| 3e-5 * n * n), (Passed::Review, 362));
    assert_eq!(passed(&right, |n| 2e-8 * n.powf(2.55)).0, Passed::Review);
    assert_eq!(passed(&wrong_if(|n| n > 1000), quadratic), (Passed::Review, 1000));
}

#[test]
fn every_size_up_to_the_required_one_is_tried_if_that_is_cheap() {
    let options = Options { require_n: Some(150), ..Options::default() };
    let (report, _) = check(&options, wrong_if(|n| n == 100), |n| START_UP + 2e-6 * n * n);
    assert_eq!((report.mark(&options).passed, report.largest_n_checked), (Passed::No, 99));

    let (report, _) = check(&options, wrong_if(|n| n == 100), |n| 0.3 + 2e-6 * n * n);
    let words = crate::words::all(&report, &options);
    assert!(words.contains("Tried: every n up to 64, then 91, 128, 150, 181"), "{words}");
}

#[test]
fn linear_times_pass_only_if_no_table_could_be_so_quick() {
    let options = Options { require_growth: Some(Class::Linearithmic), ..up_to(20_000) };
    let report = |each_die: f64| check(&options, right, |n| 1e-3 + each_die * n).0;
    assert_eq!(report(5e-6).mark(&options).passed, Passed::Yes);
    let fixed_row = report(2e-3);
    assert_eq!(fixed_row.mark(&options).passed, Passed::Review);
    assert!(fixed_row.growth.reasons.concat().contains("table of fixed size"));
}

#[test]
fn counts_that_grow_keep_the_next_class_open() {
    let options = Options { require_growth: Some(Class::Quadratic), ..up_to(400) };
    let counts = |dice| {
        let row = registry::find("recurrence").unwrap().exact(dice);
        row.iter().map(|ways| format!("{ways}\n")).collect()
    };
    let passed = |output: &dyn Fn(Dice) -> String, step: f64| {
        check(&options, output, |n| 1e-6 + step * n * n).0.mark(&options).passed
    };
    assert_eq!((passed(&right, 2e-6), passed(&counts, 2e-6)), (Passed::Yes, Passed::Review));
    // Too quick to add two counts for each total of each row, so its words are in its times.
    assert_eq!(passed(&counts, 1e-8), Passed::Yes);
}

#[test]
fn dice_rolled_at_random_are_the_cause_only_if_the_answer_changes() {
    let cause = |change: f64| {
        let runs = std::cell::Cell::new(0.0);
        let output = |_| {
            let off = 0.002 + change * runs.replace(runs.get() + 1.0);
            format!("{:.4} {:.4} 0.1667 0.1667 0.1667 0.1667", 1.0 / 6.0 + off, 1.0 / 6.0 - off)
        };
        check_output(&up_to(3), output).fault.unwrap().cause
    };
    assert!(cause(0.001).unwrap().contains("at random"));
    assert_eq!(cause(0.0), None);
}

#[test]
fn a_slow_solution_is_pointed_to_the_next_lesson_and_only_doublings_get_a_ratio() {
    let (report, _) = check(&up_to(150), right, |n| 1e-6 + 1e-6 * n.powi(3));
    let words = crate::words::all(&report, &up_to(150));
    assert!(words.contains("See the lesson `rolling`"), "{words}");
    let ratio =
        |n: &str| words.lines().find(|it| it.trim().starts_with(n)).unwrap().rsplit(' ').next();
    assert_eq!((ratio("64 "), ratio("150 ")), (Some("8.0"), Some("-")));
}
