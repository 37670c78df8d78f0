//! Which of a student's other files a source file needs.

use super::Source;
use super::outline::{has, has_word, regex};

/// Files that are imported by the name of their folder.
const STANDS_FOR_FOLDER: [&str; 3] = ["__init__", "mod", "index"];

impl Source {
    /// Those of `all` that it imports, or whose names it uses, and so on from those.
    pub(crate) fn parts<'a>(&self, all: &'a [Self]) -> Vec<&'a Self> {
        let (mut parts, mut imports) = (Vec::<&Self>::new(), self.import_lines());
        let mut others = Vec::from_iter(
            all.iter()
                .filter(|other| other.name != self.name && other.language.is_kin(self.language))
                .map(|other| (other, (other.language.declares)(other))),
        );
        let mut declared = (self.language.declares)(self);
        loop {
            let uses = |name: &str| parts.iter().chain([&self]).any(|it| has_word(&it.code, name));
            // A file that declares one of the same names again is another version, not a part.
            let supplies = |names: &[&str]| {
                names.iter().any(|&name| uses(name))
                    && !names.iter().any(|it| declared.contains(it))
            };
            let next = others.iter().position(|(other, names)| {
                self.is_named_in(&imports, &other.name) || supplies(names)
            });
            let Some((part, names)) = next.map(|index| others.remove(index)) else { return parts };
            declared.extend(names);
            imports += &part.import_lines();
            parts.push(part);
        }
    }

    /// Whether it imports the file with this `name`.
    pub(crate) fn imports(&self, name: &str) -> bool {
        self.is_named_in(&self.import_lines(), name)
    }

    pub(crate) fn is_header(&self) -> bool {
        has(&self.name, r"(?i)\.h(pp)?$")
    }

    /// The text of each line that imports something. In Go that can be a string alone.
    fn import_lines(&self) -> String {
        let import = regex(r#"(?m)^.*\b(import|from|require|include|mod)\b.*$|^[ \t]*" *"$"#);
        import.find_iter(&self.code).flat_map(|line| [&self.text[line.range()], "\n"]).collect()
    }

    /// Whether `imports` name the file `name`, in the way that this language would: by each of its
    /// folders and its stem, by its folders alone in Go, and by its whole file name in C.
    fn is_named_in(&self, imports: &str, name: &str) -> bool {
        let mut path = Vec::from_iter(name.strip_prefix(self.folder()).unwrap_or(name).split('/'));
        let file = path.pop().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        match self.language.name {
            "Java" => return false,
            "C" | "C++" => path = vec![file],
            "Go" => {}
            _ if STANDS_FOR_FOLDER.contains(&stem) && !path.is_empty() => {}
            _ => path.push(stem),
        }
        !path.is_empty() && path.iter().all(|part| has_word(imports, part))
    }
}
