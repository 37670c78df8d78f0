use super::geometry::Area;
use super::labels::{self, Wanted};
use super::*;

const PLOT: Area = Area { left: 0.0, top: 0.0, right: 300.0, bottom: 200.0 };

fn tick_labels(axis: &Axis, values: [f64; 2], pixels: f64) -> Vec<String> {
    let scale = axis.scale(axis.span(values.into_iter(), (0.0, 0.0)), pixels, |_| 30.0);
    scale.labels().map(|(_, label)| label.replace('\u{a0}', " ")).collect()
}

#[test]
fn a_crowded_time_axis_keeps_one_label_for_each_unit() {
    let axis = Axis::log("time", Unit::Seconds);
    assert_eq!(tick_labels(&axis, [1e-9, 1.0], 100.0), ["1 ns", "1 µs", "1 ms", "1 s"]);
}

#[test]
fn a_log_axis_may_span_the_whole_range_of_floats() {
    let axis = Axis::log("error", Unit::Number);
    assert_eq!(tick_labels(&axis, [1e-300, 1e300], 100.0), ["10⁻²⁰⁰", "1", "10²⁰⁰"]);
}

#[test]
fn whole_numbers_get_no_ticks_between_them() {
    assert_eq!(
        tick_labels(&Axis::linear("total", Unit::Whole), [7.0, 7.0], 800.0),
        ["6", "7", "8"]
    );
}

#[test]
fn a_line_that_leaves_the_plot_stops_at_the_edge_and_draws_no_plateau() {
    let path = [(0.0, 100.0), (100.0, -100.0), (200.0, -100.0), (300.0, 100.0)].map(Some);
    let expected = [[(0.0, 100.0), (50.0, 0.0)], [(250.0, 0.0), (300.0, 100.0)]];
    assert_eq!(PLOT.clip_path(&path), expected);
}

#[test]
fn labels_of_lines_that_end_together_do_not_overlap() {
    let bounds = Area { right: 380.0, ..PLOT };
    for anchor in [(150.0, 100.0), (300.0, 195.0)] {
        let wanted = [(); 8].map(|()| Wanted { anchor, width: 60.0, height: 16.0 });
        let places = labels::place(&wanted, PLOT, bounds, &[]);
        assert_eq!(places.len(), 8);
        for (index, place) in places.iter().enumerate() {
            assert!(places[..index].iter().all(|other| !other.overlaps(*place)));
            assert!(bounds.grown(0.1).contains((place.right, place.bottom)));
        }
    }
}

#[test]
fn the_first_sixty_four_styles_all_differ() {
    for index in 0..64 {
        assert!((0..index).all(|other| Style::nth(other) != Style::nth(index)));
    }
}

#[test]
fn a_variant_has_its_parents_colour_and_dashes_of_its_own() {
    let styles = [Style::nth(2), Style::beside(2, 0), Style::beside(2, 1), Style::beside(2, 2)];
    for (index, style) in styles.iter().enumerate() {
        assert_eq!(style.colour, Style::named("rolling").unwrap().colour);
        assert!(styles[..index].iter().all(|other| other.dashes != style.dashes));
    }
}

#[test]
fn an_added_lesson_takes_no_colour_from_another() {
    let style = |name| Style::place(name, ["naive", "added", "memo"].into_iter()).map(Style::nth);
    assert_eq!(style("memo"), Style::named("memo"));
    assert!((0..8).all(|index| Style::nth(index).colour != style("added").unwrap().colour));
}

#[test]
fn no_other_line_borrows_an_algorithms_colour() {
    for other in (0..20).map(Style::contrasting).chain([Style::STUDENT]) {
        assert!((0..20).all(|index| Style::nth(index).colour != other.colour));
    }
}

fn against_dice(x: Axis, points: impl IntoIterator<Item = (f64, f64)>) -> Chart {
    let lines = vec![Line::new("square", Style::nth(0), points).shaped(Shape::Curve)];
    Chart { title: "Squares".to_owned(), x, y: Axis::log("time", Unit::Seconds), lines }
}

#[test]
fn the_guide_for_n_squared_is_parallel_to_a_quadratic() {
    let slope = |path: &str| {
        let step = path.split("<path d=\"M").nth(1).unwrap().split(['l', '"']).nth(1).unwrap();
        let (across, down) = step.split_once(',').unwrap();
        down.parse::<f64>().unwrap() / across.parse::<f64>().unwrap()
    };
    let squares = [(1.0, 1e-9), (1e4, 0.1)];
    let svg = against_dice(Axis::dice(), squares).svg();
    let line = slope(svg.split("class=\"line\"").nth(1).unwrap());
    let guides = svg.split("class=\"slopes\"").nth(1).unwrap().split("</text>");
    let exponents: Vec<f64> =
        guides.take(3).map(|guide| (20.0 * slope(guide) / line).round()).collect();
    assert_eq!(exponents, [10.0, 20.0, 30.0]);
    assert!(!against_dice(Axis::linear("n", Unit::Whole), squares).svg().contains("slopes"));
}

#[test]
fn a_curve_is_read_at_whole_numbers_only_and_up_to_its_end() {
    let quarters = (4..=4 * 203).map(|quarter| (f64::from(quarter) / 4.0, f64::from(quarter)));
    let [svg, _] = against_dice(Axis::linear("n", Unit::Whole), quarters).inline_svgs(Layout::HALF);
    let values = svg.split("data-values=\"").nth(1).unwrap().split('"').next().unwrap();
    for value in values.split(';') {
        let parts: Vec<&str> = value.split(['|', '\u{a0}']).collect();
        assert_eq!(4 * parts[2].parse::<u32>().unwrap(), parts[3].parse::<u32>().unwrap());
    }
    assert!(values.ends_with("|203|812\u{a0}s"), "{values}");
}

#[test]
fn values_that_cannot_be_drawn_are_left_out() {
    let points = [(1.0, 0.0), (2.0, f64::NAN), (3.0, -1.0), (4.0, f64::INFINITY), (5.0, 2.0)];
    let chart = Chart {
        title: "Odd values".to_owned(),
        x: Axis::log("n", Unit::Whole),
        y: Axis::log("time", Unit::Seconds),
        lines: vec![Line::new("odd", Style::nth(0), points)],
    };
    let [svg, _] = chart.inline_svgs(Layout::HALF);
    let values = svg.split("data-values=\"").nth(1).unwrap().split('"').next().unwrap();
    assert!(values.ends_with("|5|2\u{a0}s") && !values.contains(';'), "{values}");
}

#[test]
fn on_a_phone_many_lines_are_named_in_a_key_and_a_few_where_they_end() {
    let keys = |count: usize| {
        let line =
            |index| Line::new(format!("n{index}"), Style::nth(index), [(1.0, 1.0), (9.0, 2.0)]);
        let chart =
            Chart { lines: (0..count).map(line).collect(), ..against_dice(Axis::dice(), []) };
        chart.inline_svgs(Layout::WIDE).map(|svg| svg.matches("class=\"label key\"").count())
    };
    assert_eq!([keys(3), keys(8)], [[0, 0], [0, 8]]);
}
