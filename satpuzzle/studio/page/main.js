// Joins the parts of the page. The server holds the board; the page shows it and sends edits.

import { BoardView } from "./board.js";
import { Connection, telling } from "./connection.js";
import { button, byId, dialog, element, sentence, tabs } from "./dom.js";
import { Fields } from "./fields.js";
import { Input } from "./input.js";
import { RulesEditor } from "./rules.js";
import { Share } from "./share.js";
import { Start } from "./start.js";
import { Toolbox } from "./toolbox.js";
import { Verdict } from "./verdict.js";

const AGAIN = "Run “satpuzzle studio” again, and go on here or at the address that it prints.";

/** @type {Board | null} */
let board = null;
/** @type {Kit | null} */
let kit = null;

const connection = new Connection();
const view = new BoardView();
const verdict = new Verdict(connection, view, say);
const start = new Start(connection, (id) =>
  location.hash === `#${id}` ? enter() : (location.hash = `${id}`),
);
const share = new Share(connection, edit);
const rules = new RulesEditor(
  (text) => edit({ do: "rules", text }),
  () => verdict.forget(null),
);
const settings = new Fields(byId("fields"), changeSetting);
const input = new Input(view, { edit, turn: (by) => toolbox.turn(by), move: speak });
/** @type {Toolbox} */
const toolbox = new Toolbox({
  choose: (own, tool) => input.use(own, tool),
  key: (key) => input.type(key),
  toggle: (name, on) => connection.ask("edit", [{ do: "toggle", name, on }]),
});
const help = dialog("help");
const showPanel = tabs("tabs", (panel) => (byId("app").dataset.panel = panel));

/** @param {string} words */
function say(words) {
  byId("notice").textContent = sentence(words);
}

/** @param {Requests["edit"][0][0]} change */
function edit(change) {
  say("");
  return connection.ask("edit", [change]).catch(telling(say));
}

/** @type {(name: string, value: string | boolean) => Promise<unknown>} */
function changeSetting(name, value) {
  const [rows, columns] = kit?.isSquare ? [value, value] : (board?.size ?? []);
  if (name === "(rows)") return edit({ do: "resize", rows: value, columns });
  if (name === "(columns)") return edit({ do: "resize", rows, columns: value });
  return edit({ do: "set", name, value });
}

/** Tells a screen reader what the cursor is on. */
function speak() {
  if (!input.cursor) return;
  const { id, name } = input.cursor;
  byId("spoken").textContent = [
    name,
    ...(board?.contents[id] ?? []),
    ...view.wordsAt(input.cursor),
  ].join(", ");
}

/** @param {Board} next */
function show(next) {
  const isNew = next.id !== board?.id;
  [board, kit] = [next, next.kit ?? kit];
  const name = `${next.remarks.title || next.name} ${next.extent}`;
  [byId("name").textContent, document.title] = [name, `${name} – satpuzzle studio`];
  byId("app").classList.remove("empty");
  [button("undo").disabled, button("redo").disabled] = [!next.canUndo, !next.canRedo];
  view.show(next);
  if (next.kit) {
    if (isNew) input.cursor = null;
    toolbox.show(next.kit, isNew);
    rules.show(next.kit, isNew);
  }
  const sides = kit?.isSquare ? ["Size"] : ["Rows", "Columns"];
  /** @type {(Field & {type: "number"})[]} */
  const sizes = sides.map((label, n) => ({
    name: n ? "(columns)" : "(rows)",
    label,
    value: `${next.size[n]}`,
    type: "number",
  }));
  settings.show([...(kit?.canResize ? sizes : []), ...next.fields]);
  if (isNew) verdict.resetViews();
  verdict.forget(rules.isAhead ? null : next);
  rules.showMistake({});
  share.show(next);
  showNotes(next);
  if (isNew) showPanel("findings");
  if (isNew || next.notice) say(next.notice ?? "");
  byId("extras-status").textContent = next.notice ?? "";
  if (isNew) byId("board").focus({ preventScroll: true });
  speak();
}

/** The address names the board. With none named, it is the one that was changed last. */
async function enter() {
  const id = Number(location.hash.slice(1)) || (await connection.ask("lists", [])).boards[0]?.id;
  history.replaceState(null, "", id ? `/#${id}` : "/"); // the token has done its work
  if (!id) return start.show();
  await connection.ask("enter", [id]).then(
    () => rules.flush(),
    telling(async (cause) => {
      byId("app").classList.add("empty");
      board = null;
      await start.show("saved");
      byId("start-status").textContent = sentence(cause);
    }),
  );
}

/** @param {Event} event */
function isForThePage({ target }) {
  const isText =
    target instanceof Element &&
    target.matches("textarea, input:not([type=radio], [type=checkbox], [type=range])");
  return !isText && !document.querySelector("dialog[open]:not(#start)");
}

/** @param {"undo" | "redo"} way */
function retrace(way) {
  say("");
  input.interrupt();
  connection.ask(way, []).catch(telling(say));
}

/** What a reader had to say of an opened puzzle stays until the setter has dealt with it. */
function showNotes(/** @type {Board} */ { remarks: { notes, drawings } }) {
  /** @type {(name: string, lines: string[], label: string) => HTMLElement} */
  const note = (name, lines, label) =>
    element(
      "div",
      {},
      ...lines.map((line) => element("p", {}, sentence(line))),
      element("button", { onclick: () => edit({ do: "remark", name, value: "" }) }, label),
    );
  const unseen = `the link also had ${drawings}, with no rule that satpuzzle knows`;
  byId("notes").replaceChildren(
    ...(drawings ? [note("drawings", [unseen], "That was only decoration")] : []),
    ...(notes ? [note("notes", notes.split("\n"), "Understood")] : []),
  );
}

button("undo").onclick = () => retrace("undo");
button("redo").onclick = () => retrace("redo");
button("new").onclick = () => start.show();
button("share-button").onclick = () => share.open();
button("help-button").onclick = () => help.showModal();
button("clear").onclick = () => edit({ do: "clear" });
window.onhashchange = enter;
window.addEventListener("beforeunload", (event) => rules.isAhead && event.preventDefault());

document.onkeydown = (event) => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (!["z", "y"].includes(key) || !isForThePage(event) || document.querySelector("dialog[open]"))
    return;
  event.preventDefault();
  retrace(key === "y" || event.shiftKey ? "redo" : "undo");
};
document.onpaste = (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (text && isForThePage(event)) start.open(text, []);
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  start.open("", files);
};

connection.connect({
  open() {
    byId("offline").hidden = true;
    byId("app").inert = false;
    enter();
  },
  lost() {
    for (const open of document.querySelectorAll("dialog")) open.close();
    const but = rules.isAhead ? ", but for your last change to the rules" : "";
    const words = `The connection to the studio is lost. The board as you see it is saved${but}.`;
    Object.assign(byId("offline"), { hidden: false, textContent: `${words} ${AGAIN}` });
    byId("app").inert = true;
    verdict.learn({
      serial: board?.serial ?? 0,
      status: verdict.found.status ?? "stopped",
      busy: false,
    });
  },
  message(message) {
    if (message.type === "board") show(message);
    if (message.type !== "finding") return;
    verdict.learn(message);
    rules.showMistake(verdict.found);
    byId("share-verdict").textContent = verdict.words.map(sentence).join(" ");
  },
});
