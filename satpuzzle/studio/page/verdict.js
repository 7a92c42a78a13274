// What is known of the board on the screen. All of it is forgotten when another board is shown.

import { Latest, telling } from "./connection.js";
import { button, byId, element, input, sentence } from "./dom.js";

const NO_REPAIR =
  "No clues can be added for you in this genre. Look at One and Another, and change the board where they differ.";
const FITS_ABOVE = 62; // characters, in the line below the headline
const SLOW = 700; // milliseconds, after which a question shows its time and can be stopped

/** Each status has its own sign and words, and not only a colour. */
const LOOKS = {
  unique: ["m7 12.5 3.5 3.5 6.5-8", "Exactly one solution"],
  multiple: ["M7 12h.01M12 12h.01M17 12h.01", "Several solutions"],
  none: ["m8 8 8 8m0-8-8 8", "No solution"],
  unknown: ["M9 9a3 3 0 1 1 3 3v1.5m0 3.5h.01", "Undecided"],
  stopped: ["M9.5 8v8m5-8v8", "Stopped"],
  unfinished: ["m7.5 16.5 1-3.5 6-6 2.5 2.5-6 6z", "Not finished yet"],
  mistake: ["M12 7v6m0 4h.01", "A mistake in the rules"],
  checking: ["M12 6a6 6 0 0 1 6 6", "Checking…"],
};
/** @type {Partial<Record<Status, Record<string, string>>>} */
const VIEWS = {
  unique: { answer: "Answer", spare: "Spare clues", steps: "Steps", bare: "Puzzle" },
  multiple: {
    candidates: "Candidates",
    one: "One",
    another: "Another",
    steps: "Steps",
    bare: "Puzzle",
  },
};

const USUAL_VIEWS = { unique: "answer", multiple: "candidates" };

