//! From bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};
use rabatka::OutOfMemory;

use crate::error::{Position, ReadError, quoted};

/// The text, with line feeds for line ends, and the name of its encoding.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    label: Option<&str>,
) -> Result<(Cow<'a, str>, &'static str), ReadError> {
    let unknown = |label| {
        ReadError::new(format_args!(
            "--encoding {} is not known; try utf-8, utf-16, windows-1250 or windows-1252",
            quoted(label)
        ))
    };
    let asked = label
        .map(|label| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| unknown(label))
        })
        .transpose()?;
    let (encoding, mark_len) = match (Encoding::for_bom(bytes), asked) {
        (Some(marked), _) => marked,
        (None, Some(asked)) => (asked, 0),
        (None, None) => (detect(bytes)?, 0),
    };
    let (mut text, had_errors) = convert(&bytes[mark_len..], encoding)?;
    if text.contains('\r') {
        text = with_line_feeds(&text)?.into();
    }
    // DOS ended a text with this byte, and a few exporters still do.
    if let Some(kept) = text.strip_suffix('\u{1a}').map(str::len) {
        match &mut text {
            Cow::Borrowed(text) => *text = &text[..kept],
            Cow::Owned(text) => text.truncate(kept),
        }
    }
    let Some(fault) = text.find('\0').or_else(|| text.find('\u{fffd}').filter(|_| had_errors))
    else {
        return Ok((text, encoding.name()));
    };
    let last_line = text[..fault].rsplit('\n').next().unwrap_or_default();
    let position = Position {
        line: text[..fault].matches('\n').count() as u64 + 1,
        column: last_line.chars().count() as u64 + 1,
    };
    Err(ReadError::at(
        position,
        format_args!(
            "found bytes that are not {} text; if this is text, name its --encoding",
            encoding.name()
        ),
    ))
}

/// The text, and whether any bytes had to be replaced.
fn convert<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> Result<(Cow<'a, str>, bool), OutOfMemory> {
    if encoding == UTF_8
        && let Ok(text) = std::str::from_utf8(bytes)
    {
        return Ok((text.into(), false));
    }
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut text, mut rest, mut had_errors) = (String::new(), bytes, false);
    loop {
        text.try_reserve_exact(rest.len() / 2 + 64)?;
        let (result, read, replaced) = decoder.decode_to_string(rest, &mut text, true);
        (rest, had_errors) = (&rest[read..], had_errors | replaced);
        if result == CoderResult::InputEmpty {
            return Ok((text.into(), had_errors));
        }
    }
}

fn with_line_feeds(text: &str) -> Result<String, OutOfMemory> {
    let mut converted = String::new();
    converted.try_reserve_exact(text.len())?;
    for (index, part) in text.split('\r').enumerate() {
        if index > 0 && !part.starts_with('\n') {
            converted.push('\n');
        }
        converted.push_str(part);
    }
    Ok(converted)
}

fn detect(bytes: &[u8]) -> Result<&'static Encoding, ReadError> {
    // Digits and separators in UTF-16 have a zero in every other byte.
    let head = &bytes[..bytes.len().min(4096)];
    let zeros =
        |offset: usize| head.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    for (encoding, high, low) in [(UTF_16LE, 1, 0), (UTF_16BE, 0, 1)] {
        if zeros(high) > head.len() / 8 && zeros(low) <= zeros(high) / 8 {
            return Ok(encoding);
        }
    }
    if std::str::from_utf8(bytes).is_ok() || bytes.contains(&0) {
        return Ok(UTF_8);
    }
    // Only the words with other letters than ASCII's tell the code pages apart.
    let mut words: Vec<&[u8]> = bytes
        .split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic())
        .filter(|word| !word.is_ascii())
        .map(|word| &word[..word.len().min(100)])
        .take(10_000)
        .collect();
    words.dedup();
    let is_foreign = |word: &&&[u8]| word.len() > 3 && word.iter().all(|byte| !byte.is_ascii());
    if 2 * words.iter().filter(is_foreign).count() > words.len() {
        return Err(ReadError::new(
            "the text is not UTF-8, nor in a Latin alphabet; name its --encoding, such as windows-1251",
        ));
    }
    let sample = [b" ", &words.join(&b' ')[..], b" "].concat();
    Ok(
        match [WINDOWS_1250, WINDOWS_1252]
            .map(|encoding| oddities(&encoding.decode_without_bom_handling(&sample).0))
        {
            [central, western] if central < western => WINDOWS_1250,
            [central, western] if central > western => WINDOWS_1252,
            _ => {
                let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                detector.feed(&sample, true);
                if [WINDOWS_1250, encoding_rs::ISO_8859_2]
                    .contains(&detector.guess(None, Utf8Detection::Deny))
                {
                    WINDOWS_1250
                } else {
                    WINDOWS_1252
                }
            }
        },
    )
}

/// Counts signs inside words and letters that stand alone. A few names are too little for
/// statistics, but "£ukasz" and "Ł 5" are both plainly wrong.
fn oddities(words: &str) -> usize {
    let is_odd = |word: &&str| match word.chars().count() {
        1 => word.chars().all(|letter| letter.is_alphabetic() && !"àåéè".contains(letter)),
        _ => word.chars().any(|sign| !sign.is_alphabetic() && !"’‘“”„–—…°€".contains(sign)),
    };
    words.split_whitespace().filter(is_odd).count()
}
