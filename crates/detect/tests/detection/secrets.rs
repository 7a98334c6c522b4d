use crate::{check, check_under_gutters, random};
use base64::{Engine, engine::general_purpose::STANDARD};

#[test]
fn a_value_under_a_secret_key_is_covered_whole() {
    check(&[
        "password='«Moss!7%ferry»'",
        r#"{"password":"«ab\"cdEf77xz»","port":5432}"#,
        r#"{"password":"«ends-with\\»","port":5432}"#,
        "spring.datasource.password=«Quartz_Heron»",
        "password: «QuartzHeron»",
        "password=«Xy(7ab$q»",
        "password:\n  «heron9»",
        r#"{"password": "«quartz-pass-heron»", "pass": "«heron»", "secret": "«Blue Heron Lake!»", "pwd": "«ab...cd9X»"}"#,
        "Server=db;Uid=app;Pwd=«Tr0ut@Lake»;Timeout=30",
        "level=info user=app password=«Tr0ut(Lake» status=ok",
        "level=info password=«heron&lake73» status=ok",
        "PGPASSWORD=«heron» psql -h db",
        "docker run -e MYSQL_ROOT_PASSWORD=«my-secret-pw» -d mysql",
        "const API_KEY: &str = \"«k3y-of-0urs»\";",
        "'client_secret' => '«quartz heron lake»',",
        "apiKey := \"«3f2504e0-4f89-41d3-9a0c-0305e82c3301»\"",
        "connect(user=\"app\", password=\"«heron»\")",
        "<db><password>«Tr0ut&lt;Lake»</password></db>",
        "<add key=\"SmtpPassword\" value=\"«Tr0utLake»\" />",
        "<name>fs.secret.key</name>\n<value>«Tr0utLake»</value>",
        "[{\"name\":\"DB_PASSWORD\",\"value\":\"«Tr0utLake»\"},{\"name\":\"MODE\",\"value\":\"fast\"}]",
        "password: ${DB_PASSWORD:-«Tr0utLake»}",
        "**Password:** «Tr0ut@Lake»",
        "비밀번호: «Tr0ut@Lake»입니다",
        "密碼：«Tr0ut@Lake»，請保密",
        r#""DB_PASSWORD=«Tr0utLake»\nPORT=5432\n""#,
        "//registry.brightmoor.io/:_authToken=«3f2504e0-4f89-41d3-9a0c-0305e82c3301»",
    ]);
    check_under_gutters(&[
        "DB_PASSWORD=«p#ss;w,rd&(x)\"y.»\nexport JWT_SECRET=«my-super-secret» # old\nPORT=80",
        "SMTP_PASS=«abcd efgh ijkl mnop»\nAPI_KEY_BILLING=«9fceb02d0ae598e95dc970b7»\nDB_PASS=«heron»",
        "db:\n  user: app\n  password: «heron»\n  secret: «Tr0ut@Lake» # note\n  port: 1",
        "[db]\npassword = «heron»\ntoken = «a1b2c3d4e5»",
        "env:\n  - name: DB_PASSWORD\n    value: «Tr0utLake»\n  - name: MODE\n    value: fast",
        "apiVersion: v1\nkind: Secret\ndata:\n  first: «VHIwdXQ=»\ntype: Opaque",
        "password: |\n  «Tr0ut@Lake»\nport: 1",
        "machine api.brightmoor.io\n  login app\n  password «heron»",
        "db.brightmoor.io:5432:shop:app:«Tr0ut@Lake»",
    ]);
}

#[test]
fn a_plain_word_in_a_list_of_fields_is_a_password_unless_it_is_a_variable() {
    check(&[
        "auth failed user=deploy password=«sunflower», retrying in 5s",
        "Login(user=ops, password=«pinecone», remember=false) Login(user=ops, pwd=«Marigold»)",
        "credentials: {user: ops, password: «pinecone», ttl: 60}",
        "environment: { MQ_USER: app, MQ_PASS: «pinecone» }\nDB_PASS: «heron»",
        "connect(user=user, password=dbpass, port=port) or connect(user=name, password=hashed)",
        "def login(user, phrase):\n    return connect(user=user, password=phrase, port=1)",
        "load(\n    keyfile=keyfile, password=password\n)",
        "fn login(user: Name, password: Phrase, port: u16)",
    ]);
}

