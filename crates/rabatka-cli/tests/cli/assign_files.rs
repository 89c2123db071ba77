//! The files that `assign` writes.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::run::{BINARY, Outcome, run};

fn assign_in(folder: &Path, arguments: &[&str], input: &str) -> Outcome {
    run(Command::new(BINARY).current_dir(folder).arg("assign").args(arguments), input)
}

#[test]
fn the_extension_chooses_the_format_and_a_formula_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    for (name, expected) in [
        ("plan.csv", "row,column,cost\n'=SUM(A1),\"Bar, \"\"new\"\"\",-1\n"),
        (
            "PLAN.JSON",
            r#"{"total": -1, "pairs": [{"row": "=SUM(A1)", "column": "Bar, \"new\"", "cost": -1}]"#,
        ),
    ] {
        assert_eq!(
            assign_in(folder.path(), &["-o", name], "Name,\"Bar, \"\"new\"\"\"\n=SUM(A1),-1")
                .answer(),
            ""
        );
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().starts_with(expected));
    }
}

#[test]
fn a_failed_run_leaves_every_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["plan.csv", "plan.svg", "table.csv"];
    names.iter().for_each(|name| fs::write(folder.path().join(name), "1,2").unwrap());
    for (arguments, input, status, message) in [
        (&["-o", "plan.csv", "--picture", "plan.svg"][..], "1 x", 2, "found `x`"),
        (&["-o", "plan.csv", "--picture", "plan.svg"], "- -", 1, "no full assignment"),
        (&["-o", "plan.csv", "--picture", "missing/plan.svg"], "1 2", 2, "missing/plan.svg"),
        (&["-o", "missing/plan.csv", "--picture", "plan.svg"], "1 2", 2, "missing/plan.csv"),
        (&["table.csv", "-o", "./table.csv"], "", 2, "this is the input"),
    ] {
        assign_in(folder.path(), arguments, input).assert_fails(status, message);
        assert!(names.iter().all(|name| fs::read(folder.path().join(name)).unwrap() == b"1,2"));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), names.len());
    }
}

#[test]
fn the_picture_marks_each_pair_and_escapes_names() {
    let folder = tempfile::tempdir().unwrap();
    assign_in(folder.path(), &["--picture", "plan.svg"], "Name,R&D,Bar\n<b>,1,\nOla,5,2").answer();
    let svg = fs::read_to_string(folder.path().join("plan.svg")).unwrap();
    assert_eq!(svg.matches("<title>").count(), 2);
    for part in
        ["<title>&lt;b&gt;, R&amp;D: 1</title>", ">Ola</text>", "2 pairs, total 3", "forbidden"]
    {
        assert!(svg.contains(part), "{part}");
    }
}
