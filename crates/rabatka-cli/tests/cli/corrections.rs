//! Cells that are read as another text.

use crate::run::{assign_in, folder_with};

const PLAN: &str = "row,column,cost\nOla,Door,7\nJan,Bar,3\n";

#[test]
fn a_cell_goes_by_its_line_and_its_column_in_any_form() {
    let folder = folder_with(&[]);
    for (table, flags) in [
        ("Name,Bar,Door\nOla,4,7\nJan,3,1O\n", "--correct Jan:Door=10"),
        ("Name,Bar,Door\nOla,4,7\nJan,3,1O\n", "--correct 3:C=10"),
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
    for cell in ["Ewa:cost", "Jan:cost", "9:C", "3:price"] {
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
