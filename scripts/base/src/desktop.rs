//! The clipboard and the browser, through the desktop's own commands.

use crate::config::is_set;
use std::io::Write;
use std::process::{Command, Stdio};

/// Keeps the tool away from both, as its tests need.
const NO_DESKTOP: &str = "OJKIT_NO_DESKTOP";

fn quiet(program: &str) -> Command {
    let mut command = Command::new(program);
    // These programs leave a process behind, which must not hold our pipes.
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

/// Says whether it worked.
pub fn copy(text: &str) -> bool {
    let tools: [(&str, &[&str], bool); 5] = [
        ("pbcopy", &[], cfg!(target_os = "macos")),
        ("wl-copy", &[], is_set("WAYLAND_DISPLAY")),
        ("xclip", &["-selection", "clipboard"], is_set("DISPLAY")),
        ("xsel", &["--clipboard", "--input"], is_set("DISPLAY")),
        ("clip.exe", &[], cfg!(windows) || is_set("WSL_DISTRO_NAME")),
    ];
    tools
        .iter()
        .filter(|(.., usable)| *usable && !is_set(NO_DESKTOP))
        .any(|&(program, arguments, _)| {
            let bytes = match program {
                // It reads anything but UTF-16 in the local code page.
                "clip.exe" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => text.as_bytes().to_vec(),
            };
            let Ok(mut child) = quiet(program).args(arguments).stdin(Stdio::piped()).spawn() else {
                return false;
            };
            let written = child
                .stdin
                .take()
                .is_some_and(|mut stdin| stdin.write_all(&bytes).is_ok());
            child.wait().is_ok_and(|status| status.success()) && written
        })
}

/// Opens a web address in the browser, and says whether one was started.
pub fn open(url: &str) -> bool {
    let has_display = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"]
            .into_iter()
            .any(is_set);
    // Not waited for: it may last as long as the browser does.
    has_display && !is_set(NO_DESKTOP) && open::that_detached(url).is_ok()
}
