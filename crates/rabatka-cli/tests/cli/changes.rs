//! Who must be told, against an earlier plan in each of its forms.

use crate::run::{assign_in as assign, folder_with};

/// Maja finds no place, and Igor has withdrawn.
const MONDAY: &str = "Name,Bar,Door,Till,demand\nOla,1,2,3,1\nJan,2,1,3,1\nEwa,3,2,1,1\nMaja,3,3,3,1\nIgor,1,2,3,0\nAda,3,3,3,1\n";
/// Ola has gone, Igor is back, Ewa can no longer do Till, and Iga is new.
const TUESDAY: &str =
    "Name,Bar,Door,Till\nJan,2,1,3\nEwa,1,2,\nMaja,3,3,1\nIgor,3,3,3\nAda,3,3,3\nIga,3,3,3\n";
const HEADER: &str = "person,change,from,to\n";

#[test]
fn every_form_of_a_plan_tells_who_has_moved_joined_or_left() {
    let whole =
        "Ewa,moved,Till,Bar\nMaja,moved,,Till\nIgor,joined,,\nIga,joined,,\nOla,left,Bar,\n";
    // These forms do not name those who had no place.
    let bare = "Ewa,moved,Till,Bar\nMaja,joined,,Till\nOla,left,Bar,\n";
    for (written, changes) in [
        ("plan.xlsx", whole),
        ("plan.json", whole),
        ("plan.csv --by person", whole),
        ("plan.json --by person", whole),
        ("plan.csv", bare),
        ("plan.csv --by job", bare),
        ("plan.json --by job", bare),
    ] {
        let (folder, plan) = (folder_with(&[]), written.split(' ').next().unwrap());
        assign(&folder, &format!("--minimize -o {written}"), MONDAY).answer();
        for flag in ["--keep", "--prefer"] {
            let told = assign(&folder, &format!("--minimize {flag} {plan} --by change"), TUESDAY);
            assert_eq!(told.answer(), format!("{HEADER}{changes}"), "{flag} {written}");
        }
        let again = assign(&folder, &format!("--minimize --keep {plan} --by change"), MONDAY);
        assert!(again.message.ends_with("Nobody has moved, joined or left.\n"), "{written}");
        assert!(!again.message.contains("disagrees"), "{}", again.message);
        assert_eq!(again.answer(), HEADER);
    }
}

#[test]
fn the_report_names_them_too() {
    let folder = folder_with(&[]);
    assign(&folder, "--minimize -o plan.xlsx", MONDAY).answer();
    let report = assign(&folder, "--minimize --keep plan.xlsx --demand Jan=0", TUESDAY).message;
    let told = "Joined: Igor (Door), Iga (no place).\nLeft: Jan (Door), Ola (Bar).\n";
    assert!(
        report.ends_with(&format!("Moved: Ewa (Till to Bar), Maja (no place to Till).\n{told}")),
        "{report}"
    );
}

#[test]
fn with_periods_a_change_has_the_whole_timetable() {
    let table = "Name,1st choice,2nd choice\nOla,Bar,Door\nJan,Door,Bar\n";
    for written in ["plan.xlsx", "plan.csv --by person", "plan.json --by person"] {
        let (folder, plan) = (folder_with(&[]), written.split(' ').next().unwrap());
        let flags = "--periods Mon,Tue --capacity 2 --fix Ola=Bar~(Mon)";
        assign(&folder, &format!("{flags} --fix Jan=Bar~(Mon) -o {written}"), table).answer();
        let told = assign(
            &folder,
            &format!("{flags} --fix Jan=Bar~(Tue) --keep {plan} --by change"),
            table,
        );
        assert_eq!(
            told.answer(),
            format!("{HEADER}Jan,moved,Bar (Mon); Door (Tue),Door (Mon); Bar (Tue)\n")
        );
    }
}

#[test]
fn changes_need_an_earlier_plan() {
    assign(&folder_with(&[]), "--by change", MONDAY).assert_fails(2, "in --keep or --prefer");
}

#[test]
fn a_hand_out_that_has_been_edited_in_the_workbook_is_reported() {
    let (folder, mut workbook) = (folder_with(&[]), rust_xlsxwriter::Workbook::new());
    for (name, lines) in [
        ("Plan", [["row", "column", "cost"], ["Jan", "Door", "1"]]),
        ("Summary", [["total", "unmatched rows", "unmatched columns"], ["1", "", ""]]),
        ("By person", [["person", "job", "cost"], ["Jan", "Bar", "1"]]),
    ] {
        workbook.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, lines).unwrap();
    }
    workbook.save(folder.path().join("plan.xlsx")).unwrap();
    let report = assign(&folder, "--minimize --keep plan.xlsx", TUESDAY).message;
    assert!(report.contains("sheet `By person` disagrees with its first about `Jan`"), "{report}");
}
