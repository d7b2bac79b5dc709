//! An HTTP server that accepts JSON from local programs, and rejects requests from web pages.
//!
//! A page can POST JSON only after a CORS preflight, which this server never grants, or by DNS
//! rebinding, which the `Host` header reveals.

use super::payload::CompanionPayload;
use crate::console::print_diagnostic;
use anyhow::{Context, Result};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

const MAX_HEADER_BYTES: usize = 32 << 10;
const MAX_BODY_BYTES: usize = 16 << 20;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);

/// An HTTP status code with its reason phrase.
type HttpStatus = &'static str;

/// The sender that all connections share. It is `None` after shutdown.
type SharedSender = Arc<Mutex<Option<Sender<CompanionPayload>>>>;

pub struct Server {
    pub port: u16,
    pub payloads: Receiver<CompanionPayload>,
    sender: SharedSender,
}

impl Server {
    /// Listens on the loopback interface. If `port` is 0, the system assigns one.
    pub fn bind_port(port: u16) -> Result<Self> {
        let format_error = || {
            format!(
                "cannot listen on port {port}. If another tool uses it, pass one of 1327, 4244, 6174, 10042, 10043, 10045 and 27121 to --port"
            )
        };
        let ipv4_listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(format_error)?;
        let port = ipv4_listener.local_addr()?.port();
        // A browser resolves `localhost` to IPv6 first, if the machine supports it.
        let ipv6_listener = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
                return Err(error).with_context(format_error);
            }
            result => result.ok(),
        };
        let (sender, payloads) = mpsc::channel();
        let sender = Arc::new(Mutex::new(Some(sender)));
        for listener in ipv6_listener.into_iter().chain([ipv4_listener]) {
            let sender = sender.clone();
            thread::spawn(move || {
                for stream in listener.incoming().flatten() {
                    let sender = sender.clone();
                    _ = thread::Builder::new().spawn(move || handle_connection(stream, &sender));
                }
            });
        }
        Ok(Self { port, payloads, sender })
    }

    /// Rejects all further requests, and returns the payloads that are still queued.
    pub fn shut_down(self) -> impl Iterator<Item = CompanionPayload> {
        *self.sender.lock().expect("no connection thread panics") = None;
        self.payloads.into_iter()
    }
}

fn handle_connection(mut stream: TcpStream, sender: &SharedSender) {
    let result = read_payload(&mut stream).and_then(|payload| {
        let sender = sender.lock().expect("no connection thread panics");
        let sent = sender.as_ref().and_then(|sender| sender.send(payload).ok());
        sent.ok_or("503 The server is shutting down")
    });
    let status = result.err().unwrap_or("200 OK");
    _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    if result.is_err() {
        print_diagnostic(format_args!("rejected a request: {status}"));
    }
}

fn read_payload(stream: &mut TcpStream) -> Result<CompanionPayload, HttpStatus> {
    let deadline = Instant::now() + REQUEST_TIMEOUT;
    let mut bytes = Vec::new();
    let mut buffer = vec![0; 1 << 16];
    let mut read_chunk = |bytes: &mut Vec<u8>| {
        let timeout = deadline.saturating_duration_since(Instant::now());
        match stream.set_read_timeout(Some(timeout)).and_then(|()| stream.read(&mut buffer)) {
            Ok(0) => Err("400 The request is truncated"),
            Ok(length) => {
                bytes.extend_from_slice(&buffer[..length]);
                Ok(())
            }
            Err(_) => Err("408 The request timed out"),
        }
    };
    let body_range = loop {
        read_chunk(&mut bytes)?;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes).or(Err("400 The request is not HTTP"))? {
            httparse::Status::Complete(start) => break start..start + validate_headers(&request)?,
            _ if bytes.len() > MAX_HEADER_BYTES => return Err("431 The headers are over 32 KiB"),
            _ => {}
        }
    };
    while bytes.len() < body_range.end {
        read_chunk(&mut bytes)?;
    }
    serde_json::from_slice(&bytes[body_range])
        .or(Err("400 The body is not a problem from Competitive Companion"))
}

/// Returns the length of the body if `request` is acceptable.
fn validate_headers(request: &httparse::Request) -> Result<usize, HttpStatus> {
    let get_header = |name: &str| {
        let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        header.map_or_default(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    let authority = get_header("host");
    let host = match authority.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => host,
        _ => &authority,
    };
    let is_from_web_page = get_header("origin").starts_with("http");
    if !matches!(host, "localhost" | "127.0.0.1" | "[::1]") || is_from_web_page {
        return Err("403 Only local programs may send problems");
    }
    if request.method != Some("POST") {
        return Err("405 The method must be POST");
    }
    if get_header("content-type").split(';').next().map(str::trim) != Some("application/json") {
        return Err("415 Content-Type must be application/json");
    }
    match get_header("content-length").trim().parse() {
        Ok(length) if length <= MAX_BODY_BYTES => Ok(length),
        Ok(_) => Err("413 The body is over 16 MiB"),
        Err(_) => Err("411 Content-Length is missing"),
    }
}
