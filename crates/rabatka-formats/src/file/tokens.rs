//! Splits a stream at white space, through one fixed buffer, and reads integers eight digits at once.

use std::fmt::Display;
use std::io::{ErrorKind, Read};
use std::ops::{Range, RangeInclusive};

use crate::error::{Position, ReadError};
use crate::limits::{MAX_SIDE, MAX_SQUARE_SIDE, MAX_TOKEN_BYTES};
use crate::text::quoted;

const CAPACITY: usize = 1 << 16;
/// The fast path looks this far past the start of a token.
const LOOK_AHEAD: usize = 16;

/// The words of a stream, each with its place.
pub struct Tokens<R> {
    input: R,
    buffer: Box<[u8; CAPACITY + LOOK_AHEAD]>,
    next: usize,
    /// No token straddles this index, and `buffer[whole..filled]` is the start of one more.
    whole: usize,
    filled: usize,
    exhausted: bool,
    /// Offsets in the stream: of the buffer, of this line, and just past the last carriage return.
    buffer_offset: u64,
    line_offset: u64,
    after_return: u64,
    line: u64,
    /// The line, first column and length of the last token taken.
    last: (u64, u64, usize),
    rows: Rows,
}

/// How well the lines match the rows that are expected. Line breaks mean nothing, so a row that lacks a
/// number shows only much later, and the lines tell where it was.
#[derive(Default)]
struct Rows {
    /// The tokens of a row, or 0 if there are no rows.
    width: usize,
    on_line: usize,
    /// The lines that hold one row, and the others.
    even_lines: u64,
    odd_lines: u64,
    /// The first of those, unless later ones have made up for it, and the last that they have made up for.
    first_odd: Option<OddLine>,
    made_up: Option<OddLine>,
    /// The line of the count before these rows.
    count_line: u64,
    /// The tokens since then past a whole number of rows.
    shift: usize,
}

/// Its end, its tokens, and those of a row.
type OddLine = ((u64, u64), usize, usize);

impl Rows {
    /// Rows that come after others stand after a count. A row with one token too many has given that.
    fn start(&mut self, width: usize, last: &(u64, u64, usize)) {
        if self.width != 0
            && self.even_lines > 0
            && self.on_line == self.width + 1
            && self.first_odd.is_none()
        {
            self.end_odd_line(last);
        }
        let even_lines = self.even_lines;
        // All that follows an odd line is out of step, and tells nothing more.
        *self = match self.blame(1) {
            Some(_) => Rows { width: 0, even_lines: even_lines + 1, ..*self },
            None => Rows {
                width,
                even_lines,
                made_up: self.made_up,
                count_line: last.0,
                ..Rows::default()
            },
        };
    }

    #[inline(always)]
    fn end_line(&mut self, last: &(u64, u64, usize)) {
        if self.on_line == self.width {
            self.even_lines += 1;
        } else if self.on_line != 0 && self.width != 0 {
            self.end_odd_line(last);
        }
        self.on_line = 0;
    }

    #[cold]
    fn end_odd_line(&mut self, &(line, column, len): &(u64, u64, usize)) {
        let odd = ((line, column + len as u64), self.on_line, self.width);
        // A count that shares its line with a row is the sign that a short row has taken the true one.
        let earlier = self.first_odd.or(self.made_up.filter(|_| line == self.count_line));
        let first = earlier.unwrap_or(odd);
        self.odd_lines += 1;
        self.shift = (self.shift + self.on_line) % self.width;
        self.first_odd = Some(first).filter(|_| self.shift != 0);
        self.made_up = Some(first).filter(|_| self.shift == 0);
    }

    /// The first odd line, if the lines are otherwise rows. `more` have been read but not ended.
    fn blame(&self, more: u64) -> Option<ReadError> {
        let ((line, column), count, width) =
            self.first_odd.filter(|_| self.odd_lines <= self.even_lines + more)?;
        let plural = if count == 1 { "" } else { "s" };
        let problem =
            format!("found the end of the line after {count} number{plural}, expected {width}");
        Some(ReadError::at(Position { line, column }, problem))
    }
}

#[inline(always)]
fn is_space(byte: u8) -> bool {
    byte == b' ' || (b'\t'..=b'\r').contains(&byte)
}

/// The value of the digits that `word` starts with, and how many there are.
#[inline(always)]
fn leading_digits(word: u64) -> (u64, usize) {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let values = word ^ (ONES * b'0' as u64);
    // A carry out of a byte can only spoil later bytes, which follow a non-digit anyway.
    let non_digits = (values | values.wrapping_add(ONES * 6)) & (ONES * 0xf0);
    let count = non_digits.trailing_zeros() / 8;
    let digits = values.unbounded_shl(64 - 8 * count);
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32, count as usize)
}

