// The socket to the server, which is opened again whenever it is lost.

const RETRY = 700; // milliseconds

/** A request that was given up, or cut off. There is nothing to tell the user about it. */
export class Dropped extends Error {}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (value: never) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #requests = 0;

  /**
   * @param {object} on
   * @param {() => void} on.open
   * @param {() => void} on.lost
   * @param {(message: Message) => void} on.message
   */
  connect(on) {
    const socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => {
      this.#socket = socket;
      on.open();
    };
    socket.onmessage = ({ data }) => {
      const message = /** @type {Message} */ (JSON.parse(data));
      if (message.type !== "reply") return on.message(message);
      const request = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if (message.error) request?.reject(new Error(message.error));
      else request?.resolve(/** @type {never} */ (message.value));
    };
    socket.onclose = () => {
      this.#socket = null;
      for (const request of this.#waiting.values()) request.reject(new Dropped());
      this.#waiting.clear();
      on.lost();
      setTimeout(() => this.connect(on), RETRY);
    };
  }

  /**
   * @template {keyof Requests} K
   * @param {K} name
   * @param {Requests[K][0]} values
   * @param {AbortSignal} [signal] cancels the work on the server too
   * @returns {Promise<Requests[K][1]>}
   */
  ask(name, values, signal) {
    const id = ++this.#requests;
    return new Promise((resolve, reject) => {
      if (!this.#socket) return reject(new Dropped());
      this.#waiting.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ id, do: name, with: values }));
      signal?.addEventListener("abort", () => {
        if (!this.#waiting.delete(id)) return;
        this.#socket?.send(JSON.stringify({ do: "cancel", which: id }));
        reject(new Dropped());
      });
    });
  }
}

/** A series of requests of which only the latest is wanted. */
export class Latest {
  #controller = new AbortController();

  /** Cancels the last one, and gives the signal for the next. */
  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/** For `catch`: it says what went wrong, unless the request was only dropped. */
export function telling(/** @type {(words: string) => void} */ say) {
  return (/** @type {Error} */ error) => {
    if (!(error instanceof Dropped)) say(error.message);
  };
}
