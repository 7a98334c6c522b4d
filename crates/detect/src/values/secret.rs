//! Tells a secret from what else stands under a secret's key: code, types and labels.

use super::{reference::is_reference, wording};
use pii_records::{
    Form,
    fields::Field,
    is_generated,
    peek::{byte_at, contains, has_digit, is_word, run_end, starts_with},
    word_set,
};
use pii_vendors::randomness::{looks_random, words};

word_set! {
    /// Words of sentences about a secret.
    PROSE = "a an and are as at be by can cannot characters compat does enter files for from has if in invalid is it match must not
        of on or please required should that the this to use used was when will with you your"
}
word_set! {
    /// Words of the names that code gives to secrets and their types.
    CODE_WORDS = "api arg args array auth buf buffer bytes cfg conf config credential credentials creds data env hash
        input int key keys name option options opts param params pass passphrase passwd password pw pwd secret str
        string token tokens type uint utf val value vec"
}
word_set! {
    /// What code takes a member from.
    OWNERS = "account app body client cls conn connection context ctx db dto entry event form github global headers inputs item
        local match model module obj os payload process props query record req request res resp response result row secrets
        self session settings state super sys this url user values var vars vault window"
}
word_set! {
    EXTENSIONS = "cfg conf crt enc gpg html ini jks js json p12 pem pfx php properties py sh toml ts txt xml yaml yml"
}
word_set! {
    VARIABLE_WORDS = "answer candidate cipher ciphertext cleartext current decoded decrypted digest encoded encrypted entered
        existing expected generated given hashed other plain plaintext raw result saved shared stored supplied temp typed"
}
word_set! {
    TECHNICAL_WORDS = "aes argon ascii base bit bits byte bytes char character characters digit digits ed encoded encrypted
        hashed hmac id md oauth pbkdf pkcs rfc rsa sha utf v"
}
word_set! {
    /// Keys of a keyboard.
    MODIFIERS = "alt cmd command control ctrl meta shift"
}
word_set! {
    /// What the name of a PowerShell command that gives a value starts with.
    COMMAND_VERBS = "convertfrom convertto get import invoke new read"
}

pub fn is_secret(field: Field, value: &str, form: Form) -> bool {
    if value.len() < 3 || is_reference(value) {
        return false;
    }
    if matches!(field, Field::Password | Field::Token)
        && form != Form::InCode
        && form != Form::Listed
        && is_generated(value)
        && !is_flag(value)
    {
        return true;
    }
    let form = match form {
        Form::Listed if is_named_like_variable(value) => Form::InCode,
        Form::Listed => Form::Bare,
        form => form,
    };
    let is_number = value.bytes().all(|byte| byte.is_ascii_digit());
    match field {
        Field::Pin => is_number && value.len() <= 8 && form != Form::InCode,
        Field::Password if is_number => value.len() >= 4 && form != Form::InCode,
        Field::Token if is_number => value.len() >= 10 && form == Form::Setting,
        _ if is_number || form != Form::Quoted && (is_flag(value) || is_command(value)) => false,
        Field::Password => is_literal(value, form) && (form == Form::Setting || !wording::speaks_of_secret(value)),
        Field::Token => {
            let is_mixed = has_digit(value) && words(value).filter(|word| word.len() > 3).count() <= 6;
            let is_one_run = value.len() >= 20 && words(value).count() == 1;
            let is_opaque = is_mixed || is_one_run || form == Form::Setting || looks_random(value);
            value.len() >= 8 && value.is_ascii() && !value.contains(' ') && is_opaque && is_literal(value, form)
        }
        // WordPress's keys and salts have blanks too.
        _ if value.len() >= 16 && is_jumble(value) => is_generated(&value.replace(' ', "")),
        _ => {
            let is_id = value.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
            let is_token = value.bytes().all(|byte| is_word(byte) || b"+/=-.:~".contains(&byte));
            let is_shortcut = value.split(['+', '-', ':']).any(|part| MODIFIERS.contains(part));
            value.len() >= 16
                && is_token
                && !is_shortcut
                && if is_id { form == Form::Setting } else { looks_random(value) }
        }
    }
}

