use std::fs;
use std::process::Command;

use crate::run::{BINARY, project_file, rabatka, run};

#[test]
fn every_case_gives_its_answer_however_it_is_saved() {
    let mut count = 0;
    for entry in fs::read_dir(project_file("cases/tasks")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "in") {
            let task = path.file_name().unwrap().to_str().unwrap().split('-').next().unwrap();
            let (input, expected) = (
                fs::read_to_string(&path).unwrap(),
                fs::read_to_string(path.with_extension("out")).unwrap(),
            );
            assert_eq!(rabatka(&[task, path.to_str().unwrap()], "").answer(), expected);
            let windows =
                format!("\u{feff}{}", input.replace('\n', " \r\n\r\n").replace(' ', "\t"));
            assert_eq!(rabatka(&[task, "-"], windows).answer(), expected);
            assert_eq!(rabatka(&[task], input.replace('\n', " ").trim_end()).answer(), expected);
            count += 1;
        }
    }
    assert_eq!(count, 12);
}

#[test]
fn malformed_input_is_named_by_line_and_column() {
    for (task, input, message) in [
        (
            "garden",
            "",
            "standard input: line 1, column 1: found the end of the input, expected the size",
        ),
        ("garden", "0\n", "line 1, column 1: found `0`, expected the size"),
        (
            "garden",
            "2\n1 2\n3\n",
            "line 3, column 2: found the end of the line after 1 number, expected 2",
        ),
        ("garden", "2\r\n1 2\r\n3 x\r\n", "line 3, column 3: found `x`"),
        ("garden", "1\n1.5", "line 2, column 1: found `1.5`"),
        ("garden", "1\n9223372036854775808", "at most 64 bits"),
        ("garden", "1\n5\n6\n", "line 3, column 1: found `6`, expected the end of the input"),
        ("garden", "20000\n1 2", "line 2, column 4: found the end of the input"),
        ("garden", "1\n\u{1b}[2J", "found `\\u{1b}[2J`"),
        ("magic", "20000\n1", "found the end of the input"),
        ("magic", "3\n0 7 6\n9 -1 1\n4 3 0", "line 3, column 3: found `-1`"),
        ("magic", "2\n0 1\n1 0 9", "line 3, column 5: found `9`"),
        ("flip", "2000000000\n1", "found the end of the input"),
        (
            "flip",
            "2\n0 1\n2 0\n0",
            "line 3, column 1: found `2`, expected a cell of the grid: 0 or 1",
        ),
        ("flip", "2\n0 1 1 0\n1\n2 1 1 2", "line 4, column 5: found `1`, expected x2 from 2 to 2"),
        ("flip", "2\n0 1 1 0\n1\n1 2 2 1", "not be reversed"),
        ("flip", "2\n0 1 1 0\n1\n1 1 2 3", "line 4, column 7: found `3`, expected y2 from 1 to 2"),
        ("flip", "2\n0 1 1 0\n1\n0 1 2 2", "line 4, column 1: found `0`"),
        ("flip", "1\n0\n999999999999\n1 1 1 1", "line 4, column 8: found the end of the input"),
        ("flip", "1\n0\n0\n1 1 1 1", "after 0 rectangles"),
    ] {
        rabatka(&[task], input).assert_fails(2, message);
    }
    rabatka(&["garden"], b"\xff\xfe1\0\n\0").assert_fails(2, "UTF-16");
    rabatka(&["garden", "missing.txt"], "").assert_fails(2, "missing.txt: ");
}

#[test]
fn an_impossible_square_is_status_one() {
    rabatka(&["magic"], "2\n0 1\n2 0").assert_fails(1, "no magic square fits: ");
}

#[test]
fn a_garden_past_the_limits_keeps_the_rule() {
    assert_eq!(rabatka(&["garden"], "3  5000 0 -1  5000 5000 -1  0 0 5000").answer(), "2 0 1\n");
}

#[cfg(target_os = "linux")]
mod at_their_largest {
    use super::*;

    fn square(size: usize, cell: impl Fn(usize, usize) -> usize) -> String {
        let line = |row| {
            (0..size).map(|column| cell(row, column).to_string()).collect::<Vec<_>>().join(" ")
                + "\n"
        };
        (0..size).map(line).collect()
    }

    /// Half is for the data. The rest is left for the code, which is far larger in a test build.
    fn assert_fits_in_32_mb(task: &str, input: &str, expected: &str) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, input).unwrap();
        for (source, piped) in [(file.path().to_str().unwrap(), ""), ("-", input)] {
            let capped = ["-c", r#"ulimit -d 16384 && exec "$@""#, "sh", BINARY, task, source];
            assert!(run(Command::new("sh").args(capped), piped).answer() == expected);
        }
    }

    #[test]
    fn garden() {
        let expected =
            (0..35).rev().map(|row| row.to_string()).collect::<Vec<_>>().join(" ") + "\n";
        assert_fits_in_32_mb(
            "garden",
            &format!(
                "35\n{}",
                square(35, |row, column| 500 + row * column - 17 * (row + column) / 2)
            ),
            &expected,
        );
    }

    /// The values are spread up to 10⁹, which is the case that needs a sorted copy.
    #[test]
    fn magic() {
        let value = |row: usize, column: usize| {
            let place = 1000 * row + column;
            let mirrored = row % 4 == column % 4 || row % 4 + column % 4 == 3;
            1000 * if mirrored { 1_000_000 - place } else { place + 1 }
        };
        let puzzle = square(1000, |row, column| if row == column { 0 } else { value(row, column) });
        assert_fits_in_32_mb("magic", &format!("1000\n{puzzle}"), &square(1000, value));
    }

    #[test]
    fn flip() {
        let grid = square(1000, |row, column| row * column % 2);
        let flips = "100 200 1000 1000\n".repeat(999_999) + "1 1 1000 1000\n";
        let expected =
            square(1000, |row, column| (row * column + usize::from(row < 199 || column < 99)) % 2);
        assert_fits_in_32_mb("flip", &format!("1000\n{grid}1000000\n{flips}"), &expected);
    }
}
