//! Records as programs print them, each in its own notation.

use crate::{check, check_under_gutters};

#[test]
fn the_last_member_of_a_printed_object_counts_like_the_others() {
    check_under_gutters(&[
        "User(id=1, firstName=«Wren», lastName=«Tull»)",
        "saved {firstName=«Wren», street=«4 Elm Close»}",
        "&{ID:1 FirstName:«Wren» LastName:«Tull»}",
        "User(email=«w@brightmoor.io», lastName=«LI»)",
        "User { FirstName = «Wren», LastName = «Tull» }",
        "var user = new User { FirstName = Given, LastName = Other };",
        "User(first_name=first, last_name=UNSET)",
    ]);
}

#[test]
fn a_value_may_be_printed_inside_its_type() {
    check_under_gutters(&[
        r#"{"ssn":{"S":"«536904399»"},"last_name":{"S":"«Tull»"},"password":{"S":"«heron»"},"plan":{"S":"Pro"}}"#,
        r#"{"first_name":{"stringValue":"«Wren»"},"last_name":{"String":"«Tull»","Valid":true}}"#,
        "User {\n    last_name: Some(\n        \"«Tull»\",\n    ),\n    dob: Some(«1984-03-14»),\n}",
        "User(lastName=Optional[«Tull»]) {'first_name': np.str_('«Wren»')}",
        "INFO lastName=[«Tull»] password=[«heron24»] secret=[FILTERED] first_name=[first]",
        "phones=[«5550136», «5550137»]",
        "last_name: Optional[Surname] = None",
        r#"{"dob":[«1984»,«3»,«14»],"birthday":{"year":«1984»,"month":«3»},"birth_date":"/Date(«448070400000»)/"}"#,
    ]);
}

#[test]
fn changes_queries_and_rejections_hold_the_fields_own_values() {
    check_under_gutters(&[
        r#"{"last_name":{"old":"«Tull»","new":"«Quill»"}}"#,
        r#"{"password":{"new":"New password","current":"Current"}}"#,
        r#"{"last_name":{"$eq":"«Tull»"},"first_name.keyword":"«Wren»"}"#,
        "WHERE users.last_name ILIKE '%«Tull»%' OR \"first_name\" IN ('«Wren»', '«Pell»') AND plan IN ('Pro')",
        "if last_name in ('Prefix', 'Suffix'):",
        "Field error in object 'user' on field 'password': rejected value [«heron»]; codes [Size]",
    ]);
}

#[test]
fn a_field_may_be_named_beside_its_value() {
    check_under_gutters(&[
        r#"{"op":"replace","path":"/lastName","value":"«Tull»"}"#,
        r#"[{"value":"«heron»","msg":"Too short","path":"password"},{"value":"Pro","path":"plan"}]"#,
        r#"{"name":"DB_PASSWORD","path":"/run/app","value":"«heron»"}"#,
        "name=DB_PASSWORD value=«heron24»",
        r#"{"meta_key":"billing_last_name","meta_value":"«Tull»"}"#,
        r#"[{"label":"Last name","value":"«Tull»"},{"label":"Surname","value":"sn"},{"label":"Password","value":"Basic1"}]"#,
        "<saml:Attribute Name=\"http://schemas.xmlsoap.org/claims/surname\"><saml:AttributeValue>«Tull»</saml:AttributeValue>",
        r#"<AttributeValue name="password">«heronlake»</AttributeValue>"#,
        "<str name='last_name'>«Tull»</str><S N=\"FirstName\">«Wren»</S>",
        "Content-Disposition: form-data; name=\"user[last_name]\"\n\n«Tull»\n--b\nContent-Disposition: form-data; name=\"plan\"\n\nPro",
    ]);
}

#[test]
fn a_cell_may_name_the_next() {
    check_under_gutters(&[
        "value, key, id\nrelay, smtp_host, 1\n«heronlake», smtp_password, 2",
        "id,key,value\n1,theme,dark\n2,smtp_password,«Secret2024»\n3,admin_password,«Heron_Key_77»",
        "password | «Secret2024»",
        "id,key,value\n1,smtp_host,relay\n2,smtp_password,«heronlake»\n3,theme,dark",
        " user_id |  meta_key  | meta_value\n---------+------------+-----------\n       1 | first_name | «Wren»\n       1 | locale     | Welsh",
        "CREATE TABLE options (id int, option_name text, option_value text);\nINSERT INTO options VALUES (1,'mail_password','«heronlake»');",
    ]);
    check(&["2|smtp_password|«Tr0utLake9x»", "2|password|varchar(255)|0||0"]);
}

