//! The words with which schemas speak of success and failure, in any case style.

use crate::case::words;
use crate::ir::Meaning;

/// What a mutation's own result is called, as opposed to a record.
const PAYLOAD_ENDINGS: &str = "payload result results response output outcome reply resp";
const NAMESPACE_ENDINGS: &str = "mutation mutations ops operations namespace actions commands";

const ERROR_NOUNS: &str = "error errors err errs failure failures exception violation violations problem problems";

/// What may stand before `Errors` without the name being that of a write, such as `clearErrors`.
const USUAL_OWNERS: &str = "user validation field input form business client customer mutation";
const VERBS: &str = "clear reset delete remove dismiss purge flush retry resolve acknowledge ack ignore log report \
    record create add update set mark send fix simulate throw trigger";
/// More verbs of writes. Many are nouns too, as in `importErrors`, so they do not keep a field from being a sign.
const OTHER_VERBS: &str = "accept activate apply approve archive assign authenticate cancel change check close confirm \
    deactivate disable edit enable generate import insert invite login logout make move open publish rebuild refresh \
    regenerate register reject rename renew rerun resend restart restore revoke rotate run save sign signin signup \
    start stop submit sync toggle upload upsert validate verify";
/// What a field is called that tells how a write went.
const REPORT_NOUNS: &str = "id ids count total status result outcome state code message msg reason time timestamp";

const SUCCESS_FLAGS: &str = "success successful succeeded succeed ok okay";
const STATUS_NOUNS: &str = "status result outcome state code";

/// A write that succeeded is hardly ever called by one of these.
const FAILING: &str = "err error errors errored fail fails failed failure denied forbidden unauthorized unauthorised \
    unauthenticated unsuccessful unprocessable unsupported insufficient invalid cannot unable throttled";
const FAILING_PAIRS: [(&str, &str); 5] = [
    (
        "not",
        "found allowed authorized authorised authenticated permitted supported enough possible created updated \
        deleted removed saved sent applied ok successful exist exists",
    ),
    ("too", "many"),
    ("bad", "request input credentials"),
    ("rate", "limited"),
    ("no", "such permission access"),
];

/// These may be a refusal, or the very state that the write has made or found, as an invitation that is `DECLINED`.
const DOUBTFUL: &str = "already blocked exception fault problem violation rejected refused declined unavailable \
    ineligible incorrect wrong conflict conflicting duplicate taken expired exceeded reached missing timeout";
const DOUBTFUL_PAIRS: [(&str, &str); 3] = [
    ("not", "available eligible valid unique accepted logged signed"),
    ("too", "long short large small big weak low high"),
    ("out", "of"),
];

const SUCCEEDING: &str = "success successful successfully succeeded ok done complete completed accepted queued \
    scheduled started sent created updated deleted removed saved applied";

const WARNINGS: &str = "warning warnings notice notices";

/// The fields that say what went wrong, the best first.
const MESSAGES: &str =
    "message errormessage usermessage msg reason failurereason detail description text title messages errormessages";
const CODES: &str = "code errorcode errorcodes field path";

/// A name, split into its lowercase words.
pub struct Words(Vec<String>);

fn is_in(list: &str, word: &str) -> bool {
    position_in(list, word).is_some()
}

/// By bytes, since `str::split` is slow to start and most of these words are short.
fn position_in(list: &str, word: &str) -> Option<usize> {
    list.as_bytes().split(|byte| *byte == b' ').position(|known| known == word.as_bytes())
}

impl Words {
    pub fn of(name: &str) -> Self {
        Self(name.split('_').flat_map(words).map(str::to_ascii_lowercase).collect())
    }

    pub fn ends_in(&self, list: &str) -> bool {
        self.0.last().is_some_and(|word| is_in(list, word))
    }

    fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_in(list, word))
    }

    /// Without the `is` or `has` of a Boolean's name.
    fn subject(&self) -> &[String] {
        match &self.0[..] {
            [first, rest @ ..] if is_in("is was has did", first) => rest,
            all => all,
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.0.concat() == other.0.concat()
    }

    pub fn is_one_word(&self) -> bool {
        self.0.len() <= 1
    }

    /// Makes `success` of the `loginSuccess` of `login`.
    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().filter(|word| !other.0.contains(word)).cloned().collect())
    }

    /// Makes `updatePost` of `updatePostByAuthorId`.
    pub fn without_key(&self) -> Self {
        Self(self.0.iter().take_while(|word| *word != "by").cloned().collect())
    }

    /// How many of its words `other` has too, in any form, as `orderFulfill` has `fulfillments`.
    pub fn shared_with(&self, other: &Self) -> usize {
        self.subject().iter().filter(|word| other.0.iter().any(|it| is_akin(word, it))).count()
    }

    /// Whether `other` has all of its words, as `closeIssue` has those of `isClosed`.
    pub fn is_told_by(&self, other: &Self) -> bool {
        !self.subject().is_empty() && self.shared_with(other) == self.subject().len()
    }

    /// Such as `SavePayload`, if the `write` is `save`.
    pub fn is_result_of(&self, write: &Self) -> bool {
        self.names_payload() && self.0[..self.0.len() - 1] == write.0
    }

    /// Such as `status`, or the `paymentStatus` of `addPayment`, but not `toggleStatus`.
    pub fn names_status_of(&self, write: &Self) -> bool {
        let is_plain = |word: &String| is_in(STATUS_NOUNS, word) || is_in("response operation mutation", word);
        self.names_status() && self.0.iter().all(|word| is_plain(word) || write.asks(word))
    }

    /// Tables are called so too: `test_results`, `SurveyResponse`.
    pub fn may_name_table(&self) -> bool {
        self.0.len() > 1 && self.names_payload() && !self.ends_in("payload")
    }

    /// An error's noun that is an ordinary one too, as in `CalendarException`.
    pub fn may_name_data(&self) -> bool {
        self.ends_in("exception problem violation")
    }

    pub fn names_payload(&self) -> bool {
        self.ends_in(PAYLOAD_ENDINGS)
    }

    pub fn names_namespace(&self) -> bool {
        self.ends_in(NAMESPACE_ENDINGS)
    }

    pub fn names_status(&self) -> bool {
        self.ends_in(STATUS_NOUNS)
    }

    /// Such as `warnings` or `nonFatalErrors`.
    pub fn names_warnings(&self) -> bool {
        (self.has(WARNINGS) || self.0.first().is_some_and(|word| word == "non"))
            && !self.names_usual_errors()
            && !self.has("and or")
    }

    /// For a value of an error's severity.
    pub fn is_mild(&self) -> bool {
        self.is_one_word() && self.has("warning warn notice info")
    }

    /// Such as `CartWarning`. A `Notice` may well be a record.
    pub fn names_warning_type(&self) -> bool {
        self.ends_in("warning")
    }

    /// Such as `orderOrError` or `DoneWithErrors`, which is not the last of the things that it names.
    fn joins(&self) -> bool {
        self.has("or") || matches!(&self.0[..], [.., with, _] if with == "with")
    }

    pub fn mentions_errors(&self) -> bool {
        self.has(ERROR_NOUNS)
    }

    /// Such as `UserError` or `ErrorResult`.
    pub fn names_error_type(&self) -> bool {
        let is_filler = |word: &&String| is_in(PAYLOAD_ENDINGS, word) || is_in("interface type union", word);
        self.0.iter().rfind(|word| !is_filler(word)).is_some_and(|word| is_in(ERROR_NOUNS, word)) && !self.joins()
    }

    /// Such as `LoginErrorCode` or `LoginError`.
    pub fn names_error_codes(&self) -> bool {
        self.0.iter().rfind(|word| !is_in("code codes enum", word)).is_some_and(|word| is_in("error errors", word))
    }

    /// Such as `errors` or `userErrors`: no namespace would call a write so.
    pub fn names_usual_errors(&self) -> bool {
        match &self.0[..] {
            [noun] => is_in("error errors", noun),
            [.., owner, noun] => is_in(USUAL_OWNERS, owner) && is_in("error errors", noun) && !self.starts_with_verb(),
            [] => false,
        }
    }

    /// Such as `checkoutErrors`, `failures` or `errorList`.
    pub fn names_errors(&self) -> bool {
        let is_list = matches!(&self.0[..], [.., noun, last] if noun == "error" && last == "list");
        (self.ends_in("error errors err errs failure failures violations") || is_list)
            && !self.starts_with_verb()
            && !self.is_past_or_limit()
            && !self.joins()
    }

    /// For a list, such as `failedIds`. Those of `requeueFailedJobs` are what it works on.
    pub fn names_failed(&self, write: &Self) -> bool {
        let is_named = self.has("failed unsuccessful errored") || self.0.windows(2).any(|it| it == ["not", "found"]);
        is_named && !self.is_past_or_limit() && !write.has("fail failed retry requeue") && !write.mentions_errors()
    }

    /// For a list or a number, such as `rejectedIds` or `failureCount`.
    pub fn may_name_failed(&self, write: &Self) -> bool {
        (self.failure(write) == Some(Meaning::Refused) || (self.has("rejected unprocessed") && !write.asks("reject")))
            && !self.joins()
            && !self.is_past_or_limit()
            && !write.has("retry requeue")
            && !write.mentions_errors()
    }

    pub fn ends_in_count(&self) -> bool {
        self.ends_in("count")
    }

    fn is_past_or_limit(&self) -> bool {
        self.has("last previous previously max no without")
    }

    /// For a list or a number, such as `imported` or `createdIds`.
    pub fn names_done(&self) -> bool {
        self.says_success() || self.has("successes") || self.0.iter().any(|word| word.ends_with("ed"))
    }

    pub fn names_count(&self) -> bool {
        self.0 == ["count"]
    }

    /// For a list or a number of things that the write did not do, such as `skippedRows`.
    pub fn names_undone(&self, write: &Self) -> bool {
        let is_negated = |word: &String| word.starts_with("un") && word.ends_with("ed") && !write.asks(word);
        self.failure(write).is_some()
            || self.has(
                "skipped ignored existing conflicts duplicates suggested suggestions remaining allowed required \
                requested attempted expected received submitted processed",
            )
            || self.0.iter().any(is_negated)
    }

    /// Such as `errorMessage` or `failureReason`.
    pub fn names_error_detail(&self) -> bool {
        matches!(&self.0[..], [noun, part]
            if is_in("error err failure fail", noun) && is_in("message messages msg code codes reason", part))
    }

    pub fn starts_with_verb(&self) -> bool {
        self.0.first().is_some_and(|word| is_in(VERBS, word))
    }

    pub fn may_start_with_verb(&self) -> bool {
        self.starts_with_verb() || self.0.first().is_some_and(|word| is_in(OTHER_VERBS, word))
    }

    /// Such as `isOpen`, `deletedCount` or `status`, which no write would be called.
    pub fn states_fact(&self) -> bool {
        let is_participle = |word: &str| word.ends_with("ed") && !word.ends_with("eed") && !is_in("embed shred", word);
        let starts_so = |word: &String| {
            is_participle(word) || is_in("is was has did can num sent done", word) || is_in(SUCCESS_FLAGS, word)
        };
        self.0.first().is_some_and(starts_so)
            || self.0.iter().all(|word| is_in(REPORT_NOUNS, word))
            || (self.ends_in("id ids at url text") && !self.may_start_with_verb())
    }

    /// For a Boolean: the value that means failure.
    pub fn failing_flag(&self) -> Option<bool> {
        match self.subject() {
            [word] if is_in(SUCCESS_FLAGS, word) => Some(false),
            [word] if is_in("error errors errored failed failure", word) => Some(true),
            _ => None,
        }
    }

    /// Such as `NONE` or `NO_ERROR`.
    pub fn says_no_error(&self) -> bool {
        (self.has("none ok success") && !self.has("not"))
            || (self.is_one_word() && self.has("noerror done succeeded successful"))
            || self.ends_in("unspecified")
            || (self.has("no without") && self.mentions_errors())
    }

    pub fn says_success(&self) -> bool {
        self.has(SUCCEEDING) && !self.has("not already")
    }

    /// What a member or an enum value says against the write. `REJECTED` says nothing if that is `rejectOrder`.
    pub fn failure(&self, write: &Self) -> Option<Meaning> {
        let says = |list| self.0.iter().any(|word| is_in(list, word) && !write.asks(word));
        let has_pair = |pairs: &[(&str, &str)]| {
            self.0.windows(2).any(|pair| pairs.iter().any(|(first, next)| pair[0] == *first && is_in(next, &pair[1])))
        };
        if (self.ends_in("success successful") && !self.has("not"))
            || (self.has("no without") && self.mentions_errors())
        {
            return None;
        }
        // `COMPLETED_WITH_ERRORS` and `PARTIAL_FAILURE` say both.
        if (says(FAILING) && !self.joins() && !self.has("partial partially")) || has_pair(&FAILING_PAIRS) {
            return Some(Meaning::Refused);
        }
        (says(FAILING) || says(DOUBTFUL) || has_pair(&DOUBTFUL_PAIRS)).then_some(Meaning::Unconfirmed)
    }

    /// For a write's name: whether it has this word, in any form.
    fn asks(&self, word: &str) -> bool {
        self.0.iter().any(|asked| stem(asked) == stem(word))
    }

    /// The lower, the better a field says what went wrong.
    pub fn message_rank(&self) -> Option<usize> {
        position_in(MESSAGES, &self.0.concat())
    }

    /// A field with which a member says why, as opposed to a `title` or a `description`.
    pub fn names_complaint(&self) -> bool {
        self.ends_in("message messages reason") || self.names_error_detail()
    }

    pub fn names_reason(&self) -> bool {
        self.message_rank().is_some() || self.names_code()
    }

    pub fn names_code(&self) -> bool {
        is_in(CODES, &self.0.concat())
    }
}

/// Makes one of `deny` and `denied`, or of `expire` and `expired`.
fn stem(word: &str) -> &str {
    ["ied", "ed", "ion", "ure", "e", "y", "s"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word)
}

fn is_akin(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|word| stem(word.trim_end_matches('s').trim_end_matches("ment")));
    one == other
}
