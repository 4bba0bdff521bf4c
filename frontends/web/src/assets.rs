//! The files of the page, as they are served.

use std::sync::LazyLock;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::routing::get;
use sha2::{Digest, Sha256};
use tower_http::compression::CompressionLayer;

pub(crate) struct Asset {
    path: &'static str,
    content_type: &'static str,
    pub(crate) text: String,
    /// Its path with a hash of its text, so that a browser may keep it for ever.
    pub(crate) address: String,
}

/// Each comes after those that it imports.
const MODULES: [&str; 23] = [
    include_str!("../page/script/dom.js"),
    include_str!("../page/script/icons.js"),
    include_str!("../page/script/actions.js"),
    include_str!("../page/script/buttons.js"),
    include_str!("../page/script/tiles.js"),
    include_str!("../page/script/blocks.js"),
    include_str!("../page/script/grid.js"),
    include_str!("../page/script/gestures.js"),
    include_str!("../page/script/stage.js"),
    include_str!("../page/script/heading.js"),
    include_str!("../page/script/fields.js"),
    include_str!("../page/script/lists.js"),
    include_str!("../page/script/charts.js"),
    include_str!("../page/script/progress.js"),
    include_str!("../page/script/prompt.js"),
    include_str!("../page/script/pad.js"),
    include_str!("../page/script/narrator.js"),
    include_str!("../page/script/keyboard.js"),
    include_str!("../page/script/renderer.js"),
    include_str!("../page/script/connection.js"),
    include_str!("../page/script/recording.js"),
    include_str!("../page/script/player.js"),
    include_str!("../page/script/main.js"),
];
const STYLE_SHEETS: [&str; 5] = [
    include_str!("../page/style/colours.css"),
    include_str!("../page/style/base.css"),
    include_str!("../page/style/layout.css"),
    include_str!("../page/style/grids.css"),
    include_str!("../page/style/parts.css"),
];

/// The modules as one, because a file that is opened offline can import nothing. So each import
/// takes one line and renames nothing, and no two modules declare the same name.
pub(crate) static SCRIPT: LazyLock<Asset> = LazyLock::new(|| {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let text = lines.filter(|line| !line.starts_with("import ")).collect();
    Asset::new("/assets/tilereel.js", "text/javascript; charset=utf-8", text)
});
pub(crate) static STYLE: LazyLock<Asset> = LazyLock::new(|| {
    Asset::new("/assets/tilereel.css", "text/css; charset=utf-8", STYLE_SHEETS.concat())
});
pub(crate) static ICON: LazyLock<Asset> = LazyLock::new(|| {
    Asset::new("/assets/icon.svg", "image/svg+xml", include_str!("../page/icon.svg").into())
});

impl Asset {
    fn new(path: &'static str, content_type: &'static str, text: String) -> Self {
        let address = format!("{path}?{}", hex::encode(&Sha256::digest(&text)[..8]));
        Self { path, content_type, text, address }
    }
}

/// Serves the script, the style sheet and the icon, under `/assets`.
pub fn assets<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new();
    for asset in [&*SCRIPT, &*STYLE, &*ICON] {
        let headers = [
            (CONTENT_TYPE, asset.content_type),
            (CACHE_CONTROL, "public, max-age=31536000, immutable"),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        router = router.route(asset.path, get((headers, asset.text.as_str())));
    }
    router.layer(CompressionLayer::new())
}
