//! Problems as data: where, what, and how to fix it.

mod excerpt;
mod summary;

use std::fmt;

use serde::Serialize;

pub use self::excerpt::SourceLine;
pub use self::summary::summarize;
use crate::ast::{Position, Text};
use crate::hidden::is_hidden;

#[derive(Clone, Copy, Debug, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    /// Shown in the report only.
    Finding,
    Notice,
}

#[derive(Clone, Copy, Debug, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    InvalidOption,
    InvalidDocument,
    InvalidDirective,
    Duplicate,
    LimitExceeded,
    NoOperations,
    UnknownOption,
    UnknownDirective,
    IgnoredDirective,
    UnusedVariable,
    UnlistedText,
    UnmappedScalar,
    UnwatchedErrors,
    UnwatchedMember,
    NoEvidence,
    SkippedTool,
    Subscription,
    ShortenedName,
    AddedScope,
    NoDescription,
    SameDescription,
    ProfileLoss,
    DeprecatedField,
    CutInput,
    TooManyTools,
    Exposed,
}

impl Kind {
    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
    }

    fn severity(self) -> Severity {
        match self {
            Self::InvalidOption
            | Self::InvalidDocument
            | Self::InvalidDirective
            | Self::Duplicate
            | Self::LimitExceeded
            | Self::NoOperations => Severity::Error,
            Self::DeprecatedField
            | Self::CutInput
            | Self::TooManyTools
            | Self::UnwatchedErrors
            | Self::UnwatchedMember
            | Self::NoEvidence => Severity::Finding,
            Self::Exposed => Severity::Notice,
            Self::UnknownOption
            | Self::UnknownDirective
            | Self::IgnoredDirective
            | Self::UnusedVariable
            | Self::UnlistedText
            | Self::UnmappedScalar
            | Self::SkippedTool
            | Self::Subscription
            | Self::ShortenedName
            | Self::AddedScope
            | Self::NoDescription
            | Self::SameDescription
            | Self::ProfileLoss => Severity::Warning,
        }
    }
}

#[derive(Clone, Debug, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Origin {
    Config { path: String },
    Source { file: Text, line: u32, column: u32 },
    Project,
}

impl Origin {
    pub(crate) fn source(file: &Text, Position(line, column): Position) -> Self {
        Self::Source { file: file.clone(), line, column }
    }

    pub(crate) fn config(path: impl fmt::Display) -> Self {
        Self::Config { path: format!("config.{path}") }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Config { path } => f.write_str(path),
            Self::Source { file, line, column } => write!(f, "{file}:{line}:{column}"),
            Self::Project => f.write_str("graphql-codegen-mcp"),
        }
    }
}

#[derive(Clone, Debug, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify))]
pub struct Diagnostic {
    pub severity: Severity,
    pub origin: Origin,
    pub kind: Kind,
    pub message: String,
    pub help: String,
    /// The names of the tools that it is about, for the report.
    #[serde(skip)]
    pub tools: Box<[String]>,
    /// The message with fewer names, where it lists many.
    #[serde(skip)]
    brief: Option<Box<str>>,
}

impl Diagnostic {
    pub(crate) fn new(kind: Kind, origin: Origin, message: String, help: String) -> Self {
        Self { severity: kind.severity(), origin, kind, message, help, tools: Box::default(), brief: None }
    }

    fn listing(groups: &[Vec<&str>], kind: Kind, origin: Origin, lead: &str, help: &str) -> Option<Self> {
        let (all, first) = summary::listed(groups);
        let brief = first.map(|names| format!("{lead}: {names}").into());
        (!all.is_empty()).then(|| Self { brief, ..Self::new(kind, origin, format!("{lead}: {all}"), help.into()) })
    }

    /// As a terminal shows it. `source_line` is given a file, a line and a column, if the diagnostic has them.
    pub fn render(&self, source_line: impl FnOnce(&str, u32, u32) -> Option<SourceLine>) -> String {
        if self.severity == Severity::Notice {
            return escaped(&format!("{}: {} ({})", self.origin, self.message, self.help));
        }
        let excerpt = match &self.origin {
            Origin::Source { file, line, column } => {
                source_line(file, *line, *column).map(|source| source.excerpt(*line))
            }
            Origin::Config { .. } | Origin::Project => None,
        };
        [self.heading(&self.message), excerpt.unwrap_or_default(), self.help_line()].concat()
    }

