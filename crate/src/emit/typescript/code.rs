//! Writes indented TypeScript. Users' text goes through here, and stays text.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::builders::Builder;
use crate::emit::json::Json;
use crate::emit::json_text::in_defs;
use crate::emit::scan::notable_bytes;
use crate::hidden::is_hidden;

const MAX_ONE_LINE_DOC: usize = 200;

#[derive(Default)]
pub struct Code {
    pub text: String,
    /// Those that the text calls.
    pub builders: BTreeSet<Builder>,
    depth: usize,
}

impl Code {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), ..Self::default() }
    }

    pub fn push(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    pub fn all<const N: usize>(&mut self, parts: [&str; N]) -> &mut Self {
        self.text.extend(parts);
        self
    }

    /// Starts a line.
    pub fn line(&mut self) -> &mut Self {
        self.text.push('\n');
        for _ in 0..self.depth {
            self.text.push_str("  ");
        }
        self
    }

    /// Starts a top-level statement, after a blank line.
    pub fn statement(&mut self) -> &mut Self {
        self.push("\n\n")
    }

    /// Braces around a body that starts its own lines.
    pub fn block(&mut self, body: impl FnOnce(&mut Self)) -> &mut Self {
        self.enclosed("{", "}", body)
    }

    /// The members of an object or its type, each on its own line unless `on_one_line`.
    pub fn members<T>(
        &mut self,
        members: &[T],
        end: &str,
        on_one_line: bool,
        write: impl Fn(&mut Self, &T),
    ) -> &mut Self {
        if on_one_line && !members.is_empty() {
            return self.push("{ ").separated(members, &[end, " "].concat(), write).push(" }");
        }
        self.block(|code| {
            for member in members {
                write(code.line(), member);
                code.push(end);
            }
        })
    }

    pub fn enclosed(&mut self, open: &str, close: &str, body: impl FnOnce(&mut Self)) -> &mut Self {
        let start = self.push(open).text.len();
        self.indented(body);
        if self.text.len() > start {
            self.line();
        }
        self.push(close)
    }

    pub fn indented(&mut self, body: impl FnOnce(&mut Self)) -> &mut Self {
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self
    }

    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut write: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(separator);
            }
            write(self, item);
        }
        self
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        self.quoted('\'', text)
    }

    /// A template literal, which keeps line breaks readable.
    pub fn template(&mut self, text: &str) -> &mut Self {
        self.quoted('`', text)
    }

    fn quoted(&mut self, quote: char, text: &str) -> &mut Self {
        let is_template = quote == '`';
        self.text.push(quote);
        let mut start = 0;
        for (index, character) in notable_characters(text, *b"'`\\$") {
            let is_marked = character == quote || character == '\\' || (is_template && text[index..].starts_with("${"));
            if is_marked || (is_hidden(character) && !(is_template && character == '\n')) {
                self.text.push_str(&text[start..index]);
                start = index + character.len_utf8();
                _ = match character {
                    '\n' => write!(self.text, "\\n"),
                    _ if is_marked => write!(self.text, "\\{character}"),
                    ..='\u{ffff}' => write!(self.text, "\\u{:04x}", u32::from(character)),
                    _ => write!(self.text, "{}", character.escape_unicode()),
                };
            }
        }
        self.text.push_str(&text[start..]);
        self.text.push(quote);
        self
    }

    pub fn strings<S: AsRef<str>>(&mut self, items: impl IntoIterator<Item = S>) -> &mut Self {
        self.push("[").separated(items, ", ", |code, item| _ = code.string(item.as_ref())).push("]")
    }

    pub fn json(&mut self, json: &Json) -> &mut Self {
        match json {
            Json::Null => self.push("null"),
            Json::Bool(flag) => self.push(if *flag { "true" } else { "false" }),
            Json::Number(number) => self.push(&number.to_string()),
            Json::String(text) => self.string(text),
            Json::Pointer(definition) => self.string(&in_defs(definition)),
            Json::Array(items) => self.push("[").separated(items, ", ", |code, item| _ = code.json(item)).push("]"),
            Json::Map(entries) => {
                self.members(entries, ",", false, |code, (key, value)| _ = code.key(key).push(": ").json(value))
            }
            Json::Object(entries) => {
                self.members(entries, ",", true, |code, (key, value)| _ = code.key(key).push(": ").json(value))
            }
        }
    }

    /// A key of an object literal or a type.
    pub fn key(&mut self, key: &str) -> &mut Self {
        let is_identifier = |(index, byte): (usize, u8)| {
            byte.is_ascii_alphabetic() || b"_$".contains(&byte) || (index > 0 && byte.is_ascii_digit())
        };
        if key == "__proto__" {
            // In any other form it would set the prototype.
            self.push("['__proto__']")
        } else if !key.is_empty() && key.bytes().enumerate().all(is_identifier) {
            self.push(key)
        } else {
            self.string(key)
        }
    }

    /// A JSDoc comment and the start of the next line, or nothing if there is nothing to say.
    pub fn doc(&mut self, description: Option<&str>, tags: &[(&str, Option<&str>)]) -> &mut Self {
        if description.is_none() && tags.iter().all(|(_, text)| text.is_none()) {
            return self;
        }
        let tags = tags.iter().filter_map(|(tag, text)| Some((*tag, (*text)?)));
        let paragraphs =
            description.filter(|text| !text.trim().is_empty()).map(|text| ("", text)).into_iter().chain(tags);
        let lines: Vec<(&str, &str)> = paragraphs
            .flat_map(|(tag, text)| {
                text.trim().split('\n').enumerate().map(move |(index, line)| (if index == 0 { tag } else { "" }, line))
            })
            .collect();
        match lines[..] {
            [] => self,
            [(tag, line)] if line.len() <= MAX_ONE_LINE_DOC => self.push("/**").doc_line(tag, line).push(" */").line(),
            _ => {
                self.push("/**");
                for (tag, line) in lines {
                    self.line().push(" *").doc_line(tag, line);
                }
                self.line().push(" */").line()
            }
        }
    }

    fn doc_line(&mut self, tag: &str, line: &str) -> &mut Self {
        if !tag.is_empty() {
            self.all([" ", tag]);
        }
        let line = line.trim_end();
        if !line.is_empty() {
            self.text.push(' ');
        }
        let mut start = 0;
        for (index, character) in notable_characters(line, *b"/@") {
            self.text.push_str(&line[start..index]);
            start = index + character.len_utf8();
            let previous = line[..index].chars().next_back().unwrap_or(' ');
            // A tag such as `@ts-ignore` or `@internal` would steer the compiler.
            if (previous == '*' && character == '/')
                || (character == '@' && !previous.is_alphanumeric() && previous != '`')
            {
                self.text.push('\\');
            }
            // The soft hyphen, the joiners and the emoji selector are part of ordinary words.
            let is_kept = !is_hidden(character) || matches!(character, '\u{ad}' | '\u{200c}' | '\u{200d}' | '\u{fe0f}');
            self.text.push(if is_kept { character } else { ' ' });
        }
        self.push(&line[start..])
    }
}

/// The marks, and all but printable ASCII. The rest, which is nearly everything, need not be decoded.
fn notable_characters<const N: usize>(text: &str, marks: [u8; N]) -> impl Iterator<Item = (usize, char)> {
    notable_bytes(text, marks).filter_map(|index| Some((index, text.get(index..)?.chars().next()?)))
}
