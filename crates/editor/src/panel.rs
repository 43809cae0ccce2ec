//! What the page's controls show of the editor, as JSON.

use serde::Serialize;
use tilehop_core::Ability;
use tilehop_formats::printable;

use crate::command::Target;
use crate::editor::Editor;
use crate::fields::{self, Field};
use crate::sheet::Table;
use crate::tools::Tool;

#[derive(Serialize)]
pub struct Panel {
    name: String,
    size: (i32, i32),
    can_undo: bool,
    can_redo: bool,
    tool: Tool,
    hint: &'static str,
    /// Where the cursor is, and what is there.
    cursor: String,
    brush: String,
    /// The brush's meaning without its settings, as the palette has it.
    brush_kind: String,
    jump: String,
    abilities: Vec<&'static str>,
    brush_fields: Vec<Field>,
    level_fields: Vec<Field>,
    tuning_fields: Vec<Field>,
    items: Vec<Item>,
}

/// A route, a requirement, a sign or an object.
#[derive(Serialize)]
struct Item {
    target: Target,
    title: String,
    fields: Vec<Field>,
}

impl Panel {
    pub fn of(editor: &Editor) -> Self {
        let Editor { sheet, hand, history, cursor, picture, .. } = editor;
        let here = sheet.paint_at(*cursor).map_or("unknown".to_owned(), |paint| paint.to_string());
        let items = Table::ALL.into_iter().flat_map(|table| {
            sheet.items(table).enumerate().map(move |(index, item)| Item {
                target: Target::Item(table, index),
                title: title(table, index, item),
                fields: fields::of_item(table, item),
            })
        });
        Self {
            name: editor.name(),
            size: sheet.size(),
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
            tool: hand.tool,
            hint: hand.tool.hint(),
            cursor: format!("column {}, row {}: {here}", cursor.column, cursor.row),
            brush: hand.brush.to_string(),
            brush_kind: hand
                .brush
                .thing()
                .map_or_else(|| hand.brush.to_string(), |it| it.name().into()),
            jump: picture
                .jump()
                .map(|jump| format!("A running jump is {jump}."))
                .unwrap_or_default(),
            // Only a game's own rules read the action buttons.
            abilities: Ability::all()
                .map(Ability::name)
                .filter(|it| !it.starts_with("action"))
                .collect(),
            brush_fields: fields::of_brush(hand.brush),
            level_fields: fields::of_level(sheet),
            tuning_fields: fields::of_tuning(
                picture.tuning(),
                picture.jump().map_or(0.0, |it| it.height),
            ),
            items: items.collect(),
        }
    }
}

fn title(table: Table, index: usize, item: &toml_edit::Table) -> String {
    let text =
        |key| item.get(key).map(|it| it.as_str().map_or_else(|| it.to_string(), String::from));
    let text = |key| text(key).map(|it| printable(it.trim())).unwrap_or_default();
    match table {
        Table::Require if item.contains_key("use") => format!("Every win uses: {}", text("use")),
        Table::Require => format!("Every win touches {}", text("touch")),
        Table::Sign => format!("Sign at column {}, row {}", text("column"), text("row")),
        Table::Object => format!("Object: {}", text("kind")),
        _ => format!("{table:?} {}", index + 1),
    }
}
