// How a request's new parts are stored: two lengths, a sealed header, and the sealed texts. Files join end to end,
// and a resumed conversation opens only the headers.

import { joinBytes } from "../../state/sent.js";
import { encode } from "../../wasm/batch.js";
import type { Core } from "../../wasm/core.js";

const FORMAT = 1;
const LENGTHS_BYTES = 8;

export interface Header {
  time: number;
  project: string;
  /** The host's id of it. */
  conversation?: string;
  /** The host name and port. */
  provider: string;
  isBypassed: boolean;
  /** Those of a turn do, and one for a title does not. */
  offersTools: boolean;
  parts: [id: string, member: string, length: number][];
}

export interface StoredRequest extends Header {
  /** The parts, end to end; `undefined` if they are damaged. */
  open(core: Core): string | undefined;
}

export const digestOf = (core: Core, text: string): string => core.call((engine) => engine.digestSent(encode(text)));

/** Names a conversation's files. */
export const conversationKey = (core: Core, project: string, conversation: string): string =>
  digestOf(core, `${project}\n${conversation}`).slice(0, 16);

export function sealRequest(core: Core, header: Header, texts: string): Uint8Array {
  const contents = [JSON.stringify({ format: FORMAT, ...header }), texts].map(encode);
  const sealed = contents.map((content) => core.call((engine) => engine.sealSent(content)));
  const lengths = new DataView(new ArrayBuffer(LENGTHS_BYTES));
  for (const [index, { length }] of sealed.entries()) lengths.setUint32(4 * index, length, true);
  return joinBytes([new Uint8Array(lengths.buffer), ...sealed]);
}

function open(core: Core, sealed: Uint8Array): string | undefined {
  const bytes = core.call((engine) => engine.openSent(sealed));
  return bytes && new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/** A file's requests. `undefined` stands for what is damaged, of another key or in a newer format. */
export function requestsIn(core: Core, file: Uint8Array): (StoredRequest | undefined)[] {
  const requests: (StoredRequest | undefined)[] = [];
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  for (let at = 0; at < file.length; ) {
    const start = at + LENGTHS_BYTES;
    if (start > file.length) return [...requests, undefined];
    const middle = start + view.getUint32(at, true);
    const end = middle + view.getUint32(at + 4, true);
    const text = end <= file.length ? open(core, file.subarray(start, middle)) : undefined;
    if (!text) return [...requests, undefined];
    const { format, ...header } = JSON.parse(text);
    requests.push(
      format === FORMAT ? { ...header, open: (core) => open(core, file.subarray(middle, end)) } : undefined,
    );
    at = end;
  }
  return requests;
}
