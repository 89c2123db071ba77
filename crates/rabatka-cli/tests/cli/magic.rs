use std::collections::HashSet;
use std::fs;

use crate::run::rabatka;

const LO_SHU: &str = "2 7 6\n9 5 1\n4 3 8\n";

pub fn numbers(text: &str) -> Vec<usize> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[track_caller]
pub fn assert_normal(cells: &[usize], order: usize) {
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    assert!(sorted.into_iter().eq(1..=order * order));
    let lines = (0..order).flat_map(|line| [(line * order, 1), (line, order)]);
    for (start, step) in lines.chain([(0, order + 1), (order - 1, order - 1)]) {
        let sum: usize = (0..order).map(|index| cells[start + index * step]).sum();
        assert_eq!(sum, order * (order * order + 1) / 2);
    }
}

#[test]
fn a_square_is_read_however_it_is_typed() {
    for input in [
        "2 7 _\n. 5 ?\n0 3 __\n",
        "3\n2 7 _\n. 5 ?\n0 3 _",
        "3 2 7 _\n. 5 ?\n0 3 _",
        "2,7,\n,5,\n,,\n",
        "3\n2, 7, _\n?, 5, .\n0, 0, 0\n\n",
        "\u{feff}2;7;\r\n;\"5\";\"\"\r\n;;\r\n",
        "2\t7\t\n\t5\t\n\t\t\n",
        "\n  2  7  0\r  0  5  0\r\r  0  0  0\r",
    ] {
        assert_eq!(rabatka(&["magic"], input).answer(), LO_SHU, "{input:?}");
    }
    assert_eq!(rabatka(&["magic", "--sum", "7"], "_").answer(), "7\n");
}

#[test]
fn a_large_square_is_read_however_it_is_typed() {
    let square = rabatka(&["magic", "--empty", "300"], "").answer();
    assert_normal(&numbers(&square), 300);
    let with_blank =
        |mark: &str| format!("{}{mark}\n", square.trim_end().trim_end_matches(char::is_numeric));
    let wrapped = |cells: &[&str]| cells.join(" ") + "\n";
    let sized = format!("300\n{}", with_blank("?"));
    for input in [
        with_blank("_"),
        with_blank("").replace(' ', ","),
        with_blank("").replace(' ', "\t"),
        sized.split_whitespace().collect::<Vec<_>>().chunks(10).map(wrapped).collect(),
        sized.replace('\n', " "),
        sized,
    ] {
        assert!(rabatka(&["magic"], input).answer() == square);
    }
}

#[test]
fn a_malformed_square_is_named_by_line_and_column() {
    for (input, message) in [
        ("", "line 1, column 1: found the end of the input, expected the size"),
        // Nine numbers, but a size line and a missing cell rather than a square of order 3.
        ("3\n0 7 6\n9 0 1\n4 3", "line 4, column 4: found the end of the input"),
        ("3 0 7 6 9 0 1 4 3", "line 1, column 18: found the end of the input"),
        ("2 7 6\n9 5\n4 3 8", "line 2, column 4: found the end of the line, expected cell 3 of 3"),
        ("2 7 6\n9 5 1 1\n4 3 8", "line 2, column 7: found `1`, expected the end of a row of 3"),
        ("2,7,6\n9,5,1\n", "line 2, column 6: found the end of the input, expected row 3 of 3"),
        (
            "1,2\n3,4\n5,6",
            "line 3, column 1: found `5`, expected the end of the input after 2 rows",
        ),
        ("2,7,6\n9, x,1\n,,", "line 2, column 4: found `x`, expected a value from 1 to 10^18"),
        ("3\n0 7 6\n9 1,5 1\n4 3 0", "line 3, column 3: found `1,5`"),
        ("2;7;6\n9;5,0;1\n;;", "line 2, column 3: found `5,0`"),
        ("_ 1000000000000000001\n_ _", "line 1, column 3: found `1000000000000000001`"),
        ("20000\n1,2", "line 2, column 4: found the end of the line"),
    ] {
        rabatka(&["magic"], input).assert_fails(2, message);
    }
    rabatka(&["magic"], b"\xff\xfe1\0,\x002\0").assert_fails(2, "UTF-16");
}