#[test]
fn a_password_may_be_in_any_script() {
    check_under_gutters(&[
        r#"{"user": "ops", "password": "«푸른하늘은하수»", "pwd": "«藍天白雲»", "secret": "«солнечный день»"}"#,
        "db:\n  password: «grüßgottle»\n  passphrase: «푸른하늘»\nDB_PASSWORD=«藍天白雲»",
        "비밀번호: «푸른하늘은하수»\n密碼：«藍天白雲»",
        "user=ops password=«Sonnenblümchen», port=1",
        "비밀번호는 '«푸른하늘»'입니다. 密碼是「«藍天白雲»」。",
        r#"{"password": "密碼", "newPassword": "새 비밀번호", "apiKey": "API 金鑰", "pwd": "Passwort", "secret": "請輸入"}"#,
        "비밀번호: 필수\n비밀번호: 여덟 자가 넘어야 합니다\n密碼：加入群組會用到 (選用)",
    ]);
}

#[test]
fn formats_constants_and_markup_are_no_secrets() {
    check(&[
        "msgstr \"已讀取的私鑰: %lu\"",
        "let api_key = kdf3::derive_key(CONTEXT, material);",
        r"\fB--root-password=\fR\fIPASSWORD\fR",
        "POLICY_CREATE_SECRET = 0x00000020",
        "const TOKEN = /^[a-z0-9_]+$/",
        "data = self._read_private_key(\"RSA\", file)",
        "Use the --password options. The file to read the password from\\&.",
        "claim_token = uuid4().hex",
        "[![graph](https://ci.brightmoor.io/graph.svg?token=«yt4XSmQ7KQ»)](https://ci.brightmoor.io)",
        "![coverage](https://ci.brightmoor.io/badge.svg?token=yt4XSmQ7KQ)",
        "PWD\tThe full path of the current folder\nTERM\tThe name of the terminal's type",
    ]);
}

#[test]
fn what_stands_beside_a_placeholder_in_a_value_is_still_found() {
    let rows = [
        "password=__OPF_PERSON_482913075516__«!Tr0ut»",
        r#"{"password": "«Tr0ut-»__OPF_PHONE_482913075516__«-lake»"}"#,
        "DB_PASSWORD=«heron»[UNRESTORABLE]",
        "redis://app:«Tr0ut»__OPF_PERSON_482913075516__@cache:6379",
        "password=«Tr0ut-opf_lake_48291307!»",
        "write to «opf_desk_482913@brightmoor.io»",
        "password=__OPF_SECRET_48291307551__ and secret: \"Call __OPF_PERSON_482913075516__ today\"",
    ];
    check(&rows);
}

#[test]
fn references_types_labels_and_code_are_no_secrets() {
    check_under_gutters(&[
        "SMTP_PASSWORD=\nSMTP_PORT_NUMBER=2525\nPWD=/home/app\nPASSWORD_FILE=/run/secrets/db\nAPI_KEY=your_api_key_here",
        "token = env[\"CI_TOKEN\"]\nif password == other:\n    MAX_TOKENS=512\nkey: ${{ secrets.NPM }}\nsecret: ******",
        "interface Login {\n  password: string;\n  token?: Token\n  secret: Uint8Array\n}",
        "def login(password: str, token=None):\n    self.password = password\n    secret = other\n    run(password=pw)",
        "const options = {\n  password: hashed,\n  apiKey: process.env.API_KEY,\n  secret: shared\n}",
        "{\"password\": \"Password\", \"secret\": \"Enter the secret\", \"token\": \"keyword.operator\"}",
        "API_KEY_HEADER = \"X-Api-Key\"\nACCESS_TOKEN = \"access_token\"\nurl = \"?password=\" + value + \"&a\"",
        "key: 3f2504e0-4f89-41d3-9a0c-0305e82c3301\ncommit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "password: The password of the user.\nThe password is required. If the token is invalid, pass --password PASSWORD.",
        "mkdir -p build && docker run --name mysql -p3306:3306 mysql && mysql -u app -p shop",
        "password: [UNRESTORABLE]\nAuthorization: Bearer $TOKEN\nAuthorization: Bearer <token>",
    ]);
}

