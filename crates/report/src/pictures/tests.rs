//! Drawn from the traces of the version-1 fixture.

use std::collections::HashSet;

use super::*;
use crate::results::Results;

fn traces() -> Vec<Trace> {
    Results::from_json(include_str!("../../tests/data/version-1.json")).unwrap().traces
}

fn svg(name: &str) -> String {
    traces().iter().map(draw).find(|picture| picture.name == name).unwrap().svg
}

#[test]
fn each_mechanism_has_a_picture_of_its_own() {
    let names: HashSet<&str> = traces().iter().map(|trace| draw(trace).name).collect();
    assert_eq!(names.len(), 9);
}

#[test]
fn the_sums_in_the_pictures_are_right() {
    for (name, sum) in [
        ("two-dice", "6 of the 36 rolls total 7"),
        ("call-tree", "20 calls, for 10 different questions"),
        ("call-graph", "10 worked out, 6 read from the cache"),
        ("rows", "Ways for 3 dice to total 8: 3 + 4 + 3 + 2 = 12."),
        ("window", "total 10: 10 + 12 + 12 + 10 = 44. Or slide: 40 + 10 − 6 = 44"),
        ("recurrence", "(9 × 40 + 11 × 4 − 14 × 10) ÷ 6 = 44"),
        ("limbs", "3 allocations"),
    ] {
        assert!(svg(name).contains(sum), "{name}");
    }
}

#[test]
fn a_stepped_picture_has_a_frame_for_each_entry_and_shows_one() {
    for (name, entries) in
        [("rows", 1 + 4 + 7 + 10), ("window", 7), ("call-tree", 20), ("call-graph", 16)]
    {
        assert_eq!(svg(name).matches(r#"<g class="frame" data-caption=""#).count(), entries);
        assert_eq!(svg(name).matches(r#"display="none""#).count(), entries - 1);
    }
}

/// Each text of `svg`, after its place across.
fn texts(svg: &str) -> Vec<(&str, &str)> {
    let texts = svg.split("<text x=\"").skip(1);
    texts.map(|it| (it.split('"').next().unwrap(), it.split(['>', '<']).nth(1).unwrap())).collect()
}

#[test]
fn each_entry_of_the_window_stands_under_its_total() {
    let svg = svg("window");
    let texts = texts(&svg);
    // 4d4 totals 8 in 31 ways, and 3d4 totals 5 in 6. The totals are drawn first.
    for (total, ways) in [("8", "31"), ("5", "6")] {
        let (column, _) = texts.iter().find(|(_, text)| *text == total).unwrap();
        assert!(texts.contains(&(column, ways)), "{total}");
    }
}

#[test]
fn the_pictures_of_costs_add_up() {
    use costs::Part;
    for (picture, sum) in [
        (costs::answer(), "64 rolls, but only 10 totals"),
        (costs::leaves(), "4 × 4 × 4 = 64 leaves"),
        (costs::triangle(Part::Whole), "21 questions for 3 dice, 69 for 6"),
        (costs::triangle(Part::TwoRows), "69 entries made, at most 35 kept"),
        (costs::triangle(Part::Slid), "69 entries, at 2"),
        (costs::triangle(Part::LastRow), "10 of 69"),
        (costs::squares(), "16 + 49 + 169 = 234 products"),
        (costs::digits(), ">580<"),
        (fourier::roots(), "points: 8 → 4 → 2 → 1"),
    ] {
        assert!(picture.svg.contains(sum), "{sum}");
    }
}

#[test]
fn splitting_by_even_and_odd_leaves_the_places_in_bit_reversed_order() {
    let svg = fourier::levels().svg;
    let last_level = texts(svg.split("data-since=\"3\"").nth(1).unwrap());
    assert_eq!(last_level.iter().map(|(_, text)| *text).collect::<String>(), "04261537");
}

#[test]
fn text_from_the_file_stays_text() {
    let mut trace = traces().pop().unwrap();
    let Mechanism::Limbs { passes } = &mut trace.mechanism else { panic!("limbs come last") };
    passes[0].operation = "</text><b>".into();
    assert!(!draw(&trace).svg.contains("<b>"));
}

#[test]
fn whatever_is_accepted_can_be_drawn() {
    use serde_json::{Value, json};

    /// Every way of changing one number or one list in `json`.
    fn damaged(json: &Value) -> Vec<Value> {
        let parts: Vec<String> = match json {
            Value::Number(_) => return [0, 1, 15, u32::MAX].map(Value::from).into(),
            Value::Array(items) => (0..items.len()).map(|index| format!("/{index}")).collect(),
            Value::Object(fields) => fields.keys().map(|key| format!("/{key}")).collect(),
            _ => return Vec::new(),
        };
        let mut all = Vec::new();
        if let Value::Array(items) = json {
            all.extend([json!([]), json!([items.first()]), json!([&items[..], items].concat())]);
        }
        for pointer in parts {
            for part in damaged(json.pointer(&pointer).unwrap()) {
                all.push(json.clone());
                *all.last_mut().unwrap().pointer_mut(&pointer).unwrap() = part;
            }
        }
        all
    }

    let variants = traces().into_iter().flat_map(|trace| damaged(&json!(trace)));
    let parsed = variants.filter_map(|json| serde_json::from_value::<Trace>(json).ok());
    let accepted: Vec<Trace> =
        parsed.filter(|trace| crate::results::check_trace(trace).is_ok()).collect();
    assert!(accepted.len() > 500);
    for trace in accepted {
        let svg = draw(&trace).svg;
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{trace:?}");
    }
}
