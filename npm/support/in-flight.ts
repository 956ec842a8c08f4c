/**
 * What is under way, in no order. A `Set` that every call enters and leaves keeps its outgrown tables, and through them
 * calls that have ended, until a full collection.
 */
export class InFlight<Item> {
  readonly #slots: { item: Item; index: number }[] = [];

  get size(): number {
    return this.#slots.length;
  }

  /** Gives the function that takes it out again. */
  add(item: Item): () => void {
    const slots = this.#slots;
    const slot = { item, index: slots.length };
    slots.push(slot);
    return () => {
      const last = slots[slot.index] === slot && slots.pop();
      if (!last || last === slot) return;
      last.index = slot.index;
      slots[slot.index] = last;
    };
  }

  items(): Item[] {
    return this.#slots.map(({ item }) => item);
  }
}
