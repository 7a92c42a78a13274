// The dialog that starts a board: from a genre, from the user's own text, or from a saved one.

import { Latest, telling } from "./connection.js";
import { button, byId, dialog, element, find, input, sentence, tabs, thumbnail } from "./dom.js";

const LARGEST_INPUT = 8_000_000; // bytes, as on the command line
const FIRST_GENRE = "sudoku";

export class Start {
  #connection;
  #enter;
  #dialog = dialog("start");
  #showTab = tabs("start-tabs", () => this.#tell(""));
  #list = find("genre", HTMLSelectElement);
  #pasted = find("pasted", HTMLTextAreaElement);
  #readAs = find("read-as", HTMLSelectElement);
  /** @type {Listing[]} */
  #genres = [];
  /** @type {File[]} */
  #files = [];
  #previews = new Latest();
  #starts = new Latest();
  /** The size to start with is known when this is settled. */
  #previewed = Promise.resolve();

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {(board: number) => void} enter
   */
  constructor(connection, enter) {
    this.#connection = connection;
    this.#enter = enter;
    const size = () => [input("start-rows").value, input("start-columns").value].map(Number);
    const grade = () => find("grade", HTMLSelectElement).value || null;
    const key = () => this.#list.value;
    button("blank").onclick = () =>
      this.#begin("", (signal) => connection.ask("blank", [key(), size()], signal));
    button("example").onclick = () =>
      this.#begin("", (signal) => connection.ask("example", [key()], signal));
    button("generate").onclick = () =>
      this.#begin("Making a board…", (signal) =>
        connection.ask("generate", [key(), size(), grade()], signal),
      );
    button("open-text").onclick = () => this.#open();
    button("pick-files").onclick = () => input("files").click();
    input("files").onchange = () => {
      this.open("", [...(input("files").files ?? [])]);
      input("files").value = "";
    };
    this.#pasted.oninput = () => this.#hold([]);
    input("search").oninput = () => this.#search();
    input("search").addEventListener(
      "keydown",
      ({ key }) => key === "ArrowDown" && this.#list.focus(),
    );
    byId("finder").addEventListener(
      "keyup",
      ({ key }) => key === "Enter" && this.#isEntering && button("blank").click(),
    );
    byId("finder").addEventListener("keydown", ({ key }) => (this.#isEntering = key === "Enter"));
    for (const field of ["start-rows", "start-columns"].map(input)) {
      field.addEventListener("keyup", ({ key }) => key === "Enter" && button("blank").click());
    }
    this.#list.onchange = () => this.#preview();
    this.#list.ondblclick = () => button("blank").click();
    button("start-cancel").onclick = this.#dialog.onclose = () => {
      this.#starts.next();
      this.#tell("");
    };
  }

  /** So that the Enter which opened the dialog does not also start a board. */
  #isEntering = false;

