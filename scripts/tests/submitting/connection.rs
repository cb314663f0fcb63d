//! What happens below HTTP: TLS, proxies, and connections that fail before anything is sent.
//! Only on Linux can a test choose the system's roots.
#![cfg(target_os = "linux")]

use crate::common::stand_in::{self, Reply, Request, StandIn, reply};
use crate::common::{Run, Sandbox};
use crate::solution;
use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, mpsc};

fn accept(request: &Request) -> Reply {
    match request.line.as_str() {
        "POST /submit" => reply(200, r#"{"id": 4}"#),
        _ => reply(200, r#"{"overview": {"status": "AC"}}"#),
    }
}

/// A judge on HTTPS, whose certificate is saved in the sandbox as `root`.
fn secure_judge(sandbox: &Sandbox, root: &str) -> StandIn {
    let names = ["127.0.0.1", "judge.invalid"].map(String::from);
    let issued = rcgen::generate_simple_self_signed(names).unwrap();
    sandbox.write(root, issued.cert.pem());
    let key = PrivateKeyDer::try_from(issued.signing_key.serialize_der()).unwrap();
    // The one provider that the tool is built with.
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider();
    let config = ServerConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![issued.cert.der().clone()], key);
    let config = Arc::new(config.unwrap());
    let wrap =
        move |stream| StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream);
    StandIn::behind("https", wrap, accept)
}

/// Submits anonymously to Library Checker's protocol, where the submission is the first request.
fn submit(sandbox: &Sandbox, address: &str, variables: &[(&str, &str)]) -> Run {
    let config = format!("[judges.library-checker]\naddress = \"{address}\"\nreply_timeout = 5");
    let mut command = sandbox
        .configure("config.toml", &config)
        .judge_command("submit app --yes");
    for name in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    command
        .envs(variables.iter().copied())
        .output()
        .unwrap()
        .into()
}

fn assert_nothing_left(run: Run) {
    run.exits(1)
        .says("nothing was sent")
        .never_says("may have arrived");
}

#[test]
fn the_systems_roots_decide_which_certificate_is_good() {
    let sandbox = solution("library-checker");
    let judge = secure_judge(&sandbox, "right.pem");
    secure_judge(&sandbox, "wrong.pem");
    let trusting = |root| submit(&sandbox, &judge.address, &[("SSL_CERT_FILE", root)]);
    assert_nothing_left(trusting("wrong.pem").says("certificate"));
    assert!(judge.received("").is_empty());
    trusting("right.pem").exits(0).says("AC");
    assert_eq!(judge.received("POST /submit").len(), 1);
}

#[test]
fn a_stalled_handshake_has_sent_nothing() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("https://{}", silent.local_addr().unwrap());
    assert_nothing_left(submit(&solution("library-checker"), &address, &[]));
}

#[test]
fn a_proxy_is_used_or_else_nothing_is_sent() {
    let sandbox = solution("library-checker");
    let judge = secure_judge(&sandbox, "root.pem");
    let through = |proxy: &str| {
        let variables = [("SSL_CERT_FILE", "root.pem"), ("HTTPS_PROXY", proxy)];
        submit(&sandbox, "https://judge.invalid", &variables)
    };
    let refusing = StandIn::start(|_| reply(403, ""));
    assert_nothing_left(through(&refusing.address));
    assert_eq!(refusing.received("CONNECT judge.invalid:443").len(), 1);

    let (proxy, tunnels) = tunnel_to(&judge);
    through(&proxy).exits(0).says("AC");
    assert_eq!(tunnels.recv().unwrap(), "CONNECT judge.invalid:443");
}

#[test]
fn a_proxy_setting_that_cannot_be_honoured_is_an_error() {
    let (sandbox, judge) = (solution("library-checker"), StandIn::start(accept));
    submit(
        &sandbox,
        &judge.address,
        &[("https_proxy", "gopher://me:s3cret@127.0.0.1:1")],
    )
    .exits(2)
    .says("names no usable proxy")
    .never_says("s3cret");
    assert!(judge.received("").is_empty());
}

/// A proxy that leads every connection to `judge`. Returns its address, and what it was asked.
fn tunnel_to(judge: &StandIn) -> (String, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (target, (sender, asked)) = (judge.address.replace("https://", ""), mpsc::channel());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            sender.send(stand_in::read(&client).unwrap().line).unwrap();
            client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            let server = TcpStream::connect(&target).unwrap();
            for (from, to) in [(&client, &server), (&server, &client)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                std::thread::spawn(move || io::copy(&mut from, &mut to));
            }
        }
    });
    (address, asked)
}
