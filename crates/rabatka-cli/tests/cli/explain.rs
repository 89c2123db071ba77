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
