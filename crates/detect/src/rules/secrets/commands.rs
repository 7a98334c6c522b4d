//! Passwords that only their place in a command or a file gives away.

use crate::{
    rule::{Claim, Input, Keywords, Report},
    rules::guarded::report_secret,
};
use pii_records::{
    Form, Sought,
    fields::Field,
    lines,
    peek::{
        byte_at, byte_before, contains, has_digit, is_word, line_before, rest_of_line, run_end, skip_blanks, span_of,
        starts_with,
    },
};
use std::ops::Range;

pub const KEYWORDS: &[Keywords] = &[
    Keywords::new(&[" -p", " -u", " -a", " -w", "--user"], find_after_option),
    Keywords::new(&["\"-p", "'-p", "\"-u", "'-u", "\"-a", "'-a", "\"-w", "'-w"], find_after_listed_option),
    Keywords::new(&["htpasswd "], find_after_htpasswd).sought(Sought::At(2)),
    Keywords::new(&["/user:"], find_in_net_use).sought(Sought::At(0)),
    Keywords::new(&["net user "], find_in_net_user).sought(Sought::At(3)),
    Keywords::new(&["chpasswd"], find_fed_to_chpasswd).sought(Sought::At(2)),
    Keywords::new(&["chpasswd <<", "chpasswd<<"], find_in_here_document).sought(Sought::At(2)),
    Keywords::new(&["--password-stdin"], find_fed_to_command).sought(Sought::At(2)),
    Keywords::new(&["passwd --stdin"], find_fed_to_command),
    Keywords::new(&["sudo -S"], find_fed_to_sudo).sought(Sought::End),
    Keywords::new(&["ConvertTo-SecureString "], find_in_secure_string).sought(Sought::At(12)),
    Keywords::new(&[" identified "], find_after_identified).sought(Sought::At(7)),
];

enum Argument {
    /// Joined to the option. With a space, the option asks for the password instead.
    Joined,
    Next,
    /// After a user's name and this sign.
    AfterUser(char),
}

/// How a command's words are set apart.
#[derive(Clone, Copy)]
enum Layout {
    Shell,
    /// A list of strings. The option's own ends at `end`.
    Quoted {
        end: usize,
    },
    /// A YAML list, a word to a line.
    Dashed,
}

/// The starts of commands' names, their option, and how it takes the password.
const OPTIONS: &[(&[&str], &str, Argument)] = &[
    (&["mysql", "mariadb", "7z", "rar", "unrar"], "-p", Argument::Joined),
    (&["sshpass", "mongo", "login", "cqlsh", "cypher-shell", "rabbitmqadmin"], "-p", Argument::Next),
    (&["twine", "unlock-keychain", "create-keychain"], "-p", Argument::Next),
    (&["sqlcmd", "bcp", "zip", "unzip", "mosquitto_", "ipmitool"], "-P", Argument::Next),
    (&["redis-cli", "valkey-cli"], "-a", Argument::Next),
    (&["ldap", "add-generic-password", "add-internet-password"], "-w", Argument::Next),
    (&["snmp"], "-A", Argument::Next),
    (&["curl"], "-u", Argument::AfterUser(':')),
    (&["curl"], "--user", Argument::AfterUser(':')),
    (&["lftp"], "-u", Argument::AfterUser(',')),
    (&["http"], "-a", Argument::AfterUser(':')),
    (&["smbclient"], "-U", Argument::AfterUser('%')),
];

/// `at` is an option, or the space before it.
fn find_after_option(input: &Input, Range { start: at, .. }: Range<usize>, report: &mut Report) {
    let start = skip_blanks(input.bytes, at);
    match input.bytes[..start] {
        [.., b'"' | b'\''] => find_after_listed_option(input, start - 1..start, report),
        [.., b'-', b' '] => read_option(input, start, Layout::Dashed, report),
        _ => read_option(input, start, Layout::Shell, report),
    }
}

