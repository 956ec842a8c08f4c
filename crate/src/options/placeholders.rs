//! Finds what the host left of a rule's `${...}`, which it destroys before the plugin sees the rule.
//!
//! In codegen.yml and codegen.json, `${jwt:email}` becomes `email` and `${name}` becomes `undefined`. In a gql tag,
//! each is deleted.

/// The words that may start an operand in DataSpace's expressions.
const ROOTS: &[&str] = &["it", "root", "elem", "now", "null", "true", "false"];

const WORD_OPERATORS: &[&str] = &["$in", "$like", "$between", "$mod"];
const SIGN_OPERATORS: &[&str] = &["==", "!=", "<", "<=", ">", ">=", "&&", "||", "+", "*", "/", "%", "=", ",", "."];

/// The first word that is neither a root, a call, a literal nor part of a path.
pub fn stray_word(rule: &str) -> Option<&str> {
    let tokens = tokens(rule);
    tokens.windows(4).find_map(|window| {
        let &[key, before, token, after] = window else { return None };
        if before == "." {
            return None;
        }
        // With no space between them, `$in${jwt:roles}` becomes `$inroles`.
        let word = WORD_OPERATORS.iter().find_map(|operator| token.strip_prefix(operator)).unwrap_or(token);
        let is_name = word.starts_with(|it: char| it.is_alphabetic() || it == '_');
        let is_date = word.starts_with(['D', 'T']) && word[1..].starts_with(|it: char| it.is_ascii_digit());
        let is_call_or_key = matches!(after, "(" | "{" | "=");
        let is_type_or_alias = before == "@" || (before == "=" && key != "cond");
        (is_name && !is_date && !is_call_or_key && !is_type_or_alias && !ROOTS.contains(&word)).then_some(word)
    })
}

/// Whether an operand is missing, as in `it.email == || ...`.
pub fn lacks_operand(rule: &str) -> bool {
    let is_binary = |token| SIGN_OPERATORS.contains(&token) || WORD_OPERATORS.contains(&token);
    tokens(rule)[1..].windows(2).any(|pair| {
        let (token, next) = (pair[0], pair[1]);
        let wants_operand = is_binary(token) || matches!(token, EDGE | "!" | "-" | "(" | "[");
        let is_method = token == "." && next.starts_with('$');
        let is_empty_call = (token, next) == ("(", ")");
        wants_operand && !is_method && !is_empty_call && (is_binary(next) || matches!(next, EDGE | ")" | "]" | "}"))
    })
}

/// Stands twice before a rule's tokens and once after them, so that each has neighbours.
const EDGE: &str = "";

fn tokens(rule: &str) -> Vec<&str> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = vec![EDGE, EDGE];
    let mut rest = rule.trim_start();
    while let Some(first) = rest.chars().next() {
        let tail = &rest[first.len_utf8()..];
        let through = |end| tail.find(end).map_or(tail.len(), |index| index + 1);
        let more = match first {
            '\'' | '"' => through(first),
            '$' if tail.starts_with('{') => through('}'),
            '=' | '!' | '<' | '>' if tail.starts_with('=') => 1,
            '&' | '|' if tail.starts_with(first) => 1,
            _ if first == '$' || is_word(first) => tail.find(|it| !is_word(it)).unwrap_or(tail.len()),
            _ => 0,
        };
        let (token, after) = rest.split_at(first.len_utf8() + more);
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens.push(EDGE);
    tokens
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::{lacks_operand, stray_word};

    #[wasm_bindgen_test(unsupported = test)]
    fn finds_what_interpolation_leaves() {
        assert_eq!(stray_word("it.email == email || 'manager' $in ${[]:jwt:realm_access.roles}"), Some("email"));
        assert_eq!(stray_word("'administrator' $in roles"), Some("roles"));
        assert_eq!(stray_word("'administrator'$inroles"), Some("roles"));
        assert_eq!(stray_word("it.id != undefined"), Some("undefined"));
        assert_eq!(stray_word("realm_access.name == it.name"), Some("realm_access"));
        assert_eq!(stray_word("it.doctors{cond=sub == it.id}.$exists"), Some("sub"));
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn finds_what_deletion_leaves() {
        for rule in ["", "it.a ==  || true", "'a' $in ", " == it.a", "it.a == .$upper", "it.a $in []", "f(, 1)", "!"] {
            assert!(lacks_operand(rule), "{rule}");
        }
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn passes_whole_rules() {
        for rule in [
            "it.email == ${jwt:email} || 'manager' $in ${[]:jwt:realm_access.roles}",
            "entities{type=Doctor, cond=it.person.id == root.id && it.name $like 'd''Arc é'}.$exists",
            "it.begin >= D2030-01-31T09:00:00 && coalesce(@p.age, 1e3) > 17 && it.end < now",
            "!(it.a.$mod(2) == -1.5) && it.code$in['', '||'] && it.b $between (1, 2) && it.имя != null",
        ] {
            assert_eq!((stray_word(rule), lacks_operand(rule)), (None, false), "{rule}");
        }
    }
}
