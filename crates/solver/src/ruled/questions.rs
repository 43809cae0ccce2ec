//! Which broad questions a game's hooks asked of the proofs.

use std::cell::Cell;
use std::cmp::Reverse;
use std::fmt;
use std::panic::Location;

use tilehop_core::internals::{Notes, Question};

/// Actors with fewer values than this are seldom what a proof waits for.
const MANY_ACTORS: usize = 10_000;

/// Something that a game's own rules did, which makes a proof slow. It prints as advice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BroadQuestion {
    /// Such as `Turn::state`, or `Rules::Actors` for actors with very many values.
    pub name: &'static str,
    /// The file and the line of a place where it is asked.
    pub place: Option<(&'static str, u32)>,
    advice: &'static str,
}

impl fmt::Display for BroadQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        if let Some((file, line)) = self.place {
            write!(f, " at {file}:{line}")?;
        }
        write!(f, " {}", self.advice)
    }
}

#[derive(Default)]
pub struct Tally {
    /// How often each question was asked, and where it first was.
    asked: [Cell<(u64, Option<&'static Location<'static>>)>; Question::ALL.len()],
    most_actors: Cell<usize>,
}

impl Tally {
    #[inline]
    pub fn add(&self, notes: &Notes) {
        if notes.asked.get() == 0 {
            return;
        }
        for question in Question::ALL.into_iter().filter(|&it| notes.has(it)) {
            let (count, place) = self.asked[question as usize].get();
            let place = place.or(notes.places[question as usize].get());
            self.asked[question as usize].set((count + 1, place));
        }
    }

    pub fn count_actors(&self, count: usize) {
        self.most_actors.set(self.most_actors.get().max(count));
    }

    /// The costliest kind first.
    pub fn broad_questions(&self) -> Vec<BroadQuestion> {
        let mut all: Vec<_> = (Question::ALL.into_iter().zip(&self.asked))
            .filter_map(|(question, asked)| {
                let ((count, place), (name, advice)) = (asked.get(), words_for(question)?);
                let place = Some(place.map(|place| (place.file(), place.line()))?);
                let ends_sweeps = matches!(question, Question::Events | Question::State);
                Some((Reverse((ends_sweeps, count)), BroadQuestion { name, place, advice }))
            })
            .collect();
        all.sort_by_key(|asked| asked.0);
        let actors = (self.most_actors.get() > MANY_ACTORS).then_some(BroadQuestion {
            name: "Rules::Actors",
            place: None,
            advice: "takes very many values, and a proof goes through the level for each. Let \
                     counts wrap or stop, and keep what can only harm in Hazards",
        });
        all.into_iter().map(|asked| asked.1).chain(actors).collect()
    }
}

/// None for one that is narrow.
const fn words_for(question: Question) -> Option<(&'static str, &'static str)> {
    Some(match question {
        Question::Events => (
            "Turn::events",
            "makes a proof play each tick from each state. Keep what is_grounded or coins said \
             on the tick before, and compare",
        ),
        Question::State => (
            "Turn::state",
            "makes a proof try each state. Ask is_grounded, coins, keys, has or speed_y",
        ),
        Question::Position => {
            ("Turn::player_rect", "makes a proof try each position. Ask touches or cell")
        }
        Question::Buttons => {
            ("Turn::buttons", "makes a proof try all 2,048 sets of buttons. Ask holds")
        }
        Question::Speed => {
            ("Turn::speed_x", "makes a proof keep each speed apart. Ask which way is held")
        }
        Question::Movers => (
            "a move beside a platform or an enemy",
            "makes a proof keep each moment apart. Move the player by carry, or by their speed",
        ),
        Question::Coins | Question::Changes => return None,
    })
}