/// `at` is the quote before an option, as in `["mysql", "-pX"]`.
fn find_after_listed_option(input: &Input, Range { start: at, .. }: Range<usize>, report: &mut Report) {
    let before = lines::strip_gutter(line_before(input.text, at, 300)).trim_end();
    if (before.is_empty() || before.ends_with([',', '[', '-']))
        && let Some(item) = input.quoted(at)
    {
        read_option(input, item.start, Layout::Quoted { end: item.end }, report);
    }
}

fn read_option(input: &Input, start: usize, layout: Layout, report: &mut Report) {
    for (commands, option, argument) in OPTIONS {
        if !input.bytes[start..].starts_with(option.as_bytes()) || !is_in_command(input.text, start, layout, commands) {
            continue;
        }
        let after = start + option.len();
        let mut span = match (layout, argument) {
            (Layout::Quoted { end }, _) if end > after => after..end,
            (Layout::Quoted { .. }, Argument::Joined) => continue,
            (Layout::Quoted { end }, _) => {
                let next = lines::next_item(input.text, run_end(input.bytes, end + 1, 1, |byte| byte == b','));
                let Some(item) = input.quoted(next) else { continue };
                item
            }
            (_, Argument::Joined) => shell_word(input, after),
            (Layout::Dashed, _) => shell_word(input, lines::next_item(input.text, after)),
            (Layout::Shell, _) => shell_word(input, skip_blanks(input.bytes, after)),
        };
        if let Argument::AfterUser(sign) = argument {
            let Some((user, password)) = input.text[span.clone()].split_once(*sign) else { continue };
            report.claim(Claim::Login, span.start + user.len()..span.end);
            span = span_of(input.text, password);
        }
        if byte_at(input.bytes, span.start) != b'-' {
            report_secret(input, Field::Password, span, Form::Setting, report);
        }
    }
}

pub fn shell_word(input: &Input, start: usize) -> Range<usize> {
    input.quoted(start).unwrap_or_else(|| {
        let word = rest_of_line(input.text, start, 256).split([' ', '\t']).next().unwrap_or_default();
        let word = word.split("\",").next().unwrap_or(word);
        span_of(input.text, word.trim_end_matches(['"', '\'', '`', ';', '}']))
    })
}

/// Whether one of `commands` is the program that gets the option at `at`.
fn is_in_command(text: &str, at: usize, layout: Layout, commands: &[&str]) -> bool {
    let is_list = !matches!(layout, Layout::Shell);
    let continued = lines::before(text, at, 600).take_while(|line| {
        line.ends_with('\\') || (is_list && (line.ends_with([',', '[']) || lines::Indented::new(line).is_item))
    });
    let separates = |sign: char| sign == ' ' || (is_list && ",[\"'".contains(sign));
    let words = std::iter::once(line_before(text, at, 300))
        .chain(continued)
        .flat_map(|line| if is_list { lines::Indented::new(line).content } else { line }.rsplit(separates));
    let words = words.filter(|word| !word.is_empty());
    let mut words = words.take(32).take_while(|word| !matches!(*word, "|" | "&&" | "||" | "ssh" | "scp")).peekable();
    while let Some(word) = words.next() {
        let program = word.rsplit(['/', '"', '\'', '`', '(', '\t', '→']).next().unwrap_or(word);
        // In `docker run --name mysql -p3306:3306` it is a name.
        let is_argument = words.peek().is_some_and(|earlier| matches!(*earlier, "--name" | "run" | "-d" | "compose"));
        if !is_argument && !program.contains([':', '=']) && commands.iter().any(|command| program.starts_with(command))
        {
            return true;
        }
    }
    false
}

/// `net use Z: \\host\share PASSWORD /user:NAME`, which also takes the password last.
fn find_in_net_use(input: &Input, option: Range<usize>, report: &mut Report) {
    let lead = line_before(input.text, option.start, 256);
    if !contains(lead, "net use ") {
        return;
    }
    let earlier = lead.split_ascii_whitespace().next_back().filter(|word| !word.contains('\\'));
    let later = rest_of_line(input.text, option.end, 256).split_ascii_whitespace().nth(1);
    if let Some(word) = earlier
        .into_iter()
        .chain(later)
        .find(|word| !word.starts_with(['/', '>']) && !word.ends_with(':') && *word != "use")
    {
        report_secret(
            input,
            Field::Password,
            shell_word(input, span_of(input.text, word).start),
            Form::Setting,
            report,
        );
    }
}

