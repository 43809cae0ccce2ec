//! The open level, and all that the page can do to it.

use std::collections::HashSet;

use tilehop_core::Cell;
use tilehop_formats::{Level, Paint, printable};

use crate::camera::Camera;
use crate::command::{Command, Layer, Target};
use crate::history::History;
use crate::picture::Picture;
use crate::search::Evidence;
use crate::sheet::{self, Sheet, Table};
use crate::tools::{Hand, Tool};
use crate::{Refusal, fields};

pub struct Editor {
    pub sheet: Sheet,
    /// The sheet as it is saved, and as it is read from that.
    pub text: String,
    pub level: Level,
    pub history: History,
    pub hand: Hand,
    pub camera: Camera,
    /// Always inside the map.
    pub cursor: Cell,
    /// False while the pointer is beside the map.
    pub is_on_map: bool,
    pub evidence: Evidence,
    pub guessed: Vec<Cell>,
    pub hidden: HashSet<Layer>,
    pub picture: Picture,
}

impl Editor {
    pub fn new() -> Self {
        let sheet = Sheet::split("P").expect("it is a grid");
        let mut editor = Self {
            sheet,
            text: String::new(),
            level: Level::default(),
            history: History::default(),
            hand: Hand::new(),
            camera: Camera::new(),
            cursor: Cell::new(0, 0),
            is_on_map: false,
            evidence: Evidence::default(),
            guessed: Vec::new(),
            hidden: HashSet::from([Layer::Arc]),
            picture: Picture::new(),
        };
        editor.reread();
        editor
    }

    /// Begins on another level, with nothing to undo. If it is refused, nothing changes.
    pub fn open(&mut self, text: &str) -> Result<(), Refusal> {
        self.sheet = Sheet::open(text)?;
        (self.history, self.guessed, self.evidence) = Default::default();
        self.hand.cancel();
        self.reread();
        self.cursor = self.sheet.start().unwrap_or(self.cursor);
        self.camera.fit(self.sheet.size(), self.cursor);
        Ok(())
    }

    pub fn name(&self) -> String {
        self.sheet
            .header()
            .get("name")
            .and_then(|name| name.as_str())
            .map_or("Untitled".to_owned(), printable)
    }

    /// Returns whether the level has changed.
    pub fn apply(&mut self, command: Command) -> Result<bool, Refusal> {
        let is_history = matches!(command, Command::Undo | Command::Redo);
        let gesture = match &command {
            Command::Press { .. }
            | Command::Point { .. }
            | Command::Step { .. }
            | Command::Release => Some("stroke".to_owned()),
            Command::Set { target, key, .. } => Some(format!("{target:?} {key}")),
            _ => None,
        };
        let may_have_edited = self.carry_out(command)?;
        self.camera.keep_near(self.sheet.size());
        let Some(before) = may_have_edited.then(|| self.reread()).flatten() else {
            return Ok(false);
        };
        if !is_history {
            self.history.record(before, gesture);
        }
        Ok(true)
    }

