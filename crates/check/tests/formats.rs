//! Right answers, as real programs print them.

mod common;

use common::{Entry, dice, lines, list};
use dicesum::registry::Dice;
use dicesum_check::{Verdict, judge_output};

/// Asserts that what `print` gives is right for many dice, and wrong for two dice more.
#[track_caller]
fn accepts<Output: AsRef<[u8]>>(print: impl Fn(Dice) -> Output) {
    let sizes = (1..=8).chain([20, 25]).map(|n| (n, 6));
    for (n, faces) in sizes.chain([(1, 2), (2, 2), (7, 2), (2, 10), (3, 20)]) {
        let output = print(dice(n, faces));
        let shown = String::from_utf8_lossy(output.as_ref());
        let ruling = judge_output(output.as_ref(), dice(n, faces));
        assert!(matches!(ruling, Ok(true)), "{n}d{faces}: {ruling:?} for\n{shown}");
        assert!(judge_output(output.as_ref(), dice(n + 2, faces)).is_err(), "{shown}");
    }
}

fn colon(entry: &Entry) -> String {
    format!("{}: {:.6}", entry.total, entry.probability)
}

fn shortest(entry: &Entry) -> String {
    format!("{:?}", entry.probability)
}

fn grouped(number: u128, separator: &str) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{}{separator}{:03}", grouped(number / 1000, separator), number % 1000),
    }
}

/// `text` with a newline in place of every `count`th space.
fn wrapped(text: &str, count: usize) -> String {
    let words: Vec<&str> = text.split(' ').collect();
    words.chunks(count).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n ")
}

#[test]
fn a_line_for_each_total() {
    let forms = [
        "T: P",
        "T P",
        "T\tP",
        "T,P",
        "T;P",
        "T -> P",
        "T - P",
        "T. P",
        "| T | P |",
        "P(T) = P",
        "(T, P)",
        "\"T\",\"P\"",
        "sum: T ratio: P",
        "和为T的概率是P",
        "T：P",
        "P (total T)",
        "The chance of T is P.",
        "T ..... P",
    ];
    for form in forms {
        let fill = |entry: &Entry| {
            let (start, end) = form
                .split_at(if form.starts_with("P(") || form.starts_with("The") { 1 } else { 0 });
            let end = end.replace('T', &entry.total.to_string()).replace('P', &shortest(entry));
            format!("{start}{end}")
        };
        accepts(|dice| lines(dice, fill));
    }
}

#[test]
fn a_value_that_is_joined_to_its_label() {
    accepts(|dice| list(dice, "  ", |it| format!("{}ratio{:e}", it.total, it.probability)));
    accepts(|dice| lines(dice, |it| format!("{}count{}", it.total, it.ways)));
    accepts(|dice| lines(dice, |it| format!("sum{} chance{}", it.total, shortest(it))));
}

#[test]
fn significant_digits_as_java_and_cpp_print_them() {
    accepts(|dice| lines(dice, |it| format!("sum: {} ratio: {:.1E}", it.total, it.probability)));
    accepts(|dice| {
        lines(dice, |it| {
            let rounded: f64 = format!("{:.5e}", it.probability).parse().unwrap();
            format!("{} {rounded:?}", it.total)
        })
    });
}

#[test]
fn fractions_percentages_and_counts() {
    let forms: [fn(&Entry) -> String; 9] = [
        |it| format!("{}/{}", it.ways, it.rolls),
        |it| format!("{} / {}", 2 * it.ways, 2 * it.rolls),
        |it| format!("Fraction({}, {})", it.ways, it.rolls),
        |it| format!("{:.3}%", 100.0 * it.probability),
        |it| format!("{:.3} %", 100.0 * it.probability),
        |it| format!("{:.3}", 100.0 * it.probability),
        |it| format!("{}", it.ways),
        |it| format!("{}.0", it.ways),
        |it| format!("{} way{} in {}", it.ways, if it.ways == 1 { "" } else { "s" }, it.rolls),
    ];
    for form in forms {
        accepts(|dice| lines(dice, |it| format!("{}: {}", it.total, form(it))));
    }
    for form in &forms[..8] {
        accepts(|dice| format!("[{}]", list(dice, ", ", form)));
    }
}

