//! GraphQL's tokens, read one ahead.

use super::strings;
use crate::ast::{Position, Text};
use crate::limits::MAX_NESTING;

/// Past what the checks refuse in better words, and within the stack.
const MAX_DEPTH: usize = MAX_NESTING + 2;

pub struct Fault {
    pub at: Position,
    pub message: String,
}

pub type Read<T> = Result<T, Box<Fault>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Punctuator,
    Name,
    Int,
    Float,
    String,
    End,
}

pub struct Reader<'s> {
    source: &'s str,
    offset: usize,
    line: u32,
    /// The offset of column 1, moved on so that columns count UTF-16 units, as graphql-js's do.
    margin: usize,
    depth: usize,
    /// Where the last token began.
    last_line: u32,
    /// Those since the last token, each with its line.
    comments: Vec<(u32, &'s str)>,
    pub token: Token,
    /// As it is written, with a string's quotes.
    pub text: &'s str,
    pub at: Position,
}

impl<'s> Reader<'s> {
    pub fn new(source: &'s str) -> Read<Self> {
        let mut reader = Self {
            source: source.strip_prefix('\u{feff}').unwrap_or(source),
            offset: 0,
            line: 1,
            margin: 0,
            depth: 0,
            last_line: 0,
            comments: Vec::new(),
            token: Token::End,
            text: "",
            at: Position::default(),
        };
        reader.advance()?;
        Ok(reader)
    }

    #[cold]
    pub fn fault<T>(&self, message: impl Into<String>) -> Read<T> {
        Err(Box::new(Fault { at: self.at, message: message.into() }))
    }

    #[cold]
    pub fn expected<T>(&self, what: &str) -> Read<T> {
        match self.token {
            Token::End => self.fault(format!("expected {what}, but the file ends")),
            Token::String => self.fault(format!("expected {what}, but found a string")),
            _ => self.fault(format!("expected {what}, but found `{}`", self.text)),
        }
    }

    /// Passes over this punctuator or keyword, if it is next.
    #[inline(never)]
    pub fn skip(&mut self, text: &str) -> Read<bool> {
        // A loop beats a call of `memcmp` on so few bytes.
        let is_next = self.text.len() == text.len() && self.text.bytes().zip(text.bytes()).all(|(a, b)| a == b);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    #[inline(never)]
    pub fn expect(&mut self, text: &str) -> Read<()> {
        if self.skip(text)? { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    #[inline(never)]
    pub fn name(&mut self) -> Read<&'s str> {
        if self.token == Token::Name { self.advance() } else { self.expected("a name") }
    }

    /// A description as it is written, for `strings::description`.
    pub fn description(&mut self) -> Read<Option<&'s str>> {
        (self.token == Token::String).then(|| self.advance()).transpose()
    }

    /// One item or more between `open` and `close`, or none if `open` is not next.
    pub fn many<T>(&mut self, open: &str, close: &str, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut items = Vec::new();
        if self.skip(open)? {
            while items.is_empty() || !self.skip(close)? {
                items.push(item(self)?);
            }
        }
        Ok(items)
    }

    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        self.depth += 1;
        let result = if self.depth > MAX_DEPTH { self.fault("this is nested too deeply") } else { inner(self) };
        self.depth -= 1;
        result
    }

    /// The comment lines right above the next token. A blank line ends them, and one that trails code is that code's.
    pub fn comment_above(&self) -> Vec<Text> {
        let lines = self.comments.iter().rev().map(|(line, _)| *line).zip(1..);
        let count = lines.take_while(|&(line, up)| line + up == self.at.0 && line != self.last_line).count();
        self.comments[self.comments.len() - count..].iter().map(|&(_, text)| text.into()).collect()
    }

    /// The comment that ends the last token's line.
    pub fn comment_after(&self) -> Option<Text> {
        self.comments.first().filter(|(line, _)| *line == self.last_line).map(|&(_, text)| text.into())
    }

