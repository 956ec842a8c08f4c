//! The part of a `#` comment that describes, without what it says to colleagues and to programs.

use crate::ast::Text;

/// Words that start a note in any case, as in `todo: x`.
const MARKERS: &str = "todo todos to-do fixme fix-me";
/// Ordinary words, which start a note only in capitals, as in `HACK: x`.
const CAPITAL_MARKERS: &str = "xxx hack bug fix wip tbd temp optimize refactor review cleanup nocommit";
/// Capitals that start a note with no mark after them, as in `TODO drop this`.
const BARE_MARKERS: &str = "TODO XXX HACK WIP TBD NOCOMMIT";
/// After `TODO`, these make it the subject of a sentence, as in `TODO items of a user`.
const AFTER_A_SUBJECT: &str = "item items list lists entry entries task tasks ticket tickets issues cards comments \
    count counts id ids title titles text status statuses state states column details and or is are means by of that \
    which whose with to";
/// After `todo`, these make it a note, as in `todo remove this`.
const CHORES: &str = "add change check clean delete deprecate drop figure fix handle implement investigate make migrate \
    move paginate refactor remove rename replace revisit split support switch use we";
/// A line that ends with one of these goes on in the next.
const OPEN_ENDS: &str = "a after an and as at because before but by for from if in into of on once or since than that \
    the to until use when with";

/// How comments to linters, formatters, editors and bundlers start, in lowercase.
const PRAGMAS: &[&str] = &[
    "import \"",
    "import '",
    "eslint-",
    "eslint @",
    "@ts-",
    "@genqlient",
    "@generated",
    "noinspection ",
    "noqa",
    "nolint",
    "nosemgrep",
    "nosonar",
    "cspell:",
    "spell-checker:",
    "codespell:",
    "istanbul ignore",
    "c8 ignore",
    "v8 ignore",
    "language=",
    "spdx-",
    "endregion",
];
const PRAGMA_ENDS: &[&str] =
    &["-ignore", "-ignore-start", "-ignore-end", "-ignore-file", "-next-line", "-disable-line"];

/// `None` if nothing is left.
pub fn prose(comment: &[Text]) -> Option<Text> {
    let mut kept = Vec::new();
    // The last line of the note in hand, and how far its first was indented.
    let mut note: Option<(&str, usize)> = None;
    for written in comment {
        let written = written.trim_start_matches('#');
        let (line, indent) = (written.trim(), written.len() - written.trim_start().len());
        if let Some((above, first_indent)) = &mut note
            && !line.is_empty()
            && (indent > *first_indent || goes_on(above, line))
        {
            *above = line;
            continue;
        }
        note = None;
        if is_note(line) {
            note = Some((line, indent));
        } else if !is_pragma(line) {
            let (before, after) = around_aside(line).unwrap_or((line, Some("")));
            note = after.is_none().then_some((line, indent));
            kept.push([before, after.unwrap_or_default()].concat());
        }
    }
    kept.dedup_by(|one, other| one.is_empty() && other.is_empty());
    Some(kept.join("\n").trim().into()).filter(|text: &Text| !text.is_empty())
}