impl<R: Read> Tokens<R> {
    /// Skips a byte order mark.
    pub fn new(input: R) -> Result<Self, ReadError> {
        let mut tokens = Self {
            input,
            buffer: Box::new([0; CAPACITY + LOOK_AHEAD]),
            next: 0,
            whole: 0,
            filled: 0,
            exhausted: false,
            buffer_offset: 0,
            line_offset: 0,
            after_return: u64::MAX,
            line: 1,
            last: (1, 1, 0),
            rows: Rows::default(),
        };
        tokens.refill()?;
        match tokens.buffer[..tokens.filled] {
            [0xef, 0xbb, 0xbf, ..] => (tokens.next, tokens.line_offset) = (3, 3),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                return Err(ReadError::at(
                    tokens.position(),
                    "found UTF-16 text, expected UTF-8 or ASCII",
                ));
            }
            _ => {}
        }
        Ok(tokens)
    }

    #[cold]
    fn refill(&mut self) -> Result<(), ReadError> {
        self.buffer.copy_within(self.whole..self.filled, 0);
        self.buffer_offset += self.whole as u64;
        (self.next, self.filled, self.whole) = (0, self.filled - self.whole, 0);
        while self.whole == 0 && !self.exhausted {
            match self.input.read(&mut self.buffer[self.filled..CAPACITY]) {
                Ok(0) => (self.exhausted, self.whole) = (true, self.filled),
                Ok(count) => {
                    let fresh = &self.buffer[self.filled..self.filled + count];
                    self.whole = fresh
                        .iter()
                        .rposition(|&byte| is_space(byte))
                        .map_or(0, |last| self.filled + last + 1);
                    self.filled += count;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
            if self.whole == 0 && self.filled > MAX_TOKEN_BYTES + 3 {
                // Taking this token reports it.
                self.whole = self.filled;
            }
        }
        self.buffer[self.filled] = b' ';
        Ok(())
    }

    /// Skips white space, and tells whether a token follows.
    #[inline(always)]
    pub fn has_next(&mut self) -> Result<bool, ReadError> {
        loop {
            while self.next < self.whole {
                let byte = self.buffer[self.next];
                if !is_space(byte) {
                    return Ok(true);
                }
                self.next += 1;
                if byte == b'\n' || byte == b'\r' {
                    self.rows.end_line(&self.last);
                    self.line_offset = self.buffer_offset + self.next as u64;
                    self.line +=
                        u64::from(byte == b'\r' || self.after_return != self.line_offset - 1);
                    if byte == b'\r' {
                        self.after_return = self.line_offset;
                    }
                }
            }
            if self.exhausted {
                return Ok(false);
            }
            self.refill()?;
        }
    }

    /// The next tokens are rows of so many. An error then blames a line that has more or fewer.
    pub fn expect_rows(&mut self, width: usize) {
        self.rows.start(width, &self.last);
    }

    /// Whether another token follows on the line of the last one.
    #[inline]
    pub(crate) fn has_next_on_line(&mut self) -> Result<bool, ReadError> {
        Ok(self.has_next()? && self.line == self.last.0)
    }

    #[inline(always)]
    fn take(&mut self, len: usize) -> Range<usize> {
        self.last = (self.line, self.buffer_offset + self.next as u64 - self.line_offset + 1, len);
        self.next += len;
        self.rows.on_line += 1;
        self.next - len..self.next
    }

    /// The next token, or an error that says `expected`.
    pub(crate) fn text(&mut self, expected: impl Display) -> Result<&[u8], ReadError> {
        if !self.has_next()? {
            return Err(self.missing("the end of the input", expected));
        }
        let rest = &self.buffer[self.next..self.whole];
        let token = self.take(rest.iter().position(|&byte| is_space(byte)).unwrap_or(rest.len()));
        if token.len() > MAX_TOKEN_BYTES {
            return Err(
                self.unexpected(format_args!("{expected}, in at most {MAX_TOKEN_BYTES} bytes"))
            );
        }
        Ok(&self.buffer[token])
    }

    /// The next token, if it is 1 to 15 digits and nothing else. [`has_next`](Self::has_next) must
    /// have found one.
    #[inline(always)]
    pub(crate) fn short_natural(&mut self) -> Option<i64> {
        const POWERS: [u64; 9] =
            [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
        let ahead = self.buffer[self.next..].first_chunk::<LOOK_AHEAD>()?;
        let words = u128::from_le_bytes(*ahead);
        let (mut value, mut len) = leading_digits(words as u64);
        if len == 8 {
            let (low, more) = leading_digits((words >> 64) as u64);
            (value, len) = (value * POWERS[more] + low, len + more);
        }
        ahead.get(len).filter(|&&byte| is_space(byte))?;
        self.take(len);
        Some(value as i64)
    }

    /// The next token as an integer in `range`, or an error that says `expected`.
    #[inline(always)]
    pub fn integer(
        &mut self,
        range: RangeInclusive<i64>,
        expected: impl Display,
    ) -> Result<i64, ReadError> {
        let fast = if self.has_next()? { self.short_natural() } else { None };
        let value = match fast {
            Some(value) => Some(value),
            None => {
                std::str::from_utf8(self.text(&expected)?).ok().and_then(|text| text.parse().ok())
            }
        };
        value.filter(|value| range.contains(value)).ok_or_else(|| self.unexpected(expected))
    }

    /// Fails if any token is left.
    pub fn end(&mut self, after: impl Display) -> Result<(), ReadError> {
        if !self.has_next()? {
            return Ok(());
        }
        let expected = format!("the end of the input after {after}");
        self.text(&expected)?;
        Err(self.rows.blame(1).unwrap_or_else(|| self.unexpected(expected)))
    }

    /// Where the last token starts.
    pub fn position(&self) -> Position {
        Position { line: self.last.0, column: self.last.1 }
    }

    /// Blames the token just taken.
    #[cold]
    pub fn unexpected(&self, expected: impl Display) -> ReadError {
        let found =
            quoted(&String::from_utf8_lossy(&self.buffer[self.next - self.last.2..self.next]));
        let own =
            ReadError::at(self.position(), format_args!("found {found}, expected {expected}"));
        self.rows.blame(0).unwrap_or(own)
    }

    /// Blames the place just after the last token.
    #[cold]
    pub fn missing(&self, found: &str, expected: impl Display) -> ReadError {
        let after = Position { line: self.last.0, column: self.last.1 + self.last.2 as u64 };
        let own = ReadError::at(after, format_args!("found {found}, expected {expected}"));
        self.rows.blame(1).unwrap_or(own)
    }
}

/// Nothing is allocated on the word of these.
impl<R: Read> Tokens<R> {
    /// The side of a square of numbers.
    pub fn size(&mut self) -> Result<usize, ReadError> {
        self.positive("the size", MAX_SQUARE_SIDE)
    }

    /// A side of a grid of bits, which an error calls `name`.
    pub fn side(&mut self, name: &str) -> Result<usize, ReadError> {
        self.positive(name, MAX_SIDE)
    }

    pub(crate) fn positive(&mut self, name: &str, most: usize) -> Result<usize, ReadError> {
        Ok(self.integer(1..=most as i64, format_args!("{name}, from 1 to {most}"))? as usize)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Hands over a few bytes at a time, as a pipe may.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let count = self.1.min(buffer.len());
            self.0.read(&mut buffer[..count])
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1574), failure_persistence: None, ..Default::default() })]

        #[test]
        fn agrees_with_the_standard_parser(
            tokens in prop::collection::vec(("[-+]?[0-9]{1,20}|[0-9]{0,16}[/:aé.][0-9]?", "( |\t|\n|\r\n){1,3}"), 0..40),
            step in 1..50_usize,
        ) {
            let text: String = tokens.iter().flat_map(|(token, space)| [token.as_str(), space]).collect();
            let mut reader = Tokens::new(Trickle(text.trim_end().as_bytes(), step))?;
            let mut offset = 0;
            for (token, space) in &tokens {
                prop_assert_eq!(reader.integer(i64::MIN..=i64::MAX, "any").ok(), token.parse().ok());
                let lines: Vec<&str> = text[..offset].split('\n').collect();
                let position = Position { line: lines.len() as u64, column: lines[lines.len() - 1].len() as u64 + 1 };
                prop_assert_eq!(reader.position(), position);
                offset += token.len() + space.len();
            }
            prop_assert!(reader.end("all").is_ok());
        }
    }

    #[test]
    fn an_endless_token_is_refused() {
        let error = Tokens::new(std::io::repeat(b'1')).unwrap().size().unwrap_err();
        assert!(error.to_string().ends_with("in at most 4096 bytes"), "{error}");
    }
}