#[test]
fn decimal_commas_and_thousands_separators() {
    let comma = |it: &Entry| format!("{:.6}", it.probability).replace('.', ",");
    for separator in [": ", ";", "\t", ","] {
        accepts(|dice| lines(dice, |it| format!("{}{separator}{}", it.total, comma(it))));
    }
    accepts(|dice| lines(dice, comma));
    accepts(|dice| list(dice, ", ", comma));
    accepts(|dice| {
        lines(dice, |it| format!("{} {:.2}%", it.total, 100.0 * it.probability).replace('.', ","))
    });
    for separator in [",", ".", "_", "'", "\u{202F}"] {
        accepts(|dice| lines(dice, |it| format!("{}: {}", it.total, grouped(it.ways, separator))));
    }
    accepts(|dice| {
        format!("total,ways\n{}", lines(dice, |it| format!("{},{}", it.total, it.ways)))
    });
    accepts(|dice| format!("[{}]", list(dice, ",", |it| format!("[{},{}]", it.total, it.ways))));
}

#[test]
fn lists_of_pairs_dictionaries_and_json() {
    let forms: [fn(&Entry) -> String; 7] = [
        |it| format!("[{}, {:.4}]", it.total, it.probability),
        |it| format!("({}, {})", it.total, shortest(it)),
        |it| format!("{}: {}", it.total, it.ways),
        |it| format!("{}={}", it.total, shortest(it)),
        |it| format!("\"{}\": np.float64({})", it.total, shortest(it)),
        |it| format!("{{\n \"total\": {},\n \"probability\": {}\n}}", it.total, shortest(it)),
        |it| format!("{{\"p\": {}, \"total\": {}, \"ways\": {}}}", shortest(it), it.total, it.ways),
    ];
    for form in forms {
        accepts(|dice| format!("[{}]", list(dice, ", ", form)));
        accepts(|dice| format!("n = {}\n[{}]", dice.count(), list(dice, ",\n ", form)));
        accepts(|dice| wrapped(&format!("{{{}}}", list(dice, ", ", form)), 7));
    }
    accepts(|dice| list(dice, " ", |it| format!("{} {}", it.total, shortest(it))));
}

#[test]
fn bare_lists() {
    for separator in [" ", "\n", ",", ", ", "\t"] {
        accepts(|dice| list(dice, separator, shortest));
        accepts(|dice| list(dice, separator, |it| it.ways.to_string()));
    }
    let numpy = |dice| list(dice, " ", |it| format!("{:.8e}", it.probability));
    accepts(|dice| wrapped(&format!("[{}]", numpy(dice)), 4));
    accepts(|dice| wrapped(&format!("[{}]", list(dice, " ", |it| it.ways.to_string())), 3));
}

#[test]
fn arrays_indexed_by_the_total() {
    accepts(|dice| format!("[{}{}]", "0.0, ".repeat(dice.count()), list(dice, ", ", shortest)));
    accepts(|dice| format!("{}{} 0 0 0", "0 ".repeat(dice.count()), list(dice, " ", shortest)));
    accepts(|dice| {
        let impossible: String =
            (0..dice.count()).map(|total| format!("{total}: 0.000000\n")).collect();
        impossible + &lines(dice, colon)
    });
}

#[test]
fn totals_in_any_order() {
    accepts(|dice| lines(dice, colon).lines().rev().collect::<Vec<_>>().join("\n"));
    accepts(|dice| {
        let text = lines(dice, colon);
        let mut sorted_as_text: Vec<&str> = text.lines().collect();
        sorted_as_text.sort_unstable();
        sorted_as_text.join(", ")
    });
}

