use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::run::{BINARY, Outcome, rabatka, run};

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
        (
            "6",
            "wrong: line 1, column 2: found the end of the input, expected the row for column 1: 4 numbers are due, and the output has 1",
        ),
        ("1, 2, 0, 3", "wrong: line 1, column 1: found `1,`, expected the row for column 0"),
    ] {
        assert_verdict("garden", GARDEN, output, verdict);
    }
    let tied = "3  9 0 0  0 9 0  0 0 9";
    let rule = "of the cheapest lists, the task wants the lexicographically smallest";
    assert_verdict(
        "garden",
        tied,
        "2 0 1",
        &format!("wrong: optimal, but 1 2 0 comes first: {rule}"),
    );
}

#[test]
fn any_optimum_accepts_every_cheapest_plan_and_no_other() {
    let files = [("in", "3  2 1 1  1 2 1  1 1 2"), ("other", "2 0 1")];
    for plan in ["0 1 2", "0 2 1", "1 0 2", "1 2 0", "2 0 1", "2 1 0", "1 0 0"] {
        let (outcome, _) = check("garden --any-optimum in - other", &files, plan);
        let status = i32::from(!["1 2 0", "2 0 1"].contains(&plan));
        assert_eq!(outcome.status, Some(status), "{plan}: {outcome:?}");
    }
    check("flip --any-optimum in other", &files, "").0.assert_fails(2, "only the garden");
}

#[test]
fn a_short_output_is_told_how_many_numbers_are_due() {
    for (task, input, output, told) in [
        ("garden", "1 7", "", "1 number is due, and the output has 0"),
        ("magic", MAGIC, "17 24 1 8 15", "25 numbers are due, and the output has 5"),
        ("flip", FLIP, "1 0 1  0 0 0  0 0", "9 numbers are due, and the output has 8"),
    ] {
        let (outcome, _) = check(&format!("{task} in -"), &[("in", input)], output);
        assert!(outcome.status == Some(1) && outcome.output.contains(told), "{outcome:?}");
    }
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
    ("blank", "\u{feff} \r\n\t\n"),
    ("markup", "<é&\">"),
    ("impossible", "2\n0 1\n2 0\n"),
];

#[test]
fn each_protocol_has_its_statuses() {
    for (arguments, statuses) in [
        ("garden in right", [0, 0, 0]),
        ("garden in right right", [0, 0, 0]),
        ("garden in right empty", [0, 0, 0]),
        ("garden in right blank", [0, 0, 0]),
        ("garden in wrong right", [1, 0, 1]),
        ("garden in junk right", [1, 0, 2]),
        ("garden in empty", [1, 0, 2]),
        ("garden in missing", [2, 3, 2]),
        ("garden in .", [2, 3, 3]),
        ("garden junk right", [2, 3, 3]),
        ("garden missing right", [2, 3, 3]),
        ("garden in right wrong", [2, 3, 3]),
        ("garden in right junk", [2, 3, 3]),
        ("garden in", [2, 3, 3]),
        ("garden in right --unknown", [2, 3, 3]),
        ("orchard in right", [2, 3, 3]),
        ("garden in right right report more", [2, 3, 3]),
        ("garden in right right report", [2, 3, 0]),
        ("garden in right right nowhere/report", [2, 3, 3]),
        ("garden in right right -appes", [2, 3, 3]),
        ("garden in wrong right --testset tests --group 2", [1, 0, 1]),
        ("garden - -", [2, 3, 3]),
        ("magic impossible right", [2, 3, 3]),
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
fn testlib_gets_its_report() {
    let report = |files: &str| {
        let (outcome, folder) = check(&format!("--protocol=testlib garden {files}"), FILES, "");
        (outcome.status.unwrap(), fs::read_to_string(folder.path().join("report")).unwrap())
    };
    let fault = "this plan costs 17, but 1 2 0 3 costs 6";
    assert_eq!(report("--testset tests in wrong right report"), (1, fault.into()));
    for (files, status, result) in [
        ("in right right report -appes", 0, r#""accepted">the first plan"#),
        ("in wrong right report -APPES --group 1", 1, r#""wrong-answer">this plan costs 17"#),
        (
            "in markup right report -appes",
            2,
            r#""presentation-error">line 1, column 1: found `&#60;&#233;&#38;&#34;&#62;`"#,
        ),
        ("in right wrong report -appes", 3, r#""fail">wrong: the model answer is wrong"#),
    ] {
        let (found, xml) = report(files);
        assert_eq!(found, status, "{xml}");
        assert!(xml.starts_with("<?xml ") && xml.ends_with("</result>\n"), "{xml}");
        assert!(xml.contains(&format!("<result outcome = {result}")), "{xml}");
    }
}

#[test]
fn kattis_may_append_flags() {
    let files = [("in", "2  1 1  1 1"), ("answer", "0 1")];
    for (flags, status) in [
        ("case_sensitive float_tolerance 1e-6", 43),
        ("-x --limit -1 --group", 43),
        ("space_change_sensitive --any-optimum", 42),
    ] {
        let (outcome, _) =
            check(&format!("--protocol kattis garden in answer ./ {flags}"), &files, "1 0");
        assert_eq!(outcome.status, Some(status), "{flags}: {outcome:?}");
    }
}

#[test]
fn validate_answers_to_kattis() {
    let validate = |task, input| rabatka(&["validate", "--protocol", "kattis", task], input);
    assert_eq!(validate("garden", GARDEN).status, Some(42));
    validate("garden", "1\n1001\n").assert_fails(43, "found `1001`");
    validate("magic", "2\n0 1\n2 0\n").assert_fails(43, "no magic square");
    rabatka(&["validate", "--protocol", "kattis", "flip", "nowhere"], "")
        .assert_fails(2, "nowhere");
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
