use crate::{check, check_under_gutters, detector, marked, unmarked};
use pii_detect::Tables;

#[test]
fn a_key_says_what_its_value_is() {
    check(&[
        r#"{"firstName":"«Zsófi»","lastName":"«Rook»","name":"left-pad","createdAt":"2024-03-14"}"#,
        r#"{"phone_number":"«555 0134»","dob":"«14 March 1988»","ssn":«219099999»,"address":"«4 Elm Close, Leeds»"}"#,
        "at=login customer_name=\"«oyelaran adeyemi»\" last_name=«Tull» passport_no=«X4829130» ok=1",
        "Full name: «Wren de Tull», Date of birth: «14/03/1991», Phone (mobile): «555-0134»",
        "성명: «김철수» 생년월일: «1988년 3월 14일» 계좌번호: «110-234-567890»",
        "姓名：«林雅雯»，生日：«民國77年3月14日»，地址：«西屯區文心路241號»",
        "{'dob': datetime.date(«1988, 3, 14»), 'seen': datetime.date(2024, 3, 14)}",
        "{ birthDate: ISODate('«1988-03-14»T00:00:00Z'), ok: 1 }",
        "first_name=«wren» last_name=«tull» ok=1",
        "나이: 31 이름: «김철수»",
        "Surname: «de Tull Rook». Then more.",
        "<customer><lastName>«Tull»</lastName><birthDate>«1991-03-14»</birthDate></customer>",
        r#"{"customer_name":"«Robert \"Bob\" Tull»","phones":["«555-0134»","«555-0135»"]}"#,
    ]);
}

#[test]
fn a_word_of_forms_is_a_surname_too() {
    check_under_gutters(&[
        r#"{"first_name":"«Ines»","last_name":"«Guest»"}"#,
        "<customer><lastName>«Field»</lastName></customer>",
        "First name: «Ines»\nLast name: «Root»",
        "first_name=«Nan» last_name=«Tull» ok=1",
        "class User(Model):\n    first_name = Field(max_length=30)\n    last_name: Field",
        r#"{"first_name":"NaN","last_name":"guest"}"#,
    ]);
    check(&["last_name\n«Self»\n«Tull»"]);
}

#[test]
fn a_members_id_is_private_beside_an_insurer() {
    check_under_gutters(&[
        r#"{"insurer":"Brightmoor Mutual","member_id":"«W482913077»"}"#,
        "Subscriber ID: «884120937»\nPayer: 60054",
        r#"{"team":"chess","member_id":"482913077"}"#,
    ]);
}

#[test]
fn a_name_is_a_persons_in_a_record_about_one() {
    check_under_gutters(&[
        r#"[{"name":"«Blue Table»","email":"«b@brightmoor.io»"},{"name":"Red Chair","price":3}]"#,
        "{\n  \"age\": 31,\n  \"name\": \"«Blue Table»\",\n  \"order\": {\n    \"name\": \"Red Chair\"\n  }\n}",
        "rows:\n  - name: Red Chair\n    price: 3\n  - name: «Blue Table»\n    dob: «1991-03-14»",
        "customers:\n  - id: 1\n    name: «Blue Table»\n    items:\n      - name: Red Chair",
        "{\n  \"author\": {\n    \"name\": \"«Blue Table»\"\n  },\n  \"name\": {\"first\": \"«Blue»\"}\n}",
    ]);
}

#[test]
fn the_same_keys_in_code_and_forms_hold_nothing() {
    check_under_gutters(&[
        "class User {\n  firstName: string;\n  lastName: Name;\n  phone: PhoneNumber;\n}",
        "User(first_name=first, last_name=row.last, dob=date(year, 1, 1))\nfirst_name = other",
        "{\"firstName\": \"First name\", \"lastName\": \"Last name is required\", \"address\": \"0x7ffe0010\"}",
        "steps:\n  - name: Run Tests\n    address: 10.0.0.1:8080\n    file_name: Annual Report",
        "const users = [{ name: \"Alice\", age: 30 }];\n * { name: \"Bob Tull\", age: 25 }\n/commits?author=Wren",
        " Birth: 2024-03-14 10:00:00.123456789 +0000",
        "Name: Quillpad\nVersion: 1.4.0\nAuthor-email: none",
        "Change: 2024-03-14 10:00:00\n Birth: 2024-03-14 10:00:00",
        "def send(self, user: AbstractBaseUser, email: str)\nName: SQLToolkit\nAuthor-email: none",
    ]);
}

#[test]
fn a_message_catalogue_holds_captions() {
    let around = |middle: &str| {
        format!(
            "  cancel: 'Batal',\n  confirmDelete: 'Hapus {{{{count}}}} berkas?',\n  email: 'Surel',\n{middle}\n  \
             notFound: 'Tidak ditemukan',\n  open: 'Buka',\n  saveError: 'Gagal menyimpan',"
        )
    };
    check_under_gutters(&[
        &around("  lastName: 'Nama belakang',\n  password: 'Katalaluan',"),
        &around("  password: '«Tr0utLake»',"),
        &around("  port: 5432,\n  lastName: '«Tull»',\n  password: '«heron»',"),
        r#"{"label.firstName": "Fornavn", "placeholder_password": "Skriv inn", "shippingLabelLastName": "«Tull»"}"#,
    ]);
}

#[test]
fn the_key_of_a_string_in_a_tree_counts() {
    for (key, row) in [
        ("password", "«heron»"),
        ("lastName", "«Tull»"),
        ("name", "left-pad"),
        ("title", "heron"),
        ("name.family", "«Table»"),
        ("address.line", "«5 Quiet Acres»"),
    ] {
        let text = unmarked(row);
        assert_eq!(marked(&text, detector().detect(&text, Some(key), &mut Tables::default()).unwrap()), row);
    }
}

#[test]
fn a_product_in_a_tree_is_no_person() {
    assert_eq!(detector().detect("Granny Smith", Some("product"), &mut Tables::default()).unwrap(), []);
}

#[test]
fn in_a_persons_record_an_odd_value_is_covered_whole() {
    check(&[
        r#"{"email":"«ines@brightmoor.io»","name":"«Robert (Bob) Tull»","address":"«Rose Cottage, Mill Lane»"}"#,
        r#"{"email":"«ines@brightmoor.io»","account_number":"«AB-99812»","phone":"«030/1234567»","address":"home"}"#,
        "<c><email>«ines@brightmoor.io»</email><address>«Rose Cottage, Mill Lane»</address></c>",
        "- email: «ines@brightmoor.io»\n  address: «Rose Cottage, Mill Lane»\n  plan: gold",
        "email,name,phone\n«ines@brightmoor.io»,«Ann & Tom Reed»,\"«4155550132», «4155550133»\"\n",
        r#"{"name":"Salt & Pepper","address":"Main Memory","sku":"AB-99812"}"#,
    ]);
}
