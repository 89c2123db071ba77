//! A task's input may break its lines anywhere. Where it has a row a line, a row's fault is told there.

use crate::run::rabatka;

#[test]
fn any_row_that_is_short_or_long_is_blamed_on_its_own_line() {
    for (task, input) in [
        ("garden", "3\n1 2 3\n4 5 6\n7 8 9\n"),
        ("flip", "3\n1 0 1\n0 1 0\n1 1 1\n1\n1 1 2 2\n"),
        ("magic", "3\n2 7 6\n9 0 1\n4 3 8\n"),
        ("flip", "3\n1 0 1\n0 1 0\n1 1 1\n3\n1 1 2 2\n2 2 3 3\n1 2 3 3\n"),
    ] {
        let lines: Vec<&str> = input.lines().collect();
        for (at, row) in lines.iter().enumerate().filter(|(_, line)| line.len() > 1) {
            for changed in [&row[2..], &format!("{row} 1")] {
                for line_end in ["\n", "\r\n"] {
                    let mut lines = lines.clone();
                    lines[at] = changed;
                    let outcome = rabatka(&[task], lines.join(line_end) + line_end);
                    outcome.assert_fails(2, &format!(": line {}, column ", at + 1));
                }
            }
        }
    }
}

#[test]
fn lines_that_are_no_rows_are_not_blamed() {
    rabatka(&["garden"], "3\n1 2\n3\n4 5 6\n7 x 9\n")
        .assert_fails(2, "line 5, column 3: found `x`");
    rabatka(&["garden"], "3\n1 2\n3 4\n5 6\n7 8\n")
        .assert_fails(2, "line 5, column 4: found the end of the input");
}

#[test]
fn an_impossible_square_has_the_sums_that_disagree() {
    for (square, sums) in [
        (
            "0 7 6\n9 0 1\n4 2 0\n",
            "only the same cell, but the given values add up to 9 in column 2 and 10 in row 2",
        ),
        (
            "0 1 5\n2 0 6\n4 7 0\n",
            "add up to 0 in the main diagonal and 25 in those 3 rows, so 2 times the sum would be 25",
        ),
    ] {
        rabatka(&["magic"], square).assert_fails(1, sums);
    }
}
