//! Decimals, against the standard library's floats.

#![no_main]

use rabatka_formats::{Decimal, DecimalError};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let is_word = text.contains(['n', 'N']);
    match (text.parse::<Decimal>(), text.parse::<f64>()) {
        (Ok(decimal), Ok(float)) => {
            let printed = decimal.to_string();
            assert_eq!(printed.parse(), Ok(float));
            assert_eq!(printed.parse::<Decimal>().unwrap().to_string(), printed);
        }
        (Err(DecimalError::TooLong), Ok(_)) | (Err(DecimalError::Malformed), Err(_)) => {}
        (Err(DecimalError::Malformed), Ok(_)) if is_word => {}
        disagreement => panic!("{disagreement:?}"),
    }
});
