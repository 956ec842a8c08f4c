//! JavaScript's regular expressions in the dialect of Rust's `regex`, which pydantic-core runs in linear time.

/// Code points, each range with both of its ends.
type Ranges = Vec<(u32, u32)>;

const LAST: u32 = char::MAX as u32;
const DIGITS: &[(u32, u32)] = &[(0x30, 0x39)];
const WORD: &[(u32, u32)] = &[(0x30, 0x39), (0x41, 0x5a), (0x5f, 0x5f), (0x61, 0x7a)];
const SPACES: &[(u32, u32)] = &[
    (0x9, 0xd),
    (0x20, 0x20),
    (0xa0, 0xa0),
    (0x1680, 0x1680),
    (0x2000, 0x200a),
    (0x2028, 0x2029),
    (0x202f, 0x202f),
    (0x205f, 0x205f),
    (0x3000, 0x3000),
    (0xfeff, 0xfeff),
];
const ANY: &str = r"\x00-\U0010ffff";

/// A count copies what it repeats, and more copies of a Unicode property pass the size that pydantic-core compiles.
pub const MAX_PROPERTY_COPIES: u32 = 200;

/// Nothing for a lookaround, a backreference, or too many copies of a property.
pub fn translate(pattern: &str) -> Option<String> {
    Translator { rest: pattern, is_for_re: false, copies: 0 }.run()
}

/// A scalar's Zod expression or format is code, and may have lookaheads. Then it is for Python's `re`.
pub fn translate_of_scalar(pattern: &str) -> Option<String> {
    let for_re = || Some(format!("(?a){}", Translator { rest: pattern, is_for_re: true, copies: 0 }.run()?));
    translate(pattern).or_else(for_re)
}

struct Translator<'s> {
    rest: &'s str,
    is_for_re: bool,
    /// Of Unicode properties, so far.
    copies: u32,
}

/// What a character or an escape stands for.
enum Member {
    Code(u32),
    /// As it is written inside a class.
    Set(String),
}

impl<'s> Translator<'s> {
    fn run(mut self) -> Option<String> {
        // The copies before each open group, and before the last atom.
        let (mut out, mut groups, mut before_atom) = (String::new(), Vec::new(), 0);
        while let Some(letter) = self.take() {
            if letter == '{'
                && let Some((written, most)) = self.count()
            {
                self.copies = (self.copies - before_atom).saturating_mul(most).saturating_add(before_atom);
                out.extend(["{", written, "}"]);
                continue;
            }
            before_atom = if letter == ')' { groups.pop()? } else { self.copies };
            groups.extend((letter == '(').then_some(self.copies));
            match letter {
                '(' => out.push_str(self.group()?),
                '[' => out.push_str(&self.class()?),
                '.' => out.push_str(r"[^\n\r\u2028\u2029]"),
                '$' if self.is_for_re => out.push_str(r"\Z"),
                ')' | '|' | '*' | '+' | '?' | '^' | '$' => out.push(letter),
                '\\' if self.skip("b") => out.push_str(if self.is_for_re { r"\b" } else { r"(?-u:\b)" }),
                '\\' if self.skip("B") => out.push_str(if self.is_for_re { r"\B" } else { r"(?-u:\B)" }),
                _ => out.push_str(&match self.member(letter)? {
                    Member::Code(code) if char::from_u32(code).is_some() => character(code),
                    other => class(&other.in_class(), false),
                }),
            }
        }
        (self.copies <= if self.is_for_re { 0 } else { MAX_PROPERTY_COPIES }).then_some(out)
    }

