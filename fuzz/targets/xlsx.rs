//! The parts of an xlsx workbook, between zero bytes; or a whole archive.

#![no_main]

use rabatka_fuzz::{read_and_solve, split_choices, zipped};

const PARTS: [&str; 6] = [
    "xl/worksheets/sheet1.xml",
    "xl/sharedStrings.xml",
    "xl/styles.xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "_rels/.rels",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (parts, choices) = split_choices(input);
    if parts.starts_with(b"PK") {
        return read_and_solve(parts, choices);
    }
    read_and_solve(&zipped(PARTS.into_iter().zip(parts.split(|&byte| byte == 0))), choices);
});
