use crate::common::Sandbox;
use crate::common::stand_in::{Reply, StandIn, in_turn, reply, reply_with};
use crate::{PASSWORD, solution};
use serde_json::json;

fn status(id: u32) -> Reply {
    let row = r#"<td data-type="cpu">0.01&nbsp;s</td><i></i><i class="accepted"></i><i class="is-empty"></i>"#;
    let feedback = if id == 8 {
        "<pre>error: a &lt; b</pre>"
    } else {
        ""
    };
    reply(
        200,
        json!({"status_id": id, "testcase_index": 1, "row_html": row, "feedback_html": feedback})
            .to_string(),
    )
}

fn received() -> Reply {
    reply(200, "Submission received. Submission ID: 55.<br />")
}

fn kattisrc(sandbox: &Sandbox, address: &str, token: &str) {
    let urls = format!(
        "loginurl: {address}/login\nsubmissionurl: {address}/submit\nsubmissionsurl: {address}/submissions"
    );
    let text = format!(
        "# Please save this file\n[user]\nusername: me\ntoken: {token}\n\n[kattis]\nhostname: kattis.invalid\n{urls}\n"
    );
    sandbox.write("../home/.kattisrc", text.replace('\n', "\r\n"));
}

fn kattis(on_submit: Reply, on_poll: Vec<Reply>) -> (Sandbox, StandIn) {
    let mut on_poll = in_turn(on_poll);
    let server = StandIn::start(move |request| match request.line.as_str() {
        "POST /login" => match ["user", "token", "script"].map(|key| request.form()[key].clone()) {
            given if given == ["me", PASSWORD, "true"] => {
                reply_with(200, "Set-Cookie: session=yes; Path=/", "Login successful")
            }
            [_, token, _] => reply(403, format!("No such token: {token}")),
        },
        _ if request.header("cookie") != "session=yes" => reply(200, "Request validation failed"),
        "POST /submit" => on_submit.clone(),
        "GET /submissions/55?json" => on_poll(),
        _ => reply(404, ""),
    });
    let sandbox = solution("kattis");
    kattisrc(&sandbox, &server.address, PASSWORD);
    (sandbox, server)
}

#[test]
fn accepted_despite_passing_errors() {
    let (sandbox, server) = kattis(
        received(),
        vec![status(5), reply(502, ""), Reply::Drop, status(16)],
    );
    sandbox
        .judge("submit app --yes --problem hello")
        .exits(0)
        .says("Running (1 of 2")
        .says("Accepted, 0.01 s")
        .never_says("s3cret");
    let [sent] = &server.received("POST /submit")[..] else {
        panic!("not sent exactly once")
    };
    assert_eq!(sent.header("user-agent"), "kattis-cli-submit");
    let boundary = sent
        .header("content-type")
        .strip_prefix("multipart/form-data; boundary=")
        .unwrap();
    for (name, value) in [
        ("submit", "true"),
        ("submit_ctr", "2"),
        ("script", "true"),
        ("language", "Rust"),
        ("problem", "hello"),
    ] {
        assert!(
            sent.body
                .contains(&format!("name=\"{name}\"\r\n\r\n{value}\r\n--{boundary}")),
            "{name}"
        );
    }
    assert!(
        sent.body
            .contains("name=\"sub_file[]\"; filename=\"main.rs\"")
    );
    assert!(sent.body.ends_with(&format!(
        "\r\n\r\n{}\r\n--{boundary}--\r\n",
        sandbox.read("src/main.rs")
    )));
}

#[test]
fn a_rejection_is_status_1() {
    kattis(received(), vec![status(8)])
        .0
        .judge("submit app --yes")
        .exits(1)
        .says("Compile Error")
        .says("error: a < b");
}

#[test]
fn refusals_with_status_200_are_reported_in_the_judges_words() {
    for words in [
        "You are out of submission tokens. Your next token will regenerate in 9 seconds.",
        "Problem not found",
    ] {
        let (sandbox, server) = kattis(reply(200, words), vec![]);
        sandbox
            .judge("submit app --yes")
            .exits(1)
            .says(words)
            .never_says("may have arrived");
        assert_eq!(server.received("/submi").len(), 1);
    }
}

