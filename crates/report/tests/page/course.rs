//! A question is asked only if the run bears its answer out, and the course keeps to its plan.

use dicesum_report::results::{Numbers, Results, Series};

use crate::made_up::{assert_says, doublings, html, results, series, text};

/// A series that counts `work` operations, and takes `pace` seconds for each after its `overhead`.
fn working(name: &str, sizes: Vec<u64>, work: fn(u64) -> u64, pace: f64, overhead: f64) -> Series {
    let mut series = series(name, sizes, |n| overhead + pace * work(n as u64) as f64);
    for point in &mut series.points {
        let counted = point.operations.as_mut().unwrap();
        (counted.arithmetic, counted.words) = (work(point.n), work(point.n));
    }
    series
}

/// A run in which everything goes as the textbook says.
fn textbook() -> Results {
    let mut run = results(&[
        ("naive", "exponential"),
        ("memo", "n^2"),
        ("rolling", "n^2"),
        ("window", "n^2"),
        ("parallel", "n^2"),
        ("fft", "n log n"),
        ("recurrence", "n"),
    ]);
    let sizes = || doublings().collect();
    let square = |name, pace, overhead| working(name, sizes(), |n| n * n, pace, overhead);
    let mut exact = Series { numbers: Numbers::Exact, ..square("rolling", 1e-7, 0.0) };
    for point in &mut exact.points {
        point.operations.as_mut().unwrap().words *= point.n;
    }
    run.by_dice = vec![
        working("naive", (1..=10).collect(), |n| 6_u64.pow(n as u32), 1e-9, 0.0),
        square("memo", 1e-6, 0.0),
        square("rolling", 2e-8, 0.0),
        square("parallel", 2e-8, 1e-5),
        working("fft", sizes(), |n| n * u64::from(n.ilog2() + 1), 1e-8, 1e-5),
        working("recurrence", (0..=24).map(|power| 1 << power).collect(), |n| n, 1e-7, 0.0),
        exact,
    ];
    run.by_threads = vec![
        square("parallel", 2e-8, 0.0),
        Series { threads: 2, ..square("parallel", 1e-8, 1e-5) },
    ];
    run.by_faces = vec![square("rolling", 1e-8, 0.0), working("window", sizes(), |f| f, 1e-8, 0.0)];
    for point in run.by_faces.iter_mut().flat_map(|series| &mut series.points) {
        (point.n, point.faces) = (5, point.n);
    }
    let findings = serde_json::json!([
        {"n": 2, "faces": 3, "exact": [1e-30, 1e-20, 1.0, 1e-20, 1e-30], "profiles": [
            {"method": "fft", "probabilities": [2e-17, -5.5e-17, 1.0, 0.0, 1e-17],
             "relative_errors": [2e13, 5501.0, 1e-16, 1.0, 1e13], "noise_floor": 3e-15},
        ]},
        [{"algorithm": null, "n": 2, "faces": 3,
          "mechanism": {"kind": "grid", "ways": [1, 2, 3, 2, 1]}}],
    ]);
    (run.accuracy, run.traces) = serde_json::from_value(findings).unwrap();
    run
}

/// The id of each idea that has a question, and the question's markup.
fn questions(run: &Results) -> Vec<(String, String)> {
    let question = |idea: &str| {
        let id = idea.split_once(" id=\"")?.1.split('"').next()?;
        let question = idea.split_once("<div class=\"question\">")?.1.split("</div>").next()?;
        Some((id.to_owned(), question.to_owned()))
    };
    html(run).split("<article").skip(1).filter_map(question).collect()
}

/// The questions of the textbook's run that are no longer asked after `change`.
fn dropped_by(change: impl FnOnce(&mut Results)) -> Vec<String> {
    let mut run = textbook();
    let before = questions(&run).into_iter().map(|(id, _)| id);
    change(&mut run);
    let after = questions(&run);
    before.filter(|id| after.iter().all(|(kept, _)| kept != id)).collect()
}