#[test]
fn php_prints_and_stores_arrays_in_its_own_ways() {
    check_under_gutters(&[
        "Array\n(\n    [first_name] => «Wren»\n    [lastName:protected] => «Tull»\n    [password] => \n    [id] => 7\n    [plan] => Pro\n    [phone] => Array\n)",
        "Array ( [first_name] => «Mary Jo» [plan] => Pro [last_name] => «Tull» )",
        "array(2) {\n  [\"last_name\"]=>\n  string(4) \"«Tull»\"\n  [\"password\"]=>\n  string(5) \"«heron»\"\n}",
        r#"'a:2:{s:9:\"last_name\";s:4:\"«Tull»\";s:4:\"Plan\";s:3:\"Pro\";}'"#,
    ]);
}

#[test]
fn pairs_in_a_log_need_no_proof() {
    check_under_gutters(&[
        r#"User Load (0.4ms)  SELECT 1 FROM users WHERE last_name = $1 LIMIT $2  [["last_name", "«Tull»"], ["LIMIT", 1]]"#,
        "form: ImmutableMultiDict([('plan', 'Pro'), ('password', '«heron»')])",
    ]);
}

#[test]
fn keys_and_values_may_take_turns() {
    check_under_gutters(&[
        "id\n7\nfirst_name\n«Wren»\nemail\n«w@brightmoor.io»\nplan\nPro\npassword\n«heron»\n",
        "1) \"plan\"\n2) \"Pro\"\n3) \"last_name\"\n4) \"«Tull»\"\n5) \"password\"\n6) \"«heron»\"",
        "\nLast name\n«Tull»\n\nEmail\n«w@brightmoor.io»\n\nFirst name\n«Wren»\n",
    ]);
    check(&["street\n«4 Elm Close»\n«Company Cottage»\n«5 Mill Lane»\n«Town»\n«6 Mill Lane»\n«7 Mill Lane»"]);
}

#[test]
fn a_real_email_shows_how_the_pairs_around_it_are_written() {
    let notations = [
        ("", " -> ", ", "),
        (":", " \"", "\" "),
        ("<<\"", "\">> => <<\"", "\">>,"),
        ("", "[text]:'", "' "),
        ("", ": [", "], "),
        ("", " = ", ", "),
        ("", " ", "\n"),
        ("[", ", ", "], "),
        ("  [ '", "', '", "' ],\n"),
        ("<dt>", "</dt><dd>", "</dd>\n"),
        ("<p><b>", ":</b> ", "</p>\n"),
        ("*", ":*\n", "\n"),
        (" ", ": (string) (len=12) \"", "\",\n"),
    ];
    for (opening, link, closing) in notations {
        let record = |email: &str, name: &str| {
            let pairs = [("last_name", name), ("plan", "Pro"), ("email", email), ("first_name", name)];
            pairs.map(|(key, value)| [opening, key, link, value, closing].concat()).concat()
        };
        check_under_gutters(&[&record("«w@brightmoor.io»", "«Tull»")]);
    }
    check(&[
        "last_name -> Text, email -> Address, first_name -> Given",
        r#"user.setLogin("change-password"); user.setEmail("«w@brightmoor.io»");"#,
        r#"form.put("login", "change-password"); form.put("email", "«w@brightmoor.io»");"#,
        "Email «w@brightmoor.io»\nPassword resets take a day",
    ]);
}

#[test]
fn a_mistyped_address_is_masked_whole_under_its_key() {
    for address in [
        "wren.tull@gmail",
        "wren.tull@gmail,com",
        "wren.tull@gmail.c",
        "wren.tull.gmail.com",
        "wren tull@brightmoor.io",
        "wren@ brightmoor.io",
        "wren@@brightmoor.io",
        "wren&pell@brightmoor.io",
        "wren(at)brightmoor.io",
    ] {
        check_under_gutters(&[
            &format!("{{\"email\":\"«{address}»\"}}"),
            &format!("id; email; plan\n1; «w@brightmoor.io»; Pro\n2; «{address}»; Pro"),
            &format!("id;email;plan\n1;«{address}»;Pro\n2;unsubscribed;Pro"),
        ]);
    }
    check(&[
        r#"{"mail":"smtp.gmail.com","email":"{{user}}@{{host}}"}"#,
        "email: root@localhost",
        "email=«wren@corp» ok=1",
    ]);
}