export class Verdict {
  #connection;
  #view;
  #say;
  /** Of the board that is judged, or 0 while there is none to judge. */
  #serial = 0;
  /** @type {Findings} */
  found = {};
  /** @type {Point[]} */
  #added = [];
  /** @type {Partial<Record<Status, string>>} */
  #chosen = { ...USUAL_VIEWS };
  #since = 0;
  #errand = new Latest();
  #errandWords = "";
  /** @type {import("./board.js").Overlay} */
  #overlay = {};

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {import("./board.js").BoardView} view
   * @param {(words: string) => void} say
   */
  constructor(connection, view, say) {
    this.#connection = connection;
    this.#view = view;
    this.#say = say;
    button("stop").onclick = () => {
      if (this.#errandWords) this.#begin("");
      else connection.ask("stop", []).catch(telling(say));
    };
    button("go-on").onclick = () => {
      this.#since = performance.now();
      if (this.found.status !== "multiple") this.found = {};
      connection.ask("go on", []).catch(telling(say));
    };
    button("repair").onclick = () => this.#repair();
    const slider = input("step");
    slider.oninput = () => this.#step(slider.valueAsNumber);
    button("step-back").onclick = () => this.#step(slider.valueAsNumber - 1);
    button("step-on").onclick = () => this.#step(slider.valueAsNumber + 1);
    setInterval(() => this.#isBusy && this.#showHeadline(), 250);
  }

  resetViews() {
    this.#chosen = { ...USUAL_VIEWS };
  }

  /** @param {Board | null} board null if what is on the screen has not been sent yet */
  forget(board) {
    [this.#serial, this.#added] = [board?.serial ?? 0, board?.added ?? []];
    [this.found, this.#overlay] = [{}, { mark: "clash" }];
    for (const status of /** @type {const} */ (["unique", "multiple"])) {
      if (this.#chosen[status] === "steps") this.#chosen[status] = USUAL_VIEWS[status];
    }
    this.#begin("");
    this.#show();
  }

  /** @param {{serial: number} & Findings} news */
  learn(news) {
    if (news.serial !== this.#serial) return;
    Object.assign(this.found, news);
    this.#show();
    if (!news.busy && "busy" in news) {
      byId("spoken-verdict").textContent = this.words.map(sentence).join(" ");
    }
  }

  /** The headline, and the line below it. */
  get words() {
    const { status, count, atLeast, grade, reason, line, busy } = this.found;
    const headline = count ? `${grouped(count)} solutions` : LOOKS[status ?? "checking"][1];
    const graded = grade && `Grade: ${grade}`;
    const sublines = {
      unique: graded || (busy ? "Grading…" : ""),
      multiple: count ? "Not unique yet" : `At least ${grouped(atLeast ?? "2")}`,
      none: this.found.clash?.length
        ? "The marked clues clash"
        : busy
          ? "Looking for the cause…"
          : "",
      unknown: "There is no verdict on this board",
      stopped: "There is no verdict on this board",
      unfinished: sentence(reason ?? ""),
      mistake: line ? `In line ${line}` : "",
      checking: "",
    };
    return [headline, sublines[status ?? "checking"]];
  }

  get #isBusy() {
    return !this.found.status || !!this.found.busy || !!this.#errandWords;
  }

  get #viewName() {
    return (this.found.status && this.#chosen[this.found.status]) ?? "";
  }

  #showHeadline() {
    const { status, count } = this.found;
    const [headline, subline] = this.words;
    const elapsed = performance.now() - this.#since;
    const isSlow = this.#isBusy && elapsed > SLOW && this.#serial > 0;
    const seconds = isSlow && elapsed >= 1000 ? `${Math.floor(elapsed / 1000)} s` : "";
    Object.assign(byId("verdict").dataset, {
      status: status ?? "checking",
      serial: this.#serial,
      busy: this.#isBusy,
    });
    byId("verdict")
      .querySelector("path")
      ?.setAttribute("d", LOOKS[status ?? "checking"][0]);
    byId("headline").textContent = headline;
    byId("subline").textContent = [this.#errandWords || subline, seconds]
      .filter(Boolean)
      .join(" · ");
    button("stop").hidden = !isSlow;
    const isOpen =
      status === "unknown" || status === "stopped" || (status === "multiple" && !count);
    button("go-on").hidden = this.#isBusy || !isOpen;
    button("go-on").textContent = status === "multiple" ? "Count on" : "Go on";
  }

  #show() {
    const { status, reason, error, canRepair } = this.found;
    const name = this.#viewName;
    this.#showHeadline();
    const isToldAbove = status === "unfinished" && (reason?.length ?? 0) < FITS_ABOVE;
    byId("reason").textContent = [isToldAbove ? "" : reason, error]
      .map((words) => sentence(words ?? ""))
      .join(" ")
      .trim();
    this.#showViews(status ? (VIEWS[status] ?? {}) : {});
    byId("stepper").hidden = name !== "steps";
    button("repair").hidden = !canRepair || name === "steps";
    const [overlay, legend] = this.#seen(name);
    byId("legend").textContent = legend;
    if (name !== "steps") this.#lay(overlay);
  }

  /** @returns {[import("./board.js").Overlay, string]} what a view lays on the board, and its words */
  #seen(/** @type {string} */ name) {
    const { answers = [], differences, candidates, legend, spare, spareWords, clash } = this.found;
    const waiting = (/** @type {string} */ words) =>
      this.found.busy ? `Looking for ${words}…` : "";
    const repair = this.found.canRepair === false ? ` ${NO_REPAIR}` : "";
    const differ = "A diamond marks each place where the two answers differ.";
    switch (name) {
      case "answer":
        return [
          { picture: answers[0], points: this.#added },
          this.#added.length ? "The new clues are framed." : "",
        ];
      case "spare":
        return [{ points: spare, mark: "spare" }, spareWords ?? waiting("spare clues")];
      case "candidates":
        return [
          { picture: candidates },
          legend
            ? `The board shows what all solutions share. ${legend}${repair}`
            : waiting("the candidates") || `The candidates were not found in time.${repair}`,
        ];
      case "one":
      case "another":
        return [
          { picture: answers[name === "one" ? 0 : 1], points: differences, mark: "differs" },
          differ,
        ];
      default:
        return [{ points: clash, mark: "clash" }, ""];
    }
  }

  /** A picture that is there already is not drawn again. */
  #lay(/** @type {import("./board.js").Overlay} */ overlay) {
    const old = this.#overlay;
    const isSame = overlay.picture === old.picture && overlay.points === old.points;
    if (!isSame || overlay.mark !== old.mark) this.#view.overlay((this.#overlay = overlay));
  }

  #showViews(/** @type {Record<string, string>} */ views) {
    const parent = byId("views");
    const names = Object.keys(views).join();
    if (parent.dataset.names !== names) {
      parent.dataset.names = names;
      parent.replaceChildren(
        ...Object.entries(views).map(([value, label]) => {
          const radio = element("input", { type: "radio", name: "view", value });
          radio.onchange = () => this.#choose(value);
          return element("label", {}, radio, element("span", {}, label));
        }),
      );
    }
    for (const radio of parent.querySelectorAll("input"))
      radio.checked = radio.value === this.#viewName;
  }

  #choose(/** @type {string} */ name) {
    if (this.found.status) this.#chosen[this.found.status] = name;
    this.#begin("");
    this.#show();
    if (name !== "steps") return;
    byId("step-words").replaceChildren();
    this.#lay({});
    this.#step(1);
  }

  /** Starts an errand in place of the last one. With no words, it only ends that. */
  #begin(/** @type {string} */ words) {
    [this.#errandWords, this.#since] = [words, performance.now()];
    this.#showHeadline();
    return this.#errand.next();
  }

  #step(/** @type {number} */ number) {
    const [slider, words] = [input("step"), byId("step-words")];
    const signal = this.#begin(words.firstChild ? "" : "Working out the steps…");
    slider.value = `${number}`;
    this.#connection
      .ask("step", [this.#serial, number], signal)
      .then(
        (step) => {
          Object.assign(slider, { max: step.steps, value: step.number });
          words.replaceChildren(
            element("h3", {}, `Step ${step.number} of ${step.steps}: ${step.technique}`),
            ...[step.sentence, ...step.workings].map((line) => element("p", {}, line)),
          );
          this.#lay({ picture: step.picture, isSolid: true, points: step.clues });
        },
        telling((cause) => words.replaceChildren(sentence(cause))),
      )
      .finally(() => signal.aborted || this.#begin(""));
  }

  #repair() {
    const intended = this.found.solutions?.[this.#viewName === "another" ? 1 : 0];
    const signal = this.#begin("Looking for clues to add…");
    this.#chosen.unique = "answer";
    this.#connection
      .ask("repair", [this.#serial, intended ?? {}], signal)
      .catch(telling(this.#say))
      .finally(() => signal.aborted || this.#begin(""));
  }
}

function grouped(/** @type {string} */ digits) {
  return digits.length > 15
    ? `About ${digits[0]}.${digits.slice(1, 3)} × 10^${digits.length - 1}`
    : Number(digits).toLocaleString("en");
}
