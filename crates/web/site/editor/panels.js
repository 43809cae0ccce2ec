// The tools, the palette and the level's forms.

import { button, details, element, input, make, map, paint, select } from "./dom.js";
import { rebuildFor, showFields, showValue } from "./fields.js";
import { palette } from "./program.js";

/** @import { Session } from "./session.js" */
/** @import { Field, Panel, Target } from "./types.js" */

const TOOLS = "paint box erase pick pan link platform flyer saw require sign".split(" ");
const ICON_SIZE = 32;

/** @param {Session} session */
export function connectPanels(session) {
  for (const tool of TOOLS) {
    const radio = make("input", { type: "radio", name: "tool", value: tool });
    radio.onclick = () => {
      session.do("tool", { tool });
      if (["platform", "flyer", "saw", "require", "sign"].includes(tool))
        details("placed").open = true;
    };
    element("tools").append(make("label", {}, radio, tool));
  }
  for (const words of palette()) {
    const radio = make("input", { type: "radio", name: "brush", value: words, ariaLabel: words });
    radio.onclick = () => session.do("brush", { words });
    const icon = make("canvas", { width: ICON_SIZE, height: ICON_SIZE });
    element("palette").append(make("label", { title: words }, icon, radio));
  }
  input("brush").onchange = () => session.do("brush", { words: input("brush").value });
  button("undo").onclick = () => session.do("undo");
  button("redo").onclick = () => session.do("redo");
  details("jump").ontoggle = () =>
    session.do("layer", { layer: "arc", shown: details("jump").open });
  element("require").onsubmit = (event) => {
    event.preventDefault();
    session.do("require", { ability: select("ability").value });
  };
  element("resize").onsubmit = (event) => {
    event.preventDefault();
    const [columns, rows] = ["columns", "rows"].map((id) => input(id).valueAsNumber);
    session.do("resize", {
      columns,
      rows,
      at_left: input("at-left").checked,
      at_top: input("at-top").checked,
    });
  };
  let shown = "";
  session.addEventListener("draw", () => {
    const now = session.editor.panel();
    if (now !== shown) show(session, JSON.parse(now));
    shown = now;
  });
}

/**
 * @param {Session} session
 * @param {Panel} panel
 */
function show(session, panel) {
  /** @type {(target: Target) => (key: string, value: Field["value"]) => void} */
  const setter = (target) => (key, value) => session.do("set", { target, key, value });
  document.title = `${panel.name} - Tilehop editor`;
  map.dataset.tool = panel.tool;
  button("undo").disabled = !panel.can_undo;
  button("redo").disabled = !panel.can_redo;
  element("hint").textContent = panel.hint;
  element("cursor").textContent = panel.cursor;
  element("jump-size").textContent = panel.jump;
  showValue(input("brush"), panel.brush);
  for (const radio of element("kit").querySelectorAll("input")) {
    if (radio.name)
      radio.checked = radio.value === (radio.name === "tool" ? panel.tool : panel.brush_kind);
  }
  if (element("resize").dataset.size !== panel.size.join()) {
    element("resize").dataset.size = panel.size.join();
    [input("columns").valueAsNumber, input("rows").valueAsNumber] = panel.size;
  }
  showIcons(session, panel.level_fields.find((field) => field.key === "theme")?.value);
  showFields(element("brush-fields"), panel.brush_fields, setter("brush"));
  showFields(element("level-fields"), panel.level_fields, setter("level"));
  showFields(element("tuning-fields"), panel.tuning_fields, setter("tuning"));
  rebuildFor(select("ability"), panel.abilities, () => panel.abilities.map((it) => new Option(it)));
  const shape = panel.items.map((item) => [item.target, item.title]);
  rebuildFor(element("items"), shape, () =>
    panel.items.map(({ target, title }) => {
      const [table, index] = target.item;
      const onclick = () => session.do("remove", { table, index });
      const remove = make(
        "button",
        { type: "button", ariaLabel: `Remove ${title}`, onclick },
        "Remove",
      );
      return make("fieldset", {}, make("legend", {}, title), make("div"), remove);
    }),
  );
  for (const [at, item] of panel.items.entries()) {
    showFields(element("items").children[at].children[1], item.fields, setter(item.target));
  }
}

/**
 * @param {Session} session
 * @param {unknown} theme
 */
function showIcons(session, theme) {
  const all = element("palette");
  if (all.dataset.theme === String(theme)) return;
  all.dataset.theme = String(theme);
  for (const icon of all.querySelectorAll("canvas")) {
    paint(icon, session.editor.icon(icon.parentElement?.title ?? "", ICON_SIZE));
  }
}