#[test]
fn prompts_titles_and_footers() {
    let openings = [
        "Enter the number of dice (1-100): ",
        "请输入骰子个数：",
        "Введите n:\n",
        "Rolling # dice with 6 faces...\n\nTotal | Probability\n------+------\n",
        "Distribution of #d6\n",
        "n = #\n",
        "Dice: # Faces: 6\n",
    ];
    let footers = ["", "Total: 1.000000\n", "Mean 10.5, took 3 ms\n", "0.003 seconds\nNone\n"];
    let bodies: [fn(Dice) -> String; 4] = [
        |dice| lines(dice, colon),
        |dice| lines(dice, |it| format!("{} {}", it.total, it.ways)),
        |dice| lines(dice, shortest),
        |dice| format!("[{}]\n", list(dice, ", ", shortest)),
    ];
    for opening in openings {
        for (footer, body) in footers.iter().flat_map(|footer| bodies.map(|body| (footer, body))) {
            accepts(|dice| opening.replace('#', &dice.count().to_string()) + &body(dice) + footer);
        }
    }
}

#[test]
fn several_columns_and_a_histogram() {
    accepts(|dice| {
        let so_far = std::cell::Cell::new(0.0);
        lines(dice, |it| {
            so_far.set(so_far.get() + it.probability);
            let bar = "#".repeat((it.probability * 50.0) as usize);
            let (row, percent) = (it.total - dice.count(), 100.0 * it.probability);
            format!(
                "{row} {:>4} {:>9} {percent:6.2}% {:.4} |{bar}",
                it.total,
                it.ways,
                so_far.get()
            )
        })
    });
    accepts(|dice| {
        lines(dice, |it| format!("P({} dice, sum {}) = {}", dice.count(), it.total, shortest(it)))
    });
}

#[test]
fn line_endings_colours_and_encodings() {
    let text = |dice| format!("Résultat\r\n{}\r\n", list(dice, "\r\n", colon));
    accepts(text);
    accepts(|dice| format!("\u{FEFF}{}", lines(dice, colon)));
    accepts(|dice| [b"W\xFCrfel: ", text(dice).as_bytes()].concat());
    accepts(|dice| lines(dice, |it| format!("\x1B[1;32m{}\x1B[0m {}", it.total, shortest(it))));
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let marked = |dice| format!("\u{FEFF}{}", text(dice));
        accepts(|dice| Vec::from_iter(marked(dice).encode_utf16().flat_map(unit)));
    }
}

#[test]
fn every_column_must_be_right() {
    let output =
        lines(dice(3, 6), |it| format!("{} {} {:.4}", it.total, it.ways, it.ways as f64 / 200.0));
    assert_eq!(judge_output(output.as_bytes(), dice(3, 6)).unwrap_err().verdict(), Verdict::Wrong);
}

#[test]
fn powers_of_ten_written_out() {
    let raised =
        |power: &str| power.replace('-', "⁻").replace('0', "⁰").replace('1', "¹").replace('2', "²");
    for times_ten in ["*10^", " x 10^", " * 10**", "×10^("] {
        accepts(|dice| {
            lines(dice, |it| {
                format!("{}: {:.6e}", it.total, it.probability).replace('e', times_ten)
            })
        });
    }
    let output = lines(dice(2, 6), |it| {
        let text = format!("{:.4e}", it.probability);
        let (digits, power) = text.split_once('e').unwrap();
        format!("{}: {digits} × 10{}", it.total, raised(power))
    });
    assert!(judge_output(output.as_bytes(), dice(2, 6)).unwrap());
}

#[test]
fn a_legacy_character_whose_second_byte_is_a_letter() {
    // A colon in Shift JIS, an equals sign in Big5, and a kanji that ends in `e`.
    for mark in [b"\x81\x46", b"\xA1\x57", b"\x8A\x65"] {
        accepts(|dice| {
            let text = lines(dice, |it| format!("{}|{}", it.total, shortest(it)));
            Vec::from_iter(text.split('|').map(str::as_bytes)).join(&mark[..])
        });
    }
}