/// `net user NAME PASSWORD /add`. Without an option the words may be prose, so the password needs a digit.
fn find_in_net_user(input: &Input, command: Range<usize>, report: &mut Report) {
    let mut words = rest_of_line(input.text, command.end, 256).split_ascii_whitespace();
    let is_command = !is_word(byte_before(input.bytes, command.start));
    if let Some(word) = words.nth(1).filter(|word| is_command && !word.starts_with('/') && !word.contains('>'))
        && (has_digit(word) || words.any(|option| option.starts_with('/')))
    {
        let password = shell_word(input, span_of(input.text, word).start);
        report_secret(input, Field::Password, password, Form::Setting, report);
    }
}

/// `htpasswd -b FILE USER PASSWORD`
fn find_after_htpasswd(input: &Input, Range { start: at, .. }: Range<usize>, report: &mut Report) {
    let command = rest_of_line(input.text, at, 256).split([';', '|', '>']).next().unwrap_or_default();
    let takes_password = command.split(' ').any(|word| word.starts_with('-') && word.contains('b'));
    if let Some(last) = command.split_ascii_whitespace().next_back().filter(|_| takes_password) {
        report_secret(
            input,
            Field::Password,
            span_of(input.text, last.trim_matches(['"', '\''])),
            Form::Setting,
            report,
        );
    }
}

/// `echo user:password | chpasswd`, or the same as a here-string.
fn find_fed_to_chpasswd(input: &Input, command: Range<usize>, report: &mut Report) {
    let is_encrypted = |options: &str| options.starts_with(" -e") || options.starts_with(" --encrypted");
    if !is_encrypted(rest_of_line(input.text, command.end, 16))
        && let Some(fed) = standard_input(input, command.start)
        && let Some((user, password)) = input.text[fed.clone()].split_once(':')
    {
        report.claim(Claim::Login, fed.start + user.len()..fed.end);
        report_secret(input, Field::Password, span_of(input.text, password), Form::Setting, report);
    }
}

/// `echo password | sudo -S`. In lower case the option starts a shell.
fn find_fed_to_sudo(input: &Input, command: Range<usize>, report: &mut Report) {
    if input.text[command.clone()].ends_with('S') {
        find_fed_to_command(input, command, report);
    }
}

/// `chpasswd <<EOF`, with a user and a password to a line.
fn find_in_here_document(input: &Input, command: Range<usize>, report: &mut Report) {
    let window = &input.text[..input.text.ceil_char_boundary(command.end + 4096)];
    let logins = lines::after(window, command.end).map_while(|line| lines::strip_gutter(line).trim().split_once(':'));
    for (user, password) in logins.take_while(|(user, _)| !user.contains(' ')) {
        report.claim(Claim::Login, span_of(input.text, user).end..span_of(input.text, password).end);
        report_secret(input, Field::Password, span_of(input.text, password), Form::Setting, report);
    }
}

fn find_fed_to_command(input: &Input, command: Range<usize>, report: &mut Report) {
    if let Some(fed) = standard_input(input, command.start) {
        report_secret(input, Field::Password, fed, Form::Setting, report);
    }
}

/// The word that `echo` or a here-string gives to the command at `at`.
pub fn standard_input(input: &Input, at: usize) -> Option<Range<usize>> {
    let command = rest_of_line(input.text, at, 200).split([';', '|', '&']).next()?;
    if let Some((_, here_string)) = command.split_once("<<<") {
        return Some(shell_word(input, span_of(input.text, here_string.trim_start()).start));
    }
    let (feeder, _) = line_before(input.text, at, 400).rsplit_once('|')?;
    let (_, echoed) = feeder.rsplit_once("echo ")?;
    let echoed = echoed.strip_prefix("-n ").or_else(|| echoed.strip_prefix("-e ")).unwrap_or(echoed).trim();
    let whole = span_of(input.text, echoed);
    match input.quoted(whole.start) {
        Some(inside) => (inside.end + 1 == whole.end).then_some(inside),
        None => (!echoed.contains(' ')).then_some(whole),
    }
}

