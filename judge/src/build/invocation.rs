//! Runs one Cargo command, and collects its JSON messages.

use crate::console::print_diagnostic;
use crate::process::run_interruptibly;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, Message};
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// Cargo's stderr is withheld for this long, and discarded if the command succeeds by then.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct CargoMessages {
    pub artifacts: Vec<Artifact>,
    pub build_scripts: Vec<BuildScript>,
}

/// Runs `cargo`, and passes each compiler diagnostic to `on_diagnostic`. If `is_silent`, Cargo's
/// own progress and errors are discarded.
pub fn collect_messages(
    mut cargo: Command,
    is_silent: bool,
    on_diagnostic: impl FnMut(String) + Send + 'static,
) -> Result<CargoMessages> {
    cargo.args(["--color=always", "--message-format=json-diagnostic-rendered-ansi"]);
    cargo.stdout(Stdio::piped()).stderr(if is_silent { Stdio::null() } else { Stdio::piped() });
    let mut child = cargo.spawn().context("cannot run cargo")?;
    let stdout = child.stdout.take().context("cargo has no stdout")?;
    let stderr = child.stderr.take();
    let (success_sender, success_receiver) = mpsc::channel();
    let progress_thread = thread::spawn(move || {
        if let Some(stderr) = stderr
            && success_receiver.recv_timeout(PROGRESS_DELAY) != Ok(true)
        {
            BufReader::new(stderr).lines().map_while(Result::ok).for_each(print_diagnostic);
        }
    });

    let messages = run_interruptibly(|| parse_messages(stdout, on_diagnostic))
        .inspect_err(|_| _ = child.kill())?;
    _ = success_sender.send(child.wait()?.success());
    _ = progress_thread.join();
    Ok(messages)
}

fn parse_messages(
    stdout: impl Read,
    mut on_diagnostic: impl FnMut(String),
) -> io::Result<CargoMessages> {
    let mut messages = CargoMessages::default();
    for message in Message::parse_stream(BufReader::new(stdout)) {
        match message? {
            Message::CompilerArtifact(artifact) => messages.artifacts.push(artifact),
            Message::BuildScriptExecuted(script) => messages.build_scripts.push(script),
            Message::CompilerMessage(message) => {
                on_diagnostic(message.message.rendered.unwrap_or_default());
            }
            _ => {}
        }
    }
    Ok(messages)
}