fn is_literal(value: &str, form: Form) -> bool {
    if value.contains(' ') {
        let is_phrase = has_digit(value)
            || value.chars().all(|letter| letter == ' ' || letter.is_alphabetic() && !letter.is_uppercase());
        let is_titled = value.is_ascii() && value.split(' ').all(|word| word.starts_with(char::is_uppercase));
        let is_sentence = value.split(' ').any(|word| PROSE.contains(word) || CODE_WORDS.contains(word));
        return match form {
            Form::Setting => true,
            Form::Quoted => (is_phrase || is_titled) && !is_sentence,
            Form::Bare => is_phrase && !is_sentence && !is_expression(value) && (value.is_ascii() || has_digit(value)),
            Form::InCode | Form::Listed => false,
        };
    }
    let has_code_word = || words(value).any(|word| CODE_WORDS.contains(word)) && !looks_random(value);
    let is_path = value.bytes().all(|byte| is_word(byte) || byte == b'.');
    let has_only_dots = value.contains('.') && !value.contains(|sign: char| "()[]{}<>'\"`,;:=|/\\".contains(sign));
    match form {
        Form::Setting if has_only_dots => !(is_expression(value) && is_member_or_file(value)),
        Form::Setting => !(is_expression(value) && value.contains(['.', '"', '\''])),
        Form::Bare if has_only_dots && value.is_ascii() && is_expression(value) => {
            let ends_sentence = value.strip_suffix('.').is_some_and(|word| words(word).eq([word]));
            value.len() >= 7 && !ends_sentence && !is_member_or_file(value)
        }
        Form::Quoted | Form::Bare if !value.is_ascii() && !has_digit(value) => {
            value.chars().count() >= 4
                && (form == Form::Quoted
                    || value.chars().all(|letter| letter.is_alphabetic() || "!@#$%^&*-_".contains(letter)))
        }
        Form::Quoted => has_digit(value) || !names_a_secret(value),
        Form::Bare if is_jumble(value) => true,
        _ if is_expression(value) => false,
        Form::InCode if value.starts_with(['[', '(', '{', '_']) || value.ends_with('*') => false,
        _ if !is_path => has_digit(value) || value.is_ascii(),
        _ if value.contains('.') => has_digit(value) && !has_code_word(),
        Form::InCode => has_digit(value) && value.len() >= 6 && !has_code_word(),
        _ if has_digit(value) => value.len() >= 5 && !(value.contains('_') && has_code_word()) && !is_type(value),
        _ if value.bytes().all(|byte| byte.is_ascii_lowercase()) => value.len() >= 4,
        _ => value.len() >= 5 && value.contains(char::is_lowercase) && !has_code_word(),
    }
}

/// Whether `value` mixes letters and digits with more kinds of sign than code does in one word.
fn is_jumble(value: &str) -> bool {
    has_digit(value) && "!@#$%^~".chars().filter(|&sign| value.contains(sign)).count() >= 3
}

/// `Read-Host` or `ConvertTo-SecureString`.
fn is_command(value: &str) -> bool {
    value.split(' ').next().and_then(|name| name.split_once('-')).is_some_and(|(verb, noun)| {
        COMMAND_VERBS.contains(verb)
            && noun.starts_with(char::is_uppercase)
            && noun.bytes().all(|byte| byte.is_ascii_alphabetic())
    })
}

