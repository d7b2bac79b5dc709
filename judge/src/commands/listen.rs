//! `cargo judge listen`: adds the problems that the Competitive Companion browser extension sends.

use super::Outcome;
use super::new::prebuild_problem;
use crate::cli::ListenArguments;
use crate::companion::{CompanionPayload, DirectoryPlanner, Server, find_duplicate};
use crate::console::{print_diagnostic, print_line};
use crate::process::{FileIo, get_signal_exit_status};
use crate::scaffold::{ProblemLocation, ProblemSpec, create_problem};
use crate::workspace::{Lock, Workspace};
use anyhow::Result;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(50);

pub fn execute_listen(workspace: &Workspace, arguments: &ListenArguments) -> Result<Outcome> {
    let planner = DirectoryPlanner::new(workspace, arguments.directory.as_deref())?;
    let server = Server::bind_port(arguments.port)?;
    print_line(format_args!(
        "Listening on port {}. Click Competitive Companion's plus on a problem or a contest. Ctrl-C ends this.",
        server.port
    ))?;
    let (prebuild_queue, queued_names) = mpsc::channel::<String>();
    thread::scope(|scope| {
        scope.spawn(|| {
            let names = queued_names.into_iter().take_while(|_| get_signal_exit_status().is_none());
            names.for_each(|name| prebuild_problem(&name));
        });
        Listener { workspace, planner, prebuild_queue }.serve_until_signal(server)
    })?;
    Ok(Outcome::Success)
}

struct Listener<'a> {
    workspace: &'a Workspace,
    planner: DirectoryPlanner,
    /// Takes the name of each new problem to the thread that builds its dependencies.
    prebuild_queue: Sender<String>,
}

impl Listener<'_> {
    fn serve_until_signal(mut self, server: Server) -> Result<()> {
        let mut result = Ok(());
        while get_signal_exit_status().is_none() && result.is_ok() {
            if let Ok(payload) = server.payloads.recv_timeout(SIGNAL_POLL_INTERVAL) {
                result = self.handle_payload(&payload);
            }
        }
        // These requests were acknowledged, so the extension will not send them again.
        for payload in server.shut_down() {
            result = result.and(self.handle_payload(&payload));
        }
        result
    }

    /// Adds a problem, and reports the result. It fails only if stdout is not writable.
    fn handle_payload(&mut self, payload: &CompanionPayload) -> Result<()> {
        let spec = payload.to_spec();
        let result = match self.add_problem(payload, &spec) {
            // Ctrl-C also terminates a running `cargo metadata`.
            Err(_) if get_signal_exit_status().is_some() => self.add_problem(payload, &spec),
            result => result,
        };
        match result {
            Ok(message) => print_line(message)?,
            Err(error) => print_diagnostic(format_args!("error: {}: {error:#}", spec.title)),
        }
        Ok(())
    }

    /// Returns the message for the user.
    fn add_problem(&mut self, payload: &CompanionPayload, spec: &ProblemSpec) -> Result<String> {
        let title = &spec.title;
        let _lock = self.workspace.acquire_lock(Lock::Scaffold)?;
        // Problems may have been added since the command started.
        let workspace = &Workspace::load()?;
        if let Some(problem) = find_duplicate(workspace, spec) {
            let name = problem.get_name();
            return Ok(format!(
                "{title} already exists as {name}. Nothing was changed.\n  cargo judge test {name}"
            ));
        }
        let location = self.planner.choose_location(workspace, payload, spec)?;
        create_problem(workspace, &location, spec)?;
        _ = self.prebuild_queue.send(location.package_name.clone());

        let (sample_count, path) = (spec.samples.len(), &location.path);
        let mut lines =
            vec![format!("Added {title} with {sample_count} sample(s). Open {path}/src/main.rs")];
        lines.extend(list_hints(payload, spec, &location));
        lines.push(format!("cargo judge test {}", location.package_name));
        Ok(lines.join("\n  "))
    }
}

/// Returns the manual steps that the new problem at `location` needs.
fn list_hints(
    payload: &CompanionPayload,
    spec: &ProblemSpec,
    location: &ProblemLocation,
) -> Vec<String> {
    let ProblemLocation { path, package_name: name } = location;
    let mut hints = Vec::new();
    if payload.is_interactive() {
        hints.push(format!(
            "It is interactive: write an interactor, name it in {path}/Cargo.toml, and put its input in testcases/{name}/sample.in"
        ));
    } else if spec.samples.is_empty() {
        hints.push(format!(
            "It has no sample: paste one into testcases/{name}/sample.in and sample.out"
        ));
    }
    match payload.get_file_io() {
        Some(FileIo { input_name, output_name }) => {
            hints.extend(input_name.map(|file| format!("It must read {file}, and not stdin")));
            hints.extend(output_name.map(|file| format!("It must write {file}, and not stdout")));
        }
        None => hints.push(
            "Its judge uses files without fixed names. Here it gets stdin and stdout".to_owned(),
        ),
    }
    hints
}
