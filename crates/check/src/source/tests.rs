//! Finding the entry, which needs no toolchain. `tests/sources.toml` builds and runs whole files.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The entry of `text`, `program`, or the error.
fn entry_of(extension: &str, text: &str, wanted: Option<&str>) -> String {
    let language = LANGUAGES.into_iter().find(|it| it.extensions.contains(&extension)).unwrap();
    match Source::new(text, language).entry(wanted) {
        Ok(Some(entry)) => entry.function.full_name(),
        Ok(None) => "program".into(),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn finds(extension: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(entry_of(extension, text, None), *expected, "{text}");
    }
}

#[test]
fn the_only_function_that_takes_n_is_found_however_it_is_written() {
    finds(
        "py",
        &[
            (
                "class A:\n\tdef __init__(self, n): pass\n\tdef f(\n\t\tself, n: int\n\t): pass",
                "A.f",
            ),
            ("class A: pass\r\ndef 概率(n, memo={}):\r\n  def inner(k): pass", "概率"),
            ("f = lambda n: []\ndef g(row: List[int]): pass", "f"),
            ("def f(n): pass\ndef f(n): pass\n'''\ndef g(n): input()\n'''", "f"),
        ],
    );
    finds(
        "js",
        &[
            ("const f = n => []", "f"),
            ("let f = memoize((n, faces = 6) => [])", "f"),
            ("export function f(n) { function g(k) {} }", "f"),
            ("const dice = { f(n) {}, g: function (a, b) {} }", "dice.f"),
            ("function A() {}\nA.prototype.f = function (n) {}", "A.f"),
            ("class A { constructor(n) {} f(n) { if (n) {} } }", "A.f"),
        ],
    );
    finds(
        "java",
        &[
            ("class A { A(int n) {} static class B { int[] f(final int n) {} } }", "A.B.f"),
            ("int[] f(int n) { char c = '{'; } void g(int[] row) {}", "f"),
        ],
    );
    finds("c", &[("#define G(n) {\nint h(int n);\ndouble *f(int n, int* size) {}", "f")]);
    finds("cpp", &[("namespace a { auto f(unsigned long n) -> Row {} }", "a.f")]);
    finds("go", &[("func (d *Dice) f(n, sides int) (row []float64) {\n}", "Dice.f")]);
    finds(
        "rs",
        &[("impl A { fn f(&self, n: u32) -> [f64; 6] {} fn g(s: &'static str) {} }", "A.f")],
    );
}

#[test]
fn a_known_name_comes_first_then_a_program_that_reads_n() {
    finds(
        "py",
        &[
            ("def f(n): pass\ndef dices_probability(n): pass\ninput()", "dices_probability"),
            ("def factorial(n): pass\nn = int(input())", "program"),
            ("def twoSum(numbers, target): pass\ndef f(n): pass", "f"),
            ("print([1, 2, 1])", "program"),
        ],
    );
    finds("c", &[("int f(int n) {}\nint main(int argc, char **argv) { f(2); }", "f")]);
    finds("c", &[("int f(int n) {}\nint main(int c, char **argv) { atoi(argv[1]); }", "program")]);
}

#[test]
fn a_helper_is_passed_over_but_rivals_are_listed() {
    finds("py", &[("def rolls(n): pass\ndef f(n): return rolls(n)", "f")]);
    let rivals = "def slow(n): pass\nclass A:\n  def fast(self, n): pass";
    finds("py", &[(rivals, "several functions take n: slow, A.fast")]);
    for name in ["fast", "A.fast"] {
        assert_eq!(entry_of("py", rivals, Some(name)), "A.fast");
    }
    assert!(entry_of("py", rivals, Some("quick")).ends_with("these do: slow, A.fast"));
    assert!(entry_of("java", "class A {}", None).starts_with("no function takes n"));
}

#[test]
fn a_script_keeps_its_lines_and_loses_its_own_calls() {
    let source = "const a = 'x' // note\nfunction f(n) {}\nfunction main() { f(2) }\n\
                  const b = f(3)\nif (a)\n  main()\nshow(b)\nsetUp(`\n`)\n";
    let script = Script::new(source, None).unwrap();
    let lines: Vec<&str> = script.body().lines().map(str::trim).collect();
    let kept = ["const a = 'x'", "function f(n) {}", "function main() { f(2) }"];
    assert_eq!(lines[..3], kept);
    assert_eq!(lines[3..9], ["", "", "", "", "try { setUp(`", "`) } catch {}"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_makes_a_recipe_panic(
        text in "(def f\\(n\\):|f\\(int n\\)\\{|fn f\\(n: u8\\)\\{|func f\\(n int\\)\\{|function f\\(n\\)|\
                 main\\(\\)\\{|class A|package |export |if |[(){}\\[\\];:=>'\"`#\n é骰]|//|/\\*){0,14}",
    ) {
        for language in LANGUAGES {
            let source = Source::new(&text, language);
            prop_assert_eq!(source.code.len(), source.text.len());
            if let Ok(entry) = source.entry(None) {
                let here = Path::new(".");
                (language.recipes)(&Job { source: &source, entry: entry.as_ref(), home: here, folder: here });
            }
        }
    }
}
