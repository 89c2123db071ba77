use std::fs;

use crate::run::rabatka;

#[test]
fn the_picture_marks_the_chosen_cells_and_outlives_a_failed_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("garden.svg");
    let arguments = ["garden", "--picture", path.to_str().unwrap()];
    assert_eq!(rabatka(&arguments, "3  9 9 1  2 9 9  9 3 9").answer(), "1 2 0\n");
    let svg = fs::read_to_string(&path).unwrap();
    assert_eq!(svg.matches("<title>").count(), 3);
    for cell in ["1, 0: 2", "2, 1: 3", "0, 2: 1"] {
        assert!(svg.contains(&format!("<title>{cell}</title>")), "{cell} is not marked in {svg}");
    }

    rabatka(&arguments, "3  9 9 x").assert_fails(2, "found `x`");
    assert_eq!(fs::read_to_string(&path).unwrap(), svg);
    rabatka(&["garden", "--picture", "garden.png"], "1 0").assert_fails(2, "a .svg file");
    rabatka(&["garden", "--picture", "missing/garden.svg"], "1 0").assert_fails(2, "missing/");
}