#[test]
fn headers_commands_and_sentences_give_secrets_away() {
    check(&[
        "Authorization: Basic «aW5lczpUcjB1dExha2U5»",
        "curl -H 'Authorization: Bearer «a1b2c3d4e5f6»' -H \"X-Api-Key: «k3y0f0urs»\" -u app:«Tr0ut@lake.io» host",
        "Cookie: theme=dark; sessionid=«a1b2c3d4»; lang=en",
        "Set-Cookie: sid=«a1b2c3d4»; Path=/; HttpOnly",
        "mysql -u app -p«Tr0ut@Lake» shop; sshpass -p '«heron lake»' ssh -p 22 host",
        "tool --password «heron» --token=«a1b2c3d4e5» --api-key «k3y-of-0urs» -v",
        r#"["run", "--password", "«heron»", "--token", "--verbose"], and the db password is `«lake»`"#,
        "redis-cli -h cache -a «heron» ping",
        "CREATE USER app IDENTIFIED BY '«heron»'; ALTER ROLE app WITH PASSWORD '«lake»';",
        "os.getenv(\"DB_PASSWORD\", \"«heron»\"); process.env.JWT_SECRET || '«lake»'; db.setPassword(\"«trout»\")",
        "The password is «Tr0ut@Lake». My password is «swordfish». The password for the admin is «hunter2», thanks",
        &format!("use the API key «{}» today", random(24)),
        "비밀번호는 «Tr0ut@Lake»입니다. 密碼是«hunter2»。비밀번호는 8자 이상입니다",
    ]);
}

#[test]
fn a_command_written_as_a_list_gives_its_password_away() {
    check_under_gutters(&[
        r#"test: ["CMD", "mysqladmin", "ping", "-h", "localhost", "-uroot", "-p«Tr0ut@Lake»"]"#,
        r#"test: ["CMD","redis-cli","-a","«heron lake»","ping"]"#,
        "subprocess.run(['sshpass', '-p', '«heron»', 'ssh', '-p', '2222', host])",
        r#"spawn("mysql", ["-u", "root", "-p«heron»"]); spawn("curl", ["--user", "app:«Tr0ut@lake.io»"])"#,
        "run([\n    \"sqlcmd\",\n    \"-P\",\n    \"«heron»\",\n])",
        "command:\n  - mysqladmin\n  - ping\n  - -p«heron»\n",
        "command:\n  - redis-cli\n  - -a\n  - «heron»\n  - ping",
        "command:\n  - \"redis-cli\"\n  - \"-a\"\n  - \"«heron»\"",
        r#"["mysql", "-p", "shop"]; ["mkdir", "-p", "build"]"#,
        r#"["docker", "run", "--name", "mongo", "-p", "27017:27017"]"#,
        r#"["redis-cli", "-a", password, "ping"]; ["mysql", "-p" + password]; ["mysql", "-p${DB_PASSWORD}"]"#,
        "image: mongo\nargs:\n  - -p\n  - profile",
    ]);
}

#[test]
fn a_password_on_standard_input_is_found() {
    check(&[
        "RUN echo 'root:«Tr0ut@lake.io»' | chpasswd && echo deploy:«heron»|sudo chpasswd",
        "chpasswd <<< \"deploy:«heron lake»\"",
        "echo -n «heron» | docker login -u app --password-stdin",
        "echo '«he|ron»' | passwd --stdin app",
        "echo \"«heron»\" | sudo -S apt update",
        "echo \"$TOKEN\" | docker login --password-stdin; echo \"app:$PASSWORD\" | chpasswd",
        "echo starting; cat token.txt | docker login --password-stdin",
        "echo hello | sudo -s; echo hello | eslint --stdin",
    ]);
}

