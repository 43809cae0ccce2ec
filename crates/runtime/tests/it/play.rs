use std::cell::Cell;
use std::rc::Rc;

use tilehop_core::seam::{InputEvent, Key, Loop};
use tilehop_core::{self as core, Status};
use tilehop_runtime::{Color, Headless, Play, Theme};

use crate::world;

#[test]
fn a_level_is_played_paused_won_and_restarted() {
    let coins_heard = Rc::new(Cell::new(0));
    let counter = coins_heard.clone();
    let mut play = Play::new(world("P.o.....G\n#########"))
        .with_frame_size(320, 200)
        .on_draw(|canvas, _, _, _| {
            canvas.fill(tilehop_runtime::PixelRect::new(0, 199, 1, 1), Color::hex(5))
        })
        .on_event(move |event, _| {
            counter.set(counter.get() + u32::from(matches!(event, core::Event::Coin(_))))
        });
    let (mut headless, mut game_loop) = (Headless::new(), Loop::new());
    let mut after = |ticks, headless: &mut Headless| {
        for _ in 0..ticks {
            let _ = game_loop.step(&mut play, headless).unwrap();
        }
        play.state().clone()
    };
    headless.listen(735);
    let start = after(1, &mut headless);
    assert_eq!((headless.frame().size(), headless.frame().pixel(0, 199)), ((320, 200), Some(5)));

    headless.press(Key::Right);
    let running = after(5, &mut headless);
    assert!(headless.heard().iter().any(|&sample| sample != 0));
    headless.tap(Key::Escape);
    assert_eq!(after(9, &mut headless), running);
    assert_eq!(headless.heard(), [0; 735]);
    headless.tap(Key::Escape);
    assert_eq!((after(60, &mut headless).status(), coins_heard.get()), (Status::Won, 1));

    headless.release(Key::Right);
    headless.tap(Key::R);
    assert_eq!(after(1, &mut headless), start);
}

#[test]
fn running_on_the_wall_clock_ends_when_the_window_closes() {
    let mut headless = Headless::new();
    headless.send(InputEvent::Quit);
    assert_eq!(Play::new(world("P\n#")).run(&mut headless), Ok(()));
    assert_eq!(headless.frames_shown(), 0);
}

#[test]
fn a_run_until_won_tells_a_win_from_a_closed_window() {
    let level = || Play::new(world("PoG\n###")).with_frame_size(32, 32);
    let mut headless = Headless::new();
    headless.press(Key::Right);
    let end = level().run_until_won(&mut headless).unwrap();
    assert_eq!(end.map(|end| (end.status(), end.coins())), Some((Status::Won, 1)));
    headless.send(InputEvent::Quit);
    assert_eq!(level().run_until_won(&mut headless), Ok(None));
}

#[test]
fn a_look_gives_its_theme_and_an_unknown_one_changes_nothing() {
    let picture = |mut play: Play<core::World>| {
        let mut headless = Headless::new();
        let _ = Loop::new().step(&mut play, &mut headless).unwrap();
        headless.frame().clone()
    };
    let peak = || Play::new(world("P.G\n###")).with_theme(Theme::Peak);
    let named = |name: &str| {
        let mut look = core::Look::default();
        look.theme = Some(name.to_owned());
        picture(peak().with_look(&look))
    };
    assert_eq!(named("sea"), picture(peak().with_theme(Theme::Sea)));
    assert_eq!(named("moon"), picture(peak()));
    assert_ne!(named("sea"), named("moon"));
}