  async show(panel = "genres") {
    this.#isEntering = false;
    this.#showTab(panel);
    if (!this.#dialog.open) this.#dialog.showModal();
    const { genres, boards } = await this.#connection.ask("lists", []);
    this.#listSaved(boards);
    if (this.#genres.length) return;
    this.#genres = genres;
    const readable = genres.filter(({ group }) => group !== "piece");
    readable.sort((one, other) => one.name.localeCompare(other.name));
    this.#readAs.append(
      new Option("what it says", ""),
      ...readable.map(({ name, key }) => new Option(name, key)),
    );
    this.#search();
  }

  /**
   * What was pasted or dropped on the page. If it cannot be read, it stays here to be mended.
   * @param {string} text
   * @param {File[]} files
   */
  async open(text, files) {
    if (!this.#dialog.open) this.#readAs.value = "";
    await this.show("open");
    this.#pasted.value = text;
    this.#hold(files);
    this.#open();
  }

  #hold(/** @type {File[]} */ files) {
    this.#files = files;
    byId("file-names").textContent = files.map(({ name }) => name).join(", ");
    byId("which").hidden = true;
    input("number").value = "";
  }

  #open() {
    const [text, files] = [this.#pasted.value, this.#files];
    if (new Blob([JSON.stringify(text), ...files]).size > LARGEST_INPUT) {
      return this.#tell("That is past the limit of 8,000,000 bytes.");
    }
    this.#begin("Reading…", async (signal) => {
      const data = await Promise.all(files.map(async (file) => [file.name, await inBase64(file)]));
      const number = Number(input("number").value);
      return this.#connection.ask(
        "open",
        [text, Object.fromEntries(data), this.#readAs.value, number],
        signal,
      );
    });
  }

  /**
   * @param {string} words
   * @param {(signal: AbortSignal) => Promise<Started>} ask
   */
  #begin(words, ask) {
    const signal = this.#starts.next();
    this.#tell(words, !!words);
    this.#previewed
      .then(() => ask(signal))
      .then((started) => {
        if ("board" in started) return this.#go(started.board);
        this.#tell(`There are ${started.several} puzzles in this. Choose one by its number.`);
        byId("which").hidden = false;
        Object.assign(input("number"), { value: 1, max: started.several }).focus();
      })
      .catch(telling((cause) => this.#tell(sentence(cause))));
  }

  #go(/** @type {number} */ board) {
    this.#dialog.close();
    this.#readAs.value = this.#pasted.value = "";
    this.#hold([]);
    this.#enter(board);
  }

  #tell(/** @type {string} */ words, isBusy = false) {
    byId("start-status").textContent = words;
    button("start-cancel").hidden = !isBusy;
  }

  /** A whole name comes first, and then a name that starts so. */
  #search() {
    const words = bare(input("search").value);
    const namesOf = (/** @type {Listing} */ x) => [x.name, x.key, ...x.aliases].map(bare);
    const found = this.#genres.filter((x) =>
      [...namesOf(x), x.group].some((name) => name.includes(words)),
    );
    const groups = [...new Set(found.map(({ group }) => group))].map((group) =>
      element(
        "optgroup",
        { label: `${sentence(group).slice(0, -1)} puzzles` },
        ...found.filter((x) => x.group === group).map(({ name, key }) => new Option(name, key)),
      ),
    );
    const best =
      found.find((x) => namesOf(x).includes(words || FIRST_GENRE)) ??
      found.find((x) => bare(x.name).startsWith(words)) ??
      found[0];
    this.#list.replaceChildren(...groups);
    this.#list.value = best?.key ?? "";
    this.#preview();
  }

  #preview() {
    const genre = this.#genres.find(({ key }) => key === this.#list.value);
    const signal = this.#previews.next();
    byId("preview").hidden = !genre;
    this.#tell(genre ? "" : "No genre has that in any of its names.");
    if (!genre) return;
    byId("preview-name").replaceChildren(
      genre.name,
      element("small", {}, genre.aliases.join(", ")),
    );
    byId("preview").ariaBusy = "true";
    this.#previewed = this.#connection.ask("preview", [genre.key], signal).then(
      ({ about, puzzle, answer, size, isSquare, canGenerate }) => {
        const [rows, columns] = [input("start-rows"), input("start-columns")];
        byId("preview").ariaBusy = "false";
        byId("preview-pictures").replaceChildren(
          ...[puzzle, ...(answer ? [answer] : [])].map(thumbnail),
        );
        byId("preview-about").textContent = about.join(" ");
        [rows.value, columns.value] = size.map(String);
        rows.oninput = isSquare ? () => (columns.value = rows.value) : null;
        columns.oninput = isSquare ? () => (rows.value = columns.value) : null;
        button("generate").disabled = find("grade", HTMLSelectElement).disabled = !canGenerate;
        button("generate").title = canGenerate ? "" : "Boards of this genre cannot be generated";
      },
      telling((cause) => this.#tell(sentence(cause))),
    );
  }

  #listSaved(/** @type {SavedBoard[]} */ boards) {
    const entries = boards.map(({ id, label, changed }) => {
      const time = new Date(1000 * changed).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const open = element("button", { className: "quiet", onclick: () => this.#go(id) });
      open.append(element("b", {}, label || "A board"), element("small", {}, time));
      const remove = element(
        "button",
        { className: "quiet", ariaLabel: `Delete ${label}` },
        "Delete",
      );
      const entry = element("div", { className: "row" }, open, remove);
      remove.onclick = () => {
        if (!confirm(`Delete ${label}? This cannot be undone.`)) return;
        this.#connection.ask("delete", [id]).then(
          () => entry.remove(),
          telling((cause) => this.#tell(sentence(cause))),
        );
      };
      return entry;
    });
    byId("saved").replaceChildren(
      ...(entries.length ? entries : ["Each board that you start is kept here."]),
    );
  }
}

const bare = (/** @type {string} */ name) => name.toLowerCase().replace(/[\s_-]/g, "");

/** @returns {Promise<string>} */
function inBase64(/** @type {File} */ file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}
