use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::run::{BINARY, Outcome, run};

const GARDEN: &str = "4\n5 3 2 2\n1 2 3 3\n2 1 8 7\n3 5 3 2\n";
/// The sum is free, and 65 is the least.
const MAGIC: &str = "5\n0 24 1 8 15\n23 5 0 14 16\n4 6 13 20 0\n10 0 19 21 3\n11 18 25 0 9\n";
const FLIP: &str = "3\n1 1 0\n0 0 0\n0 0 0\n1\n2 1 3 1\n";

/// Runs `check` in a new folder that holds `files`.
fn check(arguments: &str, files: &[(&str, &str)], piped: &str) -> (Outcome, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(BINARY);
    (run(command.arg("check").args(arguments.split(' ')).current_dir(&folder), piped), folder)
}

#[track_caller]
fn assert_verdict(task: &str, input: &str, output: &str, verdict: &str) {
    let (outcome, _) = check(&format!("{task} in -"), &[("in", input)], output);
    let status = i32::from(verdict.starts_with("wrong"));
    assert_eq!((outcome.status, outcome.output.trim_end()), (Some(status), verdict));
}

#[test]
fn a_garden_gets_its_first_fault() {
    for (output, verdict) in [
        ("\u{feff} 1\t2\r\n0 3", "right: the first plan of the least total, 6"),
        (
            "2 0 1 3",
            "wrong: this is the column for each row; the task wants the row for each column",
        ),
        ("0 1 2 3", "wrong: this plan costs 17, but 1 2 0 3 costs 6"),
        ("2 3 1 4", "wrong: these rows count from 1; the task counts from 0"),
        ("1 2 1 3", "wrong: columns 0 and 2 both get row 1"),
        ("1 2 0 -1", "wrong: column 3 gets row -1, but rows run from 0 to 3"),
        ("6", "wrong: line 1, column 2: found the end of the input, expected the row for column 1"),
        ("1, 2, 0, 3", "wrong: line 1, column 1: found `1,`, expected the row for column 0"),
    ] {
        assert_verdict("garden", GARDEN, output, verdict);
    }
    let tied = "3  9 0 0  0 9 0  0 0 9";
    assert_verdict("garden", tied, "2 0 1", "wrong: optimal, but 1 2 0 comes first");
}

#[test]
fn any_magic_square_passes_and_nothing_else() {
    let raised = |by: i64| {
        let mut blanks = [17, 7, 22, 12, 2].into_iter().map(|value| (value + by).to_string());
        let filled = |word: &str| if word == "0" { blanks.next().unwrap() } else { word.into() };
        MAGIC.split_whitespace().skip(1).map(filled).collect::<Vec<_>>().join(" ")
    };
    for (output, verdict) in [
        (raised(0), "right: a magic square with the sum 65"),
        (raised(10_i64.pow(18) - 22), "right: a magic square with the sum 1000000000000000043"),
        (raised(1), "wrong: 3 stands twice, at row 4, column 5 and at row 5, column 4"),
        (raised(-2), "wrong: row 5, column 4 holds 0, but values run from 1 to 10^18"),
        (
            raised(10_i64.pow(18) - 21),
            "wrong: row 3, column 5 holds 1000000000000000001, but values run from 1 to 10^18",
        ),
        (raised(0).replace("24", "42"), "wrong: row 1, column 2 is given as 24, but holds 42"),
        (raised(0).replace("22", "32"), "wrong: row 1 adds up to 65, but row 3 to 75"),
    ] {
        assert_verdict("magic", MAGIC, &output, verdict);
    }
    let empty = "3  0 0 0  0 0 0  0 0 0";
    for (output, line) in [
        ("7 2 6  9 5 1  4 3 8", "column 1 to 20"),
        ("9 5 1  2 7 6  4 3 8", "the main diagonal to 24"),
        ("2 9 4  6 1 8  7 5 3", "the main diagonal to 6"),
        ("4 9 2  8 1 6  3 5 7", "the main diagonal to 12"),
        ("5 1 9  7 6 2  3 8 4", "the anti-diagonal to 18"),
    ] {
        assert_verdict("magic", empty, output, &format!("wrong: row 1 adds up to 15, but {line}"));
    }
}