#[test]
fn a_wrong_token_is_not_shown_even_if_the_server_echoes_it() {
    let (sandbox, server) = kattis(received(), vec![]);
    kattisrc(&sandbox, &server.address, "wrong-s3cret");
    sandbox
        .judge("submit app --yes")
        .exits(1)
        .says("No such token")
        .never_says("s3cret");
    assert!(server.received("/submit").is_empty());
}

#[test]
fn a_submission_that_may_have_arrived_is_never_sent_again() {
    for trouble in [
        Reply::Drop,
        Reply::Hang,
        reply(504, ""),
        reply_with(307, "Location: /submit", ""),
    ] {
        let (sandbox, server) = kattis(trouble, vec![]);
        sandbox.configure("config.toml", "[judges.kattis]\nreply_timeout = 3");
        sandbox
            .judge("submit app --yes")
            .exits(1)
            .says("may have arrived")
            .says(&format!("{}/submissions", server.address));
        assert_eq!(server.received("POST /submit").len(), 1);
    }
}

#[test]
fn polling_ends() {
    let (sandbox, server) = kattis(received(), vec![status(4)]);
    sandbox.configure("config.toml", "[judges.kattis]\nverdict_timeout = 1");
    sandbox
        .judge("submit app --yes")
        .exits(1)
        .says("no verdict")
        .says("/submissions/55");
    assert!(server.received("?json").len() <= 2);
}

#[test]
fn nothing_follows_a_redirect_to_another_host() {
    let other = StandIn::start(|_| reply(200, ""));
    let location = format!("Location: {}/login", other.address);
    let redirecting = StandIn::start(move |_| reply_with(307, &location, ""));
    let sandbox = solution("kattis");
    kattisrc(&sandbox, &redirecting.address, PASSWORD);
    sandbox
        .judge("submit app --yes")
        .exits(1)
        .says("another host");
    assert!(other.received("").is_empty());
}

#[test]
fn nothing_is_sent_without_consent_or_passing_cases() {
    let (sandbox, server) = kattis(received(), vec![]);
    sandbox
        .judge("submit app --dry-run")
        .exits(0)
        .says("judge:    kattis")
        .says("problem:  123")
        .says("language: Rust")
        .says("bytes");
    sandbox
        .judge("submit app")
        .exits(1)
        .says("nothing was sent");
    sandbox
        .write("testdata/app/a.out", "other")
        .judge("submit app --yes")
        .exits(1)
        .says("WA on case a");
    assert!(server.received("").is_empty());
}

#[test]
fn no_file_in_the_package_can_set_the_address() {
    let (sandbox, server) = kattis(received(), vec![]);
    std::fs::rename(sandbox.path("../home/.kattisrc"), sandbox.path(".kattisrc")).unwrap();
    sandbox
        .judge("submit app --yes")
        .exits(2)
        .says("~/.kattisrc");
    sandbox.write(
        "testdata/app/problem.toml",
        format!("judge = \"kattis\"\naddress = \"{}\"", server.address),
    );
    sandbox
        .judge("submit app --yes")
        .exits(2)
        .says("unknown field `address`");
    assert!(server.received("").is_empty());
}

#[test]
fn a_problem_goes_only_to_its_own_host_and_with_its_contest() {
    let (sandbox, server) = kattis(received(), vec![status(16)]);
    let submit_from = |host: &str| {
        let url = format!("https://{host}/contests/final/problems/hello");
        let problem = format!("judge = \"kattis\"\nurl = \"{url}\"");
        sandbox
            .write("testdata/app/problem.toml", problem)
            .judge("submit app --yes")
    };
    sandbox.configure("config.toml", "[judges.kattis]\nhosts = [\"invalid\"]");
    submit_from("other.invalid")
        .exits(1)
        .says("the problem is on other.invalid, but your account is on 127.0.0.1");
    assert!(server.received("").is_empty());

    submit_from("Kattis.invalid")
        .exits(0)
        .says("host:     127.0.0.1")
        .says("contest:  final");
    let sent = &server.received("POST /submit")[0].body;
    assert!(sent.contains("name=\"contest\"\r\n\r\nfinal\r\n"), "{sent}");
    assert!(sent.contains("name=\"problem\"\r\n\r\nhello\r\n"), "{sent}");
}
