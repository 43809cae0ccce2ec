//! The loop on the wall clock.

use std::thread;
use std::time::{Duration, Instant};

use tilehop_core::seam::{App, Flow, Frontend, FrontendError, Loop};

/// Frames a second where the display's rate is unknown: smooth on most, and cheap enough.
const USUAL_RATE: u32 = 120;

/// Runs `app` in real time until it finishes or its window is closed.
///
/// Frames are paced by deadlines on the wall clock, at the display's rate where the frontend knows
/// it, so the game's speed depends neither on vsync nor on how long a sleep really takes.
///
/// # Errors
/// If the frontend cannot show a frame.
pub fn run(
    app: &mut (impl App + ?Sized),
    frontend: &mut (impl Frontend + ?Sized),
) -> Result<(), FrontendError> {
    let mut game_loop = Loop::new();
    let started = Instant::now();
    let (mut last, mut deadline) = (Duration::ZERO, Duration::ZERO);
    loop {
        let now = started.elapsed();
        if game_loop.advance(app, frontend, now - last)? == Flow::Quit {
            return Ok(());
        }
        last = now;
        let now = started.elapsed();
        deadline = next_deadline(deadline, now, frontend.refresh_rate());
        thread::sleep(deadline.saturating_sub(now));
    }
}

/// One frame after the last deadline, so that lateness does not add up. Missed frames are dropped.
fn next_deadline(last: Duration, now: Duration, refresh_rate: Option<u32>) -> Duration {
    let rate = refresh_rate.filter(|rate| (20..=1000).contains(rate)).unwrap_or(USUAL_RATE);
    (last + Duration::from_secs(1) / rate).max(now)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn oversleeping_does_not_slow_the_frame_rate() {
        let late = Duration::from_millis(3);
        let end =
            (0..500).fold(Duration::ZERO, |last, _| next_deadline(last, last + late, Some(50)));
        assert_eq!(end, Duration::from_secs(10));
    }

    #[test]
    fn a_stall_is_not_followed_by_a_burst_of_frames() {
        let stall = Duration::from_millis(500);
        let resumed = next_deadline(Duration::ZERO, stall, Some(50));
        assert_eq!(next_deadline(resumed, stall, Some(50)), stall + Duration::from_millis(20));
    }

    #[test]
    fn an_absurd_refresh_rate_is_ignored() {
        let deadline = |rate| next_deadline(Duration::ZERO, Duration::ZERO, rate);
        assert_eq!(deadline(Some(0)), deadline(None));
    }
}
