// The tools of the board's genre, their keypad, and the list of constraints or pieces to add.

import { button, byId, dialog, element, input, sentence, shape, thumbnail } from "./dom.js";

const ERASER = "M4 13l7-8 6 5-5 6H7zM8 9l6 5M12 16h5";
/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "space", Delete: "delete" };

export class Toolbox {
  #on;
  /** @type {Kit | null} */
  #kit = null;
  #chosen = "";
  #extras = dialog("extras");

  /**
   * @param {object} on
   * @param {(kit: Kit, tool: Tool) => void} on.choose
   * @param {(key: string) => void} on.key
   * @param {(name: string, isOn: boolean) => Promise<unknown>} on.toggle
   */
  constructor(on) {
    this.#on = on;
    button("extras-button").onclick = () => {
      input("extras-search").value = byId("extras-status").textContent = "";
      this.#listExtras();
      this.#extras.showModal();
    };
    input("extras-search").oninput = () => this.#listExtras();
    byId("keypad").onmousedown = (event) => event.preventDefault(); // the board keeps the focus
  }

  /**
   * A tool that has just come is the one that the setter wants next.
   * @param {Kit} kit
   * @param {boolean} isNewBoard
   */
  show(kit, isNewBoard) {
    const old = isNewBoard ? [] : (this.#kit?.tools.map(({ name }) => name) ?? []);
    this.#kit = kit;
    byId("tools").replaceChildren(...kit.tools.map((tool) => this.#radioFor(tool)));
    const added = kit.tools.findLast(({ name }) => old.length && !old.includes(name));
    const kept = kit.tools.find(({ name }) => !isNewBoard && name === this.#chosen);
    this.#choose(added ?? kept ?? kit.tools[0]);
    button("extras-button").hidden = !kit.extras.length;
    button("extras-button").textContent = `${kit.extrasName}…`;
    byId("extras-title").textContent = kit.extrasName;
    this.#tickExtras();
  }

  turn(/** @type {number} */ by) {
    const tools = this.#kit?.tools ?? [];
    const tool = tools.at(
      (tools.findIndex(({ name }) => name === this.#chosen) + by) % tools.length,
    );
    if (!tool) return;
    this.#choose(tool);
    byId("spoken").textContent = tool.label;
  }

  #radioFor(/** @type {Tool} */ tool) {
    const radio = element("input", { type: "radio", name: "tool", value: tool.name });
    radio.onchange = () => this.#choose(tool);
    const icon = tool.icon
      ? thumbnail(tool.icon)
      : shape("svg", { viewBox: "0 0 20 20", class: "glyph" }, shape("path", { d: ERASER }));
    const label = element("label", {}, radio, icon, element("span", {}, tool.label));
    label.onpointerup = () => setTimeout(() => byId("board").focus({ preventScroll: true }));
    return label;
  }

  #choose(/** @type {Tool} */ tool) {
    if (!this.#kit) return;
    this.#chosen = tool.name;
    for (const radio of byId("tools").querySelectorAll("input")) {
      radio.checked = radio.value === tool.name;
    }
    byId("hint").textContent = tool.hint;
    const typed = tool.keys.length ? tool : this.#kit.tools.find(({ keys }) => keys.length);
    const keys = [...(typed?.keys ?? []), "Delete"].map((key) =>
      element("button", { tabIndex: -1, onclick: () => this.#on.key(key) }, KEY_NAMES[key] ?? key),
    );
    byId("keypad").replaceChildren(...(typed ? keys : []));
    this.#on.choose(this.#kit, tool);
  }

  #listExtras() {
    const words = input("extras-search").value.toLowerCase();
    const found = this.#kit?.extras.filter((x) =>
      `${x.label} ${x.aliases} ${x.about}`.toLowerCase().includes(words),
    );
    const entries = (found ?? []).map(({ name, label, about, icon }) => {
      const box = element("input", { type: "checkbox", value: name });
      box.onchange = () => {
        byId("extras-status").textContent = "";
        this.#on.toggle(name, box.checked).catch((/** @type {Error} */ error) => {
          byId("extras-status").textContent = sentence(error.message);
          this.#tickExtras();
        });
      };
      const text = element("span", {}, element("b", {}, label), element("small", {}, about));
      return element("label", {}, box, ...(icon ? [thumbnail(icon)] : []), text);
    });
    byId("extras-list").replaceChildren(...entries);
    this.#tickExtras();
  }

  #tickExtras() {
    for (const box of byId("extras-list").querySelectorAll("input")) {
      box.checked = this.#kit?.extras.some(({ name, isOn }) => isOn && name === box.value) ?? false;
    }
  }
}
