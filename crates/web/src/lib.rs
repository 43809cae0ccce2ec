//! Tilehop's frontend for a browser: a canvas, the keyboard, controllers, touch buttons and sound.
//!
//! A page cannot wait in a loop, so [`run`] takes the game and returns at once. The browser then
//! asks for each frame. `tilehop-site` builds the page around your program.
//!
//! ```no_run
//! use tilehop_core::{Stage, Tuning, World};
//! use tilehop_runtime::Play;
//!
//! let world = World::new(Stage::from_text("P.o.G\n#####")?, Tuning::default())?;
//! tilehop_web::run(Play::new(world))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod controls;

use std::collections::VecDeque;
use std::time::Duration;

use tilehop_core::seam::{
    App, Audio, Control, Flow, Frame, FrontendError, Input, InputEvent, Key, Loop, Renderer,
    SAMPLE_RATE, WindowMode,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/page.js")]
extern "C" {
    #[derive(Clone)]
    type Page;
    #[wasm_bindgen(constructor, catch)]
    fn new(sample_rate: u32) -> Result<Page, JsValue>;
    #[wasm_bindgen(method, js_name = eachFrame)]
    fn each_frame(this: &Page, go_on: JsValue);
    #[wasm_bindgen(method)]
    fn present(this: &Page, rgba: &[u32], width: u32, height: u32);
    #[wasm_bindgen(method, js_name = setFullscreen)]
    fn set_fullscreen(this: &Page, wanted: bool);
    #[wasm_bindgen(method, js_name = nextEvent)]
    fn next_event(this: &Page) -> Option<String>;
    #[wasm_bindgen(method, js_name = padButtons)]
    fn pad_buttons(this: &Page) -> u32;
    #[wasm_bindgen(method, js_name = samplesWanted)]
    fn samples_wanted(this: &Page) -> usize;
    #[wasm_bindgen(method)]
    fn queue(this: &Page, samples: &[i16]);

    #[wasm_bindgen(js_name = showFailure)]
    fn show_failure(text: &str);
}

/// Plays `app` in the page's element with the id `tilehop`, until it finishes. A panic is shown
/// there too. It returns before the first frame.
///
/// # Errors
/// If the page has no such element, or the program was not built for a browser.
pub fn run(mut app: impl App + 'static) -> Result<(), FrontendError> {
    if !cfg!(target_family = "wasm") {
        return Err(FrontendError::new("this frontend runs only in a browser"));
    }
    std::panic::set_hook(Box::new(|panic| show_failure(&format!("The game {panic}"))));
    let page = Page::new(SAMPLE_RATE)
        .map_err(|_| FrontendError::new("the page has no element with the id `tilehop`"))?;
    let mut browser =
        Browser { page: page.clone(), rgba: Vec::new(), events: VecDeque::new(), held: 0 };
    let mut game_loop = Loop::new();
    let frame = move |milliseconds: f64| {
        browser.read_pads();
        let elapsed = Duration::from_micros((milliseconds * 1000.0) as u64);
        game_loop.advance(&mut app, &mut browser, elapsed) == Ok(Flow::Continue)
    };
    page.each_frame(Closure::<dyn FnMut(f64) -> bool>::new(frame).into_js_value());
    Ok(())
}

/// A frame's pixels as a canvas takes them, in WebAssembly's byte order.
#[doc(hidden)]
pub fn to_rgba(frame: &Frame) -> impl Iterator<Item = u32> {
    frame.pixels().iter().map(|pixel| (pixel << 8 | 0xff).swap_bytes())
}

struct Browser {
    page: Page,
    rgba: Vec<u32>,
    events: VecDeque<InputEvent>,
    /// A bit for each controller button or touch button that is down.
    held: u32,
}

impl Browser {
    fn read_pads(&mut self) {
        let now = self.page.pad_buttons();
        self.events.extend(controls::pad_changes(std::mem::replace(&mut self.held, now), now));
    }

    /// Queues what one line from the page means.
    fn hear(&mut self, line: &str) -> Option<()> {
        let (kind, detail) = line.split_once(' ').unwrap_or((line, ""));
        let event = match kind {
            "down" => InputEvent::Press(controls::key(detail)?.into()),
            "up" => InputEvent::Release(controls::key(detail)?.into()),
            "click" => {
                let (x, y) = detail.split_once(' ')?;
                InputEvent::Click { x: x.parse().ok()?, y: y.parse().ok()? }
            }
            "focus" => InputEvent::FocusGained,
            "blur" => InputEvent::FocusLost,
            "quit" => InputEvent::Quit,
            // A browser may leave or refuse fullscreen by itself. The game's option follows it.
            "fullscreen" => {
                self.events.push_back(InputEvent::Press(Control::Key(Key::F11)));
                InputEvent::Release(Control::Key(Key::F11))
            }
            _ => return None,
        };
        self.events.push_back(event);
        Some(())
    }
}

impl Renderer for Browser {
    fn present(&mut self, frame: &Frame) -> Result<(), FrontendError> {
        self.rgba.clear();
        self.rgba.extend(to_rgba(frame));
        self.page.present(&self.rgba, frame.width(), frame.height());
        Ok(())
    }

    fn set_mode(&mut self, mode: WindowMode) -> Result<(), FrontendError> {
        self.page.set_fullscreen(mode == WindowMode::Fullscreen);
        Ok(())
    }
}

impl Input for Browser {
    fn poll(&mut self) -> Option<InputEvent> {
        while let Some(line) = self.page.next_event() {
            self.hear(&line);
        }
        self.events.pop_front()
    }
}

impl Audio for Browser {
    fn samples_wanted(&mut self) -> usize {
        self.page.samples_wanted()
    }

    fn queue(&mut self, samples: &[i16]) {
        self.page.queue(samples);
    }
}