#[test]
fn a_clue_list_is_a_normal_square() {
    let csplib = |input: &str| rabatka(&["magic", "--from", "csplib"], input);
    assert_eq!(csplib("3 3\n1 1 2\n1 2 7\n1 1 2\n").answer(), LO_SHU);
    csplib("3 1\n1 1 10").assert_fails(1, "values run from 1 to 9");
    csplib("3 2\n1 1 2\n1 1 4").assert_fails(2, "line 3, column 5: found `4`, expected 2, which");
    csplib("3 1\n4 1 2")
        .assert_fails(2, "line 2, column 1: found `4`, expected a row, from 1 to 3");
    csplib("3 2\n1 1 2").assert_fails(2, "found the end of the input");
    csplib("2000000000 0").assert_fails(2, "expected the order, from 1 to 2000");
}

#[test]
fn completions_are_counted_and_listed() {
    assert_eq!(rabatka(&["magic", "--normal", "--count"], "2 7 _\n_ _ _\n_ _ _").answer(), "1\n");
    assert_eq!(rabatka(&["magic", "--empty", "4", "--normal", "--count"], "").answer(), "7040\n");
    let all = rabatka(&["magic", "--empty", "3", "--sum", "15", "--all"], "").answer();
    let squares: HashSet<Vec<usize>> = all.split("\n\n").map(numbers).collect();
    assert_eq!(squares.len(), 8);
    squares.iter().for_each(|square| assert_normal(square, 3));

    let none = rabatka(&["magic", "--empty", "2", "--normal", "--count"], "");
    assert_eq!((none.status, none.output.as_str()), (Some(1), "0\n"));
    rabatka(&["magic", "--empty", "2", "--all"], "")
        .assert_fails(1, "order 2: no magic square fits");
    rabatka(&["magic", "--count"], "2 _ _\n_ _ _\n_ _ _").assert_fails(2, "give --sum or --normal");
}

#[test]
fn the_time_limit_is_status_three_with_no_partial_answer() {
    for mode in ["--count", "--all"] {
        let arguments = ["magic", "--empty", "6", "--normal", "--time-limit", "0.01", mode];
        rabatka(&arguments, "").assert_fails(3, "--time-limit of 0.01 s reached");
    }
    rabatka(&["magic", "--time-limit", "0"], "").assert_fails(2, "seconds above 0");
    assert_eq!(rabatka(&["magic", "--time-limit", "inf"], "2,7,\n,5,\n,,").answer(), LO_SHU);
}

/// Pinned, so that a machine on which the search takes another path fails.
#[test]
fn a_seed_gives_the_same_square_everywhere() {
    let square =
        |seed: &str| rabatka(&["magic", "--from", "csplib", "--seed", seed], "5 1  1 2 3").answer();
    assert_eq!(
        square("7"),
        "25 3 15 8 14\n18 6 17 2 22\n1 21 10 24 9\n5 23 19 11 7\n16 12 4 20 13\n"
    );
    assert_ne!(square("8"), square("7"));
}

#[test]
fn the_picture_marks_the_filled_cells_and_the_sum() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("square.svg");
    let arguments = ["magic", "--picture", path.to_str().unwrap()];
    assert_eq!(rabatka(&arguments, "2,7,\n,5,\n,,").answer(), LO_SHU);
    let picture = fs::read_to_string(&path).unwrap();
    assert_eq!(picture.matches(">15</text>").count(), 8);
    for value in 1..=9 {
        let text = picture.lines().find(|line| line.ends_with(&format!(">{value}</text>")));
        assert_eq!(text.unwrap().contains("bold"), [2, 7, 5].contains(&value));
    }
    rabatka(&arguments, "_ _\n_ _").assert_fails(1, "no magic square fits");
    assert_eq!(fs::read_to_string(&path).unwrap(), picture);
}
