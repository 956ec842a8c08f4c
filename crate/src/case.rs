//! Changes of case, splitting words as graphql-codegen does.

/// `getHTTPUrl` is `get`, `HTTP`, `Url`. GraphQL names are ASCII.
pub fn words(name: &str) -> impl Iterator<Item = &str> {
    let bytes = name.as_bytes();
    let mut start = 0;
    (1..=bytes.len()).filter(move |&end| end == bytes.len() || starts_word(bytes, end)).map(move |end| {
        let word = &name[start..end];
        start = end;
        word
    })
}

fn starts_word(name: &[u8], index: usize) -> bool {
    name[index].is_ascii_uppercase()
        && (!name[index - 1].is_ascii_uppercase() || name.get(index + 1).is_some_and(u8::is_ascii_lowercase))
}

fn push_capitalized(out: &mut String, word: &str) {
    let start = out.len();
    out.push_str(word);
    out[start..].make_ascii_lowercase();
    if let Some(first) = out.get_mut(start..=start) {
        first.make_ascii_uppercase();
    }
}

/// graphql-codegen's default convention, which keeps underscores.
pub fn pascal_case(name: &str) -> String {
    let mut out = String::with_capacity(name.len());
    let bytes = name.as_bytes();
    for (index, letter) in name.char_indices() {
        let is_first = index == 0 || bytes[index - 1] == b'_' || starts_word(bytes, index);
        out.push(if is_first { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() });
    }
    out
}

/// `getUserByID` is `get_user_by_id`. Underscores are kept.
pub fn snake_case(name: &str) -> String {
    let segments = name.split('_').map(|segment| words(segment).collect::<Vec<_>>().join("_"));
    segments.collect::<Vec<_>>().join("_").to_ascii_lowercase()
}

/// `getUserByID` is "Get user by ID".
pub fn sentence_case(name: &str) -> String {
    let has_lowercase = name.bytes().any(|byte| byte.is_ascii_lowercase());
    let mut out = String::with_capacity(name.len() + 4);
    for word in name.split('_').flat_map(words) {
        let is_first = out.is_empty();
        if !is_first {
            out.push(' ');
        }
        if has_lowercase && word.len() > 1 && !word.bytes().any(|byte| byte.is_ascii_lowercase()) {
            out.push_str(word);
        } else if is_first {
            push_capitalized(&mut out, word);
        } else {
            out.push_str(&word.to_ascii_lowercase());
        }
    }
    if out.is_empty() { name.to_owned() } else { out }
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test(unsupported = test)]
    fn pascal_case_matches_graphql_codegen() {
        for (name, expected) in [
            ("getHTTPUrl", "GetHttpUrl"),
            ("get_user_byID", "Get_User_ById"),
            ("GET_USER", "Get_User"),
            ("user2FA", "User2Fa"),
            ("v2beta", "V2beta"),
            ("iOS15Devices", "IOs15Devices"),
            ("_private__x", "_Private__X"),
        ] {
            assert_eq!(pascal_case(name), expected);
        }
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn sentence_case_keeps_acronyms() {
        assert_eq!(sentence_case("getUserByID"), "Get user by ID");
        assert_eq!(sentence_case("GET_USER"), "Get user");
        assert_eq!(sentence_case("_"), "_");
    }
}
