//! The keys that the player has chosen in place of the usual ones.

use std::collections::BTreeMap;

use tilereel_plugin::Key;

use crate::controls::{Command, Control, Layout};
use crate::keys;

/// Keys by the names of the layout and of the control.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bindings(pub(super) BTreeMap<(&'static str, &'static str), Vec<Key>>);

/// One key with two meanings.
#[derive(Debug, thiserror::Error)]
#[error("{} would mean both \"{first}\" and \"{second}\"", keys::name(*key))]
pub(crate) struct Clash {
    key: Key,
    pub(super) first: &'static str,
    pub(super) second: &'static str,
}

impl Bindings {
    /// The controls of `layout`, with the chosen keys.
    pub(crate) fn controls(&self, layout: &Layout) -> Vec<Control> {
        let chosen = self.0.iter().filter(|((name, _), _)| *name == layout.name);
        let taken: Vec<Key> = chosen.flat_map(|(_, keys)| keys).copied().collect();
        let mut controls: Vec<Control> = layout.controls.concat();
        for control in &mut controls {
            if let Some(keys) = self.0.get(&(layout.name, control.name)) {
                control.keys = keys.clone().into();
            } else if (matches!(control.command, Command::Save | Command::Back)
                || control.keys.last() == Some(&Key::Shift))
                && control.keys[1..].iter().any(|key| taken.contains(key))
            {
                // Spare keys give way: Shift, and Z and Q, which on a French keyboard lie at W and A.
                control.keys.to_mut().truncate(1);
            }
        }
        controls
    }

    /// Chooses the keys of a control, or with `None` gives it its usual ones.
    pub(crate) fn set(&mut self, layout: &Layout, control: &'static str, keys: Option<Vec<Key>>) {
        match keys {
            Some(keys) => self.0.insert((layout.name, control), keys),
            None => self.0.remove(&(layout.name, control)),
        };
    }

    pub(crate) fn check(&self, layout: &Layout) -> Result<(), Clash> {
        let mut meanings = BTreeMap::new();
        for control in self.controls(layout) {
            for &key in control.keys.iter() {
                if let Some(first) =
                    meanings.insert(key, control.name).filter(|&first| first != control.name)
                {
                    return Err(Clash { key, first, second: control.name });
                }
            }
        }
        Ok(())
    }
}
