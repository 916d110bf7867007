import { Refusal, request } from '../core/api.js';
import { t } from '../core/text.js';

/**
 * Reads an answer that has a JSON object on each line, up to the one that says it is done. It throws a
 * Refusal if a line has an error, or if the connection ends first.
 * @template Line
 * @param {string} route
 * @param {RequestInit} init
 * @param {(lines: Line[]) => void} take gets the lines that arrived together
 */
export async function readLines(route, init, take) {
  const body = /** @type {ReadableStream<Uint8Array>} */ ((await request(route, init)).body);
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  for (let partial = '', done = false; !done; ) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) throw new Refusal('unavailable', t('replay.connectionBroke'));
    const texts = (partial + decoder.decode(value, { stream: true })).split('\n');
    partial = texts.pop() ?? '';
    const lines = texts.map((text) => JSON.parse(text));
    take(lines);
    if (lines.at(-1)?.error) throw await Refusal.from(lines.at(-1).error).worded();
    done = lines.some((line) => line.done);
  }
}
