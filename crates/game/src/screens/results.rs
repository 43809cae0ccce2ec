//! What the player sees at the goal: a card at the side, which leaves them and the carrot in view.

use super::{Page, Screen};
use crate::menu::{Command, Go, Menu, ROW_HEIGHT, quit_row};
use crate::play::{Outcome, Standing};
use crate::shared::Shared;
use crate::style::{
    BODY, CHOSEN, FOOTER_TOP, HEADING, MIDDLE, QUIET, WIDTH, card, cut_to, death_icon, format_par,
    icon,
};
use tilehop_core::seam::Control;
use tilehop_runtime::{Canvas, Color, Image, PixelRect, Sprite, format_time};

const CARD_WIDTH: i32 = 268;
const MARGIN: i32 = 8;
const PADDING: i32 = 12;
const HEADING_HEIGHT: i32 = 80;
const LINE_HEIGHT: i32 = 32;
const TICKS_TO_SLIDE_IN: f32 = 12.0;

pub(crate) struct Results {
    menu: Menu<Go>,
    name: String,
    lines: Vec<Line>,
    /// How the time compares with the best, and whether that is good news.
    remark: Option<(String, bool)>,
    card: PixelRect,
    campaign_level: Option<usize>,
    opened_at: u64,
}

struct Line {
    icon: Image,
    label: &'static str,
    value: String,
    is_feat: bool,
}

impl Results {
    /// `player_x` is where the player is in the frame.
    pub(crate) fn new(outcome: &Outcome, name: String, player_x: i32, shared: &Shared) -> Self {
        let (rows, lines, remark) =
            (rows(outcome, shared), lines(outcome, shared), remark(outcome));
        let above_menu =
            HEADING_HEIGHT + LINE_HEIGHT * (lines.len() + remark.iter().len()) as i32 + 8;
        let height = above_menu + ROW_HEIGHT * rows.len() as i32 + PADDING;
        let x = if player_x >= MIDDLE { MARGIN } else { WIDTH - MARGIN - CARD_WIDTH };
        let card = PixelRect::new(x, (FOOTER_TOP + 32 - height) / 2, CARD_WIDTH, height);
        let mut menu = Menu::new(rows, card.y + above_menu, CARD_WIDTH - 2 * PADDING);
        menu.centre_on(x + CARD_WIDTH / 2);
        let (campaign_level, opened_at) = (outcome.campaign_level, shared.ticks);
        Self { menu, name, lines, remark, card, campaign_level, opened_at }
    }

    /// The card comes in from its own edge, and slows to a stop.
    fn card_now(&self, blend: f32, shared: &Shared) -> PixelRect {
        let age = (shared.ticks - self.opened_at) as f32 + blend;
        let to_go = (1.0 - age / TICKS_TO_SLIDE_IN).max(0.0).powi(2);
        let outward = (self.card.x - MIDDLE).signum() * (CARD_WIDTH + 2 * MARGIN);
        PixelRect { x: self.card.x + (outward as f32 * to_go) as i32, ..self.card }
    }
}

fn rows(outcome: &Outcome, shared: &Shared) -> Vec<(&'static str, Go)> {
    let Some(level) = outcome.campaign_level else {
        return [("Play again", Go::Restart)].into_iter().chain(quit_row(shared.host)).collect();
    };
    let next = shared.campaign.after(level);
    let mut rows = vec![next.map_or(("Continue", Go::Ending), |it| ("Next level", Go::Level(it)))];
    rows.extend(outcome.opened.map(|optional| ("Hard extra!", Go::Level(optional))));
    rows.extend([("Try again", Go::Restart), ("Level select", Go::Select(level))]);
    rows
}

fn lines(outcome: &Outcome, shared: &Shared) -> Vec<Line> {
    let &Outcome { time, tick_rate, coins, deaths, .. } = outcome;
    let line = |icon, label, value, is_feat| Line { icon, label, value, is_feat };
    let sprite = |sprite| shared.art.sprite(sprite, 0).clone();
    let is_best = matches!(outcome.standing, Some(Standing::Best { .. }));
    let taken = format_time(time.into(), tick_rate);
    let mut lines = vec![line(sprite(Sprite::Clock), "Time", taken, is_best)];
    if let Some(par) = outcome.campaign_level.and_then(|it| shared.campaign.levels()[it].par()) {
        let text = format!("{}{}", if time <= par { "✓ " } else { "" }, format_par(par, tick_rate));
        lines.push(line(sprite(Sprite::CheckpointReached), "Par", text, time <= par));
    }
    if coins.all > 0 {
        let text = coins.to_string();
        lines.push(line(sprite(Sprite::Coin), "Coins", text, coins.is_whole()));
    }
    lines.push(line(death_icon(&shared.art), "Deaths", deaths.to_string(), deaths == 0));
    lines
}

fn remark(outcome: &Outcome) -> Option<(String, bool)> {
    let time = |ticks: u32| format_time(ticks.into(), outcome.tick_rate);
    Some(match outcome.standing? {
        Standing::Best { before: None } => ("New best time!".to_owned(), true),
        Standing::Best { before: Some(before) } => {
            (format!("New best by {}", time(before - outcome.time)), true)
        }
        Standing::Slower { best } => (format!("Your best is {}", time(best)), false),
        Standing::NoRecord(why) => (format!("No record: {why}"), false),
    })
}

impl Page for Results {
    fn name(&self) -> Screen {
        Screen::Results
    }

    fn press(&mut self, control: Control, shared: &mut Shared) -> Option<Go> {
        super::press_over_a_level(self, control, shared)
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        match command {
            Command::Back => self.campaign_level.map(Go::Select),
            _ => self.menu.command(command, shared),
        }
    }

    fn click(&mut self, point: (i32, i32), _: &mut Shared) -> Option<Go> {
        self.menu.click(point)
    }

    fn bottom(&self) -> i32 {
        self.card.bottom()
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, blend: f32, shared: &Shared) {
        let (font, rect) = (shared.art.font(), self.card_now(blend, shared));
        let (middle, inner) = (rect.x + rect.width / 2, rect.inset(PADDING));
        card(canvas, rect, Color::GOLD);
        canvas.text(font, "Level clear!", middle, inner.y, HEADING.scale(3));
        let name = cut_to(font, &self.name, inner.width);
        canvas.text(font, &name, middle, inner.y + 38, QUIET.centered());
        let mut y = rect.y + HEADING_HEIGHT;
        let band = PixelRect { y, height: LINE_HEIGHT * self.lines.len() as i32 + 4, ..inner };
        canvas.panel(PixelRect { y: y - 2, ..band }, Color::INK, Color::INK);
        for line in &self.lines {
            icon(canvas, &line.icon, (inner.x + 22, y + LINE_HEIGHT / 2));
            canvas.text(font, line.label, inner.x + 46, y + 6, QUIET);
            let style = if line.is_feat { CHOSEN } else { BODY };
            canvas.text(font, &line.value, inner.right() - 10, y + 6, style.right_aligned());
            y += LINE_HEIGHT;
        }
        if let Some((remark, is_good)) = &self.remark {
            let style = if *is_good { CHOSEN } else { QUIET };
            canvas.text(font, remark, middle, y + 12, style.centered());
        }
        self.menu.centre_on(middle);
        self.menu.draw(canvas, shared, true);
        shared.hint(canvas, "↑↓ choose  ·  {confirm} confirms  ·  {restart} retries");
    }
}
