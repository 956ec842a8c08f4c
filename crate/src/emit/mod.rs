//! Emitters. They read the IR, never the schema.

mod catalog;
mod contract;
mod documents;
mod findings;
mod json;
mod json_schema;
mod json_text;
mod listing;
pub mod manifest;
mod output_file;
mod pages;
mod python;
mod report;
mod scan;
mod sharing;
mod tool_data;
mod typescript;
mod verdict;

pub use self::catalog::Catalog;
pub use self::output_file::OutputFile;
use crate::diagnostic::Diagnostics;
use crate::options::{Emit, Options};

pub fn review(catalog: &Catalog, options: &Options, output_file: &OutputFile, diagnostics: &mut Diagnostics) {
    if options.emit == Emit::TypeScript {
        typescript::report_clashes(catalog.program, output_file, &options.export_names, diagnostics);
    }
    if options.emit == Emit::Report || !options.fail_on.is_empty() {
        findings::find(catalog, diagnostics);
    }
    if options.emit == Emit::Pydantic {
        python::report_unchecked_patterns(catalog.program, diagnostics);
        python::refuse_marks(catalog.program, diagnostics);
    }
    let is_allow_list =
        matches!(options.emit, Emit::PersistedDocuments | Emit::ApolloManifest | Emit::DataSpacePermissions);
    if is_allow_list {
        documents::report_unlisted_texts(catalog.program, diagnostics);
    }
    diagnostics.fail_on(&options.fail_on);
    if is_allow_list {
        diagnostics.drop_advice_on_tools();
    }
}

pub fn emit<'p>(
    catalog: &Catalog<'p>,
    options: &Options,
    output_file: &'p OutputFile<'p>,
    diagnostics: &Diagnostics,
) -> String {
    match options.emit {
        Emit::TypeScript => typescript::module(catalog, options, output_file),
        Emit::Manifest => manifest::manifest(catalog, options),
        Emit::Pydantic => python::module(catalog, options, output_file),
        Emit::Contract => contract::contract(catalog, options.client_profile),
        Emit::Report => report::report(catalog, diagnostics.all()),
        Emit::PersistedDocuments => documents::persisted_documents(catalog.program),
        Emit::ApolloManifest => documents::apollo_manifest(catalog.program),
        Emit::DataSpacePermissions => documents::dataspace_permissions(catalog.program),
    }
}
