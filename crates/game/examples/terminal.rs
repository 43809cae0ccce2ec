//! A third frontend, in a true-colour terminal: `cargo run --release --example terminal`.
//!
//! Each character is two pixels, one above the other. Arrows move, Space jumps, Q quits.

use crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::{cursor, execute, queue, terminal};
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};
use tilehop_core::seam::{Audio, Frame, FrontendError, Input, InputEvent, Key, Renderer};
use tilehop_core::{Stage, Tuning, World};
use tilehop_runtime::{Art, Play, Scene, Theme};

const LEVEL: &str = r"
    ........................................
    ........................................
    ........................................
    ........................................
    .................ooo....................
    .................===....................
    ..........o...........................G.
    .........###..............o..........###
    ......................../###\......#####
    .P...........E........./#####\..^..#####
    ########################################
";

/// Most terminals report no release, so a key counts as held until it stops repeating.
const HOLD: Duration = Duration::from_millis(350);

struct Terminal {
    held: Vec<(Key, Instant)>,
}

impl Terminal {
    fn open() -> io::Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(io::Error::other("this example needs a terminal"));
        }
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(Self { held: Vec::new() })
    }

    fn draw(frame: &Frame) -> io::Result<()> {
        let color = |x, y| {
            let [_, r, g, b] = frame.pixel(x, y).unwrap_or(0).to_be_bytes();
            Color::Rgb { r, g, b }
        };
        let (mut text, mut current) = (Vec::new(), None);
        for row in 0..frame.height() / 2 {
            queue!(text, cursor::MoveTo(0, row as u16))?;
            for x in 0..frame.width() {
                let colors = Colors::new(color(x, 2 * row), color(x, 2 * row + 1));
                if current.replace(colors) != Some(colors) {
                    queue!(text, SetColors(colors))?;
                }
                queue!(text, Print('▀'))?;
            }
        }
        io::stdout().write_all(&text)?;
        io::stdout().flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), ResetColor, cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

impl Renderer for Terminal {
    fn present(&mut self, frame: &Frame) -> Result<(), FrontendError> {
        Self::draw(frame).map_err(FrontendError::new)
    }

    fn refresh_rate(&self) -> Option<u32> {
        Some(30)
    }
}

impl Input for Terminal {
    fn poll(&mut self) -> Option<InputEvent> {
        if let Some(at) = self.held.iter().position(|held| held.1.elapsed() > HOLD) {
            return Some(InputEvent::Release(self.held.remove(at).0.into()));
        }
        while event::poll(Duration::ZERO).ok()? {
            let event::Event::Key(typed) = event::read().ok()? else { continue };
            let key = match typed.code {
                _ if typed.kind == KeyEventKind::Release => continue,
                KeyCode::Char('q') => return Some(InputEvent::Quit),
                KeyCode::Char('c') if typed.modifiers == KeyModifiers::CONTROL => {
                    return Some(InputEvent::Quit);
                }
                KeyCode::Left => Key::Left,
                KeyCode::Right => Key::Right,
                KeyCode::Char(' ') => Key::Space,
                KeyCode::Char('r') => Key::R,
                _ => continue,
            };
            // A new key stops the others from repeating, so it keeps them held too.
            self.held.retain(|held| held.0 != key);
            self.held.push((key, Instant::now()));
            if key == Key::Space {
                self.held.iter_mut().for_each(|held| held.1 = Instant::now());
            }
            return Some(InputEvent::Press(key.into()));
        }
        None
    }
}

impl Audio for Terminal {}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = World::new(Stage::from_text(LEVEL)?, Tuning::default())?;
    let mut frontend = Terminal::open()?;
    let (columns, rows) = terminal::size()?;
    let (width, height) = (u32::from(columns), 2 * u32::from(rows));
    let scene = Scene::new(Art::builtin().with_tile_size(height / 11), Theme::Meadow);
    Ok(Play::new(world).with_scene(scene).with_frame_size(width, height).run(&mut frontend)?)
}
