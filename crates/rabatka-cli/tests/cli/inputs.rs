//! `validate` and `generate`.

use std::fs;

use crate::run::{Outcome, project_file, rabatka};

fn words(arguments: &str, input: &str) -> Outcome {
    rabatka(&arguments.split(' ').collect::<Vec<_>>(), input)
}

#[test]
fn an_input_past_a_limit_is_invalid() {
    for (task, input, message) in [
        ("garden", "36", "line 1, column 1: found `36`, expected the size from 1 to 35"),
        ("garden", "1\n1001", "line 2, column 1: found `1001`, expected a cost from 0 to 1000"),
        ("garden", "1\n-1", "found `-1`"),
        ("garden", "1\n1 1", "line 2, column 3: found `1`, expected the end of the input"),
        ("magic", "1\n0", "expected the size from 2 to 1000"),
        ("magic", "1001", "expected the size from 2 to 1000"),
        ("magic", "3\n1000000001", "expected a value from 0 to 1000000000"),
        ("magic", "3  0 7 0  9 5 1  4 3 0", "row 1, column 3: found a second blank in row 1"),
        ("magic", "3  0 7 6  0 5 1  4 3 0", "row 2, column 1: found a second blank in column 1"),
        ("magic", "3  0 7 6  9 5 1  4 3 0", "row 2: found no blank"),
        ("magic", "2  0 1  2 0  3", "found `3`, expected the end of the input"),
        ("flip", "1001", "expected the size from 1 to 1000"),
        ("flip", "1 2", "expected a cell from 0 to 1"),
        ("flip", "1 0 0", "expected the number of rectangles from 1 to 1000000"),
        ("flip", "1 0 1000001", "expected the number of rectangles from 1 to 1000000"),
        ("flip", "2  0 0 0 0  1  2 1 1 2", "found `1`, expected x2 from 2 to 2"),
        ("flip", "2  0 0 0 0  1  1 1 1 3", "found `3`, expected y2 from 1 to 2"),
        ("flip", "2  0 0 0 0  2  1 1 1 1", "found the end of the input, expected x1"),
    ] {
        rabatka(&["validate", task], input).assert_fails(2, message);
    }
    words("validate magic", "2  0 1  2 0").assert_fails(1, "no magic square fits");
}

#[test]
fn the_layout_counts_only_on_request() {
    let strict = |input| words("validate garden --layout", input);
    assert_eq!(strict("2\n0 10\n3 4\n").answer(), "standard input: a valid garden input\n");
    for (input, message) in [
        ("2\n1 2\n3 4", "line 3, column 4: found the end of the input, expected a line feed"),
        ("2\r\n1 2\r\n3 4\r\n", "line 1, column 2: found a carriage return"),
        ("2\n1  2\n3 4\n", "line 2, column 3: found a space"),
        ("2\n1\t2\n3 4\n", "line 2, column 2: found a tab"),
        ("2\n1 2 \n3 4\n", "line 2, column 5: found the end of the line"),
        ("2\n1 2\n3 4\n\n", "line 4, column 1: found the end of the line"),
        ("2\n1 02\n3 4\n", "line 2, column 4: found a digit after a leading zero"),
        ("2\n1 +2\n3 4\n", "line 2, column 3: found a character other than"),
        ("2\n1 2 3\n4 \n", "line 2, column 5: found `3`, expected a cost on line 3"),
    ] {
        words("validate garden", input).answer();
        strict(input).assert_fails(2, message);
    }
}

#[test]
fn what_cannot_exist_is_refused_with_the_reason() {
    for (arguments, reason) in [
        ("magic --size 2", "no magic square has order 2: a + b = a + c"),
        ("magic --size 3 --kind free-sum", "no pattern of blanks has exactly one on each diagonal"),
        ("garden --size 32 --kind overflow", "at least 33: fewer costs cannot add up to 32,768"),
        ("garden --size 36", "sizes from 1 to 35, not 36"),
        ("flip --size 0", "sizes from 1 to 1000, not 0"),
        ("flip --size 3 --flips 1000001", "from 1 to 1000000 flips"),
        ("garden --size 3 --flips 2", "a garden input has no flips"),
        ("flip --size 3 --kind ties", "flip has no kind `ties`; its kinds are random, unsymmetric"),
        ("flip", "--size <N>"),
        ("flip --size 3 --suite tests", "cannot be used with"),
    ] {
        words(&format!("generate {arguments}"), "").assert_fails(2, reason);
    }
}

#[test]
fn a_suite_runs_from_the_example_to_the_largest() {
    for (task, largest) in [("garden", 35), ("magic", 1000), ("flip", 1000)] {
        let folder = tempfile::tempdir().unwrap();
        let suite = folder.path().join("new/suite");
        rabatka(&["generate", task, "--seed", "5", "--suite", suite.to_str().unwrap()], "")
            .answer();
        let mut files: Vec<_> =
            fs::read_dir(suite).unwrap().map(|file| file.unwrap().path()).collect();
        files.sort();
        let text = |index: usize| fs::read_to_string(&files[index]).unwrap();

        let example = project_file(&format!("cases/tasks/{task}-example.in"));
        assert_eq!(text(0), fs::read_to_string(&example).unwrap());
        assert_eq!(text(1), fs::read_to_string(example.with_extension("out")).unwrap());
        for index in (0..files.len()).step_by(2) {
            rabatka(&["validate", task, "--layout"], text(index)).answer();
            assert!(rabatka(&[task], text(index)).answer() == text(index + 1));
        }
        let name = files[files.len() - 2].file_stem().unwrap().to_str().unwrap();
        let kind = name[task.len() + 4..].strip_suffix(&format!("-{largest}")).unwrap();
        let again = words(&format!("generate {task} --size {largest} --seed 5 --kind {kind}"), "");
        assert!(again.answer() == text(files.len() - 2));
    }
}
