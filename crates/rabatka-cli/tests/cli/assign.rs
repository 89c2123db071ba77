use serde_json::Value;

use crate::run::{project_file, rabatka};

fn json(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(
        &rabatka(&[&["assign", "--format", "json"], arguments].concat(), input).answer(),
    )
    .unwrap()
}

#[test]
fn every_case_gives_its_answer() {
    let cases: Vec<Value> =
        serde_json::from_slice(&std::fs::read(project_file("cases/assignment.json")).unwrap())
            .unwrap();
    for case in &cases {
        let rows = case["costs"].as_array().unwrap();
        let cell =
            |cost: &Value| if cost.is_null() { "inf ".to_string() } else { format!("{cost} ") };
        let text: String = rows
            .iter()
            .map(|row| row.as_array().unwrap().iter().map(cell).collect::<String>() + "\n")
            .collect();
        let flag = |option: &str| match case.get(option)? {
            Value::Bool(_) => Some(format!("--{option}")),
            value => Some(format!("--{option}={}", value.to_string().trim_matches(['[', ']']))),
        };
        let flags: Vec<String> =
            ["maximize", "partial", "limit", "capacity"].into_iter().filter_map(flag).collect();
        let flags: &[&str] = &flags.iter().map(String::as_str).collect::<Vec<_>>();
        let expected = case.get("columns_when_read_as_text").unwrap_or(&case["columns"]);
        if expected.is_null() {
            rabatka(&["assign"], text).assert_fails(1, "no full assignment exists");
            continue;
        }
        let mut columns = vec![Value::Null; rows.len()];
        for pair in json(flags, &text)["pairs"].as_array().unwrap() {
            columns[pair["row"].as_u64().unwrap() as usize] = pair["column"].clone();
        }
        assert_eq!(&Value::from(columns), expected, "{}", case["name"]);
    }
}

#[test]
fn each_format_is_as_documented() {
    let printed = |arguments: &[&str]| {
        rabatka(&[&["assign"], arguments].concat(), "9 4.5\n9 9\n1 9\n").answer()
    };
    assert_eq!(printed(&[]), "row,column,cost\n0,1,4.5\n2,0,1\n");
    assert_eq!(
        printed(&["--format", "json"]),
        r#"{"total": 5.5, "pairs": [{"row": 0, "column": 1, "cost": 4.5}, {"row": 2, "column": 0, "cost": 1}], "unmatched_rows": [1], "unmatched_columns": []}"#.to_string() + "\n"
    );
    assert!(printed(&["--format", "table"]).ends_with("Total: 5.5\nUnmatched rows: 1\n"));
}

#[test]
fn totals_are_exact() {
    for (input, total) in [
        ("0.1 9\n9 0.2", "0.3"),
        ("9223372036854775807 inf\ninf 9223372036854775807", "18446744073709551614"),
        ("18446744073709551615 inf\ninf 0.5", "18446744073709551615.5"),
        ("1e40 inf\ninf -1e-5", "9999999999999999999999999999999999999999.99999"),
        ("0", "0"),
    ] {
        assert_eq!(json(&[], input)["total"].to_string(), total);
    }
}

#[test]
fn a_size_may_be_followed_by_any_wrapping() {
    let expected = json(&[], "4 1\n2 7");
    for input in
        ["2\n4 1 2 7", "\u{feff}\r\n2\r\n4\r\n\r\n1\t2\r\n7\r\n", "4 1\r2 7\r", "\n\n 4\t1 \n\n2 7"]
    {
        assert_eq!(json(&[], input), expected);
    }
}

#[test]
fn infinity_forbids_in_both_directions() {
    assert_eq!(json(&["--maximize"], "inf 1\n2 -inf")["total"], 3);
    rabatka(&["assign"], "1 -inf\n1 2").assert_fails(2, "line 1, column 3: found `-inf`");
    rabatka(&["assign"], "1 inf inf\n2 inf inf\n1 2 3")
        .assert_fails(1, "rows 0 and 1 can only take column 0");
}

#[test]
fn malformed_input_is_named_by_line_and_column() {
    for (input, message) in [
        ("", "line 1, column 1: found the end of the input"),
        ("1 2 3\n4 5\n6 7 8", "line 2, column 4: found the end of the line, expected 3 costs"),
        ("1 2\n3 4 5", "line 2, column 5: found `5`, expected only 2 costs"),
        ("1 2\n3 nan", "line 2, column 3: found `nan`"),
        (
            "3\n1\n2",
            "line 3, column 2: found the end of the input, expected 9 costs for the size 3",
        ),
        ("1\n1\n2", "line 3, column 1: found `2`, expected the end of the input"),
        ("1.5\n2", "line 1, column 1: found `1.5`, expected a size"),
        ("20000\n1", "line 2, column 2: found the end of the input"),
        ("1 1e999999999", "line 1, column 3: found `1e999999999`, expected a number of at most"),
    ] {
        rabatka(&["assign"], input).assert_fails(2, message);
    }
}
