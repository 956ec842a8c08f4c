//! Each operation's JSON Schemas, whole and as clients are shown them. Every output that has tools starts here.

mod budget;
pub mod cut;
mod gemini;
mod openai_strict;

use std::collections::{BTreeMap, BTreeSet};

use self::budget::Planner;
use self::cut::Cut;
use super::json::Json;
use super::json_schema::{Bundle, OutputStyle, Table};
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::ir::{Operation, Program, Tool};
use crate::options::{ClientProfile, Emit, Options};

/// The most that a profile writes for one tool when there is no budget: each tool's input is spelled out on its own.
const MAX_REWRITTEN_BYTES: usize = 128 * 1024;

pub struct Catalog<'p> {
    pub program: &'p Program<'p>,
    pub table: Table<'p>,
    /// One for each operation, in the program's order.
    pub entries: Vec<Entry<'p>>,
}

pub struct Entry<'p> {
    pub operation: &'p Operation<'p>,
    /// The whole root. Its `$ref`s lead into the table.
    pub input: Json<'p>,
    pub shown: ShownInput<'p>,
    /// Whether an input that is not cut has a long enum, of which only some values are shown.
    pub has_excerpt: bool,
    /// Absent for an operation that is not a tool, and when the output has no use for it.
    pub output: Option<Json<'p>>,
}

pub enum ShownInput<'p> {
    Whole,
    Cut(Cut<'p>),
    /// In a client's own dialect, with any `$defs` in it.
    Rewritten {
        schema: Json<'p>,
        is_cut: bool,
    },
}

/// What a profile could not say, for a warning.
type Losses = BTreeSet<&'static str>;

impl<'p> Catalog<'p> {
    pub fn new(program: &'p Program<'p>, options: &Options, diagnostics: &mut Diagnostics) -> Self {
        let style = OutputStyle { is_described: options.describe_output, is_exact: options.emit == Emit::Contract };
        // The TypeScript runtime prints these from the shapes.
        let has_outputs = options.output_schema && !matches!(options.emit, Emit::TypeScript | Emit::Manifest);
        let mut table = Table::new(program, style);
        let entry = |operation: &'p Operation| Entry {
            operation,
            input: table.add_input(operation),
            shown: ShownInput::Whole,
            has_excerpt: false,
            output: (operation.tool.is_some() && has_outputs).then(|| table.add_output(operation)),
        };
        let mut entries: Vec<Entry> = program.operations.iter().map(entry).collect();

        let mut planner = Planner::new(&table, options.client_profile != ClientProfile::Gemini);
        let mut losses = BTreeMap::<&str, Vec<&str>>::new();
        let has_long_enum = program.enums.values().any(|definition| definition.excerpt().is_some());
        for entry in entries.iter_mut().filter(|entry| entry.operation.tool.is_some()) {
            let (shown, lost) = show(&entry.input, &table, &mut planner, options);
            entry.shown = shown;
            entry.has_excerpt = has_long_enum && !entry.is_cut() && reaches_excerpt(&entry.input, &table);
            lost.into_iter().for_each(|loss| losses.entry(loss).or_default().push(&entry.operation.tool_name));
        }
        for (loss, tools) in losses {
            let help = "arguments are still checked in full before they are sent";
            diagnostics.report_tool_names(&[tools], Kind::ProfileLoss, Origin::config("clientProfile"), loss, help);
        }
        Self { program, table, entries }
    }

    pub fn tools(&self) -> impl Iterator<Item = (&Entry<'p>, &'p Tool)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.operation.tool.as_ref()?)))
    }

    /// The output schema that clients get, with its `$defs`. A projected result may lack any key.
    pub fn shown_output(&self, entry: &Entry<'p>) -> Option<Json<'p>> {
        let mut bundle = Bundle::whole(entry.output.as_ref()?, &self.table);
        if entry.operation.projection.is_some() {
            bundle.require_nothing();
        }
        Some(bundle.into_json())
    }

    /// The input schema that clients get, with its `$defs`.
    pub fn shown_input(&self, entry: &Entry<'p>) -> Json<'p> {
        match &entry.shown {
            ShownInput::Whole => Bundle::whole(&entry.input, &self.table).with_top_level_in_place().into_json(),
            ShownInput::Cut(cut) => cut.apply(&entry.input, &self.table).with_top_level_in_place().into_json(),
            ShownInput::Rewritten { schema, .. } => schema.clone(),
        }
    }
}

impl Entry<'_> {
    /// Whether its input is over the budget, or recurs where a profile cannot say so.
    pub fn is_cut(&self) -> bool {
        matches!(self.shown, ShownInput::Cut(_) | ShownInput::Rewritten { is_cut: true, .. })
    }
}

fn reaches_excerpt<'p>(root: &Json<'p>, table: &Table<'p>) -> bool {
    Bundle::whole(root, table).definitions.iter().any(|(definition, schema)| cut::is_excerpt(definition, schema))
}

fn show<'p>(
    root: &Json<'p>,
    table: &Table<'p>,
    planner: &mut Planner<'_, 'p>,
    options: &Options,
) -> (ShownInput<'p>, Losses) {
    let rewrite = match options.client_profile {
        ClientProfile::Default => {
            let cut = options.input_schema_budget.and_then(|budget| planner.plan(root, budget, usize::MAX));
            return (cut.map_or(ShownInput::Whole, ShownInput::Cut), Losses::new());
        }
        ClientProfile::OpenAiStrict => openai_strict::rewrite,
        ClientProfile::Gemini => gemini::rewrite,
    };
    let max_depth =
        if options.client_profile == ClientProfile::OpenAiStrict { openai_strict::MAX_DEPTH } else { usize::MAX };
    let budget = options.input_schema_budget.unwrap_or(MAX_REWRITTEN_BYTES);
    // A dialect is longer by a factor that depends on the schema, so less is planned until what is written fits.
    let mut planned = budget;
    loop {
        let cut = planner.plan(root, planned, max_depth);
        let bundle = cut.as_ref().map_or_else(|| Bundle::whole(root, table), |cut| cut.apply(root, table));
        let mut losses = Losses::new();
        // With nothing planned the schema is a few fixed words, and the least budget leaves room for them.
        let limit = if planned == 0 { usize::MAX } else { budget };
        if let Some(schema) = rewrite(&bundle, limit, &mut losses).filter(|schema| schema.size() <= limit) {
            return (
                ShownInput::Rewritten { schema, is_cut: cut.is_some() || losses.contains(gemini::RECURSION) },
                losses,
            );
        }
        planned = planned.min(bundle.into_json().size()) * 7 / 8;
    }
}
