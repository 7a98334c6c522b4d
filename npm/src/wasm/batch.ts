// Many texts cross into WASM at once, and only edits come back. Splicing them in here keeps lone surrogates,
// and hands back an unchanged text without a copy.
import { PIIRemoverError } from "../errors.js";
import type { PackedEdits } from "../generated/bindings.js";

/** In the order of the core's `Origin::ALL`, which says what each means. */
const ORIGINS = ["plain", "host", "user", "reply", "call", "result"] as const;
export type Origin = (typeof ORIGINS)[number];

const MAX_TEXT_LENGTH = 64 * 1024 * 1024;
const KEPT_BUFFER_SIZE = 8 * 1024 * 1024;
const MAX_BYTES_PER_UNIT = 3;
const SHORT_TEXT_LENGTH = 128;

const encoder = new TextEncoder();
let keptBuffer = new Uint8Array();

export function checkText(text: string): string {
  if (typeof text !== "string") throw new PIIRemoverError("Expected a string. Use the tree methods for other values.");
  if (text.length > MAX_TEXT_LENGTH) throw new PIIRemoverError("A text is longer than the limit of 64 MiB. Split it.");
  return text;
}

function bufferFor(units: number): Uint8Array {
  const size = units * MAX_BYTES_PER_UNIT;
  if (size > KEPT_BUFFER_SIZE) return new Uint8Array(size);
  if (size > keptBuffer.length) keptBuffer = new Uint8Array(Math.min(2 * size, KEPT_BUFFER_SIZE));
  return keptBuffer;
}

export const encode = (text: string): Uint8Array => encoder.encode(text);

/** Returns the length. In the mod `encodeInto` is an interpreted loop, 400 times slower than `encode` on a long text. */
function encodeAt(buffer: Uint8Array, offset: number, text: string): number {
  if (text.length <= SHORT_TEXT_LENGTH) return encoder.encodeInto(text, buffer.subarray(offset)).written;
  const bytes = encode(text);
  buffer.set(bytes, offset);
  return bytes.length;
}

export class Batch {
  readonly texts: string[] = [];
  readonly #layout: number[] = [];
  #units = 0;

  /** `key` is the index of the text under which this one stands. Returns this one's index. */
  add(text: string, origin: Origin, key = -1): number {
    this.#units += checkText(text).length;
    this.#layout.push(0, ORIGINS.indexOf(origin), key + 1);
    return this.texts.push(text) - 1;
  }

  /** The bytes are valid until the next batch is encoded. */
  encode(): [texts: Uint8Array, layout: Uint32Array] {
    const buffer = bufferFor(this.#units);
    const layout = new Uint32Array(this.#layout);
    let length = 0;
    this.texts.forEach((text, index) => {
      const written = encodeAt(buffer, length, text);
      layout[3 * index] = written;
      length += written;
    });
    return [buffer.subarray(0, length), layout];
  }
}

export const countEdits = ([numbers]: PackedEdits): number => numbers.length / 4;

export function applyEdits(texts: readonly string[], [numbers, replacements]: PackedEdits): string[] {
  const results = [...texts];
  const number = (at: number): number => numbers[at] as number;
  let taken = 0;
  for (let at = 0; at < numbers.length; ) {
    const index = number(at);
    const text = texts[index] as string;
    let result = "";
    let copied = 0;
    for (; at < numbers.length && number(at) === index; at += 4) {
      result += text.slice(copied, number(at + 1)) + replacements.slice(taken, taken + number(at + 3));
      copied = number(at + 2);
      taken += number(at + 3);
    }
    results[index] = result + text.slice(copied);
  }
  return results;
}

export const applyToText = (text: string, edits: PackedEdits): string => applyEdits([text], edits)[0] as string;
