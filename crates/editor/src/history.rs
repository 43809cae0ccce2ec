//! Undo and redo, as whole texts of the level.

use std::collections::VecDeque;

/// The oldest steps go when all of them take more bytes than this.
const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct History {
    past: VecDeque<String>,
    future: Vec<String>,
    /// What made the last change. More of the same, as in one stroke, is no new step.
    gesture: Option<String>,
}

impl History {
    /// Notes that the level has changed from `before`.
    pub fn record(&mut self, before: String, gesture: Option<String>) {
        self.future.clear();
        if gesture.is_none() || gesture != self.gesture {
            self.past.push_back(before);
        }
        self.gesture = gesture;
        let mut bytes: usize = self.past.iter().map(String::len).sum();
        while bytes > MOST_BYTES && self.past.len() > 1 {
            bytes -= self.past.pop_front().map_or(0, |text| text.len());
        }
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn undo(&mut self, now: &str) -> Option<String> {
        self.end_gesture();
        self.past.pop_back().inspect(|_| self.future.push(now.to_owned()))
    }

    pub fn redo(&mut self, now: &str) -> Option<String> {
        self.end_gesture();
        self.future.pop().inspect(|_| self.past.push_back(now.to_owned()))
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
