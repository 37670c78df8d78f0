//! Finding the entry, which needs no toolchain. `tests/sources.toml` builds and runs whole files.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn source(name: &str, text: &str) -> Source {
    Source::new(name, text, Language::of(name).unwrap())
}

/// The entries of `text` that are not helpers, or the error.
fn entry_of(extension: &str, text: &str, wanted: Option<&str>) -> String {
    match source(&format!("a.{extension}"), text).entries(wanted) {
        Ok(entries) => {
            let outermost = entries.iter().filter(|(entry, _)| !entry.is_helper);
            Vec::from_iter(outermost.map(|(entry, _)| entry.name())).join(", ")
        }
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
        "js",
        &[
            ("const f = n => []", "f"),
            ("const marks = /[{'/]/, half = 1 / 2; function f(n) { return 3 / 4 }", "f"),
            ("let f = memoize((n, faces = 6) => [])", "f"),
            ("export function f(n) { function g(k) {} }", "f"),
            ("const dice = { f(n) {}, g: function (a, b, c) {} }", "dice.f"),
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
    finds("cpp", &[("Row f(int n, map<int, int> seen = {}) {}", "f")]);
    finds("go", &[("func (d *Dice) f(n, sides int) (row []float64) {\n}", "Dice.f")]);
    finds(
        "rs",
        &[("impl A { fn f(&self, n: u32) -> [f64; 6] {} fn g(s: &'static str) {} }", "A.f")],
    );
}

#[test]
fn a_known_name_comes_first_unless_it_takes_other_things() {
    finds(
        "js",
        &[
            ("function f(n) {}\nfunction dices_probability(n) {}", "dices_probability"),
            ("function twoSum(list, target, seen) {}\nfunction f(n) {}", "f"),
        ],
    );
}

#[test]
fn helpers_and_tests_are_passed_over_but_versions_are_listed() {
    finds(
        "js",
        &[
            ("function rolls(n) {}\nfunction f(n) { return rolls(n) }", "f"),
            ("function f(n) {}\nfunction testIt(n) { f(n) }", "f"),
            ("var f = n => 1\n\nvar f = n => 2", "f (line 1), f (line 3)"),
        ],
    );
    let rivals = "function slow(n) {}\nclass A { fast(n) {} }";
    finds("js", &[(rivals, "slow, A.fast")]);
    for name in ["fast", "A.fast"] {
        assert_eq!(entry_of("js", rivals, Some(name)), "A.fast");
    }
    assert!(entry_of("js", rivals, Some("quick")).ends_with("these do: slow, A.fast"));
}

#[test]
fn a_file_needs_what_it_imports_or_uses_and_not_what_it_only_mentions() {
    let parts = |files: &[(&str, &str)]| {
        let all = Vec::from_iter(files.iter().map(|(name, text)| source(name, text)));
        Vec::from_iter(all[0].parts(&all).iter().map(|part| part.name.clone())).join(" ")
    };
    let main = "# from bob\nimport rows\ndice = 3";
    let others = [("rows.py", "from lib.add import *"), ("lib/add.py", ""), ("venv/rows.py", "")];
    assert_eq!(
        parts(&[&[("a.py", main), ("bob.py", ""), ("dice.py", "")], &others[..]].concat()),
        "rows.py lib/add.py"
    );
    let (main, rival) = ("func main() { step() }", "func main() {}\nfunc step() {}");
    assert_eq!(parts(&[("a.go", main), ("b.go", rival), ("c.go", "func step() {}")]), "c.go");
}

#[test]
fn each_of_the_labs_handouts_is_known_even_with_new_names_and_comments() {
    let lab = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/lab");
    let handouts =
        ["buggy", "mystery", "starter"].map(|it| std::fs::read_dir(lab.join(it)).unwrap());
    for path in handouts.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let Ok(text) = std::fs::read_to_string(&path) else { continue };
        let name = path.file_name().unwrap().to_str().unwrap();
        let copy = source(
            name,
            &text.replace("total", "t").replace("every", "each").replace("\n", "\n\n"),
        );
        let known = copy.handout().is_some_and(|known| path.ends_with(known));
        assert!(known, "{name} has the fingerprint {:#X}", copy.fingerprint());
        assert_eq!(source(name, &text.replace('(', "(7")).handout(), None);
    }
}

#[test]
fn node_reads_its_input_in_a_way_that_windows_has() {
    let (source, here) = (source("a.js", "fs.readFileSync('/dev/stdin', 'utf8')"), Path::new("."));
    let job = Job { source: &source, parts: &[], goal: Goal::Program, root: here };
    assert_eq!((source.language.recipes)(&job)[0].files[0].1, "fs.readFileSync(0, 'utf8')");
}

#[test]
fn a_script_keeps_its_lines_and_loses_its_own_calls() {
    let source = "const a = 'x' // note\nfunction f(n) {}\nfunction main() { f(2) }\n\
                  const b = f(3)\nif (a)\n  main()\nshow(b)\nsetUp(`\n`)\n";
    let source = Source::new("a.js", source, &javascript::JAVASCRIPT);
    let body = javascript::body(&source, &source.entries(None).unwrap()[0].0);
    let lines: Vec<&str> = body.lines().map(str::trim).collect();
    let kept = ["const a = 'x'", "function f(n) {}", "function main() { f(2) }"];
    assert_eq!(lines[..3], kept);
    assert_eq!(lines[3..8], ["", "", "", "", "try { setUp(`"]);
    assert!(lines[8].starts_with("`) } catch"));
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
            let source = Source::new("a", &text, language);
            prop_assert_eq!(source.code.len(), source.text.len());
            let (entries, here) = (source.entries(None).unwrap(), Path::new("."));
            let calls = entries.iter().map(|(it, _)| (source.without_rivals_of(it), Goal::Call(it)));
            for (source, goal) in calls.chain([(source.clone(), Goal::Program)]) {
                (language.recipes)(&Job { source: &source, parts: &[], goal, root: here });
            }
        }
    }
}
