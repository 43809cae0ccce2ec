//! A level of a campaign, and what the menus say of it.

use std::sync::{Arc, LazyLock};

use tilehop_runtime::Theme;

use crate::level::Level;

type Reader = Box<dyn FnOnce() -> Arc<Level> + Send>;

pub(crate) struct Slot {
    pub(crate) title: String,
    pub(crate) theme: Theme,
    pub(crate) coin_count: u32,
    pub(crate) tick_rate: u32,
    level: LazyLock<Arc<Level>, Reader>,
}

impl Slot {
    pub(crate) fn holding(level: Arc<Level>) -> Self {
        Self::reading(&level.clone(), Box::new(|| level))
    }

    /// Keeps no level in memory until one is needed, and then has `read` give the same again.
    pub(crate) fn reading(level: &Level, read: Reader) -> Self {
        Self {
            title: level.title.clone(),
            theme: level.theme,
            coin_count: level.coin_count(),
            tick_rate: level.tick_rate(),
            level: LazyLock::new(read),
        }
    }

    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.level
    }
}
