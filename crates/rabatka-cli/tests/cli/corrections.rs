//! Cells that are read as another text.

use crate::run::{assign_in, folder_with};

const PLAN: &str = "row,column,cost\nOla,Door,7\nJan,Bar,3\n";

#[test]
fn a_cell_goes_by_its_line_and_its_column_in_any_form() {
    let folder = folder_with(&[]);
    for (table, flags) in [
        ("Name,Bar,Door\nOla,4,7\nJan,3,1O\n", "--correct Jan:Door=10"),
        ("Name,Bar,Door\nOla,4,7\nJan,3,1O\n", "--correct 3:C=10"),
        ("Name,Bar,Door\nOla,4,7\nJan,3,1O\n", "--correct Jan:Door:1O=10"),
        ("Name,Bar,Door\nOla,4\nJan,3,1\n", "--correct Ola:Door=7 --correct Jan:Door="),
        ("Name,Bar,Door\nOla,,7\nJna,,1\n", "--correct Jna:Name=Jan --correct Jan:Bar=3"),
        ("Job,Ola,Jan\nBar,4,3\nDoor,7,1O\n", "--transpose --correct Door:Jan=10"),
        (
            "person,job,cost\nOla,Bar,4\nOla,Door,7\nJan,Bar,3\nJan,Door,1\n",
            "--correct Jan,Door:cost=10",
        ),
        ("Time,Name,Bar,Door\n9:01:10,Ola,4,7\n9:02:10,Jan,3,1\n", "--correct 9:02:10:Door=10"),
    ] {
        let outcome = assign_in(&folder, &format!("--minimize {flags}"), table);
        assert!(outcome.message.contains("\nCorrected line "), "{flags}: {}", outcome.message);
        assert_eq!(outcome.answer(), PLAN, "{flags}");
    }
}

#[test]
fn a_correction_that_names_no_one_cell_changes_none() {
    let (folder, table) =
        (folder_with(&[]), "person,job,cost\nOla,Bar,4\nOla,Door,7\nJan,Bar,3\nJan,Door,9\n");
    for cell in ["Ewa:cost", "Jan:cost", "9:C", "3:price", "Jan,Bar:cost:4"] {
        let outcome = assign_in(&folder, &format!("--correct {cell}=0"), table);
        assert!(
            outcome.message.contains(&format!("`{cell}=0` is passed over")),
            "{}",
            outcome.message
        );
        assert_eq!(outcome.answer(), PLAN);
    }
    assign_in(&folder, "--correct Jan=0", table).assert_fails(2, "as in Jan:Door=10");
}

#[test]
fn rules_and_the_earlier_plan_follow_a_respelled_name() {
    let (folder, table) = (
        folder_with(&[]),
        "Name,1st choice,2nd choice\nOlla,Foto,Chess\nJan,Camera,Chess\nEwa,Chess,Foto\n",
    );
    assign_in(&folder, "--capacity 3 --fix Olla=Chess --fix Ewa=Foto -o plan.xlsx", table).answer();
    let flags = "--rules plan.xlsx --keep plan.xlsx --correct Olla:Name=Ola --same Foto=Camera";
    let outcome = assign_in(&folder, flags, table);
    assert!(
        outcome.message.ends_with("Nobody has moved, joined or left.\n"),
        "{}",
        outcome.message
    );
    assert_eq!(outcome.answer(), "row,column,cost\nOla,Chess,2\nJan,Camera,1\nEwa,Camera,2\n");
}

#[test]
fn namesakes_keep_their_numbers_in_a_later_export() {
    let header = "Name,Email,1st choice,2nd choice\nOla,o@example.org,Bar,Door\n";
    let [first, second] = ["Jan,a@example.org,Bar,Door\n", "Jan,c@example.org,Till,Door\n"];
    for answer in ["--repeats Jan=both", "--number-repeats"] {
        let folder = folder_with(&[]);
        let flags = format!("{answer} --capacity 2 --fix Jan=Door -o plan.xlsx");
        assign_in(&folder, &flags, &format!("{header}{first}{second}")).answer();
        let later = |lines: &[&str]| {
            assign_in(
                &folder,
                "--rules plan.xlsx --prefer plan.xlsx --by change",
                &format!("{header}{}", lines.concat()),
            )
        };
        assert_eq!(later(&[second, first]).answer(), "person,change,from,to\n");
        assert_eq!(later(&[second]).answer(), "person,change,from,to\nJan,left,Door,\n");
        later(&["Jan,e@example.org,Bar,Till\n", first, second]).assert_fails(2, "two people");
    }
}
