use std::fs::{self, File};
use std::io::BufReader;

use crate::run::rabatka;

const RECTANGULAR: [&str; 2] = ["flip", "--rectangular"];

#[test]
fn a_rectangular_grid_gives_its_width_first() {
    let input = "3 2\n0 0 0\n0 1 0\n2\n2 1 3 2\n1 2 1 2\n";
    assert_eq!(rabatka(&RECTANGULAR, input).answer(), "0 1 1\n1 0 1\n");
    rabatka(&RECTANGULAR, "3 2  0 0 0  0 0 0  1  1 1 3 3")
        .assert_fails(2, "expected y2 from 1 to 2");
    rabatka(&RECTANGULAR, "3 0").assert_fails(2, "column 3: found `0`, expected the height");
    rabatka(&RECTANGULAR, "2000000000 2000000000 1").assert_fails(2, "found the end of the input");
}

#[test]
fn a_row_may_be_longer_than_any_buffer() {
    let input = format!("200001 1\n{}0\n1\n2 1 200001 1\n", "0 ".repeat(200_000));
    assert!(rabatka(&RECTANGULAR, input).answer() == format!("0{}\n", " 1".repeat(200_000)));
}

#[test]
fn the_picture_has_the_printed_cells() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.png");
    for (width, scale) in [(5, 102), (300, 1)] {
        let cells: String =
            (0..3 * width).map(|cell| if cell % 7 < 2 { "1 " } else { "0 " }).collect();
        let input = format!("{width} 3 {cells} 1  2 2 4 3");
        let arguments = ["flip", "--rectangular", "--picture", path.to_str().unwrap()];
        let printed = rabatka(&arguments, input).answer();
        let cells: Vec<&str> = printed.split_whitespace().collect();

        let mut png =
            png::Decoder::new(BufReader::new(File::open(&path).unwrap())).read_info().unwrap();
        let mut pixels = vec![0; png.output_buffer_size().unwrap()];
        let frame = png.next_frame(&mut pixels).unwrap();
        assert_eq!((frame.width as usize, frame.height as usize), (width * scale, 3 * scale));
        for (y, line) in pixels.chunks(frame.line_size).enumerate() {
            for x in 0..width * scale {
                let is_dark = line[x / 8] >> (7 - x % 8) & 1 == 1;
                assert_eq!(is_dark, cells[y / scale * width + x / scale] == "1");
            }
        }
    }
}

#[test]
fn a_failed_run_leaves_the_picture_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.png");
    fs::write(&path, "old").unwrap();
    rabatka(&["flip", "--picture", path.to_str().unwrap()], "1 2").assert_fails(2, "found `2`");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    let nowhere = folder.path().join("missing/grid.png");
    rabatka(&["flip", "--picture", nowhere.to_str().unwrap()], "1 0 0")
        .assert_fails(2, "grid.png: ");
    rabatka(&["flip", "--picture", "grid.svg"], "1 0 0").assert_fails(2, "is a .png file");
}
