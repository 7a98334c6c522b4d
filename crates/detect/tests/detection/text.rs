use crate::{check, detector, random};
use pii_text::Category;

#[test]
fn emails_are_found_whole() {
    check(&[
        "🎉 write to «ines.varga+tag@mail.brightmoor.co.uk». 🎉",
        "請寄到«ines@brightmoor.io»謝謝, 메일은«ines@brightmoor.io»입니다",
        "'«o'hara@example.com»', b'«ines@example.com»', <mailto:«zsófi@bücher.de»>",
        "exports/«ines@brightmoor.io».json and «홍길동@brightmoor.kr»",
        "git clone git@github.com:web/app.git && npm i react@18.3.1 @types/node@latest next@15.0.0-rc.alpha",
        "logo@2x.png getty@tty1.service aes128-gcm@openssh.com @app.route a @ b.c",
    ]);
}

#[test]
fn an_email_may_have_a_native_domain_or_an_odd_name() {
    check(&[
        "«hong@회사.kr»로, «홍길동@회사.한국»으로, «chen@例子.台灣»謝謝, «w@brightmoor.io».다음은.ok",
        "«taro..tull@docomo.ne.jp» see...«w@brightmoor.io» (1..@pool.size)",
        "VALUES ('«o''hara@brightmoor.io»')",
        "«wren_brightmoor.io#EXT#@tenant.onmicrosoft.com»",
        "from=«bounce-wren=brightmoor.io@lists.example.org» to=«SRS0=Hh=Tt=brightmoor.io=wren@fwd.org» bounce=«w@x.io»",
    ]);
}

#[test]
fn escapes_and_other_spellings_hide_nothing_and_are_never_cut() {
    check(&[
        "mail «ines.var\u{200b}ga@brightmoor.io»\u{200b} now",
        "\x1b[32m«ines@\x1b[1mbrightmoor.io»\x1b[0m ok",
        r"\u001b[32m«ines@brightmoor.io»\u001b[0m",
        "«ｉｎｅｓ＠ｂｒｉｇｈｔｍｏｏｒ．ｉｏ»，謝謝",
        "GET /users?mail=«ines.varga%40brightmoor.io»&next=%2Fto%3D«wren%2540brightmoor.io»",
        r#""to:\n«ines\u0040brightmoor.io»\t«wren@brightmoor.io»\\n""#,
        "&lt;«ines&#64;brightmoor&#x2e;io»&gt;",
        r#"{"firstName":"«Zs\u00f3fi»","\uc131\uba85":"«\uae40\ucca0\uc218»"}"#,
        r#"{"body":"{\"password\":\"«ab\\\"cdEf77xz»\",\"port\":1}"}"#,
        r"b'\xec\x84\xb1\xeb\xaa\x85: «\xea\xb9\x80\xec\xb2\xa0\xec\x88\x98»'",
        r#"{"lastName": "«Faur\xE9»"} "\354\204\261\353\252\205: «\352\271\200\354\262\240\354\210\230»""#,
        r#"{"\u1109\u1165\u11bc\u1106\u1167\u11bc": "«\u1112\u1165\u110c\u116e\u11ab»"}"#,
        r"C:\Users\«nadia@brightmoor.io»\notes",
    ]);
}

#[test]
fn decomposed_letters_read_as_composed_ones() {
    check(&[
        "\u{1109}\u{1165}\u{11bc}\u{1106}\u{1167}\u{11bc}: «\u{1112}\u{1165}\u{110c}\u{116e}\u{11ab}»",
        "forename: «Chloe\u{301}», «zso\u{301}fi@brightmoor.io»",
    ]);
}

#[test]
fn only_the_private_part_of_a_url_is_masked() {
    check(&[
        "redis://:«Tr0utLake9»@cache:6379/0",
        "postgres://app:«p@ss/w#rd%40x»@db.brightmoor.io:5432/shop?sslmode=require",
        "DATABASE_URL=postgres://postgres:«postgres»@localhost:5432/app",
        "http://«wiki.brightmoor.internal»:8080/page and https://«brightmoor.atlassian.net»/browse/A-1",
        "https://«git.corp.brightmoor.io»/web",
        "https://api.brightmoor.io/v1?access_token=«a1B2c3D4e5F6»&page=2",
        &format!("https://files.brightmoor.io/a.pdf?Expires=17&X-Amz-Signature=«{}%2B%3D»&v=2", random(30)),
        &format!("(https://hooks.slack.com/services/«T0A1/B0B2/{}»)", random(24)),
        &format!("https://«{}»@github.com/web/app.git", random(40)),
        &format!("http://«10.4.0.5»:8080/a https://brightmoor.io/reset/«{}»", random(32)),
        "See https://docs.rs/regex, http://localhost:5173/a@b and https://api.slack.com/methods?key=name",
        "postgres://user:${PASSWORD}@host/db ssh://git@github.com/web/app http://host.docker.internal:80",
    ]);
}

#[test]
fn only_rare_values_are_masked_away_from_their_cue() {
    let rows = [
        ("quartz-heron-41", Category::Secret, true),
        ("hunter2", Category::Secret, true),
        ("Wren Tull", Category::Person, true),
        ("ines@brightmoor.io", Category::Email, true),
        ("010-2345-6789", Category::Phone, true),
        ("postgres", Category::Secret, false),
        ("Password123", Category::Secret, false),
        ("test_secret", Category::Secret, false),
        ("a1b2", Category::Secret, false),
        ("48291307", Category::TwBusinessId, false),
        ("123456789", Category::Secret, false),
        ("1988-03-14", Category::Date, false),
        ("Li", Category::Person, false),
        ("文心", Category::Person, false),
    ];
    for (value, category, expected) in rows {
        assert_eq!(detector().is_distinctive(value, category).unwrap(), expected, "{value}");
    }
}
