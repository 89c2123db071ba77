use crate::run::rabatka;

/// The explanation, which must leave the output and the status as they are, and be short.
#[track_caller]
fn explained(arguments: &[&str], input: &str) -> String {
    let plain = rabatka(arguments, input);
    let explained = rabatka(&[arguments, &["--explain"]].concat(), input);
    assert!((explained.status, &explained.output) == (plain.status, &plain.output));
    assert!(explained.message.lines().count() <= 45, "{}", explained.message);
    explained.message
}

#[track_caller]
fn assert_says(explanation: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(explanation.contains(phrase), "{phrase:?} is not in:\n{explanation}");
    }
}

fn generated(task: &str, size: &str, kind: &str) -> String {
    rabatka(&["generate", task, "--size", size, "--kind", kind], "").answer()
}

#[test]
fn a_garden_shows_what_was_skipped_undone_and_kept() {
    assert_says(
        &explained(&["garden"], "3  0 0 9  0 9 9  9 9 0"),
        &[
            "from below by 0.",
            "column 0, row 0 (cost 0): tried, 0 spent + 9 to come = 9 > 0, undone",
            "column 0, row 1 (cost 0): tried, 0 spent + 0 to come = 0, kept",
            "The total is 0: 3 cells kept, 1 undone, 0 skipped.",
        ],
    );
    assert_says(
        &explained(&["garden"], "2  5 1  2 9"),
        &["column 0, row 0 (cost 5): skipped, the bound would be at least 6", "The total is 3"],
    );
    let large = explained(&["garden"], &generated("garden", "35", "dead-ends"));
    assert_says(&large, &["… and 594 more steps", "35 cells kept, 595 undone"]);
    assert_says(&explained(&["garden"], "1 -7"), &["assignment engine", "The total is -7."]);
}

#[test]
fn a_square_shows_what_fixes_its_sum() {
    assert_says(
        &explained(&["magic"], "3  0 7 6  9 0 1  4 3 0"),
        &[
            "3 blanks in the main diagonal, so it fixes the sum",
            "0 + 3 × S − 30 = S, so S = 15",
            "row 2: row 2, column 2 is 15 − 10 = 5",
        ],
    );
    assert_says(
        &explained(&["magic"], "3  2 0 6  0 5 1  4 3 0"),
        &["no blank in the anti-diagonal, so it fixes the sum: S = 15"],
    );
    assert_says(
        &explained(&["magic"], "3  0 7 6  9 0 1  4 2 0"),
        &["no whole S", "no magic square"],
    );
    let large = explained(&["magic"], &generated("magic", "200", "no-full-line"));
    assert_says(&large, &["… and 188 more blanks"]);
}

#[test]
fn a_free_sum_shows_its_collisions() {
    let input = "5  0 24 1 8 15  23 5 0 14 16  4 6 13 20 0  10 0 19 21 3  11 18 25 0 9";
    assert_says(
        &explained(&["magic"], input),
        &[
            "The sum is free",
            "The blank at row 5, column 4 is S − 63, so S is at least 64.",
            "S = 64 fails: row 5, column 4 would be 1, which is given at row 1, column 3",
            "After 1 colliding sum, S = 65 is the least that works",
            "row 1, column 1 is 17",
        ],
    );
    let large = explained(&["magic"], &generated("magic", "200", "free-sum"));
    assert_says(&large, &["colliding sums", "… and 188 more blanks"]);
}

#[test]
fn other_squares_show_how_far_single_lines_go() {
    let puzzle = "2 7 _\n_ _ _\n_ _ _\n";
    assert_says(
        &explained(&["magic", "--normal"], puzzle),
        &["1 to 9 evenly, so S = 15", "row 1, column 3 is 15 − 9 = 6", "settles the 6 blanks left"],
    );
    assert_says(&explained(&["magic"], puzzle), &["no one line gives S", "solver's square has S"]);
    assert_says(&explained(&["magic", "--sum", "9"], puzzle), &["= 0\nNo cell may hold that."]);
    assert_says(&explained(&["magic", "--normal", "--count"], puzzle), &["S = 15"]);
    assert_says(&explained(&["magic", "--empty", "50"], ""), &["classical construction"]);
}

#[test]
fn a_flip_shows_its_corners() {
    assert_says(
        &explained(
            &["flip", "--rectangular"],
            "4 3  0 0 0 0  0 0 0 0  0 0 0 0  2  2 1 3 2  1 2 4 2",
        ),
        &[
            "flip 1, `2 1 3 2`: toggles (2, 1) (4, 1) (2, 3) (4, 3)\n",
            "flip 2, `1 2 4 2`: toggles (1, 2) (1, 3); 2 fall outside the grid\n",
        ],
    );
    let large = explained(&["flip"], &generated("flip", "100", "random"));
    assert_says(&large, &["… and 9988 more flips", "After 10000 flips"]);
}

#[test]
fn a_small_grid_is_shown_after_each_flip() {
    let input = rabatka(&["generate", "flip", "--size", "5", "--flips", "14"], "").answer();
    let lines: Vec<&str> = input.lines().collect();
    let explanation = rabatka(&["flip", "--explain"], &input).message;
    let rows: Vec<&str> =
        explanation.lines().filter_map(|line| line.strip_prefix("    ")).collect();
    assert_eq!(rows.len(), 5 * 13, "{explanation}");
    for (flips, grid) in rows.chunks(5).enumerate() {
        let so_far = format!("{} {flips} {}", lines[..6].join(" "), lines[7..7 + flips].join(" "));
        let shown: String = grid.iter().map(|row| format!("{}\n", &row[..9])).collect();
        assert_eq!(shown, rabatka(&["flip"], so_far).answer(), "after {flips} flips");
    }
    let marked = explained(&["flip", "--rectangular"], "3 2  0 0 1  0 0 0  1  2 1 3 1");
    assert_says(&marked, &["    0 1 0     . # #\n    0 0 0     . . .\n"]);
}