    fn heading(&self, message: &str) -> String {
        let level = if self.severity == Severity::Error { "error" } else { "warning" };
        escaped(&format!("{}: {level}: {message}", self.origin))
    }

    fn brief_heading(&self) -> String {
        self.heading(self.brief.as_deref().unwrap_or(&self.message))
    }

    fn help_line(&self) -> String {
        format!("\n  help: {}", escaped(&self.help))
    }
}

/// Messages quote users' text. A line that it starts is indented, so that it cannot pass for a diagnostic.
fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\n' => shown.push_str("\n    "),
            _ if is_hidden(letter) => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(|_, _, _| None))
    }
}

impl std::error::Error for Diagnostic {}

#[derive(Default)]
pub(crate) struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    pub fn report(&mut self, kind: Kind, origin: Origin, message: impl Into<String>, help: impl Into<String>) {
        self.0.push(Diagnostic::new(kind, origin, message.into(), help.into()));
    }

    pub fn report_on_tools(
        &mut self,
        tools: &[&str],
        kind: Kind,
        origin: Origin,
        message: String,
        help: impl Into<String>,
    ) {
        let tools = tools.iter().map(|name| (*name).to_owned()).collect();
        self.0.push(Diagnostic { tools, ..Diagnostic::new(kind, origin, message, help.into()) });
    }

    /// The message is `lead`, then the names, which may be in groups. With no names there is nothing to report.
    pub fn report_names(&mut self, groups: &[Vec<&str>], kind: Kind, origin: Origin, lead: &str, help: &str) {
        self.0.extend(Diagnostic::listing(groups, kind, origin, lead, help));
    }

    /// The same, where the names are of tools.
    pub fn report_tool_names(&mut self, groups: &[Vec<&str>], kind: Kind, origin: Origin, lead: &str, help: &str) {
        let tools = groups.iter().flatten().map(|name| (*name).to_owned()).collect();
        self.0.extend(Diagnostic::listing(groups, kind, origin, lead, help).map(|found| Diagnostic { tools, ..found }));
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn fail_on(&mut self, kinds: &[Kind]) {
        for diagnostic in self.0.iter_mut().filter(|diagnostic| kinds.contains(&diagnostic.kind)) {
            diagnostic.severity = Severity::Error;
            diagnostic.message += &format!(" (`failOn` lists `{}`)", diagnostic.kind.name());
        }
    }

    /// For an output that holds only documents.
    pub fn drop_advice_on_tools(&mut self) {
        self.0.retain(|diagnostic| {
            diagnostic.severity == Severity::Error
                || matches!(
                    diagnostic.kind,
                    Kind::UnknownOption
                        | Kind::UnknownDirective
                        | Kind::UnusedVariable
                        | Kind::UnlistedText
                        | Kind::Subscription
                )
        });
    }

    pub fn all(&self) -> &[Diagnostic] {
        &self.0
    }

    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.0.sort();
        self.0.dedup();
        self.0
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub(crate) fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    let name = name.to_lowercase();
    let tolerance = (name.len() * 2 / 5).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref().len().abs_diff(name.len()) <= tolerance)
        .map(|candidate| {
            (strsim::osa_distance(&name, &candidate.as_ref().to_lowercase()), candidate.as_ref().to_owned())
        })
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Help for an unknown name: the nearest candidate, else a few of them.
pub(crate) fn suggest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> String {
    const SHOWN: usize = 12;
    let candidates: Vec<S> = candidates.into_iter().collect();
    match nearest(name, &candidates) {
        Some(candidate) => format!("did you mean `{candidate}`?"),
        None if candidates.is_empty() => "remove it".into(),
        None if candidates.len() <= SHOWN => format!("remove it, or use one of {}", quoted_list(&candidates)),
        None => format!("remove it, or use one of {} and others", quoted_list(&candidates[..SHOWN])),
    }
}

pub(crate) fn quoted_list<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect::<Vec<_>>().join(", ")
}
