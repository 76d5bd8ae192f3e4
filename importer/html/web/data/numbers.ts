// Unpacks what pack.cpp and numbers.hpp write.
import type { Numbers } from "./parts";

/** A part's JSON, with the store that its columns lie in. */
export class Part<Json> {
  private readonly decoded = new Map<Numbers, Float64Array>();

  constructor(
    readonly json: Json,
    readonly store: Uint8Array<ArrayBuffer>,
  ) {}

  /** NaN stands for no data. */
  column(numbers: Numbers): Float64Array {
    let values = this.decoded.get(numbers);
    if (!values) this.decoded.set(numbers, (values = decode(this.store, numbers)));
    return values;
  }

  wholeNumbers(numbers: Numbers): Int32Array {
    return new Int32Array(decode(this.store, numbers));
  }
}

// It multiplies where C++ shifts, because JavaScript's bit operations stop at 32 bits.
function decode(store: Uint8Array, { offset, count, quantum }: Numbers): Float64Array {
  const values = new Float64Array(count);
  for (let index = 0; index < count; index++) {
    let byte = store[offset++];
    const positive = (byte & 1) === 1;
    let code = byte & 0x7f;
    for (let scale = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = store[offset++];
      code += (byte & 0x7f) * scale;
    }
    values[index] = code === 0 ? NaN : ((positive ? code - 1 : -code) / 2) * quantum;
  }
  return values;
}

export async function unpack<Json>(holder: HTMLElement): Promise<Part<Json>> {
  const letters = atob(holder.textContent);
  holder.remove();
  const packed = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) packed[index] = letters.charCodeAt(index);
  const plain = await new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")),
  ).arrayBuffer();
  const jsonBytes = new DataView(plain).getUint32(0, true);
  const json = JSON.parse(new TextDecoder().decode(new Uint8Array(plain, 4, jsonBytes))) as Json;
  return new Part(json, new Uint8Array(plain, 4 + jsonBytes));
}
