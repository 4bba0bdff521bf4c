//! A replay as one file, which needs no server.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, PreEscaped, html};
use sha2::{Digest, Sha256};

use crate::assets::{ICON, SCRIPT, STYLE};
use crate::shell::{metadata, without_script};

/// A page that plays `recording`, and holds the JSON `log` for tilereel to read again.
pub fn standalone(title: &str, recording: &[u8], log: &str) -> String {
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
    let policy = format!(
        "default-src 'none'; script-src 'sha256-{}'; style-src 'sha256-{}'; img-src data:; \
         form-action 'none'; base-uri 'none'",
        hash(&SCRIPT.text),
        hash(&STYLE.text),
    );
    let icon = format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(&ICON.text));
    // JSON has this character only within strings, where it could end the element.
    let log = log.replace('<', "\\u003c");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                (metadata(title))
                meta http-equiv="Content-Security-Policy" content=(policy);
                link rel="icon" href=(icon);
                script id="tilereel-log" type="application/json" { (PreEscaped(log)) }
                style { (PreEscaped(&STYLE.text)) }
            }
            body {
                main.tilereel { (without_script()) }
                script id="tilereel-recording" type="text/plain" {
                    (BASE64_STANDARD.encode(recording))
                }
                script type="module" { (PreEscaped(&SCRIPT.text)) }
            }
        }
    };
    page.into_string()
}
