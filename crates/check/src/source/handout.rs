//! Knows the programs that the lab hands out, whatever has been done to their names and comments.

use std::collections::HashMap;

use super::Source;
use super::outline::regex;

/// Each file in `docs/lab`, and its fingerprint. A test keeps them in step.
const HANDOUTS: [(&str, u64); 11] = [
    ("buggy/Counts.java", 0x31C3_4263_12D3_4433),
    ("buggy/counts.py", 0xF156_6923_9990_F97C),
    ("buggy/divide_last.py", 0x0D52_BC23_E74B_02F7),
    ("buggy/ratios.cpp", 0x6CF1_3CF1_5955_451D),
    ("buggy/ratios.py", 0x8F0B_1E11_ED5F_5AFD),
    ("buggy/two_rows.py", 0xF865_12E5_64E1_E7F7),
    ("mystery/a.py", 0xD247_2FB6_5E20_2E07),
    ("mystery/b.py", 0x3EA7_7F93_3119_2A26),
    ("mystery/c.py", 0x0EA4_E31F_7B92_D4A3),
    ("starter/fourier.py", 0x28F9_4233_D782_C780),
    ("starter/mine.py", 0x9D1E_AB88_0173_C94D),
];

impl Source {
    /// The handout that it is a copy of.
    pub(crate) fn handout(&self) -> Option<&'static str> {
        let fingerprint = self.fingerprint();
        HANDOUTS.iter().find(|handout| handout.1 == fingerprint).map(|handout| handout.0)
    }

    /// The FNV-1a hash of its code without spaces or strings, with each name replaced by the order
    /// in which it first appears.
    pub(super) fn fingerprint(&self) -> u64 {
        let (token, mut seen) = (regex(r#"NAME|[^\s"]"#), HashMap::new());
        let tokens = token.find_iter(&self.code).map(|token| match token.as_str() {
            name if name.starts_with(|first: char| first.is_alphabetic() || first == '_') => {
                let next = seen.len();
                format!("#{} ", seen.entry(name).or_insert(next))
            }
            other => format!("{other} "),
        });
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        tokens.flat_map(String::into_bytes).fold(0xCBF2_9CE4_8422_2325, step)
    }
}
