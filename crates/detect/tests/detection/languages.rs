//! Keys and headers in further languages. The values have no shape of their own.

use crate::check_under_gutters;

#[test]
fn simplified_chinese() {
    check_under_gutters(&[
        "编号,客户名称,收货地址,证件号码\n1,«蓝桌»,«幸福里3号»,«X4829130»",
        "电子邮件：无，手机号：«5550 1342»",
    ]);
}

#[test]
fn japanese() {
    check_under_gutters(&[
        "番号,氏名,フリガナ,生年月日\n1,«青山 机»,«アオヤマ ツクエ»,«1988/03/14»",
        "パスワード: «Tr0utLake»\n住所: «東京都港区芝公園4丁目2番»",
    ]);
}

#[test]
fn german() {
    check_under_gutters(&[
        "Nr;Familienname;Anschrift;Handynummer\n1;«Tisch»;«Im Winkel 4»;«555 0134»",
        "KENNWORT=«heron»\nGeburtstag: «14.03.1988»",
    ]);
}

#[test]
fn french() {
    check_under_gutters(&[
        "PRÉNOM;Nom de famille;Date de naissance\n«Bleu»;«Table»;«14/03/1988»",
        "Numéro de téléphone : «555 0134»",
    ]);
}

#[test]
fn spanish() {
    check_under_gutters(&[
        "nombre,apellido_paterno,fecha_de_nacimiento,DIRECCIÓN\n«Azul»,«Mesa»,«14/03/1988»,«Los Pinos 4»",
        "Móvil: «555 0134»",
    ]);
}

#[test]
fn portuguese() {
    check_under_gutters(&[
        "nome,endereço,data_de_nascimento\n«Azul Mesa»,«Os Pinhos 4»,«14/03/1988»",
        "senha: «heron9»\ntelefone: «555 0134»",
    ]);
}

#[test]
fn the_headers_of_shops_insurers_and_banks() {
    check_under_gutters(&[
        "번호,입금자명,피보험자,mbr_nm,비상연락망,acnt_no\n1,«가람»,«온새미»,«봄빛나»,«555-0136»,«5369043991»",
        "編號,收件者,要保人,監護人,市話\n1,«一心»,«江河»,«藍桌»,«555-0136»",
        "id,Ship To Name,borrower_name,frst_nm,phn_nbr,soc_sec_no,bdate\n1,«Tull»,«Rook»,«Wren»,«5550136»,«536904399»,«3/14/84»",
        r#"{"parent_name":"Toolbar","child_name":"Sidebar","visitor_name":"Printer"}"#,
    ]);
}