fn float<'a>(run: &'a mut Results, name: &str) -> &'a mut Series {
    run.by_dice.iter_mut().find(|series| series.algorithm == name).unwrap()
}

#[test]
fn every_question_has_one_right_answer_and_a_reason_for_each_choice() {
    let questions = questions(&textbook());
    assert_eq!(questions.len(), 18);
    for (id, question) in questions {
        assert_eq!(question.matches("<details data-right>").count(), 1, "{id}");
        let mut reasons: Vec<_> = question.split("</summary><p>").skip(1).collect();
        for (choice, reason) in question.split("<details").skip(1).zip(&mut reasons) {
            assert_eq!(choice.starts_with(" data-right"), reason.starts_with("<b>Right"), "{id}");
            *reason = reason.split("</p>").next().unwrap();
        }
        reasons.sort_unstable();
        reasons.dedup();
        assert_eq!(reasons.len(), 3, "{id}");
    }
}

#[test]
fn every_slide_has_its_minutes_a_question_to_ask_and_the_usual_wrong_answer() {
    let mut run = textbook();
    run.algorithms.extend(results(&[("added", "n")]).algorithms);
    let page = html(&run);
    let slides: Vec<_> = page.split(" class=\"idea").skip(1).collect();
    assert!(slides.len() > 50);
    for slide in slides {
        let (tag, body) = slide.split_once('>').unwrap();
        assert!(tag.contains(" data-minutes=") && tag.contains(" data-topic="), "{tag}");
        assert!(body.contains("<dt>Ask</dt>") && body.contains("<dt>Usual wrong"), "{tag}");
    }
}

#[test]
fn the_usual_faults_are_those_that_the_run_found_in_order_of_size() {
    let mut run = textbook();
    let point = |name: &str, n: u64| serde_json::json!({"name": name, "method": name, "failure": "fails", "faces": 6, "n": n});
    let points = vec![point("f64-rolls", 397), point("fft-negative", 22), point("i32-ways", 14)];
    run.breaking_points = serde_json::from_value(points.into()).unwrap();
    assert_says(&text(&run), "again 4 i32-ways fails 14 f64-rolls fails 397");
}

#[test]
fn the_answers_are_worked_out_from_the_run() {
    let page = text(&textbook());
    // 6⁵ = 7,776, and 6³ < 1,000 < 6⁴.
    assert_says(&page, "About 8,000 times as manyRight.");
    assert_says(&page, "do in that time? 13 diceRight.");
    assert_says(&page, "100 dice would take the real machine 2.07 × 10⁶¹ years");
    assert_says(&page, "From 512 to 1,024 dice, the words added grew 8× and the time 4×. Unlike");
    assert_says(&page, "between 10 ns × n² and 100 ns × n²");
    assert_says(&page, "10 millionRight.");
    assert_says(&page, "The run gives 10 million dice in a second.");
    assert_says(&page, "Which is faster for 16 dice?");
}

#[test]
fn a_question_about_a_class_needs_the_counts_and_ignores_the_clock() {
    let uncounted = |run: &mut Results| {
        float(run, "memo").points.iter_mut().for_each(|point| point.operations = None);
    };
    assert_eq!(dropped_by(uncounted), ["memo-doubling", "rolling-line"]);
    let cubic = |run: &mut Results| {
        *float(run, "parallel") =
            working("parallel", doublings().collect(), |n| n.pow(3), 1e-9, 0.0);
    };
    assert_eq!(dropped_by(cubic), ["parallel-doubling"]);
    let modelled = |run: &mut Results| {
        let points = float(run, "naive").points.iter_mut();
        points.for_each(|point| point.operations.as_mut().unwrap().modelled = true);
    };
    assert_eq!(dropped_by(modelled), ["naive-doubling", "faster-machine"]);
    let wild_clock = |run: &mut Results| {
        let last = float(run, "parallel").points.last_mut().unwrap();
        (last.seconds, last.seconds_high) = (9.0, 9.0);
    };
    assert_eq!(dropped_by(wild_clock), [""; 0]);
}

