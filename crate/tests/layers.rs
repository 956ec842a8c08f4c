//! A module may name only the modules of the layers below its own, so no cycle can form.
#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. The stages share layers where none of them may call another.
const LAYERS: &[&[&str]] = &[
    &["ast", "case", "contract_format", "directives", "hidden", "host", "keywords", "limits"],
    &["diagnostic", "print", "schema"],
    &["settings"],
    &["defaults", "diff", "graph", "ir", "options", "text"],
    &["check", "emit"],
    &["build", "verdict", "prepare"],
    &["root_fields"],
    &["lib"],
    &["wasm"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|modules| modules.contains(&module))
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The first name of each path in `a::b` or `{a::b, c::{d, e}}`.
fn first_names(tree: &str) -> Vec<&str> {
    fn name(path: &str) -> &str {
        path.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
    }
    if !tree.starts_with('{') {
        return vec![name(tree)];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (index, mark) in tree.match_indices(['{', '}', ',']) {
        depth += i32::from(mark == "{") - i32::from(mark == "}");
        if depth == 0 {
            break;
        }
        if depth == 1 && mark != "}" {
            names.push(name(&tree[index + 1..]));
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// What `code`, at `file` within `src`, names that it may not. An item of the crate's root counts as `lib`.
fn upward_names<'c>(file: &Path, code: &'c str) -> Vec<&'c str> {
    let module_path = file.with_extension("");
    let steps: Vec<_> = module_path.iter().filter(|step| *step != "mod").collect();
    let module = steps[0].to_str().unwrap();
    let own_layer = layer(module).unwrap_or_else(|| panic!("give `{module}` a place in LAYERS"));
    // In a module of unit tests, `super` is the file itself.
    let code = code.split("#[cfg(test)]\nmod ").next().unwrap();
    let roots = ["crate::".to_owned(), "super::".repeat(steps.len())];
    let trees = roots.iter().flat_map(|root| code.match_indices(root).map(|(at, root)| &code[at + root.len()..]));
    let is_upward = |name: &&str| *name != module && layer(name).or(layer("lib")) >= Some(own_layer);
    trees.flat_map(first_names).filter(is_upward).collect()
}

#[test]
fn each_module_names_only_those_below_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for file in rust_files(&source) {
        let (code, file) = (fs::read_to_string(&file).unwrap(), file.strip_prefix(&source).unwrap());
        faults.extend(upward_names(file, &code).iter().map(|name| format!("{} names `{name}`", file.display())));
    }
    assert_eq!(faults, Vec::<String>::new());
}

#[test]
fn an_upward_name_is_found_in_any_spelling() {
    let code = "use crate::{ast::{Name, Text}, check, Project,}; use super::emit; fn f() { crate::build::build() }";
    assert_eq!(upward_names(Path::new("print.rs"), code), ["check", "Project", "build", "emit"]);
    assert_eq!(upward_names(Path::new("verdict/signs.rs"), "use super::words; use super::super::build;"), ["build"]);
}
