//! Finds what the host left of a rule's `${...}`.
//!
//! In codegen.yml and codegen.json, `${jwt:email}` becomes `email` and `${name}` becomes `undefined` before the plugin
//! sees them. The rule would still read as one, and guard something else.

/// The words that may start an operand in DataSpace's expressions.
const ROOTS: &[&str] = &["it", "root", "elem", "now", "null", "true", "false"];

/// The first word that is neither a root, a call, a literal nor part of a path.
pub fn stray_word(rule: &str) -> Option<&str> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut rest = rule;
    let mut before = "";
    while let Some(first) = rest.chars().next() {
        let through = |end| rest[1..].find(end).map_or(rest.len(), |index| index + 2);
        let length = match first {
            '\'' | '"' => through(first),
            '$' if rest.starts_with("${") => through('}'),
            '=' if rest.starts_with("==") => 2,
            '!' | '<' | '>' if rest[1..].starts_with('=') => 2,
            _ if is_word(first) => rest.find(|it| !is_word(it)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        let next = after.trim_start();
        let is_name = first.is_alphabetic() || first == '_';
        let is_date = token.starts_with(['D', 'T']) && token[1..].starts_with(|it: char| it.is_ascii_digit());
        let is_call_or_key = next.starts_with(['(', '{']) || (next.starts_with('=') && !next.starts_with("=="));
        if is_name && !is_date && !is_call_or_key && !ROOTS.contains(&token) && !matches!(before, "." | "$" | "@" | "=")
        {
            return Some(token);
        }
        if !first.is_whitespace() {
            before = token;
        }
        rest = after;
    }
    None
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::stray_word;

    #[wasm_bindgen_test(unsupported = test)]
    fn finds_what_interpolation_leaves() {
        assert_eq!(stray_word("it.email == email || 'manager' $in ${[]:jwt:realm_access.roles}"), Some("email"));
        assert_eq!(stray_word("'administrator' $in roles"), Some("roles"));
        assert_eq!(stray_word("it.id != undefined"), Some("undefined"));
        assert_eq!(stray_word("realm_access.name == it.name"), Some("realm_access"));
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn passes_whole_rules() {
        for rule in [
            "it.email == ${jwt:email} || 'manager' $in ${[]:jwt:realm_access.roles}",
            "entities{type=Doctor, cond=it.person.id == root.id && it.name $like 'd''Arc é'}.$exists",
            "it.begin >= D2030-01-31T09:00:00 && coalesce(@p.age, 1e3) > 17 && it.end < now",
        ] {
            assert_eq!(stray_word(rule), None, "{rule}");
        }
    }
}
