//! Capacities where their owners keep them: beside the table, in the jobs' names, and as ranges.

use crate::forms::{after_advice, assign};
use crate::run::{assign_in, folder_with};

const FORM: &str = "Name,1st choice,2nd choice\nOla,Bar,Door\nJan,Bar,Door\nEwa,Door,Bar\n";
const GRID: &str = "Name,Bar,Door\nOla,10,25\nJan,11,40\nEwa,30,12\n";
const PLAN: &str = "Ewa=Door Jan=Bar Ola=Bar";

#[test]
fn limits_may_stand_on_the_sheet_of_the_table() {
    let limits = "Post,Places\nBar,2\nDoor,1\n";
    let beside = "Name,1st choice,2nd choice,,Post,Places\nOla,Bar,Door,,Bar,2\nJan,Bar,Door,,Door,1\nEwa,Door,Bar,,,\n";
    for (table, cells) in [
        (format!("{FORM}\n{limits}"), "A6:B8"),
        (format!("{GRID}\nBar,2\nDoor,1\n"), "A6:B7"),
        (format!("{limits}\n{FORM}"), "A1:B3"),
        (format!("{FORM}{limits}"), "A5:B7"),
        (beside.into(), "E1:F3"),
        (beside.replace(",,", ","), "D1:E3"),
    ] {
        let answer = format!("If they do, pass --limits {cells}");
        assert_eq!(after_advice("", &table, &[&answer]), PLAN, "{table}");
        let without = after_advice("--capacity 1 --partial", &table, &["no bearing"]);
        assert_eq!(without.matches('=').count(), 2, "{table}");
    }
    assign("--limits H1:I3", FORM).assert_fails(2, "--limits: the cells H1:I3 are empty");
}

#[test]
fn the_last_lines_of_a_list_are_no_limits() {
    let pairs = "person,job,cost\nOla,Bar,1\nOla,Door,5\n\nJan,Bar,2\nJan,Door,3\n";
    assert_eq!(after_advice("", pairs, &[]), "Jan=Door Ola=Bar");
    let poll = "person,job,available\nOla,Bar,0\nOla,Door,1\n\nJan,Bar,1\nJan,Door,1\n\nEwa,Bar,0\nEwa,Till,1\n";
    assert_eq!(after_advice("", poll, &["1 allows a pair"]), "Ewa=Till Jan=Bar Ola=Door");
}

#[test]
fn capacities_may_stand_in_the_names() {
    let named = |text: &str, [bar, door]: [&str; 2]| text.replace("Bar", bar).replace("Door", door);
    for names in [["Bar (max 2)", "Door (max 1)"], ["Bar [2 seats]", "Door [1-1]"]] {
        for table in [FORM, GRID] {
            let plan = after_advice("", &named(table, names), &["If it is, pass"]);
            assert_eq!(plan, named(PLAN, names));
        }
    }
    let rooms = named(GRID, ["Bar (101)", "Door (102)"]);
    assert!(assign("", &rooms).message.lines().nth(1).unwrap().contains("part of the name"));
    assert_eq!(after_advice("", &rooms, &["part of the name"]), "Ewa=Door (102) Ola=Bar (101)");
    let shifts = named(GRID, ["Shift (1)", "Shift (2)"]);
    assert_eq!(after_advice("", &shifts, &[]), "Ewa=Shift (2) Ola=Shift (1)");
    assign("--places-in-names keep", named(GRID, ["Bar (2)", "Door"]))
        .assert_fails(2, "`Door` has no capacity in its name");
}

#[test]
fn a_range_is_a_minimum_and_a_capacity() {
    let plan = "row,column,cost\nOla,Door,25\nJan,Bar,11\nEwa,Door,12\n";
    let folder = folder_with(&[("limits.csv", "Post,Size\nBar,0-2\nDoor,2 to 3\n")]);
    assert_eq!(assign_in(&folder, "--limits limits.csv", GRID).answer(), plan);
    assert_eq!(assign_in(&folder, "", &format!("{GRID}capacity,2,2-3\n")).answer(), plan);
    assign("", format!("{GRID}capacity,2,3-2\n")).assert_fails(2, "(cell C5)");
}

#[test]
fn a_capacity_without_a_number_is_a_question() {
    for open in ["", "no limit"] {
        let folder = folder_with(&[("limits.csv", &format!("Post,Max\nBar,{open}\nDoor,3\n"))]);
        let run = |flags: &str| assign_in(&folder, &format!("--limits limits.csv {flags}"), FORM);
        run("").assert_fails(2, "If such a job takes so many people, pass --default-capacity N");
        assert_eq!(run("--default-capacity 2").answer().matches("Bar").count(), 2);
        assert_eq!(run("--default-capacity 0").answer().matches("Door").count(), 3);
    }
    let grid = format!("{GRID}capacity,,3\n");
    assert_eq!(after_advice("", &grid, &["does not run"]), "Ewa=Door Jan=Door Ola=Door");
}

#[test]
fn a_column_of_capacities_turns_with_its_table() {
    let turned = "Project,Capacity,Ola,Jan,Ewa\nBar,2,1,1,2\nDoor,1,2,3,1\nTill,1,3,2,3\n";
    assert_eq!(after_advice("", turned, &["each column is a person"]), PLAN);
}

#[test]
fn a_row_of_counts_needs_no_name() {
    assert_eq!(after_advice("", &format!("{GRID},2,1\n"), &["at most so many"]), PLAN);
    let plan = after_advice("", &format!("{GRID},2,1\n"), &["it is a person", "is somebody"]);
    assert!(plan.contains("row 5="), "{plan}");
}

#[test]
fn counts_above_the_header_are_no_title() {
    assert_eq!(after_advice("", &format!("capacity,2,1\n\n{GRID}"), &[]), PLAN);
    assert_eq!(after_advice("", &format!(",2,1\n{GRID}"), &["at most so many"]), PLAN);
    let rooms = assign("", format!("Room,114,20\n\n{GRID}")).message;
    assert!(rooms.lines().nth(1).unwrap().ends_with("--leave-out 1"), "{rooms}");
}
