//! Checks each directive's name and place, and reads the settings in ours.

use serde_json::{Map, Value as Json};

use crate::ast::{Argument, Directive, Field, Name, Operation, Text, Value};
use crate::diagnostic::{Diagnostics, Kind, Origin, nearest, quoted_list, suggest};
use crate::directives::{FILE, HEADER, OURS, PRIVATE, PROVIDED_DESCRIPTION, Place, TOOL, VARIABLE, is_ours};
use crate::options::{Setting, ToolSettings, VariableSettings};
use crate::schema::{DirectiveDefinition, Schema, TypeDefinition, TypeKind};
use crate::settings::Marks;

/// Reports a directive that is misplaced or that neither we nor the schema know.
#[inline(never)]
pub(super) fn check_name(
    directive: &Directive,
    place: Place,
    file: &Text,
    declared: &[Name],
    diagnostics: &mut Diagnostics,
) {
    let (name, origin) = (&*directive.name, Origin::source(file, directive.at));
    if let Some((_, places, described)) = OURS.iter().find(|(ours, ..)| *ours == name) {
        if !places.contains(&place) {
            diagnostics.report(
                Kind::InvalidDirective,
                origin,
                format!("`@{}` cannot stand here", if name == PRIVATE { "private" } else { name }),
                format!("put it on {described}"),
            );
        } else if name == PROVIDED_DESCRIPTION {
            warn_of_provider(origin, &format!("`@{name}`"), diagnostics);
        }
    } else if matches!(name, "skip" | "include") || declared.contains(&directive.name) {
    } else if is_misspelling(&directive.name, declared) {
        diagnostics.report(
            Kind::InvalidDirective,
            origin,
            format!("unknown directive `@{name}`"),
            suggest(&format!("@{name}"), our_names().map(|ours| format!("@{ours}"))),
        );
    } else {
        let message = format!("the schema does not declare `@{name}`, and it is sent as written");
        diagnostics.report(Kind::UnknownDirective, origin, message, "remove it unless the API knows it");
    }
}

/// Holds a directive that the API will get to its declaration. `before` are those before it in the same place.
#[inline(never)]
pub(super) fn check_use(
    directive: &Directive,
    before: &[Directive],
    location: &str,
    schema: &Schema,
    file: &Text,
    diagnostics: &mut Diagnostics,
) {
    let name = &directive.name;
    let declared = match &**name {
        // A schema need not declare these two.
        "skip" | "include" => Some(DirectiveDefinition {
            locations: ["FIELD", "FRAGMENT_SPREAD", "INLINE_FRAGMENT"].map(Name::from).into(),
            is_repeatable: false,
        }),
        _ => schema.source.directive_definition(name),
    };
    let Some(DirectiveDefinition { mut locations, is_repeatable }) = declared else { return };
    let (message, help) = if !locations.iter().any(|it| &**it == location) {
        locations.sort();
        (format!("`@{name}` cannot stand here"), format!("remove it, or put it on one of {}", quoted_list(&locations)))
    } else if !is_repeatable && before.iter().any(|it| it.name == *name) {
        (format!("`@{name}` is repeated"), "keep one of them".into())
    } else {
        return;
    };
    diagnostics.report(Kind::InvalidDirective, Origin::source(file, directive.at), message, help);
}

/// Whether the name is not one of ours, but seems meant to be.
pub fn is_misspelling(name: &Name, declared: &[Name]) -> bool {
    !is_ours(name)
        && !declared.contains(name)
        && (name.to_ascii_lowercase().starts_with("mcp") || nearest(name, our_names()).is_some())
}

fn our_names() -> impl Iterator<Item = &'static str> {
    OURS.iter().map(|(ours, ..)| *ours)
}

fn warn_of_provider(origin: Origin, what: &str, diagnostics: &mut Diagnostics) {
    let message = format!("{what} is ignored: descriptions are fixed when the module is generated");
    diagnostics.report(Kind::IgnoredDirective, origin, message, "write a `description` instead");
}

/// What an operation's directives set, and whether it has `@mcpTool`.
pub(super) fn read_settings(operation: &Operation, diagnostics: &mut Diagnostics) -> (ToolSettings, bool) {
    let file = &operation.file;
    let marked = read_arguments(&operation.directives, TOOL, file, diagnostics).map(|(mut arguments, directive)| {
        let origin = Origin::source(file, directive.at);
        if arguments.shift_remove("descriptionProvider").is_some() {
            warn_of_provider(origin.clone(), "`descriptionProvider`", diagnostics);
        }
        let settings = ToolSettings::read(&Setting::directive(&Json::Object(arguments), directive, file), diagnostics);
        super::tools::check_variable_names(
            &settings,
            operation,
            Kind::InvalidDirective,
            |_| origin.clone(),
            diagnostics,
        );
        settings
    });
    let is_marked = marked.is_some();
    let mut on_variables = ToolSettings::default();
    for variable in &operation.variables {
        let mut read = |name, reader: fn(&Setting, &mut Diagnostics) -> VariableSettings| {
            let (arguments, directive) = read_arguments(&variable.directives, name, file, diagnostics)?;
            Some(reader(&Setting::directive(&Json::Object(arguments), directive, file), diagnostics))
        };
        let written = [read(VARIABLE, VariableSettings::read), read(HEADER, VariableSettings::read_header_directive)];
        if let Some(settings) = written.into_iter().flatten().reduce(VariableSettings::or) {
            on_variables.variables.insert(variable.name.clone(), settings);
        }
    }
    (on_variables.or(marked.unwrap_or_default()), is_marked)
}