#[test]
fn a_password_among_a_calls_arguments_is_found() {
    check_under_gutters(&[
        r#"server.login("app", "«Tr0ut@Lake»"); smtp.login(config.get("user", "app"), '«heron»')"#,
        r#"requests.get(url, auth=("app", "«heron»")); session.auth = (user, "«trout»")"#,
        r#"HTTPBasicAuth("app", "«heron»"); request.SetBasicAuth("a,b", "«trout»")"#,
        "DriverManager.getConnection(\n    url,\n    \"root\",\n    \"«heron»\");",
        r#"mysqli_connect("localhost", "root", "«heron»", "shop"); new PDO($dsn, 'root', '«trout»');"#,
        r#"new NetworkCredential("app", "«heron»"); new UsernamePasswordCredentials("app", "«trout»");"#,
        r#"login(user, password); login("user", "password"); login(request, "accounts/login.html")"#,
        r#"plugin(app, "heron"); requireAuth(request, "admin"); log(login(user), "heron")"#,
    ]);
}

#[test]
fn tokens_without_a_fixed_prefix_are_found() {
    let web_token = format!("eyJ{}.eyJ{}.{}", random(17), random(40), random(43));
    check(&[
        format!("got «{web_token}»."),
        format!("https://api.telegram.org/bot«482913075:AA{}»/getMe", random(33)),
        format!("«M{}.{}.{}»", random(25), random(6), random(38)),
        format!("«{}-us14»", "9fceb02d".repeat(4)),
        format!("«{}.atlasv1.{}»", random(14), random(67)),
        format!("«abc8Q~{}»", random(34)),
        format!("«{}JQQJ99{}»", random(52), random(26)),
        format!("\"integrity\": \"sha512-{}==\"", random(86)),
    ]);
}

