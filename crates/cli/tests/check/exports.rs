//! Who is who in an export, and what is unpacked from it.

use std::fs;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::grade::{RIGHT, WRONG};
use super::{Desk, text};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The name and the id of each student in a folder of files with these `names`.
fn students(names: &[&str]) -> Vec<String> {
    let desk = Desk::new();
    names.iter().for_each(|name| desk.hand_in(name, "print(1)"));
    // With no Python on the PATH, nothing is run.
    assert!(desk.dicesum_grade("class").env("PATH", "").output().unwrap().status.success());
    desk.marks(&[0, 10])
}

#[test]
fn names_that_only_look_like_an_export_are_never_merged() {
    for names in [
        &["hw_3_2023001_alice", "hw_3_2023002_bob"][..],
        &["blatt_3_101_an", "blatt_3_102_bo"],
        &["hw_3_101_an", "hw_3_102_bo", "lab_2_103_cy"],
    ] {
        let files = Vec::from_iter(names.iter().map(|name| format!("{name}.py")));
        let found = students(&Vec::from_iter(files.iter().map(String::as_str)));
        assert_eq!(found, Vec::from_iter(names.iter().map(|name| format!("{name}|"))));
    }
    assert_eq!(students(&["li.py", "li.js", "wu.py", "wu.pdf"]), ["li.js|", "li.py|", "wu|"]);
}

#[test]
fn each_course_system_gives_its_students_and_their_ids() {
    let anonymous = [
        "anon_Ab3dE_7_a.py",
        "anon_Ab3dE_8_b.pdf",
        "LATE_anon_91234_9_a.py",
        "anon_x7YzQ_text.html",
    ];
    assert_eq!(students(&anonymous), ["anon_91234|91234", "anon_Ab3dE|Ab3dE", "anon_x7YzQ|x7YzQ"]);
    let blackboard = [
        "Lab_3_1_al1_attempt_2026-03-01-10-00-00.txt",
        "Lab_3_1_al1_attempt_2026-03-01-10-00-00_a.py",
        "Lab_3_1_bo2_attempt_2026-03-01-10-00-00_a.py",
    ];
    assert_eq!(students(&blackboard), ["al1|al1", "bo2|bo2"]);
    let brightspace = [
        "101-77 - Ann Lee-Wu - Mar 1, 2026 1030 PM - a.py",
        "101-77 - Ann Lee-Wu - Mar 2, 2026 900 AM - a.py",
        "102-77 - Bo Li - Mar 1, 2026 1030 PM/a.py",
        "index.html",
    ];
    assert_eq!(students(&brightspace), ["Ann Lee-Wu|101", "Bo Li|102"]);
}

#[test]
fn an_exports_metadata_names_its_students_and_is_not_one() {
    let desk = Desk::new();
    let metadata = "submission_7:\n  :submitters:\n  - :name: =Ann\n    :sid: '0042'\n";
    desk.hand_in("export/submission_metadata.yml", metadata);
    desk.hand_in("export/submission_7/a.pdf", "");
    desk.hand_in("export/submission_8/a.pdf", "");
    assert!(desk.grade().status.success());
    assert_eq!(desk.marks(&[0, 10]), ["'=Ann|0042", "submission_8|"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_text_stay_apart_and_links_lead_nowhere() {
    use std::os::unix::ffi::OsStrExt;

    let desk = Desk::new();
    desk.hand_in("../answers.rs", RIGHT);
    desk.hand_in("cy/notes.txt", "");
    let class = desk.0.path().join("class");
    for name in [b"\xCD\xF5.pdf", b"\xC0\xEE.pdf"] {
        fs::write(class.join(std::ffi::OsStr::from_bytes(name)), "").unwrap();
    }
    for link in ["bo.rs", "cy/a.rs"] {
        std::os::unix::fs::symlink(desk.0.path().join("answers.rs"), class.join(link)).unwrap();
    }
    assert!(desk.grade().status.success());
    assert_eq!(desk.marks(&[0, 6]), ["%C0%EE|review", "%CD%F5|review", "bo|review", "cy|review"]);
    assert!(desk.marks(&[8])[3].contains("it is a link to elsewhere"));
}

#[test]
fn a_zip_is_graded_with_the_zips_and_the_online_text_in_it() {
    let desk = Desk::new();
    let typed = format!(
        "<p>{}</p>",
        RIGHT.replace('<', "&lt;").replace('>', "&gt;").replace(" {", "<br>&nbsp;{")
    );
    let deep = (0..4).fold(RIGHT.as_bytes().to_vec(), |inner, _| zip(&[("in.zip", &inner)]));
    let export = zip(&[
        (
            "Ann_1_assignsubmission_file/work.zip",
            &zip(&[("../../../escaped.rs", WRONG.as_bytes())]),
        ),
        ("Bo_2_assignsubmission_onlinetext/onlinetext.html", typed.as_bytes()),
        ("Cy_3_assignsubmission_file/deep.zip", &deep),
        ("Di_4_assignsubmission_file/broken.zip", b"PK"),
    ]);
    fs::write(desk.0.path().join("export.zip"), export).unwrap();
    let temporary = desk.0.path().join("a/b/c/d");
    fs::create_dir_all(&temporary).unwrap();
    let output = desk.dicesum_grade("export.zip").env("TMPDIR", &temporary).output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
    assert_eq!(desk.marks(&[0, 6]), ["Ann|no", "Bo|yes", "Cy|review", "Di|review"]);
    assert!(desk.marks(&[8])[2].contains("inside 3 other zips"));
    for (folder, entries) in temporary.ancestors().zip([0, 1, 1, 1]) {
        assert_eq!(fs::read_dir(folder).unwrap().count(), entries);
    }
}

#[test]
fn an_export_inside_a_class_is_not_marked_as_one_student() {
    let desk = Desk::new();
    let right = RIGHT.as_bytes();
    desk.hand_in("monday.zip", zip(&[("leeann_12_34_a.rs", right), ("libo_13_35_a.rs", right)]));
    desk.hand_in("friday/Cy_3_assignsubmission_file/a.rs", right);
    desk.hand_in("friday/Di_4_assignsubmission_file/a.rs", right);
    desk.hand_in("2026-17 - Ed - hw1.rs", right);
    assert!(desk.grade().status.success());
    assert_eq!(desk.marks(&[0, 6]), ["Ed|yes", "friday|review", "monday|review"]);
    assert!(desk.marks(&[8])[2].contains("several students"));
}

#[test]
fn a_zip_that_claims_too_much_is_refused_before_it_is_unpacked() {
    let desk = Desk::new();
    let mut bomb = zip(&[("ann.py", b"")]);
    // The size once unpacked is 24 bytes into the entry in the zip's directory.
    let size = bomb.windows(4).position(|it| it == b"PK\x01\x02").unwrap() + 24;
    bomb[size..size + 4].copy_from_slice(&3_000_000_000_u32.to_le_bytes());
    fs::write(desk.0.path().join("export.zip"), &bomb).unwrap();
    let output = desk.dicesum_grade("export.zip").output().unwrap();
    assert!(output.status.code() == Some(2) && text(&output.stderr).contains("over 2000 MB"));

    desk.hand_in("ann.zip", &bomb);
    assert!(desk.grade().status.success());
    assert!(desk.marks(&[8])[0].contains("over 100 MB"));
}
