//! The rules file, and the same inside a workbook.

use std::fs;

use tempfile::TempDir;

use crate::run::{assign_in as assign, folder_with};

const FORM: &str = "Name,Kid,Want,Else\nA,Ola,Bar,Door\nB,Jan,Bar,Till\nC,Ewa,Door,Bar\nD,Igor,Till,Bar\n\nPrepared by,Maja\n";
const FLAGS: &str = "--layout choices --name-column B --cost-columns C:D --last-row 5 --limits jobs.csv \
    --fix Jan=Till --demand Igor=0 --minimum 0,1,0 --ties lottery --seed 18446744073709551615";
const RULES: &str = r#"version = 1
minimum = [
    "Bar=0",
    "Door=1",
    "Till=0",
]
demand = "Igor=0"
fix = "Jan=Till"
ties = "lottery"
seed = "18446744073709551615"
layout = "choices"
name-column = "Kid"
cost-columns = "Want,Else"
keep-strays = true
leave-out = "Prepared by"

[limits]
"Bar" = { capacity = 1 }
"Door" = { capacity = 2 }
"Till" = { capacity = 1 }
"#;
const PLAN: &str = "row,column,cost\nOla,Bar,1\nJan,Till,2\nEwa,Door,1\n";

fn folder() -> TempDir {
    folder_with(&[("jobs.csv", "Job,Max\nBar,1\nDoor,2\nTill,1\n"), ("rules.toml", RULES)])
}

#[test]
fn saved_rules_go_by_names_and_give_the_same_plan() {
    let folder = folder();
    assert_eq!(assign(&folder, &format!("{FLAGS} --save-rules saved.toml"), FORM).answer(), PLAN);
    assert_eq!(fs::read_to_string(folder.path().join("saved.toml")).unwrap(), RULES);
    assign(&folder, &format!("{FLAGS} -o plan.xlsx"), FORM).answer();
    fs::remove_file(folder.path().join("jobs.csv")).unwrap();
    for file in ["saved.toml", "plan.xlsx"] {
        assert_eq!(assign(&folder, &format!("--rules {file}"), FORM).answer(), PLAN, "{file}");
    }
}

#[test]
fn rules_outlast_a_table_that_has_changed() {
    let later =
        "Class,Kid,Want,Else\n1,Ola,Bar,Door\n1,Ewa,Door,Bar\n2,Zofia,Till,Door\n2,Piotr,Door,\n";
    let outcome = assign(&folder(), "--rules rules.toml", later);
    for name in ["Jan", "Igor"] {
        assert!(
            outcome.message.contains(&format!("The rules about {name} are passed over")),
            "{outcome:?}"
        );
    }
    assert_eq!(
        outcome.answer(),
        "row,column,cost\nOla,Bar,1\nEwa,Door,1\nZofia,Till,1\nPiotr,Door,1\n"
    );
    assign(&folder(), "--rules rules.toml --fix Maja=Bar", later)
        .assert_fails(2, "no row \"Maja\"");
}

#[test]
fn flags_override_the_file_and_each_other() {
    let plan = |flags| assign(&folder(), flags, FORM).answer();
    assert!(plan("--rules rules.toml --demand Igor=1 --ties order").contains("Igor,Bar,2"));
    assert!(
        plan("--rules rules.toml --cost-columns Else,Want --demand Ewa=0 --minimum 0")
            .contains("Ola,Door,1")
    );
    assert_eq!(plan("--rules rules.toml --capacity 0 --capacity 3 --seed 1 --seed 2"), PLAN);
}

#[test]
fn a_fault_in_the_rules_names_its_line() {
    let folder = folder();
    for (rules, message) in [
        (
            "version = 1\n\nunlistd = 4",
            "line 3: there is no key `unlistd`; the nearest is `unlisted`",
        ),
        ("version = 1\nlayout = \"circle\"", "line 2: `layout`: unknown variant"),
        ("version = 1\nties = [\"name\", \"order\"]", "line 2: `ties` takes one value"),
        ("version = 1\n[limits]\nBar = { capcity = 1 }", "the nearest is `capacity`"),
        ("version = 1\n[limits]\nBar = -1", "must be whole numbers"),
        ("version = 1\npartial = tru", "line 2: "),
        ("version = 2", "this release reads version 1"),
        ("partial = true", "`version = 1`"),
    ] {
        fs::write(folder.path().join("typed.toml"), rules).unwrap();
        assign(&folder, "--rules typed.toml", "1 2\n3 4").assert_fails(2, message);
    }
}

#[test]
fn no_input_is_replaced_by_rules_or_rules_by_a_plan() {
    let folder = folder();
    assign(&folder, "--limits jobs.csv --save-rules jobs.csv", FORM)
        .assert_fails(2, "a file of their own");
    assign(&folder, "--rules rules.toml -o rules.toml --format csv", FORM)
        .assert_fails(2, "this is the input");
}