    fn take(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: char) -> Option<&'s str> {
        let (before, after) = self.rest.split_once(end)?;
        self.rest = after;
        Some(before)
    }

    /// With the copies that it makes. A `{` that starts no count is a plain character.
    fn count(&mut self) -> Option<(&'s str, u32)> {
        let (written, after) = self.rest.split_once('}')?;
        let (least, most) = written.split_once(',').unwrap_or((written, ""));
        let least = number(least, 10)?;
        let most = if most.is_empty() { least } else { number(most, 10)? };
        self.rest = after;
        Some((written, most.max(1)))
    }

    fn group(&mut self) -> Option<&'static str> {
        let mark = ["?:", "?=", "?!", "?<=", "?<!", "?<", "?"].into_iter().find(|mark| self.skip(mark));
        match mark {
            None | Some("?:") => Some("(?:"),
            Some("?<") => self.until('>').map(|_| "(?:"),
            Some("?=") if self.is_for_re => Some("(?="),
            Some("?!") if self.is_for_re => Some("(?!"),
            Some(_) => None,
        }
    }

    fn class(&mut self) -> Option<String> {
        let (is_negated, mut members) = (self.skip("^"), String::new());
        while !self.skip("]") {
            let first = self.take().and_then(|letter| self.member(letter))?;
            if self.rest.starts_with("-]") || !self.skip("-") {
                members += &first.in_class();
                continue;
            }
            members += &match (first, self.take().and_then(|letter| self.member(letter))?) {
                (Member::Code(low), Member::Code(high)) => ranges(&[(low, high)]),
                (first, second) => format!(r"{}\-{}", first.in_class(), second.in_class()),
            };
        }
        Some(class(&members, is_negated))
    }

    fn member(&mut self, letter: char) -> Option<Member> {
        if letter != '\\' {
            return Some(Member::Code(letter.into()));
        }
        let set =
            |of, letter: char| Member::Set(if letter.is_uppercase() { ranges(&complement(of)) } else { ranges(of) });
        Some(match self.take()? {
            letter @ ('d' | 'D') => set(DIGITS, letter),
            letter @ ('w' | 'W') => set(WORD, letter),
            letter @ ('s' | 'S') => set(SPACES, letter),
            letter @ ('p' | 'P') if self.skip("{") => {
                self.copies = self.copies.saturating_add(1);
                Member::Set(format!(r"\{letter}{{{}}}", self.until('}')?))
            }
            '0' => Member::Code(0),
            letter @ ('b' | 't' | 'n' | 'v' | 'f' | 'r') => Member::Code(8 + "btnvfr".find(letter)? as u32),
            'c' => Member::Code(u32::from(self.take().filter(char::is_ascii_alphabetic)?) % 32),
            'x' => Member::Code(self.hex(2)?),
            'u' => Member::Code(self.code_point()?),
            letter if letter.is_ascii_alphanumeric() => return None,
            letter => Member::Code(letter.into()),
        })
    }

    /// A surrogate pair is one.
    fn code_point(&mut self) -> Option<u32> {
        if self.skip("{") {
            return number(self.until('}')?, 16).filter(|code| *code <= LAST);
        }
        let code = self.hex(4)?;
        let next = self.rest.strip_prefix(r"\u").and_then(|rest| number(rest.get(..4)?, 16));
        let (0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) = (code, next) else { return Some(code) };
        self.rest = &self.rest[6..];
        Some(0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00))
    }

    fn hex(&mut self, length: usize) -> Option<u32> {
        let digits;
        (digits, self.rest) = self.rest.split_at_checked(length)?;
        number(digits, 16)
    }
}

impl Member {
    fn in_class(self) -> String {
        match self {
            Self::Code(code) => ranges(&[(code, code)]),
            Self::Set(members) => members,
        }
    }
}

fn number(digits: &str, radix: u32) -> Option<u32> {
    u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// Neither dialect has an empty class.
fn class(members: &str, is_negated: bool) -> String {
    let (members, is_negated) = if members.is_empty() { (ANY, !is_negated) } else { (members, is_negated) };
    format!("[{}{members}]", if is_negated { "^" } else { "" })
}

/// Without the surrogates, which Rust cannot name.
fn ranges(all: &[(u32, u32)]) -> String {
    let range = |&(low, high): &(u32, u32)| {
        let (low, high) =
            (char::from_u32(low).map_or(0xe000, u32::from), char::from_u32(high).map_or(0xd7ff, u32::from));
        (low <= high)
            .then(|| if low == high { character(low) } else { format!("{}-{}", character(low), character(high)) })
    };
    all.iter().filter_map(range).collect()
}

fn character(code: u32) -> String {
    match char::from_u32(code) {
        Some(letter) if r"\.+*?()|[]{}^$&-~".contains(letter) => format!(r"\{letter}"),
        Some(letter @ ' '..='~') => letter.into(),
        _ if code <= 0xffff => format!(r"\u{code:04x}"),
        _ => format!(r"\U{code:08x}"),
    }
}

/// Of ranges that are in order and apart.
fn complement(ranges: &[(u32, u32)]) -> Ranges {
    let starts = std::iter::once(0).chain(ranges.iter().map(|(_, high)| high + 1));
    starts.zip(ranges.iter().map(|(low, _)| low - 1).chain([LAST])).collect()
}
