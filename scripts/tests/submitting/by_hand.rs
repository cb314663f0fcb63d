use crate::solution;

#[test]
fn without_a_display_the_file_and_the_page_are_printed() {
    let sandbox = solution("cses");
    sandbox
        .judge("submit app --yes")
        .exits(0)
        .says("target/judge/app.rs")
        .says("https://cses.fi/problemset/submit/123/");
    assert_eq!(
        sandbox.read("target/judge/app.rs"),
        sandbox.read("src/main.rs")
    );
    sandbox.write(
        "testdata/app/problem.toml",
        "judge = \"aoj\"\nurl = \"file:///etc/hostname\"",
    );
    sandbox
        .judge("submit app --yes")
        .exits(0)
        .never_says("file://");
}

#[test]
#[cfg(target_os = "linux")]
fn with_a_display_it_is_copied_and_the_page_opens() {
    use crate::common::{Run, eventually};
    let sandbox = solution("atcoder");
    sandbox.write(
        "testdata/app/problem.toml",
        "judge = \"atcoder\"\ncontest = \"abc1\"\nid = \"a&b\"",
    );
    Run::from(
        sandbox
            .with_desktop(sandbox.judge_command("submit app --yes"))
            .output()
            .unwrap(),
    )
    .exits(0);
    assert_eq!(sandbox.read("clipboard"), sandbox.read("src/main.rs"));
    let page = "https://atcoder.jp/contests/abc1/submit?taskScreenName=a%26b";
    eventually("the page to open", || {
        std::fs::read_to_string(sandbox.path("opened")).is_ok_and(|opened| opened == page)
    });
}
