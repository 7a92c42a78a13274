// The rules beside the board. They are sent when the typing pauses.

import { button, byId, download, element, find, sentence } from "./dom.js";

const PAUSE = 400; // milliseconds

export class RulesEditor {
  #text = find("rules-text", HTMLTextAreaElement);
  #send;
  #timer = 0;
  /** What the server has. */
  #saved = "";
  #isDirty = false;
  #line = 0;

  /**
   * @param {(text: string | null) => Promise<unknown>} send
   * @param {() => void} typed is called at once, as the verdict is then out of date
   */
  constructor(send, typed) {
    this.#send = send;
    this.#text.oninput = () => {
      this.#isDirty = true;
      typed();
      this.showMistake({});
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.flush(), PAUSE);
    };
    this.#text.onblur = () => this.flush();
    this.#text.onscroll = () => (byId("gutter").scrollTop = this.#text.scrollTop);
    button("restore").onclick = () => send(null);
    button("save-rules").onclick = () => download("rules.toml", this.#text.value);
    button("mistake").onclick = () => this.#goTo(this.#line);
  }

  /** Whether the text on the screen is not the one that the board was judged by. */
  get isAhead() {
    return this.#isDirty && this.#text.value !== this.#saved;
  }

  async flush() {
    clearTimeout(this.#timer);
    if (!this.#isDirty) return;
    const text = this.#text.value;
    await this.#send(text);
    if (text === this.#text.value && text === this.#saved) this.#isDirty = false;
  }

  /**
   * @param {Kit} kit
   * @param {boolean} isNewBoard
   */
  show({ rules, about }, isNewBoard) {
    byId("about").textContent = about.join(" ");
    byId("rules-editor").hidden = !rules;
    button("restore").hidden = !rules?.canRestore;
    this.#saved = rules?.text ?? "";
    this.#isDirty = !isNewBoard && this.isAhead;
    if (!this.#isDirty && this.#text.value !== this.#saved) this.#text.value = this.#saved;
    byId("words").textContent = rules?.words.join(", ") ?? "";
    const parent = byId("included");
    const names = (rules?.included ?? []).map(([name]) => name).join();
    if (parent.dataset.names === names) return;
    parent.dataset.names = names;
    parent.replaceChildren(
      ...(rules?.included ?? []).map(([name, text]) =>
        element(
          "details",
          {},
          element("summary", {}, `Included: ${name}`),
          element("pre", { tabIndex: 0 }, text),
        ),
      ),
    );
  }

  /** @param {Findings} findings */
  showMistake({ status, reason, line }) {
    const isWrong = status === "mistake";
    const lines = this.#text.value.split("\n").length;
    const marked = isWrong ? (line ?? 0) : 0;
    button("mistake").hidden = !isWrong;
    button("mistake").textContent = line ? `Line ${line}: ${reason}` : sentence(reason ?? "");
    this.#text.ariaInvalid = `${isWrong}`;
    if (marked === this.#line && lines === byId("gutter").childElementCount) return;
    this.#line = marked;
    byId("gutter").replaceChildren(
      ...Array.from({ length: lines }, (_, n) =>
        element("div", { className: n + 1 === marked ? "wrong" : "" }, `${n + 1}`),
      ),
    );
    byId("gutter").scrollTop = this.#text.scrollTop;
  }

  #goTo(/** @type {number} */ line) {
    const lines = this.#text.value.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    this.#text.focus();
    this.#text.setSelectionRange(end - (lines[line - 1] ?? "").length, end);
    this.#text.scrollTop = (this.#text.scrollHeight * (line - 4)) / lines.length;
  }
}
