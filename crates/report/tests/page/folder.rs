//! What is written, replaced and left alone in a report's folder.

use std::fs;

use dicesum_report::WriteError;
use dicesum_report::results::Results;
use tempfile::tempdir;

use crate::made_up::{results, whole_run, write_report};

#[test]
fn every_link_leads_to_a_file_and_every_chart_is_linked() {
    let folder = tempdir().unwrap();
    let page = fs::read_to_string(write_report(folder.path(), &whole_run()).unwrap()).unwrap();
    let links =
        page.split("<a ").skip(1).filter_map(|tag| tag.split_once("href=\"")?.1.split('"').next());
    let mut charts = 0;
    for link in links {
        match link.strip_prefix('#') {
            Some(id) => assert!(page.contains(&format!(" id=\"{id}\"")), "{link}"),
            None if link == "../playground.html" => {}
            None => assert!(folder.path().join(link).is_file(), "{link}"),
        }
        charts += usize::from(link.starts_with("charts/"));
    }
    assert!(charts > 20);
    assert_eq!(fs::read_dir(folder.path().join("charts")).unwrap().count(), charts);
    assert_eq!(Results::read(&folder.path().join("results.json")).unwrap(), whole_run());
}

#[test]
fn criterion_is_linked_only_where_its_pages_are() {
    let folder = tempdir().unwrap();
    let is_linked = || {
        let page = write_report(folder.path(), &results(&[])).unwrap();
        fs::read_to_string(page).unwrap().contains("href=\"criterion/index.html\"")
    };
    assert!(!is_linked());
    fs::create_dir(folder.path().join("criterion")).unwrap();
    fs::write(folder.path().join("criterion/index.html"), "").unwrap();
    assert!(is_linked());
}

#[test]
fn stale_charts_go_and_the_users_files_stay() {
    let folder = tempdir().unwrap();
    let charts = folder.path().join("charts");
    write_report(folder.path(), &whole_run()).unwrap();
    fs::copy(charts.join("time-float.svg"), charts.join("for-monday.svg")).unwrap();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();

    write_report(folder.path(), &results(&[])).unwrap();

    assert!(charts.join("for-monday.svg").exists() && !charts.join("time-float.svg").exists());
    assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
}

#[test]
fn a_file_that_is_not_ours_is_never_overwritten() {
    for name in ["index.html", "results.json", "results.csv", "charts/time-float.svg"] {
        let folder = tempdir().unwrap();
        fs::create_dir(folder.path().join("charts")).unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();

        let error = write_report(folder.path(), &whole_run()).unwrap_err();

        assert!(matches!(error, WriteError::InTheWay(path) if path.ends_with(name)));
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "mine");
    }
}

#[test]
fn a_failed_write_leaves_the_old_report() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    write_report(folder.path(), &whole_run()).unwrap();
    let names = ["index.html", "results.json", "charts/time-float.svg"];
    let before = names.map(read);
    fs::remove_file(folder.path().join("results.csv")).unwrap();
    fs::create_dir(folder.path().join("results.csv")).unwrap();

    let mut shorter = whole_run();
    shorter.by_dice.truncate(2);
    write_report(folder.path(), &shorter).unwrap_err();

    assert!(names.map(read) == before);
}