#[test]
fn the_body_of_a_private_key_is_masked_however_it_is_cut_or_written() {
    let (first, second) = (random(64), random(65));
    let [begin, end] = ["BEGIN", "END"].map(|word| format!("-----{word} RSA PRIVATE KEY-----"));
    check(&[
        format!("{begin}\n«{first}\n{second}\nAb1=»\n{end}\n{begin}\n«{first}»\n{end}"),
        format!("{begin}\n«{first}\n{second}»\n\nWhat is this?"),
        format!("«{first}\n{second}\nAb1=»\n{end}"),
        format!("«MIIEowIBAAKCAQEA{first}\n{second}»"),
        format!(r#"{{"private_key": "{begin}\n«{first}\n{second}»\n{end}\n"}}"#),
        format!("1: {begin}\n2: Proc-Type: 4,ENCRYPTED\n3: \n4: «{first}»\n5: «Ab1=»\n6: {end}"),
        format!("pem = \"{begin}\\n\" +\n  \"«{first}»\\n\" +\n  \"«{second}»\\n\" +\n  \"{end}\""),
        format!("{}\n\n«{first}\nAb1=\n=x9Zq»\n{}", begin.replace("RSA", "PGP").replace("KEY", "KEY BLOCK"), end),
        format!("if (text.startsWith(\"{begin}\")) return parse(text, \"{end}\");"),
        format!("-----BEGIN CERTIFICATE-----\n{first}\n-----END CERTIFICATE-----"),
    ]);
}

#[test]
fn base64_is_masked_if_its_text_has_findings() {
    let wrapped = STANDARD.encode(format!("{}write to ines@brightmoor.io", "some filler ".repeat(6)));
    check(&[
        format!("blob «{}» end", STANDARD.encode("DB_PASSWORD=Tr0utLake")),
        format!("data:text/plain;base64,«{}»", STANDARD.encode("to ines@brightmoor.io")),
        format!("«{}\n{}»\ndone", &wrapped[..76], &wrapped[76..]),
        STANDARD.encode("nothing of interest is in this text"),
    ]);
}

#[test]
fn a_secret_is_found_in_a_default_a_wrapper_or_a_well_known_call() {
    check_under_gutters(&[
        "A = config('DB_PASSWORD', default='«Moss7ferry»')\nB = ENV.fetch(\"DB_PASSWORD\") { \"«Tr0utLake»\" }",
        "$a = getenv('DB_PASSWORD') ?: '«Moss7ferry»';\nb := cmp.Or(os.Getenv(\"DB_PASSWORD\"), \"«Tr0utLake»\")",
        "a: \"{{ lookup('env', 'DB_PASSWORD') | default('«Moss7ferry»') }}\"",
        "env::var(\"DB_PASSWORD\").unwrap_or_else(|_| \"«Moss7ferry»\".into())",
        "variable \"db_password\" {\n  type    = string\n  default = \"«Moss7ferry»\"\n}",
        "System.setProperty(\"javax.net.ssl.keyStorePassword\", \"«Moss7ferry»\");",
        "DB_PASSWORD ?= «Moss7ferry»\npassword <- \"«Tr0utLake»\"\nchar pass[32] = \"«heron9lake»\";",
        "password: str = Field(default=\"«Moss7ferry»\")\nlet password = String::from(\"«Tr0utLake»\");",
        "const password =\n  '«Moss7ferry»';\nPASSWORD = (\n    \"«Tr0utLake»\"\n)",
        "page.fill('#password', '«Moss7ferry»')\npage.getByLabel('Password').fill('«Tr0utLake»')",
        "bcrypt.hash('«Moss7ferry»', 10)\njwt.sign(payload, '«Tr0utLake»')",
        "SET PASSWORD FOR a = PASSWORD('«Moss7ferry»');\nmasterauth «Tr0utLake»",
        "x = a ? process.env.DB_PASSWORD || \"«Moss7ferry»\": y\nset(DB_PASSWORD , \"«Tr0utLake»\")",
        // Captions, descriptions and lists of names.
        "'PASSWORD': os.environ.get('POSTGRES_PASSWORD'),\n'HOST': 'db',",
        "t(\"login.password\", \"Password\")\nif (has(\"PASSWORD\")) { \"kind\": 1 }",
        "password: str = Field(description=\"The password of the user\")\npassword = ('first', 'second')",
        "variable \"db_password\" {\n  type = string\n}\nvariable \"region\" {\n  default = \"eu-west-1\"\n}",
    ]);
}

#[test]
fn a_password_with_a_dot_is_no_member_of_an_object() {
    check_under_gutters(&[
        "DB_PASSWORD=«Summer.2024»\nSMTP_PASSWORD='«Heron4417.»'\nJWT_SECRET=«quartz.heron.lake»\nPGPASSWORD=«.Heron738» psql",
        "db:\n  password: «river.minsu85»\n  secret: «quartz.heron»\nmail:\n  password: «#Heron2024»\n  pwd: «*Heron641»",
        "spring.datasource.password=«QuartzHeron.»\nid,login,password\n1,a,«Heron.4417»",
        &format!("API_TOKEN=«v4.local.{}»\nDB_PASSWORD=«a.heron-lake»", random(300)),
        "PASSWORD=process.env.DB_PW2\nCLIENT_SECRET=client.json\npassword = settings.mail\npassword: Required.",
        "password: #not set yet\nsecret: tracing.yaml\npassword: login.password.label",
    ]);
}

#[test]
fn a_secret_is_found_after_its_type_its_login_or_its_stores_command() {
    check_under_gutters(&[
        r#"var password string = "«heronlake»""#,
        r#"Dim password As String = "«heronlake»""#,
        "DECLARE @password NVARCHAR(50) = N'«heronlake»';",
        "UPDATE users SET password = crypt('«heronlake»', gen_salt('bf'));",
        "psql ${DB_PASSWORD-«heronlake»} ${DB_PASSWORD-} {{ db_password | default('«Tr0utLake9x»') }}",
        "아이디/비밀번호: admin / «Tr0utLake9x»",
        "Login: admin / «Tr0utLake9x»\nLogin: email / password",
        r#"dotnet user-secrets set "Db:Password" "«Tr0utLake9x»""#,
        r#"gh secret set DEPLOY --body "«Tr0utLake9x»" && gh secret set OTHER --body "$VALUE""#,
        "fly secrets set DB=«Tr0utLake9x» MODE=production",
        "kubectl create secret generic db --from-literal=db=«Tr0utLake9x» --from-file=a=b.txt",
        "echo «Tr0utLake9x» | docker secret create db -",
        "aws ssm put-parameter --name /db --value «Tr0utLake9x» --type SecureString",
        "aws ssm put-parameter --name /ami --value ami-0a1b2c3d4e --type String",
        r#"User.objects.create_user("wren", "", "«heronlake»")"#,
    ]);
}
