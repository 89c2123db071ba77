//! The content of an ods workbook.

#![no_main]

use rabatka_fuzz::{read_and_solve, split_choices, zipped};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (content, choices) = split_choices(input);
    read_and_solve(&zipped([("content.xml", content)]), choices);
});
