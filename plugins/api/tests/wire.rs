//! The names in a view's MessagePack are promised to frontends in other languages.

use serde_json::{Value, json};
use tilereel_plugin::View;

fn through_a_view(sent: &Value) -> Value {
    let view: View = rmp_serde::from_slice(&rmp_serde::to_vec(sent).unwrap()).unwrap();
    rmp_serde::from_slice(&rmp_serde::to_vec_named(&view).unwrap()).unwrap()
}

/// Whether `whole` has everything that `part` has.
fn includes(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(fields) => fields.iter().all(|(name, part)| includes(&whole[name], part)),
        Value::Array(items) => {
            items.iter().enumerate().all(|(at, part)| includes(&whole[at], part))
        }
        _ => whole == part,
    }
}

#[test]
fn every_name_of_version_1_is_kept() {
    let cell = json!({"at": [1, 2], "text": "4", "ink": {"step": 2}, "role": "new"});
    let version_1 = json!({
        "title": "a", "subtitle": "b", "banner": true,
        "grid": {
            "rows": 3, "columns": 4, "shape": "blocks", "chequered": true,
            "cells": [cell, {"ink": {"hue": "cyan"}, "role": "ghost"}],
            "motion": {"serial": 7, "slides": [{"cell": cell, "to": [0, 2]}], "cleared": [2]},
            "arrow": [-1, 1], "cover": "c",
        },
        "insets": [{"label": "d", "side": "left", "grid": {"shape": "tiles"}}],
        "fields": [{"label": "e", "value": "f"}],
        "callouts": ["g"], "keypads": [["h"]], "text": ["i"],
        "menu": {"items": [{"label": "j", "value": "k", "note": "l"}], "selected": 1},
        "table": {"columns": [{"title": "m", "numeric": true}], "rows": [["n"]], "selected": 0},
        "charts": [{
            "title": "o", "kind": "series", "cursor": 0,
            "points": [{"label": "p", "value": 5, "text": "q", "tone": "warning"}],
        }],
        "progress": {"done": 1, "total": 2, "label": "r"},
        "prompt": {"question": "s", "typed": "t", "suggestion": "u"},
        "notice": {"text": "v", "tone": "bad"},
        "actions": [{"name": "w", "label": "x", "keys": ["y"]}],
        "look": {"theme": "colour_blind", "animation": true},
    });
    let received = through_a_view(&version_1);
    assert!(includes(&received, &version_1), "{received:#}");
}

#[test]
fn every_name_that_release_1_1_added_is_kept() {
    let added = json!({
        "progress": {"seekable": true}, "actions": [{"help": "a"}], "look": {"theme_chosen": true},
    });
    assert!(includes(&through_a_view(&added), &added));
}

#[test]
fn what_a_later_host_adds_is_skipped_or_shown_plainly() {
    let cell = json!({"ink": {"hue": "teal"}, "role": "frozen"});
    let received = through_a_view(&json!({"sound": [1], "grid": {"cells": [cell]}}));
    let plain = json!({"grid": {"cells": [{"ink": {"hue": "grey"}, "role": "plain"}]}});
    assert!(includes(&received, &plain) && !includes(&received, &json!({"sound": [1]})));
}
