//! C and C++.

use super::outline::{Braces, C_COMMENT_OR_STRING, Function, blank, has, has_word, regex};
use super::{EXECUTABLE, Entry, Goal, Job, Language, Recipe, split};

pub(super) const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tools: &["gcc", "clang", "cc"],
    whereabouts: &[],
    version: "--version",
    oldest: (8, 1),
    can_inspect: false,
    sign: r"#include|\b(printf|[mc]alloc)\(",
    comment_or_string: C_COMMENT_OR_STRING,
    reads_input: r"\b(scanf|scanf_s|cin|stdin|getchar|gets)\b",
    reads_arguments: r"\w\s*\(\s*(argv|args|av)\s*\[\s*1",
    is_script: false,
    whole_number: r"^((const|unsigned|signed|int|long|short|ll|(std::)?(size_t|u?int\d+_t))\b[\s&]*)+NAME(\s*=.*)?$",
    functions,
    declares: |source| {
        let functions = source
            .functions
            .iter()
            .filter(|it| !source.is_header() && !is_static(&source.code[..it.span.start]));
        functions.map(|function| &*function.name).collect()
    },
    warm_up: |_| 20e-6,
    program_warm_up: 0.0,
    recipes: |job| recipes(job, "c", include_str!("../../drivers/c.c"), C_FLAGS),
};

pub(super) const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "h", "hpp"],
    tools: &["g++", "clang++", "c++"],
    sign: r"\bvector\s*<|\b(iostream|cout)\b|\bstd::",
    recipes: |job| recipes(job, "cpp", include_str!("../../drivers/cpp.cpp"), CPP_FLAGS),
    ..C
};

const BRACES: Braces = Braces {
    header: r"(?:(?<owner>NAME)::)?(?<name>NAME)\s*\(",
    after_parameters: r"(const|noexcept|override|final|\s)*(->[^{;]+)?",
    class: r"\b(?:class|struct|namespace)\s+(?<name>NAME)[^{;()=>,]*\{",
};

/// Headers that judges supply to C++ too, but that are slow to compile, so a file gets each only
/// if it uses the name beside it.
const ON_DEMAND: [(&str, &str); 10] = [
    ("bitset", "bitset"),
    ("complex", "complex"),
    ("valarray", "valarray"),
    ("tuple", "tuple"),
    ("sstream", "stringstream"),
    ("sstream", "ostringstream"),
    ("memory", "unique_ptr"),
    ("memory", "shared_ptr"),
    ("random", "mt19937"),
    ("chrono", "chrono"),
];

/// Headers of Visual Studio, which the book 剑指 Offer uses, and of GCC, which Apple's compiler
/// lacks. They are searched last, so the real ones come first.
const STAND_INS: [(&str, &str); 3] = [
    ("stdafx.h", "#define _tmain main\ntypedef char _TCHAR;\n"),
    ("conio.h", "#define getch() 0\n#define _getch() 0\n"),
    (
        "bits/stdc++.h",
        "#undef DICESUM_SUPPLIES\n#define DICESUM_SUPPLIES 1\n#include <dicesum_supplied.h>\n",
    ),
];

/// Visual Studio's own forms take the same arguments for numbers. MinGW has the real ones.
const SAFE_FORMS: &str = if cfg!(windows) { "" } else { "-Dscanf_s=scanf -Dprintf_s=printf" };

/// The standard of each language. Then what some compilers only warn of, and others refuse unless
/// they are told not to.
const C_FLAGS: &str = "-std=gnu17 -Wno-implicit-function-declaration -Wno-implicit-int \
    -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-type";
const CPP_FLAGS: &str = "-std=gnu++2a -Wno-return-type -Wno-narrowing -Wno-register";

fn is_static(before: &str) -> bool {
    has_word(before.rsplit('\n').next().unwrap_or_default(), "static")
}

/// The preprocessor's lines are blanked first, since a macro can look like a function.
fn functions(code: &str) -> Vec<Function> {
    BRACES.functions(&blank(code, r"(?m)^[ \t]*#(.*\\\n)*.*"))
}

fn recipes(job: &Job, extension: &str, driver: &str, dialect: &str) -> Vec<Recipe> {
    let (mut files, mut units) = (Vec::new(), format!("dicesum_driver.{extension}"));
    let mut folders = split("-idirafter dicesum_headers");
    // A part is included by a relative path, so that the temporary folder's name does not matter.
    let to_root = "../".repeat(job.source.folder().matches('/').count());
    for (copy, source) in job.copies() {
        let copy = format!("{copy}.{extension}");
        let text = if files.is_empty() {
            // Visual Studio allows `void main`, whose exit status elsewhere is arbitrary.
            regex(r"\bvoid(\s+main\s*\()").replace(&source.text, " int$1").into()
        } else {
            // A part is compiled separately, unless another file includes it.
            if !source.is_header() && !job.sources().any(|other| other.imports(&source.name)) {
                units += &format!(" {copy}");
            }
            folders.extend(["-iquote".into(), job.root.join(source.folder()).into()]);
            format!(
                "#include \"dicesum_headers/dicesum_supplied.h\"\n#include \"{to_root}{}\"\n",
                source.name
            )
        };
        files.push((copy, text));
    }

    let is_used = |it: &&(_, &str)| job.sources().any(|source| has_word(&source.code, it.1));
    let wanted = ON_DEMAND.iter().filter(is_used).map(|it| format!("#include <{}>\n", it.0));
    let supplied = include_str!("../../drivers/supplied.h");
    let supplied = supplied.replace("DICESUM_ON_DEMAND", &String::from_iter(wanted));
    let headers = STAND_INS.into_iter().chain([("dicesum_supplied.h", &*supplied)]);
    files.extend(headers.map(|(name, text)| (format!("dicesum_headers/{name}"), text.into())));
    let entry = job.entry();
    let driver = driver.replace("DICESUM_CALL", &entry.map(call).unwrap_or_default());
    files.push((format!("dicesum_driver.{extension}"), driver));
    files.push(("dicesum_stack.c".into(), include_str!("../../drivers/stack.c").into()));

    let has_entry = u8::from(entry.is_some());
    let returns_array = u8::from(entry.is_some_and(|entry| returns_pointer(job, entry)));
    let extras = match job.goal {
        Goal::Alone => "-fsyntax-only",
        _ if cfg!(windows) => "-Wl,--stack,268435456",
        _ => "-fstack-clash-protection dicesum_stack.c",
    };
    // Try with what online judges supply, then without: it can clash with the file's own names.
    // So can the functions that clang knows with no header, such as `index`.
    let attempt = |supplies: u8| {
        let known = if supplies == 0 { "-fno-builtin" } else { "" };
        let flags = split(&format!(
            "{dialect} -O2 -w -fwrapv {SAFE_FORMS} -DONLINE_JUDGE -DDICESUM_SUPPLIES={supplies} \
             -DDICESUM_HAS_ENTRY={has_entry} -DDICESUM_RETURNS_ARRAY={returns_array} \
             {known} {extras} {units} -o {EXECUTABLE} -lm -pthread"
        ));
        Recipe::native(job, files.clone(), [flags, folders.clone()].concat())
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
    format!("{receiver}{}({})", function.name, entry.argument_names().join(", "))
}

fn returns_pointer(job: &Job, entry: &Entry) -> bool {
    has(&job.source.code[..entry.function.span.start], r"\*\s*\z")
}