#[test]
fn a_question_about_seconds_is_left_out_when_noise_could_decide_it() {
    let blurred = |run: &mut Results| {
        float(run, "fft").points.iter_mut().for_each(|point| point.seconds_low = 1e-9);
    };
    assert_eq!(dropped_by(blurred), ["crossover"]);
    let no_gain = |run: &mut Results| run.by_threads[1].points = run.by_threads[0].points.clone();
    assert_eq!(dropped_by(no_gain), ["more-cores"]);
}

#[test]
fn the_noise_floor_is_one_number_in_the_chart_and_the_text() {
    let page = text(&textbook());
    assert_says(&page, "noise: 5.5 × 10⁻¹⁷");
    assert_says(&page, "The noise reaches 5.5 × 10⁻¹⁷");
    assert_says(&page, "Its noise floor is 5.5 × 10⁻¹⁷");
    assert!(!page.contains("10⁻¹⁵ ") && !page.contains("error bound"));
}

#[test]
fn an_answer_of_zero_is_explained_and_makes_no_cliff() {
    assert_says(&text(&textbook()), "For 1 total its rounding errors happen to cancel");
    let page = html(&textbook());
    let chart = page.split_once("data-hideable=\"float-errors\"").unwrap().1;
    let totals = |line: &str| {
        let values = chart.split_once(&format!("data-line=\"{line}\" data-values=\"")).unwrap().1;
        let values = values.split('"').next().unwrap().split(';');
        values.map(|value| value.split('|').nth(2).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(totals("fft"), ["2", "3", "4", "6"]);
    assert_eq!(totals("answered 0"), ["5"]);
}

#[test]
fn the_normal_curve_has_one_value_at_each_total() {
    let mut run = results(&[]);
    let die: Vec<_> =
        (1..=6).map(|total| serde_json::json!({"total": total, "log10": -6_f64.log10()})).collect();
    let pool = serde_json::json!([{"n": 1, "faces": 6, "mean": 3.5,
        "standard_deviation": (35.0_f64 / 12.0).sqrt(), "probabilities": die}]);
    run.distributions = serde_json::from_value(pool).unwrap();
    let page = html(&run);
    let values = page.split_once("data-line=\"normal\" data-values=\"").unwrap().1;
    let values = values.split('"').next().unwrap().split(';');
    let at_one: Vec<_> = values.filter_map(|value| Some(value.split_once("|1|")?.1)).collect();
    assert_eq!(at_one, ["8%"]);
    assert_says(&text(&run), "For a total of 1 it gives 8%");
}

#[test]
fn an_algorithm_has_one_colour_on_the_whole_page() {
    let page = html(&textbook());
    for name in ["naive", "rolling", "fft"] {
        let start = format!("class=\"line\" data-line=\"{name}\"");
        let lines = page.split(&start).skip(1);
        let mut colours: Vec<_> = lines.map(|line| &line.split_once('#').unwrap().1[..6]).collect();
        assert!(colours.len() > 6);
        colours.dedup();
        assert_eq!(colours.len(), 1, "{name}");
    }
}

#[test]
fn long_source_is_cut_to_fit_slides_and_loses_no_line() {
    let mut run = results(&[("rolling", "n^2")]);
    run.algorithms[0].source[0].code = (1..=50).map(|line| format!("step_{line};\n")).collect();
    let page = html(&run);
    let slides = page.split("id=\"rolling-rust-").skip(1);
    let lines = slides.map(|it| it.split("</article>").next().unwrap().matches("step_").count());
    assert_eq!(lines.collect::<Vec<_>>(), [17, 17, 16]);
    assert!(page.contains("lib.rs, line 35"));
}

#[test]
fn an_exponential_is_extrapolated_by_its_faces_and_not_by_a_flattering_fit() {
    let mut run = results(&[("naive", "exponential")]);
    run.by_dice = vec![series("naive", 1..=10, |n| 0.354 * 5.7_f64.powf(n - 10.0))];
    // A day is 244,000 times as long, which is over 5.7⁷ but under 6⁷.
    assert_says(&text(&run), "naive 6 10* 12* 16*");
}
