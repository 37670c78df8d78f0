//! C and C++.

use super::outline::{Braces, C_COMMENT_OR_STRING, Function, blank, has};
use super::{Entry, Job, Language, Recipe, split};

pub(super) const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tools: &["gcc", "clang", "cc"],
    comment_or_string: C_COMMENT_OR_STRING,
    reads_input: r"\b(scanf|scanf_s|cin|stdin|getchar|gets)\b",
    reads_arguments: r"\w\s*\(\s*(argv|args|av)\s*\[\s*1",
    is_script: false,
    whole_number: r"^((const|unsigned|signed|int|long|short|ll|(std::)?(size_t|u?int\d+_t))\b[\s&]*)+NAME(\s*=.*)?$",
    functions,
    warm_up: |_| 20e-6,
    program_warm_up: 0.0,
    recipes: |job| recipes(job, "c", include_str!("../../drivers/c.c"), "-std=gnu17"),
};

pub(super) const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tools: &["g++", "clang++", "c++"],
    recipes: |job| recipes(job, "cpp", include_str!("../../drivers/cpp.cpp"), "-std=gnu++2a"),
    ..C
};

const BRACES: Braces = Braces {
    header: r"(?:(?<owner>NAME)::)?(?<name>NAME)\s*\(",
    after_parameters: r"(const|noexcept|override|final|\s)*(->[^{;]+)?",
    class: r"\b(?:class|struct|namespace)\s+(?<name>NAME)[^{;()=>,]*\{",
};

/// Stands in for Visual Studio's `stdafx.h`, which the listings in the book 剑指 Offer include.
const STDAFX: &str = "#define _tmain main\ntypedef char _TCHAR;\n";

fn functions(code: &str) -> Vec<Function> {
    BRACES.functions(&blank(code, r"(?m)^[ \t]*#(.*\\\n)*.*"))
}

fn recipes(job: &Job, extension: &str, driver: &str, standard: &str) -> Vec<Recipe> {
    let driver = match job.entry {
        Some(entry) => driver.replace("DICESUM_CALL", &call(entry)),
        None => driver.into(),
    };
    let files = vec![
        (format!("solution.{extension}"), job.source.text.clone()),
        (format!("driver.{extension}"), driver),
        ("stdafx.h".into(), STDAFX.into()),
    ];
    let has_entry = u8::from(job.entry.is_some());
    let returns_array = u8::from(job.entry.is_some_and(|entry| returns_pointer(job, entry)));
    // Try with what online judges supply, then without: it can clash with the file's own names.
    let attempt = |supplies: u8| {
        Recipe::native(job, files.clone(), |program| {
            let mut build = split(&format!(
                "{standard} -O2 -w -fwrapv -DDICESUM_SUPPLIES={supplies} \
                 -DDICESUM_HAS_ENTRY={has_entry} -DDICESUM_RETURNS_ARRAY={returns_array} \
                 driver.{extension} -o {program} -lm -pthread -iquote"
            ));
            build.push(job.home.into());
            build
        })
    };
    vec![attempt(1), attempt(0)]
}

fn call(entry: &Entry) -> String {
    let function = &entry.function;
    let receiver = match function.owners.last() {
        None => String::new(),
        Some(owner) if owner.is_namespace => format!("{}::", function.path("::")),
        Some(_) => format!("(new {}())->", function.path("::")),
    };
    format!("{receiver}{}({})", function.name, entry.arguments())
}

fn returns_pointer(job: &Job, entry: &Entry) -> bool {
    has(&job.source.code[..entry.function.span.start], r"\*\s*\z")
}
