//! Passwords as generators make them, with signs that code, templates and comments have too.

use crate::{check, check_under_gutters, detector, marked, random};
use pii_detect::Tables;

#[test]
fn no_sign_makes_code_of_a_generated_password() {
    check_under_gutters(&[
        "DB_PASSWORD=«=4o^=r_7idnb7kro»\nA_TOKEN=«>A%c08K*@mYpJkFv»\nB_SECRET=«:W9}+fZC{x6M9I);o)|x»\nPORT=80",
        "DB_PASSWORD=«[-i?n}9L.Jd+Mr@?s~m!»\nSECRET_KEY=«a+@prb4hl&jdf=m6agd-z!f&fi5u$5@a» # old\nPORT=80",
        "DB_PASSWORD='«po=;9<xOh.sAcq)@»'\nAPI_TOKEN=\"«!!m!(!sme7tzs@^77»\"\nSMTP_PASS=«iccl+#0eqz^1h6o%0avm$&#)8g»",
        "db:\n  password: «#Dd@4v43tkqbbOrm»\n  secret: «ks)ivzbnn)*oc-fk»\n  token: «/fTOyq7DERWVSMpc»\n  port: 1",
        "[db]\npassword = «hn37h2leqh73oh((q+vj$$34e=#tm&o)»\n[mail]\npassword = «$xhB4DZlyM»",
        "define( 'DB_PASSWORD', '«Moss7ferry»' );\ndefine( 'NONCE_SALT',       '«-k9|Q x[#2v$Z@7{w+j;8 ^Hq!m4(Y=»' );",
        "A=b\nDB_PASSWORD=«Xq7z9Kvw2 heron lake»\nexport SMTP_PASSWORD=«Zk4x8Jvq3 quartz ferry»",
        "x=1 password=«Xq7!z#9Kéheron» y=2\nx=1 password=«Zk4!x#8J%20heron» y=2",
        "SECRET_KEY = os.environ.get(\n    \"SECRET_KEY\",\n    \"«8@=al_3()$sh&8a!(s44d@xzpq»\",\n)",
    ]);
    check(&[
        r#"{"password":"«WBqjwmmPNjg+{{B5»","secret":"«+w=y5lbddh3)8tz+»","pwd":"«tvMD0OF!x9%s»"}"#,
        "level=info user=app password=«6a6l58&j9mb=*6xle%n$» status=ok",
        "<password>«(3@8g7jti189+(uo%r@1f)28»</password>",
        "id,login,password\n1,a,«*LfCfdrFWtm7m$ju»\n2,b,«IuGSzJc4MFhLYUH*»\n",
        "postgres://app:«5%2FLnnGoL7n9bfs4V1bUz»@db:5432/shop",
        "the password is «#wBynZGj@QVdvUW&», or the password was «kDwcDhQDISXumsnk».",
        &format!("the password is «{}» now", random(400)),
        "비밀번호는 «^0#r8305MDLrCSYp»입니다",
        // What follows it is still no part of it.
        "Password=«x7#Qz!9vK$2w»;Database=shop\npassword=«x7#Qz!9vK$2w»&remember=1",
        "Login[\n  password=«x7#Qz!9vK$2w»,\n  port=1]",
        "| login | password |\n| --- | --- |\n| a | **«Moss7ferry»** |\n| b | `«Tr0utLake»` |",
    ]);
}

#[test]
fn code_with_rare_letters_and_many_signs_is_no_password() {
    check(&[
        "DB_PASSWORD=${ZX_QW_V2}\nAPI_TOKEN=$(jq2_x9)\nJWT_SECRET={{.Values.k8s.x509}}\nPASSWORD=$ZK_V2_JWT",
        "password: /^(?=.*[a-z])(?=.*\\d).{8,}$/\ntoken: \"%s.%s.%s\"\nsecret: /run/secrets/db",
        "UPDATE users SET password=:new_password WHERE id=:id",
        "FIELDS = (\n    \"DB_PASSWORD\",\n    \"DB_NAME2\",\n)",
    ]);
}

#[test]
fn nearly_every_generated_password_is_covered_whole() {
    const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const ROUNDS: usize = 300;
    let signs = ["", "+/", "!@#$%^&*", "!@#$%^&*(-_=+)", "!@#$%^&*()-_=+[]{};:,.<>?/~|"];
    let settings = [
        "HOST=db\nDB_PASSWORD=«»\nPORT=80",
        "export SECRET_KEY='«»'",
        r#"{"user":"app","password":"«»"}"#,
        "db:\n  password: «»\n  port: 1",
        "[db]\npassword = «»",
        "id,login,password\n2,b,\"«»\"\n",
        "define( 'AUTH_KEY', '«»' );",
    ];
    let (detector, mut random) = (detector(), fastrand::Rng::with_seed(1));
    for setting in settings {
        let mut missed = Vec::new();
        for signs in signs.repeat(ROUNDS) {
            let alphabet: Vec<char> = LETTERS.chars().chain(signs.chars()).collect();
            let password: String = (0..20).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
            let text = setting.replace("«»", &password);
            let found = marked(&text, detector.detect(&text, None, &mut Tables::default()).unwrap());
            missed.extend((!found.contains(&format!("«{password}»"))).then_some(found));
        }
        assert!(missed.len() * 200 <= signs.len() * ROUNDS, "{missed:#?}");
    }
}
