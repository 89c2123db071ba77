//! Published instances, which are not in the repository. `scripts/test` runs these tests if
//! `RABATKA_DATA` names the folder that holds them.

use std::path::PathBuf;

use crate::magic::{assert_normal, numbers};
use crate::run::rabatka;

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("RABATKA_DATA").expect("RABATKA_DATA is set")).join(path)
}

fn total(path: &str) -> String {
    let plan = rabatka(&["assign", "--format", "json", data(path).to_str().unwrap()], "").answer();
    serde_json::from_str::<serde_json::Value>(&plan).unwrap()["total"].to_string()
}

#[test]
#[ignore = "needs RABATKA_DATA"]
fn or_library() {
    assert_eq!(
        [100, 500, 700].map(|size| total(&format!("orlib/assign{size}.txt"))),
        ["305", "991", "1362"]
    );
}

#[test]
#[ignore = "needs RABATKA_DATA"]
fn library_checker() {
    for name in ["max_random_00", "multiplication_table_00", "random_04"] {
        let published =
            std::fs::read_to_string(data(&format!("library-checker/{name}.out"))).unwrap();
        assert_eq!(total(&format!("library-checker/{name}.in")), published.lines().next().unwrap());
    }
}

#[test]
#[ignore = "needs RABATKA_DATA"]
fn csplib_magic_squares() {
    let mut count = 0;
    for entry in std::fs::read_dir(data("csplib-019")).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let square = numbers(&rabatka(&["magic", "--from", "csplib"], &text).answer());
        assert_normal(&square, 9);
        for clue in numbers(&text)[2..].chunks(3) {
            assert_eq!(square[9 * (clue[0] - 1) + clue[1] - 1], clue[2]);
        }
        count += 1;
    }
    assert!(count >= 20);
}
