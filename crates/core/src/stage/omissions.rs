//! What a level has that the step does not play. It stays with the stage, so that no proof forgets it.

use alloc::string::String;

use super::Stage;

/// It changes no run, so it is no part of a stage's equality or of its checksum.
#[derive(Clone, Debug, Default)]
pub(super) struct Omissions {
    pub not_modelled: Option<String>,
    /// Whether a file placed the tags. Code that places its own knows what it leaves out.
    pub tags_need_rules: bool,
    pub left_to_rules: Option<&'static str>,
}

impl PartialEq for Omissions {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Stage {
    /// Something that the real level has, that nothing models, and that could help the player. If
    /// there is one, no search can show that the real level is impossible, with rules or without.
    pub fn not_modelled(&self) -> Option<&str> {
        self.omissions.not_modelled.as_deref()
    }

    /// Something that only a game's own [`Rules`](crate::Rules) give a meaning: tags that a file
    /// placed, a gate with the flag `rules`, or an [object](Self::objects). If there is one, no
    /// search without those rules can show that the level is impossible.
    pub fn left_to_rules(&self) -> Option<&str> {
        self.omissions.left_to_rules
    }

    pub(super) fn find_left_to_rules(&self) -> Option<&'static str> {
        if self.omissions.tags_need_rules && self.tiles.iter().any(|tile| tile.tag != 0) {
            Some("tagged tiles do what their game's own rules say")
        } else if self.things.values().any(|thing| thing.flag("rules")) {
            Some("a gate is worked by its game's own rules")
        } else if !self.objects.is_empty() {
            Some("objects do what their game's own rules say")
        } else {
            None
        }
    }
}