/// `named_type` is absent for `__typename`, and beside an error.
#[inline(never)]
pub(super) fn read_marks(
    field: &Field,
    named_type: Option<&TypeDefinition>,
    file: &Text,
    diagnostics: &mut Diagnostics,
) -> Marks {
    let mut refuse = |name: &str, is_misplaced: bool, message: &str, help: &str| {
        let directive = field.directives.iter().find(|directive| &*directive.name == name);
        if let Some(directive) = directive.filter(|_| is_misplaced) {
            diagnostics.report(Kind::InvalidDirective, Origin::source(file, directive.at), message, help);
        }
        directive.is_some()
    };
    let is_typename = &*field.name == "__typename";
    let is_private =
        refuse(PRIVATE, is_typename, "`__typename` cannot be private", "mark the field that holds the object");
    let is_text =
        |it: &TypeDefinition| it.kind == TypeKind::Scalar && !matches!(&*it.name, "Boolean" | "Float" | "ID" | "Int");
    let help = "put it on a `String` or a custom scalar that holds base64";
    refuse(FILE, is_typename || !named_type.is_none_or(is_text), "`@mcpFile` needs a field of text", help);

    let mime_type = read_arguments(&field.directives, FILE, file, diagnostics).and_then(|(arguments, directive)| {
        let arguments = Json::Object(arguments);
        read_mime_type(&Setting::directive(&arguments, directive, file), diagnostics)
    });
    Marks { is_private, file: mime_type }
}

fn read_mime_type(arguments: &Setting, diagnostics: &mut Diagnostics) -> Option<Text> {
    arguments.allow_keys(&["mimeType"], diagnostics);
    let Some(setting) = arguments.get("mimeType") else {
        arguments.report("`mimeType` is missing", "write it as in `@mcpFile(mimeType: \"image/png\")`", diagnostics);
        return None;
    };
    let is_token = |part: &str| {
        !part.is_empty() && part.bytes().all(|it| it.is_ascii_alphanumeric() || b"!#$&-^_.+".contains(&it))
    };
    let is_valid =
        |text: &&str| text.split_once('/').is_some_and(|(kind, subtype)| is_token(kind) && is_token(subtype));
    let mime_type = setting.value.as_str().filter(is_valid).map(|text| text.to_ascii_lowercase().into());
    setting.expect(mime_type, "a MIME type with no parameters, such as \"image/png\"", diagnostics)
}

fn read_arguments<'d>(
    directives: &'d [Directive],
    name: &str,
    file: &Text,
    diagnostics: &mut Diagnostics,
) -> Option<(Map<String, Json>, &'d Directive)> {
    let mut matching = directives.iter().filter(|directive| &*directive.name == name);
    let directive = matching.next()?;
    for repeated in matching {
        let origin = Origin::source(file, repeated.at);
        diagnostics.report(Kind::InvalidDirective, origin, format!("`@{name}` is repeated"), "merge the two into one");
    }
    Some((to_json_map(&directive.arguments, file, diagnostics), directive))
}

fn to_json_map(arguments: &[Argument], file: &Text, diagnostics: &mut Diagnostics) -> Map<String, Json> {
    let entry =
        |argument: &Argument| (argument.name.to_string(), to_json(&argument.value, argument, file, diagnostics));
    arguments.iter().map(entry).collect()
}

fn to_json(value: &Value, argument: &Argument, file: &Text, diagnostics: &mut Diagnostics) -> Json {
    match value {
        Value::Null => Json::Null,
        Value::Boolean(flag) => Json::Bool(*flag),
        Value::Int(digits) | Value::Float(digits) => {
            digits.parse().map_or_else(|_| digits.as_ref().into(), Json::Number)
        }
        Value::String(text) | Value::Enum(text) => text.as_ref().into(),
        Value::List(items) => items.iter().map(|item| to_json(item, argument, file, diagnostics)).collect(),
        Value::Object(fields) => Json::Object(to_json_map(fields, file, diagnostics)),
        Value::Variable(name) => {
            let message = format!("`{}` is read at generation, when `${name}` has no value", argument.name);
            diagnostics.report(
                Kind::InvalidDirective,
                Origin::source(file, argument.at),
                message,
                "write a literal value",
            );
            Json::Null
        }
    }
}