    /// Returns false if it cannot have changed the sheet.
    fn carry_out(&mut self, command: Command) -> Result<bool, Refusal> {
        let middle = (self.camera.size.0 / 2, self.camera.size.1 / 2);
        match command {
            Command::Point { x, y } => return Ok(self.move_cursor(self.camera.cell_at((x, y)))),
            Command::Step { columns, rows } => {
                let has_dragged =
                    self.move_cursor(self.cursor.offset(columns.signum(), rows.signum()));
                self.look_at(self.cursor);
                return Ok(has_dragged);
            }
            Command::Leave => self.is_on_map = false,
            Command::Visit { column, row } => self.look_at(Cell::new(column, row)),
            Command::Canvas { width, height } => {
                self.camera.size = (width.max(1).into(), height.max(1).into())
            }
            Command::Pan { x, y } => self.camera.pan(x, y),
            Command::Zoom { steps, at } => {
                self.camera.zoom(steps, at.map_or(middle, |(x, y)| (x.into(), y.into())));
            }
            Command::Fit => self.camera.fit(self.sheet.size(), self.cursor),
            Command::Cancel => self.hand.cancel(),
            Command::Tool { tool } => {
                self.hand.cancel();
                self.hand.tool = tool;
            }
            Command::Brush { words } => {
                self.hand.brush = Paint::parse(&words)?;
                self.hand.cancel();
                self.hand.tool = if self.hand.tool == Tool::Box { Tool::Box } else { Tool::Paint };
            }
            Command::Set { target: Target::Brush, key, value } => {
                self.hand.brush = fields::set_on_brush(self.hand.brush, &key, &value)?;
            }
            Command::Show { evidence } => self.evidence = evidence,
            Command::Guessed { cells } => {
                self.guessed =
                    cells.into_iter().map(|(column, row)| Cell::new(column, row)).collect();
            }
            Command::Layer { layer, shown: true } => _ = self.hidden.remove(&layer),
            Command::Layer { layer, shown: false } => _ = self.hidden.insert(layer),
            edit => return self.edit(edit).map(|()| true),
        }
        Ok(false)
    }

    fn edit(&mut self, command: Command) -> Result<(), Refusal> {
        let (sheet, hand) = (&mut self.sheet, &mut self.hand);
        match command {
            Command::Press { erase } if self.is_on_map => {
                self.history.end_gesture();
                return hand.press(sheet, self.cursor, erase);
            }
            Command::Press { .. } => {}
            Command::Release => hand.release(sheet, self.cursor),
            Command::Set { target, key, value } => fields::set(sheet, target, &key, &value)?,
            Command::Require { ability } => {
                _ = sheet.add_item(Table::Require, [("use", ability.into())])
            }
            // These may take away the route or the cell that the hand is at.
            other => {
                hand.cancel();
                self.rearrange(other)?;
            }
        }
        Ok(())
    }

    fn rearrange(&mut self, command: Command) -> Result<(), Refusal> {
        let text = match command {
            Command::Remove { table, index } => {
                self.sheet.remove_item(table, index);
                None
            }
            Command::Resize { columns, rows, at_left, at_top } => {
                self.sheet.resize((columns, rows), at_left, at_top)?;
                self.camera.fit(self.sheet.size(), self.cursor);
                self.guessed.clear();
                None
            }
            Command::Replace { text } => Some(Sheet::open(&text)?.to_string()),
            Command::Undo => self.history.undo(&self.text),
            Command::Redo => self.history.redo(&self.text),
            _ => None,
        };
        text.and_then(|text| Sheet::split(&text)).into_iter().for_each(|sheet| self.sheet = sheet);
        Ok(())
    }

    fn inside(&self, cell: Cell) -> Cell {
        let (columns, rows) = self.sheet.size();
        Cell::new(cell.column.clamp(0, columns - 1), cell.row.clamp(0, rows - 1))
    }

    fn look_at(&mut self, cell: Cell) {
        (self.cursor, self.is_on_map) = (self.inside(cell), true);
        self.camera.reveal(self.cursor);
    }

    /// Returns whether that dragged the tool.
    fn move_cursor(&mut self, to: Cell) -> bool {
        let inside = self.inside(to);
        let has_dragged = inside != self.cursor && self.hand.is_down();
        (self.cursor, self.is_on_map) = (inside, inside == to);
        if has_dragged {
            self.hand.drag_to(&mut self.sheet, inside);
        }
        has_dragged
    }

    /// Catches up with the sheet. Returns the text as it was, if it has changed.
    fn reread(&mut self) -> Option<String> {
        let text = Some(self.sheet.to_string()).filter(|text| *text != self.text)?;
        (self.level, self.evidence) = (sheet::read(&text), Evidence::default());
        self.cursor = self.inside(self.cursor);
        self.picture.follow(&self.sheet, &self.level);
        Some(std::mem::replace(&mut self.text, text))
    }
}
