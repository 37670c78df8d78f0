//! Partial, extreme and hostile results still give a sound page.

use dicesum_report::results::Results;
use serde_json::Value;

use crate::made_up::{assert_says, html, results, series, text, whole_run};

const HOSTILE: &str = "\"'><hostile a=\"&]]></svg></script>{{ 1 }}";

fn assert_has_no_broken_number(results: &Results) {
    let page = text(results);
    for broken in ["NaN", "not a number", "∞", " inf "] {
        assert!(!page.contains(broken), "{broken:?} is in:\n{page}");
    }
}

#[test]
fn a_run_with_nothing_in_it_says_so() {
    let page = text(&results(&[]));
    assert!(page.matches("This run did not measure that.").count() > 20);
    assert_says(&page, "This run timed no main algorithm");
}

#[test]
fn a_single_point_is_shown_and_never_extrapolated() {
    let mut run = results(&[("naive", "exponential"), ("memo", "n^2")]);
    run.by_dice = vec![series("memo", [20], |_| 0.5)];
    let page = text(&run);
    assert_says(&page, "Here is one algorithm");
    assert_says(&page, "memo n² too few sizes too few sizes this run cannot tell");
    assert_says(&page, "memo under 20 20 or more 20 or more 20 or more");
    assert_has_no_broken_number(&run);
}

#[test]
fn the_most_extreme_times_that_a_file_may_hold_can_be_drawn() {
    let shapes: [fn(f64) -> f64; 4] =
        [|_| 2e-12, |_| 9e6, |n| 9e6 / n, |n| if n % 3.0 == 1.0 { 2e-12 } else { 9e6 }];
    for seconds in shapes {
        let mut run = results(&[("naive", "exponential"), ("rolling", "n^2")]);
        let sizes = [1, 2, 3, 4, 5, 6, 1000, 1_000_000_000];
        run.by_dice = vec![series("naive", sizes, seconds), series("rolling", 1..=9, seconds)];
        assert_has_no_broken_number(&run);
    }
}

#[test]
fn text_from_the_file_stays_text() {
    fn poison(json: &mut Value, key: &str) {
        const FREE_TEXT: &str = "date version hash compiler cpu os idea time space growth file \
                                 function code identity failure filter";
        match json {
            Value::Array(items) => items.iter_mut().for_each(|item| poison(item, key)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| poison(field, key)),
            _ if FREE_TEXT.split(' ').any(|free| free == key) => *json = HOSTILE.into(),
            _ => {}
        }
    }
    let mut json = serde_json::to_value(whole_run()).unwrap();
    poison(&mut json, "");
    json["run"]["kind"] = "filtered".into();
    json["breaking_points"][0]["method"] = HOSTILE.into();

    let page = html(&serde_json::from_value(json).unwrap());
    assert!(page.matches("hostile").count() > 20);
    assert!(!page.contains("<hostile") && page.matches("</script>").count() == 1);
}
