//! The form that bindings have in a save file.

use super::{Action, Bindings, PAD_BUTTONS, is_reserved, pad_button};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tilehop_core::seam::Key;

#[derive(Serialize, Deserialize)]
pub(super) struct Named {
    #[serde(flatten)]
    keys: BTreeMap<Action, [String; 2]>,
    #[serde(default)]
    pad: BTreeMap<Action, String>,
}

impl From<Bindings> for Named {
    fn from(bindings: Bindings) -> Self {
        let keys = |action| (action, bindings.keys(action).map(|key| key.to_string()));
        let pad = |action| Some((action, pad_button(bindings.pads[action as usize])?.1.to_owned()));
        Self {
            keys: Action::ALL.map(keys).into(),
            pad: Action::ALL.into_iter().filter_map(pad).collect(),
        }
    }
}

impl TryFrom<Named> for Bindings {
    type Error = String;

    fn try_from(named: Named) -> Result<Self, String> {
        let mut bindings = Self::default();
        let mut seen = Vec::new();
        for (&action, names) in &named.keys {
            for (slot, name) in names.iter().enumerate() {
                let key = Key::from_name(name.trim()).ok_or(format!("{name:?} is not a key"))?;
                if seen.contains(&key) {
                    return Err(format!("the key {key} is bound twice"));
                }
                if !bindings.bind(action, slot, key) {
                    return Err(format!("the key {key} cannot be rebound"));
                }
                seen.push(key);
            }
        }
        let is_new =
            |action: &Action| *action > Action::Restart && !named.keys.contains_key(action);
        Action::ALL.into_iter().filter(is_new).for_each(|action| bindings.make_way(action));

        let mut seen = Vec::new();
        for (action, name) in named.pad {
            let found = PAD_BUTTONS.iter().find(|known| known.1.eq_ignore_ascii_case(name.trim()));
            let &(pad, name, _) = found.ok_or(format!("{name:?} is not a button to bind"))?;
            if seen.contains(&pad) {
                return Err(format!("the button {name} is bound twice"));
            }
            if !bindings.bind_pad(action, pad) {
                return Err(format!("{} cannot be rebound on a controller", action.label()));
            }
            seen.push(pad);
        }
        Ok(bindings)
    }
}

impl Bindings {
    /// Where a save from before `action` has taken one of its usual keys, it gets a letter that
    /// means nothing. The swap has left it the other's old key, which the player gave up on purpose.
    fn make_way(&mut self, action: Action) {
        let usual = Self::default();
        let has = |bindings: &Self, key: Key| bindings.keys.as_flattened().contains(&key);
        for slot in 0..2 {
            let is_spare = |&key: &Key| {
                key >= Key::A && !is_reserved(key) && !has(self, key) && !has(&usual, key)
            };
            if self.keys(action)[slot] != usual.keys(action)[slot]
                && let Some(spare) = Key::ALL.iter().copied().find(is_spare)
            {
                self.bind(action, slot, spare);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shuffled(random: &mut fastrand::Rng, bindings: &mut Bindings, actions: &[Action]) {
        let (action, key) = (random.choice(actions).unwrap(), random.choice(Key::ALL).unwrap());
        bindings.bind(*action, random.usize(..2), *key);
    }

    #[test]
    fn any_series_of_changes_survives_being_stored() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut bindings = Bindings::default();
        for _ in 0..2000 {
            shuffled(&mut random, &mut bindings, &Action::ALL);
            let pad = random.choice(PAD_BUTTONS).unwrap().0;
            bindings.bind_pad(random.choice(Action::ALL).unwrap(), pad);
            assert_eq!(Bindings::try_from(Named::from(bindings.clone())), Ok(bindings.clone()));
        }
    }

    #[test]
    fn whatever_an_old_save_binds_it_keeps_and_new_actions_get_other_keys() {
        let (mut random, old) = (fastrand::Rng::with_seed(7), &Action::ALL[..6]);
        let mut bindings = Bindings::default();
        for _ in 0..2000 {
            shuffled(&mut random, &mut bindings, old);
            let mut named = Named::from(bindings.clone());
            named.keys.retain(|action, _| old.contains(action));
            let opened = Bindings::try_from(named).unwrap();
            assert_eq!(opened.keys[..6], bindings.keys[..6]);
            let mut all = opened.keys.as_flattened().to_vec();
            assert!(all[12..].iter().all(|&key| key >= Key::A && !is_reserved(key)), "{all:?}");
            all.sort();
            all.dedup();
            assert_eq!(all.len(), 24);
        }
    }
}
