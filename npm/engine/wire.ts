// Makes the messages that cross into the engine. crate/src/wasm/wire.rs reads them, and describes the format.
import type { Engine } from '#wasm';
import { MAX_BYTES_PER_UNIT } from '../support/index.js';

const NUMBER_BYTES = 4;

/** The tag of each variant of the engine's enums. It does not compile unless it is the engine's own table. */
export const TAGS: Engine.WireTags = {
  OperationType: { Query: 0, Mutation: 1, Subscription: 2 },
  Selection: { Field: 0, Spread: 1, Inline: 2 },
  Value: { Null: 0, Boolean: 1, Int: 2, Float: 3, String: 4, Enum: 5, Variable: 6, List: 7, Object: 8 },
  TypeKind: { Scalar: 0, Enum: 1, Input: 2, Object: 3, Interface: 4, Union: 5 },
  TypePart: { Named: 0, NonNull: 1, List: 2 },
};

/** One for each run, since a name crosses once and is a number from then on. */
export class Wire {
  /** Writers push onto it themselves: in code that has yet to be optimized, a call for each number is most of the cost. */
  readonly numbers: number[] = [];
  private readonly ids = new Map<string, number>();
  private readonly newTexts: string[] = [];
  private lastId = 0;
  private bytes = Buffer.alloc(0);
  private view = new DataView(this.bytes.buffer);

  /** The id of a text that is likely to come again. */
  name(value: string): number {
    let id = this.ids.get(value);
    if (id === undefined) {
      id = this.text(value);
      this.ids.set(value, id);
    }
    return id;
  }

  /** The id of any other text, which costs less to send again than to look up. */
  text(value: string | undefined): number {
    if (value === undefined) return 0;
    this.newTexts.push(value);
    return ++this.lastId;
  }

  /** Ends a message. The next one overwrites it. */
  take(): Uint8Array {
    const { numbers, newTexts } = this;
    let most = NUMBER_BYTES * (1 + newTexts.length + numbers.length);
    for (const text of newTexts) most += text.length * MAX_BYTES_PER_UNIT;
    if (most > this.bytes.length) {
      this.bytes = Buffer.allocUnsafeSlow(2 * most);
      this.view = new DataView(this.bytes.buffer);
    }

    const { bytes, view } = this;
    view.setUint32(0, newTexts.length, true);
    let end = NUMBER_BYTES;
    for (const text of newTexts) {
      const length = bytes.write(text, end + NUMBER_BYTES);
      view.setUint32(end, length, true);
      end += NUMBER_BYTES + length;
    }
    for (let index = 0; index < numbers.length; index++, end += NUMBER_BYTES) {
      view.setUint32(end, numbers[index] as number, true);
    }
    numbers.length = 0;
    newTexts.length = 0;
    return new Uint8Array(bytes.buffer, 0, end);
  }
}
