//! An input is an old and a new contract.
#![no_main]

use graphql_codegen_mcp::diff::{Contract, Format, compare, render};
use graphql_codegen_mcp_fuzz::{assert_json, parts};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|input: &[u8]| {
    let Some([Ok(old), Ok(new)]) = parts(input).map(|texts| texts.map(Contract::parse)) else { return };
    assert_eq!(compare(&old, &old), []);
    assert_eq!(compare(&new, &new), []);

    for changes in [compare(&old, &new), compare(&new, &old)] {
        assert_json(&render(&changes, Format::Json));
        let text = render(&changes, Format::Text);
        assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
        assert_eq!(text.lines().filter(|line| line.starts_with("  ")).count(), changes.len(), "{text}");
        let markdown = render(&changes, Format::Markdown);
        assert!(markdown.lines().filter(|line| line.starts_with("- ")).count() <= changes.len(), "{markdown}");
    }
});
