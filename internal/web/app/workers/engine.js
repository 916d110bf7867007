// Starts the WebAssembly engine, and hands it the port of each call. package device says what goes through one.

/**
 * Go's own script defines Go, and the engine defines serve.
 * @typedef {{importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} Runtime
 * @typedef {{Go: new () => Runtime, serve: (port: MessagePort) => void}} Engine
 */
const engine = /** @type {DedicatedWorkerGlobalScope & Engine} */ (/** @type {unknown} */ (self));

async function start() {
  importScripts('go.js');
  const go = new engine.Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch('../engine.wasm'), go.importObject);
  go.run(instance).then(() => reportError(new Error('the engine stopped')));
}

const started = start();
engine.onmessage = ({ ports }) => started.then(() => engine.serve(ports[0])).catch(reportError);
