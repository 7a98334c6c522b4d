use crate::detector;
use pii_detect::Tables;

const PIECES: &str = "password|token|key|name|value|customers|address|Cookie|Authorization|dob|phone|data|secrets|:|=|: |=>|\
    \"|'|`|\\|\\n|\\\"|\\u00e9|%40|%E4%B8|&amp;|\x1b[0m|\n|\r\n|\t| |  |,|;|(|)|[|]|{|}|<|>|</|@|.|-|--|/|://|http|?|&|*|#|\
    1: |12|5432|a|Ab|é|김철수|密碼|비밀번호|是|│|→|：|\u{200b}|🎉|“|”|-----BEGIN PRIVATE KEY-----|-----END PRIVATE KEY-----|\
    INSERT INTO t |CREATE TABLE t |VALUES|mysql| -p|curl -u |sk-|eyJ|aW5lc0BicmlnaHRtb29yLmlv|id,surname\n| is |Bearer |b.io|\
    login(|auth=(|[\"mysql\",|\"-p|['curl','-u'|\n- |echo |chpasswd|sudo -S|<<<|\
    <tr>|<td>|<th>|</td>|dtype: |Name: |Series: '|dn: |sn: |BEGIN:VCARD|N:|;CN=|MSH|PID|^|~|Key (|)=(|=?|?B?|?=|surname|   |---|\
    1988-03-14|[\"dob\",|\"0\":| = |\"display\"|\"\"\"|;PWD={|\n  surname  dob\n|\ndob   1988-03-14\n|┆|ConvertTo-SecureString |-AsPlain|\
    email|w@b.io| -> |] => |\";s:|4:\"|string(|Some(|Optional[|[[\"|Dict([(| IN ('|form-data; name=\"|1) \"|secret set |${|회사.";

#[test]
fn any_mix_of_syntax_gives_findings_that_lie_on_character_boundaries() {
    let pieces: Vec<&str> = PIECES.split('|').chain(["|", "PID|1||"]).collect();
    let (detector, mut random) = (detector(), fastrand::Rng::with_seed(1));
    let rounds = std::env::var("ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap());
    let mut tables = Tables::default();
    for _ in 0..rounds {
        let text: String = (0..random.usize(1..16)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let mut findings = detector.detect(&text, random.bool().then_some("address"), &mut tables).unwrap();
        findings.extend(detector.detect_in_excerpt(&text, &format!("surname,dob\n{text}")).unwrap());
        assert!(
            findings.iter().all(|finding| text.get(finding.span.clone()).is_some_and(|value| !value.is_empty())),
            "{text:?}"
        );
    }
}