#[test]
fn a_misread_flip_is_named() {
    assert_verdict("flip", FLIP, "1 0 1 \n0 0 0 \n0 0 0 \n", "right: every cell is right");
    assert_verdict("flip", FLIP, "1 0 1  0 0 1  0 0 0", "wrong: x = 3, y = 2 holds 1, not 0");
    for (output, hint) in [
        ("0 1 0  1 1 1  1 1 1", "(the first of 9 wrong cells): every cell is inverted"),
        ("1 1 0  1 0 0  1 0 0", "x and y swapped"),
        ("1 0 0  0 0 0  1 0 0", "the grid is transposed"),
        ("101 000 000", "found `101`, expected 0 or 1 for x = 1, y = 1"),
        ("1 0 1  0 0 0  0 0 0  0", "after 3 × 3 numbers"),
    ] {
        let (outcome, _) = check("flip in -", &[("in", FLIP)], output);
        assert!(outcome.status == Some(1) && outcome.output.contains(hint), "{outcome:?}");
    }
}

const FILES: &[(&str, &str)] = &[
    ("in", GARDEN),
    ("right", "1 2 0 3\n"),
    ("wrong", "0 1 2 3\n"),
    ("junk", "1 2 x\n"),
    ("empty", ""),
    ("impossible", "2\n0 1\n2 0\n"),
];

#[test]
fn each_protocol_has_its_statuses() {
    for (arguments, statuses) in [
        ("garden in right", [0, 0, 0]),
        ("garden in right right", [0, 0, 0]),
        ("garden in right empty", [0, 0, 0]),
        ("garden in wrong right", [1, 0, 1]),
        ("garden in junk right", [1, 0, 2]),
        ("garden in empty", [1, 0, 2]),
        ("garden in missing", [2, 2, 2]),
        ("garden in .", [2, 2, 3]),
        ("garden junk right", [2, 2, 3]),
        ("garden missing right", [2, 2, 3]),
        ("garden in right wrong", [2, 2, 3]),
        ("garden in right junk", [2, 2, 3]),
        ("garden in", [2, 2, 3]),
        ("garden - -", [2, 2, 3]),
        ("magic impossible right", [2, 2, 3]),
    ] {
        let status =
            |protocol| check(&format!("{arguments} --protocol {protocol}"), FILES, "").0.status;
        assert_eq!(["plain", "sio2", "testlib"].map(status), statuses.map(Some), "{arguments}");
    }
}

#[test]
fn each_protocol_has_its_place_for_the_comment() {
    let fault = "this plan costs 17, but 1 2 0 3 costs 6";
    let sio2 = |output| check(&format!("--protocol sio2 garden in {output} right"), FILES, "").0;
    assert_eq!(sio2("wrong").answer(), format!("WRONG\n{fault}\n"));
    assert_eq!(sio2("right").answer(), "OK\nthe first plan of the least total, 6\n");
    let (testlib, _) = check("--protocol testlib garden in wrong right", FILES, "");
    testlib.assert_fails(1, &format!("wrong answer {fault}"));

    for (output, status, comment) in
        [("1 2 0 3", 42, "least total"), ("0 1 2 3", 43, fault), ("x", 43, "found `x`")]
    {
        let (outcome, folder) = check("--protocol kattis garden in right .", FILES, output);
        let message = fs::read_to_string(folder.path().join("judgemessage.txt")).unwrap();
        assert!(outcome.status == Some(status) && message.contains(comment), "{outcome:?}");
    }
    let kattis = |files| check(&format!("--protocol kattis garden {files}"), FILES, "1 2 0 3").0;
    kattis("junk right .").assert_fails(2, "junk: line 1, column 5: found `x`");
    kattis("in wrong .").assert_fails(2, "wrong: the model answer is wrong: this plan costs 17");
    kattis("in right nowhere").assert_fails(2, "judgemessage.txt: ");
    kattis("in right").assert_fails(2, "expected INPUT ANSWER FEEDBACK_DIR");
}

#[test]
fn a_closed_pipe_does_not_acquit() {
    let (_, folder) = check("garden in right", FILES, "");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(BINARY);
    command.args(["check", "garden", "in", "wrong"]).current_dir(&folder).stdout(writer);
    assert_eq!(command.status().unwrap().code(), Some(1));
}
