#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use crate::common::stand_in::{Reply, StandIn, in_turn, reply, reply_with};
use crate::common::{Run, Sandbox};
use crate::{PASSWORD, solution};

const LOGIN_FORM: &str = r#"<form id="search"><input type="hidden" name="foreign" value="1"></form>
    <form id=mod_loginform><input name="username"><INPUT TYPE="hidden" name="cbsecuritym3" value="a&amp;b"/></form>"#;

fn message(words: &str) -> Reply {
    reply_with(
        301,
        &format!(
            "Location: index.php?option=com_onlinejudge&mosmsg={}",
            words.replace(' ', "+")
        ),
        "",
    )
}

fn row(verdict: u32) -> Reply {
    reply(
        200,
        format!(
            r#"{{"name":"Me","uname":"me","subs":[[78,1,90,0,1,5,1],[77,1119,{verdict},10,1,5,-1]]}}"#
        ),
    )
}

/// A C form takes seconds, and the protocol is the same for Rust.
fn uva(on_submit: Reply, on_poll: Vec<Reply>) -> (Sandbox, StandIn, StandIn) {
    uva_taking("rust", on_submit, on_poll)
}

fn uva_taking(
    language: &str,
    on_submit: Reply,
    on_poll: Vec<Reply>,
) -> (Sandbox, StandIn, StandIn) {
    let site = StandIn::start(move |request| {
        match (request.line.as_str(), request.header("cookie")) {
            ("GET /", _) => reply_with(200, "Set-Cookie: id=guest", LOGIN_FORM),
            ("POST /index.php?option=com_comprofiler&task=login", "id=guest") => {
                let form = request.form();
                match ["username", "passwd", "cbsecuritym3"].map(|key| form[key].as_str()) {
                    ["me", PASSWORD, "a&b"] if !form.contains_key("foreign") => {
                        reply_with(303, "Set-Cookie: id=me\r\nLocation: /home", "")
                    }
                    _ => reply(
                        200,
                        format!(
                            "<script>alert('Incorrect username or password')</script>{LOGIN_FORM}"
                        ),
                    ),
                }
            }
            ("GET /home", "id=me") => reply(200, "<a href='/logout'>Logout</a>"),
            ("POST /index.php?option=com_onlinejudge&Itemid=25&page=save_submission", "id=me") => {
                on_submit.clone()
            }
            _ => reply(404, ""),
        }
    });
    let mut on_poll = in_turn(on_poll);
    let uhunt = StandIn::start(move |request| match request.line.as_str() {
        "GET /api/uname2uid/me" => reply(200, "9"),
        "GET /api/p/id/1119" => reply(200, r#"{"pid": 1119, "num": 10178}"#),
        "GET /api/p/id/5" => reply(200, "{}"),
        "GET /api/subs-user/9/76" => on_poll(),
        _ => reply(404, ""),
    });
    let sandbox = solution("uva");
    sandbox.configure(
        "config.toml",
        &format!(
            "[judges.uva]\nlanguage = \"{language}\"\naddress = \"{}\"\nverdict_address = \"{}/api\"",
            site.address, uhunt.address
        ),
    );
    sandbox.configure(
        "credentials.toml",
        &format!("[uva]\nusername = \"me\"\npassword = \"{PASSWORD}\""),
    );
    (sandbox, site, uhunt)
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_c_form_is_sent_as_cpp_11_and_followed_on_uhunt() {
    let (sandbox, site, uhunt) = uva_taking(
        "c",
        message("Submission received with ID 77"),
        vec![reply(200, r#"{"subs":[]}"#), row(20), row(90)],
    );
    sandbox
        .judge("submit app --yes")
        .exits(0)
        .says("In judge queue")
        .says("Accepted, 10 ms")
        .never_says("s3cret");
    let [sent] = &site.received("save_submission")[..] else {
        panic!("not sent exactly once")
    };
    let form = sent.form();
    assert_eq!(
        [&form["localid"], &form["language"], &form["problemid"]],
        ["123", "5", ""]
    );
    assert_eq!(form["code"], sandbox.judge("bundle app --judge uva").stdout);
    assert!(sent.header("referer").ends_with("page=submit_problem"));
    assert!(
        uhunt
            .received("")
            .iter()
            .all(|request| request.header("cookie").is_empty())
    );
}

#[test]
fn everything_but_acceptance_is_status_1() {
    for (on_submit, words) in [
        (
            message("Submission received with ID 77"),
            "Presentation error",
        ),
        (message("Submission received with ID "), "was received"),
        (
            message("The selected problem ID does not exist."),
            "problem ID does not exist",
        ),
        (reply(200, LOGIN_FORM), "session has lapsed"),
        (Reply::Drop, "may have arrived"),
    ] {
        let (sandbox, site, _uhunt) = uva(on_submit, vec![row(80)]);
        sandbox.judge("submit app --yes").exits(1).says(words);
        assert_eq!(site.received("save_submission").len(), 1);
    }
}

#[test]
fn account_problems_are_explained_without_the_password() {
    let (sandbox, site, _uhunt) = uva(Reply::Drop, vec![]);
    let run: Run = sandbox
        .judge_command("submit app --yes")
        .env("OJKIT_UVA_PASSWORD", "wrong-s3cret")
        .output()
        .unwrap()
        .into();
    run.exits(1)
        .says("Incorrect username or password")
        .never_says("s3cret");
    sandbox.configure("credentials.toml", "[uva]\npassword = s3cret");
    sandbox
        .judge("submit app --yes")
        .exits(2)
        .says("credentials.toml, line 2")
        .never_says("s3cret");
    sandbox
        .configure("credentials.toml", "")
        .judge("submit app --yes")
        .exits(2)
        .says("OJKIT_UVA_PASSWORD");
    assert!(site.received("save_submission").is_empty());
}

#[test]
fn the_id_in_a_pages_address_is_never_sent_as_the_number() {
    let (sandbox, site, _uhunt) = uva(message("Submission received with ID 77"), vec![row(90)]);
    let submit = |name: &str, internal: u32| {
        let page = "https://onlinejudge.org/index.php?option=com_onlinejudge&page=show_problem";
        sandbox
            .judge(&format!("new {name} --url {page}&problem={internal}"))
            .exits(0);
        sandbox.judge(&format!("submit {name} --yes"))
    };
    submit("unknown", 5).exits(1).says("Give it with --problem");
    assert!(site.received("").is_empty());
    submit("faces", 1119).exits(0).says("problem:  10178");
    assert_eq!(
        site.received("save_submission")[0].form()["localid"],
        "10178"
    );
}
