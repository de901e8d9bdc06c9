// The connection to the engine: a WebSocket to synclab, or in an export a Worker.

/** The most characters in a request. The server would hang up on more. */
const largestRequest = 22_000_000;

/** The error of a call that found no engine, of which `onStop` has told already. */
export class Stopped extends Error {}

/** @template {Record<keyof Methods, [unknown, unknown]>} Methods */
export class Engine {
  /** @type {{resolve: (result: never) => void, reject: (error: Error) => void}[]} Replies come in the order of the calls. */
  #waiting = [];
  /** @type {((request: string) => void) | null} */
  #send = null;

  /** Whether the engine runs within the page. */
  exported = document.querySelector('meta[name="synclab-engine"]')?.getAttribute('content') === 'worker';

  /**
   * @param {string} path of the WebSocket, from the page
   * @param {{onStart: () => void, onStop: (reason: string) => void}} events Each start is of an engine that remembers nothing.
   */
  constructor(path, events) {
    this.events = events;
    if (this.exported) this.#startWorker();
    else this.#connect(new URL(path, location.href.replace(/^http/, 'ws')));
  }

  /**
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {Methods[Name][0]} params
   * @returns {Promise<Methods[Name][1]>}
   */
  call(method, params) {
    return new Promise((resolve, reject) => {
      const request = JSON.stringify({ method, params });
      if (!this.#send) throw new Stopped('synclab has stopped');
      if (request.length > largestRequest) throw new Error('the page takes at most 16 MB at once; name larger files on the command line');
      this.#waiting.push({ resolve, reject });
      this.#send(request);
    });
  }

  /** @param {string} text */
  #receive(text) {
    const reply = JSON.parse(text), call = this.#waiting.shift();
    if ('error' in reply) call?.reject(new Error(reply.error));
    else call?.resolve(/** @type {never} */ (reply.result));
  }

  /** @param {string} reason */
  #stop(reason) {
    this.#send = null;
    for (const call of this.#waiting.splice(0)) call.reject(new Stopped('synclab has stopped'));
    this.events.onStop(reason);
  }

  /** @param {URL} address */
  #connect(address) {
    const socket = new WebSocket(address);
    socket.onopen = () => {
      this.#send = request => socket.send(request);
      this.events.onStart();
    };
    socket.onmessage = event => this.#receive(event.data);
    socket.onclose = event => {
      this.#stop(event.reason);
      setTimeout(() => this.#connect(address), 1500);
    };
  }

  #startWorker() {
    const worker = new Worker('worker.js');
    worker.onerror = event => this.#stop(event.message || 'the engine did not load');
    worker.onmessage = () => {
      worker.onmessage = event => this.#receive(event.data);
      this.#send = request => worker.postMessage(request);
      this.events.onStart();
    };
  }
}
