//! Each sentence that states a result follows the data.

use dicesum_report::results::{Numbers, Results, Series};

use crate::made_up::{assert_says, doublings, html, in_rounds, results, series, text, whole_run};

/// `first` and then `second`, both predicted to be quadratic.
fn race(first: fn(f64) -> f64, second: fn(f64) -> f64) -> Results {
    let mut run = results(&[("first", "n^2"), ("second", "n^2")]);
    run.by_dice = vec![series("first", doublings(), first), series("second", doublings(), second)];
    run
}

fn quadratic(n: f64) -> f64 {
    1e-8 * n * n
}

/// Equal to [`quadratic`] at 100 dice.
fn linear(n: f64) -> f64 {
    1e-6 * n
}

#[test]
fn the_winner_its_margin_and_its_crossover_are_named() {
    let page = text(&race(quadratic, linear));
    assert_says(&page, "at 1,024 dice, second is 10× as fast as first (1.02 ms against 10.5 ms).");
    assert_says(&page, "It is clearly ahead from 128 dice on.");
    assert_says(&page, "With floats, second does 1,024 dice in 1.02 ms.");
    assert_says(&page, "second first from 128");
}

#[test]
fn swapping_the_times_swaps_the_winner() {
    let page = text(&race(linear, quadratic));
    assert_says(&page, "at 1,024 dice, second takes 10× as long as first");
    assert_says(&page, "It is clearly behind from 128 dice on.");
    assert_says(&page, "With floats, first does 1,024 dice in 1.02 ms.");
    assert_says(&page, "first second from 128");
}

#[test]
fn a_small_gap_names_no_winner() {
    let page = text(&race(quadratic, |n| 0.95 * quadratic(n)));
    assert_says(&page, "second cannot be told apart from first");
    assert_says(&page, "No two lines clearly cross");
}

#[test]
fn wide_intervals_name_no_winner_and_bring_a_warning() {
    let mut run = race(quadratic, |n| 0.5 * quadratic(n));
    assert!(!text(&run).contains("noisy"));
    for point in &mut run.by_dice[1].points {
        point.seconds_high *= 3.0;
    }
    let page = text(&run);
    assert_says(&page, "second cannot be told apart from first");
    assert_says(&page, "This run was noisy");
}

#[test]
fn a_drifting_or_busy_machine_brings_a_warning() {
    let mut run = race(quadratic, linear);
    run.run.noise.reference_seconds = vec![1.0, 1.0, 1.5];
    assert_says(&text(&run), "noisy: the same work took varying times.");
    run.run.noise.reference_seconds.clear();
    run.run.noise.free_cores = vec![1.0, 1.1, 2.0];
    assert_says(&text(&run), "noisy: other work was using the cores.");
}

#[test]
fn reach_marks_extrapolations_and_respects_memory() {
    let mut run = race(quadratic, linear);
    // Times that look linear do not outweigh a prediction of n²: 1024 × √(t / 1.024 ms).
    assert_says(&text(&run), "second 1,000 32,000* 250,000* 9.4 million*");
    run.algorithms[1].float.growth = "n".to_owned();
    let page = text(&run);
    // √(t / 10⁻⁸), for each wait t.
    assert_says(&page, "first 320 10,000* 77,000* 2.9 million*");
    // At 100 bytes a die, 8 GB holds 80 million.
    assert_says(&page, "second 1,000 1 million* 60 million* 80 million†");
    run.algorithms[1].float.space_growth = "n^2".to_owned();
    // 1024 × √(8 GB / 102.4 kB).
    assert_says(&text(&run), "second 1,000 290,000† 290,000† 290,000†");
}

#[test]
fn threads_get_a_break_even_size_only_if_they_pay() {
    let mut run = race(quadratic, linear);
    let mut on_two_threads = |seconds: fn(f64) -> f64| {
        let two = Series { threads: 2, ..series("first", doublings(), seconds) };
        run.by_threads = vec![series("first", doublings(), quadratic), two];
        text(&run)
    };
    let page = on_two_threads(|n| 5e-5 + quadratic(n) / 2.0);
    assert_says(&page, "a speed-up of 2×. The break-even size is 128 dice");
    assert_says(&on_two_threads(quadratic), "no clear gain");
    assert_says(&on_two_threads(|n| 2.0 * quadratic(n)), "the threads slow it down");
}

#[test]
fn a_speed_up_that_is_not_the_ratio_of_the_two_times_says_where_it_comes_from() {
    let mut run = race(quadratic, linear);
    let two = Series { threads: 2, ..series("first", doublings(), |n| quadratic(n) / 2.0) };
    let one = series("first", doublings(), quadratic);
    run.by_threads = vec![in_rounds(one, |_| 1.0), in_rounds(two, |_| 1.25)];
    assert_says(&text(&run), "a speed-up of 1.6× in samples taken in turns.");
}

#[test]
fn one_core_is_given_as_the_reason_for_no_speed_up() {
    let mut run = race(quadratic, linear);
    run.run.machine.cores = 1;
    run.by_threads = vec![series("first", doublings(), quadratic)];
    assert_says(&text(&run), "This run had one core");
}

#[test]
fn counts_and_memory_get_their_own_exponents() {
    let mut run = whole_run();
    for series in run.by_dice.iter_mut().filter(|series| series.numbers == Numbers::Exact) {
        for point in &mut series.points {
            point.operations.as_mut().unwrap().words *= point.n;
            point.peak_bytes *= if series.algorithm == "full-table" { point.n } else { 1 };
        }
    }
    let page = text(&run);
    assert_says(&page, "two rows need 102 kB and the full table needs 105 MB");
    assert_says(&page, "the rows grow like n^1.0 and the table like n^2.0.");
}

#[test]
fn faces_errors_and_the_normal_curve_come_from_the_data() {
    let page = text(&whole_run());
    assert_says(&page, "at 1,024 faces, window is 10× as fast as rolling");
    assert_says(&page, "rolling gets all 3 totals right");
    assert_says(&page, "for 1 of 3 totals, all above the mean, and gives a negative probability");
    // For two coins the curve peaks at 1/√π = 0.564, and is 1/(e√π) = 0.208 at the ends.
    assert_says(&page, "off by 13% at a total of 3. For a total of 2 it gives 21%");
}

#[test]
fn an_unknown_algorithm_gets_a_step_with_its_idea_and_highlighted_source() {
    let run = race(quadratic, linear);
    assert_says(&text(&run), "12 second second The idea of second.");
    assert_says(&html(&run), "<span class=\"keyword\">fn</span>");
    assert_says(&html(&run), "<span class=\"comment\">// so it is");
}

#[test]
fn a_variant_is_in_the_appendix_and_not_on_the_main_path() {
    let page = html(&whole_run());
    let (opening, rest) = page.split_once(" id=\"appendix\"").unwrap();
    assert!(opening.contains("data-line=\"rolling\"") && !opening.contains("\"full-table\""));
    assert!(rest.contains("data-line=\"full-table\"") && !rest.contains("step-full-table"));
}