fn is_among(word: &str, words: &str) -> bool {
    words.as_bytes().split(|byte| *byte == b' ').any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

fn is_pragma(line: &str) -> bool {
    let line = line.trim_start_matches(['/', '*', ' ']).to_ascii_lowercase();
    let first = line.split([' ', '\t', ':']).next().unwrap_or_default();
    let is_for_linter = ["lint-disable", "lint-enable"].iter().any(|verb| first.contains(verb))
        || (first.ends_with("lint") && ["disable", "enable"].iter().any(|verb| line.contains(&format!(":{verb}"))));
    is_for_linter
        || is_among(&line, "graphql gql")
        || PRAGMAS.iter().any(|start| line.starts_with(start))
        || PRAGMA_ENDS.iter().any(|end| first.ends_with(end))
        || (first == "eslint" && line.contains(':'))
        || (first == "import" && line.trim_end_matches(';').ends_with(['"', '\'']))
}

/// Whether the text starts with a marker that is used as one, and not as a word of a sentence.
fn is_note(text: &str) -> bool {
    let start = text.trim_start_matches(['-', '*', '/', '!', '@', '[', '(', ' ']);
    let length = ["to-do", "fix-me"]
        .iter()
        .find_map(|word| start.get(..word.len()).filter(|head| head.eq_ignore_ascii_case(word)).map(str::len));
    let length = length.or(start.find(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    let (word, rest) = start.split_at(length.unwrap_or(start.len()));
    let is_in_capitals = !word.contains(|letter: char| letter.is_lowercase());
    if !(is_among(word, MARKERS) || (is_in_capitals && is_among(word, CAPITAL_MARKERS))) {
        return false;
    }
    let after = rest.trim_start();
    let is_spaced = after.len() < rest.len();
    let is_marked = text[..text.len() - start.len()].ends_with('@')
        || after.starts_with([':', '!', '@', '#', '[', ']', '–', '—'])
        || (after.starts_with('-') && (is_spaced || !after[1..].starts_with(char::is_lowercase)))
        || (after.starts_with('(') && !after.starts_with("(s)") && (is_in_capitals || !is_spaced));
    let next = after.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
    match word {
        _ if is_among(word, "fixme fix-me") => true,
        // `Todos: the open ones` describes.
        _ if word.eq_ignore_ascii_case("todos") => is_in_capitals && is_marked,
        _ if is_marked => true,
        _ if is_in_capitals && is_among(word, BARE_MARKERS) => {
            rest.is_empty() || (is_spaced && !next.is_empty() && !is_among(next, AFTER_A_SUBJECT))
        }
        _ => word.eq_ignore_ascii_case("todo") && (rest.is_empty() || (is_spaced && is_among(next, CHORES))),
    }
}

/// Whether `line` is more of a note whose last line is `above`.
fn goes_on(above: &str, line: &str) -> bool {
    let last_word = above.rsplit(' ').next().unwrap_or_default();
    line.starts_with(['-', '*'])
        || line.starts_with("http")
        || above.ends_with([',', ':'])
        || is_among(last_word, OPEN_ENDS)
        || (line.starts_with(|first: char| !first.is_uppercase()) && !above.ends_with(['.', '?', '!']))
}

/// What stands before a note or a pragma within a line, and what after it if it is closed.
fn around_aside(line: &str) -> Option<(&str, Option<&str>)> {
    // Most spaces are between two words of a sentence.
    let is_within_prose = |before: u8, after: &[u8]| {
        before.is_ascii_alphanumeric()
            && after.first().is_some_and(u8::is_ascii_alphanumeric)
            && !after.starts_with(b"eslint-disable")
            && !after.starts_with(b"FIXME")
    };
    let bytes = line.as_bytes();
    (1..bytes.len()).filter(|&at| bytes[at] == b' ' && !is_within_prose(bytes[at - 1], &bytes[at + 1..])).find_map(
        |at| {
            let (before, aside) = (line[..at].trim_end(), &line[at + 1..]);
            let is_comment = aside.starts_with('#') || aside.starts_with("//");
            let text = aside.trim_start_matches(['#', '/', '-', '(', ' ']);
            if (is_comment || text.starts_with("eslint-disable")) && is_pragma(text) {
                return Some((before, Some("")));
            }
            let is_set_apart = text.len() < aside.len() || before.ends_with(['.', ';', '?', '!']);
            // Within a sentence, a bare `TODO` is more often a state than a note.
            let has_colon = text.split(' ').next().is_some_and(|word| word.ends_with(':'));
            let is_aside = match is_set_apart {
                true => (has_colon || is_comment || before.ends_with('.')) && is_note(text),
                false => has_colon && text.starts_with("FIXME"),
            };
            let after = aside.starts_with('(').then(|| after_parentheses(aside)).flatten();
            is_aside.then_some((before, after))
        },
    )
}

fn after_parentheses(text: &str) -> Option<&str> {
    let mut depth = 0;
    let (end, _) = text.match_indices(['(', ')']).find(|(_, mark)| {
        depth += if *mark == "(" { 1 } else { -1 };
        depth == 0
    })?;
    Some(&text[end + 1..])
}
