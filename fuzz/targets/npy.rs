//! npy files.

#![no_main]

use rabatka_fuzz::{read_and_solve, split_choices};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (rest, choices) = split_choices(input);
    // With a line break, the header's length is filled in, so that it may change.
    let start = match rest.iter().position(|&byte| byte == b'\n') {
        Some(last) if rest[0] == b'{' => [[1, 0], (last as u16 + 1).to_le_bytes()].concat(),
        _ => Vec::new(),
    };
    read_and_solve(&[b"\x93NUMPY", &start[..], rest].concat(), choices);
});
