//! Who may depend on whom.

use std::process::Command;

use serde_json::Value;

/// Each package of the workspace: its folder, and the folders and names of its dependencies.
fn packages() -> Vec<(String, Vec<(String, String)>)> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let root = metadata["workspace_root"].as_str().unwrap();
    let inside = |path: &Value| path.as_str().unwrap_or(root)[root.len()..].replace('\\', "/");
    let package = |package: &Value| {
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        let named = |dependency: &Value| {
            (inside(&dependency["path"]), dependency["name"].as_str().unwrap().into())
        };
        (inside(&package["manifest_path"]), dependencies.map(named).collect())
    };
    metadata["packages"].as_array().unwrap().iter().map(package).collect()
}

#[test]
fn no_frontend_or_plugin_crate_depends_on_core() {
    let mut outer = packages();
    outer
        .retain(|(folder, _)| folder.starts_with("/frontends/") || folder.starts_with("/plugins/"));
    assert!(outer.len() >= 5);
    for (package, dependencies) in outer {
        for (folder, name) in dependencies {
            assert!(
                !folder.starts_with("/core/") && name != "tilereel",
                "{package} depends on {name}"
            );
        }
    }
}

#[test]
fn only_the_store_names_sled() {
    let mut users = packages();
    users.retain(|(_, dependencies)| dependencies.iter().any(|(_, name)| name == "sled"));
    assert_eq!(
        users.iter().map(|(package, _)| package).collect::<Vec<_>>(),
        ["/core/store/Cargo.toml"]
    );
}