/// A constant such as `0x00000020`.
fn is_flag(value: &str) -> bool {
    value
        .strip_prefix("0x")
        .is_some_and(|digits| digits.len() <= 8 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// Whether code might give this name to a variable that holds a secret: `pw`, `newpass`, `hashed`.
fn is_named_like_variable(value: &str) -> bool {
    value.contains('_')
        || words(value).any(|word| CODE_WORDS.contains(word) || VARIABLE_WORDS.contains(word))
        || ["pass", "pwd", "secret", "token", "key"].iter().any(|part| contains(value, part))
}

/// `access_token`, `X-Api-Key` or `login.password.label`.
fn names_a_secret(value: &str) -> bool {
    let is_made_up = ["my", "super", "very", "top"].iter().any(|own| starts_with(value.as_bytes(), own));
    let is_name = value.bytes().all(|byte| is_word(byte) || b".-:/".contains(&byte));
    let code_words = words(value).filter(|word| CODE_WORDS.contains(word)).count();
    let is_path = value.contains(['.', ':', '/', '_']) || starts_with(value.as_bytes(), "x-");
    let is_mostly_code = code_words * 2 >= words(value).count() || (code_words > 0 && is_path);
    is_name && !is_made_up && value != "secret" && is_mostly_code
}

/// `process.env.TOKEN`, `var.password` or `client.json`, and not `Summer.2024` or `quartz.heron`.
fn is_member_or_file(value: &str) -> bool {
    let path = value.trim_start_matches(['&', '*', '!', '@', '$', '.']);
    let Some((owner, _)) = path.split_once('.') else { return false };
    let is_name = |name: &str| {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name.trim_end_matches(['?', '!']).bytes().all(|byte| is_word(byte) || b"$-".contains(&byte))
    };
    let is_owner = owner.len() <= 2 && owner != "my" || OWNERS.contains(owner) || owner.contains('_');
    let is_file = path.rsplit('.').next().is_some_and(|extension| EXTENSIONS.contains(extension));
    path.split('.').all(is_name)
        && (is_owner || is_file || !has_digit(path) && words(path).any(|word| CODE_WORDS.contains(word)))
}

fn is_type(value: &str) -> bool {
    value.starts_with(|letter: char| letter.is_ascii_uppercase())
        && ["Array", "Key", "String", "Buffer", "Token"].iter().any(|ending| value.ends_with(ending))
}

/// A call, an index, a generic type or the like.
fn is_expression(value: &str) -> bool {
    let bytes = value.as_bytes();
    let start = run_end(bytes, 0, 3, |byte| b"&*!-+@:$".contains(&byte));
    let end = run_end(bytes, start, usize::MAX, |byte| is_word(byte) || byte == b'.' || byte == b'$');
    let name = &value[start..end];
    // A call on a variable of PHP's, or of an algorithm.
    if value.split_once('(').is_some_and(|(call, _)| is_technical_term(call) || (call == name && value.contains("($")))
        && !is_jumble(value)
    {
        return true;
    }
    let is_plain = !looks_random(name) && (!has_digit(name) || name.contains(['.', '_']) || is_sized(name));
    let rest = value.get(end + 2..).unwrap_or_default();
    let has_stray_sign =
        rest.contains(['@', '#', '!', '%', '^', '$', '~']) && !value.contains(['"', '\'', '`', ' ', '.', '/']);
    match bytes[end..] {
        _ if has_stray_sign && !value.ends_with([')', ']', '}']) => false,
        [b'(' | b'[' | b'{' | b'<' | b'/' | b'|' | b'\'' | b'"', ..] if name.is_empty() => !looks_random(value),
        [b'(' | b'[' | b'<' | b'{' | b'"' | b'\'' | b'`' | b'|', ..] => {
            is_plain || value.ends_with([')', '(', '>', ']']) || value[end..].starts_with("().")
        }
        [b':', b':', ..] if rest.contains('(') => true,
        [b':', b':', ..] | [b'-' | b'=', b'>', ..] | [b'?' | b'!', b'.' | b'(' | b'[', ..] => is_plain,
        [b'='] | [b'=', b'='] => false,
        [b')' | b']' | b'}' | b',' | b';' | b'=' | b':', ..] => is_plain,
        [] | [b'?' | b'!'] => is_plain && (start > 0 || name.contains('.')),
        [b' ', ..] => is_plain && (start > 0 || name.contains(['.', '_']) || !is_word(byte_at(bytes, end + 1))),
        _ => false,
    }
}

fn is_sized(name: &str) -> bool {
    ["b64", "base64", "int64"].iter().any(|word| contains(name, word))
}

pub fn is_prose(word: &str) -> bool {
    PROSE.contains(word)
}

/// Whether `value` is a word such as `UTF-8`, `SHA256` or `64-bit`.
pub fn is_technical_term(value: &str) -> bool {
    let mut words = words(value).peekable();
    words.peek().is_some() && words.all(|word| TECHNICAL_WORDS.contains(word))
}