/// PowerShell's `ConvertTo-SecureString "password" -AsPlainText`, with its arguments in any order or from a pipe.
fn find_in_secure_string(input: &Input, command: Range<usize>, report: &mut Report) {
    let arguments = rest_of_line(input.text, command.end, 400);
    if !contains(arguments, "-AsPlain") {
        return;
    }
    let piped = line_before(input.text, command.start, 400).trim_end().strip_suffix('|').and_then(|feeder| {
        let feeder = feeder.trim_end();
        let quote = feeder.chars().next_back().filter(|quote| "'\"".contains(*quote))?;
        Some(span_of(input.text, feeder[..feeder.len() - 1].rsplit_once(quote)?.1))
    });
    let argument = || {
        let word = arguments.split(' ').find(|word| !word.is_empty() && !word.starts_with('-'))?;
        (!word.starts_with(['(', '$', ')', '|', ';'])).then(|| shell_word(input, span_of(input.text, word).start))
    };
    if let Some(span) = piped.or_else(argument) {
        report_secret(input, Field::Password, span, Form::Setting, report);
    }
}

/// SQL's `IDENTIFIED [WITH plugin] BY 'password'`.
fn find_after_identified(input: &Input, word: Range<usize>, report: &mut Report) {
    let mut start = word.end;
    if starts_with(&input.bytes[start..], "with ") {
        start = skip_blanks(input.bytes, run_end(input.bytes, start + "with ".len(), 40, is_word));
    }
    if !starts_with(&input.bytes[start..], "by ") {
        return;
    }
    let start = start + "by ".len();
    let is_statement = input.bytes[word.end - 2] == b'D' || line_before(input.text, word.start, 80).contains('@');
    match input.quoted(start) {
        Some(span) if is_statement => report_secret(input, Field::Password, span, Form::Setting, report),
        None if is_statement => report_secret(input, Field::Password, shell_word(input, start), Form::Bare, report),
        _ => {}
    }
}

/// A line of `.pgpass`, `host:port:database:user:password`. `at` is the colon before the port.
pub fn find_in_pgpass(input: &Input, Range { start: at, .. }: Range<usize>, report: &mut Report) {
    if let Some(password) = pgpass_password(input, at) {
        report_secret(input, Field::Password, span_of(input.text, password), Form::Setting, report);
    }
}

fn pgpass_password<'a>(input: &Input<'a>, at: usize) -> Option<&'a str> {
    let port_end = run_end(input.bytes, at + 1, 5, |byte| byte.is_ascii_digit() || byte == b'*');
    (input.bytes[at] == b':'
        && byte_at(input.bytes, port_end) == b':'
        && (port_end >= at + 5 || input.bytes[at + 1] == b'*'))
        .then_some(())?;
    let is_name = |name: &str| {
        name == "*"
            || (name.contains(|letter: char| letter.is_ascii_alphabetic())
                && name.bytes().all(|byte| is_word(byte) || b".-@".contains(&byte)))
    };
    let (database, rest) = rest_of_line(input.text, port_end + 1, 400).split_once(':')?;
    let (user, password) = rest.split_once(':')?;
    let host = line_before(input.text, at, 300).rsplit([' ', ':', '\t', '→', '"', '\'']).next()?;
    let is_host = is_name(host) || host.parse::<std::net::Ipv4Addr>().is_ok();
    let password = password.split(' ').next()?.trim_end_matches(['"', '\'']);
    // An IPv6 address has short groups of hexadecimal digits.
    let is_address =
        [database, user].iter().all(|group| group.len() <= 4 && group.bytes().all(|byte| byte.is_ascii_hexdigit()));
    (is_host && is_name(database) && is_name(user) && !is_address).then_some(password)
}
