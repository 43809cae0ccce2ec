//! A level of a campaign, and what the menus say of it.

use std::sync::{Arc, OnceLock};

use tilehop_runtime::Theme;

use crate::level::Level;

/// The level is read when it is first asked about, and kept once it is shown.
pub(crate) struct Slot {
    read: Box<dyn Fn() -> Arc<Level> + Send + Sync>,
    level: OnceLock<Arc<Level>>,
    facts: OnceLock<Facts>,
}

pub(crate) struct Facts {
    pub(crate) title: String,
    pub(crate) theme: Theme,
    pub(crate) coin_count: u32,
    pub(crate) tick_rate: u32,
}

impl Slot {
    pub(crate) fn holding(level: Arc<Level>) -> Self {
        Self::reading(move || level.clone())
    }

    /// `read` must give the same each time.
    pub(crate) fn reading(read: impl Fn() -> Arc<Level> + Send + Sync + 'static) -> Self {
        Self { read: Box::new(read), level: OnceLock::new(), facts: OnceLock::new() }
    }

    pub(crate) fn level(&self) -> &Arc<Level> {
        self.level.get_or_init(&self.read)
    }

    pub(crate) fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| {
            let level = self.level.get().cloned().unwrap_or_else(&self.read);
            Facts {
                title: level.title.clone(),
                theme: level.theme,
                coin_count: level.coin_count(),
                tick_rate: level.tick_rate(),
            }
        })
    }
}
