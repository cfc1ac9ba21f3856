// Builds the bytes of a pack entry, in the forms that runtime/minecraft/wire/reader.h reads.
export class Output {
  #bytes = [];

  varint(number) {
    let rest = number >>> 0;
    for (; rest >= 0x80; rest >>>= 7) this.#bytes.push((rest & 0x7f) | 0x80);
    this.#bytes.push(rest);
  }

  float(number) {
    const bytes = Buffer.alloc(4);
    bytes.writeFloatBE(number);
    this.raw(bytes);
  }

  // Ends in a zero byte, so that C can use the text where it lies.
  text(text) {
    this.raw(Buffer.from(text + "\0"));
  }

  raw(bytes) {
    for (const byte of bytes) this.#bytes.push(byte);
  }

  list(items, writeItem) {
    this.varint(items.length);
    for (const item of items) writeItem(item);
  }

  finish() {
    return Uint8Array.from(this.#bytes);
  }
}

// Numbers distinct values in the order in which they first appear.
export class Pool {
  items = [];
  #indexes = new Map();

  add(item) {
    const key = JSON.stringify(item);
    if (!this.#indexes.has(key)) this.#indexes.set(key, this.items.push(item) - 1);
    return this.#indexes.get(key);
  }
}
