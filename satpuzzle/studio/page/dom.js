// Making and finding elements. A user's words only ever become text.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks ${id}`);
  return found;
}

export const byId = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/**
 * The server has escaped every text in a picture.
 * @param {SVGElement} parent
 * @param {Picture | null | undefined} picture
 */
export function paint(parent, picture) {
  parent.innerHTML = picture?.svg ?? "";
}

/** @param {Box} box */
export function viewBox([left, top, right, bottom], margin = 0) {
  return [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin];
}

/** @param {Picture} picture */
export function thumbnail(picture) {
  const made = shape("svg", {
    class: "picture",
    viewBox: viewBox(picture.box, 0.08).join(" "),
    "aria-hidden": "true",
  });
  paint(made, picture);
  return made;
}

/** A phrase from the server as a sentence. A name such as r1c1 keeps its case. */
export function sentence(/** @type {string} */ words) {
  const start = /^r\d/.test(words) ? words : words.charAt(0).toUpperCase() + words.slice(1);
  return /[.?!]$|\n|^$/.test(start) ? start : `${start}.`;
}

/** @type {(name: string, contents: BlobPart) => void} */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A dialog that closes by its own button, and by a click beside it. */
export function dialog(/** @type {string} */ id) {
  const own = find(id, HTMLDialogElement);
  own.querySelector(".close")?.addEventListener("click", () => own.close());
  own.addEventListener("pointerdown", (event) => event.target === own && own.close());
  return own;
}

/**
 * Each button of the list shows the panel that it controls.
 * @param {string} id
 * @param {(panel: string) => void} shown
 */
export function tabs(id, shown = () => {}) {
  const buttons = [...byId(id).querySelectorAll("button")];
  const panelOf = (/** @type {Element} */ tab) => tab.getAttribute("aria-controls") ?? "";
  const show = (/** @type {string} */ panel) => {
    for (const tab of buttons) {
      const isChosen = panelOf(tab) === panel;
      tab.ariaSelected = `${isChosen}`;
      tab.tabIndex = isChosen ? 0 : -1;
      byId(panelOf(tab)).hidden = !isChosen;
    }
    shown(panel);
  };
  buttons.forEach((tab, index) => {
    tab.onclick = () => show(panelOf(tab));
    tab.onkeydown = ({ key }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = by && buttons.at((index + by) % buttons.length);
      if (!next) return;
      next.focus();
      next.click();
    };
  });
  show(panelOf(buttons[0]));
  return show;
}
