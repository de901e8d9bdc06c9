// Runs the engine of an export. Its first message says that it is ready, and each later one is a reply.

/** @typedef {{importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} GoRuntime */
const scope = /** @type {{importScripts: (url: string) => void, Go: new () => GoRuntime, synclab: object}} */ (/** @type {unknown} */ (self));

/** @param {string} name */
async function unpack(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} did not load (${response.status})`);
  return response.body?.pipeThrough(new DecompressionStream('gzip'));
}

async function run() {
  scope.importScripts('wasm_exec.js');
  const go = new scope.Go();
  const [code, start] = await Promise.all([unpack('engine.bin'), unpack('start.bin')]);
  const engine = new Response(code, { headers: { 'Content-Type': 'application/wasm' } });
  const { instance } = await WebAssembly.instantiateStreaming(engine, go.importObject);
  scope.synclab = {
    start: await new Response(start).text(),
    /** @param {(request: string) => void} answer */
    ready(answer) {
      onmessage = event => answer(event.data);
      postMessage('');
    },
  };
  await go.run(instance);
  throw new Error('the engine has failed');
}

run().catch(reportError);
