//! Serves the site from memory, to this computer alone.

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use crate::site::Site;

pub fn run(site: &Site, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port)).map_err(|error| {
        anyhow!("cannot serve on port {port}: {error}; choose another with --port")
    })?;
    println!("play at http://{}/", server.server_addr());
    if site.files.contains_key("editor.html") {
        println!("edit at http://{}/editor.html", server.server_addr());
    }
    for request in server.incoming_requests() {
        let name = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let name = if name.is_empty() { "index.html" } else { name };
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("txt") => "text/plain; charset=utf-8",
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("wasm") => "application/wasm",
            Some("png") => "image/png",
            _ => "application/octet-stream",
        };
        let header = Header::from_bytes("Content-Type", kind).expect("it is ASCII");
        let response = match site.files.get(name) {
            Some(bytes) => Response::from_data(bytes.clone()).with_header(header),
            None => Response::from_string("The site has no such file.").with_status_code(404),
        };
        // A browser may hang up at any time.
        let _ = request.respond(response);
    }
    Ok(())
}
