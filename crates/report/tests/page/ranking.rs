//! Which is fastest at each size follows the times, and says where it is only an estimate.

use dicesum_report::results::{Numbers, Results, RunKind};

use crate::made_up::{
    assert_says, doublings, html, in_rounds, results, series, summary, text, whole_run,
};

fn sizes() -> Vec<u64> {
    let mut sizes: Vec<u64> = doublings().chain([10, 100, 1000]).collect();
    sizes.sort_unstable();
    sizes
}

/// `plain` is quadratic. `clever` is linear, but takes 2 µs to set up.
fn race() -> Results {
    let by_dice = vec![
        series("plain", sizes(), |n| 1e-8 * n * n),
        series("clever", sizes(), |n| 2e-6 + 1e-7 * n),
    ];
    Results { by_dice, ..results(&[("plain", "n^2"), ("clever", "n")]) }
}

#[test]
fn the_ranking_has_the_winner_its_lead_and_each_ones_figures() {
    let page = text(&race());
    assert_says(
        &page,
        "at 1,000 dice of 6 faces, clever takes 102 µs. It is the fastest, and plain takes 98× as long.",
    );
    assert_says(&page, "2plain 10 ms 98× n² 100 kB – The idea of plain.");
}

#[test]
fn the_terminal_ends_with_the_ranking_and_marks_the_estimates() {
    let summary = summary(&race());
    let rows = "| clever | 3 µs (3×) | 102 µs (1×) | 10.2 ms* (1×) | | plain | 1 µs (1×) | 10 ms (98×) | 100 s* (9,800×) |";
    assert!(summary.ends_with(rows), "{summary}");
    assert!(!summary.contains("noisy"));

    let mut busy = race();
    busy.run.noise.free_cores = vec![1.0];
    assert_says(&self::summary(&busy), "This run was noisy.");
}

#[test]
fn a_change_of_winner_gets_only_the_reasons_that_the_times_bear_out() {
    let page = text(&race());
    assert_says(&page, "Between 16 and 32 dice of 6 faces, clever takes the lead from plain.");
    assert_says(&page, "even one die takes it 2.1 µs. Its class is lower, n against n²");

    let mut run = race();
    run.algorithms[1].float.growth = "n^2".to_owned();
    run.by_dice[1] = series("clever", sizes(), |n| 2e-7 * n);
    assert_says(&text(&run), "from plain. This run's measurements do not show why.");
}

#[test]
fn exact_numbers_that_outgrow_a_word_are_a_reason_only_if_each_operation_slows() {
    let says_so = |slowing: f64, from: f64| {
        let mut run = race();
        run.by_dice[0] =
            series("plain", sizes(), |n| 1e-8 * n * n * if n > from { slowing } else { 1.0 });
        run.by_dice.iter_mut().for_each(|series| series.numbers = Numbers::Exact);
        text(&run).contains("each operation of plain goes from 10 ns to 20 ns")
    };
    assert!(says_so(2.0, 24.0));
    assert!(!says_so(1.0, 24.0) && !says_so(2.0, 50.0));
}

#[test]
fn the_footnote_says_that_a_multiple_comes_from_the_rounds_only_if_it_does() {
    let note = "median of the ratios of samples that were taken in turns";
    let mut run = race();
    assert!(!text(&run).contains(note));
    run.by_dice = run.by_dice.into_iter().map(|series| in_rounds(series, |_| 1.0)).collect();
    assert_says(&text(&run), note);
}

#[test]
fn a_multiple_comes_from_the_rounds_so_drift_hides_no_lead_and_scatter_is_a_tie() {
    let with = |own: fn(usize) -> f32, theirs: fn(usize) -> f32| {
        let mut run = race();
        let second = series("clever", sizes(), |n| 1.2e-8 * n * n);
        run.by_dice = vec![in_rounds(run.by_dice.remove(0), own), in_rounds(second, theirs)];
        for point in run.by_dice.iter_mut().flat_map(|series| &mut series.points) {
            (point.seconds_low, point.seconds_high) = (0.7 * point.seconds, 1.4 * point.seconds);
        }
        summary(&run)
    };
    let drift = |round| [0.7, 1.0, 1.4][round % 3];
    assert_says(&with(drift, drift), "12 ms (1.2×)");
    assert_says(&with(drift, |_| 1.0), "12 ms (≈1.2×)");
}

#[test]
fn a_jump_is_named_and_gives_no_lead() {
    let mut run = race();
    run.by_dice[1] =
        series("clever", doublings(), |n| 1e-9 * n * n * if n > 600.0 { 8.0 } else { 1.0 });
    let page = text(&run);
    assert_says(
        &page,
        "Between 512 and 1,024 dice, the time of clever jumps 8× more than its growth",
    );
    assert_says(&page, "at 512 dice, clever is 10× as fast as plain");
    assert!(!page.contains("1.3× as fast"));
}

#[test]
fn the_terminal_marks_a_time_that_the_machine_lacks_the_memory_for() {
    let mut run = race();
    assert!(!summary(&run).contains('†'));
    // From 102.4 kB at 1,024 dice, that is 977 MB at 100,000.
    run.algorithms[0].float.space_growth = "n^2".to_owned();
    run.run.machine.memory_bytes = Some(500_000_000);
    let summary = summary(&run);
    assert_says(
        &summary,
        "| 10.2 ms* (1×) | | plain | 1 µs (1×) | 10 ms (98×) | 100 s*† (9,800×) |",
    );
    assert_says(&summary, "† It would need more memory");
}

#[test]
fn a_file_of_the_first_release_gets_a_ranking_from_the_points_that_it_has() {
    let saved = Results::from_json(include_str!("../data/version-1.json")).unwrap();
    assert_says(&text(&saved), "at 10,000 dice of 6 faces, rolling takes");
}

#[test]
fn a_filtered_run_has_a_short_page_that_names_its_faces_and_only_what_it_ran() {
    let mut run = whole_run();
    run.run.kind = RunKind::Filtered;
    run.by_dice.retain(|series| series.algorithm == "full-table");
    run.by_dice.iter_mut().flat_map(|series| &mut series.points).for_each(|point| point.faces = 20);
    (run.by_faces, run.by_threads) = (Vec::new(), Vec::new());
    let (page, words) = (html(&run), text(&run));
    assert_says(&words, "dice of 20 faces, full-table takes");
    for absent in ["naive", "window", "tuned", "6 faces", "6-faced", "did not measure"] {
        assert!(!words.contains(absent), "{absent}");
    }
    assert_eq!(page.matches("<svg").count(), page.matches(">number of 20-faced dice").count());
    for link in
        page.split("<a ").skip(1).filter_map(|tag| tag.split_once('>')?.0.split_once("href=\"#"))
    {
        assert_says(&page, &format!(" id=\"{}\"", link.1.split('"').next().unwrap()));
    }
}

#[test]
fn the_readmes_have_the_ranking_of_the_reference_run() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let summary = dicesum_report::summary(
        &Results::read(&root.join("reports/reference/results.json")).unwrap(),
    );
    let tables = &summary[summary.find("| fastest").unwrap()..];
    for readme in ["README.md", "README.zh-CN.md"] {
        let text = std::fs::read_to_string(root.join(readme)).unwrap();
        // The Chinese one has headings of its own.
        let mut rows =
            tables.lines().filter(|row| readme == "README.md" || !row.starts_with("| fastest"));
        assert!(rows.all(|row| text.contains(row)), "{readme} should have:\n{tables}");
    }
}