    /// Gives the next token's text, and reads the one after it.
    #[inline(never)]
    pub fn advance(&mut self) -> Read<&'s str> {
        self.last_line = self.at.0;
        self.comments.clear();
        self.pass_ignored();
        let start = self.offset;
        self.at = Position(self.line, (start - self.margin + 1) as u32);
        self.token = match self.source.as_bytes()[start..] {
            [] => Token::End,
            [b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] => {
                self.pass_while(is_in_name);
                Token::Name
            }
            [b'!' | b'$' | b'&' | b'(' | b')' | b':' | b'=' | b'@' | b'[' | b']' | b'{' | b'|' | b'}', ..] => {
                self.offset += 1;
                Token::Punctuator
            }
            [b'.', b'.', b'.', ..] => {
                self.offset += 3;
                Token::Punctuator
            }
            [b'"', b'"', b'"', ..] => self.string(b"\"\"\"")?,
            [b'"', ..] => self.string(b"\"")?,
            [b'-' | b'0'..=b'9', ..] => self.number()?,
            _ => return self.fault("this character has no meaning in GraphQL"),
        };
        Ok(std::mem::replace(&mut self.text, &self.source[start..self.offset]))
    }

    fn pass_ignored(&mut self) {
        loop {
            self.pass_while(|byte| matches!(byte, b' ' | b'\t' | b','));
            match self.source.as_bytes()[self.offset..] {
                [b'\n' | b'\r', ..] => self.pass_line_break(),
                [b'#', ..] => {
                    let comment = self.pass_while(|byte| !matches!(byte, b'\n' | b'\r'));
                    self.comments.push((self.line, &self.source[self.offset - comment + 1..self.offset]));
                }
                [0xef, 0xbb, 0xbf, ..] => (self.offset, self.margin) = (self.offset + 3, self.margin + 2),
                _ => return,
            }
        }
    }

    fn pass_line_break(&mut self) {
        self.offset += if self.source.as_bytes()[self.offset..].starts_with(b"\r\n") { 2 } else { 1 };
        (self.line, self.margin) = (self.line + 1, self.offset);
    }

    /// Gives how many bytes it passed.
    fn pass_while(&mut self, is_passed: impl Fn(u8) -> bool) -> usize {
        let count = self.source.as_bytes()[self.offset..].iter().take_while(|&&byte| is_passed(byte)).count();
        self.offset += count;
        count
    }

    fn pass_one_of(&mut self, bytes: &[u8]) -> bool {
        let is_next = self.source.as_bytes().get(self.offset).is_some_and(|next| bytes.contains(next));
        self.offset += usize::from(is_next);
        is_next
    }

    fn number(&mut self) -> Read<Token> {
        let digits = |reader: &mut Self| reader.pass_while(|byte| byte.is_ascii_digit()) > 0;
        self.pass_one_of(b"-");
        let mut is_valid = self.pass_one_of(b"0") || digits(self);
        let whole_end = self.offset;
        if self.pass_one_of(b".") {
            is_valid &= digits(self);
        }
        if self.pass_one_of(b"eE") {
            self.pass_one_of(b"+-");
            is_valid &= digits(self);
        }
        if !is_valid || self.pass_while(|byte| byte == b'.' || is_in_name(byte)) > 0 {
            return self.fault("this is not a number");
        }
        Ok(if self.offset == whole_end { Token::Int } else { Token::Float })
    }

    fn string(&mut self, quotes: &[u8]) -> Read<Token> {
        let is_block = quotes.len() > 1;
        self.offset += quotes.len();
        loop {
            // Most of a schema's bytes pass here.
            self.pass_while(|byte| (byte as i8) >= 0x20 && byte != b'"' && byte != b'\\');
            let rest = &self.source.as_bytes()[self.offset..];
            self.offset += match rest {
                [b'"', ..] if rest.starts_with(quotes) => {
                    self.offset += quotes.len();
                    return Ok(Token::String);
                }
                [b'\\', b'"', b'"', b'"', ..] if is_block => 4,
                [b'\\', ..] if !is_block => match strings::escape(&self.source[self.offset..]) {
                    Some((_, length)) => length,
                    None => return self.fault("this string has an escape that GraphQL does not know"),
                },
                [b'\n' | b'\r', ..] if is_block => {
                    self.pass_line_break();
                    0
                }
                [] | [b'\n' | b'\r', ..] => return self.fault("this string does not end"),
                [lead, ..] => {
                    let bytes = (lead.leading_ones() as usize).max(1);
                    self.margin += bytes - if bytes == 4 { 2 } else { 1 };
                    bytes
                }
            };
        }
    }
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
