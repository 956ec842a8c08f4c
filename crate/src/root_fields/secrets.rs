//! The fields that are named as secrets. A default selection leaves them out, and a path can still name one.

use super::ids::folded;
use crate::graph::{Graph, Link};
use crate::schema::{TypeDefinition, TypeKind};

// The names in these lists are in lowercase and without underscores.

/// A name that ends in one of these says what the field holds, which `tokenCount` and `passwordChangedAt` do not.
const SECRETS: &str = "token secret password passwd pwd passphrase passcode credential credentials salt jwt otp \
    apikey secretkey privatekey accesskey authkey sessionkey masterkey adminkey clientkey consumerkey sharedkey \
    signingkey encryptionkey licensekey streamkey recoverykey resetkey activationkey \
    accesscode authcode otpcode resetcode recoverycode backupcode verificationcode activationcode";

/// Tokens that only mark a place in a list.
const CURSORS: &str = "pagetoken nexttoken prevtoken previoustoken pagingtoken paginationtoken continuationtoken \
    cursortoken scrolltoken skiptoken synctoken deltatoken resumetoken aftertoken beforetoken";

/// What may follow a secret's name and leave it one, as in `passwordHash`.
const FORMS: &str = "hash hashed digest encrypted plaintext plain raw value string index hex base64 pem";

pub fn is_secret(graph: &Graph, parent: &TypeDefinition, link: &Link) -> bool {
    // `hasPassword` and `pricePerToken` hold none.
    if link.target.kind == TypeKind::Enum || matches!(&*link.target.name, "Boolean" | "Int" | "Float") {
        return false;
    }
    let name = folded(&link.name);
    match &*name {
        // A user's, not a commit's.
        "hash" if graph.has_field(parent, "salt") || graph.has_field(parent, "password") => true,
        // An `ApiKey`'s, not an issue's.
        "hash" | "key" | "value" | "code" => names_secret(&folded(&parent.name)),
        _ => names_secret(&name),
    }
}

fn names_secret(name: &str) -> bool {
    let stem = FORMS.split(' ').find_map(|form| name.strip_suffix(form)).unwrap_or(name);
    let ends_in = |names: &str| names.split(' ').any(|known| stem.ends_with(known));
    ends_in(SECRETS) && !ends_in(CURSORS)
}
