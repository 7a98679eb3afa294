// Carries calls between the page and its worker, in both directions, over the worker's own `postMessage`. It doesn't
// use MessageChannel, since WebKit silently closes every port when its network process dies.

/** @typedef {{id: string, name?: string, args?: any[], data?: unknown}} Packet one with a name begins a call */

/** One call's messages. Those that come before anything listens are held until it does. */
export class Channel {
  /** @type {unknown[]} */
  #held = [];
  /** @type {(data: any) => void} */
  #listener = (data) => this.#held.push(data);
  /** @type {(value: null) => void} */
  #heard = () => {};
  /** Resolves when the first message comes, or the channel is closed. */
  heardFrom = new Promise((resolve) => {
    this.#heard = resolve;
  });

  /**
   * @param {(data: unknown) => void} send
   * @param {() => void} close after which nothing more is received
   */
  constructor(send, close) {
    this.send = send;
    this.close = () => {
      close();
      this.#heard(null);
    };
  }

  /** @param {unknown} data */
  receive(data) {
    this.#listener(data);
    this.#heard(null);
  }

  /** @param {(data: any) => void} listener */
  listen(listener) {
    this.#listener = listener;
    for (const data of this.#held.splice(0)) listener(data);
  }
}

/** All the open calls of one side, the page or the worker. */
export class Channels {
  /** @type {Map<string, Channel>} */
  #open = new Map();
  #calls = 0;
  #side;
  #post;
  #serve;

  /**
   * @param {"page" | "worker"} side
   * @param {(packet: Packet) => void} post delivers it to the other side's `receive`
   * @param {(channel: Channel, name: string, args: any[]) => void} serve takes the other side's calls
   */
  constructor(side, post, serve) {
    this.#side = side;
    this.#post = post;
    this.#serve = serve;
  }

  /** @param {Packet} packet */
  receive({ id, name, args = [], data }) {
    if (name) this.#serve(this.#add(id), name, args);
    else this.#open.get(id)?.receive(data);
  }

  /**
   * Begins a call to the other side, and returns its channel.
   * @param {string} name
   * @param {...unknown} args
   */
  call(name, ...args) {
    const id = `${this.#side} ${this.#calls++}`;
    this.#post({ id, name, args });
    return this.#add(id);
  }

  /**
   * Makes a call that has one answer, and resolves to that.
   * @param {string} name
   * @param {...unknown} args
   * @returns {Promise<any>}
   */
  request(name, ...args) {
    const channel = this.call(name, ...args);
    return new Promise((resolve) => channel.listen(resolve)).finally(channel.close);
  }

  /** @param {string} id */
  #add(id) {
    const channel = new Channel(
      (data) => this.#post({ id, data }),
      () => this.#open.delete(id),
    );
    this.#open.set(id, channel);
    return channel;
  }
}
